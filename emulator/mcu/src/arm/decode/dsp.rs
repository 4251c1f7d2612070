//! A5.3: the encodings that the DSP extension adds in ARMv7E-M.

use super::Table;
use super::operands::reg;
use super::thumb16::extend;
use crate::arm::instruction::{Dsp, Instruction, LaneResult, Parallel, Width};
use crate::encoding::{Fields, require, row};

const SIGNED: bool = true;
const UNSIGNED: bool = false;

#[rustfmt::skip]
pub const TABLE: Table = &[
    row("SADD16 T1",   "11111010 1 001 nnnn 1111 dddd 0 000 mmmm", |f| parallel(f, Parallel::Add16, SIGNED, LaneResult::SetsGe)),
    row("SASX T1",     "11111010 1 010 nnnn 1111 dddd 0 000 mmmm", |f| parallel(f, Parallel::Asx, SIGNED, LaneResult::SetsGe)),
    row("SSAX T1",     "11111010 1 110 nnnn 1111 dddd 0 000 mmmm", |f| parallel(f, Parallel::Sax, SIGNED, LaneResult::SetsGe)),
    row("SSUB16 T1",   "11111010 1 101 nnnn 1111 dddd 0 000 mmmm", |f| parallel(f, Parallel::Sub16, SIGNED, LaneResult::SetsGe)),
    row("SADD8 T1",    "11111010 1 000 nnnn 1111 dddd 0 000 mmmm", |f| parallel(f, Parallel::Add8, SIGNED, LaneResult::SetsGe)),
    row("SSUB8 T1",    "11111010 1 100 nnnn 1111 dddd 0 000 mmmm", |f| parallel(f, Parallel::Sub8, SIGNED, LaneResult::SetsGe)),
    row("QADD16 T1",   "11111010 1 001 nnnn 1111 dddd 0 001 mmmm", |f| parallel(f, Parallel::Add16, SIGNED, LaneResult::Saturates)),
    row("QASX T1",     "11111010 1 010 nnnn 1111 dddd 0 001 mmmm", |f| parallel(f, Parallel::Asx, SIGNED, LaneResult::Saturates)),
    row("QSAX T1",     "11111010 1 110 nnnn 1111 dddd 0 001 mmmm", |f| parallel(f, Parallel::Sax, SIGNED, LaneResult::Saturates)),
    row("QSUB16 T1",   "11111010 1 101 nnnn 1111 dddd 0 001 mmmm", |f| parallel(f, Parallel::Sub16, SIGNED, LaneResult::Saturates)),
    row("QADD8 T1",    "11111010 1 000 nnnn 1111 dddd 0 001 mmmm", |f| parallel(f, Parallel::Add8, SIGNED, LaneResult::Saturates)),
    row("QSUB8 T1",    "11111010 1 100 nnnn 1111 dddd 0 001 mmmm", |f| parallel(f, Parallel::Sub8, SIGNED, LaneResult::Saturates)),
    row("SHADD16 T1",  "11111010 1 001 nnnn 1111 dddd 0 010 mmmm", |f| parallel(f, Parallel::Add16, SIGNED, LaneResult::Halves)),
    row("SHASX T1",    "11111010 1 010 nnnn 1111 dddd 0 010 mmmm", |f| parallel(f, Parallel::Asx, SIGNED, LaneResult::Halves)),
    row("SHSAX T1",    "11111010 1 110 nnnn 1111 dddd 0 010 mmmm", |f| parallel(f, Parallel::Sax, SIGNED, LaneResult::Halves)),
    row("SHSUB16 T1",  "11111010 1 101 nnnn 1111 dddd 0 010 mmmm", |f| parallel(f, Parallel::Sub16, SIGNED, LaneResult::Halves)),
    row("SHADD8 T1",   "11111010 1 000 nnnn 1111 dddd 0 010 mmmm", |f| parallel(f, Parallel::Add8, SIGNED, LaneResult::Halves)),
    row("SHSUB8 T1",   "11111010 1 100 nnnn 1111 dddd 0 010 mmmm", |f| parallel(f, Parallel::Sub8, SIGNED, LaneResult::Halves)),
    row("UADD16 T1",   "11111010 1 001 nnnn 1111 dddd 0 100 mmmm", |f| parallel(f, Parallel::Add16, UNSIGNED, LaneResult::SetsGe)),
    row("UASX T1",     "11111010 1 010 nnnn 1111 dddd 0 100 mmmm", |f| parallel(f, Parallel::Asx, UNSIGNED, LaneResult::SetsGe)),
    row("USAX T1",     "11111010 1 110 nnnn 1111 dddd 0 100 mmmm", |f| parallel(f, Parallel::Sax, UNSIGNED, LaneResult::SetsGe)),
    row("USUB16 T1",   "11111010 1 101 nnnn 1111 dddd 0 100 mmmm", |f| parallel(f, Parallel::Sub16, UNSIGNED, LaneResult::SetsGe)),
    row("UADD8 T1",    "11111010 1 000 nnnn 1111 dddd 0 100 mmmm", |f| parallel(f, Parallel::Add8, UNSIGNED, LaneResult::SetsGe)),
    row("USUB8 T1",    "11111010 1 100 nnnn 1111 dddd 0 100 mmmm", |f| parallel(f, Parallel::Sub8, UNSIGNED, LaneResult::SetsGe)),
    row("UQADD16 T1",  "11111010 1 001 nnnn 1111 dddd 0 101 mmmm", |f| parallel(f, Parallel::Add16, UNSIGNED, LaneResult::Saturates)),
    row("UQASX T1",    "11111010 1 010 nnnn 1111 dddd 0 101 mmmm", |f| parallel(f, Parallel::Asx, UNSIGNED, LaneResult::Saturates)),
    row("UQSAX T1",    "11111010 1 110 nnnn 1111 dddd 0 101 mmmm", |f| parallel(f, Parallel::Sax, UNSIGNED, LaneResult::Saturates)),
    row("UQSUB16 T1",  "11111010 1 101 nnnn 1111 dddd 0 101 mmmm", |f| parallel(f, Parallel::Sub16, UNSIGNED, LaneResult::Saturates)),
    row("UQADD8 T1",   "11111010 1 000 nnnn 1111 dddd 0 101 mmmm", |f| parallel(f, Parallel::Add8, UNSIGNED, LaneResult::Saturates)),
    row("UQSUB8 T1",   "11111010 1 100 nnnn 1111 dddd 0 101 mmmm", |f| parallel(f, Parallel::Sub8, UNSIGNED, LaneResult::Saturates)),
    row("UHADD16 T1",  "11111010 1 001 nnnn 1111 dddd 0 110 mmmm", |f| parallel(f, Parallel::Add16, UNSIGNED, LaneResult::Halves)),
    row("UHASX T1",    "11111010 1 010 nnnn 1111 dddd 0 110 mmmm", |f| parallel(f, Parallel::Asx, UNSIGNED, LaneResult::Halves)),
    row("UHSAX T1",    "11111010 1 110 nnnn 1111 dddd 0 110 mmmm", |f| parallel(f, Parallel::Sax, UNSIGNED, LaneResult::Halves)),
    row("UHSUB16 T1",  "11111010 1 101 nnnn 1111 dddd 0 110 mmmm", |f| parallel(f, Parallel::Sub16, UNSIGNED, LaneResult::Halves)),
    row("UHADD8 T1",   "11111010 1 000 nnnn 1111 dddd 0 110 mmmm", |f| parallel(f, Parallel::Add8, UNSIGNED, LaneResult::Halves)),
    row("UHSUB8 T1",   "11111010 1 100 nnnn 1111 dddd 0 110 mmmm", |f| parallel(f, Parallel::Sub8, UNSIGNED, LaneResult::Halves)),

    row("QADD T1",     "11111010 1 000 nnnn 1111 dddd 1000 mmmm", |f| dsp(f, Dsp::Saturating { doubles: false, subtracts: false })),
    row("QDADD T1",    "11111010 1 000 nnnn 1111 dddd 1001 mmmm", |f| dsp(f, Dsp::Saturating { doubles: true, subtracts: false })),
    row("QSUB T1",     "11111010 1 000 nnnn 1111 dddd 1010 mmmm", |f| dsp(f, Dsp::Saturating { doubles: false, subtracts: true })),
    row("QDSUB T1",    "11111010 1 000 nnnn 1111 dddd 1011 mmmm", |f| dsp(f, Dsp::Saturating { doubles: true, subtracts: true })),
    row("SEL T1",      "11111010 1 010 nnnn 1111 dddd 1000 mmmm", |f| dsp(f, Dsp::Sel)),
    row("PKHBT, PKHTB T1", "1110101 0110 0 nnnn 0 iii dddd ii T 0 mmmm", pack_halfwords),
    row("SSAT16 T1",   "11110 0 1 10010 nnnn 0 000 dddd 0000 ssss", |f| dsp(f, Dsp::Saturate16 { is_signed: true, saturate_to: f.get("s") as u8 + 1 })),
    row("USAT16 T1",   "11110 0 1 11010 nnnn 0 000 dddd 0000 ssss", |f| dsp(f, Dsp::Saturate16 { is_signed: false, saturate_to: f.get("s") as u8 })),

    row("SXTAH T1",    "11111010 0 000 nnnn 1111 dddd 10 rr mmmm", |f| extend(f, Width::SignedHalfword)),
    row("UXTAH T1",    "11111010 0 001 nnnn 1111 dddd 10 rr mmmm", |f| extend(f, Width::Halfword)),
    row("SXTB16 T1",   "11111010 0 010 1111 1111 dddd 10 rr mmmm", |f| extend16(f, Width::SignedByte)),
    row("SXTAB16 T1",  "11111010 0 010 nnnn 1111 dddd 10 rr mmmm", |f| extend16(f, Width::SignedByte)),
    row("UXTB16 T1",   "11111010 0 011 1111 1111 dddd 10 rr mmmm", |f| extend16(f, Width::Byte)),
    row("UXTAB16 T1",  "11111010 0 011 nnnn 1111 dddd 10 rr mmmm", |f| extend16(f, Width::Byte)),
    row("SXTAB T1",    "11111010 0 100 nnnn 1111 dddd 10 rr mmmm", |f| extend(f, Width::SignedByte)),
    row("UXTAB T1",    "11111010 0 101 nnnn 1111 dddd 10 rr mmmm", |f| extend(f, Width::Byte)),

    row("SMULxy T1",   "11111011 0 001 nnnn 1111 dddd 00 NM mmmm", |f| dsp(f, Dsp::Smlaxy { n_high: f.is_set("N"), m_high: f.is_set("M") })),
    row("SMLAxy T1",   "11111011 0 001 nnnn aaaa dddd 00 NM mmmm", |f| dsp(f, Dsp::Smlaxy { n_high: f.is_set("N"), m_high: f.is_set("M") })),
    row("SMUAD T1",    "11111011 0 010 nnnn 1111 dddd 000 M mmmm", |f| dsp(f, Dsp::Dual { m_swap: f.is_set("M"), subtracts: false })),
    row("SMLAD T1",    "11111011 0 010 nnnn aaaa dddd 000 M mmmm", |f| dsp(f, Dsp::Dual { m_swap: f.is_set("M"), subtracts: false })),
    row("SMULWy T1",   "11111011 0 011 nnnn 1111 dddd 000 M mmmm", |f| dsp(f, Dsp::Smlawy { m_high: f.is_set("M") })),
    row("SMLAWy T1",   "11111011 0 011 nnnn aaaa dddd 000 M mmmm", |f| dsp(f, Dsp::Smlawy { m_high: f.is_set("M") })),
    row("SMUSD T1",    "11111011 0 100 nnnn 1111 dddd 000 M mmmm", |f| dsp(f, Dsp::Dual { m_swap: f.is_set("M"), subtracts: true })),
    row("SMLSD T1",    "11111011 0 100 nnnn aaaa dddd 000 M mmmm", |f| dsp(f, Dsp::Dual { m_swap: f.is_set("M"), subtracts: true })),
    row("SMMUL T1",    "11111011 0 101 nnnn 1111 dddd 000 R mmmm", |f| dsp(f, Dsp::MostSignificant { round: f.is_set("R"), subtracts: false })),
    row("SMMLA T1",    "11111011 0 101 nnnn aaaa dddd 000 R mmmm", |f| dsp(f, Dsp::MostSignificant { round: f.is_set("R"), subtracts: false })),
    row("SMMLS T1",    "11111011 0 110 nnnn aaaa dddd 000 R mmmm", |f| dsp(f, Dsp::MostSignificant { round: f.is_set("R"), subtracts: true })),
    row("USAD8 T1",    "11111011 0 111 nnnn 1111 dddd 0000 mmmm", |f| dsp(f, Dsp::Usada8)),
    row("USADA8 T1",   "11111011 0 111 nnnn aaaa dddd 0000 mmmm", |f| dsp(f, Dsp::Usada8)),

    row("SMLALxy T1",  "11111011 1 100 nnnn aaaa dddd 10 NM mmmm", |f| long(f, Dsp::Smlalxy { n_high: f.is_set("N"), m_high: f.is_set("M") })),
    row("SMLALD T1",   "11111011 1 100 nnnn aaaa dddd 110 M mmmm", |f| long(f, Dsp::DualLong { m_swap: f.is_set("M"), subtracts: false })),
    row("SMLSLD T1",   "11111011 1 101 nnnn aaaa dddd 110 M mmmm", |f| long(f, Dsp::DualLong { m_swap: f.is_set("M"), subtracts: true })),
    row("UMAAL T1",    "11111011 1 110 nnnn aaaa dddd 0110 mmmm", |f| long(f, Dsp::Umaal)),
];

fn dsp(f: &Fields, operation: Dsp) -> Option<Instruction> {
    let (d, n, m, a) = (reg(f, "d")?, reg(f, "n")?, reg(f, "m")?, reg(f, "a")?);
    Some(Instruction::Dsp { operation, d, n, m, a })
}

fn long(f: &Fields, operation: Dsp) -> Option<Instruction> {
    require(f.get("a") != f.get("d")).and(dsp(f, operation))
}

fn parallel(
    f: &Fields,
    operation: Parallel,
    is_signed: bool,
    result: LaneResult,
) -> Option<Instruction> {
    dsp(f, Dsp::Parallel { operation, is_signed, result })
}

fn extend16(f: &Fields, width: Width) -> Option<Instruction> {
    dsp(f, Dsp::Extend16 { width, rotation: f.get("r") as u8 * 8 })
}

fn pack_halfwords(f: &Fields) -> Option<Instruction> {
    let (tbform, imm5) = (f.is_set("T"), f.get("i") as u8);
    // ASR #32, which is encoded as 0, equals ASR #31.
    dsp(f, Dsp::Pkh { tbform, shift_n: if tbform && imm5 == 0 { 31 } else { imm5 } })
}
