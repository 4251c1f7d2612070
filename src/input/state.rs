use super::button::Button;
use super::direction::Direction;
use super::units::{DEAD_ZONE, FULL_TILT};
use crate::Point;

/// One tick of the player's input. The axes are the screen's: `x` to the right, `y` down.
///
/// ```
/// use tiltcade::prelude::*;
/// fn steer(ship: &mut Point, shots: &mut u32, input: &Input) {
///     *ship += input.stick(3);
///     if input.action.is_just_pressed() {
///         *shots += 1;
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    /// Key `a`, or a touch that is not used for steering.
    pub action: Button,
    /// Key `b`, on boards that have one. In a menu it moves to the next button.
    pub next: Button,
    /// Key `c`, on boards that have one. It pauses play, and in a menu moves to the previous
    /// button.
    pub back: Button,
    /// Whether the screen is touched.
    pub touch: Button,
    /// The current touch position, or the last one after a release.
    pub pointer: Point,
    /// The angles by which the right edge and the bottom edge are below level, in hundredths of a
    /// degree. On a board without a motion sensor, a drag is mapped to it.
    pub tilt: Point,
    /// The rate of change of [`tilt`](Self::tilt), in hundredths of a degree per second.
    pub turn_rate: Point,
    /// The direction of a tilt of more than 17.5 degrees. On a diagonal, the axis with the larger
    /// angle is used.
    pub direction: Option<Direction>,
    /// Pressed for as long as `direction` stays the same.
    pub(crate) direction_held: Button,
    pub(crate) key_a: Button,
    pub(crate) keys: u8,
}

impl Input {
    /// The direction, only in the tick in which it is selected.
    pub fn turned(&self) -> Option<Direction> {
        self.direction.filter(|_| self.direction_held.is_just_pressed())
    }

    /// The direction with auto-repeat, as in [`Button::repeats`], for moving a cursor.
    pub fn nudged(&self) -> Option<Direction> {
        self.direction.filter(|_| self.direction_held.repeats())
    }

    /// The tilt as a joystick position: each axis is 0 in the dead zone, and reaches `max` at 15
    /// degrees.
    pub fn stick(&self, max: i32) -> Point {
        let compute_axis = |tilt: i32| {
            let deflection =
                (tilt.abs() - DEAD_ZONE).clamp(0, FULL_TILT - DEAD_ZONE) * tilt.signum();
            // Round to nearest, so that a small `max` is reached before `FULL_TILT`.
            (deflection * max + (FULL_TILT - DEAD_ZONE) / 2 * deflection.signum())
                / (FULL_TILT - DEAD_ZONE)
        };
        Point::new(compute_axis(self.tilt.x), compute_axis(self.tilt.y))
    }
}
