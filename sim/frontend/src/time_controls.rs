//! The time controls: freeze, step, slow motion and rewind.

use crate::input::Source;

/// The slow-motion settings, in tick periods per tick.
const SPEED_DIVISORS: [u32; 4] = [1, 2, 4, 8];

/// A rewind replays from a snapshot, so it moves several ticks at a time, at twice the normal
/// speed.
const REWIND_STEP_TICKS: u32 = 8;
const REWIND_STEP_PERIODS: u32 = 4;

/// The change to the run in one tick period, 1/60 s.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeStep {
    Hold,
    Tick,
    Rewind(u32),
}

pub struct TimeControls {
    pub is_frozen: bool,
    pub speed_divisor: u32,
    period_count: u32,
    /// The source that holds the rewind action.
    rewind_source: Option<Source>,
}

impl Default for TimeControls {
    fn default() -> Self {
        Self { is_frozen: false, speed_divisor: 1, period_count: 0, rewind_source: None }
    }
}

impl TimeControls {
    pub fn cycle_speed(&mut self) {
        self.speed_divisor =
            SPEED_DIVISORS.into_iter().find(|&next| next > self.speed_divisor).unwrap_or(1);
    }

    /// Starts rewinding, and returns the first step, so that a press shorter than a tick has an
    /// effect.
    pub fn start_rewind(&mut self, source: Source) -> TimeStep {
        (self.rewind_source, self.period_count) = (Some(source), 0);
        self.get_rewind_step()
    }

    pub fn is_rewinding(&self) -> bool {
        self.rewind_source.is_some()
    }

    /// Handles the release of `source`, or of every source if it is `None`.
    pub fn release(&mut self, source: Option<Source>) {
        self.rewind_source.take_if(|held| source.is_none_or(|source| source == *held));
    }

    pub fn advance_period(&mut self) -> TimeStep {
        self.period_count = self.period_count.wrapping_add(1);
        match self.rewind_source {
            // While frozen, a short press undoes exactly one tick.
            Some(_) if self.is_frozen && self.period_count < 5 * REWIND_STEP_PERIODS => {
                TimeStep::Hold
            }
            Some(_) if self.period_count.is_multiple_of(REWIND_STEP_PERIODS) => {
                self.get_rewind_step()
            }
            None if !self.is_frozen && self.period_count.is_multiple_of(self.speed_divisor) => {
                TimeStep::Tick
            }
            _ => TimeStep::Hold,
        }
    }

    fn get_rewind_step(&self) -> TimeStep {
        TimeStep::Rewind(if self.is_frozen && self.period_count == 0 {
            1
        } else {
            REWIND_STEP_TICKS
        })
    }
}
