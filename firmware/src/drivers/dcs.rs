//! The commands of MIPI's Display Command Set, which every supported colour panel implements.

pub const SOFT_RESET: u8 = 0x01;
pub const EXIT_SLEEP_MODE: u8 = 0x11;
pub const SET_DISPLAY_ON: u8 = 0x29;
pub const SET_COLUMN_ADDRESS: u8 = 0x2A;
pub const SET_PAGE_ADDRESS: u8 = 0x2B;
pub const WRITE_MEMORY_START: u8 = 0x2C;
pub const SET_TEAR_ON: u8 = 0x35;
pub const SET_ADDRESS_MODE: u8 = 0x36;
pub const SET_PIXEL_FORMAT: u8 = 0x3A;

pub const RGB565: u8 = 0x55;

/// The delay that a panel needs after a reset, and after it leaves sleep.
pub const SETTLE_MS: u32 = 120;
