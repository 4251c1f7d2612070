//! The instructions of the DSP extension.

use super::alu::saturate;
use super::instruction::{Dsp, LaneResult, Parallel, Reg};
use super::registers::Registers;
use crate::encoding::sign_extend;

/// The signed top or bottom halfword of `value`.
fn get_halfword(value: u32, is_high: bool) -> i64 {
    i64::from((if is_high { value >> 16 } else { value }) as i16)
}

/// The sum or the difference of the products of the two halfword pairs.
fn multiply_dual(x: u32, y: u32, m_swap: bool, subtracts: bool) -> i64 {
    let low = get_halfword(x, false) * get_halfword(y, m_swap);
    let high = get_halfword(x, true) * get_halfword(y, !m_swap);
    if subtracts { low - high } else { low + high }
}

fn pack_halfwords(low: u32, high: u32) -> u32 {
    low & 0xffff | high << 16
}

impl Registers {
    #[inline(never)]
    pub fn execute_dsp(&mut self, operation: Dsp, d: Reg, n: Reg, m: Reg, a: Reg) {
        let (x, y) = (self[n], self[m]);
        let signed = |value: u32| i64::from(value as i32);
        let addend = signed(self[a]);
        self[d] = match operation {
            Dsp::Parallel { operation, is_signed, result } => {
                self.add_parallel(operation, is_signed, result, x, y)
            }
            Dsp::Saturating { doubles, subtracts } => {
                let term =
                    signed(self.saturate_setting_q(signed(x) << u8::from(doubles), 32, true));
                self.saturate_setting_q(signed(y) + if subtracts { -term } else { term }, 32, true)
            }
            Dsp::Sel => {
                let mask =
                    u32::from_le_bytes([0, 1, 2, 3].map(|lane| (self.ge >> lane & 1) * 0xff));
                x & mask | y & !mask
            }
            Dsp::Pkh { tbform: false, shift_n } => pack_halfwords(x, y << shift_n >> 16),
            Dsp::Pkh { tbform: true, shift_n } => {
                pack_halfwords((y as i32 >> shift_n) as u32, x >> 16)
            }
            Dsp::Extend16 { width, rotation } => {
                let rotated = y.rotate_right(rotation.into());
                let add_lane =
                    |shift: u32| (x >> shift).wrapping_add(width.extend(rotated >> shift));
                pack_halfwords(add_lane(0), add_lane(16))
            }
            Dsp::Saturate16 { is_signed, saturate_to } => pack_halfwords(
                self.saturate_setting_q(get_halfword(x, false), saturate_to, is_signed),
                self.saturate_setting_q(get_halfword(x, true), saturate_to, is_signed),
            ),
            Dsp::Usada8 => std::iter::zip(x.to_le_bytes(), y.to_le_bytes())
                .fold(self[a], |sum, (x, y)| sum.wrapping_add(x.abs_diff(y).into())),
            Dsp::Smlaxy { n_high, m_high } => {
                self.truncate_setting_q(get_halfword(x, n_high) * get_halfword(y, m_high) + addend)
            }
            Dsp::Smlawy { m_high } => {
                self.truncate_setting_q(((signed(x) * get_halfword(y, m_high)) >> 16) + addend)
            }
            Dsp::Dual { m_swap, subtracts } => {
                self.truncate_setting_q(multiply_dual(x, y, m_swap, subtracts) + addend)
            }
            Dsp::MostSignificant { round, subtracts } => {
                let product = signed(x) * signed(y);
                let sum = (addend << 32).wrapping_add(if subtracts { -product } else { product });
                (sum.wrapping_add(i64::from(round) << 31) >> 32) as u32
            }
            Dsp::Smlalxy { n_high, m_high } => {
                self.accumulate_long(d, a, get_halfword(x, n_high) * get_halfword(y, m_high))
            }
            Dsp::DualLong { m_swap, subtracts } => {
                self.accumulate_long(d, a, multiply_dual(x, y, m_swap, subtracts))
            }
            Dsp::Umaal => {
                let (low, high) = x.carrying_mul_add(y, self[d], self[a]);
                self[a] = low;
                high
            }
        };
    }

    fn saturate_setting_q(&mut self, value: i64, bit_count: u8, is_signed: bool) -> u32 {
        let (result, is_saturated) = saturate(value, bit_count, is_signed);
        self.q |= is_saturated;
        result
    }

    fn truncate_setting_q(&mut self, value: i64) -> u32 {
        self.q |= i32::try_from(value).is_err();
        value as u32
    }

    /// Adds `term` to RdHi:RdLo, writes RdLo, and returns the value for RdHi.
    fn accumulate_long(&mut self, d_hi: Reg, d_lo: Reg, term: i64) -> u32 {
        let sum = (i64::from(self[d_hi]) << 32 | i64::from(self[d_lo])).wrapping_add(term);
        self[d_lo] = sum as u32;
        (sum >> 32) as u32
    }

    fn add_parallel(
        &mut self,
        operation: Parallel,
        is_signed: bool,
        lane_result: LaneResult,
        x: u32,
        y: u32,
    ) -> u32 {
        // Bit `lane` of `subtracting_lanes` is set if that lane subtracts.
        let (width, subtracting_lanes, y) = match operation {
            Parallel::Add16 => (16, 0b00, y),
            Parallel::Asx => (16, 0b01, y.rotate_right(16)),
            Parallel::Sax => (16, 0b10, y.rotate_right(16)),
            Parallel::Sub16 => (16, 0b11, y),
            Parallel::Add8 => (8, 0b0000, y),
            Parallel::Sub8 => (8, 0b1111, y),
        };
        let mask = (1 << width) - 1;
        let (mut result, mut ge) = (0, 0);
        for lane in 0..32 / width {
            let shift = lane * width;
            let [x, y] = [x >> shift, y >> shift].map(|value| {
                i64::from((if is_signed { sign_extend(value, width) } else { value & mask }) as i32)
            });
            let subtracts = subtracting_lanes >> lane & 1 == 1;
            let sum = if subtracts { x - y } else { x + y };
            if sum >= if is_signed || subtracts { 0 } else { 1 << width } {
                ge |= ((1 << (width / 8)) - 1) << (shift / 8);
            }
            let value = match lane_result {
                LaneResult::SetsGe => sum as u32,
                LaneResult::Saturates => saturate(sum, width as u8, is_signed).0,
                LaneResult::Halves => (sum >> 1) as u32,
            };
            result |= (value & mask) << shift;
        }
        if lane_result == LaneResult::SetsGe {
            self.ge = ge;
        }
        result
    }
}
