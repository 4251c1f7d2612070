//! Emulated boards: the firmware's own drivers and main loop, run against models of the chips.
//!
//! To test a game, start at [`testing`]. A [`Session`] is one board running one program, and a
//! [`script`] holds its inputs.
#![forbid(unsafe_code)]
#![deny(missing_docs)]

pub mod boards;
mod buttons;
mod cartridge;
pub mod chips;
mod intent;
mod panic;
pub mod picture;
pub mod recording;
mod report;
pub mod save;
pub mod script;
mod session;
mod setup;
pub mod testing;
mod world;

pub use cartridge::Cartridge;
#[doc(hidden)]
pub use cartridge::Machine;
pub use panic::Panic;
pub use report::Report;
pub use script::sequencer::InputSequencer;
pub use session::{Session, TICK_NANOS, TickFigures, Totals};
pub use setup::{Setup, UnknownName, board_named, home_board, language_named, variant_named};
pub use world::{Key, World};
