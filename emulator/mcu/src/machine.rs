//! The state that every architecture shares, and data accesses that miss the TLB.

use crate::{Access, Bus, BusContext, Fault, FaultPolicy, Memory, Stop};

/// One bit for each interrupt line.
#[derive(Clone, Copy, Default)]
pub struct InterruptLines {
    pub levels: [u64; 4],
    pub rising_edges: [u64; 4],
}

/// The bounds of the monitored stack. All zero while no stack is monitored.
#[derive(Clone, Copy, Default)]
pub struct StackMonitor {
    pub limit: u32,
    pub top: u32,
    pub lowest_pointer: u32,
}

#[derive(Default)]
pub struct Machine {
    pub cycle: u64,
    /// The interpreter returns to the run loop at the first instruction boundary at or after this.
    pub cycle_limit: u64,
    /// The address of the executing instruction. The fast path does not update it.
    pub pc: u32,
    pub stack: StackMonitor,

    pub instruction_count: u64,
    /// Counts stores and register accesses, so that polling loops without them can be recognised.
    pub side_effect_count: u64,
    pub sleep_cycle_count: u64,
    pub is_sleeping: bool,
    pub event_cycle: u64,
    pub stable_until: Option<u64>,
    pub interrupts: InterruptLines,
    pub pending_stop: Option<Stop>,
    /// The address and instruction count of the last breakpoint stop, which must not repeat.
    pub reported_breakpoint: Option<(u32, u64)>,
    pub fault_policy: FaultPolicy,
    pub memory: Memory,
}

impl Machine {
    /// Returns to the run loop after the current instruction.
    pub fn request_service(&mut self) {
        self.cycle_limit = 0;
    }

    /// Ends the run after the current instruction. The first reason is the one reported.
    pub fn stop(&mut self, stop: Stop) {
        self.pending_stop.get_or_insert(stop);
        self.request_service();
    }

    pub fn record_stack_pointer(&mut self, stack_pointer: u32) {
        if stack_pointer < self.stack.lowest_pointer {
            self.stack.lowest_pointer = stack_pointer;
            if stack_pointer < self.stack.limit {
                self.stop(Stop::StackOverflow { pc: self.pc, stack_pointer });
            }
        }
    }

    pub fn check_watchpoints(&mut self, address: u32, size: u32, access: Access) {
        if self.memory.is_watched(address, size, access) {
            self.stop(Stop::Watchpoint { pc: self.pc, address, access });
        }
    }

    /// Reads `size` bytes from memory or from `bus`.
    #[inline(never)]
    pub fn load(&mut self, bus: &mut dyn Bus, address: u32, size: u32) -> Result<u32, Fault> {
        let value = if let Some((value, wait_states)) = self.memory.load(address, size) {
            self.cycle += u64::from(wait_states);
            value
        } else {
            self.side_effect_count += 1;
            let result = bus.read(address, size, &mut BusContext(self));
            let value = result.map_err(|_| Fault::Bus { address, access: Access::Read })?;
            value & (u32::MAX >> (32 - 8 * size))
        };
        self.check_watchpoints(address, size, Access::Read);
        Ok(value)
    }

    /// Writes the low `size` bytes of `value` to RAM or to `bus`.
    #[inline(never)]
    pub fn store(
        &mut self,
        bus: &mut dyn Bus,
        address: u32,
        size: u32,
        value: u32,
    ) -> Result<(), Fault> {
        self.side_effect_count += 1;
        if let Some(wait_states) = self.memory.store(address, size, value) {
            self.cycle += u64::from(wait_states);
            if self.memory.is_code_stale() {
                self.request_service();
            }
        } else {
            let value = value & (u32::MAX >> (32 - 8 * size));
            let result = bus.write(address, size, value, &mut BusContext(self));
            result.map_err(|_| Fault::Bus { address, access: Access::Write })?;
        }
        self.check_watchpoints(address, size, Access::Write);
        Ok(())
    }

    /// The fast path of [`Self::load`], which adds wait states to `cycle`. It returns `None` for
    /// a TLB miss or an unaligned address.
    #[inline(always)]
    pub fn try_load(&self, address: u32, size: u32, cycle: &mut u64) -> Option<u32> {
        let (value, wait_states) = self.memory.load_through_tlb(address, size)?;
        *cycle += u64::from(wait_states);
        Some(value)
    }

    /// The fast path of [`Self::store`], as [`Self::try_load`] is of a load.
    #[inline(always)]
    pub fn try_store(
        &mut self,
        address: u32,
        size: u32,
        value: u32,
        cycle: &mut u64,
    ) -> Option<()> {
        *cycle += u64::from(self.memory.store_through_tlb(address, size, value)?);
        self.side_effect_count += 1;
        Some(())
    }

    /// As [`Self::try_load`], on the machine's own cycle count.
    #[inline(always)]
    pub fn load_cached(&mut self, address: u32, size: u32) -> Option<u32> {
        let mut wait_states = 0;
        self.try_load(address, size, &mut wait_states).inspect(|_| self.cycle += wait_states)
    }

    /// As [`Self::try_store`], on the machine's own cycle count.
    #[inline(always)]
    pub fn store_cached(&mut self, address: u32, size: u32, value: u32) -> Option<()> {
        let mut wait_states = 0;
        self.try_store(address, size, value, &mut wait_states)
            .inspect(|()| self.cycle += wait_states)
    }
}
