//! GPIO pins, as plain values.

use core::convert::Infallible;

use embedded_hal::digital::{ErrorType, InputPin, OutputPin};
use stm32_metapac::{GPIOA, gpio::Gpio};

/// One pin of one port.
#[derive(Clone, Copy)]
pub struct Pin(u8);

/// Returns a pin: `pin('B', 8)` is PB8.
pub const fn pin(port: char, number: u8) -> Pin {
    assert!(
        port >= 'A' && port <= 'G' && number < 16,
        "pin: port must be A to G, and number 0 to 15"
    );
    Pin((port as u8 - b'A') << 4 | number)
}

/// A pin's configuration.
#[derive(Clone, Copy)]
pub enum Mode {
    /// An input that reads high when nothing drives it.
    PullUp,
    /// An input that reads low when nothing drives it.
    PullDown,
    /// An output that drives both levels.
    Output,
    /// An output that only pulls low.
    OpenDrain,
    /// Driven by the peripheral with this alternate function. The F1 ignores the number.
    Peripheral(u8),
    /// Like `Peripheral`, but open-drain.
    PeripheralOpenDrain(u8),
}

impl Pin {
    /// Sets the level that an output drives.
    pub fn set(self, is_high: bool) {
        let bit = self.number() + if is_high { 0 } else { 16 };
        self.port().bsrr().write(|w| w.0 = 1 << bit);
    }

    pub(crate) fn number(self) -> usize {
        usize::from(self.0 & 15)
    }

    pub(crate) fn port_index(self) -> usize {
        usize::from(self.0 >> 4)
    }

    pub(crate) fn port(self) -> Gpio {
        const PORT_STRIDE: usize = 0x400;
        // SAFETY: ports A to G lie at this stride on both families, and `pin` allows no other.
        unsafe { Gpio::from_ptr(GPIOA.as_ptr().wrapping_byte_add(self.port_index() * PORT_STRIDE)) }
    }
}

impl ErrorType for Pin {
    type Error = Infallible;
}

impl OutputPin for Pin {
    fn set_low(&mut self) -> Result<(), Infallible> {
        self.set(false);
        Ok(())
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        self.set(true);
        Ok(())
    }
}

impl InputPin for Pin {
    fn is_high(&mut self) -> Result<bool, Infallible> {
        Ok(self.port().idr().read().0 & 1 << self.number() != 0)
    }

    fn is_low(&mut self) -> Result<bool, Infallible> {
        self.is_high().map(|is_high| !is_high)
    }
}
