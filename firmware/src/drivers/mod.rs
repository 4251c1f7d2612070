//! One driver for each chip.
//!
//! Every wait has a timeout. A sensor's `read` first checks that the chip is still configured, so
//! one that was absent or lost power reads as `Silent`, and recovers when it is reconnected.

pub mod bmi270;
mod dcs;
pub mod dsi;
pub mod gt911;
pub mod l3gd20;
pub mod mpu6050;
pub mod oled;
pub mod pi4ioe;
mod registers;
pub mod scan_out;
pub mod soft_spi;
pub mod st712x_touch;
pub mod stmpe811;
pub mod tft;
pub mod xpt2046;
