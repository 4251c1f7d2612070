//! The ILI9341 and ST7789 panel controllers, which have their own frame memory.

mod controller;
mod ports;
pub mod rgb_interface;

pub use controller::Controller;
use embedded_hal::delay::DelayNs;
pub use ports::{ParallelPort, Port, SpiPort};
use tiltcade::board::{Panel, Patch};

use super::dcs;

// The bits of the address mode, MADCTL.
const MIRROR_COLUMNS: u8 = 0x40;
const EXCHANGE_AXES: u8 = 0x20;
const BGR: u8 = 0x08;

/// The screen's orientation. The usual modules wire the two controllers' columns in
/// opposite orders.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Orientation {
    /// 240x320.
    Portrait(Controller),
    /// 320x240.
    Landscape(Controller),
}

/// A panel on SPI or a parallel bus.
pub struct Tft<P> {
    port: P,
    /// The first and last column that the controller was last given.
    columns: Option<[u8; 4]>,
    /// The same for rows.
    rows: Option<[u8; 4]>,
}

impl<P: Port> Tft<P> {
    /// Resets the panel and wakes it. Voltages and gamma keep their defaults.
    pub fn new(mut port: P, orientation: Orientation, delay: &mut impl DelayNs) -> Self {
        // Both panels have BGR subpixel order, but an ST7789 reverses BGR by itself (LCMCTRL,
        // XBGR).
        let address_mode = match orientation {
            Orientation::Portrait(Controller::Ili9341) => BGR | MIRROR_COLUMNS,
            Orientation::Portrait(Controller::St7789) => 0,
            Orientation::Landscape(Controller::Ili9341) => BGR | EXCHANGE_AXES,
            Orientation::Landscape(Controller::St7789) => EXCHANGE_AXES | MIRROR_COLUMNS,
        };
        port.command(dcs::SOFT_RESET, &[]);
        delay.delay_ms(dcs::SETTLE_MS);
        port.command(dcs::EXIT_SLEEP_MODE, &[]);
        delay.delay_ms(dcs::SETTLE_MS);
        port.command(dcs::SET_PIXEL_FORMAT, &[dcs::RGB565]);
        port.command(dcs::SET_ADDRESS_MODE, &[address_mode]);
        port.command(dcs::SET_DISPLAY_ON, &[]);
        Self { port, columns: None, rows: None }
    }
}

impl<P: Port> Panel for Tft<P> {
    fn write(&mut self, patch: Patch<'_>) {
        let area = patch.area;
        for (command, cached_limits, first, end) in [
            (dcs::SET_COLUMN_ADDRESS, &mut self.columns, area.x, area.right()),
            (dcs::SET_PAGE_ADDRESS, &mut self.rows, area.y, area.bottom()),
        ] {
            let limits = (first << 16 | (end - 1)).to_be_bytes();
            if cached_limits.replace(limits) != Some(limits) {
                self.port.command(command, &limits);
            }
        }
        self.port.command(dcs::WRITE_MEMORY_START, &[]);
        self.port.write_pixels(patch);
    }
}
