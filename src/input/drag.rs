//! The virtual joystick that replaces tilt on a board without a motion sensor.

use super::units::DEGREE;
use super::vector::clamp_norm;
use crate::{Point, Screen};

/// The tilt at the full drag radius.
pub const MAX_DRAG_TILT: i32 = 30 * DEGREE;

/// Returns the drag offset, from the point of touch-down, that is mapped to `tilt`.
pub fn drag_for(tilt: Point, screen: Screen) -> Point {
    clamp_norm(tilt, MAX_DRAG_TILT) * compute_drag_radius(screen) / MAX_DRAG_TILT
}

pub fn compute_drag_radius(screen: Screen) -> i32 {
    15 * screen.text_scale()
}
