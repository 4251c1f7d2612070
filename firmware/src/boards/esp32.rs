//! An ESP32 or ESP32-C3 with an SPI panel module, wired separately or on the cheap yellow display.

use embedded_hal::{
    delay::DelayNs,
    digital::{InputPin, OutputPin},
    spi::SpiDevice,
};
use tiltcade::board::{Motion, Panel, Reading, Store};

use crate::{
    Board,
    drivers::{
        tft::{Controller, Orientation, SpiPort, Tft},
        xpt2046,
    },
    spec::Spec,
};

/// The board's buses and pins.
pub struct Parts<P, O, T, K, S> {
    /// The panel.
    pub panel_spi: P,
    /// Its D/C pin.
    pub panel_dc: O,
    /// Its reset pin, unless that is tied to the board's.
    pub panel_reset: Option<O>,
    /// Its backlight, unless that is always on.
    pub backlight: Option<O>,
    /// The XPT2046. Its data line needs a pull-up, so that its absence can be detected.
    pub touch: T,
    /// Key `a`.
    pub key: K,
    /// The store for saves.
    pub store: S,
}

/// The board's drivers.
pub struct Esp32<P, O, T, K, S> {
    spec: &'static Spec,
    panel: Tft<SpiPort<P, O>>,
    /// A HAL may release a pin that is dropped.
    _held_high: [Option<O>; 2],
    touch: T,
    keys: [K; 1],
    store: S,
}

impl<P: SpiDevice, O: OutputPin, T, K, S> Esp32<P, O, T, K, S> {
    /// Initialises the panel.
    pub fn new(
        spec: &'static Spec,
        parts: Parts<P, O, T, K, S>,
        controller: Controller,
        delay: &mut impl DelayNs,
    ) -> Self {
        let Parts { panel_spi, panel_dc, mut panel_reset, mut backlight, touch, key, store } =
            parts;
        if let Some(reset) = &mut panel_reset {
            reset.set_low().ok();
            delay.delay_ms(1);
            reset.set_high().ok();
            // The worst-case reset time, which applies when the panel was out of sleep mode.
            delay.delay_ms(120);
        }
        let port = SpiPort { spi: panel_spi, is_data: panel_dc };
        let panel = Tft::new(port, Orientation::Landscape(controller), delay);
        if let Some(backlight) = &mut backlight {
            backlight.set_high().ok();
        }
        Self { spec, panel, _held_high: [panel_reset, backlight], touch, keys: [key], store }
    }
}

impl<P: SpiDevice, O: OutputPin, T: SpiDevice, K: InputPin, S: Store> Board
    for Esp32<P, O, T, K, S>
{
    fn spec(&self) -> &'static Spec {
        self.spec
    }

    fn read(&mut self) -> Reading {
        Reading {
            keys: super::read_keys(self.spec, &mut self.keys),
            touch: super::map_touch_to_screen(self.spec, xpt2046::read(&mut self.touch)),
            motion: Motion::Silent,
        }
    }

    fn panel(&mut self) -> &mut dyn Panel {
        &mut self.panel
    }

    fn store(&mut self) -> &mut dyn Store {
        &mut self.store
    }
}
