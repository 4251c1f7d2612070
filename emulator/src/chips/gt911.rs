//! Goodix's GT911 capacitive touch controller, on I2C.

use tiltcade::Point;

use super::{MILLISECOND, Registers, TouchLayer, context::Sampler};

const PRODUCT_ID: u16 = 0x8140;
const PRODUCT_ID_END: u16 = 0x8143;
const STATUS: u16 = 0x814E;
const POINT_X_LOW: u16 = 0x8150;
const POINT_Y_HIGH: u16 = 0x8153;

const BUFFER_READY: u8 = 0x80;
const BOOT_TIME: u64 = 55 * MILLISECOND;
/// How long INT must be low after a reset before the chip scans.
const WAKE_TIME: u64 = 50 * MILLISECOND;

/// A GT911. It reports each scan during a touch and one more on release. A report is latched until
/// the host clears the status register.
#[derive(Debug)]
pub struct Gt911 {
    layer: TouchLayer,
    sampler: Sampler,
    address: u8,
    /// None while it is held in reset.
    ready_at: Option<u64>,
    interrupt_level: bool,
    /// The time at which scanning starts. None until INT goes low, or if it rose too early.
    scans_at: Option<u64>,
    has_report: bool,
    reported: Option<Point>,
}

impl Gt911 {
    /// Creates a chip held in reset.
    pub fn new(layer: TouchLayer) -> Self {
        let sampler = Sampler::default();
        Self {
            layer,
            sampler,
            address: 0,
            ready_at: None,
            interrupt_level: false,
            scans_at: None,
            has_report: false,
            reported: None,
        }
    }

    /// Sets the level of the active-low reset pin. The level of INT at its rising edge selects the
    /// I2C address.
    pub fn set_reset(&mut self, level: bool) {
        let interrupt_level = self.interrupt_level;
        if !level {
            *self = Self { interrupt_level, ..Self::new(self.layer.clone()) };
        } else if self.ready_at.is_none() {
            self.ready_at = Some(self.layer.context.now() + BOOT_TIME);
            self.address = if interrupt_level { 0x14 } else { 0x5D };
            self.set_interrupt(interrupt_level);
        }
    }

    /// Sets the level that the host drives on INT.
    pub fn set_interrupt(&mut self, level: bool) {
        self.interrupt_level = level;
        if level {
            self.scans_at = self.scans_at.filter(|_| self.is_scanning());
        } else if self.ready_at.is_some() {
            self.scans_at.get_or_insert(self.layer.context.now() + WAKE_TIME);
        }
    }

    fn is_scanning(&self) -> bool {
        self.scans_at.is_some_and(|time| self.layer.context.now() >= time)
    }
}

impl Registers for Gt911 {
    const ADDRESS_LEN: u8 = 2;

    fn acknowledges_address(&mut self, address: u8) -> bool {
        let context = &self.layer.context;
        if self.layer.is_disconnected() || self.ready_at.is_none_or(|time| context.now() < time) {
            (self.has_report, self.reported) = (false, None);
            return false;
        }
        if self.sampler.poll_tick(context).is_some() && self.is_scanning() && !self.has_report {
            let raw_position = self.layer.raw_position();
            self.has_report = raw_position.is_some() || self.reported.is_some();
            self.reported = raw_position;
        }
        address == self.address
    }

    fn get(&mut self, register: u16) -> u8 {
        match register {
            PRODUCT_ID..=PRODUCT_ID_END => b"911\0"[usize::from(register - PRODUCT_ID)],
            STATUS if self.has_report => BUFFER_READY | u8::from(self.reported.is_some()),
            POINT_X_LOW..=POINT_Y_HIGH => {
                let Point { x, y } = self.reported.unwrap_or_default();
                (y << 16 | x).to_le_bytes()[usize::from(register - POINT_X_LOW)]
            }
            _ => 0,
        }
    }

    fn set(&mut self, register: u16, value: u8) {
        if register == STATUS && value == 0 {
            self.has_report = false;
        }
    }
}
