//! Bus traffic statistics.

use tiltcade::Rect;

use crate::boards::TICK_NANOS;

/// The traffic of one tick.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TickFigures {
    /// How long the buses were busy, with the sensors and the panel. The budget is [`TICK_NANOS`].
    pub bus_nanos: u64,
    /// The bytes sent to the panel, commands included.
    pub bus_bytes: u64,
    /// The bytes of panel memory that changed value.
    pub floor_bytes: u64,
    /// Whether nothing was drawn, because an earlier frame or flash write ran into the next tick.
    pub is_dropped: bool,
    /// Whether a whole new screen was drawn.
    pub is_new_screen: bool,
    /// The rectangles that were written.
    pub patches: Vec<Rect>,
}

/// The traffic since the first tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Totals {
    /// The bytes sent to the panel, commands included.
    pub bus_bytes: u64,
    /// The bytes of panel memory that changed value.
    pub floor_bytes: u64,
    /// The ticks whose traffic took longer than a tick.
    pub missed_frames: u32,
    /// Those of them during play, other than the redraw of a whole new screen.
    pub missed_in_play: u32,
    /// The ticks on which nothing was drawn, because the bus or the flash was still busy.
    pub dropped_frames: u32,
}

impl Totals {
    pub(super) fn add_tick(&mut self, tick: &TickFigures, has_deadline: bool) {
        let is_missed = tick.bus_nanos > TICK_NANOS;
        self.bus_bytes += tick.bus_bytes;
        self.floor_bytes += tick.floor_bytes;
        self.missed_frames += u32::from(is_missed);
        self.missed_in_play += u32::from(is_missed && has_deadline && !tick.is_new_screen);
        self.dropped_frames += u32::from(tick.is_dropped);
    }
}
