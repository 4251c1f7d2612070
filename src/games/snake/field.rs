//! The size and screen position of the grid.

use tiltcade::prelude::*;

const MAX_COLUMNS: i32 = 128;
pub const MAX_CELLS: usize = MAX_COLUMNS as usize * 72;

/// A field with at least this many cells on its short side fills the screen, and the score is drawn
/// over it.
const FULL_SCREEN_MIN_CELLS: i32 = 64;

#[derive(Clone, Debug)]
pub struct Field {
    /// Columns and rows.
    pub size: Point,
    /// The width and height of a cell, in pixels.
    pub cell_size: i32,
    pub area: Rect,
    /// Whether the field fills the screen. Otherwise it has a border, and the score is above it.
    pub is_full_screen: bool,
}

impl Field {
    /// `size_level` is the value of `CELL_SIZE_SETTING`, in `0..=2`.
    pub fn for_screen(screen: Screen, size_level: usize) -> Self {
        let (short_side, scale) = (screen.short_side(), screen.text_scale());
        // Each level doubles the cell size on a large screen, and adds half of `min_cell_size` on a
        // small one.
        let min_cell_size = (short_side / 16).clamp(4, 10);
        let cell_size =
            (min_cell_size * (2 + size_level as i32) / 2).max((short_side / 72) << size_level);
        let is_full_screen = short_side / cell_size >= FULL_SCREEN_MIN_CELLS;
        let below_score = screen.area().split_top(score_height(screen)).1.inset(scale);
        let available_area = if is_full_screen { screen.area() } else { below_score };
        let columns = (available_area.width / cell_size).min(MAX_COLUMNS);
        let rows = (available_area.height / cell_size).min(MAX_CELLS as i32 / columns);
        let area = Rect::around(available_area.center(), columns * cell_size, rows * cell_size);
        Self { size: Point::new(columns, rows), cell_size, area, is_full_screen }
    }

    pub fn cell_count(&self) -> i32 {
        self.size.x * self.size.y
    }

    /// The screen rectangle of `cell`.
    pub fn cell_rect(&self, cell: Point) -> Rect {
        let corner = self.area.top_left() + cell * self.cell_size;
        Rect::new(corner.x, corner.y, self.cell_size, self.cell_size)
    }
}

/// The height of the score area at the top of the screen, in pixels.
pub fn score_height(screen: Screen) -> i32 {
    10 * screen.text_scale()
}
