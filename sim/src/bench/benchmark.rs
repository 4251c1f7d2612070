//! The parameters of a benchmark, and the sessions that it runs.

use anyhow::{Context, Result};
use clap::value_parser;
use tiltcade::{Info, TICKS_PER_SECOND};
use tiltcade_build::print_stderr;
use tiltcade_emulator::script::MAX_TICKS;
use tiltcade_emulator::{Cartridge, Session, Setup};
use tiltcade_firmware::spec::Spec;

/// The options of `tiltcade bench`.
#[derive(Clone, Copy, Debug, clap::Args)]
#[group(skip)]
pub struct Options {
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    /// The seed of every run [default: a new one each time]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// How long the bot plays each game on each board, at 60 ticks a second
    #[arg(long, value_name = "N", default_value_t = 60 * TICKS_PER_SECOND)]
    #[arg(value_parser = value_parser!(u32).range(120..=i64::from(MAX_TICKS)))]
    pub ticks: u32,
}

/// The workload: games that are played by their bots.
#[derive(Clone, Copy)]
pub struct Benchmark {
    /// The games.
    pub cartridge: Cartridge,
    /// The seed of every run.
    pub seed: u64,
    /// The length of every run.
    pub ticks: u32,
}

impl Benchmark {
    /// Also prints the arguments that reproduce the benchmark, on stderr.
    pub fn from_options(cartridge: Cartridge, options: &Options) -> Self {
        // A random default keeps the code from being tuned to one seed.
        let seed = options.seed.unwrap_or_else(|| rand::random::<u32>().into());
        print_stderr(format_args!("Measuring with --seed {seed} --ticks {}", options.ticks));
        Self { cartridge, seed, ticks: options.ticks }
    }

    /// Runs the bot of `game` on `board`, and calls `on_tick` after every tick.
    pub fn run_bot(
        self,
        game: &'static Info,
        board: &'static Spec,
        mut on_tick: impl FnMut(&Session),
    ) -> Result<Session> {
        let mut run_session = || -> Result<Session> {
            let mut session = self.start_session(game, board)?;
            for _ in 0..self.ticks {
                session.autoplay()?;
                session.tick()?;
                on_tick(&session);
            }
            Ok(session)
        };
        run_session().with_context(|| {
            let (game, board, seed) = (game.name, board.name, self.seed);
            format!("cannot measure `tiltcade {game} --board {board} --seed {seed} --autoplay`")
        })
    }

    /// Powers `board` on, with `game` open.
    pub fn start_session(self, game: &'static Info, board: &'static Spec) -> Result<Session> {
        let setup = Setup { seed: self.seed, ..Setup::new(Some(game), board) };
        Ok(Session::new(self.cartridge, setup)?)
    }
}
