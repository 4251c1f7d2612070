//! The pacing rule: which ticks are due, which frames are dropped, and what counts as a stall.

/// The most ticks that can be due at once. A frame that takes longer slows the game down.
pub(super) const MAX_DUE_TICKS: usize = 16;
/// A longer interval between two clock readings is a stall, such as a flash erase.
const STALL_TICKS: u32 = 6;

/// The board's 60 Hz clock.
pub trait Clock {
    /// Returns the tick count since an arbitrary start. It may wrap around.
    fn ticks(&mut self) -> u32;

    /// Sleeps, at most until the count differs from the last result of [`ticks`](Self::ticks).
    fn idle(&mut self) {}
}

/// Counts the ticks that are due and have not run yet.
///
/// - Every elapsed clock tick becomes due, so slow frames do not change the game's speed.
/// - A stall makes only one tick due, so the game does not race afterwards.
/// - Only the last due tick is drawn. The frames of the others are dropped.
#[derive(Clone, Copy, Debug)]
pub struct Pacer {
    last_clock_tick: u32,
    due_ticks: u32,
}

impl Pacer {
    /// Creates a pacer with no tick due when the clock reads `clock_tick`.
    pub const fn new(clock_tick: u32) -> Self {
        Self { last_clock_tick: clock_tick, due_ticks: 0 }
    }

    /// Records that the clock reads `clock_tick`, and returns how many more ticks are now due.
    pub(super) fn advance_to(&mut self, clock_tick: u32) -> u32 {
        let elapsed = clock_tick.wrapping_sub(self.last_clock_tick);
        self.last_clock_tick = clock_tick;
        let added = if elapsed > STALL_TICKS { 1 } else { elapsed };
        let added = added.min(MAX_DUE_TICKS as u32 - self.due_ticks);
        self.due_ticks += added;
        added
    }

    /// Removes one due tick. Requires [`has_due_tick`](Self::has_due_tick).
    pub(super) fn consume_tick(&mut self) {
        self.due_ticks -= 1;
    }

    pub(super) fn has_due_tick(&self) -> bool {
        self.due_ticks > 0
    }
}
