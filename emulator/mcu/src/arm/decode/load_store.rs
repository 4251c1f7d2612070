//! A5.3: the 32-bit load and store encodings. `u` is Rt2.

use super::Table;
use super::operands::*;
use crate::arm::instruction::{Address, Indexing, Instruction, Reg, Width};
use crate::encoding::{Fields, require, row};
use Instruction::*;

#[rustfmt::skip]
pub const TABLE: Table = &[
    row("PLD, PLI (literal)",     "1111100 S U 00 1 1111 1111 iiiiiiiiiiii", |_| Some(Nop)),
    row("PLD, PLI (immediate) T1","1111100 S 1 00 1 nnnn 1111 iiiiiiiiiiii", |_| Some(Nop)),
    row("PLD, PLI (immediate) T2","1111100 S 0 00 1 nnnn 1111 1100 iiiiiiii", |_| Some(Nop)),
    row("PLD, PLI (register) T1", "1111100 S 0 00 1 nnnn 1111 000000 ss mmmm", |f| reg(f, "m").and(Some(Nop))),

    row("LDR (literal) T2",       "1111100 0 U 10 1 1111 tttt iiiiiiiiiiii", |f| load(f, Width::Word, literal(f, 1))),
    row("LDR (immediate) T3",     "1111100 0 1 10 1 nnnn tttt iiiiiiiiiiii", |f| load(f, Width::Word, offset(f)?)),
    row("LDRT T1",                "1111100 0 0 10 1 nnnn tttt 1110 iiiiiiii", |f| load(f, Width::Word, unprivileged(f)?)),
    row("LDR (immediate) T4",     "1111100 0 0 10 1 nnnn tttt 1PUW iiiiiiii", |f| load(f, Width::Word, indexed_imm8(f)?)),
    row("LDR (register) T2",      "1111100 0 0 10 1 nnnn tttt 000000 ss mmmm", |f| load(f, Width::Word, offset(f)?)),

    row("LDRH (literal) T1",      "1111100 0 U 01 1 1111 tttt iiiiiiiiiiii", |f| load(f, Width::Halfword, literal(f, 1))),
    row("LDRH (immediate) T2",    "1111100 0 1 01 1 nnnn tttt iiiiiiiiiiii", |f| load(f, Width::Halfword, offset(f)?)),
    row("LDRHT T1",               "1111100 0 0 01 1 nnnn tttt 1110 iiiiiiii", |f| load(f, Width::Halfword, unprivileged(f)?)),
    row("LDRH (immediate) T3",    "1111100 0 0 01 1 nnnn tttt 1PUW iiiiiiii", |f| load(f, Width::Halfword, indexed_imm8(f)?)),
    row("LDRH (register) T2",     "1111100 0 0 01 1 nnnn tttt 000000 ss mmmm", |f| load(f, Width::Halfword, offset(f)?)),

    row("LDRSH (literal) T1",     "1111100 1 U 01 1 1111 tttt iiiiiiiiiiii", |f| load(f, Width::SignedHalfword, literal(f, 1))),
    row("LDRSH (immediate) T1",   "1111100 1 1 01 1 nnnn tttt iiiiiiiiiiii", |f| load(f, Width::SignedHalfword, offset(f)?)),
    row("LDRSHT T1",              "1111100 1 0 01 1 nnnn tttt 1110 iiiiiiii", |f| load(f, Width::SignedHalfword, unprivileged(f)?)),
    row("LDRSH (immediate) T2",   "1111100 1 0 01 1 nnnn tttt 1PUW iiiiiiii", |f| load(f, Width::SignedHalfword, indexed_imm8(f)?)),
    row("LDRSH (register) T2",    "1111100 1 0 01 1 nnnn tttt 000000 ss mmmm", |f| load(f, Width::SignedHalfword, offset(f)?)),

    row("LDRB (literal) T1",      "1111100 0 U 00 1 1111 tttt iiiiiiiiiiii", |f| load(f, Width::Byte, literal(f, 1))),
    row("LDRB (immediate) T2",    "1111100 0 1 00 1 nnnn tttt iiiiiiiiiiii", |f| load(f, Width::Byte, offset(f)?)),
    row("LDRBT T1",               "1111100 0 0 00 1 nnnn tttt 1110 iiiiiiii", |f| load(f, Width::Byte, unprivileged(f)?)),
    row("LDRB (immediate) T3",    "1111100 0 0 00 1 nnnn tttt 1PUW iiiiiiii", |f| load(f, Width::Byte, indexed_imm8(f)?)),
    row("LDRB (register) T2",     "1111100 0 0 00 1 nnnn tttt 000000 ss mmmm", |f| load(f, Width::Byte, offset(f)?)),

    row("LDRSB (literal) T1",     "1111100 1 U 00 1 1111 tttt iiiiiiiiiiii", |f| load(f, Width::SignedByte, literal(f, 1))),
    row("LDRSB (immediate) T1",   "1111100 1 1 00 1 nnnn tttt iiiiiiiiiiii", |f| load(f, Width::SignedByte, offset(f)?)),
    row("LDRSBT T1",              "1111100 1 0 00 1 nnnn tttt 1110 iiiiiiii", |f| load(f, Width::SignedByte, unprivileged(f)?)),
    row("LDRSB (immediate) T2",   "1111100 1 0 00 1 nnnn tttt 1PUW iiiiiiii", |f| load(f, Width::SignedByte, indexed_imm8(f)?)),
    row("LDRSB (register) T2",    "1111100 1 0 00 1 nnnn tttt 000000 ss mmmm", |f| load(f, Width::SignedByte, offset(f)?)),

    row("STR (immediate) T3",     "1111100 0 1 10 0 nnnn tttt iiiiiiiiiiii", |f| store(f, Width::Word, offset(f)?)),
    row("STRT T1",                "1111100 0 0 10 0 nnnn tttt 1110 iiiiiiii", |f| store(f, Width::Word, unprivileged(f)?)),
    row("STR (immediate) T4",     "1111100 0 0 10 0 nnnn tttt 1PUW iiiiiiii", |f| store(f, Width::Word, indexed_imm8(f)?)),
    row("STR (register) T2",      "1111100 0 0 10 0 nnnn tttt 000000 ss mmmm", |f| store(f, Width::Word, offset(f)?)),

    row("STRH (immediate) T2",    "1111100 0 1 01 0 nnnn tttt iiiiiiiiiiii", |f| store(f, Width::Halfword, offset(f)?)),
    row("STRHT T1",               "1111100 0 0 01 0 nnnn tttt 1110 iiiiiiii", |f| store(f, Width::Halfword, unprivileged(f)?)),
    row("STRH (immediate) T3",    "1111100 0 0 01 0 nnnn tttt 1PUW iiiiiiii", |f| store(f, Width::Halfword, indexed_imm8(f)?)),
    row("STRH (register) T2",     "1111100 0 0 01 0 nnnn tttt 000000 ss mmmm", |f| store(f, Width::Halfword, offset(f)?)),

    row("STRB (immediate) T2",    "1111100 0 1 00 0 nnnn tttt iiiiiiiiiiii", |f| store(f, Width::Byte, offset(f)?)),
    row("STRBT T1",               "1111100 0 0 00 0 nnnn tttt 1110 iiiiiiii", |f| store(f, Width::Byte, unprivileged(f)?)),
    row("STRB (immediate) T3",    "1111100 0 0 00 0 nnnn tttt 1PUW iiiiiiii", |f| store(f, Width::Byte, indexed_imm8(f)?)),
    row("STRB (register) T2",     "1111100 0 0 00 0 nnnn tttt 000000 ss mmmm", |f| store(f, Width::Byte, offset(f)?)),

    row("STM T2",                 "1110100 01 0 W 0 nnnn 0 r 0 rrrrrrrrrrrrr", |f| multiple(f, false, false)),
    row("LDM T2, POP T2",         "1110100 01 0 W 1 nnnn r r 0 rrrrrrrrrrrrr", |f| multiple(f, true, false)),
    row("STMDB T1, PUSH T2",      "1110100 10 0 W 0 nnnn 0 r 0 rrrrrrrrrrrrr", |f| multiple(f, false, true)),
    row("LDMDB T1",               "1110100 10 0 W 1 nnnn r r 0 rrrrrrrrrrrrr", |f| multiple(f, true, true)),

    row("STREX T1",               "1110100 0 0 1 0 0 nnnn tttt dddd iiiiiiii", |f| store_exclusive(f, Width::Word)),
    row("LDREX T1",               "1110100 0 0 1 0 1 nnnn tttt 1111 iiiiiiii", |f| load_exclusive(f, Width::Word)),
    row("STREXB T1",              "1110100 0 1 1 0 0 nnnn tttt 1111 0100 dddd", |f| store_exclusive(f, Width::Byte)),
    row("STREXH T1",              "1110100 0 1 1 0 0 nnnn tttt 1111 0101 dddd", |f| store_exclusive(f, Width::Halfword)),
    row("LDREXB T1",              "1110100 0 1 1 0 1 nnnn tttt 1111 0100 1111", |f| load_exclusive(f, Width::Byte)),
    row("LDREXH T1",              "1110100 0 1 1 0 1 nnnn tttt 1111 0101 1111", |f| load_exclusive(f, Width::Halfword)),
    row("TBB T1",                 "1110100 0 1 1 0 1 nnnn 1111 0000 0000 mmmm", |f| table_branch(f, false)),
    row("TBH T1",                 "1110100 0 1 1 0 1 nnnn 1111 0000 0001 mmmm", |f| table_branch(f, true)),
    row("LDRD (literal) T1",      "1110100 1 U 1 0 1 1111 tttt uuuu iiiiiiii", |f| dual(f, true, literal(f, 4))),
    row("LDRD (immediate) T1",    "1110100 P U 1 W 1 nnnn tttt uuuu iiiiiiii", |f| dual(f, true, indexed(f, 4)?)),
    row("STRD (immediate) T1",    "1110100 P U 1 W 0 nnnn tttt uuuu iiiiiiii", |f| dual(f, false, indexed(f, 4)?)),
];

