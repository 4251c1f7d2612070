//! A5.3: the 32-bit data-processing, multiply and divide encodings of ARMv7-M.

use super::Table;
use super::operands::*;
use super::thumb16::{add, extend, unary};
use crate::arm::instruction::{Instruction, Opcode, Operand, Reg, Shift, Unary, Width};
use crate::encoding::{Fields, require, row};
use Instruction::*;

#[rustfmt::skip]
pub const TABLE: Table = &[
    row("TST (immediate) T1", "11110 i 0 0000 1 nnnn 0 iii 1111 iiiiiiii", |f| immediate(f, Opcode::And)),
    row("AND (immediate) T1", "11110 i 0 0000 S nnnn 0 iii dddd iiiiiiii", |f| immediate(f, Opcode::And)),
    row("BIC (immediate) T1", "11110 i 0 0001 S nnnn 0 iii dddd iiiiiiii", |f| immediate(f, Opcode::Bic)),
    row("MOV (immediate) T2", "11110 i 0 0010 S 1111 0 iii dddd iiiiiiii", |f| immediate(f, Opcode::Orr)),
    row("ORR (immediate) T1", "11110 i 0 0010 S nnnn 0 iii dddd iiiiiiii", |f| immediate(f, Opcode::Orr)),
    row("MVN (immediate) T1", "11110 i 0 0011 S 1111 0 iii dddd iiiiiiii", |f| immediate(f, Opcode::Orn)),
    row("ORN (immediate) T1", "11110 i 0 0011 S nnnn 0 iii dddd iiiiiiii", |f| immediate(f, Opcode::Orn)),
    row("TEQ (immediate) T1", "11110 i 0 0100 1 nnnn 0 iii 1111 iiiiiiii", |f| immediate(f, Opcode::Eor)),
    row("EOR (immediate) T1", "11110 i 0 0100 S nnnn 0 iii dddd iiiiiiii", |f| immediate(f, Opcode::Eor)),
    row("CMN (immediate) T1", "11110 i 0 1000 1 nnnn 0 iii 1111 iiiiiiii", |f| immediate(f, Opcode::Add)),
    row("ADD (immediate) T3", "11110 i 0 1000 S nnnn 0 iii dddd iiiiiiii", |f| immediate(f, Opcode::Add)),
    row("ADC (immediate) T1", "11110 i 0 1010 S nnnn 0 iii dddd iiiiiiii", |f| immediate(f, Opcode::Adc)),
    row("SBC (immediate) T1", "11110 i 0 1011 S nnnn 0 iii dddd iiiiiiii", |f| immediate(f, Opcode::Sbc)),
    row("CMP (immediate) T2", "11110 i 0 1101 1 nnnn 0 iii 1111 iiiiiiii", |f| immediate(f, Opcode::Sub)),
    row("SUB (immediate) T3", "11110 i 0 1101 S nnnn 0 iii dddd iiiiiiii", |f| immediate(f, Opcode::Sub)),
    row("RSB (immediate) T2", "11110 i 0 1110 S nnnn 0 iii dddd iiiiiiii", |f| immediate(f, Opcode::Rsb)),

    row("ADR T3",             "11110 i 1 00000 1111 0 iii dddd iiiiiiii", |f| add_constant(f, offset_aligned_pc(f, f.get("i")))),
    row("ADD (immediate) T4", "11110 i 1 00000 nnnn 0 iii dddd iiiiiiii", |f| add_constant(f, f.get("i"))),
    row("MOV (immediate) T3", "11110 i 1 00100 jjjj 0 iii dddd iiiiiiii", |f| add_constant(f, f.get("ji"))),
    row("ADR T2",             "11110 i 1 01010 1111 0 iii dddd iiiiiiii", |f| add_constant(f, offset_aligned_pc(f, f.get("i").wrapping_neg()))),
    row("SUB (immediate) T4", "11110 i 1 01010 nnnn 0 iii dddd iiiiiiii", |f| add_constant(f, f.get("i").wrapping_neg())),
    row("MOVT T1",            "11110 i 1 01100 jjjj 0 iii dddd iiiiiiii", |f| Some(Movt { d: reg(f, "d")?, imm16: f.get("ji") as u16 })),
    row("SSAT T1",            "11110 0 1 100 h 0 nnnn 0 iii dddd ii 0 sssss", |f| saturate(f, true)),
    row("USAT T1",            "11110 0 1 110 h 0 nnnn 0 iii dddd ii 0 sssss", |f| saturate(f, false)),
    row("SBFX T1",            "11110 0 1 10100 nnnn 0 iii dddd ii 0 wwwww", |f| extract_bit_field(f, true)),
    row("UBFX T1",            "11110 0 1 11100 nnnn 0 iii dddd ii 0 wwwww", |f| extract_bit_field(f, false)),
    row("BFC T1",             "11110 0 1 10110 1111 0 iii dddd ii 0 bbbbb", insert_bit_field),
    row("BFI T1",             "11110 0 1 10110 nnnn 0 iii dddd ii 0 bbbbb", insert_bit_field),

    row("TST (register) T2",  "1110101 0000 1 nnnn 0 iii 1111 ii tt mmmm", |f| shifted(f, Opcode::And)),
    row("AND (register) T2",  "1110101 0000 S nnnn 0 iii dddd ii tt mmmm", |f| shifted(f, Opcode::And)),
    row("BIC (register) T2",  "1110101 0001 S nnnn 0 iii dddd ii tt mmmm", |f| shifted(f, Opcode::Bic)),
    row("MOV (register) T3",  "1110101 0010 S 1111 0 000 dddd 00 00 mmmm", |f| shifted(f, Opcode::Orr)),
    row("LSL, LSR, ASR, ROR (immediate) and RRX",
                              "1110101 0010 S 1111 0 iii dddd ii tt mmmm", |f| shifted(f, Opcode::Orr)),
    row("ORR (register) T2",  "1110101 0010 S nnnn 0 iii dddd ii tt mmmm", |f| shifted(f, Opcode::Orr)),
    row("MVN (register) T2",  "1110101 0011 S 1111 0 iii dddd ii tt mmmm", |f| shifted(f, Opcode::Orn)),
    row("ORN (register) T1",  "1110101 0011 S nnnn 0 iii dddd ii tt mmmm", |f| shifted(f, Opcode::Orn)),
    row("TEQ (register) T1",  "1110101 0100 1 nnnn 0 iii 1111 ii tt mmmm", |f| shifted(f, Opcode::Eor)),
    row("EOR (register) T2",  "1110101 0100 S nnnn 0 iii dddd ii tt mmmm", |f| shifted(f, Opcode::Eor)),
    row("CMN (register) T2",  "1110101 1000 1 nnnn 0 iii 1111 ii tt mmmm", |f| shifted(f, Opcode::Add)),
    row("ADD (register) T3",  "1110101 1000 S nnnn 0 iii dddd ii tt mmmm", |f| shifted(f, Opcode::Add)),
    row("ADC (register) T2",  "1110101 1010 S nnnn 0 iii dddd ii tt mmmm", |f| shifted(f, Opcode::Adc)),
    row("SBC (register) T2",  "1110101 1011 S nnnn 0 iii dddd ii tt mmmm", |f| shifted(f, Opcode::Sbc)),
    row("CMP (register) T3",  "1110101 1101 1 nnnn 0 iii 1111 ii tt mmmm", |f| shifted(f, Opcode::Sub)),
    row("SUB (register) T2",  "1110101 1101 S nnnn 0 iii dddd ii tt mmmm", |f| shifted(f, Opcode::Sub)),
    row("RSB (register) T1",  "1110101 1110 S nnnn 0 iii dddd ii tt mmmm", |f| shifted(f, Opcode::Rsb)),

    row("LSL (register) T2",  "11111010 0 00 S nnnn 1111 dddd 0000 mmmm", |f| shift_register(f, Shift::Lsl)),
    row("LSR (register) T2",  "11111010 0 01 S nnnn 1111 dddd 0000 mmmm", |f| shift_register(f, Shift::Lsr)),
    row("ASR (register) T2",  "11111010 0 10 S nnnn 1111 dddd 0000 mmmm", |f| shift_register(f, Shift::Asr)),
    row("ROR (register) T2",  "11111010 0 11 S nnnn 1111 dddd 0000 mmmm", |f| shift_register(f, Shift::Ror)),
    row("SXTH T2",            "11111010 0 000 1111 1111 dddd 10 rr mmmm", |f| extend(f, Width::SignedHalfword)),
    row("UXTH T2",            "11111010 0 001 1111 1111 dddd 10 rr mmmm", |f| extend(f, Width::Halfword)),
    row("SXTB T2",            "11111010 0 100 1111 1111 dddd 10 rr mmmm", |f| extend(f, Width::SignedByte)),
    row("UXTB T2",            "11111010 0 101 1111 1111 dddd 10 rr mmmm", |f| extend(f, Width::Byte)),
    row("REV T2",             "11111010 1 001 MMMM 1111 dddd 1000 mmmm", |f| unary(f, Unary::Rev)),
    row("REV16 T2",           "11111010 1 001 MMMM 1111 dddd 1001 mmmm", |f| unary(f, Unary::Rev16)),
    row("RBIT T1",            "11111010 1 001 MMMM 1111 dddd 1010 mmmm", |f| unary(f, Unary::Rbit)),
    row("REVSH T2",           "11111010 1 001 MMMM 1111 dddd 1011 mmmm", |f| unary(f, Unary::Revsh)),
    row("CLZ T1",             "11111010 1 011 MMMM 1111 dddd 1000 mmmm", |f| unary(f, Unary::Clz)),

    row("MUL T2",             "11111011 0 000 nnnn 1111 dddd 0000 mmmm", multiply_accumulate),
    row("MLA T1",             "11111011 0 000 nnnn aaaa dddd 0000 mmmm", multiply_accumulate),
    row("MLS T1",             "11111011 0 000 nnnn aaaa dddd 0001 mmmm", |f| Some(Mls { d: reg(f, "d")?, n: reg(f, "n")?, m: reg(f, "m")?, a: reg(f, "a")? })),
    row("SMULL T1",           "11111011 1 000 nnnn llll hhhh 0000 mmmm", |f| multiply_long(f, true, false)),
    row("UMULL T1",           "11111011 1 010 nnnn llll hhhh 0000 mmmm", |f| multiply_long(f, false, false)),
    row("SMLAL T1",           "11111011 1 100 nnnn llll hhhh 0000 mmmm", |f| multiply_long(f, true, true)),
    row("UMLAL T1",           "11111011 1 110 nnnn llll hhhh 0000 mmmm", |f| multiply_long(f, false, true)),
    row("SDIV T1",            "11111011 1 001 nnnn 1111 dddd 1111 mmmm", |f| divide(f, true)),
    row("UDIV T1",            "11111011 1 011 nnnn 1111 dddd 1111 mmmm", |f| divide(f, false)),
];

