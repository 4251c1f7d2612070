//! The pixels of one glyph, before they are packed into its cell.

use std::convert::Infallible;

use embedded_graphics::{pixelcolor::BinaryColor, prelude::*};
use u8g2_fonts::types::{FontColor, VerticalPosition};
use u8g2_fonts::{Font, FontRenderer};

/// Nine rows of nine bits, lowest bit first, then the advance in the last byte's high half.
pub type Packed = [u8; 11];

const SIDE: i32 = 9;
const ADVANCE_SHIFT: u32 = 84;

#[derive(Clone, Default)]
pub struct Bitmap {
    /// Relative to the cell's top left corner. They may lie outside the cell.
    pub pixels: Vec<Point>,
    pub advance: i32,
}

impl Bitmap {
    /// Renders `character` with the baseline of `F` on row `baseline`. `None` if `F` lacks it.
    pub fn render<F: Font>(character: char, baseline: i32) -> Option<Self> {
        let (origin, color) = (Point::new(0, baseline), FontColor::Transparent(BinaryColor::On));
        let mut bitmap = Self::default();
        let dimensions = FontRenderer::new::<F>()
            .render(character, origin, VerticalPosition::Baseline, color, &mut bitmap)
            .ok()?;
        Some(Self { advance: dimensions.advance.x, ..bitmap })
    }

    /// Parses space-separated `rows`, in which `#` is a set pixel.
    pub fn parse(rows: &str) -> Self {
        let mut bitmap = Self::default();
        for (row, y) in rows.split(' ').zip(0..) {
            bitmap.pixels.extend(row.match_indices('#').map(|(x, _)| Point::new(x as i32, y)));
            bitmap.advance = bitmap.advance.max(row.len() as i32 + 1);
        }
        bitmap
    }

    pub fn translate_down(mut self, row_count: i32) -> Self {
        self.pixels.iter_mut().for_each(|pixel| pixel.y += row_count);
        self
    }

    pub fn count_pixels_outside_cell(&self) -> usize {
        self.pixels.iter().filter(|&&pixel| !self.bounding_box().contains(pixel)).count()
    }

    /// Moves a glyph that overhangs the top of the cell down into it.
    pub fn fit_to_cell(self) -> Self {
        let top = self.pixels.iter().map(|pixel| pixel.y).fold(0, i32::min);
        self.translate_down(-top)
    }

    /// Merges rows above the cell into row 0, which keeps the dots of i and j, and crops the rest.
    pub fn pack(&self) -> Packed {
        let pixels = self.pixels.iter().filter(|at| (0..SIDE).contains(&at.x) && at.y < SIDE);
        let advance = (self.advance as u128) << ADVANCE_SHIFT;
        let bits = pixels.fold(advance, |bits, at| bits | 1 << (at.y.max(0) * SIDE + at.x));
        std::array::from_fn(|index| bits.to_le_bytes()[index])
    }
}

impl OriginDimensions for Bitmap {
    fn size(&self) -> Size {
        Size::new_equal(SIDE as u32)
    }
}

impl DrawTarget for Bitmap {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<BinaryColor>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        self.pixels.extend(pixels.into_iter().map(|Pixel(at, _)| at));
        Ok(())
    }
}
