use super::direction::Direction;
use super::units::{DEAD_ZONE, DEGREE, FULL_TILT};
use crate::Point;

/// A bot's input for one tick. The simulator applies it to the board's keys and sensors.
///
/// ```
/// use tiltcade::prelude::*;
/// let jump = Intent { action: true, ..Intent::default() };
/// let turn_left = Intent::toward(Direction::Left);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Intent {
    /// The target tilt, in hundredths of a degree. Without a motion sensor it is applied as a drag.
    pub tilt: Point,
    /// Whether to hold key `a`, or to touch the screen where there is no key.
    pub action: bool,
    /// Whether to hold key `b`.
    pub next: bool,
    /// The position to touch, if any.
    pub touch: Option<Point>,
}

impl Intent {
    /// Returns a tilt that selects `direction`.
    pub fn toward(direction: Direction) -> Self {
        Self { tilt: direction.step() * 25 * DEGREE, ..Self::default() }
    }

    /// Returns a tilt for which [`Input::stick`](crate::Input::stick) with `max` is approximately
    /// `offset`. Given the offset to a target, it uses full tilt, and decreases over the last `max`
    /// pixels.
    ///
    /// ```
    /// use tiltcade::prelude::*;
    /// let mut input = Input::default();
    /// input.tilt = Intent::stick(Point::new(-4, 90), 10).tilt;
    /// assert_eq!(input.stick(10), Point::new(-4, 10));
    /// ```
    pub fn stick(offset: Point, max: i32) -> Self {
        let max = max.max(1);
        let compute_axis = |offset: i32| {
            offset.clamp(-max, max) * (FULL_TILT - DEAD_ZONE) / max + DEAD_ZONE * offset.signum()
        };
        Self { tilt: Point::new(compute_axis(offset.x), compute_axis(offset.y)), ..Self::default() }
    }
}
