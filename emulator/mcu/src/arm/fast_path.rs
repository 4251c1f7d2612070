//! The frequent instructions, which are compiled into the interpreter's loop. Those that use only
//! core registers are defined here; the others also have a complete form in `execute`.

use super::CortexM;
use super::instruction::{Address, Instruction, Opcode, Operand, Reg, Shift, Width};
use crate::blocks::Operation;
use crate::encoding::sign_extend;
use crate::interpreter::Flow;
use crate::machine::Machine;
use Instruction::*;

impl CortexM {
    #[inline(always)]
    pub(super) fn execute_fast(
        &mut self,
        operation: &Operation<Instruction>,
        machine: &mut Machine,
        cycle: &mut u64,
    ) -> Option<Flow> {
        let r = &mut self.registers;
        let constant = |imm32| Operand::Immediate { imm32, is_rotated: false };
        let shifted = |m, shift_t, shift_n| Operand::Register { m, shift_t, shift_n };
        let register = |m| shifted(m, Shift::Lsl, 0);
        let branch_if =
            |is_taken, target| Some(if is_taken { Flow::Jump(target) } else { Flow::Next });
        match operation.instruction {
            AddImmediate { d, n, imm32 } => r[d] = r[n].wrapping_add(imm32),
            AndImmediate { d, n, imm32 } => r[d] = r[n] & imm32,
            AddRegister { d, n, m, shift_n } => r[d] = r[n].wrapping_add(r[m] << shift_n),
            SubRegister { d, n, m, shift_n } => r[d] = r[n].wrapping_sub(r[m] << shift_n),
            OrrRegister { d, n, m, shift_n } => r[d] = r[n] | r[m] << shift_n,
            EorRegister { d, n, m, shift_n } => r[d] = r[n] ^ r[m] << shift_n,
            AndRegister { d, n, m, shift_n } => r[d] = r[n] & r[m] << shift_n,
            AddsImmediate { d, n, imm32 } => {
                r.process_data(Opcode::Add, true, d, n, constant(imm32))
            }
            SubsImmediate { d, n, imm32 } => {
                r.process_data(Opcode::Sub, true, d, n, constant(imm32))
            }
            OrrImmediate { d, n, imm32 } => r[d] = r[n] | imm32,
            EorImmediate { d, n, imm32 } => r[d] = r[n] ^ imm32,
            AndsImmediate { d, n, imm32 } => {
                r.process_data(Opcode::And, true, d, n, constant(imm32))
            }
            MovsImmediate { d, imm32 } => {
                r[d] = imm32;
                r.set_nz(imm32);
            }
            AddsRegister { d, n, m } => r.process_data(Opcode::Add, true, d, n, register(m)),
            SubsRegister { d, n, m } => r.process_data(Opcode::Sub, true, d, n, register(m)),
            AndsRegister { d, n, m } => r.process_data(Opcode::And, true, d, n, register(m)),
            OrrsRegister { d, n, m } => r.process_data(Opcode::Orr, true, d, n, register(m)),
            EorsRegister { d, n, m } => r.process_data(Opcode::Eor, true, d, n, register(m)),
            LslsImmediate { d, m, shift_n } => {
                r.process_data(Opcode::Orr, true, d, Reg::ZERO, shifted(m, Shift::Lsl, shift_n));
            }
            LsrsImmediate { d, m, shift_n } => {
                r.process_data(Opcode::Orr, true, d, Reg::ZERO, shifted(m, Shift::Lsr, shift_n));
            }
            Data { opcode, setflags, d, n, operand } => {
                r.process_data(opcode, setflags, d, n, operand)
            }
            Movt { d, imm16 } => r[d] = r[d] & 0xffff | u32::from(imm16) << 16,
            Extend { width, d, n, m, rotation } => {
                r[d] = r[n].wrapping_add(width.extend(r[m].rotate_right(rotation.into())));
            }
            Bfi { d, n, lsbit, mask } => r[d] = r[d] & !mask | r[n] << lsbit & mask,
            Sbfx { d, n, lsbit, width } => r[d] = sign_extend(r[n] >> lsbit, width.into()),
            Ubfx { d, n, lsbit, mask } => r[d] = r[n] >> lsbit & mask,
            Muls { d, n, m } => {
                r[d] = r[n].wrapping_mul(r[m]);
                r.set_nz(r[d]);
            }
            Mla { d, n, m, a } => r[d] = r[a].wrapping_add(r[n].wrapping_mul(r[m])),
            Mls { d, n, m, a } => r[d] = r[a].wrapping_sub(r[n].wrapping_mul(r[m])),

            LdrImmediate { t, n, imm32 } => {
                r[t] = machine.try_load(r[n].wrapping_add(imm32), 4, cycle)?
            }
            StrImmediate { t, n, imm32 } => {
                machine.try_store(r[n].wrapping_add(imm32), 4, r[t], cycle)?
            }
            Ldr { t, ref address } => self.try_load(machine, cycle, Width::Word, t, address)?,
            Ldrb { t, ref address } => self.try_load(machine, cycle, Width::Byte, t, address)?,
            Ldrh { t, ref address } => {
                self.try_load(machine, cycle, Width::Halfword, t, address)?
            }
            Ldrsh { t, ref address } => {
                self.try_load(machine, cycle, Width::SignedHalfword, t, address)?
            }
            Str { t, ref address } => self.try_store(machine, cycle, Width::Word, t, address)?,
            Strb { t, ref address } => self.try_store(machine, cycle, Width::Byte, t, address)?,
            Strh { t, ref address } => {
                self.try_store(machine, cycle, Width::Halfword, t, address)?
            }
            Load { width: Width::SignedByte, t, ref address } => {
                self.try_load(machine, cycle, Width::SignedByte, t, address)?
            }

            B { target } => return Some(Flow::Jump(target)),
            Beq { target } => return branch_if(r.z, target),
            Bne { target } => return branch_if(!r.z, target),
            BConditional { cond, target } => return branch_if(r.is_condition_passed(cond), target),
            Cbz { n, nonzero, target } => return branch_if((r[n] != 0) == nonzero, target),
            Bl { target } => {
                r[Reg::LR] = operation.next_address() | 1;
                return Some(Flow::Jump(target));
            }
            // Neither an exception return nor a switch to ARM state.
            Bx { m } if r[m] & 1 == 1 && r[m] >> 28 != 0xf => return Some(Flow::Jump(r[m] & !1)),
            // The decoder has applied IT to the instructions that follow.
            It { .. } | Nop => {}
            Dsp { operation, d, n, m, a } => r.execute_dsp(operation, d, n, m, a),
            Fp(ref instruction) => self.try_execute_fp(instruction, machine, cycle)?,
            _ => return None,
        }
        Some(Flow::Next)
    }

    #[inline(always)]
    fn try_load(
        &mut self,
        machine: &Machine,
        cycle: &mut u64,
        width: Width,
        t: Reg,
        address: &Address,
    ) -> Option<()> {
        let (source, offset_address) = self.resolve_address(address);
        let value = machine.try_load(source, width.size(), cycle)?;
        self.write_back(address, offset_address);
        self.registers[t] = width.extend(value);
        Some(())
    }

    #[inline(always)]
    fn try_store(
        &mut self,
        machine: &mut Machine,
        cycle: &mut u64,
        width: Width,
        t: Reg,
        address: &Address,
    ) -> Option<()> {
        let (destination, offset_address) = self.resolve_address(address);
        machine.try_store(destination, width.size(), self.registers[t], cycle)?;
        self.write_back(address, offset_address);
        Some(())
    }
}
