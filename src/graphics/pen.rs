use super::color::Color;
use super::sprite::clamp_scale;

/// The colour, size and alignment of text.
///
/// ```
/// use tiltcade::prelude::*;
/// let heading = Pen::centered(Color::YELLOW).scaled(3).shadowed(Color::BLACK);
/// ```
#[derive(Clone, Copy, Debug, Hash)]
pub struct Pen {
    pub(crate) color: Color,
    pub(crate) shadow: Option<Color>,
    /// 0 selects `Screen::text_scale`.
    pub(crate) scale: u8,
    /// The anchor's offset in half line widths: 0 is left, 1 centre and 2 right.
    pub(crate) alignment: u8,
}

impl Pen {
    /// Left-aligned text: lines start at the anchor.
    pub const fn left(color: Color) -> Self {
        Self { color, shadow: None, scale: 0, alignment: 0 }
    }

    /// Centred text: lines are centred on the anchor.
    pub const fn centered(color: Color) -> Self {
        Self { alignment: 1, ..Self::left(color) }
    }

    /// Right-aligned text: lines end at the anchor.
    pub const fn right(color: Color) -> Self {
        Self { alignment: 2, ..Self::left(color) }
    }

    /// Overrides the default scale, [`Screen::text_scale`](crate::Screen::text_scale). `scale` is
    /// clamped to 1..=255.
    pub const fn scaled(self, scale: i32) -> Self {
        Self { scale: clamp_scale(scale), ..self }
    }

    /// Adds a drop shadow below and to the right, for legibility on a detailed background.
    pub const fn shadowed(self, shadow: Color) -> Self {
        Self { shadow: Some(shadow), ..self }
    }
}
