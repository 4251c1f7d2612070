//! A2.5: the single-precision floating-point unit.

use std::cmp::Ordering;

use super::CortexM;
use super::instruction::{FixedPoint, Fp, FpArithmetic};
use super::registers::FPSCR_MASK;
use crate::encoding::{require, sign_extend};
use crate::float::{self, DEFAULT_NAN, Environment, Format, QUIET, Rounding, SIGN, flag, widen};
use crate::machine::Machine;
use crate::{Bus, Fault};

const FPSCR_AHP: u32 = 1 << 26;
const FPSCR_DN: u32 = 1 << 25;
const FPSCR_FZ: u32 = 1 << 24;
const FPSCR_RMODE: u32 = 3 << 22;
/// AHP, DN, FZ and RMode.
pub const FPSCR_CONTROL_MASK: u32 = 0x07c0_0000;

/// The manual's floating-point functions, under one value of FPSCR.
struct Fpu {
    environment: Environment,
    fpscr: u32,
}

impl Fpu {
    fn new(fpscr: u32) -> Self {
        use Rounding::*;
        let environment = Environment {
            rounding: [TiesToEven, TowardPositive, TowardNegative, TowardZero]
                [fpscr as usize >> 22 & 3],
            flushes_to_zero: fpscr & FPSCR_FZ != 0,
            detects_tininess_after_rounding: false,
            flags: 0,
        };
        Self { environment, fpscr }
    }

    /// The flush-to-zero part of `FPUnpack()`.
    fn unpack(&mut self, bits: u32) -> u32 {
        if self.environment.flushes_to_zero && f32::from_bits(bits).is_subnormal() {
            self.environment.flags |= flag::INPUT_DENORMAL;
            return bits & SIGN;
        }
        bits
    }

    /// `FPProcessNaNs()`: a NaN result is the first signaling operand, or else the first quiet one.
    fn process_nans(&self, result: u32, operands: &[u32]) -> u32 {
        if result != DEFAULT_NAN || self.fpscr & FPSCR_DN != 0 {
            return result;
        }
        let find = |predicate: fn(u32) -> bool| operands.iter().find(|bits| predicate(**bits));
        find(float::is_signaling_nan).or(find(float::is_nan)).map_or(result, |nan| nan | QUIET)
    }

    #[inline(always)]
    fn apply(
        &mut self,
        x: u32,
        y: u32,
        function: impl FnOnce(&mut Environment, u32, u32) -> u32,
    ) -> u32 {
        let (x, y) = (self.unpack(x), self.unpack(y));
        let result = function(&mut self.environment, x, y);
        self.process_nans(result, &[x, y])
    }

    /// `FPMulAdd()`.
    fn multiply_add(&mut self, addend: u32, x: u32, y: u32) -> u32 {
        let [addend, x, y] = [addend, x, y].map(|bits| self.unpack(bits));
        let result = self.environment.fused_multiply_add(x, y, addend);
        let is_invalid_product =
            (widen(x) * widen(y)).is_nan() && !float::is_nan(x) && !float::is_nan(y);
        if is_invalid_product && !float::is_signaling_nan(addend) {
            return DEFAULT_NAN;
        }
        self.process_nans(result, &[addend, x, y])
    }

    fn compute(&mut self, operation: FpArithmetic, destination: u32, x: u32, y: u32) -> u32 {
        match operation {
            FpArithmetic::Vadd => self.apply(x, y, Environment::add),
            FpArithmetic::Vsub => {
                self.apply(x, y, |environment, x, y| environment.add(x, y ^ SIGN))
            }
            FpArithmetic::Vmul => self.apply(x, y, Environment::multiply),
            FpArithmetic::Vnmul => self.apply(x, y, Environment::multiply) ^ SIGN,
            FpArithmetic::Vdiv => self.apply(x, y, Environment::divide),
            FpArithmetic::Vsqrt => self.apply(y, y, |environment, y, _| environment.square_root(y)),
            FpArithmetic::Accumulate { is_fused, negates_product, negates_addend } => {
                let addend = destination ^ u32::from(negates_addend) << 31;
                let product_sign = u32::from(negates_product) << 31;
                if is_fused {
                    return self.multiply_add(addend, x ^ product_sign, y);
                }
                let product = self.apply(x, y, Environment::multiply);
                self.apply(addend, product ^ product_sign, Environment::add)
            }
        }
    }

