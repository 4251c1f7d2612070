//! 128x64 OLEDs on I2C, with an SSD1306 or an SH1106. Only what changed is sent.

mod changes;

use changes::{COLUMNS, Changes, PAGES, Window};
use embedded_hal::i2c::I2c;
use tiltcade::{
    board::{Panel, Patch},
    is_lit,
};

const ADDRESS: u8 = 0x3C;

// The control byte that starts every write.
const COMMANDS: u8 = 0x00;
const DATA: u8 = 0x40;

const SET_LOW_COLUMN: u8 = 0x00;
const SET_HIGH_COLUMN: u8 = 0x10;
const SET_COLUMN_RANGE: u8 = 0x21;
const SET_PAGE_RANGE: u8 = 0x22;
const DISPLAY_OFF: u8 = 0xAE;
const DISPLAY_ON: u8 = 0xAF;
const SET_PAGE: u8 = 0xB0;

const STATUS_IS_OFF: u8 = 0x40;
/// The SH1106 has 132 columns, and the panel is wired to the middle 128.
const SH1106_MARGIN: u8 = 2;

#[rustfmt::skip]
const SETTINGS: &[u8] = &[
    COMMANDS, DISPLAY_OFF,
    0xD5, 0x80, // The clock.
    0xA8, 0x3F, // 64 rows,
    0xD3, 0x00, // with no offset,
    0x40,       // from the first line,
    0xA1, 0xC8, // rotated by 180 degrees,
    0xDA, 0x12, // on alternate COM pins.
    0x81, 0xCF, // Contrast.
    0xD9, 0xF1, // Pre-charge.
    0xDB, 0x30, // VCOMH.
    0xA4, 0xA6, // Show the memory, not inverted.
];
/// The charge pump, and horizontal addressing.
const SSD1306_SETTINGS: &[u8] = &[COMMANDS, 0x8D, 0x14, 0x20, 0x00];
/// The DC-DC converter.
const SH1106_SETTINGS: &[u8] = &[COMMANDS, 0xAD, 0x8B];

/// The panel controller. No documented register distinguishes the two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Controller {
    /// Solomon's SSD1306.
    #[default]
    Ssd1306,
    /// Sino Wealth's SH1106, which cannot write across pages.
    Sh1106,
}

/// The panel, and a copy of its memory.
pub struct Oled<I> {
    i2c: I,
    controller: Controller,
    shadow_memory: [[u8; COLUMNS]; PAGES],
    changes: Changes,
    is_initialized: bool,
    /// Not every module can be read, so the status is used only if it read "on" after
    /// initialisation.
    has_status: bool,
}

impl<I: I2c> Oled<I> {
    /// Creates the driver. Call [`ensure_initialized`](Self::ensure_initialized) before drawing.
    pub const fn new(i2c: I, controller: Controller) -> Self {
        Self {
            i2c,
            controller,
            shadow_memory: [[0; COLUMNS]; PAGES],
            changes: Changes([0; COLUMNS]),
            is_initialized: false,
            has_status: false,
        }
    }

    /// Initialises the panel and restores its memory, on the first call and after a bus error or a
    /// reset of the panel.
    pub fn ensure_initialized(&mut self) {
        if !self.is_initialized || (self.has_status && !self.read_display_on_status()) {
            self.is_initialized = self.initialize().is_some();
            self.has_status = self.is_initialized && self.read_display_on_status();
        }
    }

    /// Whether the panel failed to acknowledge.
    pub fn is_unresponsive(&self) -> bool {
        !self.is_initialized
    }

    fn read_display_on_status(&mut self) -> bool {
        let mut status = [0];
        self.i2c.write_read(ADDRESS, &[COMMANDS], &mut status).is_ok()
            && status[0] & STATUS_IS_OFF == 0
    }

    fn initialize(&mut self) -> Option<()> {
        self.send_bytes(SETTINGS)?;
        self.send_bytes(match self.controller {
            Controller::Ssd1306 => SSD1306_SETTINGS,
            Controller::Sh1106 => SH1106_SETTINGS,
        })?;
        self.changes.0.fill(u8::MAX);
        self.send_changes()?;
        self.send_bytes(&[COMMANDS, DISPLAY_ON])
    }

    fn send_changes(&mut self) -> Option<()> {
        let mut last_pages = None;
        while let Some(window) = self.changes.take_window(self.controller == Controller::Ssd1306) {
            let Window { left, right, top, bottom } = window;
            let [left, right, top, bottom] = [left as u8, right as u8, top as u8, bottom as u8];
            if self.controller == Controller::Sh1106 {
                let column = left + SH1106_MARGIN;
                let (low, high) = (SET_LOW_COLUMN | column & 0x0F, SET_HIGH_COLUMN | column >> 4);
                self.send_bytes(&[COMMANDS, SET_PAGE | top, low, high])?;
            } else {
                // A filled window wraps around to its first page, so equal pages need no command.
                let ranges = [COMMANDS, SET_COLUMN_RANGE, left, right, SET_PAGE_RANGE, top, bottom];
                let has_same_pages = last_pages.replace((top, bottom)) == Some((top, bottom));
                self.send_bytes(if has_same_pages { &ranges[..4] } else { &ranges })?;
            }
            self.send_window(window)?;
        }
        Some(())
    }

    fn send_window(&mut self, window: Window) -> Option<()> {
        let mut burst = [DATA; 1 + COLUMNS];
        let mut filled = 1;
        for page in window.top..window.bottom + 1 {
            for column in window.left..window.right + 1 {
                if filled >= burst.len() {
                    self.send_bytes(&burst)?;
                    filled = 1;
                }
                burst[filled] = self.shadow_memory[page % PAGES][column % COLUMNS];
                filled += 1;
            }
        }
        self.send_bytes(burst.get(..filled)?)
    }

    fn send_bytes(&mut self, bytes: &[u8]) -> Option<()> {
        self.i2c.write(ADDRESS, bytes).ok()
    }
}

impl<I: I2c> Panel for Oled<I> {
    fn write(&mut self, patch: Patch<'_>) {
        for (y, row) in (patch.area.y as usize..).zip(patch.rows()) {
            let (page, bit) = (y / 8 % PAGES, 1 << (y % 8));
            let columns = self.shadow_memory[page].iter_mut().zip(&mut self.changes.0);
            for ((byte, changes), &pixel) in columns.skip(patch.area.x as usize).zip(row) {
                if (*byte & bit != 0) != is_lit(pixel) {
                    *byte ^= bit;
                    *changes |= 1 << page;
                }
            }
        }
    }

    fn finish(&mut self) {
        self.is_initialized = self.is_initialized && self.send_changes().is_some();
    }
}
