//! A6.4 to A6.6: the encodings of FPv4-SP.

use super::Table;
use super::operands::{apply_sign, offset_aligned_pc, reg};
use crate::arm::instruction::{FixedPoint, Fp, FpArithmetic, Instruction, Reg};
use crate::encoding::{Fields, require, row};

const CHAINED: bool = false;
const FUSED: bool = true;

#[rustfmt::skip]
pub const TABLE: Table = &[
    row("VMLA T1",  "11101110 0D00 nnnn dddd 1010 N0M0 mmmm", |f| accumulate(f, CHAINED, false, false)),
    row("VMLS T1",  "11101110 0D00 nnnn dddd 1010 N1M0 mmmm", |f| accumulate(f, CHAINED, true, false)),
    row("VNMLS T1", "11101110 0D01 nnnn dddd 1010 N0M0 mmmm", |f| accumulate(f, CHAINED, false, true)),
    row("VNMLA T1", "11101110 0D01 nnnn dddd 1010 N1M0 mmmm", |f| accumulate(f, CHAINED, true, true)),
    row("VMUL T1",  "11101110 0D10 nnnn dddd 1010 N0M0 mmmm", |f| arithmetic(f, FpArithmetic::Vmul)),
    row("VNMUL T2", "11101110 0D10 nnnn dddd 1010 N1M0 mmmm", |f| arithmetic(f, FpArithmetic::Vnmul)),
    row("VADD T1",  "11101110 0D11 nnnn dddd 1010 N0M0 mmmm", |f| arithmetic(f, FpArithmetic::Vadd)),
    row("VSUB T1",  "11101110 0D11 nnnn dddd 1010 N1M0 mmmm", |f| arithmetic(f, FpArithmetic::Vsub)),
    row("VDIV T1",  "11101110 1D00 nnnn dddd 1010 N0M0 mmmm", |f| arithmetic(f, FpArithmetic::Vdiv)),
    row("VFNMS T1", "11101110 1D01 nnnn dddd 1010 N0M0 mmmm", |f| accumulate(f, FUSED, false, true)),
    row("VFNMA T1", "11101110 1D01 nnnn dddd 1010 N1M0 mmmm", |f| accumulate(f, FUSED, true, true)),
    row("VFMA T1",  "11101110 1D10 nnnn dddd 1010 N0M0 mmmm", |f| accumulate(f, FUSED, false, false)),
    row("VFMS T1",  "11101110 1D10 nnnn dddd 1010 N1M0 mmmm", |f| accumulate(f, FUSED, true, false)),

    row("VMOV (immediate) T1",           "11101110 1D11 sbii dddd 1010 0000 iiii", move_immediate),
    row("VMOV (register) T1",            "11101110 1D11 0000 dddd 1010 01M0 mmmm", |f| fp(Fp::Move { d: sd(f), m: sm(f) })),
    row("VABS T1",                       "11101110 1D11 0000 dddd 1010 11M0 mmmm", |f| fp(Fp::Vabs { d: sd(f), m: sm(f) })),
    row("VNEG T1",                       "11101110 1D11 0001 dddd 1010 01M0 mmmm", |f| fp(Fp::Vneg { d: sd(f), m: sm(f) })),
    row("VSQRT T1",                      "11101110 1D11 0001 dddd 1010 11M0 mmmm", |f| arithmetic(f, FpArithmetic::Vsqrt)),
    row("VCVTB, VCVTT T1, from half",    "11101110 1D11 0010 dddd 1010 T1M0 mmmm", |f| fp(Fp::FromHalf { d: sd(f), m: sm(f), lowbit: f.get("T") as u8 * 16 })),
    row("VCVTB, VCVTT T1, to half",      "11101110 1D11 0011 dddd 1010 T1M0 mmmm", |f| fp(Fp::ToHalf { d: sd(f), m: sm(f), lowbit: f.get("T") as u8 * 16 })),
    row("VCMP, VCMPE T1",                "11101110 1D11 0100 dddd 1010 E1M0 mmmm", |f| fp(Fp::Vcmp { d: sd(f), m: Some(sm(f)), quiet_nan_exc: f.is_set("E") })),
    row("VCMP, VCMPE T2",                "11101110 1D11 0101 dddd 1010 E100 0000", |f| fp(Fp::Vcmp { d: sd(f), m: None, quiet_nan_exc: f.is_set("E") })),
    row("VCVT T1, from integer",         "11101110 1D11 1000 dddd 1010 s1M0 mmmm", |f| fp(Fp::FromFixed { d: sd(f), m: sm(f), format: integer(f), round_nearest: false })),
    row("VCVT, VCVTR T1, to integer",    "11101110 1D11 110s dddd 1010 z1M0 mmmm", |f| fp(Fp::ToFixed { d: sd(f), m: sm(f), format: integer(f), round_zero: f.is_set("z") })),
    row("VCVT T1, from fixed-point",     "11101110 1D11 101U dddd 1010 x1j0 iiii", |f| fp(Fp::FromFixed { d: sd(f), m: sd(f), format: fixed_point(f)?, round_nearest: true })),
    row("VCVT T1, to fixed-point",       "11101110 1D11 111U dddd 1010 x1j0 iiii", |f| fp(Fp::ToFixed { d: sd(f), m: sd(f), format: fixed_point(f)?, round_zero: true })),

    row("VMOV (core and single) T1",     "11101110 000o nnnn tttt 1010 N001 0000", |f| move_core(f, f.get("nN"))),
    row("VMOV (core and scalar) T1",     "11101110 00Ho nnnn tttt 1011 0001 0000", |f| move_core(f, f.get("nH"))),
    row("VMOV (two core and single) T1", "11101100 010o uuuu tttt 1010 00M1 mmmm", |f| move_core(f, f.get("mM"))),
    row("VMOV (two core and double) T1", "11101100 010o uuuu tttt 1011 0001 mmmm", |f| move_core(f, f.get("m") * 2)),
    row("VMSR T1",                       "11101110 1110 0001 tttt 1010 0001 0000", |f| fp(Fp::Vmsr { t: reg(f, "t")? })),
    row("VMRS T1",                       "11101110 1111 0001 tttt 1010 0001 0000", |f| fp(Fp::Vmrs { t: reg(f, "t") })),

    row("VSTR T1",                       "1110110 1U000 nnnn dddd 1011 iiiiiiii", |f| single(f, false, 2)),
    row("VSTR T2",                       "1110110 1UD00 nnnn dddd 1010 iiiiiiii", |f| single(f, false, 1)),
    row("VLDR T1",                       "1110110 1U001 nnnn dddd 1011 iiiiiiii", |f| single(f, true, 2)),
    row("VLDR T2",                       "1110110 1UD01 nnnn dddd 1010 iiiiiiii", |f| single(f, true, 1)),
    row("VSTM T1, VPUSH T1",             "1110110 PU0W0 nnnn dddd 1011 00iiiii0", |f| multiple(f, false, f.get("i") * 2)),
    row("VSTM T2, VPUSH T2",             "1110110 PUDW0 nnnn dddd 1010 00iiiiii", |f| multiple(f, false, f.get("i"))),
    row("VLDM T1, VPOP T1",              "1110110 PU0W1 nnnn dddd 1011 00iiiii0", |f| multiple(f, true, f.get("i") * 2)),
    row("VLDM T2, VPOP T2",              "1110110 PUDW1 nnnn dddd 1010 00iiiiii", |f| multiple(f, true, f.get("i"))),
];

