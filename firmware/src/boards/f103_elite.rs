//! The ALIENTEK Elite.

use embedded_hal::{
    delay::DelayNs,
    digital::{InputPin, OutputPin},
    spi::SpiDevice,
};
use tiltcade::board::{Motion, Panel, Reading, Store};

use crate::{
    Board,
    bus::ParallelBus,
    drivers::{
        tft::{Orientation, ParallelPort, Tft},
        xpt2046,
    },
    spec::{F103_ELITE, Spec},
};

/// The panel shares the board's reset line, and needs this delay after a reset.
const RESET_MS: u32 = 120;

/// The board's buses and pins.
pub struct Parts<B, O, T, K, S> {
    /// The FSMC bank that the panel is on.
    pub panel: B,
    /// The backlight.
    pub backlight: O,
    /// The XPT2046, on a [`SoftSpi`](crate::drivers::soft_spi::SoftSpi).
    pub touch: T,
    /// Keys `a`, `b` and `c`.
    pub keys: [K; 3],
    /// The LED.
    pub led: O,
    /// The store for saves.
    pub store: S,
}

/// The board's drivers.
pub struct F103Elite<B, O, T, K, S> {
    panel: Tft<ParallelPort<B>>,
    is_panel_unresponsive: bool,
    /// A HAL may release a pin that is dropped.
    _backlight: O,
    touch: T,
    keys: [K; 3],
    led: O,
    store: S,
}

impl<B: ParallelBus, O: OutputPin, T, K, S> F103Elite<B, O, T, K, S> {
    /// Initialises the panel. A controller with an unknown ID is treated as an ILI9341.
    pub fn new(parts: Parts<B, O, T, K, S>, delay: &mut impl DelayNs) -> Self {
        let Parts { panel, mut backlight, touch, keys, led, store } = parts;
        delay.delay_ms(RESET_MS);
        let mut port = ParallelPort(panel);
        let controller = port.identify();
        let is_panel_unresponsive = controller.is_none();
        let panel = Tft::new(port, Orientation::Portrait(controller.unwrap_or_default()), delay);
        backlight.set_high().ok();
        Self { panel, is_panel_unresponsive, _backlight: backlight, touch, keys, led, store }
    }
}

impl<B: ParallelBus, O: OutputPin, T: SpiDevice, K: InputPin, S: Store> Board
    for F103Elite<B, O, T, K, S>
{
    fn spec(&self) -> &'static Spec {
        &F103_ELITE
    }

    fn read(&mut self) -> Reading {
        Reading {
            keys: super::read_keys(&F103_ELITE, &mut self.keys),
            touch: super::map_touch_to_screen(&F103_ELITE, xpt2046::read(&mut self.touch)),
            motion: Motion::Silent,
        }
    }

    fn is_panel_unresponsive(&self) -> bool {
        self.is_panel_unresponsive
    }

    fn panel(&mut self) -> &mut dyn Panel {
        &mut self.panel
    }

    fn store(&mut self) -> &mut dyn Store {
        &mut self.store
    }

    fn set_led(&mut self, is_lit: bool) {
        super::set_led(&F103_ELITE, &mut self.led, is_lit);
    }
}
