//! A two-state Kalman filter of one axis: the tilt angle and the gyroscope's bias.
//!
//! A gyroscope cannot observe either state, so the filter uses two priors on hand motion as
//! measurements: a steady hand has no rate, and a hand is level on average. Their variances grow
//! with the fourth power of the innovation, so a deliberate turn or tilt has almost no weight.
//!
//! Angles are in microdegrees, rates in microdegrees a second, and variances in their squares.
//! The constants come from a search over synthetic motions like those in `tests.rs`.

use super::sampling::{BLOCK_TICKS, MAX_BIAS, MAX_RATE, MICRO, WINDOW_WEIGHT_SUM};
use crate::TICKS_PER_SECOND;

const BLOCKS_PER_SECOND: i64 = TICKS_PER_SECOND as i64 / BLOCK_TICKS as i64;
const MAX_ANGLE: i64 = 180 * MICRO;

/// Process noise of one block: the angle random walk and the bias random walk.
const ANGLE_NOISE: i64 = 11_000;
const BIAS_NOISE: i64 = 1_700;
/// The sway estimate divided by this is further bias noise, since sway corrupts the estimate.
const SWAY_PER_BIAS_NOISE: i64 = 15;
/// Additional bias noise at rest near level, where a changing bias is observable.
const RESTING_BIAS_NOISE: i64 = 26_000;
const RESTING_ANGLE: i64 = MICRO;
const RESTING_RATE: i64 = 140_000;
/// Angle variance for each microdegree turned, which covers the sensor's scale error.
const SCALE_ERROR_VARIANCE: i64 = 300;

/// The standard deviation of the rate of a steady hand, before sway is added.
const STEADY_RATE_DEVIATION: i64 = 10_000;
/// A larger change of rate between two blocks is a deliberate move, and not sway.
const MAX_SWAY: i64 = 145_000;
/// The time constant of the sway estimate, in blocks.
const SWAY_TIME_CONSTANT: i64 = 21;

/// The standard deviation of the angle of a hand that rests near level, and of one that moves.
const RESTING_ANGLE_DEVIATION: i64 = 1_270_000;
const MOVING_ANGLE_DEVIATION: i64 = 46 * MICRO;
/// The angle and the rate at which the level prior has half its weight.
const LEVEL_ANGLE_SCALE: i64 = 500_000;
const LEVEL_RATE_SCALE: i64 = 470_000;

/// A steady turn away from level that lasts this long and passes this angle is a wrong bias: no
/// player can see the screen there.
const DIVERGENCE_BLOCKS: i64 = 10 * BLOCKS_PER_SECOND;
const DIVERGENCE_ANGLE: i64 = 90 * MICRO;

/// Where the board was while its bias was measured.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Support {
    Desk,
    Hand,
}

#[derive(Clone, Copy, Default)]
pub struct AxisFilter {
    pub angle: i64,
    pub bias: i64,
    angle_variance: i64,
    covariance: i64,
    bias_variance: i64,
    /// The sum of `angle` times the window's weight, over the current block.
    weighted_sum: i64,
    previous_mean: i64,
    previous_rate: i64,
    /// The mean change of rate between two blocks while the hand holds a pose.
    sway: i64,
    divergence_blocks: i64,
}

impl AxisFilter {
    /// A filter at level, with a bias that was measured on `support`.
    pub fn new(bias: i64, support: Support) -> Self {
        let (deviation, sway): (i64, i64) = match support {
            Support::Desk => (15_000, 22_000),
            Support::Hand => (MICRO, MICRO),
        };
        Self { bias, bias_variance: deviation.pow(2), sway, ..Self::default() }
    }

    /// Integrates one sample of `micros` microseconds. `weight` is its window weight in the block.
    pub fn integrate(&mut self, rate: i64, micros: u32, weight: i64) {
        self.angle += (rate - self.bias) * i64::from(micros) / MICRO;
        self.weighted_sum += self.angle * weight;
    }

    /// Makes `angle` the new level. `weight_sum` is the window weight that the block has so far.
    pub fn set_level(&mut self, angle: i64, weight_sum: i64) {
        self.angle -= angle;
        self.previous_mean -= angle;
        self.weighted_sum -= angle * weight_sum;
        (self.angle_variance, self.covariance, self.divergence_blocks) = (0, 0, 0);
    }

    /// Runs the filter on a complete block. The level prior applies only if `has_level`.
    pub fn finish_block(&mut self, has_level: bool) {
        let mean = core::mem::take(&mut self.weighted_sum) / WINDOW_WEIGHT_SUM;
        let rate = ((mean - self.previous_mean) * BLOCKS_PER_SECOND).clamp(-MAX_RATE, MAX_RATE);
        let rate_change = (rate - self.previous_rate).abs();
        (self.previous_mean, self.previous_rate) = (mean, rate);
        // Both move together, so that the next block still measures the rate at the limit.
        let excess = self.angle - self.angle.clamp(-MAX_ANGLE, MAX_ANGLE);
        self.angle -= excess;
        self.previous_mean -= excess;
        if rate_change < MAX_SWAY {
            self.sway += (rate_change - self.sway) / SWAY_TIME_CONSTANT;
        }

        self.predict_covariance();
        self.apply_steady_prior();
        if has_level {
            self.apply_level_prior(rate_change);
            self.recover_from_divergence(rate_change);
        }
    }

