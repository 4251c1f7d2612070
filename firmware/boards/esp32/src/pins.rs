//! The wiring of each variant. Change a GPIO number here.

/// The GPIOs of one SPI bus.
#[derive(Clone, Copy)]
pub struct Bus {
    pub sck: u8,
    pub mosi: u8,
    pub miso: u8,
}

pub struct Pins {
    pub panel_bus: Bus,
    pub panel_select: u8,
    pub panel_dc: u8,
    pub panel_reset: Option<u8>,
    pub backlight: Option<u8>,
    /// None when the touch controller shares the panel's bus, as it must on the ESP32-C3.
    pub touch_bus: Option<Bus>,
    pub touch_select: u8,
    pub key: u8,
}

/// An ESP32 and a separate panel module, wired as for TFT_eSPI.
#[cfg(all(feature = "esp32", not(feature = "cyd")))]
pub const PINS: Pins = Pins {
    panel_bus: Bus { sck: 18, mosi: 23, miso: 19 },
    panel_select: 15,
    panel_dc: 2,
    panel_reset: Some(4),
    backlight: None,
    touch_bus: None,
    touch_select: 21,
    key: 0,
};

/// The cheap yellow display.
#[cfg(all(feature = "esp32", feature = "cyd"))]
pub const PINS: Pins = Pins {
    panel_bus: Bus { sck: 14, mosi: 13, miso: 12 },
    panel_select: 15,
    panel_dc: 2,
    panel_reset: None,
    backlight: Some(21),
    touch_bus: Some(Bus { sck: 25, mosi: 32, miso: 39 }),
    touch_select: 33,
    key: 0,
};

/// An ESP32-C3 and a separate panel module, avoiding the strapping, flash and USB pins.
#[cfg(feature = "esp32c3")]
pub const PINS: Pins = Pins {
    panel_bus: Bus { sck: 6, mosi: 7, miso: 5 },
    panel_select: 10,
    panel_dc: 4,
    panel_reset: Some(3),
    backlight: None,
    touch_bus: None,
    touch_select: 1,
    key: 9,
};
