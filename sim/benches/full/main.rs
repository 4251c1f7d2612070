//! `./x bench`: the measurements of `tiltcade bench`, and those that need external programs.

mod builds;
mod process;
mod renode;
mod waits;
mod window;

use anyhow::Result;
use clap::{Parser, ValueEnum};
use tiltcade::games::Arcade;
use tiltcade_build::print_stderr;
use tiltcade_emulator::Cartridge;
use tiltcade_sim::bench::{Benchmark, Options, measure_games, print_rows};

/// Run every measurement of docs/speed.md, and compare each with its baseline
#[derive(Parser)]
#[command(name = "./x bench", bin_name = "./x bench")]
struct Cli {
    /// What to measure [default: all]
    parts: Vec<Part>,
    #[command(flatten)]
    options: Options,
    /// `cargo bench` passes this, and `cargo test --benches` does not
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Part {
    // First, since Linux counts this process's own peak memory into that of a child.
    /// Exports, long replays and rewinding, and how they scale
    Waits,
    /// What `tiltcade bench` measures
    Games,
    /// The window, compared with embedded-graphics-simulator's
    Window,
    /// The STM32 images in Renode
    Renode,
    /// Cold and incremental builds of a new game
    Builds,
    /// A cold release build of the simulator
    Install,
}

fn main() -> Result<()> {
    let Cli { parts, options, bench: true } = Cli::parse() else { return Ok(()) };
    let benchmark = Benchmark::from_options(Cartridge::of::<Arcade>(), &options);
    let mut rows = Vec::new();
    for part in Part::value_variants().iter().filter(|&it| parts.is_empty() || parts.contains(it)) {
        print_stderr(format_args!("{part:?}..."));
        rows.extend(match part {
            Part::Waits => waits::measure_waits(benchmark)?,
            Part::Games => measure_games(benchmark)?,
            Part::Window => window::measure_windows(benchmark)?,
            Part::Renode => renode::measure_images(benchmark)?,
            Part::Builds => builds::measure_builds()?,
            Part::Install => builds::measure_install()?,
        });
    }
    print_rows(&rows, options.json)
}
