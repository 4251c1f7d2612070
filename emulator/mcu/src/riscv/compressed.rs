//! The C extension. `d` and `t` are rd and rs2; `D`, `S` and `T` are rd', rs1' and rs2'. The
//! pieces of a permuted immediate are lettered in order of significance: `a`, `b`, `c`, `e` and on.

use super::decode::{Table, imm, rd, rs2, target};
use super::instruction::{Instruction::*, Reg};
use crate::Fault;
use crate::encoding::{Fields, row};

#[rustfmt::skip]
pub const INTEGER: Table = &[
    row("C.ADDI4SPN", "000 bb aaaa e c DDD 00",     |f| Some(Addi { rd: short(f, "D"), rs1: Reg::SP, imm: nonzero(f.get("abce") << 2)? })),
    row("C.LW",       "010 bbb SSS b a DDD 00",     |f| Some(Lw { rd: short(f, "D"), rs1: short(f, "S"), imm: word_offset(f) })),
    row("C.SW",       "110 bbb SSS b a TTT 00",     |f| Some(Sw { rs1: short(f, "S"), rs2: short(f, "T"), imm: word_offset(f) })),
    row("C.ADDI",     "000 i ddddd iiiii 01",       |f| Some(Addi { rd: rd(f), rs1: rs1(f), imm: imm(f) })),
    row("C.JAL",      "001 a h cc b f e jjj g 01",  |f| Some(Jal { rd: Reg::RA, target: target(f, "abcefghj") })),
    row("C.LI",       "010 i ddddd iiiii 01",       |f| Some(Addi { rd: rd(f), rs1: Reg::ZERO, imm: imm(f) })),
    row("C.ADDI16SP", "011 a 00010 f c bb e 01",    |f| Some(Addi { rd: Reg::SP, rs1: Reg::SP, imm: nonzero(f.get_signed("abcef") << 4)? })),
    row("C.LUI",      "011 i ddddd iiiii 01",       |f| Some(Lui { rd: rd(f), imm: nonzero(imm(f) << 12)? })),
    row("C.SRLI",     "100 0 00 DDD iiiii 01",      |f| Some(Srli { rd: short(f, "D"), rs1: short(f, "D"), imm: f.get("i") })),
    row("C.SRAI",     "100 0 01 DDD iiiii 01",      |f| Some(Srai { rd: short(f, "D"), rs1: short(f, "D"), imm: f.get("i") })),
    row("C.ANDI",     "100 i 10 DDD iiiii 01",      |f| Some(Andi { rd: short(f, "D"), rs1: short(f, "D"), imm: imm(f) })),
    row("C.SUB",      "100 0 11 DDD 00 TTT 01",     |f| Some(Sub { rd: short(f, "D"), rs1: short(f, "D"), rs2: short(f, "T") })),
    row("C.XOR",      "100 0 11 DDD 01 TTT 01",     |f| Some(Xor { rd: short(f, "D"), rs1: short(f, "D"), rs2: short(f, "T") })),
    row("C.OR",       "100 0 11 DDD 10 TTT 01",     |f| Some(Or { rd: short(f, "D"), rs1: short(f, "D"), rs2: short(f, "T") })),
    row("C.AND",      "100 0 11 DDD 11 TTT 01",     |f| Some(And { rd: short(f, "D"), rs1: short(f, "D"), rs2: short(f, "T") })),
    row("C.J",        "101 a h cc b f e jjj g 01",  |f| Some(Jal { rd: Reg::DISCARD, target: target(f, "abcefghj") })),
    row("C.BEQZ",     "110 a ee SSS bb ee c 01",    |f| Some(Beq { rs1: short(f, "S"), rs2: Reg::ZERO, target: target(f, "abce") })),
    row("C.BNEZ",     "111 a ee SSS bb ee c 01",    |f| Some(Bne { rs1: short(f, "S"), rs2: Reg::ZERO, target: target(f, "abce") })),
    row("C.SLLI",     "000 0 ddddd iiiii 10",       |f| Some(Slli { rd: rd(f), rs1: rs1(f), imm: f.get("i") })),
    row("C.LWSP",     "010 b ddddd bbb aa 10",      |f| nonzero(f.get("d")).and(Some(Lw { rd: rd(f), rs1: Reg::SP, imm: word_offset(f) }))),
    row("C.JR",       "100 0 ddddd 00000 10",       |f| nonzero(f.get("d")).and(Some(Jalr { rd: Reg::DISCARD, rs1: rs1(f), imm: 0 }))),
    row("C.MV",       "100 0 ddddd ttttt 10",       |f| nonzero(f.get("t")).and(Some(Addi { rd: rd(f), rs1: rs2(f), imm: 0 }))),
    row("C.EBREAK",   "100 1 00000 00000 10",       |_| Some(Raise(Fault::BreakpointInstruction))),
    row("C.JALR",     "100 1 ddddd 00000 10",       |f| Some(Jalr { rd: Reg::RA, rs1: rs1(f), imm: 0 })),
    row("C.ADD",      "100 1 ddddd ttttt 10",       |f| Some(Add { rd: rd(f), rs1: rs1(f), rs2: rs2(f) })),
    row("C.SWSP",     "110 bbbb aa ttttt 10",       |f| Some(Sw { rs1: Reg::SP, rs2: rs2(f), imm: word_offset(f) })),
];

#[rustfmt::skip]
pub const FLOAT: Table = &[
    row("C.FLW",      "011 bbb SSS b a DDD 00",     |f| Some(Flw { rd: short(f, "D").0, rs1: short(f, "S"), imm: word_offset(f) })),
    row("C.FSW",      "111 bbb SSS b a TTT 00",     |f| Some(Fsw { rs1: short(f, "S"), rs2: short(f, "T").0, imm: word_offset(f) })),
    row("C.FLWSP",    "011 b ddddd bbb aa 10",      |f| Some(Flw { rd: f.get("d") as u8, rs1: Reg::SP, imm: word_offset(f) })),
    row("C.FSWSP",    "111 bbbb aa ttttt 10",       |f| Some(Fsw { rs1: Reg::SP, rs2: f.get("t") as u8, imm: word_offset(f) })),
];

/// The register in the 3-bit field `letter`: x8 to x15.
fn short(f: &Fields, letter: &str) -> Reg {
    Reg::from_source(8 + f.get(letter))
}

/// rs1 shares its field with rd.
fn rs1(f: &Fields) -> Reg {
    Reg::from_source(f.get("d"))
}

fn word_offset(f: &Fields) -> u32 {
    f.get("ab") << 2
}

fn nonzero(value: u32) -> Option<u32> {
    (value != 0).then_some(value)
}
