//! NOR flash: a write only clears bits, and only erasing a whole page sets them again.

use std::{ops::Range, rc::Rc};

use super::{MILLISECOND, SimulationContext, noise::Noise};

/// The value of an erased byte.
pub const ERASED: u8 = 0xFF;

/// The typical timing and the overwrite rule of a flash type.
#[derive(Clone, Copy, Debug)]
pub struct FlashKind {
    nanos_per_write: u64,
    nanos_per_byte: u64,
    nanos_per_erase: u64,
    /// Whether a non-zero write to a half-word that is not erased fails.
    rejects_overwrites: bool,
}

impl FlashKind {
    /// An STM32F1's own flash.
    pub const STM32F1: Self = Self {
        nanos_per_write: 0,
        nanos_per_byte: 26_250,
        nanos_per_erase: 30 * MILLISECOND,
        rejects_overwrites: true,
    };
    /// An STM32F4's own flash, where each erase takes a 128 KB sector.
    pub const STM32F4: Self = Self {
        nanos_per_write: 0,
        nanos_per_byte: 4_000,
        nanos_per_erase: 1_000 * MILLISECOND,
        rejects_overwrites: false,
    };
    /// A W25Q32 or one like it, as on ESP32 modules.
    pub const SERIAL: Self = Self {
        nanos_per_write: 30_000,
        nanos_per_byte: 2_500,
        nanos_per_erase: 45 * MILLISECOND,
        rejects_overwrites: false,
    };
}

/// Why a write or an erase did not finish.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlashError {
    /// The power has failed.
    NoPower,
    /// The target half-word is not erased.
    NotErased,
}

/// The pages that hold a board's saves.
#[derive(Debug)]
pub struct Flash {
    context: Rc<SimulationContext>,
    kind: FlashKind,
    bytes: Vec<u8>,
    bytes_changed: u64,
    has_power: bool,
    power_cut_noise: Noise,
    wear: Noise,
}

impl Flash {
    /// Creates `len` bytes of flash that start with `contents`. The remainder is erased.
    pub fn new(
        context: &Rc<SimulationContext>,
        kind: FlashKind,
        len: usize,
        contents: &[u8],
    ) -> Self {
        let mut bytes = contents.to_vec();
        bytes.resize(len, ERASED);
        Self {
            context: context.clone(),
            kind,
            bytes,
            bytes_changed: 0,
            has_power: true,
            power_cut_noise: context.derive_noise("power cut"),
            wear: context.derive_noise("flash wear"),
        }
    }

    /// The current contents.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// How many bytes have been written or erased, as the fault `power_cut_at` counts them.
    pub fn bytes_changed(&self) -> u64 {
        self.bytes_changed
    }

    /// False once the power has been cut.
    pub fn has_power(&self) -> bool {
        self.has_power
    }

    /// Programs `data` at `offset`: clears each bit that is 0 in `data`.
    pub fn write(&mut self, offset: usize, data: &[u8]) -> Result<(), FlashError> {
        self.context.update_counters(|counters| {
            counters.flash_writes += 1;
            counters.flash_nanos +=
                self.kind.nanos_per_write + self.kind.nanos_per_byte * data.len() as u64;
        });
        for (half_word, start) in data.chunks(2).zip((offset..).step_by(2)) {
            let is_erased = self.bytes[start..][..half_word.len()].iter().all(|&old| old == ERASED);
            if self.kind.rejects_overwrites && !is_erased && half_word != [0, 0] {
                return Err(FlashError::NotErased);
            }
            for (&byte, index) in half_word.iter().zip(start..) {
                self.store_byte(index, self.bytes[index] & byte)?;
            }
        }
        Ok(())
    }

    /// Erases one page, from its first byte to its last.
    pub fn erase(&mut self, mut page: Range<usize>) -> Result<(), FlashError> {
        self.context.update_counters(|counters| {
            counters.flash_erases += 1;
            counters.flash_nanos += self.kind.nanos_per_erase;
        });
        page.try_for_each(|index| self.store_byte(index, ERASED & !self.get_stuck_bits(index)))
    }

    fn get_stuck_bits(&self, index: usize) -> u8 {
        if !self.context.faults().worn_flash {
            return 0;
        }
        // Eight of the 128 shifts leave a bit in the byte.
        1u8.unbounded_shl(self.wear.at(index as i64).sample_below(128) as u32)
    }

    /// Stores `value` at `index`. A power cut at this byte leaves a mix of old and new bits.
    fn store_byte(&mut self, index: usize, value: u8) -> Result<(), FlashError> {
        if self.has_power && self.context.faults().power_cut_at == Some(self.bytes_changed) {
            let done = self.power_cut_noise.at(self.bytes_changed as i64).byte();
            self.bytes[index] = value & done | self.bytes[index] & !done;
            self.has_power = false;
        }
        if !self.has_power {
            return Err(FlashError::NoPower);
        }
        self.bytes[index] = value;
        self.bytes_changed += 1;
        Ok(())
    }
}
