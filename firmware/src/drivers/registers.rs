//! Registers on I2C. Every bus error gives `None`, which callers treat as an unresponsive chip.

use embedded_hal::i2c::I2c;

/// Reads `N` bytes starting at `register`, which is a one-byte or two-byte address.
pub fn read<const N: usize>(i2c: &mut impl I2c, address: u8, register: &[u8]) -> Option<[u8; N]> {
    let mut bytes = [0; N];
    i2c.write_read(address, register, &mut bytes).ok()?;
    Some(bytes)
}

/// Writes each `[register, value]` in turn.
pub fn write(i2c: &mut impl I2c, address: u8, settings: &[[u8; 2]]) -> Option<()> {
    settings.iter().try_for_each(|setting| i2c.write(address, setting).ok())
}

/// Decodes X, Y and Z from three pairs of bytes.
pub fn decode_axes([a, b, c, d, e, f]: [u8; 6], decode: impl Fn([u8; 2]) -> i16) -> [i16; 3] {
    [decode([a, b]), decode([c, d]), decode([e, f])]
}
