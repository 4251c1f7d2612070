//! Measures a gyroscope's bias at power-on. Rates are in microdegrees a second.

use super::kalman::{AxisFilter, Support};
use super::sampling::{BLOCK_TICKS, MAX_BIAS, WINDOW_WEIGHT_SUM, get_window_weight};

/// A board whose rate stays this close to its first sample for `DESK_TICKS` has no tremor. It is
/// not in a hand, so it is not turning either.
const DESK_RATE_TOLERANCE: i64 = 1_200_000;
const DESK_TICKS: i64 = 120;

/// In a hand, the bias is the interquartile mean of this many blocks, which ignores a short move.
const HAND_BLOCKS: usize = 12;

#[derive(Clone, Default)]
pub struct BiasCalibration {
    sample_count: u8,
    /// The current run of samples without tremor.
    first_rates: [i64; 2],
    rate_sums: [i64; 2],
    run_length: i64,
    /// The windowed mean rate of each block, by axis.
    block_rates: [[i32; HAND_BLOCKS]; 2],
}

impl BiasCalibration {
    /// Returns the filters of `x` and `y` after two seconds on a desk, or after three in a hand.
    pub fn add_sample(&mut self, rates: [i64; 2]) -> Option<[AxisFilter; 2]> {
        let rates = rates.map(|rate| rate.clamp(-MAX_BIAS, MAX_BIAS));
        if (0..2).any(|axis| (rates[axis] - self.first_rates[axis]).abs() > DESK_RATE_TOLERANCE) {
            (self.first_rates, self.rate_sums, self.run_length) = (rates, [0; 2], 0);
        }
        let block = usize::from(self.sample_count / BLOCK_TICKS);
        let weight = get_window_weight(self.sample_count % BLOCK_TICKS);
        for (axis, rate) in rates.into_iter().enumerate() {
            self.rate_sums[axis] += rate;
            self.block_rates[axis][block] += (rate * weight / WINDOW_WEIGHT_SUM) as i32;
        }
        self.run_length += 1;
        self.sample_count += 1;

        if self.run_length == DESK_TICKS {
            return Some(
                self.rate_sums.map(|sum| AxisFilter::new(sum / DESK_TICKS, Support::Desk)),
            );
        }
        (usize::from(self.sample_count) == HAND_BLOCKS * usize::from(BLOCK_TICKS)).then(|| {
            self.block_rates
                .map(|rates| AxisFilter::new(get_interquartile_mean(rates), Support::Hand))
        })
    }
}

fn get_interquartile_mean(mut rates: [i32; HAND_BLOCKS]) -> i64 {
    rates.sort_unstable();
    let middle = &rates[HAND_BLOCKS / 4..HAND_BLOCKS * 3 / 4];
    middle.iter().map(|&rate| i64::from(rate)).sum::<i64>() / middle.len() as i64
}
