//! Cycle counts, after the instruction timing tables of the Cortex-M3 and Cortex-M4 Technical
//! Reference Manuals.
//!
//! A cycle that a pair of instructions saves or loses is charged to the first. A cost then
//! depends only on the code, and not on where a block or a run starts.

use super::Model;
use super::decode::is_32_bit;
use super::instruction::{Fp, FpArithmetic, Instruction, Reg};
use crate::Memory;
use Instruction::*;

pub const EXCEPTION_ENTRY_CYCLES: u64 = 12;
pub const EXCEPTION_RETURN_CYCLES: u64 = 10;
pub const TAIL_CHAIN_CYCLES: u64 = 6;
/// The additional cost of a bit-band write, which is a read and a write on the bus.
pub const BIT_BAND_WRITE_CYCLES: u64 = 1;

/// The cost without pipeline refill, operand-dependent cycles and wait states.
pub fn get_base_cycles(model: Model, instruction: &Instruction) -> u8 {
    let is_m3 = model == Model::CortexM3;
    match *instruction {
        Mla { a, .. } if is_m3 && a != Reg::ZERO => 2,
        Mls { .. } if is_m3 => 2,
        MultiplyLong { accumulates, .. } if is_m3 => 3 + u8::from(accumulates),
        // The write buffer hides the data phase of a store with an immediate offset.
        Store { address, .. } if address.m == Reg::ZERO => 1,
        Store { .. } | Load { .. } | LoadPc { .. } | Ldrex { .. } | Strex { .. } => 2,
        Divide { .. } | Isb => 2,
        Ldrd { .. } | Strd { .. } | TableBranch { .. } => 3,
        Ldm { registers, .. } | Stm { registers, .. } => 1 + registers.count_ones() as u8,
        Instruction::Fp(Fp::Arithmetic { operation, .. }) => match operation {
            FpArithmetic::Vdiv | FpArithmetic::Vsqrt => 14,
            FpArithmetic::Accumulate { .. } => 3,
            _ => 1,
        },
        Instruction::Fp(Fp::MoveToCore { t2, .. } | Fp::MoveFromCore { t2, .. }) => {
            1 + u8::from(t2.is_some())
        }
        Instruction::Fp(Fp::Transfer { count, .. }) => 1 + count,
        _ => 1,
    }
}

/// The manuals' P: the pipeline refill after a taken branch, 1 to 3 cycles.
pub fn get_refill_cycles(instruction: &Instruction, memory: &mut Memory) -> u8 {
    match *instruction {
        B { target } | BConditional { target, .. } | Cbz { target, .. } | Bl { target } => {
            // A 32-bit instruction that is not word-aligned needs a second fetch.
            1 + u8::from(target & 2 != 0 && memory.fetch_halfword(target).is_some_and(is_32_bit))
        }
        LoadPc { .. } | Ldm { .. } | TableBranch { .. } => 3,
        _ => 2,
    }
}

/// The cycle that `instruction`, of `length` bytes, saves (-1) or loses (1) because of `next`.
pub fn get_pairing_cycles(instruction: &Instruction, length: u8, next: &Instruction) -> i8 {
    let next_address = match *next {
        Load { address, .. } | Store { address, .. } => Some(address),
        _ => None,
    };
    let is_address_dependent =
        |register| next_address.map(|address| address.n == register || address.m == register);
    match (*instruction, *next) {
        (BConditional { .. } | Cbz { .. }, _) => 0,
        // IT folds onto a 16-bit instruction.
        (_, It { .. }) if length == 2 => -1,
        // A store that takes one cycle has none to save.
        (Load { .. }, Store { address, .. }) if address.m == Reg::ZERO => 0,
        // The data phase of a load overlaps the address phase of the next load or store.
        (Load { t, .. }, _) if is_address_dependent(t) == Some(false) => -1,
        // No path forwards a data-processing result to address generation.
        (
            Data { d, .. } | Movt { d, .. } | Extend { d, .. } | Ubfx { d, .. } | Mla { d, .. },
            _,
        ) => (is_address_dependent(d) == Some(true)).into(),
        _ => 0,
    }
}

/// The 0 to 10 cycles that SDIV and UDIV add to their minimum of 2. The manuals give only the
/// range; this model produces four quotient bits in each cycle.
pub fn get_division_cycles(dividend: u64, divisor: u64) -> u64 {
    if divisor == 0 || dividend < divisor {
        return 0;
    }
    let quotient_bits = divisor.leading_zeros() - dividend.leading_zeros() + 1;
    u64::from(2 + quotient_bits.div_ceil(4))
}

/// The cycles that a long multiply adds on the Cortex-M3. The manual gives only the ranges, 3 to
/// 5 and 4 to 7; this model adds a cycle for each operand that is wider than 16 bits.
pub fn get_long_multiply_cycles(a: i64, b: i64, accumulates: bool) -> u64 {
    let [is_a_wide, is_b_wide] = [a, b].map(|operand| operand.unsigned_abs() > 0xffff);
    u64::from(is_a_wide) + u64::from(is_b_wide) + u64::from(accumulates && is_a_wide && is_b_wide)
}
