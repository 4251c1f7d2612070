//! The data and functions that both models use.

use tiltcade::games::gomoku::engine::features::{self, Bitboards, WINNING_COMBINATION};
use tiltcade::games::gomoku::position::{Position, Spot, Stone};

/// A position that the engine searched.
pub struct TrainingPosition {
    pub position: Position,
    pub chosen: Spot,
    pub is_threatened: bool,
    /// The training target: the TD(λ) estimate of the win probability of the side to move.
    pub win_probability: f32,
}

pub fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// The four patterns that `player` would make on `spot`, and their combination code.
pub fn extract_features(bitboards: &Bitboards, spot: Spot, player: Stone) -> ([usize; 4], usize) {
    let patterns = bitboards.classify_patterns(spot, player);
    (
        patterns,
        patterns
            .into_iter()
            .map(features::combination_code)
            .sum::<u16>()
            .min(WINNING_COMBINATION)
            .into(),
    )
}

/// Formats `weights`, multiplied by `scale`, as a Rust array constant called `name`.
pub fn format_table(name: &str, element_type: &str, weights: &[f32], scale: f32) -> String {
    let format_row = |row: &[f32]| {
        row.iter()
            .map(|weight| format!(" {},", (weight * scale).round() as i32))
            .collect::<String>()
    };
    let rows: String =
        weights.chunks(16).map(|chunk| format!("   {}\n", format_row(chunk))).collect();
    format!(
        "\n#[rustfmt::skip]\npub const {name}: [{element_type}; {}] = [\n{rows}];\n",
        weights.len()
    )
}
