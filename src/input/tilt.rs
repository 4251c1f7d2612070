//! Estimates the tilt, relative to the player's neutral pose, from an accelerometer or a gyroscope.

use super::gyroscope::Gyroscope;
use super::units::DEGREE;
use super::vector::max_norm;
use crate::board::Motion;
use crate::board_config::MAY_HAVE_GYROSCOPE;
use crate::{Point, TICKS_PER_SECOND};

/// The duration of stillness that sets the level, and the timeout for it.
const STILL_TICKS: i32 = 30;
const LEVEL_TIMEOUT_TICKS: u8 = 180;

/// The largest deviation of a board that is held still: of an accelerometer's raw angle, and of a
/// gyroscope's smoothed one.
const STILL_ANGLE: i32 = 3 * DEGREE / 2;
const STILL_GYROSCOPE_ANGLE: i32 = DEGREE / 2;

/// A run of still samples restarts at this length, so that its mean is recent.
const MAX_STILL_TICKS: i32 = 10 * TICKS_PER_SECOND as i32;

/// The time constant of the average that `turn_rate` is derived from, in ticks.
const RATE_FILTER_TICKS: i32 = 8;

#[derive(Clone, Default)]
pub struct TiltEstimator {
    pub tilt: Point,
    pub turn_rate: Point,
    /// The remaining ticks to wait for stillness, or 0 once the level is set.
    timeout_ticks: u8,
    still_run: StillRun,
    /// The sensor's smoothed angles.
    angle: Point,
    /// The accelerometer's angles at level.
    level_angle: Point,
    /// The low-pass filtered tilt, times `RATE_FILTER_TICKS`.
    filtered_tilt: Point,
    /// Empty, and so zero bytes, in firmware for a board that has no gyroscope.
    gyroscope: [Gyroscope; MAY_HAVE_GYROSCOPE as usize],
}

/// The latest run of samples that stayed near its first.
#[derive(Clone, Default)]
struct StillRun {
    first: Point,
    sum: Point,
    count: i32,
}

impl StillRun {
    fn add_sample(&mut self, sample: Point, tolerance: i32) {
        if self.count == 0
            || self.count == MAX_STILL_TICKS
            || max_norm(sample - self.first) > tolerance
        {
            *self = Self { first: sample, ..Self::default() };
        }
        self.sum += sample;
        self.count += 1;
    }
}

impl TiltEstimator {
    /// Sets the level to the next pose that is held still. Until then the tilt is zero.
    pub fn restart(&mut self) {
        self.timeout_ticks = LEVEL_TIMEOUT_TICKS;
    }

    /// Like [`restart`](Self::restart), but discards earlier samples, so that the player sees the
    /// prompt.
    pub fn restart_sampling(&mut self) {
        self.still_run.count = 0;
        self.restart();
    }

    pub fn is_waiting(&self) -> bool {
        self.timeout_ticks > 0
    }

    pub fn update(&mut self, motion: Motion) {
        match motion {
            Motion::Gravity(gravity) => self.update_from_accelerometer(gravity),
            Motion::Turn { rate, micros: micros @ 1.. } if MAY_HAVE_GYROSCOPE => {
                self.update_from_gyroscope(rate, micros)
            }
            Motion::Silent | Motion::Turn { .. } => {}
        }
        if self.is_waiting() {
            (self.tilt, self.turn_rate) = (Point::zero(), Point::zero());
        }
    }

    /// Sets `tilt`, and derives `turn_rate` from its change.
    pub fn set_tilt(&mut self, tilt: Point) {
        self.tilt = tilt;
        self.filtered_tilt += tilt - self.filtered_tilt / RATE_FILTER_TICKS;
        self.turn_rate = (tilt - self.filtered_tilt / RATE_FILTER_TICKS) * TICKS_PER_SECOND as i32
            / (RATE_FILTER_TICKS - 1);
    }

