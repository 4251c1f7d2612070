//! Byte-level interfaces between buses and chip models.

/// The byte read from an undriven line.
pub const UNDRIVEN: u8 = 0xFF;

/// A chip on an SPI bus, in mode 0.
pub trait SpiChip {
    /// Handles a falling edge of chip select.
    fn select(&mut self) {}

    /// Shifts `byte` in, and returns the byte shifted out.
    fn exchange(&mut self, byte: u8) -> u8;

    /// Shifts `bytes` in, and discards the output.
    fn receive(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.exchange(byte);
        }
    }
}

/// A chip on an I2C bus.
pub trait I2cChip {
    /// A start or repeated start with a 7-bit address. Returns whether the chip acknowledges.
    fn start(&mut self, address: u8) -> bool;

    /// Receives `byte` from the master.
    fn write(&mut self, byte: u8);

    /// Returns the next byte to the master.
    fn read(&mut self) -> u8;
}

/// A register-based I2C chip: a write starts with a register address, which auto-increments.
pub trait Registers {
    /// The length of a register address in bytes. Addresses are big-endian.
    const ADDRESS_LEN: u8 = 1;

    /// Whether the chip acknowledges this address now.
    fn acknowledges_address(&mut self, address: u8) -> bool;

    /// Reads a register.
    fn get(&mut self, register: u16) -> u8;

    /// Writes a register.
    fn set(&mut self, register: u16, value: u8);

    /// Returns the register that follows `register` in a burst.
    fn next_register(register: u16) -> u16 {
        register.wrapping_add(1)
    }
}

/// Implements [`I2cChip`] for a [`Registers`] chip.
#[derive(Debug)]
pub struct OnI2c<C> {
    /// The wrapped chip, for access to its other pins.
    pub chip: C,
    register: u16,
    address_byte_count: u8,
}

impl<C> OnI2c<C> {
    /// Wraps a chip.
    pub fn new(chip: C) -> Self {
        Self { chip, register: 0, address_byte_count: 0 }
    }
}

impl<C: Registers> I2cChip for OnI2c<C> {
    fn start(&mut self, address: u8) -> bool {
        self.address_byte_count = 0;
        self.chip.acknowledges_address(address)
    }

    fn write(&mut self, byte: u8) {
        if self.address_byte_count < C::ADDRESS_LEN {
            let high = if self.address_byte_count == 0 { 0 } else { self.register << 8 };
            self.register = high | u16::from(byte);
            self.address_byte_count += 1;
        } else {
            self.chip.set(self.register, byte);
            self.register = C::next_register(self.register);
        }
    }

    fn read(&mut self) -> u8 {
        let value = self.chip.get(self.register);
        self.register = C::next_register(self.register);
        value
    }
}

/// The register values of a chip with 8-bit register addresses.
#[derive(Clone, Debug)]
pub(super) struct RegisterFile([u8; 256]);

impl RegisterFile {
    /// Creates a file with the `(register, value)` pairs of `defaults`. Other registers are 0.
    pub fn new(defaults: &[(u16, u8)]) -> Self {
        let mut file = Self([0; 256]);
        for &(register, value) in defaults {
            file.set(register, value);
        }
        file
    }

    pub fn get(&self, register: u16) -> u8 {
        self.0[usize::from(register as u8)]
    }

    pub fn set(&mut self, register: u16, value: u8) {
        self.0[usize::from(register as u8)] = value;
    }

    /// Whether any bit of `mask` is set in `register`.
    pub fn is_any_bit_set(&self, register: u16, mask: u8) -> bool {
        self.get(register) & mask != 0
    }
}
