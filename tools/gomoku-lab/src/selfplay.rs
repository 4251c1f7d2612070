//! Generates self-play games as training data for `tune`.

use std::io::{self, Write};

use anyhow::Result;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};
use tiltcade::games::gomoku::engine::features::SCORE_SCALE;

use crate::openings;

/// A wide margin, because unbalanced positions are also useful training data.
const OPENING_MARGIN: i32 = SCORE_SCALE * 3 / 2;
/// A game is adjudicated as a draw at this many stones.
const MAX_STONES: usize = 110;

/// Print self-play games, one JSON object per line
#[derive(clap::Args)]
pub struct Args {
    /// The number of games
    #[arg(long, default_value_t = 4000)]
    games: u32,
    /// The search budget per move. `hard` uses about 50 million
    #[arg(long, default_value_t = 8_000_000, value_parser = clap::value_parser!(u32).range(1_000_000..=1_000_000_000))]
    budget: u32,
    /// The random seed for the openings
    #[arg(long)]
    seed: u64,
}

#[derive(Serialize, Deserialize)]
pub struct GameRecord {
    pub size: usize,
    /// Each move's spot index and `Engine::verdict`.
    pub moves: Vec<(u8, Option<(i32, bool)>)>,
    /// Whether the last move won.
    pub is_won: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(args.seed);
    let mut output = io::stdout().lock();
    for _ in 0..args.games {
        let size = rng.random_range(15..=16);
        let mut position =
            openings::generate_balanced(&mut rng, size, args.budget / 4, OPENING_MARGIN);
        let mut moves: Vec<_> =
            position.moves().iter().map(|spot| (spot.index() as u8, None)).collect();
        while !crate::position::is_over(&position) && moves.len() < MAX_STONES {
            let (spot, verdict) =
                crate::position::search_position(&position, args.budget, rng.random());
            position.place(spot);
            moves.push((spot.index() as u8, verdict));
        }
        let game = GameRecord { size, moves, is_won: position.winning_line().is_some() };
        writeln!(output, "{}", serde_json::to_string(&game)?)?;
    }
    Ok(())
}
