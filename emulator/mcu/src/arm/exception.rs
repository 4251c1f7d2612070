//! B1.5: priorities, exception entry and return, faults, and sleep.

use super::instruction::Reg;
use super::nvic::number::*;
use super::{CortexM, Model, SpecialRegister, timing};
use crate::machine::Machine;
use crate::{Access, Bus, Fault, FaultPolicy, Stop};

/// The bits of CFSR.
mod cfsr {
    pub const IACCVIOL: u32 = 1;
    pub const IBUSERR: u32 = 1 << 8;
    pub const PRECISERR: u32 = 1 << 9;
    pub const UNSTKERR: u32 = 1 << 11;
    pub const STKERR: u32 = 1 << 12;
    pub const BFARVALID: u32 = 1 << 15;
    pub const UNDEFINSTR: u32 = 1 << 16;
    pub const INVSTATE: u32 = 1 << 17;
    pub const INVPC: u32 = 1 << 18;
    pub const NOCP: u32 = 1 << 19;
    pub const UNALIGNED: u32 = 1 << 24;
    pub const DIVBYZERO: u32 = 1 << 25;
}
const HFSR_VECTTBL: u32 = 1 << 1;
const HFSR_FORCED: u32 = 1 << 30;
const HFSR_DEBUGEVT: u32 = 1 << 31;
const DFSR_BKPT: u32 = 1 << 1;

const EXC_RETURN_PROCESS_STACK: u32 = 1 << 2;
const EXC_RETURN_THREAD_MODE: u32 = 1 << 3;
const EXC_RETURN_BASIC_FRAME: u32 = 1 << 4;
/// In the stacked xPSR: a padding word aligns the frame.
const XPSR_FRAME_ALIGNED: u32 = 1 << 9;

const THREAD_PRIORITY: i32 = 256;
/// The first seven words of a frame. xPSR follows, and then S0 to S15, FPSCR and a reserved word.
const STACKED_REGISTERS: [Reg; 7] = [Reg(0), Reg(1), Reg(2), Reg(3), Reg(12), Reg::LR, Reg::PC];
const BASIC_FRAME_WORDS: usize = 8;
const EXTENDED_FRAME_WORDS: usize = 26;

/// Whether the default memory map marks `address` as Execute Never.
fn is_execute_never(address: u32) -> bool {
    matches!(address, 0x4000_0000..0x6000_0000 | 0xa000_0000..)
}

impl CortexM {
    /// The execution priority without PRIMASK, which does not prevent waking from WFI.
    fn get_wakeup_priority(&self) -> i32 {
        let r = &self.registers;
        let active = self.nvic.active.iter().map(|number| self.nvic.get_group_priority(number));
        let basepri = (r.basepri != 0).then(|| self.nvic.remove_subpriority(r.basepri.into()));
        active.chain(basepri).chain(r.faultmask.then_some(-1)).min().unwrap_or(THREAD_PRIORITY)
    }

    /// The manual's `ExecutionPriority()`.
    pub(super) fn get_execution_priority(&self) -> i32 {
        self.get_wakeup_priority().min(if self.registers.primask { 0 } else { THREAD_PRIORITY })
    }

    fn can_preempt(&self, number: usize) -> bool {
        self.nvic.get_group_priority(number) < self.get_execution_priority()
    }

    fn find_preempting_exception(&self) -> Option<usize> {
        self.nvic.find_highest_pending().filter(|number| self.can_preempt(*number))
    }

    pub(super) fn update_systick(&mut self, cycle: u64) {
        if self.systick.advance(cycle) {
            self.nvic.set_pending(SYS_TICK);
        }
    }

    /// Called after a change of PRIMASK, FAULTMASK or BASEPRI.
    pub(super) fn request_service_if_pending(&self, machine: &mut Machine) {
        if self.nvic.find_highest_pending().is_some() {
            machine.request_service();
        }
    }

    pub(super) fn sleep(&mut self, machine: &mut Machine, is_waiting_for_event: bool) {
        self.registers.is_waiting_for_event = is_waiting_for_event;
        machine.is_sleeping = true;
        machine.side_effect_count += 1;
        machine.request_service();
    }

    fn should_wake(&mut self) -> bool {
        if self.registers.is_waiting_for_event {
            return std::mem::take(&mut self.registers.is_event_registered)
                || self.find_preempting_exception().is_some();
        }
        let pending = self.nvic.find_highest_pending();
        pending
            .is_some_and(|number| self.nvic.get_group_priority(number) < self.get_wakeup_priority())
    }

    pub(super) fn take_pending_exception(&mut self, machine: &mut Machine, bus: &mut dyn Bus) {
        if std::mem::take(&mut self.nvic.has_new_pending) && self.scb.sends_event_on_pend() {
            self.registers.is_event_registered = true;
        }
        machine.is_sleeping = machine.is_sleeping && !self.should_wake();
        if !self.is_locked_up && self.find_preempting_exception().is_some() {
            machine.cycle += timing::EXCEPTION_ENTRY_CYCLES;
            self.push_stack(machine, bus);
            self.enter_handler(machine);
        }
        if self.is_locked_up {
            machine.stop(Stop::Lockup { pc: machine.pc });
        }
    }