fn literal(f: &Fields, scale: u32) -> Address {
    Address::from_offset(Reg::ZERO, offset_aligned_pc(f, apply_sign(f, f.get("i") * scale)))
}

/// `[Rn, #imm12]`, or `[Rn, Rm, LSL #imm2]`.
fn offset(f: &Fields) -> Option<Address> {
    let base = Address::from_offset(reg(f, "n")?, f.get("i"));
    Some(Address { m: reg(f, "m")?, shift_n: f.get("s") as u8, ..base })
}

/// Without an MPU, an unprivileged access to memory is an ordinary one.
fn unprivileged(f: &Fields) -> Option<Address> {
    reg(f, "t").and(offset(f))
}

fn indexed_imm8(f: &Fields) -> Option<Address> {
    require(f.get("PUW") != 0b110).and(indexed(f, 1))
}

fn indexed(f: &Fields, scale: u32) -> Option<Address> {
    let indexing = match f.get("PW") {
        0b10 => Indexing::Offset,
        0b11 => Indexing::PreIndexed,
        0b01 => Indexing::PostIndexed,
        _ => return None,
    };
    let n = reg(f, "n")?;
    require(indexing == Indexing::Offset || (Some(n) != reg(f, "t") && Some(n) != reg(f, "u")))?;
    Some(Address { indexing, ..Address::from_offset(n, apply_sign(f, f.get("i") * scale)) })
}

