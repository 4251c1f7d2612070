//! The screen positions of the board and its buttons.

use super::position::{SIZE, Spot};
use super::strings;
use tiltcade::prelude::*;
use tiltcade::ui::{Layout, Menu};

pub const GRID_SIZE: i32 = SIZE as i32;

/// The indices of the buttons beside the board.
pub const RESTART: usize = 0;
pub const UNDO: usize = 1;
pub const HINT: usize = 2;
pub const BUTTON_LABELS: &[Text] = &[strings::RESTART, strings::UNDO, strings::HINT, strings::BACK];

/// A focus index past the last button means that the board has the focus.
pub const BOARD_FOCUS: Menu = Menu::at(BUTTON_LABELS.len());

/// The width beside the board in which the buttons' labels keep their size, at text scale 1.
const MIN_SIDE_PANEL_WIDTH: i32 = 56;

pub struct BoardLayout {
    /// The pixel of the top left intersection.
    pub origin: Point,
    pub pitch: i32,
    /// The area of the status text.
    pub status: Rect,
    pub buttons: Layout,
}

impl BoardLayout {
    /// The buttons are below the board in portrait orientation, and left of it in landscape.
    pub fn new(screen: Screen) -> Self {
        let scale = screen.text_scale();
        let is_portrait = screen.height > screen.width;
        let max_pitch =
            (screen.width - if is_portrait { 0 } else { MIN_SIDE_PANEL_WIDTH * scale }) / GRID_SIZE;
        let pitch = (screen.short_side() * 7 / 120).min(max_pitch).max(4);
        let side = pitch * GRID_SIZE;
        let margin = (screen.short_side() - side) / 2;
        // Reserve the top left corner for the engine's pause button, on colour screens.
        let top = if screen.is_mono { 0 } else { 16 * scale };
        let (corner, status, area, columns);
        if is_portrait {
            corner = Point::new(margin, top);
            status = Rect::new(top, 0, screen.width - 2 * top, top);
            area = screen.area().split_top(top + side + margin / 2).1.inset(scale);
            columns = 2;
        } else {
            let gap = margin.min(4 * scale);
            let width = (screen.width - side - gap).min(70 * scale);
            let left = (screen.width - side - gap - width) / 2;
            corner = Point::new(left + width + gap / 2, margin);
            (status, area) =
                Rect::new(left, top, width - gap / 4 - 1, screen.height - top - margin)
                    .split_top(if screen.is_mono { 12 } else { 20 * scale });
            columns = 1;
        }
        let buttons = Layout {
            area,
            count: BUTTON_LABELS.len(),
            columns,
            row_height: area.height * columns / BUTTON_LABELS.len() as i32,
        };
        Self { origin: corner + Point::new_equal((pitch - 1) / 2), pitch, status, buttons }
    }

    /// The bounds of the grid cell of `spot`.
    pub fn cell(&self, spot: Spot) -> Rect {
        let corner = self.spot_center(spot) - Point::new_equal((self.pitch - 1) / 2);
        Rect::new(corner.x, corner.y, self.pitch, self.pitch)
    }

    pub fn board_area(&self) -> Rect {
        let side = self.pitch * GRID_SIZE;
        Rect { width: side, height: side, ..self.cell(Spot::new(0, 0)) }
    }

    pub fn spot_center(&self, spot: Spot) -> Point {
        self.origin + spot_to_point(spot) * self.pitch
    }

    /// The spot nearest to `touch_position`, or `None` if that is outside the board.
    pub fn spot_at(&self, touch_position: Point) -> Option<Spot> {
        let offset = touch_position - self.origin + Point::new_equal(self.pitch / 2);
        self.board_area()
            .inset(-self.pitch / 4)
            .contains(touch_position)
            .then(|| nearest_spot(offset / self.pitch))
    }
}

pub fn spot_to_point(spot: Spot) -> Point {
    Point::new(spot.column() as i32, spot.row() as i32)
}

pub fn nearest_spot(point: Point) -> Spot {
    let point = Rect::new(0, 0, GRID_SIZE, GRID_SIZE).nearest(point);
    Spot::new(point.x as usize, point.y as usize)
}
