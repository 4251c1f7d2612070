use embedded_graphics::pixelcolor::{IntoStorage, RgbColor, raw::RawU16};

use crate::{Color, Rect, Screen};

/// Corrections for a panel with wrong mirroring or colours. The player sets them on the test
/// screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PictureFix {
    /// Bit 0 swaps left and right, and bit 1 top and bottom.
    pub mirror: u8,
    /// Bit 0 swaps red and blue, and bit 1 inverts every colour.
    pub colors: u8,
}

impl PictureFix {
    /// Corrects the `pixels` of `area` in place, and returns the mirrored area.
    pub(super) fn apply(self, screen: Screen, mut area: Rect, pixels: &mut [Color]) -> Rect {
        let (flips_x, flips_y) = (self.mirror & 1 != 0, self.mirror & 2 != 0);
        // Reversing all pixels flips both axes. Reversing each row then toggles the x axis.
        if flips_y {
            pixels.reverse();
            area.y = screen.height - area.bottom();
        }
        if flips_x != flips_y {
            pixels.chunks_mut(area.width.max(1) as usize).for_each(<[Color]>::reverse);
        }
        if flips_x {
            area.x = screen.width - area.right();
        }
        if self.colors & 1 != 0 {
            pixels
                .iter_mut()
                .for_each(|pixel| *pixel = Color::new(pixel.b(), pixel.g(), pixel.r()));
        }
        if self.colors & 2 != 0 {
            pixels.iter_mut().for_each(|pixel| *pixel = RawU16::new(!pixel.into_storage()).into());
        }
        area
    }
}