/// An encoding without Rd is a comparison.
fn data(f: &Fields, opcode: Opcode, operand: Operand) -> Option<Instruction> {
    let (d, setflags) =
        if f.contains("d") { (reg(f, "d")?, f.is_set("S")) } else { (Reg::DISCARD, true) };
    Some(Data { opcode, setflags, d, n: reg(f, "n")?, operand })
}

/// Expands the constant as the manual's `ThumbExpandImm_C()` does.
fn immediate(f: &Fields, opcode: Opcode) -> Option<Instruction> {
    let imm12 = f.get("i");
    let operand = if imm12 >> 10 == 0 {
        require(imm12 == 0 || imm12 & 0xff != 0)?;
        let multiplier = [1, 0x0001_0001, 0x0100_0100, 0x0101_0101][imm12 as usize >> 8];
        Operand::from_constant((imm12 & 0xff) * multiplier)
    } else {
        Operand::Immediate {
            imm32: (0x80 | imm12 & 0x7f).rotate_right(imm12 >> 7),
            is_rotated: true,
        }
    };
    data(f, opcode, operand)
}

fn shifted(f: &Fields, opcode: Opcode) -> Option<Instruction> {
    let (shift_t, shift_n) = decode_imm_shift(f.get("t"), f.get("i"));
    data(f, opcode, Operand::Register { m: reg(f, "m")?, shift_t, shift_n })
}

