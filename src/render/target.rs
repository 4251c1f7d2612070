//! The interactive elements that a scene reports while it draws.

use crate::{Point, Rect};

/// An element of the screen that can be tapped, or selected with the keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target<'a> {
    /// A button.
    Button {
        /// The English label, in lower case.
        label: &'a str,
        /// The bounds, in pixels.
        area: Rect,
        /// Whether the button has the key focus.
        has_focus: bool,
    },
    /// Evenly spaced points.
    Grid {
        /// The top left point.
        first: Point,
        /// The distance between adjacent points, in pixels.
        pitch: i32,
        /// The number of columns.
        columns: i32,
        /// The number of rows.
        rows: i32,
    },
}