    /// Pends a synchronous exception, escalating it to HardFault or lockup if it cannot be taken.
    fn pend_synchronous(&mut self, number: usize) {
        if self.nvic.enabled.contains(number) && self.can_preempt(number) {
            self.nvic.set_pending(number);
        } else if self.can_preempt(HARD_FAULT) {
            self.scb.hfsr |= HFSR_FORCED;
            self.nvic.set_pending(HARD_FAULT);
        } else {
            self.is_locked_up = true;
        }
    }

    pub(super) fn call_supervisor(&mut self, machine: &mut Machine) {
        self.pend_synchronous(SV_CALL);
        machine.request_service();
    }

    pub(super) fn raise_fault(&mut self, fault: Fault) {
        let (number, status) = match fault {
            Fault::Bus { address, access: Access::Fetch } if is_execute_never(address) => {
                (MEM_MANAGE, cfsr::IACCVIOL)
            }
            Fault::Bus { access: Access::Fetch, .. } => (BUS_FAULT, cfsr::IBUSERR),
            Fault::Bus { address, .. } => {
                self.scb.bfar = address;
                (BUS_FAULT, cfsr::PRECISERR | cfsr::BFARVALID)
            }
            Fault::Unaligned { .. } => (USAGE_FAULT, cfsr::UNALIGNED),
            Fault::UndefinedInstruction => (USAGE_FAULT, cfsr::UNDEFINSTR),
            Fault::NoCoprocessor => (USAGE_FAULT, cfsr::NOCP),
            Fault::InvalidState => (USAGE_FAULT, cfsr::INVSTATE),
            Fault::InvalidReturn { .. } => (USAGE_FAULT, cfsr::INVPC),
            Fault::DivideByZero => (USAGE_FAULT, cfsr::DIVBYZERO),
            Fault::BreakpointInstruction => {
                self.scb.hfsr |= HFSR_DEBUGEVT;
                self.scb.dfsr |= DFSR_BKPT;
                (HARD_FAULT, 0)
            }
        };
        self.scb.cfsr |= status;
        self.pend_synchronous(number);
    }

    /// Handles a `fault` in exception entry or return, which sets `status` in CFSR.
    fn raise_derived_fault(
        &mut self,
        machine: &mut Machine,
        fault: Fault,
        number: usize,
        status: u32,
    ) {
        if machine.fault_policy == FaultPolicy::Stop {
            machine.stop(Stop::Fault { pc: machine.pc, fault });
        }
        self.scb.cfsr |= status;
        self.pend_synchronous(number);
    }

    /// The manual's `PushStack()`. Floating-point state is stacked at once, never lazily.
    fn push_stack(&mut self, machine: &mut Machine, bus: &mut dyn Bus) {
        let r = &mut self.registers;
        let is_extended = r.is_fp_context_active;
        let word_count = if is_extended { EXTENDED_FRAME_WORDS } else { BASIC_FRAME_WORDS };
        let is_padded = (is_extended || self.scb.aligns_stack()) && r[Reg::SP] & 4 != 0;
        let mut frame = [0; EXTENDED_FRAME_WORDS - 1];
        frame[..7].copy_from_slice(&STACKED_REGISTERS.map(|register| r[register]));
        frame[7] = r.xpsr() | if is_padded { XPSR_FRAME_ALIGNED } else { 0 };
        frame[8..24].copy_from_slice(&r.s[..16]);
        frame[24] = r.fpscr;

        let frame_pointer =
            (r[Reg::SP] & !3).wrapping_sub(4 * (word_count as u32 + u32::from(is_padded)));
        r[Reg::SP] = frame_pointer;
        r[Reg::LR] = 0xffff_ffe1
            | if is_extended { 0 } else { EXC_RETURN_BASIC_FRAME }
            | if r.ipsr == 0 { EXC_RETURN_THREAD_MODE } else { 0 }
            | if r.uses_process_stack { EXC_RETURN_PROCESS_STACK } else { 0 };
        if !r.uses_process_stack {
            machine.record_stack_pointer(frame_pointer);
        }
        for (index, word) in frame.into_iter().take(word_count).enumerate() {
            let address = frame_pointer.wrapping_add(4 * index as u32);
            if let Err(fault) = self.write_aligned(machine, bus, address, 4, word) {
                return self.raise_derived_fault(machine, fault, BUS_FAULT, cfsr::STKERR);
            }
        }
    }

