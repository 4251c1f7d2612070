//! Score constants. Scores are from the perspective of the side to move (negamax).

/// The score difference that multiplies the odds of winning by e.
pub const SCORE_SCALE: i32 = 1024;
/// The score of five in a row at the root. A later win scores one less per ply.
pub const WIN: i32 = 30_000;
/// Scores above this are wins by a sequence of forcing moves.
pub const PROVEN_WIN: i32 = WIN - 100;
/// Scores above this are wins against every reply that was searched. Static evaluations are clamped
/// below it.
pub const HEURISTIC_WIN: i32 = 12_000;
