//! ST's STMPE811 resistive touch controller, with the settings of ST's own driver.

use embedded_hal::{delay::DelayNs, i2c::I2c};
use tiltcade::{Point, board::Touch};

use super::registers;

const ADDRESS: u8 = 0x41;

const SYS_CTRL1: u8 = 0x03;
const SYS_CTRL2: u8 = 0x04;
const GPIO_AF: u8 = 0x17;
const ADC_CTRL1: u8 = 0x20;
const ADC_CTRL2: u8 = 0x21;
const TSC_CTRL: u8 = 0x40;
const TSC_CFG: u8 = 0x41;
const FIFO_TH: u8 = 0x4A;
const FIFO_STA: u8 = 0x4B;
const FIFO_SIZE: u8 = 0x4C;
const TSC_I_DRIVE: u8 = 0x58;
const TSC_DATA_NON_INC: u8 = 0xD7;

const SOFT_RESET: u8 = 0x02;
const IS_TOUCHED: u8 = 0x80;
const ENABLED_FOR_X_AND_Y: u8 = 0x03;
const RESET_FIFO: [[u8; 2]; 2] = [[FIFO_STA, 0x01], [FIFO_STA, 0x00]];

const SETTINGS: [[u8; 2]; 8] = [
    [SYS_CTRL2, 0x08], // All clocks on, except the temperature sensor's.
    [GPIO_AF, 0x00],   // The pins belong to the touch screen.
    [ADC_CTRL1, 0x48], // 12 bits in 80 clocks.
    [ADC_CTRL2, 0x01], // 3.25 MHz.
    [TSC_CFG, 0x9A],   // The mean of four, and 500 us each to detect and to settle.
    [FIFO_TH, 0x01],
    [TSC_I_DRIVE, 0x01], // 50 mA.
    [TSC_CTRL, ENABLED_FOR_X_AND_Y],
];

/// The driver.
pub struct Stmpe811<I> {
    i2c: I,
    /// The result to repeat while a finger is down and its next sample is not ready.
    last_touch: Touch,
}

impl<I: I2c> Stmpe811<I> {
    /// Resets and configures the controller.
    pub fn new(mut i2c: I, delay: &mut impl DelayNs) -> Self {
        registers::write(&mut i2c, ADDRESS, &[[SYS_CTRL1, SOFT_RESET]]);
        delay.delay_ms(10);
        registers::write(&mut i2c, ADDRESS, &[[SYS_CTRL1, 0]]);
        delay.delay_ms(2);
        registers::write(&mut i2c, ADDRESS, &SETTINGS);
        Self { i2c, last_touch: Touch::Up }
    }

    /// Reads the touch point, in the controller's 12-bit counts.
    pub fn read(&mut self) -> Touch {
        let touch = self.try_read();
        self.last_touch = touch.unwrap_or(Touch::Up);
        touch.unwrap_or(Touch::Silent)
    }

    fn try_read(&mut self) -> Option<Touch> {
        let i2c = &mut self.i2c;
        let [control] = registers::read(i2c, ADDRESS, &[TSC_CTRL])?;
        if control & !IS_TOUCHED != ENABLED_FOR_X_AND_Y {
            registers::write(i2c, ADDRESS, &SETTINGS)?;
            return None;
        }
        let mut touch = self.last_touch;
        if registers::read(i2c, ADDRESS, &[FIFO_SIZE])? != [0] {
            let [high, middle, low] = registers::read(i2c, ADDRESS, &[TSC_DATA_NON_INC])?;
            let packed_xy = i32::from_be_bytes([0, high, middle, low]);
            touch = Touch::At(Point::new(packed_xy >> 12, packed_xy & 0xFFF));
            registers::write(i2c, ADDRESS, &RESET_FIFO)?;
        }
        Some(if control & IS_TOUCHED == 0 { Touch::Up } else { touch })
    }
}