fn shift_register(f: &Fields, shift_t: Shift) -> Option<Instruction> {
    let operand = Operand::ShiftedByRegister { m: reg(f, "n")?, shift_t, s: reg(f, "m")? };
    let (d, setflags) = (reg(f, "d")?, f.is_set("S"));
    Some(Data { opcode: Opcode::Orr, setflags, d, n: Reg::ZERO, operand })
}

fn add_constant(f: &Fields, imm32: u32) -> Option<Instruction> {
    add(reg(f, "d")?, reg(f, "n")?, Operand::from_constant(imm32))
}

fn saturate(f: &Fields, is_signed: bool) -> Option<Instruction> {
    // ASR #0 encodes SSAT16 and USAT16.
    require(!f.is_set("h") || f.is_set("i"))?;
    let (shift_t, shift_n) = decode_imm_shift(f.get("h") << 1, f.get("i"));
    let saturate_to = f.get("s") as u8 + u8::from(is_signed);
    Some(Saturate { is_signed, saturate_to, d: reg(f, "d")?, n: reg(f, "n")?, shift_t, shift_n })
}

fn extract_bit_field(f: &Fields, is_signed: bool) -> Option<Instruction> {
    let (d, n, lsbit, width) = (reg(f, "d")?, reg(f, "n")?, f.get("i") as u8, f.get("w") as u8 + 1);
    require(lsbit + width <= 32)?;
    let mask = u32::MAX >> (32 - width);
    Some(if is_signed { Sbfx { d, n, lsbit, width } } else { Ubfx { d, n, lsbit, mask } })
}

fn insert_bit_field(f: &Fields) -> Option<Instruction> {
    let (lsbit, msbit) = (f.get("i"), f.get("b"));
    require(msbit >= lsbit)?;
    let mask = u32::MAX >> (31 - msbit) & u32::MAX << lsbit;
    Some(Bfi { d: reg(f, "d")?, n: reg(f, "n")?, lsbit: lsbit as u8, mask })
}

fn multiply_accumulate(f: &Fields) -> Option<Instruction> {
    Some(Mla { d: reg(f, "d")?, n: reg(f, "n")?, m: reg(f, "m")?, a: reg(f, "a")? })
}

fn multiply_long(f: &Fields, is_signed: bool, accumulates: bool) -> Option<Instruction> {
    let (d_lo, d_hi) = (reg(f, "l")?, reg(f, "h")?);
    require(d_lo != d_hi)?;
    Some(MultiplyLong { is_signed, accumulates, d_lo, d_hi, n: reg(f, "n")?, m: reg(f, "m")? })
}

fn divide(f: &Fields, is_signed: bool) -> Option<Instruction> {
    Some(Divide { is_signed, d: reg(f, "d")?, n: reg(f, "n")?, m: reg(f, "m")? })
}
