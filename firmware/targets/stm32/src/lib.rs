//! The few STM32F1 and F4 peripherals that the boards use, programmed through their registers.
//!
//! A general HAL would take several of the watch's 64 KB of flash, and needs a timer driver before
//! its I2C can time out.
#![no_std]
#![deny(missing_docs)]

#[cfg_attr(feature = "f1", path = "f1/mod.rs")]
#[cfg_attr(feature = "f4", path = "f4/mod.rs")]
mod family;
mod flash;
mod gpio;
mod i2c;
mod pin;
mod rcc;
mod timer;
mod wait;

pub use family::random;
pub use flash::Flash;
pub use i2c::I2c;
pub use pin::{Mode, Pin, pin};
use rcc::stop_pll;
pub use stm32_metapac as pac;
pub use timer::{Delay, Ticker};
pub use wait::wait_until;

/// Sets the core clock to its full frequency, and starts the 60 Hz timer.
pub fn start_clocks() -> Ticker {
    stop_pll();
    Ticker::start(family::start_clocks())
}
