//! ST's L3GD20 and I3G4250D gyroscopes, which share their registers.

use embedded_hal::spi::SpiDevice;
use tiltcade::{Point, board::Motion};

use super::registers;
use crate::spec::Mounting;

const READ: u8 = 0x80;
const INCREMENT: u8 = 0x40;

const WHO_AM_I: u8 = 0x0F;
const CTRL_REG1: u8 = 0x20;
const CTRL_REG4: u8 = 0x23;
const CTRL_REG5: u8 = 0x24;
const OUT_X_L: u8 = 0x28;
const FIFO_CTRL_REG: u8 = 0x2E;
const FIFO_SRC_REG: u8 = 0x2F;

/// The second data rate, a 50 Hz cut-off, power on and all three axes.
const RUNNING: u8 = 0x6F;
const RANGE_500_DPS: u8 = 0x10;
const FIFO_ENABLE: u8 = 0x40;
const BYPASS_MODE: u8 = 0x00;
const STREAM_MODE: u8 = 0x40;
const FIFO_OVERRUN: u8 = 0x40;
const FIFO_LEVEL_MASK: u8 = 0x1F;
const FIFO_DEPTH: u8 = 32;

/// 17.5 thousandths of a degree a second per count.
const MILLIDEGREES_PER_TWO_COUNTS: i32 = 35;

/// Reads the mean of all samples since the last call. The FIFO holds 160 ms of them.
pub fn read(spi: &mut impl SpiDevice, mounting: Mounting) -> Motion {
    drain_fifo(spi, mounting).unwrap_or(Motion::Silent)
}

fn drain_fifo(spi: &mut impl SpiDevice, mounting: Mounting) -> Option<Motion> {
    let samples_per_second = match read_register(spi, WHO_AM_I)? {
        0xD4 | 0xD5 => 190,
        0xD3 => 200,
        _ => return None,
    };
    if read_register(spi, CTRL_REG1)? != RUNNING {
        set_up(spi)?;
        return None;
    }

    let fifo = read_register(spi, FIFO_SRC_REG)?;
    // Read no more than the level: in stream mode, the last sample can come again.
    let sample_count = if fifo & FIFO_OVERRUN == 0 { fifo & FIFO_LEVEL_MASK } else { FIFO_DEPTH };
    let mut sum = Point::zero();
    for _ in 0..sample_count {
        let mut frame = [READ | INCREMENT | OUT_X_L, 0, 0, 0, 0, 0, 0];
        spi.transfer_in_place(&mut frame).ok()?;
        let [_, bytes @ ..] = frame;
        let [x, y, _] = mounting.to_screen(registers::decode_axes(bytes, i16::from_le_bytes));
        sum += Point::new(x.into(), y.into());
    }
    Some(Motion::Turn {
        rate: sum * MILLIDEGREES_PER_TWO_COUNTS / (2 * i32::from(sample_count.max(1))),
        micros: u32::from(sample_count) * 1_000_000 / samples_per_second,
    })
}

/// Starts the gyroscope with an empty FIFO.
pub fn set_up(spi: &mut impl SpiDevice) -> Option<()> {
    let settings = [
        [CTRL_REG4, RANGE_500_DPS],
        [CTRL_REG5, FIFO_ENABLE],
        [FIFO_CTRL_REG, BYPASS_MODE],
        [FIFO_CTRL_REG, STREAM_MODE],
        // Last, because `read` takes it as proof that the others were written.
        [CTRL_REG1, RUNNING],
    ];
    settings.iter().try_for_each(|setting| spi.write(setting).ok())
}

fn read_register(spi: &mut impl SpiDevice, register: u8) -> Option<u8> {
    let mut frame = [READ | register, 0];
    spi.transfer_in_place(&mut frame).ok()?;
    Some(frame[1])
}
