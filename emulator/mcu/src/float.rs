//! IEEE 754 single-precision arithmetic with rounding modes and exception flags.
//!
//! Each operation computes in `f64` a value that rounds as the exact result does, and
//! [`Environment::round`] narrows it. A NaN result is always [`DEFAULT_NAN`]; NaN propagation
//! differs by architecture, and is left to the caller.

pub const SIGN: u32 = 1 << 31;
pub const QUIET: u32 = 1 << 22;
pub const DEFAULT_NAN: u32 = 0x7fc0_0000;

/// Exception flags, at their positions in ARM's FPSCR.
pub mod flag {
    pub const INVALID: u32 = 1;
    pub const DIVIDE_BY_ZERO: u32 = 2;
    pub const OVERFLOW: u32 = 4;
    pub const UNDERFLOW: u32 = 8;
    pub const INEXACT: u32 = 16;
    pub const INPUT_DENORMAL: u32 = 128;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rounding {
    TiesToEven,
    TiesToAway,
    TowardZero,
    TowardPositive,
    TowardNegative,
}

/// A binary interchange format.
#[derive(Clone, Copy)]
pub struct Format {
    pub exponent_bits: u32,
    pub fraction_bits: u32,
    /// False for ARM's alternative half precision, whose largest exponent encodes numbers.
    pub has_infinity: bool,
}

const SINGLE: Format = Format { exponent_bits: 8, fraction_bits: 23, has_infinity: true };

pub fn is_nan(bits: u32) -> bool {
    f32::from_bits(bits).is_nan()
}

pub fn is_signaling_nan(bits: u32) -> bool {
    is_nan(bits) && bits & QUIET == 0
}

pub fn widen(bits: u32) -> f64 {
    f32::from_bits(bits).into()
}

/// Returns the bits of a host `result` if its operation can have raised no flag but inexact.
#[inline(always)]
pub fn accept_ordinary(result: f32) -> Option<u32> {
    (result.abs() > f32::MIN_POSITIVE && result.is_finite()).then_some(result.to_bits())
}

/// Rounds `value` toward zero if the conversion can raise no flag but inexact.
#[inline(always)]
pub fn truncate_ordinary(value: f32, is_signed: bool) -> Option<u32> {
    (value.abs() < 2_147_483_648.0 && (is_signed || value >= 0.0)).then_some(value as i32 as u32)
}

pub struct Environment {
    pub rounding: Rounding,
    pub flushes_to_zero: bool,
    /// RISC-V detects tininess after rounding, and ARM before.
    pub detects_tininess_after_rounding: bool,
    pub flags: u32,
}

impl Environment {
    pub fn add(&mut self, a: u32, b: u32) -> u32 {
        let sum = self.add_rounding_to_odd(widen(a), widen(b));
        self.finish(sum, &[a, b])
    }

    pub fn multiply(&mut self, a: u32, b: u32) -> u32 {
        self.finish(widen(a) * widen(b), &[a, b])
    }

    /// Computes `a * b + c` with one rounding. The product is exact in `f64`.
    pub fn fused_multiply_add(&mut self, a: u32, b: u32, c: u32) -> u32 {
        let product = widen(a) * widen(b);
        if product.is_nan() && !is_nan(a) && !is_nan(b) {
            self.flags |= flag::INVALID;
        }
        let sum = self.add_rounding_to_odd(product, widen(c));
        self.finish(sum, &[a, b, c])
    }

    /// Rounding twice is harmless here and in `square_root`, because 53 >= 2 * 24 + 2.
    pub fn divide(&mut self, a: u32, b: u32) -> u32 {
        if widen(b) == 0.0 && widen(a).is_normal() {
            self.flags |= flag::DIVIDE_BY_ZERO;
        }
        self.finish(widen(a) / widen(b), &[a, b])
    }

    pub fn square_root(&mut self, a: u32) -> u32 {
        self.finish(widen(a).sqrt(), &[a])
    }

    /// Rounds `value` to an integer, saturating to `min..=max`. A NaN gives `None`.
    pub fn convert_to_integer(&mut self, value: f64, min: i64, max: i64) -> Option<i64> {
        let rounded = match self.rounding {
            Rounding::TiesToEven => value.round_ties_even(),
            Rounding::TiesToAway => value.round(),
            Rounding::TowardZero => value.trunc(),
            Rounding::TowardPositive => value.ceil(),
            Rounding::TowardNegative => value.floor(),
        };
        if !(min as f64..=max as f64).contains(&rounded) {
            self.flags |= flag::INVALID;
        } else if rounded != value {
            self.flags |= flag::INEXACT;
        }
        (!value.is_nan()).then(|| (rounded as i64).clamp(min, max))
    }

