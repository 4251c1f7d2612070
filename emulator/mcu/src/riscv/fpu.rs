//! The F extension.

use std::num::FpCategory;

use super::Hart;
use super::csr::MSTATUS_FS;
use super::instruction::{Float, FloatOperation, Reg};
use crate::Fault;
use crate::encoding::require;
use crate::float::{self, DEFAULT_NAN, Environment, Rounding, SIGN, flag, widen};

const DYNAMIC_ROUNDING: u8 = 7;
const ROUND_TOWARD_ZERO: u8 = 1;
const FFLAGS_NX: u32 = 1;

/// Returns the result of FCLASS.S.
fn classify(bits: u32) -> u32 {
    let (negative_bit, positive_bit) = match f32::from_bits(bits).classify() {
        FpCategory::Infinite => (0, 7),
        FpCategory::Normal => (1, 6),
        FpCategory::Subnormal => (2, 5),
        FpCategory::Zero => (3, 4),
        FpCategory::Nan if float::is_signaling_nan(bits) => (8, 8),
        FpCategory::Nan => (9, 9),
    };
    1 << if bits & SIGN != 0 { negative_bit } else { positive_bit }
}

/// Returns the result of FMIN.S or FMAX.S, for which -0.0 is less than +0.0.
fn select_extreme(a: u32, b: u32, is_maximum: bool) -> u32 {
    match (float::is_nan(a), float::is_nan(b)) {
        (true, true) => DEFAULT_NAN,
        (true, false) => b,
        (false, true) => a,
        _ if widen(a).total_cmp(&widen(b)).is_gt() == is_maximum => a,
        _ => b,
    }
}

impl Hart {
    pub(super) fn check_fpu_enabled(&self) -> Result<(), Fault> {
        if self.csrs.mstatus & MSTATUS_FS == 0 { Err(Fault::NoCoprocessor) } else { Ok(()) }
    }

    pub(super) fn write_float_register(&mut self, index: u8, bits: u32) {
        self.f[usize::from(index)] = bits;
        self.csrs.mstatus |= MSTATUS_FS;
    }

    /// The fast path of [`Self::execute_float`]. With the default rounding and the sticky inexact
    /// flag already set, an ordinary result is the host's, and changes no flag.
    #[inline(always)]
    pub(super) fn try_execute_float(&mut self, instruction: &Float) -> Option<()> {
        use FloatOperation::*;
        let Float { operation, rd, rs1, rs2, rm, .. } = *instruction;
        let csrs = &self.csrs;
        require(csrs.mstatus & MSTATUS_FS == MSTATUS_FS && csrs.fflags & FFLAGS_NX != 0)?;
        let read = |index: u8| f32::from_bits(self.f[usize::from(index) % 32]);
        let (a, b) = (read(rs1), read(rs2));
        let result = match operation {
            FcvtWS | FcvtWuS if rm == ROUND_TOWARD_ZERO => {
                let integer = float::truncate_ordinary(a, matches!(operation, FcvtWS))?;
                self.x[Reg::from_destination(rd.into())] = integer;
                return Some(());
            }
            _ if rm != 0 && (rm != DYNAMIC_ROUNDING || csrs.frm != 0) => return None,
            Fadd => a + b,
            Fsub => a - b,
            Fmul => a * b,
            Fdiv => a / b,
            _ => return None,
        };
        self.f[usize::from(rd) % 32] = float::accept_ordinary(result)?;
        Some(())
    }

    #[inline(never)]
    pub(super) fn execute_float(&mut self, instruction: Float) -> Result<(), Fault> {
        use FloatOperation::*;
        self.check_fpu_enabled()?;
        let Float { operation, rd, rs1, rs2, rs3, rm } = instruction;
        let rounding = match if rm == DYNAMIC_ROUNDING { self.csrs.frm } else { rm.into() } {
            0 => Rounding::TiesToEven,
            1 => Rounding::TowardZero,
            2 => Rounding::TowardNegative,
            3 => Rounding::TowardPositive,
            4 => Rounding::TiesToAway,
            _ => return Err(Fault::UndefinedInstruction),
        };
        let mut environment = Environment {
            rounding,
            flushes_to_zero: false,
            detects_tininess_after_rounding: true,
            flags: 0,
        };
        let [a, b, c] = [rs1, rs2, rs3].map(|index| self.f[usize::from(index)]);
        let integer = self.x[Reg(rs1)];
        let is_invalid = match operation {
            Fmin | Fmax | Feq => float::is_signaling_nan(a) || float::is_signaling_nan(b),
            Flt | Fle => float::is_nan(a) || float::is_nan(b),
            _ => false,
        };
        if is_invalid {
            environment.flags = flag::INVALID;
        }
        let mut convert =
            |min, max| environment.convert_to_integer(widen(a), min, max).unwrap_or(max) as u32;
        let result = match operation {
            FcvtWS => convert(i32::MIN.into(), i32::MAX.into()),
            FcvtWuS => convert(0, u32::MAX.into()),
            Fmadd => environment.fused_multiply_add(a, b, c),
            Fmsub => environment.fused_multiply_add(a, b, c ^ SIGN),
            Fnmsub => environment.fused_multiply_add(a ^ SIGN, b, c),
            Fnmadd => environment.fused_multiply_add(a ^ SIGN, b, c ^ SIGN),
            Fadd => environment.add(a, b),
            Fsub => environment.add(a, b ^ SIGN),
            Fmul => environment.multiply(a, b),
            Fdiv => environment.divide(a, b),
            Fsqrt => environment.square_root(a),
            Fsgnj => a & !SIGN | b & SIGN,
            Fsgnjn => a & !SIGN | !b & SIGN,
            Fsgnjx => a ^ b & SIGN,
            Fmin => select_extreme(a, b, false),
            Fmax => select_extreme(a, b, true),
            FmvXW => a,
            Feq => (widen(a) == widen(b)).into(),
            Flt => (widen(a) < widen(b)).into(),
            Fle => (widen(a) <= widen(b)).into(),
            Fclass => classify(a),
            FcvtSW => environment.round_to_single((integer as i32).into()),
            FcvtSWu => environment.round_to_single(integer.into()),
            FmvWX => integer,
        };
        if matches!(operation, FcvtWS | FcvtWuS | FmvXW | Feq | Flt | Fle | Fclass) {
            self.x[Reg::from_destination(rd.into())] = result;
        } else {
            self.write_float_register(rd, result);
        }
        if environment.flags != 0 {
            // `fflags` has the five IEEE 754 flags in the reverse of ARM's order.
            self.csrs.fflags |= environment.flags.reverse_bits() >> 27;
            self.csrs.mstatus |= MSTATUS_FS;
        }
        Ok(())
    }
}
