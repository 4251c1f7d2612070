//! The three 720x1280 MIPI DSI panels that the Tab5 has shipped with.

mod settings;

use embedded_hal::delay::DelayNs;

use super::dcs;
use crate::{
    bus::DsiHost,
    spec::{Scan, VideoTiming},
};

/// The ILI9881C's command that selects a page of registers.
const SELECT_PAGE: u8 = 0xFF;
/// On the ILI9881C's page 1.
const PAD_CONTROL: u8 = 0xB7;
const TWO_LANES: u8 = 0x03;

/// The panel controller.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Controller {
    /// Ilitek's ILI9881C, which comes with a GT911 for touch.
    Ili9881c,
    /// Sitronix's ST7123, which senses touch too.
    St7123,
    /// Sitronix's ST7121, which senses touch too.
    St7121,
}

impl Controller {
    /// The speed of each lane.
    pub const fn lane_mbps(self) -> u32 {
        match self {
            Self::Ili9881c | Self::St7123 => 1000,
            Self::St7121 => 900,
        }
    }

    /// The video timing. The Sitronix chips sense touch during their long front porch.
    pub const fn timing(self) -> VideoTiming {
        const fn make_scan([sync, back, front]: [u16; 3], active: u16) -> Scan {
            Scan { sync, back, active, front }
        }
        let (pixel_hz, horizontal, vertical) = match self {
            Self::Ili9881c => (60_000_000, [40, 140, 40], [4, 20, 20]),
            Self::St7123 => (70_000_000, [2, 40, 40], [2, 8, 220]),
            Self::St7121 => (70_000_000, [2, 40, 40], [20, 24, 200]),
        };
        VideoTiming {
            pixel_hz,
            horizontal: make_scan(horizontal, 720),
            vertical: make_scan(vertical, 1280),
        }
    }

    /// Wakes a panel that has been reset, and returns its frame memory.
    pub fn start<H: DsiHost>(self, mut host: H, delay: &mut impl DelayNs) -> H::Memory {
        host.open(self.lane_mbps());
        delay.delay_ms(dcs::SETTLE_MS);
        match self {
            Self::Ili9881c => set_up_ili9881c(&mut host, delay),
            Self::St7123 => set_up_sitronix(&mut host, settings::ST7123, delay),
            Self::St7121 => set_up_sitronix(&mut host, settings::ST7121, delay),
        }
        host.command(dcs::SET_ADDRESS_MODE, &[0]);
        host.command(dcs::SET_PIXEL_FORMAT, &[dcs::RGB565]);
        host.command(dcs::SET_TEAR_ON, &[0]);
        host.command(dcs::SET_DISPLAY_ON, &[]);
        if self == Self::St7121 {
            // M5Stack's own driver waits this long.
            delay.delay_ms(800);
        }
        host.start_video(&self.timing())
    }
}

fn set_up_ili9881c(host: &mut impl DsiHost, delay: &mut impl DelayNs) {
    select_page(host, 1);
    host.command(PAD_CONTROL, &[TWO_LANES]);
    select_page(host, 0);
    exit_sleep_mode(host, delay);
    for &(page, runs) in settings::ILI9881C {
        select_page(host, page);
        for &(first, values) in runs {
            for (register, &value) in (first..).zip(values) {
                host.command(register, &[value]);
            }
        }
    }
    select_page(host, 0);
}

fn select_page(host: &mut impl DsiHost, page: u8) {
    host.command(SELECT_PAGE, &[0x98, 0x81, page]);
}

fn set_up_sitronix(host: &mut impl DsiHost, settings: settings::Table, delay: &mut impl DelayNs) {
    for &(command, parameters) in settings {
        host.command(command, parameters);
    }
    exit_sleep_mode(host, delay);
}

fn exit_sleep_mode(host: &mut impl DsiHost, delay: &mut impl DelayNs) {
    host.command(dcs::EXIT_SLEEP_MODE, &[]);
    delay.delay_ms(dcs::SETTLE_MS);
}
