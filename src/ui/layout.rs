use crate::{Rect, Screen};

/// The positions of a menu's buttons: in rows from the top of `area`, left to right. Rows that do
/// not fit scroll with the focus.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// The area that contains the buttons.
    pub area: Rect,
    /// The number of buttons.
    pub count: usize,
    /// The number of buttons per row.
    pub columns: i32,
    /// The height of a row in pixels, including spacing.
    pub row_height: i32,
}

impl Layout {
    /// A list under the heading of [`Canvas::page`](crate::Canvas::page).
    pub fn page(screen: Screen, count: usize) -> Self {
        let scale = screen.text_scale();
        let body = screen.area().split_top(Self::heading_height(screen)).1;
        let width = screen.width.min(150 * scale) - 8 * (scale - 1);
        let area =
            Rect::new((screen.width - width) / 2, body.y, width, body.height - 4 * (scale - 1));
        let row_height = (area.height / count.max(1) as i32).clamp(13 * scale, 22 * scale);
        Self { area, count, columns: 1, row_height }
    }

    pub(crate) const fn heading_height(screen: Screen) -> i32 {
        if screen.is_mono { 12 } else { 22 * screen.text_scale() }
    }

    pub(super) fn visible_rows(&self) -> i32 {
        (self.area.height / self.row_height.max(1)).max(1)
    }

    /// The row of the button at `index`.
    pub(super) fn compute_row(&self, index: usize) -> i32 {
        index as i32 / self.columns.max(1)
    }
}
