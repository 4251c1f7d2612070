//! The STM32 hobby watch.

use embedded_hal::{
    delay::DelayNs,
    digital::{InputPin, OutputPin},
    i2c::I2c,
};
use tiltcade::board::{Hardware, Panel, Reading, Store, Touch};

use crate::{
    Board,
    drivers::{
        mpu6050,
        oled::{Controller, Oled},
    },
    spec::{Spec, WATCH},
};

/// The delay that the OLED and the MPU6050 need after power-on, and the MPU6050 after it wakes.
const START_MS: u32 = 100;

/// The board's buses and pins.
pub struct Parts<P, M, K, O, S> {
    /// The OLED's bus.
    pub oled: P,
    /// The MPU6050's bus.
    pub motion: M,
    /// Keys `a`, `b` and `c`.
    pub keys: [K; 3],
    /// The LED.
    pub led: O,
    /// The pin that keeps the power on while it is high.
    pub power_hold: O,
    /// The pin that must be low while the power is on.
    pub power_cut: O,
    /// The store for saves.
    pub store: S,
}

/// The board's drivers.
pub struct Watch<P, M, K, O, S> {
    panel: Oled<P>,
    motion: M,
    keys: [K; 3],
    led: O,
    power_hold: O,
    power_cut: O,
    store: S,
}

impl<P: I2c, M: I2c, K, O: OutputPin, S> Watch<P, M, K, O, S> {
    /// Latches the power on, then initialises every chip.
    pub fn new(
        parts: Parts<P, M, K, O, S>,
        controller: Controller,
        delay: &mut impl DelayNs,
    ) -> Self {
        let Parts { oled, motion, keys, led, power_hold, power_cut, store } = parts;
        let panel = Oled::new(oled, controller);
        let mut watch = Self { panel, motion, keys, led, power_hold, power_cut, store };
        watch.set_power(true);
        delay.delay_ms(START_MS);
        mpu6050::read(&mut watch.motion);
        watch.panel.ensure_initialized();
        delay.delay_ms(START_MS);
        watch
    }

    fn set_power(&mut self, is_on: bool) {
        self.power_hold.set_state(is_on.into()).ok();
        self.power_cut.set_state((!is_on).into()).ok();
    }
}

impl<P: I2c, M: I2c, K: InputPin, O: OutputPin, S: Store> Board for Watch<P, M, K, O, S> {
    fn spec(&self) -> &'static Spec {
        &WATCH
    }

    // Evaluated at compile time, which keeps the description's strings out of the flash.
    fn hardware(&self) -> Hardware {
        const { WATCH.hardware() }
    }

    fn read(&mut self) -> Reading {
        self.panel.ensure_initialized();
        Reading {
            keys: super::read_keys(&WATCH, &mut self.keys),
            touch: Touch::Silent,
            motion: super::map_gravity_to_screen(&WATCH, mpu6050::read(&mut self.motion)),
        }
    }

    fn is_panel_unresponsive(&self) -> bool {
        self.panel.is_unresponsive()
    }

    fn panel(&mut self) -> &mut dyn Panel {
        &mut self.panel
    }

    fn store(&mut self) -> &mut dyn Store {
        &mut self.store
    }

    fn set_led(&mut self, is_lit: bool) {
        super::set_led(&WATCH, &mut self.led, is_lit);
    }

    fn switch_off(&mut self) {
        self.set_power(false);
    }
}
