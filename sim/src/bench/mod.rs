//! `tiltcade bench`: measures games on each board, and compares each result with a baseline.

mod benchmark;
mod dirty;
mod row;
mod scenes;
mod suite;
#[cfg(test)]
mod tests;
mod timing;
mod traffic;

use anyhow::Result;
use tiltcade_emulator::Cartridge;

pub use benchmark::{Benchmark, Options};
pub use row::{Row, print_rows};
pub use suite::measure_games;
pub use timing::{measure_cpu_micros, replay_inputs};

pub(crate) fn main(cartridge: Cartridge, options: &Options) -> Result<()> {
    print_rows(&measure_games(Benchmark::from_options(cartridge, options))?, options.json)
}
