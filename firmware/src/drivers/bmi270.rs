//! Bosch's BMI270, as an accelerometer. Initialisation follows section 4.4 of its datasheet.

use bmi2::config::BMI270_CONFIG_FILE;
use embedded_hal::{delay::DelayNs, i2c::I2c};

use super::registers;

const ADDRESS: u8 = 0x68;

const CHIP_ID: u8 = 0x00;
const ACC_X: u8 = 0x0C;
const INTERNAL_STATUS: u8 = 0x21;
const ACC_CONF: u8 = 0x40;
const ACC_RANGE: u8 = 0x41;
const INIT_CTRL: u8 = 0x59;
const INIT_ADDR_0: u8 = 0x5B;
const INIT_DATA: u8 = 0x5E;
const PWR_CONF: u8 = 0x7C;
const PWR_CTRL: u8 = 0x7D;
const CMD: u8 = 0x7E;

const BMI270: u8 = 0x24;
const SOFT_RESET: u8 = 0xB6;
const MESSAGE_MASK: u8 = 0x0F;
const INIT_OK: u8 = 0x01;
const FILTERED_100_HZ: u8 = 0xA8;
const RANGE_2_G: u8 = 0x00;
const ACC_ENABLE: u8 = 0x04;

/// 6 ms of bus time, so that frames continue while a reconnected chip is configured.
const CHUNK_LEN: usize = 256;
/// The longest delay that the chip needs between two stages, which is after a reset.
const STAGE_DELAY_MS: u32 = 2;
/// The chip reports `INIT_OK` within 20 ms of the upload.
const MAX_START_POLLS: u8 = 100;

/// The driver. The I2C bus is shared, so each call borrows it.
#[derive(Default)]
pub struct Bmi270 {
    stage: Stage,
}

#[derive(Clone, Copy, Default)]
enum Stage {
    #[default]
    Unknown,
    Reset,
    Loading {
        sent_bytes: usize,
    },
    Starting {
        poll_count: u8,
    },
    Running,
}

impl Bmi270 {
    /// Initialises the sensor and waits for its first sample, unless it is unresponsive.
    pub fn new(i2c: &mut impl I2c, delay: &mut impl DelayNs) -> Self {
        let mut sensor = Self::default();
        for _ in 0..2 * MAX_START_POLLS {
            if sensor.read(i2c).is_some() || matches!(sensor.stage, Stage::Unknown) {
                break;
            }
            delay.delay_ms(STAGE_DELAY_MS);
        }
        sensor
    }

    /// Reads X, Y and Z, at 16,384 counts a g. If the chip is not initialised, runs the next stage
    /// of its initialisation instead.
    pub fn read(&mut self, i2c: &mut impl I2c) -> Option<[i16; 3]> {
        self.stage = self.stage.advance(i2c).unwrap_or_default();
        let Stage::Running = self.stage else { return None };
        let bytes = registers::read(i2c, ADDRESS, &[ACC_X])?;
        // The outputs are zero until the first sample.
        (bytes != [0; 6]).then(|| registers::decode_axes(bytes, i16::from_le_bytes))
    }
}

impl Stage {
    /// Returns the next stage, or `None` to restart the initialisation.
    fn advance(self, i2c: &mut impl I2c) -> Option<Self> {
        match self {
            Self::Unknown => {
                let [BMI270] = registers::read(i2c, ADDRESS, &[CHIP_ID])? else { return None };
                // The chip may reset before it has acknowledged.
                registers::write(i2c, ADDRESS, &[[CMD, SOFT_RESET]]);
                Some(Self::Reset)
            }
            Self::Reset => {
                registers::write(i2c, ADDRESS, &[[PWR_CONF, 0]])?;
                Some(Self::Loading { sent_bytes: 0 })
            }
            Self::Loading { sent_bytes } if sent_bytes < BMI270_CONFIG_FILE.len() => {
                load_chunk(i2c, sent_bytes)?;
                Some(Self::Loading { sent_bytes: sent_bytes + CHUNK_LEN })
            }
            Self::Loading { .. } => {
                registers::write(i2c, ADDRESS, &[[INIT_CTRL, 1]])?;
                Some(Self::Starting { poll_count: 0 })
            }
            Self::Starting { poll_count } => {
                let [status] = registers::read(i2c, ADDRESS, &[INTERNAL_STATUS])?;
                if status & MESSAGE_MASK != INIT_OK {
                    return (poll_count < MAX_START_POLLS)
                        .then_some(Self::Starting { poll_count: poll_count + 1 });
                }
                let settings =
                    [[ACC_CONF, FILTERED_100_HZ], [ACC_RANGE, RANGE_2_G], [PWR_CTRL, ACC_ENABLE]];
                registers::write(i2c, ADDRESS, &settings)?;
                Some(Self::Running)
            }
            Self::Running => {
                (registers::read(i2c, ADDRESS, &[PWR_CTRL])? == [ACC_ENABLE]).then_some(self)
            }
        }
    }
}

fn load_chunk(i2c: &mut impl I2c, offset: usize) -> Option<()> {
    if offset == 0 {
        registers::write(i2c, ADDRESS, &[[INIT_CTRL, 0]])?;
    }
    let word = offset / 2;
    i2c.write(ADDRESS, &[INIT_ADDR_0, word as u8 & 0x0F, (word >> 4) as u8]).ok()?;
    let mut burst = [INIT_DATA; 1 + CHUNK_LEN];
    burst[1..].copy_from_slice(&BMI270_CONFIG_FILE[offset..][..CHUNK_LEN]);
    i2c.write(ADDRESS, &burst).ok()
}
