//! One node on the search stack: its alpha-beta window, its move list and its depth reductions.
//!
//! Depth is fractional, in policy units instead of plies. A move costs its negative log probability
//! (realisation probability search), so forcing lines are searched deeper than improbable ones.

use super::super::position::Spot;
use super::board::{Board, UndoInfo};
use super::moves::{self, Move, MoveStack};
use super::pattern::{FOUR_COMBINATION, THREE_COMBINATION};
use super::score::{HEURISTIC_WIN, PROVEN_WIN, WIN};

/// The minimum depth cost of a move that is not the forced block of a four.
const BASE_DEPTH_COST: i32 = 4;
/// The maximum depth cost of a move that is searched with the full window.
const MAX_PV_DEPTH_COST: i32 = 12;
/// A move is pruned if its depth cost exceeds the remaining depth by more than this.
const PRUNING_DEPTH_MARGIN: i32 = 32;

/// The opponent's threat: the result if the side to move passed.
#[derive(Clone, Copy, PartialEq)]
pub enum ThreatState {
    None,
    /// The opponent would win by VCF.
    Vcf,
    /// The opponent would make five.
    Four,
}

#[derive(Clone, Copy)]
pub struct Node {
    /// The move that is being searched, and its undo state.
    pub undo_info: UndoInfo,
    pub alpha: i16,
    pub beta: i16,
    pub depth: i16,
    pub best_score: i16,
    /// The sum of the policy weights of the moves that were not immediately refuted.
    pub total_weight: u16,
    /// The depth cost of the current move, derived from its policy score.
    move_depth_cost: i16,
    pub best_move: Spot,
    pub raised_alpha: bool,
    pub threat_state: ThreatState,
    /// Whether the current move is being searched with a null window around `alpha`.
    is_null_window: bool,
    /// `next_index..end_index` is the range of untried moves in the [`MoveStack`].
    pub next_index: u8,
    pub end_index: u8,
}

impl Node {
    pub const ZEROED: Self = Self {
        undo_info: UndoInfo::EMPTY,
        alpha: 0,
        beta: 0,
        depth: 0,
        best_score: 0,
        total_weight: 0,
        move_depth_cost: 0,
        best_move: Spot::from_index(0),
        raised_alpha: false,
        threat_state: ThreatState::None,
        is_null_window: false,
        next_index: 0,
        end_index: 0,
    };

    /// Resets the node to search its moves from `start_index`.
    pub fn reset(&mut self, start_index: u8, depth: i32, alpha: i32, beta: i32) {
        (self.next_index, self.depth) = (start_index, depth as i16);
        (self.alpha, self.beta) = (alpha as i16, beta as i16);
        (self.best_score, self.raised_alpha) = (-WIN as i16, false);
    }

    /// Returns the next move that is not pruned. While every move so far loses, only delaying fours
    /// are pruned.
    pub fn pick_next_move(
        &mut self,
        moves: &mut MoveStack,
        board: &Board,
        is_root: bool,
    ) -> Option<Move> {
        while self.next_index < self.end_index && self.alpha < self.beta {
            let candidate = *moves.get_mut(self.next_index);
            self.next_index += 1;
            let surprisal = (moves::best_move_surprisal(self.total_weight)
                + i32::from(candidate.policy))
            .max(0);
            self.move_depth_cost = if self.threat_state == ThreatState::Four {
                0
            } else {
                (BASE_DEPTH_COST + surprisal) as i16
            };
            self.is_null_window = i32::from(self.best_score) > -HEURISTIC_WIN;
            if is_root
                || self.threat_state == ThreatState::Four
                || i32::from(self.move_depth_cost - self.depth) <= PRUNING_DEPTH_MARGIN
            {
                return Some(candidate);
            } else if self.is_null_window {
                break;
            }
            // A four that blocks nothing only delays the loss, and such fours have too many
            // permutations to search.
            let is_delaying_four = self.threat_state == ThreatState::Vcf
                && board.own_sum(candidate.spot).has_combination_at_least(FOUR_COMBINATION)
                && !board.opponent_sum(candidate.spot).has_combination_at_least(THREE_COMBINATION);
            if !is_delaying_four {
                return Some(candidate);
            }
            self.best_score = -HEURISTIC_WIN as i16;
        }
        None
    }

    /// The `(depth, alpha, beta)` of the child node after the current move.
    pub fn child_depth_and_window(&self) -> (i32, i32, i32) {
        let (depth, move_depth_cost, alpha) =
            (i32::from(self.depth), i32::from(self.move_depth_cost), i32::from(self.alpha));
        if self.is_null_window {
            (depth - move_depth_cost, -alpha - 1, -alpha)
        } else {
            (depth - move_depth_cost.min(MAX_PV_DEPTH_COST), -i32::from(self.beta), -alpha)
        }
    }

    /// Whether a null-window search failed high with `score` and needs a full-window re-search.
    /// Clears `is_null_window`.
    pub fn needs_re_search(&mut self, score: i32) -> bool {
        let is_conclusive = score > PROVEN_WIN
            || score >= self.beta.into() && i32::from(self.move_depth_cost) <= MAX_PV_DEPTH_COST;
        core::mem::take(&mut self.is_null_window) && score > self.alpha.into() && !is_conclusive
    }

    /// Records the `score` of the move at `spot`, and returns whether it is the best so far.
    pub fn record_score(&mut self, spot: Spot, score: i32) -> bool {
        let is_best = score > self.best_score.into();
        if is_best {
            (self.best_move, self.best_score) = (spot, score as i16);
        }
        if score > self.alpha.into() {
            (self.alpha, self.raised_alpha) = (score as i16, true);
        }
        is_best
    }

    /// The node's score, after all its moves were searched.
    pub fn score(&self) -> i32 {
        // Without a threat the move list is incomplete, so a loss is not proven.
        let min_score = if self.threat_state == ThreatState::None {
            -HEURISTIC_WIN - i32::from(self.depth)
        } else {
            -WIN
        };
        i32::from(self.best_score).max(min_score)
    }
}
