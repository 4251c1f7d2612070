//! Drivers, board wiring and the main loop, shared by real and emulated boards.
#![no_std]
#![forbid(unsafe_code)]
#![deny(missing_docs)]

#[cfg(test)]
extern crate std;

mod board;
pub mod boards;
pub mod bus;
pub mod drivers;
mod main_loop;
mod panic_screen;
pub mod spec;
pub mod store;

pub use board::Board;
pub use main_loop::{Clock, Frame, InputSource, MainLoop, PacedBoard, Pacer, run};
pub use panic_screen::show_panic;
