//! Fits the evaluation: logistic regression from pattern counts to the win probability.

use tiltcade::games::gomoku::engine::features::{
    Bitboards, COMBINATION_COUNT, PATTERN_COUNT, SCORE_SCALE,
};

use super::optimizer::AdamOptimizer;
use super::training::{TrainingPosition, extract_features, format_table, logistic};

/// The weight vector holds the pattern and combination weights of the side to move, then those of
/// the opponent, then the tempo bonus.
const WEIGHTS_PER_PLAYER: usize = PATTERN_COUNT + COMBINATION_COUNT;
const TEMPO_INDEX: usize = 2 * WEIGHTS_PER_PLAYER;

struct Sample {
    feature_counts: Vec<(usize, f32)>,
    win_probability: f32,
}

/// Returns the evaluation weight tables as Rust source.
pub fn fit_weights(examples: &[TrainingPosition]) -> String {
    // The search never evaluates a position under threat.
    let mut samples: Vec<_> =
        examples.iter().filter(|example| !example.is_threatened).map(build_sample).collect();
    let optimizer = AdamOptimizer {
        weight_count: TEMPO_INDEX + 1,
        epoch_count: 40,
        learning_rate: 0.004,
        l2_penalty: 2e-4,
    };
    let (weights, loss) = optimizer.minimize(&mut samples, accumulate_gradient, |_| {});
    eprintln!("evaluation: {} positions, cross-entropy {loss:.4}", samples.len());

    let scale = SCORE_SCALE as f32;
    let (own_weights, opponent_weights) = weights[..TEMPO_INDEX].split_at(WEIGHTS_PER_PLAYER);
    [
        format!("\npub const TEMPO: i16 = {};\n", (weights[TEMPO_INDEX] * scale).round()),
        format_table("PATTERN_EVAL_TO_MOVE", "i16", &own_weights[..PATTERN_COUNT], scale),
        format_table("PATTERN_EVAL_OPPONENT", "i16", &opponent_weights[..PATTERN_COUNT], scale),
        format_table("COMBINATION_EVAL_TO_MOVE", "i16", &own_weights[PATTERN_COUNT..], scale),
        format_table("COMBINATION_EVAL_OPPONENT", "i16", &opponent_weights[PATTERN_COUNT..], scale),
    ]
    .concat()
}

fn build_sample(example: &TrainingPosition) -> Sample {
    let (bitboards, side_to_move) =
        (Bitboards::from_position(&example.position), example.position.turn());
    let mut feature_counts = [0.0; TEMPO_INDEX + 1];
    feature_counts[TEMPO_INDEX] = 1.0;
    for (player, offset, sign) in
        [(side_to_move, 0, 1.0), (side_to_move.other(), WEIGHTS_PER_PLAYER, -1.0)]
    {
        for spot in crate::position::iter_free_spots(&example.position) {
            let (patterns, combination) = extract_features(&bitboards, spot, player);
            patterns.into_iter().for_each(|pattern| feature_counts[offset + pattern] += sign);
            feature_counts[offset + PATTERN_COUNT + combination] += sign;
        }
        // The engine requires weight 0 for pattern 0 and for combination code 0.
        (feature_counts[offset], feature_counts[offset + PATTERN_COUNT]) = (0.0, 0.0);
    }
    let feature_counts =
        feature_counts.into_iter().enumerate().filter(|&(_, count)| count != 0.0).collect();
    Sample { feature_counts, win_probability: example.win_probability }
}

fn accumulate_gradient(sample: &Sample, weights: &[f32], gradient: &mut [f32]) -> f32 {
    let prediction =
        logistic(sample.feature_counts.iter().map(|&(index, count)| weights[index] * count).sum());
    for &(index, count) in &sample.feature_counts {
        gradient[index] += (prediction - sample.win_probability) * count;
    }
    let prediction = prediction.clamp(1e-6, 1.0 - 1e-6);
    -(sample.win_probability * prediction.ln()
        + (1.0 - sample.win_probability) * (1.0 - prediction).ln())
}
