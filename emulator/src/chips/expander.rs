//! The PI4IOE5V6408 8-bit I2C GPIO expander.

use super::{Registers, bus::RegisterFile};

const ID_AND_CONTROL: u16 = 0x01;
const DIRECTION: u16 = 0x03;
const OUTPUT: u16 = 0x05;
const HIGH_IMPEDANCE: u16 = 0x07;
const PULL_ENABLE: u16 = 0x0B;
const PULL_UP: u16 = 0x0D;
const INPUT: u16 = 0x0F;

const ID: u8 = 0xA0;
const SOFT_RESET: u8 = 0x01;

/// The electrical state of an expander's pins, one bit for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExpanderPins {
    /// The pins that are high, whether driven or pulled up.
    pub levels: u8,
    /// The pins that a push-pull output drives to 3.3 V.
    pub driven_high: u8,
}

/// An expander. After a reset all its pins are inputs that are pulled down.
pub struct Expander {
    address: u8,
    registers: RegisterFile,
    on_levels: Box<dyn FnMut(ExpanderPins)>,
}

impl Expander {
    /// A chip that passes the state of its pins to `on_levels` whenever it changes.
    pub fn new(address: u8, on_levels: impl FnMut(ExpanderPins) + 'static) -> Self {
        Self { address, registers: Self::defaults(), on_levels: Box::new(on_levels) }
    }

    fn defaults() -> RegisterFile {
        RegisterFile::new(&[(HIGH_IMPEDANCE, 0xFF), (PULL_ENABLE, 0xFF)])
    }

    fn levels(&self) -> ExpanderPins {
        let get = |register| self.registers.get(register);
        let driven = get(DIRECTION) & !get(HIGH_IMPEDANCE);
        let driven_high = driven & get(OUTPUT);
        let pulled_up = !driven & get(PULL_ENABLE) & get(PULL_UP);
        ExpanderPins { levels: driven_high | pulled_up, driven_high }
    }
}

impl Registers for Expander {
    fn acknowledges_address(&mut self, address: u8) -> bool {
        address == self.address
    }

    fn get(&mut self, register: u16) -> u8 {
        match register {
            ID_AND_CONTROL => ID,
            INPUT => self.levels().levels & !self.registers.get(DIRECTION),
            _ => self.registers.get(register),
        }
    }

    fn set(&mut self, register: u16, value: u8) {
        let before = self.levels();
        if register == ID_AND_CONTROL && value & SOFT_RESET != 0 {
            self.registers = Self::defaults();
        } else {
            self.registers.set(register, value);
        }
        let levels = self.levels();
        if levels != before {
            (self.on_levels)(levels);
        }
    }

    /// The register address does not auto-increment.
    fn next_register(register: u16) -> u16 {
        register
    }
}
