//! A set of points.

use super::super::position::Spot;

/// A bit set indexed by `Spot::index`.
#[derive(Clone)]
pub struct SpotSet([u32; 8]);

impl SpotSet {
    pub const EMPTY: Self = Self([0; 8]);

    pub fn union_with(&mut self, other: &Self) {
        for word_index in 0..self.0.len() {
            self.0[word_index] |= other.0[word_index];
        }
    }

    pub fn insert(&mut self, spot: Spot) {
        self.0[spot.index() / 32] |= 1 << (spot.index() % 32);
    }

    #[inline(always)]
    pub fn toggle(&mut self, spot: Spot) {
        self.0[spot.index() / 32] ^= 1 << (spot.index() % 32);
    }

    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(Spot)) {
        let mut word_index = 0;
        while word_index < self.0.len() {
            let mut bits = self.0[word_index];
            while bits != 0 {
                visit(Spot::from_index((word_index as u32 * 32 + bits.trailing_zeros()) as u8));
                bits &= bits - 1;
            }
            word_index += 1;
        }
    }
}
