//! The reasons for which execution stops.

/// The kind of a memory access.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Fetch,
    Read,
    Write,
}

/// A synchronous exception that an instruction, an exception entry or an exception return raised.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("bus error: {access:?} at {address:#010x}")]
    Bus { address: u32, access: Access },
    #[error("unaligned access: {access:?} at {address:#010x}")]
    Unaligned { address: u32, access: Access },
    #[error("undefined instruction")]
    UndefinedInstruction,
    #[error("breakpoint instruction")]
    BreakpointInstruction,
    #[error("coprocessor instruction while the coprocessor is absent or disabled")]
    NoCoprocessor,
    #[error("execution with EPSR.T clear: bit 0 of the branch target was 0")]
    InvalidState,
    #[error("invalid exception return with EXC_RETURN {exc_return:#010x}")]
    InvalidReturn { exc_return: u32 },
    #[error("division by zero with CCR.DIV_0_TRP set")]
    DivideByZero,
}

/// What a [`Fault`] does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FaultPolicy {
    /// Return [`Stop::Fault`], with the program counter at the faulting instruction.
    #[default]
    Stop,
    /// Enter the firmware's handler, as the hardware does.
    Trap,
}

/// Why [`Cpu::run`](crate::Cpu::run) returned. `pc` is the address of the responsible instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The cycle count reached the deadline.
    Deadline,
    /// [`Cpu::step`](crate::Cpu::step) executed its instruction.
    Step,
    /// The instruction at `pc` has not executed. The next run executes it.
    Breakpoint { pc: u32 },
    /// The function at `pc` was called. Emulate it, then call
    /// [`Cpu::return_from_hook`](crate::Cpu::return_from_hook).
    Hook { pc: u32 },
    /// The instruction at `pc` accessed `address`, and has completed.
    Watchpoint { pc: u32, address: u32, access: Access },
    /// The instruction at `pc`, or an exception taken there, moved the stack below its limit.
    StackOverflow { pc: u32, stack_pointer: u32 },
    /// The instruction at `pc` has not completed. After a fault in an exception entry or return
    /// at `pc`, the core has entered the fault's handler.
    Fault { pc: u32, fault: Fault },
    /// ARM only: a fault occurred at a priority that HardFault cannot preempt.
    Lockup { pc: u32 },
    /// ARM only: the instruction at `pc` set AIRCR.SYSRESETREQ.
    ResetRequested { pc: u32 },
    /// A peripheral called [`BusContext::request_stop`](crate::BusContext::request_stop).
    Requested { pc: u32 },
}
