//! Paces the simulator at 60 tick periods per second of host time, at any display refresh rate.

use std::time::Duration;

use tiltcade_emulator::TICK_NANOS;

const TICK_PERIOD: Duration = Duration::from_nanos(TICK_NANOS);

/// The pacer catches up on a delay up to this. A longer delay is a stall, and is skipped.
const MAX_CATCH_UP: Duration = Duration::from_millis(100);

/// Times are durations since any fixed instant.
pub struct Pacer {
    deadline: Duration,
}

impl Pacer {
    pub fn new(now: Duration) -> Self {
        Self { deadline: now }
    }

    /// The time at which the next period is due.
    pub fn deadline(&self) -> Duration {
        self.deadline
    }

    /// Returns the number of periods that have become due since the last call.
    pub fn take_due_periods(&mut self, now: Duration) -> u32 {
        if now > self.deadline + MAX_CATCH_UP {
            self.deadline = now;
        }
        let Some(delay) = now.checked_sub(self.deadline) else { return 0 };
        let period_count = (delay.as_nanos() / TICK_PERIOD.as_nanos()) as u32 + 1;
        self.deadline += TICK_PERIOD * period_count;
        period_count
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_minute_has_3600_periods_at_any_frame_rate() {
        for rate in [15, 24, 30, 50, 59, 60, 75, 144, 240, 1000] {
            let mut pacer = Pacer::new(Duration::ZERO);
            let frame_times = (1..=60 * rate).map(|frame| Duration::from_secs(frame.into()) / rate);
            let period_count: u32 = frame_times.map(|now| pacer.take_due_periods(now)).sum();
            // A period is due at both ends of the minute.
            assert_eq!(period_count, 3601, "at {rate} Hz");
        }
    }

    #[test]
    fn a_stall_is_skipped() {
        for stall in [Duration::from_millis(150), Duration::from_secs(8 * 3600)] {
            let mut pacer = Pacer::new(Duration::ZERO);
            assert_eq!(pacer.take_due_periods(stall), 1);
            assert_eq!(pacer.take_due_periods(stall + TICK_PERIOD / 2), 0);
            assert_eq!(pacer.take_due_periods(stall + TICK_PERIOD), 1);
        }
    }
}