    /// `FPCompare()`: returns N, Z, C and V.
    fn compare(&mut self, x: u32, y: u32, quiet_nan_exc: bool) -> u32 {
        match widen(self.unpack(x)).partial_cmp(&widen(self.unpack(y))) {
            Some(Ordering::Equal) => 0b0110,
            Some(Ordering::Less) => 0b1000,
            Some(Ordering::Greater) => 0b0010,
            None => {
                if quiet_nan_exc || float::is_signaling_nan(x) || float::is_signaling_nan(y) {
                    self.environment.flags |= flag::INVALID;
                }
                0b0011
            }
        }
    }

    /// `FPToFixed()`.
    fn convert_to_fixed(&mut self, bits: u32, format: FixedPoint) -> u32 {
        let value = widen(self.unpack(bits)) * (1u64 << format.frac_bits) as f64;
        let limit = 1 << (format.size - u8::from(format.is_signed));
        let min = if format.is_signed { -limit } else { 0 };
        self.environment.convert_to_integer(value, min, limit - 1).unwrap_or(0) as u32
    }

    /// `FixedToFP()`.
    fn convert_from_fixed(&mut self, bits: u32, format: FixedPoint) -> u32 {
        let integer = if format.is_signed {
            f64::from(sign_extend(bits, format.size.into()) as i32)
        } else {
            f64::from(bits & u32::MAX >> (32 - format.size))
        };
        self.environment.round_to_single(integer / (1u64 << format.frac_bits) as f64)
    }

    /// `FPSingleToHalf()`.
    fn convert_to_half(&mut self, bits: u32) -> u32 {
        let (bits, has_infinity) = (self.unpack(bits), self.fpscr & FPSCR_AHP == 0);
        if !float::is_nan(bits) {
            self.environment.flushes_to_zero = false;
            let format = Format { exponent_bits: 5, fraction_bits: 10, has_infinity };
            return self.environment.round(widen(bits), format);
        }
        if !has_infinity || float::is_signaling_nan(bits) {
            self.environment.flags |= flag::INVALID;
        }
        if !has_infinity {
            return bits >> 16 & 0x8000;
        }
        let nan = self.process_nans(DEFAULT_NAN, &[bits]);
        nan >> 16 & 0x8000 | nan >> 13 & 0x7fff
    }

    /// `FPHalfToSingle()`.
    fn convert_from_half(&mut self, half: u32) -> u32 {
        let (sign, exponent, fraction) = (half >> 15 << 31, half >> 10 & 0x1f, half & 0x3ff);
        if exponent == 0 {
            return sign | (fraction as f32 / (1 << 24) as f32).to_bits();
        }
        if exponent < 0x1f || self.fpscr & FPSCR_AHP != 0 {
            return sign | (exponent + 127 - 15) << 23 | fraction << 13;
        }
        let bits = sign | 0xff << 23 | fraction << 13;
        if float::is_signaling_nan(bits) {
            self.environment.flags |= flag::INVALID;
        }
        if fraction == 0 { bits } else { self.process_nans(DEFAULT_NAN, &[bits]) }
    }
}

impl CortexM {
    /// The fast path of [`Self::execute_fp`]. With the default mode and the sticky inexact flag
    /// already set, an ordinary result is the host's, and changes no flag.
    #[inline(always)]
    pub(super) fn try_execute_fp(
        &mut self,
        instruction: &Fp,
        machine: &mut Machine,
        cycle: &mut u64,
    ) -> Option<()> {
        let r = &mut self.registers;
        let has_default_mode = r.fpscr & (FPSCR_FZ | FPSCR_RMODE | flag::INEXACT) == flag::INEXACT;
        require(has_default_mode && r.is_fp_context_active && self.scb.is_fpu_enabled(false))?;
        let index = |register: u8| usize::from(register) % 32;
        let read = |register| f32::from_bits(r.s[index(register)]);
        match *instruction {
            Fp::Arithmetic { operation, d, n, m } => {
                r.s[index(d)] = float::accept_ordinary(match operation {
                    FpArithmetic::Vadd => read(n) + read(m),
                    FpArithmetic::Vsub => read(n) - read(m),
                    FpArithmetic::Vmul => read(n) * read(m),
                    FpArithmetic::Vdiv => read(n) / read(m),
                    _ => return None,
                })?;
            }
            Fp::ToFixed {
                d,
                m,
                format: FixedPoint { size: 32, frac_bits: 0, is_signed },
                round_zero: true,
            } => {
                r.s[index(d)] = float::truncate_ordinary(read(m), is_signed)?;
            }
            Fp::MoveImmediate { d, imm32 } => r.s[index(d)] = imm32,
            Fp::Move { d, m } => r.s[index(d)] = r.s[index(m)],
            Fp::MoveToCore { t, t2: None, n } => r[t] = r.s[index(n)],
            Fp::MoveFromCore { t, t2: None, n } => r.s[index(n)] = r[t],
            Fp::Vmrs { t: None } => r.set_nzcv(r.fpscr),
            Fp::Transfer { is_load, d, count: 1, n, wback_words: 0, imm32 } => {
                let address = r[n].wrapping_add(imm32);
                if is_load {
                    r.s[index(d)] = machine.try_load(address, 4, cycle)?;
                } else {
                    machine.try_store(address, 4, r.s[index(d)], cycle)?;
                }
            }
            _ => return None,
        }
        Some(())
    }

