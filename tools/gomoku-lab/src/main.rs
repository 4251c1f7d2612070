//! Measures and tunes the Gomoku engine. `docs/gomoku-engine.md` has the method.

mod baseline;
mod match_runner;
mod openings;
mod player;
mod position;
mod selfplay;
mod tune;

use clap::Parser;

/// Measures and tunes Tiltcade's Gomoku engine
#[derive(Parser)]
enum Command {
    Match(match_runner::Args),
    /// Run a one-ply baseline engine over the Gomocup protocol
    Baseline,
    Selfplay(selfplay::Args),
    Tune(tune::Args),
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Match(args) => match_runner::run(&args),
        Command::Baseline => baseline::run(),
        Command::Selfplay(args) => selfplay::run(&args),
        Command::Tune(args) => tune::run(&args),
    }
}
