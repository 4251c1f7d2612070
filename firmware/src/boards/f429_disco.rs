//! The STM32F429 Discovery.

use embedded_hal::{
    delay::DelayNs,
    digital::{InputPin, OutputPin},
    i2c::I2c,
    spi::SpiDevice,
};
use tiltcade::board::{Motion, Panel, Reading, Store, Touch};

use crate::{
    Board,
    bus::FrameMemory,
    drivers::{
        l3gd20,
        scan_out::{Rotation, ScanOut},
        stmpe811::Stmpe811,
        tft::{SpiPort, rgb_interface},
    },
    spec::{F429_DISCO, Spec, TouchMap},
};

/// The touch mapping of a typical unit of revision C or earlier.
pub const REVISION_C_TOUCH: TouchMap =
    TouchMap { down: [360, 3880], ..F429_DISCO.touch.unwrap().map };

/// The revision of the circuit board, which is printed on it after "MB1075".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Revision {
    /// Revision C or earlier.
    C,
    /// Revision D or later, whose touch screen's Y axis is inverted.
    #[default]
    D,
}

/// The board's buses and pins.
pub struct Parts<P, C, M, G, T, K, L, S> {
    /// The ILI9341's command interface.
    pub panel_spi: P,
    /// Its D/C pin.
    pub panel_dc: C,
    /// The memory that the LTDC is scanning out.
    pub frame: M,
    /// The gyroscope.
    pub gyro: G,
    /// The STMPE811's bus.
    pub touch: T,
    /// Key `a`.
    pub key: K,
    /// The LED.
    pub led: L,
    /// The store for saves.
    pub store: S,
}

/// The board's drivers.
pub struct F429Disco<M, G, T, K, L, S> {
    panel: ScanOut<M>,
    gyro: G,
    touch: Stmpe811<T>,
    revision: Revision,
    keys: [K; 1],
    led: L,
    store: S,
}

impl<M: FrameMemory, G: SpiDevice, T: I2c, K, L, S> F429Disco<M, G, T, K, L, S> {
    /// Initialises every chip.
    pub fn new(
        parts: Parts<impl SpiDevice, impl OutputPin, M, G, T, K, L, S>,
        revision: Revision,
        delay: &mut impl DelayNs,
    ) -> Self {
        let Parts { panel_spi, panel_dc, frame, mut gyro, touch, key, led, store } = parts;
        let touch = Stmpe811::new(touch, delay);
        // The gyroscope settles while the panel wakes.
        l3gd20::set_up(&mut gyro);
        rgb_interface::set_up(&mut SpiPort { spi: panel_spi, is_data: panel_dc }, delay);
        let panel = ScanOut::new(frame, F429_DISCO.screen, Rotation::None);
        Self { panel, gyro, touch, revision, keys: [key], led, store }
    }
}

impl<M: FrameMemory, G: SpiDevice, T: I2c, K: InputPin, L: OutputPin, S: Store> Board
    for F429Disco<M, G, T, K, L, S>
{
    fn spec(&self) -> &'static Spec {
        &F429_DISCO
    }

    fn read(&mut self) -> Reading {
        let touch = match (self.touch.read(), self.revision) {
            (Touch::At(raw), Revision::C) => {
                Touch::At(REVISION_C_TOUCH.pixel(raw, F429_DISCO.screen))
            }
            (raw, _) => super::map_touch_to_screen(&F429_DISCO, raw),
        };
        let motion = F429_DISCO
            .motion
            .map_or(Motion::Silent, |motion| l3gd20::read(&mut self.gyro, motion.mounting));
        Reading { keys: super::read_keys(&F429_DISCO, &mut self.keys), touch, motion }
    }

    fn panel(&mut self) -> &mut dyn Panel {
        &mut self.panel
    }

    fn store(&mut self) -> &mut dyn Store {
        &mut self.store
    }

    fn set_led(&mut self, is_lit: bool) {
        super::set_led(&F429_DISCO, &mut self.led, is_lit);
    }
}
