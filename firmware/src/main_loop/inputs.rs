//! When the inputs of each tick are read.

use heapless::Deque;
use tiltcade::board::Reading;

use super::pacer::MAX_DUE_TICKS;
use crate::Board;

/// Supplies one [`Reading`] for each tick.
pub trait InputSource {
    /// Called once for each tick as it becomes due, which may be during an earlier tick's frame.
    fn on_tick_due(&mut self, board: &mut impl Board);

    /// Returns the reading of the oldest due tick, which is about to run.
    fn take_reading(&mut self, board: &mut impl Board) -> Reading;
}

/// Reads the inputs as soon as a tick is due, so that a press during a long frame is not lost.
#[derive(Default)]
pub struct ReadingQueue(Deque<Reading, MAX_DUE_TICKS>);

impl InputSource for ReadingQueue {
    fn on_tick_due(&mut self, board: &mut impl Board) {
        // The queue holds one reading for each due tick, so it cannot overflow.
        self.0.push_back(board.read()).ok();
    }

    fn take_reading(&mut self, _: &mut impl Board) -> Reading {
        self.0.pop_front().unwrap_or_default()
    }
}
