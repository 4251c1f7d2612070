//! The interface between a core and its peripherals.

use crate::machine::Machine;
use crate::{Memory, Stop};

/// The number of interrupt lines. A RISC-V hart has only the first 32.
pub const INTERRUPT_COUNT: usize = 240;

/// No register accepts the access. The core raises [`Fault::Bus`](crate::Fault::Bus).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BusError;

/// Memory-mapped registers: every access outside [`Memory`], and every store to flash.
///
/// `size` is 1, 2 or 4 bytes, and values are in the low bits.
pub trait Bus {
    fn read(&mut self, address: u32, size: u32, context: &mut BusContext) -> Result<u32, BusError>;

    fn write(
        &mut self,
        address: u32,
        size: u32,
        value: u32,
        context: &mut BusContext,
    ) -> Result<(), BusError>;

    /// Called at the first instruction boundary at or after the cycle passed to
    /// [`BusContext::schedule_event`]. It must schedule any later event again.
    fn handle_event(&mut self, _context: &mut BusContext) {}

    /// Reads a RISC-V CSR that the hart does not implement. An error is an illegal instruction.
    fn read_csr(&mut self, _number: u16, _context: &mut BusContext) -> Result<u32, BusError> {
        Err(BusError)
    }

    /// Writes a RISC-V CSR that the hart does not implement.
    fn write_csr(
        &mut self,
        _number: u16,
        _value: u32,
        _context: &mut BusContext,
    ) -> Result<(), BusError> {
        Err(BusError)
    }
}

/// A bus on which every access is an error.
pub struct NoPeripherals;

impl Bus for NoPeripherals {
    fn read(&mut self, _: u32, _: u32, _: &mut BusContext) -> Result<u32, BusError> {
        Err(BusError)
    }

    fn write(&mut self, _: u32, _: u32, _: u32, _: &mut BusContext) -> Result<(), BusError> {
        Err(BusError)
    }
}

/// The part of the CPU that a peripheral can observe and change.
pub struct BusContext<'a>(pub(crate) &'a mut Machine);

impl BusContext<'_> {
    /// The current cycle, including the base cost of the accessing instruction.
    pub fn cycle(&self) -> u64 {
        self.0.cycle
    }

    /// The address of the accessing instruction.
    pub fn pc(&self) -> u32 {
        self.0.pc
    }

    /// RAM and flash, for DMA, flash programming and changes of wait states.
    pub fn memory_mut(&mut self) -> &mut Memory {
        self.0.side_effect_count += 1;
        self.0.request_service();
        &mut self.0.memory
    }

    /// Adds `cycle_count` wait states to the access.
    pub fn stall(&mut self, cycle_count: u32) {
        self.0.cycle += u64::from(cycle_count);
    }

    /// Drives interrupt `line`. The NVIC latches a pulse; a RISC-V hart sees only the level.
    ///
    /// # Panics
    /// If `line` is not below [`INTERRUPT_COUNT`].
    pub fn set_interrupt(&mut self, line: usize, is_asserted: bool) {
        assert!(line < INTERRUPT_COUNT, "interrupt line {line} is not below {INTERRUPT_COUNT}");
        let (word, bit) = (line / 64, 1 << (line % 64));
        let lines = &mut self.0.interrupts;
        if is_asserted != (lines.levels[word] & bit != 0) {
            lines.levels[word] ^= bit;
            lines.rising_edges[word] |= lines.levels[word] & bit;
            self.0.request_service();
        }
    }

    /// Requests [`Bus::handle_event`] at `cycle`, unless an earlier event is scheduled.
    pub fn schedule_event(&mut self, cycle: u64) {
        self.0.event_cycle = self.0.event_cycle.min(cycle.max(self.0.cycle + 1));
        self.0.cycle_limit = self.0.cycle_limit.min(self.0.event_cycle);
    }

    /// Declares that this read has no side effect, and returns the same value in every cycle
    /// before `cycle` unless a write or an event intervenes. The core can then skip the
    /// iterations of a loop that only polls this register, with the same cycle and instruction
    /// counts as if it had executed them.
    pub fn declare_stable_until(&mut self, cycle: u64) {
        self.0.stable_until = Some(cycle);
        self.0.request_service();
    }

    /// Ends the run with [`Stop::Requested`] once the current instruction completes.
    pub fn request_stop(&mut self) {
        self.0.stop(Stop::Requested { pc: self.0.pc });
    }
}
