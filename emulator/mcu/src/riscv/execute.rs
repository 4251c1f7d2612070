//! The operation of each instruction that `fast_path` declines.

use super::Hart;
use super::instruction::{Amo, Instruction, Reg};
use crate::blocks::Operation;
use crate::interpreter::Flow;
use crate::machine::Machine;
use crate::{Access, Bus, Fault};
use Instruction::*;

impl Hart {
    #[inline(always)]
    pub(super) fn execute_instruction(
        &mut self,
        operation: &Operation<Instruction>,
        machine: &mut Machine,
        bus: &mut dyn Bus,
    ) -> Result<Flow, Fault> {
        match operation.instruction {
            Lb { rd, rs1, imm } => self.x[rd] = self.load(machine, bus, rs1, imm, 1)? as i8 as u32,
            Lh { rd, rs1, imm } => self.x[rd] = self.load(machine, bus, rs1, imm, 2)? as i16 as u32,
            Lw { rd, rs1, imm } => self.x[rd] = self.load(machine, bus, rs1, imm, 4)?,
            Lbu { rd, rs1, imm } => self.x[rd] = self.load(machine, bus, rs1, imm, 1)?,
            Lhu { rd, rs1, imm } => self.x[rd] = self.load(machine, bus, rs1, imm, 2)?,
            Sb { rs1, rs2, imm } => self.store(machine, bus, rs1, imm, 1, self.x[rs2])?,
            Sh { rs1, rs2, imm } => self.store(machine, bus, rs1, imm, 2, self.x[rs2])?,
            Sw { rs1, rs2, imm } => self.store(machine, bus, rs1, imm, 4, self.x[rs2])?,

            Ecall => {
                self.call_environment(machine);
                return Ok(Flow::Redirected);
            }
            Mret => return Ok(Flow::Jump(self.return_from_trap(machine))),
            Wfi => {
                machine.is_sleeping = true;
                machine.side_effect_count += 1;
                machine.request_service();
            }
            Csr { operation, rd, rs1, uimm, csr } => {
                let operand = self.x[rs1] | u32::from(uimm);
                self.x[rd] = self.access_csr(machine, bus, operation, csr, operand)?;
            }
            Lr { rd, rs1 } => self.x[rd] = self.load_reserved(machine, bus, rs1)?,
            Sc { rd, rs1, rs2 } => self.x[rd] = self.store_conditional(machine, bus, rs1, rs2)?,
            Instruction::Amo { operation, rd, rs1, rs2 } => {
                self.x[rd] = self.modify_atomically(machine, bus, operation, rs1, rs2)?;
            }
            Flw { rd, rs1, imm } => {
                self.check_fpu_enabled()?;
                let value = self.load(machine, bus, rs1, imm, 4)?;
                self.write_float_register(rd, value);
            }
            Fsw { rs1, rs2, imm } => {
                self.check_fpu_enabled()?;
                self.store(machine, bus, rs1, imm, 4, self.f[usize::from(rs2)])?;
            }
            Float(instruction) => self.execute_float(instruction)?,
            Raise(fault) => return Err(fault),
            _ => {
                let flow = self.execute_fast(operation, machine, &mut 0);
                return Ok(flow.expect("the fast path accepts every remaining instruction"));
            }
        }
        Ok(Flow::Next)
    }

    #[inline(always)]
    fn resolve_address(&self, rs1: Reg, imm: u32, size: u32, access: Access) -> Result<u32, Fault> {
        let address = self.x[rs1].wrapping_add(imm);
        if address & (size - 1) != 0 && self.config.traps_misaligned_access {
            return Err(Fault::Unaligned { address, access });
        }
        Ok(address)
    }

    #[inline(always)]
    fn load(
        &self,
        machine: &mut Machine,
        bus: &mut dyn Bus,
        rs1: Reg,
        imm: u32,
        size: u32,
    ) -> Result<u32, Fault> {
        let address = self.resolve_address(rs1, imm, size, Access::Read)?;
        match machine.load_cached(address, size) {
            Some(value) => Ok(value),
            None => machine.load(bus, address, size),
        }
    }

    #[inline(always)]
    fn store(
        &self,
        machine: &mut Machine,
        bus: &mut dyn Bus,
        rs1: Reg,
        imm: u32,
        size: u32,
        value: u32,
    ) -> Result<(), Fault> {
        let address = self.resolve_address(rs1, imm, size, Access::Write)?;
        match machine.store_cached(address, size, value) {
            Some(()) => Ok(()),
            None => machine.store(bus, address, size, value),
        }
    }

    fn resolve_atomic_address(&self, rs1: Reg, access: Access) -> Result<u32, Fault> {
        let address = self.x[rs1];
        if address.is_multiple_of(4) {
            Ok(address)
        } else {
            Err(Fault::Unaligned { address, access })
        }
    }

    #[inline(never)]
    fn load_reserved(
        &mut self,
        machine: &mut Machine,
        bus: &mut dyn Bus,
        rs1: Reg,
    ) -> Result<u32, Fault> {
        let address = self.resolve_atomic_address(rs1, Access::Read)?;
        let value = machine.load(bus, address, 4)?;
        self.reservation = Some(address);
        Ok(value)
    }

    /// Returns 0 if the store took place, and 1 otherwise.
    #[inline(never)]
    fn store_conditional(
        &mut self,
        machine: &mut Machine,
        bus: &mut dyn Bus,
        rs1: Reg,
        rs2: Reg,
    ) -> Result<u32, Fault> {
        let address = self.resolve_atomic_address(rs1, Access::Write)?;
        if self.reservation == Some(address) {
            machine.store(bus, address, 4, self.x[rs2])?;
        }
        Ok((self.reservation.take() != Some(address)).into())
    }

    /// Returns the previous value in memory.
    #[inline(never)]
    fn modify_atomically(
        &self,
        machine: &mut Machine,
        bus: &mut dyn Bus,
        operation: Amo,
        rs1: Reg,
        rs2: Reg,
    ) -> Result<u32, Fault> {
        let address = self.resolve_atomic_address(rs1, Access::Write)?;
        // An AMO reports a failed read as a store fault.
        let old =
            machine.load(bus, address, 4).or(Err(Fault::Bus { address, access: Access::Write }))?;
        let operand = self.x[rs2];
        let new = match operation {
            Amo::Swap => operand,
            Amo::Add => old.wrapping_add(operand),
            Amo::Xor => old ^ operand,
            Amo::And => old & operand,
            Amo::Or => old | operand,
            Amo::Min => (old as i32).min(operand as i32) as u32,
            Amo::Max => (old as i32).max(operand as i32) as u32,
            Amo::Minu => old.min(operand),
            Amo::Maxu => old.max(operand),
        };
        machine.store(bus, address, 4, new)?;
        Ok(old)
    }
}
