//! Gives the most frequent operand forms their own variants, so that each needs one dispatch.

use super::instruction::{Address, Indexing, Instruction, Opcode, Operand, Reg, Shift, Width};
use Instruction::*;

pub fn specialize(instruction: Instruction) -> Instruction {
    match instruction {
        Data { opcode, setflags, d, n, operand } => {
            specialize_data(opcode, setflags, d, n, operand).unwrap_or(instruction)
        }
        Load { width: Width::Word, t, address } if has_immediate_offset(address) => {
            LdrImmediate { t, n: address.n, imm32: address.imm32 }
        }
        Store { width: Width::Word, t, address } if has_immediate_offset(address) => {
            StrImmediate { t, n: address.n, imm32: address.imm32 }
        }
        Load { width: Width::Word, t, address } => Ldr { t, address },
        Load { width: Width::Byte, t, address } => Ldrb { t, address },
        Load { width: Width::Halfword, t, address } => Ldrh { t, address },
        Load { width: Width::SignedHalfword, t, address } => Ldrsh { t, address },
        Store { width: Width::Word, t, address } => Str { t, address },
        Store { width: Width::Byte, t, address } => Strb { t, address },
        Store { width: Width::Halfword, t, address } => Strh { t, address },
        Extend { width, d, n: Reg::ZERO, m, rotation: 0 } => match width {
            Width::SignedByte | Width::SignedHalfword => {
                Sbfx { d, n: m, lsbit: 0, width: 8 * width.size() as u8 }
            }
            _ => AndImmediate { d, n: m, imm32: width.extend(u32::MAX) },
        },
        BConditional { cond: 0b0000, target } => Beq { target },
        BConditional { cond: 0b0001, target } => Bne { target },
        _ => instruction,
    }
}

fn has_immediate_offset(address: Address) -> bool {
    address.m == Reg::ZERO && address.indexing == Indexing::Offset
}

fn specialize_data(
    opcode: Opcode,
    setflags: bool,
    d: Reg,
    n: Reg,
    operand: Operand,
) -> Option<Instruction> {
    let is_move = opcode == Opcode::Orr && n == Reg::ZERO;
    Some(match operand {
        Operand::Immediate { imm32, is_rotated } => match (opcode, setflags) {
            (_, false) if is_move => AddImmediate { d, n, imm32 },
            (_, true) if is_move && !is_rotated => MovsImmediate { d, imm32 },
            (Opcode::Add, false) => AddImmediate { d, n, imm32 },
            (Opcode::Sub, false) => AddImmediate { d, n, imm32: imm32.wrapping_neg() },
            (Opcode::And, false) => AndImmediate { d, n, imm32 },
            (Opcode::Bic, false) => AndImmediate { d, n, imm32: !imm32 },
            (Opcode::Orr, false) => OrrImmediate { d, n, imm32 },
            (Opcode::Eor, false) => EorImmediate { d, n, imm32 },
            (Opcode::And, true) if !is_rotated => AndsImmediate { d, n, imm32 },
            (Opcode::Add, true) => AddsImmediate { d, n, imm32 },
            (Opcode::Sub, true) => SubsImmediate { d, n, imm32 },
            _ => return None,
        },
        Operand::Register { m, shift_t: Shift::Lsl, shift_n } => {
            match (opcode, setflags, shift_n) {
                (Opcode::Add, false, _) => AddRegister { d, n, m, shift_n },
                (Opcode::Sub, false, _) => SubRegister { d, n, m, shift_n },
                (Opcode::Orr, false, _) => OrrRegister { d, n, m, shift_n },
                (Opcode::Eor, false, _) => EorRegister { d, n, m, shift_n },
                (Opcode::And, false, _) => AndRegister { d, n, m, shift_n },
                (Opcode::Add, true, 0) => AddsRegister { d, n, m },
                (Opcode::Sub, true, 0) => SubsRegister { d, n, m },
                (Opcode::And, true, 0) => AndsRegister { d, n, m },
                (Opcode::Orr, true, 0) => OrrsRegister { d, n, m },
                (Opcode::Eor, true, 0) => EorsRegister { d, n, m },
                _ if is_move => LslsImmediate { d, m, shift_n },
                _ => return None,
            }
        }
        Operand::Register { m, shift_t: Shift::Lsr, shift_n } if is_move && setflags => {
            LsrsImmediate { d, m, shift_n }
        }
        Operand::Register { m, shift_t: Shift::Lsr, shift_n: lsbit @ ..32 } if is_move => {
            Ubfx { d, n: m, lsbit, mask: u32::MAX }
        }
        Operand::Register { m, shift_t: Shift::Asr, shift_n: lsbit @ ..32 }
            if is_move && !setflags =>
        {
            Sbfx { d, n: m, lsbit, width: 32 - lsbit }
        }
        _ => return None,
    })
}
