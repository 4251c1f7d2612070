//! Pixels, colours and clipped rectangle fills.

use tiltcade::Rect;

/// `0x00RRGGBB` in native byte order.
pub type Pixel = [u8; 4];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rgba {
    rgb: u32,
    alpha: u8,
}

impl Rgba {
    /// The opaque colour `0xRRGGBB`.
    pub const fn new(rgb: u32) -> Self {
        Self { rgb, alpha: u8::MAX }
    }

    /// Multiplies the alpha by `percent` / 100.
    pub const fn scale_alpha(self, percent: u32) -> Self {
        Self { alpha: (self.alpha as u32 * percent / 100) as u8, ..self }
    }

    pub fn is_opaque(self) -> bool {
        self.alpha == u8::MAX
    }

    fn blend_over(self, background: Pixel) -> Pixel {
        let (foreground, alpha) = (self.rgb.to_ne_bytes(), u16::from(self.alpha));
        let mix_channel = |index: usize| {
            (u16::from(foreground[index]) * alpha + u16::from(background[index]) * (255 - alpha))
                / 255
        };
        [mix_channel(0) as u8, mix_channel(1) as u8, mix_channel(2) as u8, mix_channel(3) as u8]
    }
}

/// The frame buffer's pixels, of which only those in `clip` may be written.
pub struct Raster<'a> {
    pub pixels: &'a mut [Pixel],
    pub stride: i32,
    pub clip: Rect,
}

impl Raster<'_> {
    pub fn fill_rect(&mut self, area: Rect, color: Rgba) {
        let area = area.intersection(self.clip);
        for y in (area.y..area.bottom()).filter(|_| area.width > 0) {
            let row =
                &mut self.pixels[(y * self.stride + area.x) as usize..][..area.width as usize];
            if color.is_opaque() {
                row.fill(color.rgb.to_ne_bytes());
            } else {
                row.iter_mut().for_each(|pixel| *pixel = color.blend_over(*pixel));
            }
        }
    }
}
