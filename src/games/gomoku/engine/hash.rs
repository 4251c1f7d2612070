//! Integer hashing.

/// An integer hash. It replaces a table of Zobrist keys, and generates the policy noise.
pub fn hash_u32(value: u32) -> u32 {
    const MULTIPLIER: u32 = 0x9E37_79B9;
    let mixed = value.wrapping_add(1).wrapping_mul(MULTIPLIER);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(MULTIPLIER);
    mixed ^ mixed >> 13
}
