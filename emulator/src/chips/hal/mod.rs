//! Adapters from the chip models to the driver traits. Every transfer is timed at its bus's clock.

mod bus_counter;
mod flash;
mod parallel;
mod pins;
mod serial;
mod shared;
mod video;

pub use bus_counter::BusCounter;
pub use flash::FlashPages;
pub use parallel::Parallel;
pub use pins::{Delay, Input, Output};
pub use serial::{I2c, Spi};
pub use shared::{Shared, shared};
pub use video::{CachedFrameMemory, Dsi};