    /// Sets the last bit of an inexact sum, so that narrowing it rounds as the exact sum does.
    fn add_rounding_to_odd(&self, a: f64, b: f64) -> f64 {
        let sum = a + b;
        if sum == 0.0 && self.rounding == Rounding::TowardNegative {
            return -(-a - b);
        }
        // Knuth's TwoSum gives the rounding error exactly.
        let b_part = sum - a;
        let error = (a - (sum - b_part)) + (b - b_part);
        if !sum.is_finite() || error == 0.0 || sum.to_bits() & 1 == 1 {
            sum
        } else if error > 0.0 {
            sum.next_up()
        } else {
            sum.next_down()
        }
    }

    #[inline]
    fn finish(&mut self, result: f64, operands: &[u32]) -> u32 {
        if !result.is_nan() {
            return self.round_to_single(result);
        }
        let mut operands = operands.iter().copied();
        if operands.clone().any(is_signaling_nan) || !operands.any(is_nan) {
            self.flags |= flag::INVALID;
        }
        DEFAULT_NAN
    }

    #[inline]
    pub fn round_to_single(&mut self, value: f64) -> u32 {
        let normal_range = f64::from(f32::MIN_POSITIVE)..=f64::from(f32::MAX);
        if self.rounding != Rounding::TiesToEven || !normal_range.contains(&value.abs()) {
            return self.round(value, SINGLE);
        }
        let result = value as f32;
        if f64::from(result) != value {
            self.flags |= flag::INEXACT;
        }
        result.to_bits()
    }

    /// Returns the encoding in `format` of `value`, which is neither a NaN nor an `f64` subnormal.
    pub fn round(&mut self, value: f64, format: Format) -> u32 {
        let Format { exponent_bits, fraction_bits, has_infinity } = format;
        let is_negative = value.is_sign_negative();
        let sign_bit = 1 << (exponent_bits + fraction_bits);
        let sign = if is_negative { sign_bit } else { 0 };
        let infinity = sign_bit - (1 << fraction_bits);
        if value == 0.0 {
            return sign;
        }
        if value.is_infinite() && has_infinity {
            return sign | infinity;
        }
        let bias = (1 << (exponent_bits - 1)) - 1;
        let exponent = (value.to_bits() >> 52 & 0x7ff) as i32 - 1023 + bias;
        let significand = value.to_bits() & ((1 << 52) - 1) | 1 << 52;
        if exponent < 1 && self.flushes_to_zero {
            self.flags |= flag::UNDERFLOW;
            return sign;
        }
        let normal_shift = 52 - fraction_bits;
        let shift = (normal_shift + (1 - exponent).max(0) as u32).min(63);
        let (rounded, is_inexact) = self.shift_right_rounding(significand, shift, is_negative);
        // The implicit bit of `rounded`, and any carry out of it, add to the exponent field.
        let magnitude = (((exponent - 1).max(0) as u64) << fraction_bits) + rounded;
        if !has_infinity && magnitude >= sign_bit.into() {
            self.flags |= flag::INVALID;
            return sign | (sign_bit - 1);
        }
        if has_infinity && magnitude >= infinity.into() {
            self.flags |= flag::OVERFLOW | flag::INEXACT;
            let rounds_to_infinity = self.shift_right_rounding(3, 2, is_negative).0 == 1;
            return sign | if rounds_to_infinity { infinity } else { infinity - 1 };
        }
        if is_inexact {
            let (unbounded, _) = self.shift_right_rounding(significand, normal_shift, is_negative);
            let carry = self.detects_tininess_after_rounding && unbounded >> fraction_bits > 1;
            let is_tiny = exponent + i32::from(carry) < 1;
            self.flags |= flag::INEXACT | if is_tiny { flag::UNDERFLOW } else { 0 };
        }
        sign | magnitude as u32
    }

    /// Returns `magnitude >> shift` rounded, and whether it is inexact.
    fn shift_right_rounding(&self, magnitude: u64, shift: u32, is_negative: bool) -> (u64, bool) {
        let (quotient, remainder) = (magnitude >> shift, magnitude & ((1 << shift) - 1));
        let half = 1 << (shift - 1);
        let rounds_up = match self.rounding {
            Rounding::TiesToEven => remainder > half || (remainder == half && quotient & 1 == 1),
            Rounding::TiesToAway => remainder >= half,
            Rounding::TowardZero => false,
            Rounding::TowardPositive => remainder != 0 && !is_negative,
            Rounding::TowardNegative => remainder != 0 && is_negative,
        };
        (quotient + u64::from(rounds_up), remainder != 0)
    }
}
