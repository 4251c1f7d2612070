//! Counter-based random numbers: a value depends on its seed and indices, not on call order.

use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

/// A random value that also seeds derived values.
#[derive(Clone, Copy, Debug)]
pub(super) struct Noise(u64);

impl Noise {
    pub fn new(seed: u64) -> Self {
        Self(SplitMix64::seed_from_u64(seed).next_u64())
    }

    /// Derives the value for `index`, which is a tick, a sample or an axis.
    pub fn at(self, index: i64) -> Self {
        Self::new(self.0 ^ index.cast_unsigned())
    }

    pub fn byte(self) -> u8 {
        self.0 as u8
    }

    /// Returns a uniform value in `0..end`.
    pub fn sample_below(self, end: i32) -> i32 {
        (self.0 % end as u64) as i32
    }

    /// Returns a uniform value in `-limit..=limit`.
    pub fn sample_symmetric(self, limit: i32) -> i32 {
        self.sample_below(2 * limit + 1) - limit
    }

    /// Returns an approximately normal value with mean 0 and standard deviation `deviation`,
    /// bounded at 3.5 deviations.
    pub fn sample_normal(self, deviation: i32) -> i32 {
        // The standard deviation of the sum of four uniform i16 values.
        const DEVIATION_OF_SUM: i64 = 37_837;
        let sum: i64 = (0..4).map(|part| i64::from((self.0 >> (16 * part)) as i16)).sum();
        (sum * i64::from(deviation) / DEVIATION_OF_SUM) as i32
    }
}
