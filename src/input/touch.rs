//! Rejects the single-sample outliers that touch controllers occasionally report.
//!
//! A sample is accepted if it is near the previous one, or if it continues a swipe.

use super::calibration::clamp_raw_point;
use super::vector::max_norm;
use crate::board::Touch;
use crate::{Point, Screen};

/// The screen's short side divided by these is the maximum step per tick of a stationary touch and
/// of a slow one.
const JITTER_DIVISOR: i32 = 24;
const SLOW_STEP_DIVISOR: i32 = 8;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Phase {
    #[default]
    Up,
    /// One sample was received.
    FirstSample,
    /// A second sample was received, far from the first. Either may be an outlier.
    Unconfirmed,
    /// The touch is moving, but the point of touch-down is reported, since it is a drag's origin.
    DragStart,
    Down,
    /// The touch is down, and the last sample was rejected.
    Outlier,
}

#[derive(Clone, Default)]
pub struct TouchFilter {
    /// The current or last position, before calibration.
    pub raw_position: Point,
    phase: Phase,
    /// The last sample, accepted or not, and its offset from the previous one.
    last_sample: Point,
    step: Point,
}

impl TouchFilter {
    /// The position before calibration, or `None` if the screen is not touched.
    pub fn position(&self) -> Option<Point> {
        matches!(self.phase, Phase::DragStart | Phase::Down | Phase::Outlier)
            .then_some(self.raw_position)
    }

    pub fn update(&mut self, touch: Touch, screen: Screen) {
        (self.phase, self.raw_position) = match touch {
            Touch::At(raw) => self.process_point(clamp_raw_point(raw), screen),
            // Extend a short swipe by one tick, to report its end point.
            _ if self.phase == Phase::DragStart => (Phase::Down, self.last_sample),
            _ => (Phase::Up, self.raw_position),
        };
    }

    fn process_point(&mut self, raw: Point, screen: Screen) -> (Phase, Point) {
        let (previous_sample, last_step, step) =
            (self.last_sample, self.step, raw - self.last_sample);
        (self.last_sample, self.step) = (raw, step);
        let is_stationary = |step| max_norm(step) <= screen.short_side() / JITTER_DIVISOR;
        let is_slow = |step| max_norm(step) <= screen.short_side() / SLOW_STEP_DIVISOR;
        let continues_swipe = !is_stationary(last_step)
            && !is_stationary(step)
            && have_similar_direction(last_step, step);
        match self.phase {
            Phase::Up => (Phase::FirstSample, raw),
            Phase::FirstSample if is_stationary(step) => (Phase::Down, self.raw_position),
            Phase::FirstSample => (Phase::Unconfirmed, self.raw_position),
            Phase::Unconfirmed if is_slow(last_step) || continues_swipe => {
                (Phase::DragStart, self.raw_position)
            }
            Phase::Unconfirmed if is_stationary(step) => (Phase::Down, previous_sample),
            Phase::Unconfirmed => (Phase::Unconfirmed, previous_sample),
            Phase::Outlier => (Phase::Down, raw),
            _ if is_slow(step) || continues_swipe => (Phase::Down, raw),
            _ => (Phase::Outlier, self.raw_position),
        }
    }
}

/// Whether two steps point within 45 degrees of each other.
fn have_similar_direction(first: Point, second: Point) -> bool {
    first.x * second.x + first.y * second.y > (first.x * second.y - first.y * second.x).abs()
}
