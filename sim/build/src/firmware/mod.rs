//! Builds firmware images for boards, and flashes them.

mod config;
mod connection;
mod flash;
mod image;
mod link;
mod overflow;
mod request;
mod runner;
mod size;
mod sources;
mod stack;
mod symbol;
mod toolchain;
mod tools;

pub use config::{BuildConfig, Family};
pub use connection::{check_port_access, find_probe, list_serial_ports};
pub use flash::{flash, has_serial_bootloader};
pub use image::{Firmware, build};
pub use request::{BuildRequest, Games};
pub use size::{MemoryMap, Usage};
pub use sources::Sources;
pub use toolchain::{Toolchain, fetch_rust_source};
pub use tools::{ESPFLASH, STM32FLASH, Tool};
