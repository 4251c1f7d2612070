//! The `tiltcade` command, and the simulator's desktop back end.
#![deny(unsafe_code)]

pub mod bench;
mod cli;
pub mod desktop;
mod dev;
mod doctor;
mod failure;
mod firmware;
mod game_library;
mod gif;
pub mod gomocup;
mod interrupt;
mod list;
mod new;
mod play;
pub mod run;
pub mod terminal;

use std::process::ExitCode;

use tiltcade::console::Library;
use tiltcade_emulator::Cartridge;

/// Runs the `tiltcade` command line on the game in the working directory, or on `L` if there is none.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     tiltcade_sim::main::<tiltcade::games::Arcade>()
/// }
/// ```
pub fn main<L: Library>() -> ExitCode {
    cli::main(Cartridge::of::<L>(), true)
}

/// Runs the command line on `L`, even if the working directory contains a game.
pub fn play<L: Library>() -> ExitCode {
    cli::main(Cartridge::of::<L>(), false)
}
