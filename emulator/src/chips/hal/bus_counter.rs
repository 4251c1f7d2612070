//! Byte and time accounting for a bus.

use std::rc::Rc;

use crate::chips::SimulationContext;

/// Counts the traffic on one bus.
#[derive(Clone, Debug)]
pub struct BusCounter {
    pub(super) context: Rc<SimulationContext>,
    picos_per_clock: u64,
    is_panel_bus: bool,
}

impl BusCounter {
    /// Creates the counter of a sensor bus clocked at `hz`.
    pub fn new(context: &Rc<SimulationContext>, hz: u32) -> Self {
        let picos_per_clock = 1_000_000_000_000 / u64::from(hz);
        Self { context: context.clone(), picos_per_clock, is_panel_bus: false }
    }

    /// Creates the counter of a bus clocked at `hz`, whose bytes count as panel traffic.
    pub fn for_panel(context: &Rc<SimulationContext>, hz: u32) -> Self {
        Self { is_panel_bus: true, ..Self::new(context, hz) }
    }

    /// Records a transfer of `bytes` bytes that takes `clocks` clock cycles.
    pub fn record_transfer(&self, bytes: usize, clocks: usize) {
        self.context.update_counters(|counters| {
            counters.bus_nanos += clocks as u64 * self.picos_per_clock / 1_000;
            counters.panel_bytes += if self.is_panel_bus { bytes as u64 } else { 0 };
        });
    }
}
