//! Each board's wiring: which driver uses which bus.
//!
//! A firmware binary fills a board's `Parts` from its HAL, and the emulator from its chip models.

pub mod esp32;
pub mod f103_elite;
pub mod f429_disco;
pub mod tab5;
pub mod watch;

use embedded_hal::digital::{InputPin, OutputPin};
use tiltcade::board::{Motion, Touch};

use crate::spec::Spec;

fn read_keys(spec: &Spec, pins: &mut [impl InputPin]) -> [bool; 3] {
    let mut keys = [false; 3];
    for ((key, pin), signal) in keys.iter_mut().zip(pins).zip(spec.keys) {
        *key = pin.is_high().is_ok_and(|is_high| is_high == signal.is_active_high);
    }
    keys
}

fn set_led(spec: &Spec, pin: &mut impl OutputPin, is_lit: bool) {
    if let Some(led) = spec.led {
        pin.set_state((is_lit == led.is_active_high).into()).ok();
    }
}

/// Converts a touch controller's raw coordinates to screen pixels.
fn map_touch_to_screen(spec: &Spec, raw: Touch) -> Touch {
    match (raw, spec.touch) {
        (Touch::At(raw), Some(touch)) => Touch::At(touch.map.pixel(raw, spec.screen)),
        _ => raw,
    }
}

/// Converts an accelerometer's sample to the screen's axes.
fn map_gravity_to_screen(spec: &Spec, sample: Option<[i16; 3]>) -> Motion {
    match (sample, spec.motion) {
        (Some(sample), Some(motion)) => Motion::Gravity(motion.mounting.to_screen(sample)),
        _ => Motion::Silent,
    }
}
