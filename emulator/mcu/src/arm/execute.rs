//! A7.7: the operation of each instruction that `fast_path` declines.

use super::alu::{saturate, shift_c};
use super::instruction::{Address, Instruction, Reg, Unary, Width};
use super::{CortexM, Model, timing};
use crate::blocks::Operation;
use crate::interpreter::Flow;
use crate::machine::Machine;
use crate::{Bus, Fault};
use Instruction::*;

impl CortexM {
    #[inline(always)]
    pub(super) fn execute_instruction(
        &mut self,
        operation: &Operation<Instruction>,
        machine: &mut Machine,
        bus: &mut dyn Bus,
    ) -> Result<Flow, Fault> {
        let r = &mut self.registers;
        let extend =
            |value: u32, is_signed| if is_signed { i64::from(value as i32) } else { value.into() };
        match operation.instruction {
            Instruction::Unary { operation, d, m } => {
                r[d] = match operation {
                    Unary::Clz => r[m].leading_zeros(),
                    Unary::Rbit => r[m].reverse_bits(),
                    Unary::Rev => r[m].swap_bytes(),
                    Unary::Rev16 => r[m].swap_bytes().rotate_right(16),
                    Unary::Revsh => (r[m] as i16).swap_bytes() as u32,
                };
            }
            Saturate { is_signed, saturate_to, d, n, shift_t, shift_n } => {
                let (operand, _) = shift_c(r[n], shift_t, shift_n.into(), false);
                let (result, is_saturated) =
                    saturate(extend(operand, true), saturate_to, is_signed);
                r[d] = result;
                r.q |= is_saturated;
            }
            MultiplyLong { is_signed, accumulates, d_lo, d_hi, n, m } => {
                let (x, y) = (extend(r[n], is_signed), extend(r[m], is_signed));
                let addend =
                    if accumulates { i64::from(r[d_hi]) << 32 | i64::from(r[d_lo]) } else { 0 };
                let result = x.wrapping_mul(y).wrapping_add(addend);
                (r[d_hi], r[d_lo]) = ((result >> 32) as u32, result as u32);
                if self.config.model == Model::CortexM3 {
                    machine.cycle += timing::get_long_multiply_cycles(x, y, accumulates);
                }
            }
            Divide { is_signed, d, n, m } => {
                let (x, y) = (extend(r[n], is_signed), extend(r[m], is_signed));
                if y == 0 && self.scb.traps_division_by_zero() {
                    return Err(Fault::DivideByZero);
                }
                r[d] = x.checked_div(y).unwrap_or(0) as u32;
                machine.cycle += timing::get_division_cycles(x.unsigned_abs(), y.unsigned_abs());
            }

            LdrImmediate { t, n, imm32 } => {
                self.load(machine, bus, Width::Word, t, Address::from_offset(n, imm32))?
            }
            StrImmediate { t, n, imm32 } => {
                self.store(machine, bus, Width::Word, t, Address::from_offset(n, imm32))?
            }
            Ldr { t, address } => self.load(machine, bus, Width::Word, t, address)?,
            Ldrb { t, address } => self.load(machine, bus, Width::Byte, t, address)?,
            Ldrh { t, address } => self.load(machine, bus, Width::Halfword, t, address)?,
            Ldrsh { t, address } => self.load(machine, bus, Width::SignedHalfword, t, address)?,
            Str { t, address } => self.store(machine, bus, Width::Word, t, address)?,
            Strb { t, address } => self.store(machine, bus, Width::Byte, t, address)?,
            Strh { t, address } => self.store(machine, bus, Width::Halfword, t, address)?,
            Ldrd { t, t2, address } => self.load_dual(machine, bus, [t, t2], address)?,
            Strd { t, t2, address } => self.store_dual(machine, bus, [t, t2], address)?,
            Ldm { n, registers, decrements, wback } => {
                if let Some(target) =
                    self.load_multiple(machine, bus, n, registers, decrements, wback)?
                {
                    return Ok(self.bx_write_pc(machine, bus, target));
                }
            }
            Stm { n, registers, decrements, wback } => {
                self.store_multiple(machine, bus, n, registers, decrements, wback)?;
            }
            Load { width, t, address } => self.load(machine, bus, width, t, address)?,
            LoadPc { address } => {
                let target = self.load_branch_target(machine, bus, address)?;
                return Ok(self.bx_write_pc(machine, bus, target));
            }
            Ldrex { width, t, n, imm32 } => {
                self.load_exclusive(machine, bus, width, t, n, imm32)?
            }
            Strex { width, d, t, n, imm32 } => {
                let is_stored = self.store_exclusive(machine, bus, width, t, n, imm32)?;
                self.registers[d] = (!is_stored).into();
            }
            Clrex => r.is_exclusive = false,

            Bx { m } => {
                let target = r[m];
                return Ok(self.bx_write_pc(machine, bus, target));
            }
            Blx { m } => {
                let target = r[m];
                r[Reg::LR] = operation.next_address() | 1;
                return Ok(self.blx_write_pc(machine, target));
            }
            BranchRegister { m, imm32 } => return Ok(Flow::Jump(r[m].wrapping_add(imm32) & !1)),
            TableBranch { is_tbh, address } => {
                let (entry, _) = self.resolve_address(&address);
                let halfwords = self.read_unaligned(machine, bus, entry, 1 + u32::from(is_tbh))?;
                return Ok(Flow::Jump(operation.next_address().wrapping_add(2 * halfwords)));
            }

            Isb => {}
            Wfi => self.sleep(machine, false),
            Wfe => self.sleep(machine, true),
            Sev => r.is_event_registered = true,
            Svc => self.call_supervisor(machine),
            Cps { disable, affect_pri, affect_fault } => {
                self.execute_cps(disable, affect_pri, affect_fault);
                self.request_service_if_pending(machine);
            }
            Mrs { d, sysm } => self.registers[d] = self.execute_mrs(sysm),
            Msr { n, sysm, mask } => {
                self.execute_msr(sysm, mask, self.registers[n]);
                self.request_service_if_pending(machine);
            }

            Fp(instruction) => self.execute_fp(instruction, machine, bus)?,
            Raise(fault) => return Err(fault),
            _ => {
                let flow = self.execute_fast(operation, machine, &mut 0);
                return Ok(flow.expect("the fast path accepts every remaining instruction"));
            }
        }
        Ok(Flow::Next)
    }

    /// The manual's `BXWritePC()`.
    #[inline(always)]
    fn bx_write_pc(&mut self, machine: &mut Machine, bus: &mut dyn Bus, target: u32) -> Flow {
        if target >> 28 == 0xf && self.registers.ipsr != 0 {
            self.return_from_exception(machine, bus, target);
            return Flow::Redirected;
        }
        self.blx_write_pc(machine, target)
    }

    /// The manual's `BLXWritePC()`.
    #[inline(always)]
    fn blx_write_pc(&mut self, machine: &mut Machine, target: u32) -> Flow {
        if target & 1 == 1 {
            return Flow::Jump(target & !1);
        }
        self.registers.branch_with_exchange(target);
        machine.request_service();
        Flow::Redirected
    }
}