    fn update_from_accelerometer(&mut self, [right, down, into]: [i16; 3]) {
        let (y, yz_length) = to_polar(into.into(), down.into());
        let angle = Point::new(to_polar(yz_length, right.into()).0, y);
        self.still_run.add_sample(angle, STILL_ANGLE);
        // A low-pass filter with a coefficient of 1/2 reduces noise, and delays by one tick.
        self.angle = angle - wrap_angles(angle - self.angle) / 2;
        if advance_timeout(&mut self.timeout_ticks, &self.still_run) {
            let is_still = self.still_run.count >= STILL_TICKS;
            self.level_angle =
                if is_still { self.still_run.sum / self.still_run.count } else { self.angle };
            self.filtered_tilt = Point::zero();
        }
        self.set_tilt(wrap_angles(self.angle - self.level_angle));
    }

    fn update_from_gyroscope(&mut self, rate: Point, micros: u32) {
        let Some(gyroscope) = self.gyroscope.first_mut() else { return };
        let was_calibrated = gyroscope.is_calibrated();
        let rate = gyroscope.update(rate, micros, self.timeout_ticks == 0);
        if !was_calibrated {
            // The pose in which the bias is measured is level.
            self.timeout_ticks = if gyroscope.is_calibrated() { 0 } else { LEVEL_TIMEOUT_TICKS };
            self.still_run = StillRun { count: STILL_TICKS, ..StillRun::default() };
            return;
        }
        // A low-pass filter with a coefficient of 1/4 attenuates tremor.
        self.angle += (gyroscope.tilt() - self.angle) / 4;
        self.still_run.add_sample(self.angle, STILL_GYROSCOPE_ANGLE);
        if advance_timeout(&mut self.timeout_ticks, &self.still_run) {
            gyroscope.set_level(self.angle);
            self.still_run.first -= self.angle;
            (self.angle, self.filtered_tilt) = (Point::zero(), Point::zero());
        }
        let tilt = gyroscope.tilt();
        self.set_tilt(tilt);
        // Clamp the measured rate, which has no lag, to twice the filtered rate, which has no
        // tremor.
        let clamp_norm = self.turn_rate.abs() * 2;
        self.turn_rate = rate.component_min(clamp_norm).component_max(-clamp_norm);
    }
}

/// Decrements `timeout_ticks`, or clears it if `run` is long enough. Returns whether it reached
/// zero in this call.
fn advance_timeout(timeout_ticks: &mut u8, run: &StillRun) -> bool {
    let was_waiting = *timeout_ticks > 0;
    *timeout_ticks = if run.count >= STILL_TICKS { 0 } else { timeout_ticks.saturating_sub(1) };
    was_waiting && *timeout_ticks == 0
}

/// Wraps `angles.y` to -180..180 degrees, for a board that is held face down.
fn wrap_angles(angles: Point) -> Point {
    Point::new(angles.x, (angles.y + 900 * DEGREE) % (360 * DEGREE) - 180 * DEGREE)
}

/// Returns the angle and the length of (`x`, `y`), by CORDIC in vectoring mode.
fn to_polar(x: i32, y: i32) -> (i32, i32) {
    const ARCTANGENTS: [u16; 13] = [4500, 2657, 1404, 713, 358, 179, 90, 45, 22, 11, 6, 3, 1];
    /// The CORDIC gain of 1.6468, times the input's scale of 256.
    const SCALED_GAIN: i32 = 422;

    let (mut x, mut y, mut angle) = (x << 8, y << 8, 0);
    if x < 0 {
        (x, y, angle) = (-x, -y, if y < 0 { -180 * DEGREE } else { 180 * DEGREE });
    }
    for (step, &arctangent) in ARCTANGENTS.iter().enumerate() {
        let sign = if y < 0 { -1 } else { 1 };
        (x, y) = (x + sign * (y >> step), y - sign * (x >> step));
        angle += sign * i32::from(arctangent);
    }
    (angle, x / SCALED_GAIN)
}
