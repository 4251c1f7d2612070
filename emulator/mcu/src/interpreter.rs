//! The inner loop, which executes decoded blocks for any architecture.

use crate::blocks::{BlockCache, Location, Operation, check};
use crate::machine::Machine;
use crate::{Access, Bus, Fault, FaultPolicy, Memory, RegionId, Stop};

/// The largest distance below the stack pointer that one instruction writes (VPUSH of 32 words).
const MAX_PUSH_SIZE: u32 = 128;

/// Where execution continues after an instruction.
pub enum Flow {
    Next,
    Jump(u32),
    /// The core has set its own location.
    Redirected,
}

/// What the interpreter needs from a core. It is not exported, which seals [`crate::Core`].
pub trait Architecture: Clone {
    type Instruction;
    /// Everything that an instruction can change, except through a store or a register access.
    type Registers: Clone + PartialEq;

    fn registers(&self) -> &Self::Registers;
    fn location(&self) -> Location;
    fn set_location(&mut self, location: Location);
    fn active_stack_pointer(&self) -> u32;
    /// Whether the active stack is the monitored one.
    fn is_stack_monitored(&self) -> bool;
    fn decode(&self, memory: &mut Memory, location: Location) -> Operation<Self::Instruction>;
    /// Evaluates the condition of an operation that has [`check::CONDITION`].
    fn is_condition_passed(&self, state: u8) -> bool;

    /// The fast path: executes a frequent instruction that needs only registers and TLB hits, and
    /// adds its wait states to `cycle`. Otherwise it changes nothing, and returns `None`.
    fn try_execute(
        &mut self,
        operation: &Operation<Self::Instruction>,
        machine: &mut Machine,
        cycle: &mut u64,
    ) -> Option<Flow>;

    /// Executes any instruction.
    fn execute(
        &mut self,
        operation: &Operation<Self::Instruction>,
        machine: &mut Machine,
        bus: &mut dyn Bus,
    ) -> Result<Flow, Fault>;

    /// Calls [`interpret`]. Each core implements this so that the loop is compiled in this crate.
    fn run_blocks(
        &mut self,
        blocks: &mut BlockCache<Self::Instruction>,
        machine: &mut Machine,
        bus: &mut dyn Bus,
    );

    /// Updates timers, wakes the core and takes a pending interrupt. Returns the cycle at which
    /// it must be called again.
    fn service_interrupts(&mut self, machine: &mut Machine, bus: &mut dyn Bus) -> u64;
    /// Raises the architectural exception for `fault` at the current location.
    fn trap(&mut self, fault: Fault, machine: &mut Machine);
    /// Continues at the return address of the calling convention.
    fn return_to_caller(&mut self);
}

/// Executes at least one instruction, and continues until `machine.cycle_limit` or a stop.
///
/// The counters stay in local variables, and reach `machine` only around [`execute_checked`].
#[inline(always)]
pub fn interpret<A: Architecture>(
    core: &mut A,
    blocks: &mut BlockCache<A::Instruction>,
    machine: &mut Machine,
    bus: &mut dyn Bus,
) {
    let mut location = core.location();
    let (mut cycle, mut cycle_limit) = (machine.cycle, machine.cycle_limit);
    let mut instruction_count = machine.instruction_count;
    loop {
        let (operations, timed_region) = blocks.get_block(core, &mut machine.memory, location);
        if let Some(region) = timed_region {
            cycle = machine.memory.time_fetch(region, location.address(), cycle);
        }
        let (mut operation, remaining) = operations.split_first().expect("a block is not empty");
        let mut remaining = remaining.iter();
        let count_offset = instruction_count.wrapping_sub(operation.index.into());
        location = loop {
            let mut flow = 'fast_path: {
                if operation.checks != 0 {
                    std::hint::cold_path();
                    if operation.checks & (check::BREAKPOINT | check::HOOK | check::STACK) != 0 {
                        break 'fast_path None;
                    }
                    if !fetch_and_test(core, operation, timed_region, machine, &mut cycle) {
                        break 'fast_path Some(Flow::Next);
                    }
                }
                let flow = core.try_execute(operation, machine, &mut cycle);
                flow.inspect(|_| cycle += u64::from(operation.cycles))
            };
            if flow.is_none() {
                std::hint::cold_path();
                machine.cycle = cycle;
                machine.instruction_count = count_offset.wrapping_add(operation.index.into());
                flow = execute_checked(core, operation, timed_region, machine, bus);
                (cycle, cycle_limit) = (machine.cycle, machine.cycle_limit);
            }
            match flow {
                None => return,
                Some(Flow::Next) => {}
                Some(Flow::Jump(target)) => {
                    cycle += u64::from(operation.refill_cycles);
                    break Location::new(target, 0);
                }
                Some(Flow::Redirected) => break core.location(),
            }
            match remaining.next() {
                Some(next) if cycle < cycle_limit => operation = next,
                _ => break operation.next_location(),
            }
        };
        instruction_count = count_offset.wrapping_add(u64::from(operation.index) + 1);
        if cycle >= cycle_limit {
            (machine.cycle, machine.instruction_count) = (cycle, instruction_count);
            return core.set_location(location);
        }
    }
}

