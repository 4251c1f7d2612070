//! Models of the boards' chips, at the level of their registers.
//!
//! They follow the chips' documentation, not Tiltcade's drivers, and they are strict: a panel
//! without a sleep-out command displays nothing. Each takes a byte or a pin level at a time, so any
//! source of bus traffic can drive it. [`hal`] adapts them to the traits that drivers use.

mod bmi270;
mod bus;
mod context;
mod dcs;
mod dsi_panel;
mod expander;
mod flash;
mod framebuffer;
mod gt911;
pub mod hal;
mod keys;
mod l3gd20;
mod motion;
mod mpu6050;
mod noise;
mod oled;
mod orientation;
mod panel_memory;
mod st712x;
mod stmpe811;
mod tft;
mod touch;
mod xpt2046;

pub use bmi270::Bmi270;
pub use bus::{I2cChip, OnI2c, Registers, SpiChip, UNDRIVEN};
pub use context::{Counters, Faults, MILLISECOND, SimulationContext};
pub use dsi_panel::{DsiController, DsiPanel};
pub use expander::{Expander, ExpanderPins};
pub use flash::{ERASED, Flash, FlashError, FlashKind};
pub use framebuffer::Framebuffer;
pub use gt911::Gt911;
pub use keys::KeyContact;
pub use l3gd20::{GyroPart, L3gd20};
pub use mpu6050::Mpu6050;
pub use oled::{Oled, OledController};
pub use orientation::Orientation;
pub use panel_memory::{DisplayMode, PanelMemory, SharedPanelMemory};
pub use st712x::St712x;
pub use stmpe811::Stmpe811;
pub use tft::{Tft, TftController, TftModule};
pub use touch::TouchLayer;
pub use xpt2046::Xpt2046;
