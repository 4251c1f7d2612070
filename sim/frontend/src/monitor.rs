//! Recent bus load, frame rate and log lines, for the status bar and the inspector.

use std::collections::VecDeque;
use std::time::Duration;

use tiltcade_emulator::{Session, TICK_NANOS};

/// The number of bus samples, and of log lines, that the inspector can show.
const HISTORY_LENGTH: usize = 160;
const STATS_PERIOD: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Default)]
pub struct FrameStats {
    /// The frames per second that both the board and the window drew.
    pub fps: u32,
    /// The mean percentage of a tick for which the buses were busy.
    pub bus_percent: u64,
}

#[derive(Default)]
pub struct Monitor {
    /// Each tick's bus time.
    bus_history: VecDeque<(u32, u64)>,
    log: VecDeque<(u32, String)>,
    stats: FrameStats,
    /// The start of the current measurement period, and the ticks and frames in it.
    period_start: Option<Duration>,
    tick_count: usize,
    frame_count: u32,
    has_new_frame: bool,
}

impl Monitor {
    /// Call it after each tick.
    pub fn record_tick(&mut self, session: &Session) {
        let (tick, tick_stats) = (session.ticks(), session.figures());
        self.bus_history.push_back((tick, tick_stats.bus_nanos));
        self.log.extend(session.program().log().lines().map(|line| (tick, line.into())));
        self.bus_history.drain(..self.bus_history.len().saturating_sub(HISTORY_LENGTH));
        self.log.drain(..self.log.len().saturating_sub(HISTORY_LENGTH));
        self.tick_count += 1;
        self.has_new_frame |= !tick_stats.is_dropped;
    }

    /// Discards the entries after `tick`.
    pub fn rewind(&mut self, tick: u32) {
        self.bus_history.retain(|entry| entry.0 <= tick);
        self.log.retain(|entry| entry.0 <= tick);
    }

    /// Call it once for each frame of the window.
    pub fn count_frame(&mut self, now: Duration) {
        let has_new_frame = std::mem::take(&mut self.has_new_frame);
        let Some(period_start) = self.period_start else { return self.period_start = Some(now) };
        self.frame_count += u32::from(has_new_frame);
        if now - period_start >= STATS_PERIOD {
            self.stats.fps =
                (f64::from(self.frame_count) / (now - period_start).as_secs_f64()).round() as u32;
            let tick_count = self.tick_count.min(self.bus_history.len());
            let nanos: u64 =
                self.bus_history.iter().rev().take(tick_count).map(|entry| entry.1).sum();
            self.stats.bus_percent = convert_to_tick_percent(nanos / tick_count.max(1) as u64);
            (self.period_start, self.tick_count, self.frame_count) = (Some(now), 0, 0);
        }
    }

    pub fn stats(&self) -> FrameStats {
        self.stats
    }

    /// Each tick's bus time as a percentage of a tick, the latest last.
    pub fn bus_loads(&self) -> impl DoubleEndedIterator<Item = u64> {
        self.bus_history.iter().map(|entry| convert_to_tick_percent(entry.1))
    }

    /// The game's log lines with their ticks, the latest last.
    pub fn log(&self) -> impl ExactSizeIterator<Item = &(u32, String)> {
        self.log.iter()
    }
}

/// Rounds up, so that a tick that exceeds its budget is above 100.
fn convert_to_tick_percent(nanos: u64) -> u64 {
    (nanos * 100).div_ceil(TICK_NANOS)
}
