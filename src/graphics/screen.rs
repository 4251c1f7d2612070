use crate::{Point, Rect};

/// The size and colour depth of the screen that a game runs on.
///
/// ```
/// use tiltcade::Screen;
/// assert_eq!(Screen::mono(128, 64).text_scale(), 1);
/// assert_eq!(Screen::color(320, 240).text_scale(), 2);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Screen {
    /// The width in pixels.
    pub width: i32,
    /// The height in pixels.
    pub height: i32,
    /// Whether the screen is monochrome. See [`is_lit`](crate::is_lit).
    pub is_mono: bool,
}

impl Screen {
    /// A colour screen.
    pub const fn color(width: i32, height: i32) -> Self {
        Self { width, height, is_mono: false }
    }

    /// A monochrome screen.
    pub const fn mono(width: i32, height: i32) -> Self {
        Self { width, height, is_mono: true }
    }

    /// The screen's bounds.
    pub const fn area(self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    /// The centre of the screen.
    pub const fn center(self) -> Point {
        self.area().center()
    }

    /// The shorter of the width and the height.
    pub const fn short_side(self) -> i32 {
        if self.width < self.height { self.width } else { self.height }
    }

    /// The number of pixels in one layout unit, for resolution-independent sizes, speeds and
    /// [`Sprite::scaled`](crate::Sprite::scaled). A screen is 120 to 256 units wide and 64 to 160
    /// high.
    ///
    /// ```
    /// use tiltcade::Screen;
    /// assert_eq!(Screen::mono(128, 64).unit(), 1);
    /// assert_eq!(Screen::color(1280, 720).unit(), 5);
    /// ```
    pub const fn unit(self) -> i32 {
        self.text_scale()
    }

    /// The default integer scale of text and menus. At this scale every screen is at least 120
    /// units wide and 64 high.
    pub const fn text_scale(self) -> i32 {
        1 + self.short_side() / 180
    }
}
