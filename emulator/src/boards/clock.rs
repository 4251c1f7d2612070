//! The 60 Hz clock of an emulated board.

use std::rc::Rc;

use tiltcade::TICKS_PER_SECOND;
use tiltcade_firmware::Clock;

use crate::chips::SimulationContext;

/// The duration of a tick.
pub const TICK_NANOS: u64 = 1_000_000_000 / TICKS_PER_SECOND as u64;

/// The state of an [`EmulatedClock`], which a snapshot can hold. The default is time zero.
#[derive(Clone, Copy, Debug, Default)]
pub struct ClockState {
    elapsed_nanos: u64,
    last_read_tick: u64,
}

/// A clock that advances by bus time and flash time, and jumps to the next tick when the firmware
/// idles. CPU time is not modelled.
pub struct EmulatedClock {
    context: Rc<SimulationContext>,
    /// The board's total bus and flash time when `state` was last updated.
    busy_nanos: u64,
    state: ClockState,
}

impl EmulatedClock {
    pub(super) fn new(context: Rc<SimulationContext>, state: ClockState) -> Self {
        Self { busy_nanos: read_busy_nanos(&context), context, state }
    }

    /// Stops the clock, and returns the state from which it can be resumed.
    pub fn suspend(mut self) -> ClockState {
        self.add_busy_time();
        self.state
    }

    fn add_busy_time(&mut self) {
        let busy_nanos = read_busy_nanos(&self.context);
        self.state.elapsed_nanos += busy_nanos - self.busy_nanos;
        self.busy_nanos = busy_nanos;
    }
}

impl Clock for EmulatedClock {
    fn ticks(&mut self) -> u32 {
        self.add_busy_time();
        self.state.last_read_tick = self.state.elapsed_nanos / TICK_NANOS;
        self.state.last_read_tick as u32
    }

    fn idle(&mut self) {
        self.add_busy_time();
        let next_tick_nanos = (self.state.last_read_tick + 1) * TICK_NANOS;
        self.state.elapsed_nanos = self.state.elapsed_nanos.max(next_tick_nanos);
    }
}

fn read_busy_nanos(context: &SimulationContext) -> u64 {
    let counters = context.counters();
    counters.bus_nanos + counters.flash_nanos
}
