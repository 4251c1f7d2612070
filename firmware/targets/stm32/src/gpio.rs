//! Pin configuration, whose registers differ between the families.

use crate::family;
use crate::pin::{Mode, Pin};

impl Pin {
    /// Configures the pin as an output. The level is set first, to avoid a glitch.
    pub fn output(self, is_high: bool) -> Self {
        family::enable_port(self);
        self.set(is_high);
        self.configure(Mode::Output)
    }

    /// Enables the port's clock, and sets the pin's `mode`.
    pub fn configure(self, mode: Mode) -> Self {
        family::enable_port(self);
        family::set_mode(self, mode);
        self
    }
}
