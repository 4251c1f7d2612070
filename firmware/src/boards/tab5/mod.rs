//! The M5Stack Tab5. Its expanders are configured as in M5Stack's own start-up code.

mod detect;

use embedded_hal::{delay::DelayNs, digital::OutputPin, i2c::I2c};
use tiltcade::board::{Panel, Reading, Store};

use crate::{
    Board,
    bus::{DsiHost, FrameMemory},
    drivers::{
        bmi270::Bmi270,
        dsi::Controller,
        gt911::Gt911,
        pi4ioe::Expander,
        scan_out::{Rotation, ScanOut},
        st712x_touch,
    },
    spec::{Spec, TAB5},
};

const POWER_EXPANDER: Expander =
    Expander { address: 0x44, outputs: 0xB9, floating: 0x06, pulled: 0xF9, pulled_up: 0xB9 };
/// The output levels that enable the radio, the USB port and the charger.
const POWER_ON_LEVELS: u8 = 0x89;
const POWER_OFF_PULSE: u8 = 1 << 4;

const DETECTION_FAILURE_BLINKS: usize = 5;
const BLINK_MS: u32 = 250;

/// The board's buses and pins.
pub struct Parts<I, H, O, N, D, S> {
    /// The bus of the expanders, the touch controller and the BMI270.
    pub i2c: I,
    /// The panel's DSI host.
    pub dsi: H,
    /// The backlight.
    pub backlight: O,
    /// The touch controller's INT pin. Dropping it must leave the pin undriven.
    pub touch_int: N,
    /// Delays for the initialisation and for the power-off pulses.
    pub delay: D,
    /// The store for saves.
    pub store: S,
}

/// The board's drivers.
pub struct Tab5<I, M, O, D, S> {
    i2c: I,
    panel: ScanOut<M>,
    backlight: O,
    /// `None` when the panel's own controller senses touch.
    gt911: Option<Gt911>,
    motion: Bmi270,
    delay: D,
    store: S,
}

impl<I: I2c, M: FrameMemory, O: OutputPin, D: DelayNs, S: Store> Tab5<I, M, O, D, S> {
    /// Detects the panel, and initialises every chip.
    pub fn new(parts: Parts<I, impl DsiHost<Memory = M>, O, impl OutputPin, D, S>) -> Self {
        let Parts { mut i2c, dsi, mut backlight, touch_int, mut delay, mut store } = parts;
        POWER_EXPANDER.set_up(&mut i2c, POWER_ON_LEVELS);
        let detected = detect::detect_panel(&mut i2c, touch_int, &mut delay);
        let last_detected = detect::load_panel_id(&mut store);
        let controller = detected.unwrap_or(last_detected);
        if controller != last_detected {
            detect::store_panel_id(&mut store, controller);
        }
        let panel = ScanOut::new(controller.start(dsi, &mut delay), TAB5.screen, Rotation::Quarter);
        if detected.is_none() {
            // If `controller` is wrong the panel stays dark, so the backlight signals the error.
            for is_lit in [[true, false]; DETECTION_FAILURE_BLINKS].as_flattened() {
                backlight.set_state((*is_lit).into()).ok();
                delay.delay_ms(BLINK_MS);
            }
        }
        backlight.set_high().ok();
        let gt911 = (controller == Controller::Ili9881c).then(Gt911::default);
        let motion = Bmi270::new(&mut i2c, &mut delay);
        Self { i2c, panel, backlight, gt911, motion, delay, store }
    }
}

impl<I: I2c, M: FrameMemory, O: OutputPin, D: DelayNs, S: Store> Board for Tab5<I, M, O, D, S> {
    fn spec(&self) -> &'static Spec {
        &TAB5
    }

    fn read(&mut self) -> Reading {
        let touch = match &mut self.gt911 {
            Some(gt911) => gt911.read(&mut self.i2c),
            None => st712x_touch::read(&mut self.i2c),
        };
        Reading {
            keys: [false; 3],
            touch: super::map_touch_to_screen(&TAB5, touch),
            motion: super::map_gravity_to_screen(&TAB5, self.motion.read(&mut self.i2c)),
        }
    }

    fn panel(&mut self) -> &mut dyn Panel {
        &mut self.panel
    }

    fn store(&mut self) -> &mut dyn Store {
        &mut self.store
    }

    fn switch_off(&mut self) {
        self.backlight.set_low().ok();
        for levels in [[POWER_ON_LEVELS | POWER_OFF_PULSE, POWER_ON_LEVELS]; 5].as_flattened() {
            POWER_EXPANDER.set_levels(&mut self.i2c, *levels);
            self.delay.delay_ms(50);
        }
        self.backlight.set_high().ok();
    }
}
