//! Pins and delays.

use std::{convert::Infallible, rc::Rc};

use embedded_hal::{
    delay::DelayNs,
    digital::{ErrorType, InputPin, OutputPin},
};

use super::Shared;
use crate::chips::SimulationContext;

/// An output pin that passes each new level to a callback.
pub struct Output(Box<dyn FnMut(bool)>);

impl Output {
    /// Creates a pin that calls `on_level`.
    pub fn new(on_level: impl FnMut(bool) + 'static) -> Self {
        Self(Box::new(on_level))
    }

    /// Creates a pin that calls `on_level` on `chip`.
    pub fn to<C: 'static>(chip: &Shared<C>, on_level: impl Fn(&mut C, bool) + 'static) -> Self {
        let chip = chip.clone();
        Self::new(move |level| on_level(&mut chip.borrow_mut(), level))
    }

    /// Drives the pin.
    pub fn set(&mut self, level: bool) {
        self.0(level);
    }
}

impl ErrorType for Output {
    type Error = Infallible;
}

impl OutputPin for Output {
    fn set_low(&mut self) -> Result<(), Infallible> {
        self.set(false);
        Ok(())
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        self.set(true);
        Ok(())
    }
}

/// An input pin that reads its level from a callback.
pub struct Input(Box<dyn Fn() -> bool>);

impl Input {
    /// Creates a pin that reads `level`.
    pub fn new(level: impl Fn() -> bool + 'static) -> Self {
        Self(Box::new(level))
    }
}

impl ErrorType for Input {
    type Error = Infallible;
}

impl InputPin for Input {
    fn is_high(&mut self) -> Result<bool, Infallible> {
        Ok(self.0())
    }

    fn is_low(&mut self) -> Result<bool, Infallible> {
        Ok(!self.0())
    }
}

/// A delay that advances the simulated clock and returns immediately.
#[derive(Clone, Debug)]
pub struct Delay(pub Rc<SimulationContext>);

impl DelayNs for Delay {
    fn delay_ns(&mut self, nanos: u32) {
        self.0.advance_time(nanos.into());
    }
}