    /// The manual's `ExecuteFPCheck()`.
    fn check_fp_access(&mut self) -> Result<(), Fault> {
        if !self.scb.is_fpu_enabled(self.registers.is_privileged()) {
            return Err(Fault::NoCoprocessor);
        }
        let r = &mut self.registers;
        if !r.is_fp_context_active && self.scb.preserves_fp_state() {
            r.fpscr = r.fpscr & !FPSCR_CONTROL_MASK | self.scb.fpdscr;
            r.is_fp_context_active = true;
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn execute_fp(
        &mut self,
        instruction: Fp,
        machine: &mut Machine,
        bus: &mut dyn Bus,
    ) -> Result<(), Fault> {
        self.check_fp_access()?;
        let mut fpu = Fpu::new(self.registers.fpscr);
        let r = &mut self.registers;
        match instruction {
            Fp::Arithmetic { operation, d, n, m } => {
                r.s[usize::from(d)] = fpu.compute(
                    operation,
                    r.s[usize::from(d)],
                    r.s[usize::from(n)],
                    r.s[usize::from(m)],
                );
            }
            Fp::MoveImmediate { d, imm32 } => r.s[usize::from(d)] = imm32,
            Fp::Move { d, m } => r.s[usize::from(d)] = r.s[usize::from(m)],
            Fp::Vabs { d, m } => r.s[usize::from(d)] = r.s[usize::from(m)] & !SIGN,
            Fp::Vneg { d, m } => r.s[usize::from(d)] = r.s[usize::from(m)] ^ SIGN,
            Fp::Vcmp { d, m, quiet_nan_exc } => {
                let nzcv = fpu.compare(
                    r.s[usize::from(d)],
                    m.map_or(0, |m| r.s[usize::from(m)]),
                    quiet_nan_exc,
                );
                r.fpscr = r.fpscr & 0x0fff_ffff | nzcv << 28;
            }
            Fp::ToFixed { d, m, format, round_zero } => {
                if round_zero {
                    fpu.environment.rounding = Rounding::TowardZero;
                }
                r.s[usize::from(d)] = fpu.convert_to_fixed(r.s[usize::from(m)], format);
            }
            Fp::FromFixed { d, m, format, round_nearest } => {
                if round_nearest {
                    fpu.environment.rounding = Rounding::TiesToEven;
                }
                r.s[usize::from(d)] = fpu.convert_from_fixed(r.s[usize::from(m)], format);
            }
            Fp::ToHalf { d, m, lowbit } => {
                r.s[usize::from(d)] = r.s[usize::from(d)] & !(0xffff << lowbit)
                    | fpu.convert_to_half(r.s[usize::from(m)]) << lowbit;
            }
            Fp::FromHalf { d, m, lowbit } => {
                r.s[usize::from(d)] = fpu.convert_from_half(r.s[usize::from(m)] >> lowbit & 0xffff);
            }
            Fp::MoveToCore { t, t2, n } => {
                r[t] = r.s[usize::from(n)];
                if let Some(t2) = t2 {
                    r[t2] = r.s[usize::from(n + 1)];
                }
            }
            Fp::MoveFromCore { t, t2, n } => {
                r.s[usize::from(n)] = r[t];
                if let Some(t2) = t2 {
                    r.s[usize::from(n + 1)] = r[t2];
                }
            }
            Fp::Vmrs { t: Some(t) } => r[t] = r.fpscr,
            Fp::Vmrs { t: None } => r.set_nzcv(r.fpscr),
            Fp::Vmsr { t } => r.fpscr = r[t] & FPSCR_MASK,
            Fp::Transfer { is_load, d, count, n, wback_words, imm32 } => {
                let mut address = r[n].wrapping_add(imm32);
                for index in usize::from(d)..usize::from(d + count) {
                    if is_load {
                        self.registers.s[index] = self.read_aligned(machine, bus, address, 4)?;
                    } else {
                        self.write_aligned(machine, bus, address, 4, self.registers.s[index])?;
                    }
                    address = address.wrapping_add(4);
                }
                self.registers[n] =
                    self.registers[n].wrapping_add_signed(4 * i32::from(wback_words));
            }
        }
        self.registers.fpscr |= fpu.environment.flags;
        Ok(())
    }
}
