//! The state that the chip models of one board share: inputs, seed, faults, counters and clock.

use std::{cell::Cell, ops::Sub, rc::Rc};

use tiltcade::{Point, TICKS_PER_SECOND};

use super::noise::Noise;
use crate::World;

/// Nanoseconds in a millisecond.
pub const MILLISECOND: u64 = 1_000_000;

/// The faults injected into a board. The default is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Faults {
    /// The motion sensor is disconnected. It reconnects with its power-on register values.
    pub no_motion_chip: bool,
    /// The touch controller is disconnected. It reconnects with its power-on register values.
    pub no_touch_chip: bool,
    /// The panel is disconnected from its SPI, I2C or parallel bus. It reconnects in its power-on
    /// state.
    pub no_panel: bool,
    /// The gyroscope reads positive full scale on every axis.
    pub gyro_saturated: bool,
    /// Added to the gyroscope's bias about the screen's axes, in thousandths of a degree a second.
    pub gyro_drift: Point,
    /// About once a second, the touch controller reports a random point for one tick.
    pub stray_touches: bool,
    /// One byte of flash in sixteen has a bit that no longer erases.
    pub worn_flash: bool,
    /// The power fails at this byte, counting all that were written or erased since power-on.
    pub power_cut_at: Option<u64>,
}

/// Running totals since power-on. The difference of two values is the cost of that interval.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counters {
    /// Bytes sent to the panel or its frame memory, commands included.
    pub panel_bytes: u64,
    /// Bytes of panel memory in pixels that differ from the frame before.
    pub floor_bytes: u64,
    /// The time of every transfer on every bus, each at its own clock.
    pub bus_nanos: u64,
    /// The time spent writing and erasing flash.
    pub flash_nanos: u64,
    /// The number of flash write operations.
    pub flash_writes: u64,
    /// The number of flash page erases.
    pub flash_erases: u64,
}

impl Sub for Counters {
    type Output = Self;

    fn sub(self, earlier: Self) -> Self {
        Self {
            panel_bytes: self.panel_bytes - earlier.panel_bytes,
            floor_bytes: self.floor_bytes - earlier.floor_bytes,
            bus_nanos: self.bus_nanos - earlier.bus_nanos,
            flash_nanos: self.flash_nanos - earlier.flash_nanos,
            flash_writes: self.flash_writes - earlier.flash_writes,
            flash_erases: self.flash_erases - earlier.flash_erases,
        }
    }
}

/// The shared state of one board's chip models. Each model holds a reference to it.
#[derive(Debug, Default)]
pub struct SimulationContext {
    seed: u64,
    world: Cell<World>,
    faults: Cell<Faults>,
    counters: Cell<Counters>,
    update_count: Cell<u64>,
    now: Cell<u64>,
}

impl SimulationContext {
    /// Creates a context in which the board is flat and no input is active.
    pub fn new(seed: u64, faults: Faults) -> Rc<Self> {
        Rc::new(Self { seed, faults: faults.into(), ..Self::default() })
    }

    /// The physical inputs of the current tick.
    pub fn world(&self) -> World {
        self.world.get()
    }

    /// Starts a tick with the inputs `world`. `world.tick` need not follow the previous tick.
    pub fn set_world(&self, world: World) {
        self.world.set(world);
        self.update_count.update(|count| count + 1);
        self.advance_time(1_000 * MILLISECOND / u64::from(TICKS_PER_SECOND));
    }

    /// The active faults.
    pub fn faults(&self) -> Faults {
        self.faults.get()
    }

    /// Replaces the active faults.
    pub fn set_faults(&self, faults: Faults) {
        self.faults.set(faults);
    }

    /// The totals since power-on.
    pub fn counters(&self) -> Counters {
        self.counters.get()
    }

    /// Applies `add` to the counters.
    pub fn update_counters(&self, add: impl FnOnce(&mut Counters)) {
        let mut counters = self.counters.get();
        add(&mut counters);
        self.counters.set(counters);
    }

    /// Nanoseconds of ticks and delays since power-on, against which start-up times are checked.
    ///
    /// Bus time is excluded, so that rendering speed cannot change a sensor reading.
    pub fn now(&self) -> u64 {
        self.now.get()
    }

    /// Advances the clock by `nanos` within a tick.
    pub fn advance_time(&self, nanos: u64) {
        self.now.update(|now| now + nanos);
    }

    /// Returns the noise stream derived from the seed and the label `purpose`.
    pub(super) fn derive_noise(&self, purpose: &str) -> Noise {
        purpose.bytes().fold(Noise::new(self.seed), |noise, byte| noise.at(byte.into()))
    }
}

/// Detects the start of a tick, at which a chip takes new samples.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sampler {
    last_update_count: u64,
    tick: i64,
}

/// How a new tick relates to the one that a chip sampled last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TickChange {
    /// The tick directly follows it.
    Consecutive,
    /// The tick is discontinuous, as after a rewind, so unread samples must be discarded.
    Discontinuous,
}

impl Sampler {
    /// Returns `Some` on the first call after each `set_world`.
    pub fn poll_tick(&mut self, context: &SimulationContext) -> Option<TickChange> {
        let last = *self;
        *self = Self { last_update_count: context.update_count.get(), tick: context.world().tick };
        let step = if self.tick == last.tick.wrapping_add(1) {
            TickChange::Consecutive
        } else {
            TickChange::Discontinuous
        };
        (self.last_update_count != last.last_update_count).then_some(step)
    }
}