fn load(f: &Fields, width: Width, address: Address) -> Option<Instruction> {
    match reg(f, "t") {
        Some(t) => Some(Load { width, t, address }),
        None => (width == Width::Word).then_some(LoadPc { address }),
    }
}

fn store(f: &Fields, width: Width, address: Address) -> Option<Instruction> {
    Some(Store { width, t: reg(f, "t")?, address })
}

fn multiple(f: &Fields, is_load: bool, decrements: bool) -> Option<Instruction> {
    let (n, registers, wback) = (reg(f, "n")?, f.word.bits as u16, f.is_set("W"));
    require(registers.count_ones() >= 2 && registers >> 14 != 0b11)?;
    require(!wback || registers >> n.0 & 1 == 0)?;
    Some(if is_load {
        Ldm { n, registers, decrements, wback }
    } else {
        Stm { n, registers, decrements, wback }
    })
}

fn load_exclusive(f: &Fields, width: Width) -> Option<Instruction> {
    let t = reg(f, "t").filter(|t| *t != Reg::SP)?;
    Some(Ldrex { width, t, n: reg(f, "n")?, imm32: f.get("i") * 4 })
}

fn store_exclusive(f: &Fields, width: Width) -> Option<Instruction> {
    let (d, t, n) = (reg(f, "d")?, reg(f, "t")?, reg(f, "n")?);
    require(d != n && d != t && d != Reg::SP && t != Reg::SP)?;
    Some(Strex { width, d, t, n, imm32: f.get("i") * 4 })
}

fn table_branch(f: &Fields, is_tbh: bool) -> Option<Instruction> {
    let (n, imm32) = reg(f, "n").map_or((Reg::ZERO, read_pc(f)), |n| (n, 0));
    let base = Address::from_offset(n, imm32);
    Some(TableBranch {
        is_tbh,
        address: Address { m: reg(f, "m")?, shift_n: is_tbh.into(), ..base },
    })
}

fn dual(f: &Fields, is_load: bool, address: Address) -> Option<Instruction> {
    let (t, t2) = (reg(f, "t")?, reg(f, "u")?);
    if is_load {
        (t != t2).then_some(Ldrd { t, t2, address })
    } else {
        Some(Strd { t, t2, address })
    }
}
