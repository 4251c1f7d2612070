//! Applies the pacing rule to a board and its clock.

use tiltcade::board::{Panel, Patch, Reading};

use super::inputs::InputSource;
use super::pacer::{Clock, Pacer};
use crate::Board;

/// A board with its clock and its due ticks.
///
/// As a [`Panel`] it forwards to the board's panel and polls the clock after every write, so that
/// a long frame does not count as a stall.
pub struct PacedBoard<'a, B, C, I> {
    /// The drivers.
    pub board: &'a mut B,
    /// The 60 Hz clock.
    pub clock: &'a mut C,
    /// The ticks that are due.
    pub pacer: Pacer,
    /// The readings of those ticks.
    pub inputs: I,
}

impl<'a, B: Board, C: Clock, I: InputSource> PacedBoard<'a, B, C, I> {
    /// Starts pacing from the current time of `clock`.
    pub fn new(board: &'a mut B, clock: &'a mut C, inputs: I) -> Self {
        Self { board, pacer: Pacer::new(clock.ticks()), clock, inputs }
    }

    /// Waits until a tick is due, consumes it, and returns its reading.
    ///
    /// The clock is not polled while a tick is due. Otherwise a game whose `update` takes longer
    /// than a tick would always have another tick due, and would never be drawn.
    pub(super) fn wait_for_tick(&mut self) -> Reading {
        while !self.pacer.has_due_tick() {
            self.clock.idle();
            self.poll_clock();
        }
        self.pacer.consume_tick();
        self.inputs.take_reading(self.board)
    }

    pub(super) fn poll_clock(&mut self) {
        for _ in 0..self.pacer.advance_to(self.clock.ticks()) {
            self.inputs.on_tick_due(self.board);
        }
    }
}

impl<B: Board, C: Clock, I: InputSource> Panel for PacedBoard<'_, B, C, I> {
    fn write(&mut self, patch: Patch<'_>) {
        self.board.panel().write(patch);
        self.poll_clock();
    }

    fn finish(&mut self) {
        self.board.panel().finish();
    }
}
