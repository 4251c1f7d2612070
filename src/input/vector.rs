use crate::Point;

/// The maximum of the absolute values of the components of `vector`.
pub fn max_norm(vector: Point) -> i32 {
    vector.x.saturating_abs().max(vector.y.saturating_abs())
}

/// Scales `vector` down, keeping its direction, until its [`max_norm`] is at most `max`.
pub fn clamp_norm(vector: Point, max: i32) -> Point {
    vector * max / max_norm(vector).max(max)
}
