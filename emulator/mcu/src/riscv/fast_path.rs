//! The frequent instructions, which are compiled into the interpreter's loop. Those that use only
//! integer registers are defined here; the others also have a complete form in `execute`.

use super::Hart;
use super::instruction::Instruction::{self, *};
use crate::blocks::Operation;
use crate::interpreter::Flow;
use crate::machine::Machine;

impl Hart {
    #[inline(always)]
    pub(super) fn execute_fast(
        &mut self,
        operation: &Operation<Instruction>,
        machine: &mut Machine,
        cycle: &mut u64,
    ) -> Option<Flow> {
        let x = &mut self.x;
        let branch_if =
            |is_taken, target| Some(if is_taken { Flow::Jump(target) } else { Flow::Next });
        let signed = |value: u32| i64::from(value as i32);
        match operation.instruction {
            Lui { rd, imm } => x[rd] = imm,
            Jal { rd, target } => {
                x[rd] = operation.next_address();
                return Some(Flow::Jump(target));
            }
            Jalr { rd, rs1, imm } => {
                let target = x[rs1].wrapping_add(imm) & !1;
                x[rd] = operation.next_address();
                return Some(Flow::Jump(target));
            }
            Beq { rs1, rs2, target } => return branch_if(x[rs1] == x[rs2], target),
            Bne { rs1, rs2, target } => return branch_if(x[rs1] != x[rs2], target),
            Blt { rs1, rs2, target } => return branch_if(signed(x[rs1]) < signed(x[rs2]), target),
            Bge { rs1, rs2, target } => return branch_if(signed(x[rs1]) >= signed(x[rs2]), target),
            Bltu { rs1, rs2, target } => return branch_if(x[rs1] < x[rs2], target),
            Bgeu { rs1, rs2, target } => return branch_if(x[rs1] >= x[rs2], target),

            Lb { rd, rs1, imm } => {
                x[rd] = machine.try_load(x[rs1].wrapping_add(imm), 1, cycle)? as i8 as u32
            }
            Lh { rd, rs1, imm } => {
                x[rd] = machine.try_load(x[rs1].wrapping_add(imm), 2, cycle)? as i16 as u32
            }
            Lw { rd, rs1, imm } => x[rd] = machine.try_load(x[rs1].wrapping_add(imm), 4, cycle)?,
            Lbu { rd, rs1, imm } => x[rd] = machine.try_load(x[rs1].wrapping_add(imm), 1, cycle)?,
            Lhu { rd, rs1, imm } => x[rd] = machine.try_load(x[rs1].wrapping_add(imm), 2, cycle)?,
            Sb { rs1, rs2, imm } => {
                machine.try_store(x[rs1].wrapping_add(imm), 1, x[rs2], cycle)?
            }
            Sh { rs1, rs2, imm } => {
                machine.try_store(x[rs1].wrapping_add(imm), 2, x[rs2], cycle)?
            }
            Sw { rs1, rs2, imm } => {
                machine.try_store(x[rs1].wrapping_add(imm), 4, x[rs2], cycle)?
            }

            Addi { rd, rs1, imm } => x[rd] = x[rs1].wrapping_add(imm),
            Slti { rd, rs1, imm } => x[rd] = (signed(x[rs1]) < signed(imm)).into(),
            Sltiu { rd, rs1, imm } => x[rd] = (x[rs1] < imm).into(),
            Xori { rd, rs1, imm } => x[rd] = x[rs1] ^ imm,
            Ori { rd, rs1, imm } => x[rd] = x[rs1] | imm,
            Andi { rd, rs1, imm } => x[rd] = x[rs1] & imm,
            Slli { rd, rs1, imm } => x[rd] = x[rs1].wrapping_shl(imm),
            Srli { rd, rs1, imm } => x[rd] = x[rs1].wrapping_shr(imm),
            Srai { rd, rs1, imm } => x[rd] = (x[rs1] as i32).wrapping_shr(imm) as u32,
            Add { rd, rs1, rs2 } => x[rd] = x[rs1].wrapping_add(x[rs2]),
            Sub { rd, rs1, rs2 } => x[rd] = x[rs1].wrapping_sub(x[rs2]),
            Sll { rd, rs1, rs2 } => x[rd] = x[rs1].wrapping_shl(x[rs2]),
            Slt { rd, rs1, rs2 } => x[rd] = (signed(x[rs1]) < signed(x[rs2])).into(),
            Sltu { rd, rs1, rs2 } => x[rd] = (x[rs1] < x[rs2]).into(),
            Xor { rd, rs1, rs2 } => x[rd] = x[rs1] ^ x[rs2],
            Srl { rd, rs1, rs2 } => x[rd] = x[rs1].wrapping_shr(x[rs2]),
            Sra { rd, rs1, rs2 } => x[rd] = (x[rs1] as i32).wrapping_shr(x[rs2]) as u32,
            Or { rd, rs1, rs2 } => x[rd] = x[rs1] | x[rs2],
            And { rd, rs1, rs2 } => x[rd] = x[rs1] & x[rs2],

            Mul { rd, rs1, rs2 } => x[rd] = x[rs1].wrapping_mul(x[rs2]),
            Mulh { rd, rs1, rs2 } => x[rd] = ((signed(x[rs1]) * signed(x[rs2])) >> 32) as u32,
            Mulhsu { rd, rs1, rs2 } => x[rd] = ((signed(x[rs1]) * i64::from(x[rs2])) >> 32) as u32,
            Mulhu { rd, rs1, rs2 } => x[rd] = x[rs1].carrying_mul(x[rs2], 0).1,
            Div { rd, rs1, rs2 } => {
                x[rd] = signed(x[rs1]).checked_div(signed(x[rs2])).unwrap_or(-1) as u32
            }
            Divu { rd, rs1, rs2 } => x[rd] = x[rs1].checked_div(x[rs2]).unwrap_or(u32::MAX),
            Rem { rd, rs1, rs2 } => {
                x[rd] =
                    signed(x[rs1]).checked_rem(signed(x[rs2])).map_or(x[rs1], |value| value as u32);
            }
            Remu { rd, rs1, rs2 } => x[rd] = x[rs1].checked_rem(x[rs2]).unwrap_or(x[rs1]),

            Fence => {}
            Float(ref instruction) => self.try_execute_float(instruction)?,
            _ => return None,
        }
        Some(Flow::Next)
    }
}
