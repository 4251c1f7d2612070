//! A2.2: shifts, addition with flags, saturation and conditions.

use super::instruction::{Opcode, Operand, Reg, Shift};
use super::registers::Registers;

/// The manual's `Shift_C()`. `amount` is in 0..=255.
#[inline(always)]
pub fn shift_c(value: u32, shift: Shift, amount: u32, carry_in: bool) -> (u32, bool) {
    if amount == 0 {
        return (value, carry_in);
    }
    let split_right = |extended: u64| ((extended >> 1) as u32, extended & 1 == 1);
    match shift {
        Shift::Lsl => {
            let extended = u64::from(value) << amount.min(33);
            (extended as u32, extended >> 32 & 1 == 1)
        }
        Shift::Lsr => split_right(u64::from(value) >> (amount - 1).min(32)),
        Shift::Asr => split_right((i64::from(value as i32) >> (amount - 1).min(32)) as u64),
        Shift::Ror => (value.rotate_right(amount), value.rotate_right(amount) >> 31 == 1),
        Shift::Rrx => split_right(u64::from(carry_in) << 32 | u64::from(value)),
    }
}

/// The manual's `SatQ()`: clamps `value` to `bit_count` bits, and returns whether it changed.
#[inline]
pub fn saturate(value: i64, bit_count: u8, is_signed: bool) -> (u32, bool) {
    let limit = 1 << (bit_count - u8::from(is_signed));
    let result = value.clamp(if is_signed { -limit } else { 0 }, limit - 1);
    (result as u32, result != value)
}

/// The manual's `ConditionPassed()`, indexed by `cond:nzcv`.
static CONDITIONS: [bool; 256] = {
    // Bit `nzcv` of each mask is the condition's value.
    let (n, z, c, v) = (0xff00u16, 0xf0f0, 0xcccc, 0xaaaa);
    let (hi, ge) = (c & !z, !(n ^ v));
    let masks = [z, !z, c, !c, n, !n, v, !v, hi, !hi, ge, !ge, ge & !z, !(ge & !z), !0, !0];
    let (mut table, mut index) = ([false; 256], 0);
    while index < table.len() {
        table[index] = masks[index / 16] >> (index % 16) & 1 == 1;
        index += 1;
    }
    table
};

impl Registers {
    #[inline(always)]
    pub fn is_condition_passed(&self, cond: u8) -> bool {
        CONDITIONS[usize::from(cond << 4) | self.nzcv() as usize]
    }

    #[inline(always)]
    pub fn set_nz(&mut self, result: u32) {
        self.n = (result as i32) < 0;
        self.z = result == 0;
    }

    #[inline(always)]
    pub fn process_data(
        &mut self,
        opcode: Opcode,
        setflags: bool,
        d: Reg,
        n: Reg,
        operand: Operand,
    ) {
        let (y, shifter_carry) = match operand {
            Operand::Immediate { imm32, is_rotated } => {
                (imm32, if is_rotated { imm32 >> 31 == 1 } else { self.c })
            }
            Operand::Register { m, shift_t, shift_n } => {
                shift_c(self[m], shift_t, shift_n.into(), self.c)
            }
            Operand::ShiftedByRegister { m, shift_t, s } => {
                shift_c(self[m], shift_t, self[s] & 0xff, self.c)
            }
        };
        let x = self[n];
        let (result, carry, overflow) = match opcode {
            Opcode::And => (x & y, shifter_carry, self.v),
            Opcode::Bic => (x & !y, shifter_carry, self.v),
            Opcode::Orr => (x | y, shifter_carry, self.v),
            Opcode::Orn => (x | !y, shifter_carry, self.v),
            Opcode::Eor => (x ^ y, shifter_carry, self.v),
            Opcode::Add => add(x, y),
            Opcode::Adc => add_with_carry(x, y, self.c),
            Opcode::Sub => subtract(x, y),
            Opcode::Sbc => add_with_carry(x, !y, self.c),
            Opcode::Rsb => subtract(y, x),
        };
        self[d] = result;
        if setflags {
            self.set_nz(result);
            (self.c, self.v) = (carry, overflow);
        }
    }
}

/// The manual's `AddWithCarry()`: returns the sum, the carry and the overflow.
#[inline(always)]
fn add_with_carry(x: u32, y: u32, carry_in: bool) -> (u32, bool, bool) {
    let (result, carry) = x.carrying_add(y, carry_in);
    (result, carry, ((x ^ result) & (y ^ result)) >> 31 == 1)
}

/// `AddWithCarry(x, y, '0')`, in a form that compiles to the host's flags.
#[inline(always)]
fn add(x: u32, y: u32) -> (u32, bool, bool) {
    let (result, carry) = x.overflowing_add(y);
    (result, carry, (x as i32).overflowing_add(y as i32).1)
}

/// `AddWithCarry(x, NOT(y), '1')`, in a form that compiles to the host's flags.
#[inline(always)]
fn subtract(x: u32, y: u32) -> (u32, bool, bool) {
    (x.wrapping_sub(y), x >= y, (x as i32).overflowing_sub(y as i32).1)
}
