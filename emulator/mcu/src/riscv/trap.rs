//! Machine-mode exceptions and interrupts.

use super::csr::{MSTATUS_MIE, MSTATUS_MPIE};
use super::{Hart, decode};
use crate::machine::Machine;
use crate::{Access, Fault};

/// The values of `mcause`.
mod cause {
    pub const INSTRUCTION_ACCESS_FAULT: u32 = 1;
    pub const ILLEGAL_INSTRUCTION: u32 = 2;
    pub const BREAKPOINT: u32 = 3;
    pub const LOAD_ADDRESS_MISALIGNED: u32 = 4;
    pub const LOAD_ACCESS_FAULT: u32 = 5;
    pub const STORE_ADDRESS_MISALIGNED: u32 = 6;
    pub const STORE_ACCESS_FAULT: u32 = 7;
    pub const ENVIRONMENT_CALL_FROM_M_MODE: u32 = 11;
    pub const INTERRUPT: u32 = 1 << 31;
}

/// The external, software and timer interrupts, by decreasing priority. Other lines follow, by
/// decreasing number.
const STANDARD_INTERRUPTS: [u32; 3] = [11, 3, 7];
const MTVEC_VECTORED: u32 = 1;

impl Hart {
    /// Returns `mip & mie`.
    pub(super) fn get_pending_interrupts(&self, machine: &Machine) -> u32 {
        machine.interrupts.levels[0] as u32 & self.csrs.mie
    }

    pub(super) fn take_pending_interrupt(&mut self, machine: &mut Machine) {
        let pending = self.get_pending_interrupts(machine);
        if pending == 0 {
            return;
        }
        machine.is_sleeping = false;
        if self.csrs.mstatus & MSTATUS_MIE != 0 {
            let standard = STANDARD_INTERRUPTS.into_iter().find(|line| pending >> line & 1 == 1);
            self.enter_trap(machine, cause::INTERRUPT | standard.unwrap_or(pending.ilog2()), 0);
        }
    }

    pub(super) fn raise_fault(&mut self, fault: Fault, machine: &mut Machine) {
        let (mcause, mtval) = match fault {
            Fault::Bus { address, access: Access::Fetch } => {
                (cause::INSTRUCTION_ACCESS_FAULT, address)
            }
            Fault::Bus { address, access: Access::Read } => (cause::LOAD_ACCESS_FAULT, address),
            Fault::Bus { address, access: Access::Write } => (cause::STORE_ACCESS_FAULT, address),
            Fault::Unaligned { address, access: Access::Write } => {
                (cause::STORE_ADDRESS_MISALIGNED, address)
            }
            Fault::Unaligned { address, .. } => (cause::LOAD_ADDRESS_MISALIGNED, address),
            Fault::BreakpointInstruction => (cause::BREAKPOINT, self.pc),
            _ => (
                cause::ILLEGAL_INSTRUCTION,
                decode::fetch_bits(&mut machine.memory, self.pc).unwrap_or(0),
            ),
        };
        self.enter_trap(machine, mcause, mtval);
    }

    pub(super) fn call_environment(&mut self, machine: &mut Machine) {
        self.pc = machine.pc;
        // ECALL does not retire, although the CPU counts it as completed.
        self.csrs.counter_offsets[1] = self.csrs.counter_offsets[1].wrapping_sub(1);
        self.enter_trap(machine, cause::ENVIRONMENT_CALL_FROM_M_MODE, 0);
    }

    fn enter_trap(&mut self, machine: &mut Machine, mcause: u32, mtval: u32) {
        let csrs = &mut self.csrs;
        (csrs.mepc, csrs.mcause, csrs.mtval) = (self.pc, mcause, mtval);
        let mpie = if csrs.mstatus & MSTATUS_MIE != 0 { MSTATUS_MPIE } else { 0 };
        csrs.mstatus = csrs.mstatus & !(MSTATUS_MIE | MSTATUS_MPIE) | mpie;
        let is_vectored = csrs.mtvec & 3 == MTVEC_VECTORED && mcause & cause::INTERRUPT != 0;
        let offset = if is_vectored { 4 * (mcause & !cause::INTERRUPT) } else { 0 };
        self.pc = (csrs.mtvec & !3).wrapping_add(offset);
        self.reservation = None;
        machine.cycle += u64::from(self.config.cycles.pipeline_refill);
        machine.side_effect_count += 1;
    }

    /// Executes MRET, and returns its target.
    pub(super) fn return_from_trap(&mut self, machine: &mut Machine) -> u32 {
        let mie = if self.csrs.mstatus & MSTATUS_MPIE != 0 { MSTATUS_MIE } else { 0 };
        self.csrs.mstatus = self.csrs.mstatus & !MSTATUS_MIE | mie | MSTATUS_MPIE;
        machine.request_service();
        self.csrs.mepc
    }
}
