//! Affine calibration of a touch panel that is offset, scaled, mirrored or rotated.

use crate::{Point, Screen};

/// The raw points for the first three of [`compute_targets`]. All zeros if uncalibrated.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Calibration(pub [Point; 3]);

/// Returns three points that determine the calibration, then one that verifies it.
pub fn compute_targets(screen: Screen) -> [Point; 4] {
    let (left, top) = (screen.width / 8, screen.height / 8);
    let (right, bottom) = (screen.width - left, screen.height - top);
    [
        Point::new(left, top),
        Point::new(right, top),
        Point::new(left, bottom),
        Point::new(right, bottom),
    ]
}

/// Clamps each axis of `raw` to -512..=1535, so that the cross products fit in i32.
pub fn clamp_raw_point(raw: Point) -> Point {
    Point::new(raw.x.clamp(-512, 1535), raw.y.clamp(-512, 1535))
}

/// Mirrors a pixel of `screen`. Bit 0 of `mirror` swaps left and right, and bit 1 top and bottom.
pub fn mirror_point(point: Point, mirror: u8, screen: Screen) -> Point {
    Point::new(
        if mirror & 1 == 0 { point.x } else { screen.width - 1 - point.x },
        if mirror & 2 == 0 { point.y } else { screen.height - 1 - point.y },
    )
}

impl Calibration {
    /// Maps `raw`, a result of [`clamp_raw_point`], to screen coordinates.
    pub fn correct_point(&self, raw: Point, screen: Screen) -> Point {
        let cross = |a: Point, b: Point| a.x * b.y - a.y * b.x;
        let [origin, right, down] = self.0;
        let (x_axis, down, offset) = (right - origin, down - origin, raw - origin);
        let determinant = cross(x_axis, down);
        if determinant.abs() < screen.width * screen.height / 16 {
            return raw;
        }
        // Fractions, in units of 1/1024, of the vectors from the first target to the second and
        // third.
        let to_fraction = |numerator: i32| (numerator * 64 / (determinant / 16)).clamp(-4096, 4096);
        let [first, .., last] = compute_targets(screen);
        let fractions =
            Point::new(to_fraction(cross(offset, down)), to_fraction(cross(x_axis, offset)));
        first + (fractions.component_mul(last - first) + Point::new(512, 512)) / 1024
    }
}
