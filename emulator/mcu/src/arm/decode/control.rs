//! A5.3.4: the 32-bit branch and miscellaneous control encodings.

use super::Table;
use super::operands::{read_pc, reg};
use super::thumb16::branch_conditional;
use crate::arm::instruction::Instruction;
use crate::encoding::{Fields, require, row};
use Instruction::*;

#[rustfmt::skip]
pub const TABLE: Table = &[
    row("B T3",     "11110 S cccc iiiiii 10 J 0 K iiiiiiiiiii", |f| branch_conditional(f, "SKJi")),
    row("B T4",     "11110 S iiiiiiiiii 10 J 1 K iiiiiiiiiii",  |f| Some(B { target: decode_target(f) })),
    row("BL T1",    "11110 S iiiiiiiiii 11 J 1 K iiiiiiiiiii",  |f| Some(Bl { target: decode_target(f) })),
    row("MSR T1",   "11110 0 11100 0 nnnn 1000 kk 00 000sssss", move_to_special),
    row("MRS T1",   "11110 0 11111 0 1111 1000 dddd 000sssss",  |f| Some(Mrs { d: reg(f, "d")?, sysm: decode_sysm(f)? })),
    row("WFE T2",   "11110 0 111010 1111 1000 0 000 00000010",  |_| Some(Wfe)),
    row("WFI T2",   "11110 0 111010 1111 1000 0 000 00000011",  |_| Some(Wfi)),
    row("SEV T2",   "11110 0 111010 1111 1000 0 000 00000100",  |_| Some(Sev)),
    row("NOP, YIELD, DBG and hints T2",
                    "11110 0 111010 1111 1000 0 000 hhhhhhhh",  |_| Some(Nop)),
    row("CLREX T1", "11110 0 111011 1111 1000 1111 0010 1111",  |_| Some(Clrex)),
    row("DSB T1",   "11110 0 111011 1111 1000 1111 0100 oooo",  |_| Some(Nop)),
    row("DMB T1",   "11110 0 111011 1111 1000 1111 0101 oooo",  |_| Some(Nop)),
    row("ISB T1",   "11110 0 111011 1111 1000 1111 0110 oooo",  |_| Some(Isb)),
];

/// `J` and `K` are the manual's J1 and J2: `I1 = NOT(J1 EOR S)` and `I2 = NOT(J2 EOR S)`.
fn decode_target(f: &Fields) -> u32 {
    let inversion = if f.is_set("S") { 0 } else { 0b11 << 21 };
    read_pc(f).wrapping_add((f.get_signed("SJKi") ^ inversion) << 1)
}

fn decode_sysm(f: &Fields) -> Option<u8> {
    Some(f.get("s") as u8).filter(|sysm| matches!(sysm, 0..=3 | 5..=9 | 16..=20))
}

fn move_to_special(f: &Fields) -> Option<Instruction> {
    let (sysm, mask) = (decode_sysm(f)?, f.get("k") as u8);
    require(mask == 0b10 || (mask != 0 && sysm < 4))?;
    Some(Msr { n: reg(f, "n")?, sysm, mask })
}
