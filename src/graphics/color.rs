use embedded_graphics::pixelcolor::{IntoStorage, Rgb565};

/// An RGB565 colour: five bits of red, six of green and five of blue.
pub type Color = Rgb565;

/// Converts a `0xRRGGBB` value to a [`Color`].
///
/// ```
/// use tiltcade::prelude::*;
/// assert_eq!(rgb(0xFF0000), Color::RED);
/// ```
pub const fn rgb(hex: u32) -> Color {
    let [_, red, green, blue] = hex.to_be_bytes();
    Color::new(red >> 3, green >> 2, blue >> 3)
}

/// Whether a monochrome screen lights `color`. It does if any RGB channel is at least 128 of 255.
///
/// ```
/// use tiltcade::{is_lit, rgb};
/// assert!(is_lit(rgb(0x0000FF)) && !is_lit(rgb(0x404040)));
/// ```
#[inline]
pub fn is_lit(color: Color) -> bool {
    color.into_storage() & rgb(0x80_80_80).into_storage() != 0
}
