use core::hash::{Hash, Hasher};

use crate::{Color, Point, Rect};

/// The palette and packed pixel indices that [`sprite!`](crate::sprite!) generates.
#[derive(Debug)]
#[expect(missing_docs, reason = "only generated code names the fields")]
pub struct Art {
    pub width: u16,
    pub height: u16,
    pub frames: u16,
    pub bits: u8,
    pub palette: &'static [Color],
    pub data: &'static [u8],
}

/// An image with 1-bit transparency, created by [`sprite!`](crate::sprite!).
///
/// It is a small `Copy` handle, and its methods return modified copies.
///
/// ```
/// use tiltcade::prelude::*;
/// const GEAR: Sprite = sprite!("assets/console/settings.png");
/// let large_and_red = GEAR.scaled(2).tinted(Color::RED);
/// assert_eq!(large_and_red.width(), 2 * GEAR.width());
/// assert!(GEAR.touches(Point::zero(), GEAR, Point::new(3, 3)));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Sprite {
    art: &'static Art,
    tint: Option<Color>,
    frame: u16,
    scale: u8,
    is_mirrored: bool,
}

impl Sprite {
    #[doc(hidden)]
    pub const fn new(art: &'static Art) -> Self {
        Self { art, tint: None, frame: 0, scale: 1, is_mirrored: false }
    }

    /// Selects an animation frame. `frame` is taken modulo the frame count, so it can be a tick
    /// count.
    pub const fn frame(self, frame: u32) -> Self {
        Self { frame: (frame % self.art.frames as u32) as u16, ..self }
    }

    /// Sets the scale, as a multiple of the PNG's size. `scale` is clamped to 1..=255.
    pub const fn scaled(self, scale: i32) -> Self {
        Self { scale: clamp_scale(scale), ..self }
    }

    /// Draws every opaque pixel in `color`.
    pub const fn tinted(self, color: Color) -> Self {
        Self { tint: Some(color), ..self }
    }

    /// Flips the sprite horizontally.
    pub const fn mirrored(self) -> Self {
        Self { is_mirrored: !self.is_mirrored, ..self }
    }

    /// The width in pixels, after scaling.
    pub const fn width(self) -> i32 {
        self.art.width as i32 * self.scale as i32
    }

    /// The height in pixels, after scaling.
    pub const fn height(self) -> i32 {
        self.art.height as i32 * self.scale as i32
    }

    /// The bounding box when the top left corner is at `at`.
    pub const fn bounds(self, at: Point) -> Rect {
        Rect::new(at.x, at.y, self.width(), self.height())
    }

    /// Whether an opaque pixel lies in `area` when the sprite is drawn at `at`.
    pub fn touches_rect(self, at: Point, area: Rect) -> bool {
        self.has_opaque_pixel(at, area, &|_| true)
    }

    /// Whether `self` at `at` and `other` at `other_at` have an opaque pixel in common.
    pub fn touches(self, at: Point, other: Self, other_at: Point) -> bool {
        self.has_opaque_pixel(at, other.bounds(other_at), &|pixel| {
            other.is_opaque(pixel - other_at)
        })
    }

    fn has_opaque_pixel(self, at: Point, area: Rect, predicate: &dyn Fn(Point) -> bool) -> bool {
        let overlap = self.bounds(at).intersection(area);
        (overlap.y..overlap.bottom()).any(|y| {
            let mut row = (overlap.x..overlap.right()).map(|x| Point::new(x, y));
            row.any(|pixel| self.is_opaque(pixel - at) && predicate(pixel))
        })
    }

    fn is_opaque(self, offset: Point) -> bool {
        let scale = i32::from(self.scale);
        self.read_color(self.bit_offset(offset.x / scale, offset.y / scale)).is_some()
    }

    /// The offset in `art.data`, in bits, of pixel (`x`, `y`) of this frame.
    fn bit_offset(self, x: i32, y: i32) -> i32 {
        let (art, width) = (self.art, i32::from(self.art.width));
        let x = if self.is_mirrored { width - 1 - x } else { x };
        ((y * i32::from(art.frames) + i32::from(self.frame)) * width + x) * i32::from(art.bits)
    }

    /// The colour of the pixel at `bit_offset`, or `None` if it is transparent.
    #[inline(always)]
    fn read_color(self, bit_offset: i32) -> Option<Color> {
        let (art, start) = (self.art, bit_offset as usize);
        let &[low, middle, high] = art.data.get(start / 8..)?.first_chunk()?;
        let bits = u32::from_le_bytes([low, middle, high, 0]) >> (start % 8);
        let color = *art.palette.get(((bits & ((1 << art.bits) - 1)) as usize).wrapping_sub(1))?;
        Some(self.tint.unwrap_or(color))
    }

    /// Draws into `row`, whose first pixel is at `offset` from the sprite's top left corner.
    pub(crate) fn paint_row(self, offset: Point, row: &mut [Color]) {
        let (scale, bits) = (i32::from(self.scale), i32::from(self.art.bits));
        let step = if self.is_mirrored { -bits } else { bits };
        let mut bit_offset = self.bit_offset(offset.x / scale, offset.y / scale);
        let mut repeat_count = scale - offset.x % scale;
        let mut color = self.read_color(bit_offset);
        for pixel in row {
            if repeat_count == 0 {
                (bit_offset, repeat_count) = (bit_offset + step, scale);
                color = self.read_color(bit_offset);
            }
            *pixel = color.unwrap_or(*pixel);
            repeat_count -= 1;
        }
    }
}

/// Clamps the `scale` of a sprite or a pen to 1..=255.
pub(crate) const fn clamp_scale(scale: i32) -> u8 {
    match scale {
        ..=1 => 1,
        255.. => 255,
        _ => scale as u8,
    }
}

impl Hash for Sprite {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // `Art` is static and immutable, so its address identifies its pixels.
        (&raw const *self.art, self.tint, self.frame, self.scale, self.is_mirrored).hash(state);
    }
}
