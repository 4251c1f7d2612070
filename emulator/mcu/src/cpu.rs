//! The run loop, and the interface for sessions and debuggers.

use std::ops::Range;

use crate::blocks::{BlockCache, Location};
use crate::interpreter::Architecture;
use crate::machine::{InterruptLines, Machine, StackMonitor};
use crate::memory::MemorySnapshot;
use crate::polling::PollDetector;
use crate::{Bus, BusContext, FaultPolicy, Memory, Stop};

/// A processor core: [`CortexM`](crate::arm::CortexM) or [`Hart`](crate::riscv::Hart).
pub trait Core: Architecture {
    /// The address of the next instruction.
    fn pc(&self) -> u32 {
        self.location().address()
    }

    /// Continues at `address`, ignoring its bit 0. On ARM this also leaves any IT block.
    fn set_pc(&mut self, address: u32) {
        self.set_location(Location::new(address & !1, 0));
    }

    fn stack_pointer(&self) -> u32 {
        self.active_stack_pointer()
    }
}

/// A core with its memory, its counters and its decoded code.
pub struct Cpu<C: Core> {
    pub core: C,
    machine: Machine,
    blocks: BlockCache<C::Instruction>,
}

/// The state of a [`Cpu`], without its breakpoints, hooks, watchpoints and fault policy.
#[derive(Clone)]
pub struct Snapshot<C> {
    core: C,
    memory: MemorySnapshot,
    cycle: u64,
    instruction_count: u64,
    sleep_cycle_count: u64,
    is_sleeping: bool,
    event_cycle: u64,
    interrupts: InterruptLines,
    stack: StackMonitor,
}

impl<C: Core> Cpu<C> {
    pub fn new(core: C, memory: Memory) -> Self {
        let machine = Machine { memory, event_cycle: u64::MAX, ..Machine::default() };
        Self { core, machine, blocks: BlockCache::new() }
    }

    /// Runs to the first instruction boundary at or after cycle `deadline`, or to an earlier
    /// stop. The results do not depend on how an interval is divided into runs.
    pub fn run(&mut self, bus: &mut dyn Bus, deadline: u64) -> Stop {
        self.run_until(bus, deadline, false)
    }

    /// Takes a pending interrupt, then executes one instruction. A sleeping core waits for an
    /// interrupt until cycle `deadline`.
    pub fn step(&mut self, bus: &mut dyn Bus, deadline: u64) -> Stop {
        self.run_until(bus, deadline, true)
    }

    fn run_until(&mut self, bus: &mut dyn Bus, deadline: u64, is_single_step: bool) -> Stop {
        let Self { core, machine, blocks } = self;
        let mut poll_detector = PollDetector::new();
        loop {
            if let Some(stop) = machine.pending_stop.take() {
                return stop;
            }
            if machine.cycle >= deadline {
                return Stop::Deadline;
            }
            machine.pc = core.pc();
            if machine.cycle >= machine.event_cycle {
                machine.event_cycle = u64::MAX;
                machine.side_effect_count += 1;
                bus.handle_event(&mut BusContext(machine));
                continue;
            }
            let timer_cycle = core.service_interrupts(machine, bus);
            let cycle_limit = deadline.min(timer_cycle).min(machine.event_cycle);
            if machine.pending_stop.is_some() || machine.cycle >= cycle_limit {
                continue;
            }
            if machine.is_sleeping {
                machine.sleep_cycle_count += cycle_limit - machine.cycle;
                machine.cycle = cycle_limit;
                continue;
            }
            if machine.memory.is_code_stale() {
                blocks.clear(&mut machine.memory);
            }
            machine.cycle_limit = if is_single_step { 0 } else { cycle_limit };
            machine.stable_until = None;
            core.run_blocks(blocks, machine, bus);
            if is_single_step {
                machine.stop(Stop::Step);
            }
            if let (Some(stable_until), None) = (machine.stable_until, machine.pending_stop) {
                let cycle_limit = cycle_limit.min(machine.event_cycle);
                poll_detector.skip_iterations(core.registers(), machine, stable_until, cycle_limit);
            }
        }
    }

    /// The cycles since construction, including those spent sleeping.
    pub fn cycle_count(&self) -> u64 {
        self.machine.cycle
    }

    /// The cycles spent in WFI or WFE.
    pub fn sleep_cycle_count(&self) -> u64 {
        self.machine.sleep_cycle_count
    }

