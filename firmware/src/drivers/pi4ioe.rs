//! Diodes' PI4IOE5V6408, an eight-pin I2C GPIO expander.

use embedded_hal::i2c::I2c;

use super::registers;

const DIRECTION: u8 = 0x03;
const OUTPUT: u8 = 0x05;
const HIGH_IMPEDANCE: u8 = 0x07;
const PULL_ENABLE: u8 = 0x0B;
const PULL_SELECT: u8 = 0x0D;

/// An expander's pin configuration, with one bit for each pin.
pub struct Expander {
    /// 0x43 or 0x44.
    pub address: u8,
    /// The pins that are outputs.
    pub outputs: u8,
    /// The pins in high impedance.
    pub floating: u8,
    /// The pins that have a pull resistor.
    pub pulled: u8,
    /// The pins whose resistor pulls up.
    pub pulled_up: u8,
}

impl Expander {
    /// Configures the pins. Writes `levels` first, so that no output glitches.
    pub fn set_up(&self, i2c: &mut impl I2c, levels: u8) {
        let settings = [
            [OUTPUT, levels],
            [DIRECTION, self.outputs],
            [HIGH_IMPEDANCE, self.floating],
            [PULL_SELECT, self.pulled_up],
            [PULL_ENABLE, self.pulled],
        ];
        registers::write(i2c, self.address, &settings);
    }

    /// Makes `pins` inputs, so that their pull resistors set their levels. `set_up` reverts it.
    pub fn release_pins(&self, i2c: &mut impl I2c, pins: u8) {
        registers::write(i2c, self.address, &[[DIRECTION, self.outputs & !pins]]);
    }

    /// Sets the level of every output.
    pub fn set_levels(&self, i2c: &mut impl I2c, levels: u8) {
        registers::write(i2c, self.address, &[[OUTPUT, levels]]);
    }
}
