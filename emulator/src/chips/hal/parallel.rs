//! The 16-bit bus to a colour panel.

use tiltcade_firmware::bus::ParallelBus;

use super::{BusCounter, Shared, shared};
use crate::chips::Tft;

/// A panel on a 16-bit bus. Clones are the same bus.
///
/// Data words are buffered, because the model processes a slice much faster than single words.
#[derive(Clone)]
pub struct Parallel {
    bus_counter: BusCounter,
    panel: Shared<Tft>,
    words: Shared<Vec<u16>>,
}

impl Parallel {
    /// Connects `panel`. One clock cycle of `bus_counter` transfers one word.
    pub fn new(bus_counter: BusCounter, panel: Tft) -> Self {
        Self { bus_counter, panel: shared(panel), words: Shared::default() }
    }

    /// Sends the buffered words to the panel. Call it before reading the panel memory.
    pub fn flush(&self) {
        let mut words = self.words.borrow_mut();
        if !words.is_empty() {
            self.bus_counter.record_transfer(2 * words.len(), words.len());
            self.panel.borrow_mut().write_words(&words);
            words.clear();
        }
    }
}

impl ParallelBus for Parallel {
    fn write_command(&mut self, command: u16) {
        self.flush();
        self.bus_counter.record_transfer(2, 1);
        self.panel.borrow_mut().command(command as u8);
    }

    #[inline]
    fn write_data(&mut self, word: u16) {
        self.words.borrow_mut().push(word);
    }

    fn read_data(&mut self) -> u16 {
        self.flush();
        self.bus_counter.record_transfer(0, 1);
        self.panel.borrow_mut().read().into()
    }
}
