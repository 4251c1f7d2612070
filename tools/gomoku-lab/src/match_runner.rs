//! A match between two Gomocup programs.

use anyhow::Result;
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use tiltcade::games::gomoku::engine::features::SCORE_SCALE;
use tiltcade::games::gomoku::position::Position;

use crate::openings;
use crate::player::Player;

const OPENING_BUDGET: u32 = 10_000_000;
/// Limits the engine's estimated win probability to 58% for either side.
const OPENING_MARGIN: i32 = SCORE_SCALE / 3;

/// Play two Gomocup commands against each other, over balanced openings with both colours
#[derive(clap::Args)]
pub struct Args {
    /// The command whose score is reported, in quotes if it has arguments
    first: String,
    /// The opponent's command
    second: String,
    /// The number of openings. Each is played twice
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..))]
    openings: u32,
    /// The random seed for the openings
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The board size
    #[arg(long, default_value_t = 15, value_parser = clap::value_parser!(u8).range(15..=16))]
    size: u8,
    /// The timeout_turn sent to the first command
    #[arg(long, value_name = "MILLISECONDS")]
    first_timeout: Option<u32>,
    /// The timeout_turn sent to the second command
    #[arg(long, value_name = "MILLISECONDS")]
    second_timeout: Option<u32>,
}

pub fn run(args: &Args) -> Result<()> {
    let size = args.size.into();
    let mut players = [
        Player::spawn(&args.first, size, args.first_timeout)?,
        Player::spawn(&args.second, size, args.second_timeout)?,
    ];
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(args.seed);
    let mut pairs = Vec::new();
    for _ in 0..args.openings {
        let opening = openings::generate_balanced(&mut rng, size, OPENING_BUDGET, OPENING_MARGIN);
        pairs.push([
            play_game(&mut players, opening.clone(), 0)?,
            play_game(&mut players, opening, 1)?,
        ]);
    }

    let games = pairs.as_flattened();
    let [won, drawn, lost] =
        [1.0, 0.5, 0.0].map(|points| games.iter().filter(|&&game| game == points).count());
    let [low, score, high] = compute_wilson_interval(&pairs).map(|fraction| fraction * 100.0);
    println!("{} games: {won} won, {drawn} drawn, {lost} lost", games.len());
    println!("score {score:.1}% (95% confidence: {low:.1}% to {high:.1}%)");
    for player in &mut players {
        let millis = player.shut_down()?.as_secs_f64() * 1000.0 / f64::from(player.move_count);
        println!(
            "{millis:.2} ms of CPU a move over {} moves: {}",
            player.move_count, player.command
        );
    }
    Ok(())
}

/// Plays one game, and returns the first player's points.
fn play_game(
    players: &mut [Player; 2],
    mut position: Position,
    mut player_index: usize,
) -> Result<f64> {
    players.iter_mut().try_for_each(Player::restart)?;
    loop {
        players[player_index].play_move(&mut position)?;
        if position.winning_line().is_some() {
            return Ok(if player_index == 0 { 1.0 } else { 0.0 });
        } else if position.is_full() {
            return Ok(0.5);
        }
        player_index = 1 - player_index;
    }
}

/// Returns `[lower bound, mean score, upper bound]` for the 95% Wilson interval.
///
/// The two games of an opening are correlated, so the variance is computed over pairs.
fn compute_wilson_interval(pairs: &[[f64; 2]]) -> [f64; 3] {
    const Z: f64 = 1.96;
    let pair_count = pairs.len() as f64;
    let scores = pairs.iter().map(|[first_game, second_game]| (first_game + second_game) / 2.0);
    let mean = scores.clone().sum::<f64>() / pair_count;
    let variance = scores.map(|score| (score - mean).powi(2)).sum::<f64>() / pair_count;
    // The number of independent Bernoulli trials whose mean has the same variance.
    let effective_sample_size =
        if variance > 0.0 { pair_count * mean * (1.0 - mean) / variance } else { pair_count };
    let z_squared_over_n = Z * Z / effective_sample_size;
    let half_width =
        (z_squared_over_n * mean * (1.0 - mean) + z_squared_over_n * z_squared_over_n / 4.0).sqrt();
    [
        (mean + z_squared_over_n / 2.0 - half_width) / (1.0 + z_squared_over_n),
        mean,
        (mean + z_squared_over_n / 2.0 + half_width) / (1.0 + z_squared_over_n),
    ]
}

#[cfg(test)]
mod tests {
    use super::compute_wilson_interval;

    fn interval_in_percent(pairs: &[[f64; 2]]) -> [f64; 3] {
        compute_wilson_interval(pairs).map(|fraction| (fraction * 1000.0).round() / 10.0)
    }

    #[test]
    fn fully_correlated_pairs_count_as_one_sample_each() {
        let pairs = [vec![[1.0; 2]; 50], vec![[0.0; 2]; 50]].concat();
        assert_eq!(interval_in_percent(&pairs), [40.4, 50.0, 59.6]);
    }

    #[test]
    fn perfect_score_has_lower_bound_below_100_percent() {
        assert_eq!(interval_in_percent(&[[1.0; 2]; 10]), [72.2, 100.0, 100.0]);
    }
}
