//! B3.4: the enabled, pending and active state and the priority of every exception.

use super::system_bus::RegisterWrite;
use crate::INTERRUPT_COUNT;
use crate::machine::InterruptLines;

/// Exception numbers.
pub mod number {
    pub const NMI: usize = 2;
    pub const HARD_FAULT: usize = 3;
    pub const MEM_MANAGE: usize = 4;
    pub const BUS_FAULT: usize = 5;
    pub const USAGE_FAULT: usize = 6;
    pub const SV_CALL: usize = 11;
    pub const DEBUG_MONITOR: usize = 12;
    pub const PEND_SV: usize = 14;
    pub const SYS_TICK: usize = 15;
    pub const FIRST_INTERRUPT: usize = 16;
}
use number::*;

const EXCEPTION_COUNT: usize = FIRST_INTERRUPT + INTERRUPT_COUNT;
const NVIC_ISER: u32 = 0xe000_e100;
const NVIC_ICER: u32 = 0xe000_e180;
const NVIC_ISPR: u32 = 0xe000_e200;
const NVIC_ICPR: u32 = 0xe000_e280;
const NVIC_IABR: u32 = 0xe000_e300;
const NVIC_IPR: u32 = 0xe000_e400;
pub const STIR: u32 = 0xe000_ef00;

/// A set of exception numbers.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct ExceptionSet([u64; 4]);

impl ExceptionSet {
    pub fn contains(&self, number: usize) -> bool {
        number < EXCEPTION_COUNT && self.0[number / 64] >> (number % 64) & 1 == 1
    }

    /// Ignores a `number` that does not exist.
    pub fn set(&mut self, number: usize, is_member: bool) {
        if let Some(word) = self.0.get_mut(number / 64) {
            *word = *word & !(1 << (number % 64)) | u64::from(is_member) << (number % 64);
        }
    }

    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let index = self.0.iter().position(|word| *word != 0)?;
            let bit = self.0[index].trailing_zeros() as usize;
            self.0[index] &= self.0[index] - 1;
            Some(index * 64 + bit)
        })
    }
}

#[derive(Clone)]
pub struct Nvic {
    pub enabled: ExceptionSet,
    pub pending: ExceptionSet,
    pub active: ExceptionSet,
    /// AIRCR.PRIGROUP.
    pub prigroup: u32,
    /// Whether an exception has become pending since SCR.SEVONPEND was last evaluated.
    pub has_new_pending: bool,
    priorities: [u8; EXCEPTION_COUNT],
}

impl Nvic {
    pub fn new() -> Self {
        let mut enabled = ExceptionSet::default();
        for number in [NMI, HARD_FAULT, SV_CALL, PEND_SV, SYS_TICK] {
            enabled.set(number, true);
        }
        Self {
            enabled,
            pending: ExceptionSet::default(),
            active: ExceptionSet::default(),
            prigroup: 0,
            has_new_pending: false,
            priorities: [0; EXCEPTION_COUNT],
        }
    }

    pub fn set_pending(&mut self, number: usize) {
        self.has_new_pending |= !self.pending.contains(number);
        self.pending.set(number, true);
    }

    /// Pends each interrupt whose line has risen, or is high while the interrupt is not active.
    pub fn sample_lines(&mut self, lines: &mut InterruptLines) {
        for line in ExceptionSet(std::mem::take(&mut lines.rising_edges)).iter() {
            self.set_pending(FIRST_INTERRUPT + line);
        }
        for line in ExceptionSet(lines.levels).iter() {
            if !self.active.contains(FIRST_INTERRUPT + line) {
                self.set_pending(FIRST_INTERRUPT + line);
            }
        }
    }

    fn get_priority(&self, number: usize) -> i32 {
        match number {
            NMI => -2,
            HARD_FAULT => -1,
            _ => self.priorities[number].into(),
        }
    }

    /// Removes the subpriority, which takes no part in preemption.
    pub fn remove_subpriority(&self, priority: i32) -> i32 {
        if priority < 0 { priority } else { priority & !((2 << self.prigroup) - 1) }
    }

    pub fn get_group_priority(&self, number: usize) -> i32 {
        self.remove_subpriority(self.get_priority(number))
    }

    /// The enabled and pending exception of highest priority, and of lowest number among equals.
    pub fn find_highest_pending(&self) -> Option<usize> {
        let candidates = std::array::from_fn(|index| self.pending.0[index] & self.enabled.0[index]);
        ExceptionSet(candidates).iter().min_by_key(|number| self.get_priority(*number))
    }

    /// Returns the priorities of the four exceptions from `first_number`.
    pub fn read_priorities(&self, first_number: usize) -> u32 {
        u32::from_le_bytes(std::array::from_fn(|index| self.priorities[first_number + index]))
    }

    pub fn write_priorities(&mut self, first_number: usize, write: RegisterWrite, mask: u32) {
        let word = write.merge(self.read_priorities(first_number), mask);
        self.priorities[first_number..][..4].copy_from_slice(&word.to_le_bytes());
    }

    pub fn read(&self, address: u32) -> Option<u32> {
        let set = match address & !0x7f {
            NVIC_ISER | NVIC_ICER => self.enabled,
            NVIC_ISPR | NVIC_ICPR => self.pending,
            NVIC_IABR => self.active,
            NVIC_IPR.. => {
                return Some(self.read_priorities(FIRST_INTERRUPT + (address - NVIC_IPR) as usize));
            }
            _ => return None,
        };
        let first_number = FIRST_INTERRUPT + (address & 0x7f) as usize * 8;
        Some((0..32).map(|bit| u32::from(set.contains(first_number + bit)) << bit).sum())
    }

    pub fn write(&mut self, address: u32, write: RegisterWrite, priority_mask: u8) -> Option<()> {
        let first_number = FIRST_INTERRUPT + (address & 0x7f) as usize * 8;
        let numbers =
            (0..32).filter(|bit| write.value >> bit & 1 == 1).map(|bit| first_number + bit);
        match address & !0x7f {
            NVIC_ISER => numbers.for_each(|number| self.enabled.set(number, true)),
            NVIC_ICER => numbers.for_each(|number| self.enabled.set(number, false)),
            NVIC_ISPR => numbers.for_each(|number| self.set_pending(number)),
            NVIC_ICPR => numbers.for_each(|number| self.pending.set(number, false)),
            NVIC_IABR => {}
            STIR => self.set_pending(FIRST_INTERRUPT + (write.value & 0x1ff) as usize),
            NVIC_IPR.. => {
                let first_number = FIRST_INTERRUPT + (address - NVIC_IPR) as usize;
                self.write_priorities(first_number, write, u32::from_le_bytes([priority_mask; 4]));
            }
            _ => return None,
        }
        Some(())
    }
}
