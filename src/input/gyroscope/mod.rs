//! Estimates tilt from a gyroscope alone, despite its bias and the tremor of a hand.

mod calibration;
mod kalman;
mod sampling;
#[cfg(test)]
mod tests;

use super::units::DEGREE;
use crate::Point;
use calibration::BiasCalibration;
use kalman::AxisFilter;
use sampling::{BLOCK_TICKS, MAX_RATE, MICRO, get_window_weight};

/// Microdegrees in the unit of [`Input::tilt`](super::Input::tilt).
const TILT_UNIT: i64 = MICRO / DEGREE as i64;

/// Longer than any gyroscope's FIFO covers.
const MAX_SAMPLE_MICROS: u32 = 500_000;

#[derive(Clone)]
enum Phase {
    Calibrating(BiasCalibration),
    /// The filters of `x` and `y`.
    Tracking([AxisFilter; 2]),
}

impl Default for Phase {
    fn default() -> Self {
        Self::Calibrating(BiasCalibration::default())
    }
}

#[derive(Clone, Default)]
pub struct Gyroscope {
    phase: Phase,
    /// The index of the next sample in its block.
    block_index: u8,
}

impl Gyroscope {
    pub fn is_calibrated(&self) -> bool {
        matches!(self.phase, Phase::Tracking(_))
    }

    /// Takes the mean `rate` of the last `micros` microseconds, in thousandths of a degree a
    /// second, and returns it without bias, in hundredths. `has_level` is false while the player
    /// chooses a new level.
    pub fn update(&mut self, rate: Point, micros: u32, has_level: bool) -> Point {
        let rates =
            [rate.x, rate.y].map(|rate| (i64::from(rate) * 1000).clamp(-MAX_RATE, MAX_RATE));
        let filters = match &mut self.phase {
            Phase::Tracking(filters) => filters,
            Phase::Calibrating(calibration) => {
                if let Some(filters) = calibration.add_sample(rates) {
                    self.phase = Phase::Tracking(filters);
                }
                return Point::zero();
            }
        };
        let weight = get_window_weight(self.block_index);
        self.block_index = (self.block_index + 1) % BLOCK_TICKS;
        for (filter, rate) in filters.iter_mut().zip(rates) {
            filter.integrate(rate, micros.min(MAX_SAMPLE_MICROS), weight);
            if self.block_index == 0 {
                filter.finish_block(has_level);
            }
        }
        to_tilt_units([0, 1].map(|axis| rates[axis] - filters[axis].bias))
    }

    /// The angles from level.
    pub fn tilt(&self) -> Point {
        let Phase::Tracking([x, y]) = &self.phase else { return Point::zero() };
        to_tilt_units([x.angle, y.angle])
    }

    /// Makes `tilt` the new level. The bias estimate is kept, since the board may be turning.
    pub fn set_level(&mut self, tilt: Point) {
        let Phase::Tracking(filters) = &mut self.phase else { return };
        let weight_sum = (0..self.block_index).map(get_window_weight).sum();
        for (filter, angle) in filters.iter_mut().zip([tilt.x, tilt.y]) {
            filter.set_level(i64::from(angle) * TILT_UNIT, weight_sum);
        }
    }
}

fn to_tilt_units([x, y]: [i64; 2]) -> Point {
    Point::new((x / TILT_UNIT) as i32, (y / TILT_UNIT) as i32)
}
