//! `tiltcade dev`: rebuilds a game after each edit, and replays its inputs to the same tick.
//!
//! The host process owns the window and the input history. The game runs in a guest process, which
//! is replaced after each build, so neither a crash nor an infinite loop ends the session. For a
//! user's game the guest is this executable, which loads the game's library. In a checkout of
//! Tiltcade it is the rebuilt simulator.

mod builder;
mod guest;
mod host;
mod options;
mod process;
mod protocol;
mod replay;
mod scope;
mod watch;

use anyhow::Result;
use tiltcade_emulator::Cartridge;

pub use options::Options;

pub fn main(cartridge: Cartridge, options: &Options) -> Result<()> {
    if options.is_guest { guest::main(cartridge) } else { host::main(options) }
}
