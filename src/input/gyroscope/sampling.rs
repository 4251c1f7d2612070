//! The units, limits and averaging window of gyroscope samples.

/// Microdegrees in a degree, and microseconds in a second.
pub const MICRO: i64 = 1_000_000;

/// Limits beyond any gyroscope's bias and range, in microdegrees a second.
pub const MAX_BIAS: i64 = 100 * MICRO;
pub const MAX_RATE: i64 = 2_500 * MICRO;

/// Samples are averaged in blocks, under a triangular window. It attenuates tremor, which lies
/// between 7 and 12 Hz, to 5% or less.
pub const BLOCK_TICKS: u8 = 15;
pub const WINDOW_WEIGHT_SUM: i64 = 64;

pub fn get_window_weight(index: u8) -> i64 {
    (index + 1).min(BLOCK_TICKS - index).into()
}
