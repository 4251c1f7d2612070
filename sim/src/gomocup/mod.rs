//! `tiltcade gomocup`: the Gomoku engine on stdin and stdout, for tournament managers.

mod protocol;
#[cfg(test)]
mod tests;

use std::io;
use std::time::{Duration, Instant};

use clap::ValueEnum;
use tiltcade::games::gomoku::engine::{Engine, Level};
use tiltcade::games::gomoku::position::{Position, Spot};

use crate::terminal::ignore_broken_pipe;
pub use protocol::serve;

/// The options of `tiltcade gomocup`.
#[derive(clap::Args, Debug)]
pub struct Options {
    /// The engine's strength
    #[arg(long, value_enum, ignore_case = true, default_value_t = LevelName::Normal)]
    level: LevelName,
    /// The random seed for the opening. The same seed and moves give the same replies
    #[arg(long, default_value_t = 0)]
    seed: u32,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum LevelName {
    Easy,
    Normal,
    Hard,
}

/// Serves a tournament manager until it sends `END` or closes the pipe.
pub fn main(options: &Options) -> anyhow::Result<()> {
    let level = match options.level {
        LevelName::Easy => Level::Easy,
        LevelName::Normal => Level::Normal,
        LevelName::Hard => Level::Hard,
    };
    let mut engine = Engine::new();
    let result =
        serve("Tiltcade", io::stdin().lock(), io::stdout().lock(), |position, time_limit| {
            choose_move(&mut engine, position, level, options.seed, time_limit)
        });
    Ok(ignore_broken_pipe(result)?)
}

/// Searches until the budget of `level` is used or `time_limit` has elapsed.
fn choose_move(
    engine: &mut Engine,
    position: &Position,
    level: Level,
    seed: u32,
    time_limit: Option<Duration>,
) -> Spot {
    let start_time = Instant::now();
    engine.start(position, level, seed);
    loop {
        if let Some(spot) = engine.think() {
            return spot;
        }
        if time_limit.is_some_and(|time_limit| start_time.elapsed() >= time_limit) {
            return engine.best_so_far();
        }
    }
}
