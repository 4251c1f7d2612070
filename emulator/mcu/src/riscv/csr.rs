//! Zicsr and the machine-mode CSRs. Any other CSR, such as a vendor's, goes to the bus.

use super::Hart;
use super::instruction::CsrOperation;
use crate::machine::Machine;
use crate::{Bus, BusContext, Fault};

const FFLAGS: u16 = 0x001;
const FRM: u16 = 0x002;
const FCSR: u16 = 0x003;
const MSTATUS: u16 = 0x300;
const MISA: u16 = 0x301;
const MIE: u16 = 0x304;
const MTVEC: u16 = 0x305;
const MSCRATCH: u16 = 0x340;
const MEPC: u16 = 0x341;
const MCAUSE: u16 = 0x342;
const MTVAL: u16 = 0x343;
const MIP: u16 = 0x344;
const MCYCLE: u16 = 0xb00;
const MINSTRET: u16 = 0xb02;
const CYCLE: u16 = 0xc00;
const INSTRET: u16 = 0xc02;
/// Added to the number of a counter, selects its upper 32 bits.
const COUNTER_HIGH: u16 = 0x80;
const MVENDORID: u16 = 0xf11;
const MHARTID: u16 = 0xf14;

pub const MSTATUS_MIE: u32 = 1 << 3;
pub const MSTATUS_MPIE: u32 = 1 << 7;
/// Always set, because machine mode is the only mode.
const MSTATUS_MPP: u32 = 3 << 11;
pub const MSTATUS_FS: u32 = 3 << 13;
const MSTATUS_SD: u32 = 1 << 31;

fn is_counter(number: u16) -> bool {
    matches!(number & !COUNTER_HIGH, MCYCLE | MINSTRET | CYCLE | INSTRET)
}

#[derive(Clone, Default, PartialEq)]
pub struct Csrs {
    pub fflags: u32,
    pub frm: u32,
    pub mstatus: u32,
    pub mie: u32,
    pub mtvec: u32,
    pub mepc: u32,
    pub mcause: u32,
    pub mtval: u32,
    mscratch: u32,
    /// `mcycle` and `minstret` minus the CPU's own counts.
    pub counter_offsets: [u64; 2],
}

impl Hart {
    /// Returns a CSR that the hart stores. `mip`, the counters and the bus's CSRs give `None`.
    pub fn csr(&self, number: u16) -> Option<u32> {
        let csrs = &self.csrs;
        let has_float = self.config.has_float;
        let extension = |letter: u8, is_present: bool| u32::from(is_present) << (letter - b'A');
        Some(match number {
            FFLAGS if has_float => csrs.fflags,
            FRM if has_float => csrs.frm,
            FCSR if has_float => csrs.frm << 5 | csrs.fflags,
            MSTATUS if csrs.mstatus & MSTATUS_FS == MSTATUS_FS => {
                csrs.mstatus | MSTATUS_MPP | MSTATUS_SD
            }
            MSTATUS => csrs.mstatus | MSTATUS_MPP,
            MISA => {
                let base: u32 = b"IMC".iter().map(|letter| extension(*letter, true)).sum();
                1 << 30
                    | base
                    | extension(b'A', self.config.has_atomics)
                    | extension(b'F', has_float)
            }
            MIE => csrs.mie,
            MTVEC => csrs.mtvec,
            MSCRATCH => csrs.mscratch,
            MEPC => csrs.mepc,
            MCAUSE => csrs.mcause,
            MTVAL => csrs.mtval,
            MVENDORID..=MHARTID => 0,
            _ => return None,
        })
    }

    /// Writes the writable bits of a CSR, and returns whether [`Self::csr`] knows it.
    pub fn set_csr(&mut self, number: u16, value: u32) -> bool {
        if self.csr(number).is_none() {
            return false;
        }
        let csrs = &mut self.csrs;
        let fs_mask = if self.config.has_float { MSTATUS_FS } else { 0 };
        match number {
            FFLAGS => csrs.fflags = value & 0x1f,
            FRM => csrs.frm = value & 7,
            FCSR => (csrs.frm, csrs.fflags) = (value >> 5 & 7, value & 0x1f),
            MSTATUS => csrs.mstatus = value & (MSTATUS_MIE | MSTATUS_MPIE | fs_mask),
            MIE => csrs.mie = value,
            MTVEC => csrs.mtvec = value,
            MSCRATCH => csrs.mscratch = value,
            MEPC => csrs.mepc = value & !1,
            MCAUSE => csrs.mcause = value,
            MTVAL => csrs.mtval = value,
            _ => {}
        }
        true
    }

    /// Executes a CSR instruction, and returns the CSR's previous value.
    #[inline(never)]
    pub(super) fn access_csr(
        &mut self,
        machine: &mut Machine,
        bus: &mut dyn Bus,
        operation: CsrOperation,
        number: u16,
        operand: u32,
    ) -> Result<u32, Fault> {
        let is_read_only = number >> 10 == 0b11;
        if is_read_only && operation != CsrOperation::Read {
            return Err(Fault::UndefinedInstruction);
        }
        let modify = |old: u32| match operation {
            CsrOperation::Read => None,
            CsrOperation::Write => Some(operand),
            CsrOperation::Set => Some(old | operand),
            CsrOperation::Clear => Some(old & !operand),
        };
        if let Some(old) = self.csr(number) {
            let is_float_csr = number <= FCSR;
            if is_float_csr {
                self.check_fpu_enabled()?;
            }
            if let Some(new) = modify(old) {
                self.set_csr(number, new);
                self.csrs.mstatus |= if is_float_csr { MSTATUS_FS } else { 0 };
                if self.get_pending_interrupts(machine) != 0 {
                    machine.request_service();
                }
            }
            return Ok(old);
        }
        machine.side_effect_count += 1;
        if number == MIP {
            return Ok(machine.interrupts.levels[0] as u32);
        }
        if is_counter(number) {
            return Ok(self.access_counter(machine, number, modify));
        }
        let context = &mut BusContext(machine);
        let old = bus.read_csr(number, context).or(Err(Fault::UndefinedInstruction))?;
        if let Some(new) = modify(old) {
            bus.write_csr(number, new, context).or(Err(Fault::UndefinedInstruction))?;
        }
        Ok(old)
    }

    fn access_counter(
        &mut self,
        machine: &Machine,
        number: u16,
        modify: impl Fn(u32) -> Option<u32>,
    ) -> u32 {
        let is_instret = matches!(number & !COUNTER_HIGH, MINSTRET | INSTRET);
        // The cycle count already includes this instruction, and the instruction count does not.
        let count = if is_instret { machine.instruction_count } else { machine.cycle - 1 };
        let offset = &mut self.csrs.counter_offsets[usize::from(is_instret)];
        let counter = count.wrapping_add(*offset);
        let shift = if number & COUNTER_HIGH != 0 { 32 } else { 0 };
        let old = (counter >> shift) as u32;
        if let Some(new) = modify(old) {
            // The write replaces this instruction's increment.
            *offset = (counter ^ u64::from(old ^ new) << shift).wrapping_sub(count + 1);
        }
        old
    }
}