/// Waits for the instruction's fetch line, and returns whether its condition passes. Repeating a
/// call that returned true has no effect.
#[inline(always)]
fn fetch_and_test<A: Architecture>(
    core: &A,
    operation: &Operation<A::Instruction>,
    timed_region: Option<RegionId>,
    machine: &mut Machine,
    cycle: &mut u64,
) -> bool {
    if operation.checks & check::FETCH_LINE != 0
        && let Some(region) = timed_region
    {
        let last_byte = operation.next_address().wrapping_sub(1);
        *cycle = machine.memory.time_fetch(region, last_byte, *cycle);
    }
    if operation.checks & check::CONDITION != 0 && !core.is_condition_passed(operation.state) {
        *cycle += 1;
        return false;
    }
    true
}

/// Executes one instruction with every check. Returns `None` if it did not complete.
#[inline(never)]
fn execute_checked<A: Architecture>(
    core: &mut A,
    operation: &Operation<A::Instruction>,
    timed_region: Option<RegionId>,
    machine: &mut Machine,
    bus: &mut dyn Bus,
) -> Option<Flow> {
    machine.pc = operation.address;
    if operation.checks & (check::BREAKPOINT | check::HOOK) != 0 && stop_before(operation, machine)
    {
        core.set_location(operation.location());
        return None;
    }
    let mut cycle = machine.cycle;
    if !fetch_and_test(core, operation, timed_region, machine, &mut cycle) {
        machine.cycle = cycle;
        return Some(Flow::Next);
    }
    machine.cycle = cycle + u64::from(operation.cycles);
    match core.execute(operation, machine, bus) {
        Ok(flow) => {
            if operation.checks & check::STACK != 0 && core.is_stack_monitored() {
                machine.record_stack_pointer(core.active_stack_pointer());
            }
            Some(flow)
        }
        Err(fault) => {
            handle_fault(core, operation, fault, machine);
            None
        }
    }
}

/// Handles a breakpoint or a hook on `operation`, and returns whether the run stops.
#[cold]
fn stop_before<I>(operation: &Operation<I>, machine: &mut Machine) -> bool {
    let pc = operation.address;
    let occurrence = (pc, machine.instruction_count);
    if operation.checks & check::BREAKPOINT != 0
        && machine.reported_breakpoint.replace(occurrence) != Some(occurrence)
    {
        machine.stop(Stop::Breakpoint { pc });
    } else if operation.checks & check::HOOK != 0 {
        machine.stop(Stop::Hook { pc });
    }
    machine.pending_stop.is_some()
}

#[cold]
fn handle_fault<A: Architecture>(
    core: &mut A,
    operation: &Operation<A::Instruction>,
    fault: Fault,
    machine: &mut Machine,
) {
    core.set_location(operation.location());
    // A push past the start of RAM faults before it updates the stack pointer.
    if let Fault::Bus { address, access: Access::Write } = fault
        && (1..=MAX_PUSH_SIZE).contains(&core.active_stack_pointer().wrapping_sub(address))
        && operation.checks & check::STACK != 0
        && core.is_stack_monitored()
    {
        machine.record_stack_pointer(address);
    }
    match machine.fault_policy {
        FaultPolicy::Stop => {
            machine.cycle -= u64::from(operation.cycles);
            machine.stop(Stop::Fault { pc: operation.address, fault });
        }
        FaultPolicy::Trap => core.trap(fault, machine),
    }
}
