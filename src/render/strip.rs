//! Rasterises shapes into the pixel buffer of one strip of the screen.

use super::damage::Grid;
use crate::graphics::tiles::{Look, TilesView};
use crate::{Color, Point, Rect, Sprite};

pub struct Strip<'a> {
    pub(super) area: Rect,
    /// The part of `area` that may be painted.
    pub clip: Rect,
    pub(super) pixels: &'a mut [Color],
}

impl<'a> Strip<'a> {
    pub fn new(area: Rect, pixels: &'a mut [Color]) -> Self {
        Self { area, clip: area, pixels }
    }

    /// Reborrows the strip, clipped to `bounds`. Returns `None` if the clip is empty.
    #[inline]
    pub fn clipped_to(&mut self, bounds: Rect) -> Option<Strip<'_>> {
        let clip = self.clip.intersection(bounds);
        (!clip.is_empty()).then_some(Strip { area: self.area, clip, pixels: self.pixels })
    }

    #[inline]
    fn row_mut(&mut self, y: i32) -> &mut [Color] {
        let start = (y - self.area.y) * self.area.width + self.clip.x - self.area.x;
        &mut self.pixels[start as usize..][..self.clip.width as usize]
    }

    pub fn fill(&mut self, area: Rect, color: Color) {
        let Some(mut part) = self.clipped_to(area) else { return };
        for y in part.clip.y..part.clip.bottom() {
            // Unrolled by four, since the compiler does not unroll when it optimises for size.
            let (chunks, rest) = part.row_mut(y).as_chunks_mut();
            for [a, b, c, d] in chunks {
                (*a, *b, *c, *d) = (color, color, color, color);
            }
            rest.fill(color);
        }
    }

    pub fn fill_rounded(&mut self, area: Rect, radius: i32, color: Color) {
        let diameter = radius.clamp(0, 1 << 13) * 2;
        let diameter = diameter.min(area.width).min(area.height);
        let corner = diameter / 2;
        self.fill(Rect::new(area.x, area.y + corner, area.width, area.height - 2 * corner), color);
        // In half pixels, from the centre of the corner's circle to the centre of a pixel.
        let squared_distance = |edge_distance: i32| (diameter - 1 - 2 * edge_distance).pow(2);
        // Only the part of each corner that overlaps the clip is traced.
        let clip = self.clip.moved(-area.x, -area.y);
        let mut inset = corner.min(clip.right()).min(area.width - clip.x);
        let first_row = clip.y.min(area.height - clip.bottom()).max(0);
        for row in first_row..corner.min(clip.bottom()).min(area.height - clip.y) {
            while inset > 0
                && squared_distance(inset - 1) + squared_distance(row) <= diameter.pow(2)
            {
                inset -= 1;
            }
            for y in [area.y + row, area.bottom() - 1 - row] {
                if y >= self.clip.y && y < self.clip.bottom() {
                    self.fill(Rect::new(area.x + inset, y, area.width - 2 * inset, 1), color);
                }
            }
        }
    }

    pub fn draw_sprite(&mut self, sprite: Sprite, at: Point) {
        let Some(mut part) = self.clipped_to(sprite.bounds(at)) else { return };
        for y in part.clip.y..part.clip.bottom() {
            sprite.paint_row(Point::new(part.clip.x, y) - at, part.row_mut(y));
        }
    }

    /// The clip must lie within the grid.
    pub fn draw_tiles(&mut self, tiles: TilesView, layout: Grid, looks: &[Look]) {
        let cells = layout.cells_overlapping(self.clip);
        for row in cells.y..cells.bottom() {
            for column in cells.x..cells.right() {
                let look =
                    looks.get(tiles.read_run(column, row, 1) as usize).unwrap_or(&Look::Empty);
                if matches!(look, Look::Empty) {
                    continue;
                }
                let cell = layout.pixel_bounds(Rect::new(column, row, 1, 1));
                match (self.clipped_to(cell), *look) {
                    (Some(mut part), Look::Block { area, radius, color }) => {
                        part.fill_rounded(area.moved(cell.x, cell.y), radius, color);
                    }
                    (Some(mut part), Look::Sprite(sprite)) => {
                        part.draw_sprite(sprite, cell.top_left())
                    }
                    _ => {}
                }
            }
        }
    }
}
