use core::hash::Hasher;

/// A 64-bit hash that costs a few instructions a word on a 32-bit CPU.
///
/// A collision would leave stale pixels on the screen. With 32 bits, one would occur within weeks
/// of play.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct Fingerprint(pub u64);

impl Hasher for Fingerprint {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u8(byte));
    }

    #[inline]
    fn write_u8(&mut self, value: u8) {
        self.write_u32(value.into());
    }

    #[inline]
    fn write_u16(&mut self, value: u16) {
        self.write_u32(value.into());
    }

    #[inline]
    fn write_u32(&mut self, value: u32) {
        // Add 1, so that a sequence of zeros does not hash to 0.
        let mixed = (self.0.rotate_left(32) ^ u64::from(value)).wrapping_add(1);
        self.0 = mixed.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    }

    #[inline]
    fn write_u64(&mut self, value: u64) {
        self.write_u32(value as u32);
        self.write_u32((value >> 32) as u32);
    }

    #[inline]
    fn write_usize(&mut self, value: usize) {
        if usize::BITS > 32 { self.write_u64(value as u64) } else { self.write_u32(value as u32) }
    }
}
