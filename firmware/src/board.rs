//! The interface between the main loop and a board.

use tiltcade::board::{Hardware, Panel, Reading, Store};

use crate::spec::Spec;

/// A board whose chips have been initialised.
pub trait Board {
    /// The board's description.
    fn spec(&self) -> &'static Spec;

    /// The board's screen and inputs, for the engine.
    fn hardware(&self) -> Hardware {
        self.spec().hardware()
    }

    /// Reads the keys and sensors, and reinitialises any chip that has been reconnected. Call it
    /// once a tick.
    fn read(&mut self) -> Reading;

    /// The display.
    fn panel(&mut self) -> &mut dyn Panel;

    /// Whether the panel fails to respond. Always false if its bus is write-only.
    fn is_panel_unresponsive(&self) -> bool {
        false
    }

    /// The store for saves.
    fn store(&mut self) -> &mut dyn Store;

    /// Turns the LED on or off, if there is one.
    fn set_led(&mut self, _is_lit: bool) {}

    /// Cuts the power, if the board can. It returns if the board is powered externally.
    fn switch_off(&mut self) {}
}
