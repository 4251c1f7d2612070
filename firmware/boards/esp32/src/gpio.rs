//! Creates pins from GPIO numbers.

use esp_hal::gpio::{AnyPin, Input, InputConfig, Output, OutputConfig, Pull};

pub fn steal_pin(number: u8) -> AnyPin<'static> {
    // SAFETY: `PINS` assigns each GPIO once, and no other code takes a pin.
    unsafe { AnyPin::steal(number) }
}

pub fn create_output(number: u8, is_high: bool) -> Output<'static> {
    Output::new(steal_pin(number), is_high.into(), OutputConfig::default())
}

pub fn create_input(number: u8) -> Input<'static> {
    Input::new(steal_pin(number), InputConfig::default().with_pull(Pull::Up))
}
