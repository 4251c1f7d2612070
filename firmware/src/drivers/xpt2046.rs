//! The XPT2046 resistive touch controller. It measures pressure, so its PENIRQ pin needs no wire.

use embedded_hal::spi::SpiDevice;
use tiltcade::{Point, board::Touch};

// Control bytes: 12 bits, differential, and powered down between conversions.
const X: u8 = 0xD0;
const Y: u8 = 0x90;
const Z1: u8 = 0xB0;
const Z2: u8 = 0xC0;

const FULL_SCALE: i32 = 0xFFF;
/// An untouched screen reads near zero, and a light touch over 600.
const MIN_PRESSURE: i32 = 400;
const SAMPLE_COUNT: usize = 7;
/// The largest accepted range of the middle three samples: about five pixels.
const MAX_SPREAD: i32 = 64;
const MAX_ATTEMPTS: usize = 3;

/// Reads the touch point, in the controller's 12-bit counts.
pub fn read(spi: &mut impl SpiDevice) -> Touch {
    try_read(spi).unwrap_or(Touch::Silent)
}

fn try_read(spi: &mut impl SpiDevice) -> Option<Touch> {
    for _ in 0..MAX_ATTEMPTS {
        if !is_pressed(spi)? {
            break;
        }
        let (x, y) = (read_sorted_samples(spi, X)?, read_sorted_samples(spi, Y)?);
        // A release during the conversions gives a wrong point, so the pressure is checked again.
        if let (Some(x), Some(y)) = (compute_trimmed_mean(x), compute_trimmed_mean(y))
            && is_pressed(spi)?
        {
            return Some(Touch::At(Point::new(x, y)));
        }
    }
    Some(Touch::Up)
}

fn is_pressed(spi: &mut impl SpiDevice) -> Option<bool> {
    let (z1, z2) = (convert_channel(spi, Z1)?, convert_channel(spi, Z2)?);
    // A connected screen never gives a Z2 of zero: it means that MISO is stuck low.
    (z2 != 0).then_some(z1 > 0 && z1 + FULL_SCALE - z2 >= MIN_PRESSURE)
}

fn read_sorted_samples(spi: &mut impl SpiDevice, channel: u8) -> Option<[i32; SAMPLE_COUNT]> {
    let mut samples = [0; SAMPLE_COUNT];
    for sample in &mut samples {
        *sample = convert_channel(spi, channel)?;
    }
    samples.sort_unstable();
    Some(samples)
}

/// Returns the mean of the middle three samples, if they are within `MAX_SPREAD`.
fn compute_trimmed_mean([_, _, low, middle, high, _, _]: [i32; SAMPLE_COUNT]) -> Option<i32> {
    (high - low <= MAX_SPREAD).then_some((low + middle + high) / 3)
}

fn convert_channel(spi: &mut impl SpiDevice, channel: u8) -> Option<i32> {
    let mut frame = [channel, 0, 0];
    spi.transfer_in_place(&mut frame).ok()?;
    // The chip ends with three zeros, so all ones means that MISO is not driven.
    let word = u16::from_be_bytes([frame[1], frame[2]]);
    (word != u16::MAX).then_some(i32::from(word >> 3) & FULL_SCALE)
}
