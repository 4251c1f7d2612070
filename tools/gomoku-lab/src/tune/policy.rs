//! Fits the policy: softmax regression from a point's patterns to the probability that the search
//! chooses it.

use std::f32::consts::LN_2;

use tiltcade::games::gomoku::engine::features::{
    Bitboards, COMBINATION_COUNT, DISTANCE_CLASS_COUNT, FOUR_COMBINATION, MAX_PATTERN_POLICY,
    PATTERN_COUNT, POLICY_UNITS_PER_BIT, classify_distance,
};

use super::optimizer::AdamOptimizer;
use super::training::{TrainingPosition, extract_features, format_table};

/// The offset of each table in the weight vector. The pattern weights start at 0.
const ATTACK_OFFSET: usize = PATTERN_COUNT;
const DEFENSE_OFFSET: usize = ATTACK_OFFSET + COMBINATION_COUNT;
const OPPONENT_DISTANCE_OFFSET: usize = DEFENSE_OFFSET + COMBINATION_COUNT;
const OWN_DISTANCE_OFFSET: usize = OPPONENT_DISTANCE_OFFSET + DISTANCE_CLASS_COUNT;
const WEIGHT_COUNT: usize = OWN_DISTANCE_OFFSET + DISTANCE_CLASS_COUNT;
/// Converts natural logarithms to the engine's policy units.
const SCALE: f32 = POLICY_UNITS_PER_BIT as f32 / LN_2;
/// Positions with a lower win probability are skipped, because the chosen move is uninformative.
const MIN_WIN_PROBABILITY: f32 = 0.02;

struct Sample {
    /// For each candidate move, the indices of the weights that sum to its policy score.
    candidates: Vec<[u16; 12]>,
    chosen: usize,
}

/// Returns the policy weight tables as Rust source.
pub fn fit_weights(examples: &[TrainingPosition]) -> String {
    let mut samples: Vec<_> = examples
        .iter()
        .filter(|example| example.win_probability > MIN_WIN_PROBABILITY)
        .filter_map(build_sample)
        .collect();
    let optimizer = AdamOptimizer {
        weight_count: WEIGHT_COUNT,
        epoch_count: 6,
        learning_rate: 0.04,
        l2_penalty: 2e-5,
    };
    let (weights, loss) = optimizer.minimize(&mut samples, accumulate_gradient, clamp_weights);
    eprintln!("policy: {} positions, cross-entropy {loss:.4}", samples.len());
    [
        format_table("PATTERN_POLICY", "u8", &weights[..ATTACK_OFFSET], SCALE),
        format_table(
            "COMBINATION_POLICY_ATTACK",
            "i8",
            &weights[ATTACK_OFFSET..DEFENSE_OFFSET],
            SCALE,
        ),
        format_table(
            "COMBINATION_POLICY_DEFENSE",
            "i8",
            &weights[DEFENSE_OFFSET..OPPONENT_DISTANCE_OFFSET],
            SCALE,
        ),
        format_table(
            "DISTANCE_POLICY_OPPONENT",
            "i8",
            &weights[OPPONENT_DISTANCE_OFFSET..OWN_DISTANCE_OFFSET],
            SCALE,
        ),
        format_table("DISTANCE_POLICY_OWN", "i8", &weights[OWN_DISTANCE_OFFSET..], SCALE),
    ]
    .concat()
}

fn build_sample(example: &TrainingPosition) -> Option<Sample> {
    let (bitboards, side_to_move) =
        (Bitboards::from_position(&example.position), example.position.turn());
    let &[previous, last] = example.position.moves().last_chunk()?;
    // Under threat, only blocks and fours are candidates.
    let min_combination = if example.is_threatened { FOUR_COMBINATION } else { 1 };
    let (mut candidates, mut chosen) = (Vec::new(), None);
    for spot in crate::position::iter_free_spots(&example.position) {
        let ([a, b, c, d], attack) = extract_features(&bitboards, spot, side_to_move);
        let ([e, f, g, h], defense) = extract_features(&bitboards, spot, side_to_move.other());
        if attack.max(defense) >= min_combination.into() {
            if spot == example.chosen {
                chosen = Some(candidates.len());
            }
            let (opponent_distance, own_distance) = (
                OPPONENT_DISTANCE_OFFSET + classify_distance(last, spot),
                OWN_DISTANCE_OFFSET + classify_distance(previous, spot),
            );
            let weight_indices = [
                a,
                b,
                c,
                d,
                e,
                f,
                g,
                h,
                ATTACK_OFFSET + attack,
                DEFENSE_OFFSET + defense,
                opponent_distance,
                own_distance,
            ];
            candidates.push(weight_indices.map(|index| index as u16));
        }
    }
    Some(Sample { candidates, chosen: chosen? })
}

fn accumulate_gradient(sample: &Sample, weights: &[f32], gradient: &mut [f32]) -> f32 {
    let logit = |candidate: &[u16; 12]| {
        candidate.iter().map(|&index| weights[usize::from(index)]).sum::<f32>()
    };
    let softmax_weights: Vec<_> =
        sample.candidates.iter().map(|candidate| logit(candidate).exp()).collect();
    let total: f32 = softmax_weights.iter().sum();
    for (candidate_index, (candidate, softmax_weight)) in
        sample.candidates.iter().zip(&softmax_weights).enumerate()
    {
        let derivative = softmax_weight / total - f32::from(candidate_index == sample.chosen);
        candidate.iter().for_each(|&index| gradient[usize::from(index)] += derivative);
    }
    (total / softmax_weights[sample.chosen]).ln()
}

fn clamp_weights(weights: &mut [f32]) {
    let (patterns, rest) = weights.split_at_mut(PATTERN_COUNT);
    patterns
        .iter_mut()
        .for_each(|weight| *weight = weight.clamp(0.0, f32::from(MAX_PATTERN_POLICY) / SCALE));
    patterns[0] = 0.0;
    let limit = f32::from(i8::MAX) / SCALE;
    rest.iter_mut().for_each(|weight| *weight = weight.clamp(-limit, limit));
}