    /// The manual's `ExceptionTaken()`, for the pending exception of highest priority.
    fn enter_handler(&mut self, machine: &mut Machine) {
        let Some(number) = self.nvic.find_highest_pending() else { return };
        let address = self.scb.vtor.wrapping_add(4 * number as u32);
        let Ok(vector) = machine.memory.read_u32(address) else {
            if machine.fault_policy == FaultPolicy::Stop {
                let fault = Fault::Bus { address, access: Access::Read };
                machine.stop(Stop::Fault { pc: machine.pc, fault });
            }
            self.scb.hfsr |= HFSR_VECTTBL;
            self.is_locked_up |= number <= HARD_FAULT;
            if !self.is_locked_up {
                self.nvic.set_pending(HARD_FAULT);
                self.enter_handler(machine);
            }
            return;
        };
        self.nvic.pending.set(number, false);
        self.nvic.active.set(number, true);
        let r = &mut self.registers;
        r.select_stack(false);
        r.ipsr = number as u16;
        r.is_fp_context_active = false;
        r.is_exclusive = false;
        r.is_event_registered = true;
        r.branch_with_exchange(vector);
    }

    fn is_valid_return(&self, exc_return: u32) -> bool {
        let has_valid_frame_type =
            exc_return & EXC_RETURN_BASIC_FRAME != 0 || self.config.model == Model::CortexM4F;
        let is_nested = self.nvic.active.iter().count() > 1;
        let has_valid_mode = match exc_return & !EXC_RETURN_BASIC_FRAME {
            0xffff_ffe1 => is_nested,
            0xffff_ffe9 | 0xffff_ffed => !is_nested || self.scb.allows_nested_thread_mode(),
            _ => false,
        };
        has_valid_frame_type
            && has_valid_mode
            && self.nvic.active.contains(self.registers.ipsr.into())
    }

    /// The manual's `ExceptionReturn()`, with tail-chaining.
    #[inline(never)]
    pub(super) fn return_from_exception(
        &mut self,
        machine: &mut Machine,
        bus: &mut dyn Bus,
        exc_return: u32,
    ) {
        machine.request_service();
        let is_valid = self.is_valid_return(exc_return);
        let number = self.registers.ipsr.into();
        self.nvic.active.set(number, false);
        self.registers.faultmask &= number == NMI;
        self.update_systick(machine.cycle);
        self.nvic.sample_lines(&mut machine.interrupts);

        if !is_valid {
            let fault = Fault::InvalidReturn { exc_return };
            self.raise_derived_fault(machine, fault, USAGE_FAULT, cfsr::INVPC);
        } else if self.find_preempting_exception().is_none() {
            match self.pop_stack(machine, bus, exc_return) {
                Ok(()) => {
                    machine.cycle += timing::EXCEPTION_RETURN_CYCLES;
                    if self.registers.ipsr == 0 && self.scb.sleeps_on_exit() {
                        self.sleep(machine, false);
                    }
                    return;
                }
                Err(fault @ Fault::InvalidReturn { .. }) => {
                    self.raise_derived_fault(machine, fault, USAGE_FAULT, cfsr::INVPC);
                }
                Err(fault) => self.raise_derived_fault(machine, fault, BUS_FAULT, cfsr::UNSTKERR),
            }
        }
        machine.cycle += timing::TAIL_CHAIN_CYCLES;
        self.registers[Reg::LR] = exc_return;
        self.registers[Reg::PC] = machine.pc;
        if !self.is_locked_up {
            self.enter_handler(machine);
        }
    }

    /// The manual's `PopStack()`. An error leaves the frame on the stack.
    fn pop_stack(
        &mut self,
        machine: &mut Machine,
        bus: &mut dyn Bus,
        exc_return: u32,
    ) -> Result<(), Fault> {
        let is_process_stack = exc_return & EXC_RETURN_PROCESS_STACK != 0;
        let is_extended = exc_return & EXC_RETURN_BASIC_FRAME == 0;
        let word_count = if is_extended { EXTENDED_FRAME_WORDS } else { BASIC_FRAME_WORDS };
        let frame_pointer = self.registers.banked_stack_pointer(is_process_stack) & !3;
        let mut frame = [0; EXTENDED_FRAME_WORDS - 1];
        for (index, word) in frame.iter_mut().take(word_count).enumerate() {
            *word =
                self.read_aligned(machine, bus, frame_pointer.wrapping_add(4 * index as u32), 4)?;
        }
        let xpsr = frame[7];
        if (xpsr & 0x1ff == 0) != (exc_return & EXC_RETURN_THREAD_MODE != 0) {
            return Err(Fault::InvalidReturn { exc_return });
        }

        self.set_special_register(SpecialRegister::Xpsr, xpsr);
        if is_extended {
            self.registers.s[..16].copy_from_slice(&frame[8..24]);
            self.set_special_register(SpecialRegister::Fpscr, frame[24]);
        }
        let r = &mut self.registers;
        for (register, word) in STACKED_REGISTERS.into_iter().zip(frame) {
            r[register] = word;
        }
        r[Reg::PC] &= !1;
        r.ipsr = (xpsr & 0x1ff) as u16;
        r.select_stack(is_process_stack);
        let is_padded = (is_extended || self.scb.aligns_stack()) && xpsr & XPSR_FRAME_ALIGNED != 0;
        r[Reg::SP] = frame_pointer.wrapping_add(4 * word_count as u32) | u32::from(is_padded) << 2;
        r.is_fp_context_active = is_extended;
        r.is_exclusive = false;
        r.is_event_registered = true;
        Ok(())
    }
}
