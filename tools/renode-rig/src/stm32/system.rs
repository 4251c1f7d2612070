//! The clocks, pins and CPU state that the bus peripherals share.

use std::rc::Rc;

use tiltcade_emulator::chips::SimulationContext;

use super::{Clocks, Family, Gpio, Registers};

/// The MCU state that bus peripherals depend on.
pub struct Core {
    pub(super) family: Family,
    /// Whether interrupts were masked at the latest read.
    pub is_primask_set: bool,
    pub context: Rc<SimulationContext>,
    pub clocks: Clocks,
    pub gpio: Gpio,
    pub(super) afio: Registers,
}

impl Core {
    pub(super) fn record_bus_time(&self, clocks: u32, hz: u32) {
        let nanos = u64::from(clocks) * 1_000_000_000 / u64::from(hz);
        self.context.update_counters(|counters| counters.bus_nanos += nanos);
    }
}
