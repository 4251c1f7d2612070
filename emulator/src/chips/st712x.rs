//! The touch controller of Sitronix's ST7123 and ST7121, on I2C.

use tiltcade::Point;

use super::{DsiController, MILLISECOND, Registers, TouchLayer, dsi_panel::DSI_RESOLUTION};

const ADDRESS: u8 = 0x55;

const FIRMWARE_VERSION: u16 = 0x0000;
const MAX_X_HIGH: u16 = 0x0005;
const MAX_Y_LOW: u16 = 0x0008;
const MAX_TOUCHES: u16 = 0x0009;
const ADVANCED_INFO: u16 = 0x0010;
const POINT_X_HIGH: u16 = 0x0014;
const POINT_Y_LOW: u16 = 0x0017;

const WITH_COORDINATES: u8 = 0x08;
/// In a point's X.
const VALID: i32 = 0x8000;
const BOOT_TIME: u64 = 600 * MILLISECOND;

/// The touch controller inside an ST7123 or ST7121.
#[derive(Debug)]
pub struct St712x {
    layer: TouchLayer,
    version: u8,
    /// None while it is held in reset.
    ready_at: Option<u64>,
}

impl St712x {
    /// Creates a chip held in reset.
    pub fn new(layer: TouchLayer, controller: DsiController) -> Self {
        let version = if controller == DsiController::St7121 { 1 } else { 3 };
        Self { layer, version, ready_at: None }
    }

    /// Sets the level of the active-low reset pin.
    pub fn set_reset(&mut self, level: bool) {
        self.ready_at =
            level.then(|| self.ready_at.unwrap_or(self.layer.context.now() + BOOT_TIME));
    }
}

impl Registers for St712x {
    const ADDRESS_LEN: u8 = 2;

    fn acknowledges_address(&mut self, address: u8) -> bool {
        let is_ready = self.ready_at.is_some_and(|time| self.layer.context.now() >= time);
        address == ADDRESS && is_ready && !self.layer.is_disconnected()
    }

    fn get(&mut self, register: u16) -> u8 {
        let byte_of =
            |Point { x, y }, first: u16| (x << 16 | y).to_be_bytes()[usize::from(register - first)];
        match register {
            FIRMWARE_VERSION => self.version,
            MAX_X_HIGH..=MAX_Y_LOW => byte_of(DSI_RESOLUTION, MAX_X_HIGH),
            MAX_TOUCHES => 10,
            ADVANCED_INFO => self.layer.raw_position().map_or(0, |_| WITH_COORDINATES),
            POINT_X_HIGH..=POINT_Y_LOW => (self.layer.raw_position())
                .map_or(0, |point| byte_of(Point::new(VALID | point.x, point.y), POINT_X_HIGH)),
            _ => 0,
        }
    }

    fn set(&mut self, _register: u16, _value: u8) {}
}
