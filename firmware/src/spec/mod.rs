//! The description of each board, shared by the firmware, the simulator and the tools.

mod boards;
mod sensors;
mod types;

pub use boards::{ALL, ESP32, ESP32C3, F103_ELITE, F429_DISCO, TAB5, WATCH};
pub use sensors::{Axis, Bus, MotionSpec, Mounting, TouchMap, TouchSpec};
pub use types::{Link, SaveRegion, Scan, Signal, Spec, Variant, VideoTiming};
