//! The MIPI display command set, which all the colour panels' controllers share.

use super::{DisplayMode, MILLISECOND, Orientation};

pub const SOFT_RESET: u8 = 0x01;
pub const SLEEP_IN: u8 = 0x10;
pub const SLEEP_OUT: u8 = 0x11;
pub const INVERSION_OFF: u8 = 0x20;
pub const INVERSION_ON: u8 = 0x21;
pub const DISPLAY_OFF: u8 = 0x28;
pub const DISPLAY_ON: u8 = 0x29;
pub const COLUMN_ADDRESS: u8 = 0x2A;
pub const PAGE_ADDRESS: u8 = 0x2B;
pub const MEMORY_WRITE: u8 = 0x2C;
pub const ADDRESS_MODE: u8 = 0x36;
pub const PIXEL_FORMAT: u8 = 0x3A;
pub const MEMORY_WRITE_CONTINUE: u8 = 0x3C;

// The bits of the address mode, MADCTL.
const ROW_ORDER: u8 = 0x80;
const COLUMN_ORDER: u8 = 0x40;
const EXCHANGE: u8 = 0x20;
const BGR: u8 = 0x08;

/// A controller ignores commands for this long after a reset.
const RESET_TIME: u64 = 5 * MILLISECOND;

/// The standard state of a controller. The default is that after a reset.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dcs {
    is_in_reset: bool,
    ready_at: u64,
    is_awake: bool,
    is_on: bool,
    is_inverted: bool,
    address_mode: u8,
}

impl Dcs {
    /// Sets the level of the active-low reset pin at time `now`.
    pub fn set_reset(&mut self, level: bool, now: u64) {
        if !level || self.is_in_reset {
            *self = Self { is_in_reset: !level, ready_at: now + RESET_TIME, ..Self::default() };
        }
    }

    pub fn is_ready(&self, now: u64) -> bool {
        !self.is_in_reset && now >= self.ready_at
    }

    /// Executes `command` with the `parameters` received so far.
    pub fn execute_command(&mut self, command: u8, parameters: &[u8], now: u64) {
        match (command, parameters) {
            (SOFT_RESET, []) => *self = Self { ready_at: now + RESET_TIME, ..Self::default() },
            (SLEEP_IN | SLEEP_OUT, _) => self.is_awake = command == SLEEP_OUT,
            (DISPLAY_OFF | DISPLAY_ON, _) => self.is_on = command == DISPLAY_ON,
            (INVERSION_OFF | INVERSION_ON, _) => self.is_inverted = command == INVERSION_ON,
            (ADDRESS_MODE, &[mode]) => self.address_mode = mode,
            _ => {}
        }
    }

    /// The transform from column and page addresses to memory coordinates.
    pub fn addressing(&self) -> Orientation {
        Orientation {
            swap: self.address_mode & EXCHANGE != 0,
            flip_x: self.address_mode & COLUMN_ORDER != 0,
            flip_y: self.address_mode & ROW_ORDER != 0,
        }
    }

    /// The display mode for a panel with RGB subpixel order.
    pub fn mode(&self) -> DisplayMode {
        DisplayMode {
            is_on: self.is_awake && self.is_on,
            is_inverted: self.is_inverted,
            swaps_red_and_blue: self.address_mode & BGR != 0,
            view: Orientation::IDENTITY,
        }
    }
}
