//! Win and loss statistics, persisted with `Round::keep`.

use tiltcade::prelude::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    pub victories: u32,
    pub failures: u32,
    pub streak: u32,
}

impl Stats {
    /// The number of leading fields that are additive counters: `victories` and `failures`.
    /// `streak` is stored after them, because streaks cannot be summed.
    pub const COUNTER_COUNT: u8 = 2;

    /// Parses three little-endian `u32` values. Returns the default if `notes` is not 12 bytes
    /// long.
    pub fn from_notes(notes: &[u8]) -> Self {
        let (&[victories, failures, streak], []) = notes.as_chunks() else {
            return Self::default();
        };
        Self {
            victories: u32::from_le_bytes(victories),
            failures: u32::from_le_bytes(failures),
            streak: u32::from_le_bytes(streak),
        }
    }

    /// Updates and saves the statistics, and ends the round with `result`.
    pub fn finish_round(&mut self, result: Status, round: &mut Round) {
        if result == Status::Won {
            self.victories = self.victories.saturating_add(1);
            self.streak = self.streak.saturating_add(1);
        } else {
            self.failures = self.failures.saturating_add(1);
            self.streak = 0;
        }
        let Self { victories, failures, streak } = *self;
        let notes = [victories.to_le_bytes(), failures.to_le_bytes(), streak.to_le_bytes()];
        round.keep(notes.as_flattened());
        round.set_score(streak);
        round.set_status(result);
    }
}
