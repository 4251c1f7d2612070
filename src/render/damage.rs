//! The areas of the screen to redraw, as a bitmap with one bit per cell.

use crate::{Point, Rect, Screen};

pub const COLUMNS: i32 = 64;
pub const ROWS: i32 = 48;

/// A grid of equal cells, with cell (0, 0) at `origin`.
#[derive(Clone, Copy)]
pub struct Grid {
    pub origin: Point,
    pub cell_width: i32,
    pub cell_height: i32,
}

impl Grid {
    /// The cells that `area` overlaps. `area` must not start above or left of `origin`.
    pub fn cells_overlapping(self, area: Rect) -> Rect {
        let area = area.moved(-self.origin.x, -self.origin.y);
        let (x, y) = (area.x / self.cell_width, area.y / self.cell_height);
        let (last_x, last_y) =
            ((area.right() - 1) / self.cell_width, (area.bottom() - 1) / self.cell_height);
        Rect::new(x, y, last_x - x + 1, last_y - y + 1)
    }

    pub fn pixel_bounds(self, cells: Rect) -> Rect {
        let Self { origin, cell_width: width, cell_height: height } = self;
        Rect::new(
            origin.x + cells.x * width,
            origin.y + cells.y * height,
            cells.width * width,
            cells.height * height,
        )
    }

    pub fn scaled(self, factor: i32) -> Self {
        Self {
            cell_width: self.cell_width * factor,
            cell_height: self.cell_height * factor,
            ..self
        }
    }
}

pub struct Damage {
    pub grid: Grid,
    screen: Rect,
    rows: [u64; ROWS as usize],
    /// The part of a rectangle that exceeded the strip capacity.
    remainder: Rect,
}

impl Damage {
    pub fn new(screen: Screen) -> Self {
        let grid = Grid {
            origin: Point::zero(),
            cell_width: (screen.width + COLUMNS - 1) / COLUMNS,
            cell_height: (screen.height + ROWS - 1) / ROWS,
        };
        Self { grid, screen: screen.area(), rows: [0; _], remainder: Rect::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.rows.iter().all(|&row| row == 0)
    }

    /// The area must not be empty, and must lie within the grid.
    pub fn add(&mut self, area: Rect) {
        let cells = self.grid.cells_overlapping(area);
        let mask = u64::MAX >> (COLUMNS - cells.width) << cells.x;
        self.rows[cells.y as usize..cells.bottom() as usize]
            .iter_mut()
            .for_each(|row| *row |= mask);
    }

    /// Removes and returns a rectangle of at most `capacity` pixels. The results are disjoint.
    pub fn take_strip(&mut self, capacity: i32) -> Option<Rect> {
        while self.remainder.is_empty() {
            // Near-square strips overlap the fewest draw calls, and suit a rotated panel.
            let cells = self.take_cells((64 / self.grid.cell_width).max(1))?;
            self.remainder = self.grid.pixel_bounds(cells).intersection(self.screen);
        }
        let strip;
        (strip, self.remainder) =
            self.remainder.split_top(self.remainder.height.min(capacity / self.remainder.width));
        Some(strip)
    }

    /// Removes the first horizontal run of cells, extended over the rows below that contain all of
    /// it.
    fn take_cells(&mut self, max_width: i32) -> Option<Rect> {
        let top = self.rows.iter().position(|&row| row != 0)?;
        let left = self.rows[top].trailing_zeros() as i32;
        let width = ((self.rows[top] >> left).trailing_ones() as i32).min(max_width);
        let mask = u64::MAX >> (COLUMNS - width) << left;
        let mut height = 0;
        for row in self.rows[top..].iter_mut().take_while(|row| **row & mask == mask) {
            *row &= !mask;
            height += 1;
        }
        Some(Rect::new(left, top as i32, width, height))
    }
}
