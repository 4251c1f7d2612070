//! Storage for a peripheral's registers.

use std::collections::BTreeMap;

/// Registers by their offset. One that was never written holds its reset value, or zero.
#[derive(Clone, Default)]
pub(super) struct Registers(BTreeMap<u32, u32>);

impl Registers {
    pub fn new(reset_values: &[(u32, u32)]) -> Self {
        Self(reset_values.iter().copied().collect())
    }

    pub fn get(&self, offset: u32) -> u32 {
        self.0.get(&offset).copied().unwrap_or(0)
    }

    pub fn set(&mut self, offset: u32, value: u32) {
        self.0.insert(offset, value);
    }

    /// The `width` bits from bit `low` up.
    pub fn field(&self, offset: u32, low: u32, width: u32) -> u32 {
        self.get(offset) >> low & ((1 << width) - 1)
    }

    pub fn is_bit_set(&self, offset: u32, bit: u32) -> bool {
        self.field(offset, bit, 1) == 1
    }
}
