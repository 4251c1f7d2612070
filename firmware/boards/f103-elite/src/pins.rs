//! The Elite's wiring. Change a pin here.

use tiltcade_stm32::{Pin, pin};

/// Keys a, b and c: KEY0, KEY1 and WK_UP.
pub const KEYS: [Pin; 3] = [pin('E', 4), pin('E', 3), pin('A', 0)];
pub const LED: Pin = pin('B', 5);
pub const BUZZER: Pin = pin('B', 8);
pub const BACKLIGHT: Pin = pin('B', 0);

pub const TOUCH_CLOCK: Pin = pin('B', 1);
pub const TOUCH_MISO: Pin = pin('B', 2);
pub const TOUCH_MOSI: Pin = pin('F', 9);
pub const TOUCH_SELECT: Pin = pin('F', 11);

/// These pins cannot be remapped.
#[rustfmt::skip]
pub const FSMC: [Pin; 20] = [
    // NE4 is the panel's chip select, A10 its register select, NOE its RD and NWE its WR.
    pin('G', 12), pin('G', 0), pin('D', 4), pin('D', 5),
    // D0 to D15.
    pin('D', 14), pin('D', 15), pin('D', 0), pin('D', 1),
    pin('E', 7), pin('E', 8), pin('E', 9), pin('E', 10),
    pin('E', 11), pin('E', 12), pin('E', 13), pin('E', 14),
    pin('E', 15), pin('D', 8), pin('D', 9), pin('D', 10),
];