    fn predict_covariance(&mut self) {
        // The cap keeps the variances in range when the board never rests near level.
        if self.angle_variance < MAX_ANGLE.pow(2) {
            let step = self.bias_variance / BLOCKS_PER_SECOND;
            let turn = self.previous_rate.abs() / BLOCKS_PER_SECOND;
            self.angle_variance += (step - 2 * self.covariance) / BLOCKS_PER_SECOND
                + ANGLE_NOISE.pow(2)
                + SCALE_ERROR_VARIANCE * turn;
            self.covariance -= step;
        }
        self.bias_variance += BIAS_NOISE.pow(2) + (self.sway / SWAY_PER_BIAS_NOISE).pow(2);
        if self.previous_mean.abs() < RESTING_ANGLE && self.previous_rate.abs() < RESTING_RATE {
            self.bias_variance += RESTING_BIAS_NOISE.pow(2);
        }
    }

    /// Measures the bias as the rate of a hand that holds a pose.
    fn apply_steady_prior(&mut self) {
        let deviation = STEADY_RATE_DEVIATION + self.sway * 7 / 4;
        let gate = (self.bias_variance + deviation.pow(2)).isqrt() * 56 / 100;
        let variance = inflate_variance(2 * deviation.pow(2), self.previous_rate, gate, 4);
        let column = [self.covariance, self.bias_variance];
        self.apply_gain(self.previous_rate, column, variance.saturating_add(self.bias_variance));
    }

    /// Measures the angle as zero.
    fn apply_level_prior(&mut self, rate_change: i64) {
        let mut variance = RESTING_ANGLE_DEVIATION.pow(2);
        variance = inflate_variance(variance, self.previous_mean, LEVEL_ANGLE_SCALE, 4);
        variance = inflate_variance(variance, self.previous_rate, LEVEL_RATE_SCALE, 2);
        if rate_change > 2 * STEADY_RATE_DEVIATION + self.sway * 2 / 5 {
            variance = variance.min(MOVING_ANGLE_DEVIATION.pow(2));
        }
        let column = [self.angle_variance, self.covariance];
        self.apply_gain(-self.previous_mean, column, variance.saturating_add(self.angle_variance));
    }

    fn recover_from_divergence(&mut self, rate_change: i64) {
        let (angle, rate) = (self.previous_mean, self.previous_rate);
        if rate_change < MICRO {
            let is_diverging = rate * angle.signum() > RESTING_RATE;
            let step = if is_diverging { 1 } else { -2 };
            self.divergence_blocks = (self.divergence_blocks + step).clamp(0, DIVERGENCE_BLOCKS);
        }
        if self.divergence_blocks == DIVERGENCE_BLOCKS && angle.abs() > DIVERGENCE_ANGLE {
            *self = Self::new((self.bias + rate).clamp(-MAX_BIAS, MAX_BIAS), Support::Hand);
        }
    }

    /// The Kalman update. `column` is the covariance of the measured state with the angle and with
    /// the bias, and `total_variance` is the variance of `innovation`.
    fn apply_gain(&mut self, innovation: i64, column: [i64; 2], total_variance: i64) {
        let [angle_gain, bias_gain] = column;
        let scale = |gain, value| multiply_divide(gain, value, total_variance);
        let (angle_step, bias_step) = (scale(angle_gain, innovation), scale(bias_gain, innovation));
        self.angle += angle_step;
        self.bias = (self.bias + bias_step).clamp(-MAX_BIAS, MAX_BIAS);
        // The last block's mean lies half a block in the past.
        self.previous_mean += angle_step + bias_step / (2 * BLOCKS_PER_SECOND);
        self.previous_rate -= bias_step;
        self.angle_variance = (self.angle_variance - scale(angle_gain, angle_gain)).max(0);
        self.covariance -= scale(angle_gain, bias_gain);
        self.bias_variance -= scale(bias_gain, bias_gain);
    }
}

/// `variance * (1 + (innovation / scale) ^ exponent)`, saturated.
fn inflate_variance(variance: i64, innovation: i64, scale: i64, exponent: u32) -> i64 {
    let excess =
        (0..exponent).fold(variance, |value, _| multiply_divide(value, innovation.abs(), scale));
    variance.saturating_add(excess)
}

/// `a * b / divisor`, saturated.
fn multiply_divide(a: i64, b: i64, divisor: i64) -> i64 {
    let quotient = i128::from(a) * i128::from(b) / i128::from(divisor);
    quotient.clamp(i64::MIN.into(), i64::MAX.into()) as i64
}
