//! Random operands, biased towards boundary values.

use rand::Rng as _;
use tiltcade_mcu::Encoding;

use crate::harness::{DATA_BASE, DATA_SIZE};

pub type Generator = rand_xoshiro::Xoshiro256PlusPlus;

pub fn choose<T: Copy>(generator: &mut Generator, items: &[T]) -> T {
    items[generator.next_u32() as usize % items.len()]
}

/// Fills the fields of `encoding`. Half of the results have mostly clear or mostly set bits.
pub fn generate_bits(generator: &mut Generator, encoding: &Encoding) -> u32 {
    let (a, b) = (generator.next_u32(), generator.next_u32());
    let fields = choose(generator, &[a, a, a & b, a | b]) & u32::MAX >> (32 - 8 * encoding.length);
    encoding.value | fields & !encoding.mask
}

pub fn generate_integer(generator: &mut Generator) -> u32 {
    const HALFWORDS: [u32; 10] = [0, 0, 1, 0x7f, 0x80, 0x8080, 0x7fff, 0x8000, 0xffff, 0xffff];
    let random = generator.next_u32();
    match generator.next_u32() % 8 {
        0..3 => random,
        3 => random % 40,
        4 => (random as i32 >> (generator.next_u32() % 32)) as u32,
        _ => choose(generator, &HALFWORDS) << 16 | choose(generator, &HALFWORDS),
    }
}

/// An address in the data region, a small index, or arbitrary data.
pub fn generate_address_operand(generator: &mut Generator) -> u32 {
    let random = generator.next_u32();
    match generator.next_u32() % 8 {
        0..4 => DATA_BASE + ((random % DATA_SIZE) & !3),
        4 => DATA_BASE + random % DATA_SIZE,
        5 | 6 => random % 64,
        _ => random,
    }
}

pub fn generate_float(generator: &mut Generator) -> u32 {
    // The boundaries of `f32`, of `f16` and of the integer formats.
    const EXPONENTS: [u32; 20] =
        [0, 0, 1, 2, 63, 64, 102, 103, 112, 113, 126, 127, 142, 143, 157, 158, 159, 254, 255, 255];
    let (a, b) = (generator.next_u32(), generator.next_u32());
    let boundary = choose(generator, &EXPONENTS);
    let exponent = choose(generator, &[boundary, boundary, 112 + b % 32, b >> 24]);
    let shift = (b >> 8) % 24;
    let fraction =
        choose(generator, &[0, 0, u32::MAX, 1 << shift, u32::MAX << shift, a << shift, a, a]);
    a & 1 << 31 | exponent << 23 | fraction & 0x7f_ffff
}
