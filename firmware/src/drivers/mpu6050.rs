//! InvenSense's MPU6050, as an accelerometer. Names follow its register map, RM-MPU-6000A.

use embedded_hal::i2c::I2c;

use super::registers;

const ADDRESS: u8 = 0x68;

const CONFIG: u8 = 0x1A;
const ACCEL_CONFIG: u8 = 0x1C;
const ACCEL_XOUT_H: u8 = 0x3B;
const PWR_MGMT_1: u8 = 0x6B;

const LOW_PASS_44_HZ: u8 = 0x03;
const RANGE_2_G: u8 = 0x00;
const AWAKE_ON_GYRO_CLOCK: u8 = 0x01;

/// Reads X, Y and Z, at 16,384 counts a g. If the chip is not configured, configures it and
/// returns `None`.
///
/// WHO_AM_I is not checked, since many modules have a compatible chip with another ID.
pub fn read(i2c: &mut impl I2c) -> Option<[i16; 3]> {
    if registers::read(i2c, ADDRESS, &[CONFIG])? != [LOW_PASS_44_HZ] {
        // The chip stays powered during flashing, so it may have the previous firmware's range.
        let settings = &[
            [PWR_MGMT_1, AWAKE_ON_GYRO_CLOCK],
            [ACCEL_CONFIG, RANGE_2_G],
            [CONFIG, LOW_PASS_44_HZ],
        ];
        registers::write(i2c, ADDRESS, settings)?;
        return None;
    }
    let bytes = registers::read(i2c, ADDRESS, &[ACCEL_XOUT_H])?;
    // The outputs are zero until the first sample.
    (bytes != [0; 6]).then(|| registers::decode_axes(bytes, i16::from_be_bytes))
}
