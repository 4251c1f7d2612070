//! Operand decoding that several tables share.

use crate::arm::instruction::{Address, Indexing, Operand, Reg, Shift};
use crate::encoding::Fields;

/// The register in the fields `letters`, unless it is the PC. An absent field is [`Reg::ZERO`].
pub fn reg(f: &Fields, letters: &str) -> Option<Reg> {
    if !f.contains(&letters[..1]) {
        return Some(Reg::ZERO);
    }
    Some(Reg(f.get(letters) as u8)).filter(|register| *register != Reg::PC)
}

/// The value that the instruction reads from the PC.
pub fn read_pc(f: &Fields) -> u32 {
    f.word.address.wrapping_add(4)
}

/// The manual's `Align(PC, 4) + imm32`.
pub fn offset_aligned_pc(f: &Fields, imm32: u32) -> u32 {
    (read_pc(f) & !3).wrapping_add(imm32)
}

pub fn is_in_it_block(f: &Fields) -> bool {
    f.word.state != 0
}

/// Negates `imm32` if the U bit is clear.
pub fn apply_sign(f: &Fields, imm32: u32) -> u32 {
    if f.is_set("U") { imm32 } else { imm32.wrapping_neg() }
}

/// The manual's `DecodeImmShift()`.
pub fn decode_imm_shift(shift_type: u32, imm5: u32) -> (Shift, u8) {
    let imm5 = imm5 as u8;
    match (shift_type, imm5) {
        (0, _) => (Shift::Lsl, imm5),
        (1, 0) => (Shift::Lsr, 32),
        (1, _) => (Shift::Lsr, imm5),
        (2, 0) => (Shift::Asr, 32),
        (2, _) => (Shift::Asr, imm5),
        (_, 0) => (Shift::Rrx, 1),
        _ => (Shift::Ror, imm5),
    }
}

impl Operand {
    pub fn from_constant(imm32: u32) -> Self {
        Self::Immediate { imm32, is_rotated: false }
    }

    pub fn from_register(m: Reg) -> Self {
        Self::Register { m, shift_t: Shift::Lsl, shift_n: 0 }
    }
}

impl Address {
    pub fn from_offset(n: Reg, imm32: u32) -> Self {
        Self { n, m: Reg::ZERO, shift_n: 0, indexing: Indexing::Offset, imm32 }
    }
}
