//! The touch controller in Sitronix's ST7123 and ST7121. It needs no initialisation.

use embedded_hal::i2c::I2c;
use tiltcade::{Point, board::Touch};

use super::registers;

const ADDRESS: u8 = 0x55;

const FIRMWARE_VERSION: [u8; 2] = [0x00, 0x00];
const MAX_TOUCHES: [u8; 2] = [0x00, 0x09];
const ADVANCED_INFO: [u8; 2] = [0x00, 0x10];
const FIRST_REPORT: [u8; 2] = [0x00, 0x14];

const WITH_COORDINATES: u8 = 0x08;
const IS_VALID: u8 = 0x80;
const X_HIGH_MASK: u8 = 0x3F;
const REPORT_LEN: usize = 7;
const MAX_REPORTS: usize = 10;

/// Reads the version, which distinguishes the two chips. It is `None` until the chip has started.
pub fn read_firmware_version(i2c: &mut impl I2c) -> Option<u8> {
    let [version] = registers::read(i2c, ADDRESS, &FIRMWARE_VERSION)?;
    (version != 0).then_some(version)
}

/// Reads the first touch point, in the panel's native pixels.
pub fn read(i2c: &mut impl I2c) -> Touch {
    try_read(i2c).unwrap_or(Touch::Silent)
}

fn try_read(i2c: &mut impl I2c) -> Option<Touch> {
    let [info] = registers::read(i2c, ADDRESS, &ADVANCED_INFO)?;
    if info & WITH_COORDINATES == 0 {
        return Some(Touch::Up);
    }
    // A finger keeps its slot when an earlier one lifts, so it may be in any of them.
    let [slot_count] = registers::read(i2c, ADDRESS, &MAX_TOUCHES)?;
    let mut reports = [[0; REPORT_LEN]; MAX_REPORTS];
    let reports = &mut reports[..usize::from(slot_count).clamp(1, MAX_REPORTS)];
    i2c.write_read(ADDRESS, &FIRST_REPORT, reports.as_flattened_mut()).ok()?;
    let finger = reports.iter().find(|report| report[0] & IS_VALID != 0);
    Some(finger.map_or(Touch::Up, |&[x_high, x_low, y_high, y_low, ..]| {
        let x = u16::from_be_bytes([x_high & X_HIGH_MASK, x_low]);
        Touch::At(Point::new(x.into(), u16::from_be_bytes([y_high, y_low]).into()))
    }))
}
