//! Runs the STM32 images in Renode, beside the simulator. See `docs/renode.md`.
//!
//! A [`Scenario`] or any other script is played in the simulator. A [`Rig`] then gives an [`Image`]
//! the same inputs, compares the two after every tick, and returns [`Stats`].
#![forbid(unsafe_code)]
#![deny(missing_docs)]

mod circuit;
mod connection;
mod image;
mod machine;
mod rig;
mod scenario;
mod stats;
mod stm32;

pub use circuit::BOARDS;
pub use connection::Renode;
pub use image::{Image, ROOT};
pub use rig::{Rig, Run};
pub use scenario::Scenario;
pub use stats::{GameStats, Stats, Tick};