    /// The completed instructions, including those whose condition failed.
    pub fn instruction_count(&self) -> u64 {
        self.machine.instruction_count
    }

    /// The instructions that were added to the block cache.
    pub fn decode_count(&self) -> u64 {
        self.blocks.decode_count
    }

    pub fn is_sleeping(&self) -> bool {
        self.machine.is_sleeping
    }

    pub fn memory(&self) -> &Memory {
        &self.machine.memory
    }

    pub fn memory_mut(&mut self) -> &mut Memory {
        &mut self.machine.memory
    }

    /// Lets the host drive interrupts and schedule events between runs.
    pub fn bus_context(&mut self) -> BusContext<'_> {
        self.machine.pc = self.core.pc();
        BusContext(&mut self.machine)
    }

    pub fn set_fault_policy(&mut self, policy: FaultPolicy) {
        self.machine.fault_policy = policy;
    }

    /// Replaces the core by `core`, and clears sleep, interrupt lines and the scheduled event.
    /// Memory and the counters keep their values.
    pub fn reset(&mut self, core: C) {
        self.core = core;
        self.machine.is_sleeping = false;
        self.machine.interrupts = InterruptLines::default();
        self.machine.event_cycle = u64::MAX;
        self.machine.reported_breakpoint = None;
        self.blocks.clear(&mut self.machine.memory);
    }

    /// Restarts peak tracking for the stack that grows down from `stack.end`, and stops when its
    /// pointer goes below `stack.start`. On ARM this is the main stack.
    pub fn monitor_stack(&mut self, stack: Range<u32>) {
        self.machine.stack =
            StackMonitor { limit: stack.start, top: stack.end, lowest_pointer: stack.end };
    }

    /// The greatest depth of the stack in bytes since [`Self::monitor_stack`], if it was called.
    pub fn peak_stack_size(&self) -> Option<u32> {
        let StackMonitor { top, lowest_pointer, .. } = self.machine.stack;
        (top != 0).then(|| top - lowest_pointer)
    }

    pub fn add_breakpoint(&mut self, address: u32) {
        self.blocks.breakpoints.insert(address & !1);
        self.blocks.clear(&mut self.machine.memory);
    }

    /// Returns whether a breakpoint was set at `address`.
    pub fn remove_breakpoint(&mut self, address: u32) -> bool {
        self.blocks.clear(&mut self.machine.memory);
        self.blocks.breakpoints.remove(&(address & !1))
    }

    /// Makes every call of the function at `address` return [`Stop::Hook`]. The address need
    /// not be mapped.
    pub fn add_hook(&mut self, address: u32) {
        self.blocks.hooks.insert(address & !1);
        self.blocks.clear(&mut self.machine.memory);
    }

    /// Returns from the hooked function, and charges it `cycle_count` cycles and one instruction.
    pub fn return_from_hook(&mut self, cycle_count: u64) {
        self.machine.cycle += cycle_count;
        self.machine.instruction_count += 1;
        self.core.return_to_caller();
    }

    /// Copies the pages written since the last snapshot, and shares the others with it.
    pub fn take_snapshot(&mut self) -> Snapshot<C> {
        let machine = &mut self.machine;
        Snapshot {
            core: self.core.clone(),
            memory: machine.memory.take_snapshot(),
            cycle: machine.cycle,
            instruction_count: machine.instruction_count,
            sleep_cycle_count: machine.sleep_cycle_count,
            is_sleeping: machine.is_sleeping,
            event_cycle: machine.event_cycle,
            interrupts: machine.interrupts,
            stack: machine.stack,
        }
    }

    /// Restores a snapshot of this CPU. Decoded code is kept unless its bytes or timing differ.
    ///
    /// # Panics
    /// If a region was added after `snapshot` was taken.
    pub fn restore(&mut self, snapshot: &Snapshot<C>) {
        let machine = &mut self.machine;
        machine.memory.restore(&snapshot.memory);
        self.core.clone_from(&snapshot.core);
        machine.cycle = snapshot.cycle;
        machine.instruction_count = snapshot.instruction_count;
        machine.sleep_cycle_count = snapshot.sleep_cycle_count;
        machine.is_sleeping = snapshot.is_sleeping;
        machine.event_cycle = snapshot.event_cycle;
        machine.interrupts = snapshot.interrupts;
        machine.stack = snapshot.stack;
        machine.pending_stop = None;
        machine.reported_breakpoint = None;
    }
}
