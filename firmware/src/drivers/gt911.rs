//! Goodix's GT911 capacitive touch controller, which configures itself.

use embedded_hal::{delay::DelayNs, digital::OutputPin, i2c::I2c};
use tiltcade::{Point, board::Touch};

use super::registers;

/// The level of its INT pin during a reset selects one: high the first, and low the second.
const ADDRESSES: [u8; 2] = [0x14, 0x5D];

const STATUS: [u8; 2] = 0x814E_u16.to_be_bytes();
const FIRST_POINT: [u8; 2] = 0x8150_u16.to_be_bytes();

const IS_READY: u8 = 0x80;
const COUNT_MASK: u8 = 0x0F;

// The delays in M5Stack's driver.
const WAKE_LOW_MS: u32 = 58;
const WAKE_HIGH_MS: u32 = 2;

/// The driver. The I2C bus is shared, so each call borrows it.
#[derive(Default)]
pub struct Gt911 {
    /// The last reported point, which is valid until the next report.
    last_point: Option<Point>,
}

impl Gt911 {
    /// Reads the first touch point, in the panel's native pixels.
    pub fn read(&mut self, i2c: &mut impl I2c) -> Touch {
        if ADDRESSES.into_iter().find_map(|address| self.poll_report(i2c, address)).is_none() {
            self.last_point = None;
            return Touch::Silent;
        }
        self.last_point.map_or(Touch::Up, Touch::At)
    }

    fn poll_report(&mut self, i2c: &mut impl I2c, address: u8) -> Option<()> {
        let [status] = registers::read(i2c, address, &STATUS)?;
        if status & IS_READY == 0 {
            return Some(());
        }
        self.last_point = None;
        if status & COUNT_MASK != 0 {
            let [x_low, x_high, y_low, y_high] = registers::read(i2c, address, &FIRST_POINT)?;
            let (x, y) = (u16::from_le_bytes([x_low, x_high]), u16::from_le_bytes([y_low, y_high]));
            self.last_point = Some(Point::new(x.into(), y.into()));
        }
        // The chip produces no new report until the status is cleared.
        i2c.write(address, &[STATUS[0], STATUS[1], 0]).ok()
    }
}

/// Starts touch scanning after a reset. Until INT has been low, the chip responds on I2C but
/// detects no touch.
pub fn wake(int: &mut impl OutputPin, delay: &mut impl DelayNs) {
    int.set_low().ok();
    delay.delay_ms(WAKE_LOW_MS);
    int.set_high().ok();
    delay.delay_ms(WAKE_HIGH_MS);
}

/// Whether a GT911 responds at either address.
pub fn is_present(i2c: &mut impl I2c) -> bool {
    ADDRESSES.into_iter().any(|address| registers::read::<1>(i2c, address, &STATUS).is_some())
}
