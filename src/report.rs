use core::fmt;

use crate::Point;

/// Receives a game's state, field by field, for the simulator's report and inspector.
///
/// ```
/// use tiltcade::prelude::*;
/// fn report(report: &mut dyn Report, ball: Point, lives: i32) {
///     report.point("ball", ball);
///     report.number("lives", lives.into());
/// }
/// ```
pub trait Report {
    /// Adds an integer field.
    fn number(&mut self, name: &str, value: i64);

    /// Adds a point field.
    fn point(&mut self, name: &str, value: Point);

    /// Adds a text field.
    fn text(&mut self, name: &str, value: fmt::Arguments);

    /// Adds a character grid of `size.x` columns and `size.y` rows. `letter` returns each cell's
    /// character.
    fn grid(&mut self, name: &str, size: Point, character: &dyn Fn(Point) -> char);
}
