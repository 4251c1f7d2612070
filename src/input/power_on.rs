//! Suppresses the keys and the touch that are down at power-on, until they are released.

use crate::board::{Reading, Touch};
use crate::board_config::MAY_HAVE_TOUCH;

/// A release counts after this many consecutive ticks, so that contact bounce is not a press.
const RELEASE_TICKS: u8 = 2;

/// For each input, the released ticks that must still pass before it is reported.
#[derive(Clone, Default)]
pub struct PowerOnFilter {
    key_ticks: [u8; 3],
    touch_ticks: u8,
}

impl PowerOnFilter {
    /// Suppresses exactly the inputs that `reading` does not show as released.
    pub fn suppress_held(&mut self, reading: &Reading) {
        self.key_ticks = reading.keys.map(|is_closed| u8::from(is_closed) * RELEASE_TICKS);
        if MAY_HAVE_TOUCH {
            self.touch_ticks = u8::from(reading.touch != Touch::Up) * RELEASE_TICKS;
        }
    }

    /// Whether the screen has not been released since power-on.
    pub fn is_touch_suppressed(&self) -> bool {
        self.touch_ticks > 0
    }

    /// Returns `reading` with the suppressed inputs released. Call it once a tick.
    pub fn filter_reading(&mut self, mut reading: Reading) -> Reading {
        for (ticks, is_closed) in self.key_ticks.iter_mut().zip(&mut reading.keys) {
            if *ticks > 0 {
                *ticks = if *is_closed { RELEASE_TICKS } else { *ticks - 1 };
                *is_closed = false;
            }
        }
        if MAY_HAVE_TOUCH && self.is_touch_suppressed() {
            match reading.touch {
                Touch::At(_) => (self.touch_ticks, reading.touch) = (RELEASE_TICKS, Touch::Up),
                Touch::Up => self.touch_ticks -= 1,
                Touch::Silent => {}
            }
        }
        reading
    }
}