fn fp(instruction: Fp) -> Option<Instruction> {
    Some(Instruction::Fp(instruction))
}

/// The index of Sd, or of the low half of Dd.
fn sd(f: &Fields) -> u8 {
    (f.get("d") << 1 | f.get("D")) as u8
}

fn sm(f: &Fields) -> u8 {
    f.get("mM") as u8
}

fn arithmetic(f: &Fields, operation: FpArithmetic) -> Option<Instruction> {
    fp(Fp::Arithmetic { operation, d: sd(f), n: f.get("nN") as u8, m: sm(f) })
}

fn accumulate(
    f: &Fields,
    is_fused: bool,
    negates_product: bool,
    negates_addend: bool,
) -> Option<Instruction> {
    arithmetic(f, FpArithmetic::Accumulate { is_fused, negates_product, negates_addend })
}

/// Expands the constant as the manual's `VFPExpandImm()` does.
fn move_immediate(f: &Fields) -> Option<Instruction> {
    let exponent_prefix = if f.is_set("b") { 0b011111 } else { 0b100000 };
    let imm32 = f.get("s") << 31 | exponent_prefix << 25 | f.get("i") << 19;
    fp(Fp::MoveImmediate { d: sd(f), imm32 })
}

fn integer(f: &Fields) -> FixedPoint {
    FixedPoint { is_signed: f.is_set("s"), size: 32, frac_bits: 0 }
}

fn fixed_point(f: &Fields) -> Option<FixedPoint> {
    let size: u8 = if f.is_set("x") { 32 } else { 16 };
    let frac_bits = size.checked_sub(f.get("ij") as u8)?;
    Some(FixedPoint { is_signed: !f.is_set("U"), size, frac_bits })
}

fn move_core(f: &Fields, n: u32) -> Option<Instruction> {
    let (t, n) = (reg(f, "t")?, n as u8);
    let t2 = if f.contains("u") { Some(reg(f, "u").filter(|_| n < 31)?) } else { None };
    if f.is_set("o") {
        require(t2 != Some(t)).and(fp(Fp::MoveToCore { t, t2, n }))
    } else {
        fp(Fp::MoveFromCore { t, t2, n })
    }
}

fn single(f: &Fields, is_load: bool, count: u8) -> Option<Instruction> {
    let offset = apply_sign(f, f.get("i") * 4);
    let (n, imm32) = match reg(f, "n") {
        Some(n) => (n, offset),
        None if is_load => (Reg::ZERO, offset_aligned_pc(f, offset)),
        None => return None,
    };
    fp(Fp::Transfer { is_load, d: sd(f), count, n, wback_words: 0, imm32 })
}

fn multiple(f: &Fields, is_load: bool, count: u32) -> Option<Instruction> {
    require(count > 0 && u32::from(sd(f)) + count <= 32)?;
    let (imm32, wback_words) = match f.get("PUW") {
        0b010 => (0, 0),
        0b011 => (0, count as i8),
        0b101 => ((count * 4).wrapping_neg(), -(count as i8)),
        _ => return None,
    };
    fp(Fp::Transfer { is_load, d: sd(f), count: count as u8, n: reg(f, "n")?, wback_words, imm32 })
}
