//! Move generation and ordering.
//!
//! A move's *policy score* is a logit: the logarithm of its unnormalised probability of being the
//! best move, in eighths of a bit.

use super::super::position::{SIZE, Spot};
use super::board::Board;
use super::pattern::FOUR_COMBINATION;
use super::spot_set::SpotSet;
use super::{cost, weights};

/// The increase in policy score that doubles a probability. Search depth uses the same unit.
pub const POLICY_UNITS_PER_BIT: i32 = 8;
/// Subtracted from the policy score of a four played in reply to a threat, which it usually only
/// delays.
const DELAYING_FOUR_PENALTY: i32 = 8;
/// Added to a policy score so that it fits in a `u8`.
const POLICY_BIAS: i32 = 64;
/// All points at this Chebyshev distance or more share one distance class.
const FAR_DISTANCE: usize = 5;
/// The number of values that [`classify_distance`] returns.
pub const DISTANCE_CLASS_COUNT: usize = FAR_DISTANCE * (FAR_DISTANCE + 1) / 2 + 1;
/// Points whose indices differ by at least this are in the last distance class.
const FAR_OFFSET: usize = (FAR_DISTANCE - 1) * SIZE + FAR_DISTANCE;
/// The total capacity of the move lists of all nodes.
pub const CAPACITY: u8 = 128;

/// The distance class of two points, below [`DISTANCE_CLASS_COUNT`]. It depends only on the
/// difference of their indices, so that it fits one lookup table; points on opposite edges can
/// therefore be classified as adjacent.
pub const fn classify_distance(from: Spot, to: Spot) -> usize {
    let offset = from.index().abs_diff(to.index()) + SIZE / 2;
    let (dx, dy) = ((offset % SIZE).abs_diff(SIZE / 2), offset / SIZE);
    let (long, short) = if dx > dy { (dx, dy) } else { (dy, dx) };
    if long < FAR_DISTANCE { long * (long + 1) / 2 + short } else { DISTANCE_CLASS_COUNT - 1 }
}

struct Tables {
    attack: [i8; weights::COMBINATION_POLICY_ATTACK.len()],
    defense: [i8; weights::COMBINATION_POLICY_DEFENSE.len()],
    /// Policy weights by spot index difference: from the opponent's last move, and from the
    /// player's own.
    by_distance: [[i8; 2]; FAR_OFFSET + 1],
}

static TABLES: Tables = {
    let mut by_distance = [[0; 2]; FAR_OFFSET + 1];
    let mut offset = 0;
    while offset < by_distance.len() {
        let distance_class = classify_distance(Spot::from_index(0), Spot::from_index(offset as u8));
        by_distance[offset] = [
            weights::DISTANCE_POLICY_OPPONENT[distance_class],
            weights::DISTANCE_POLICY_OWN[distance_class],
        ];
        offset += 1;
    }
    Tables {
        attack: weights::COMBINATION_POLICY_ATTACK,
        defense: weights::COMBINATION_POLICY_DEFENSE,
        by_distance,
    }
};

/// The attack and defence terms of the policy score of `spot`. `last_moves` holds the last two
/// moves, most recent first.
#[inline(never)]
pub fn score_move(board: &Board, spot: Spot, last_moves: [Spot; 2]) -> (i32, i32) {
    let (own, opponent) = (board.own_sum(spot), board.opponent_sum(spot));
    let opponent_offset = spot.index().abs_diff(last_moves[0].index()).min(FAR_OFFSET);
    let own_offset = spot.index().abs_diff(last_moves[1].index()).min(FAR_OFFSET);
    (
        own.policy()
            + i32::from(TABLES.attack[own.combination()])
            + i32::from(TABLES.by_distance[own_offset][1]),
        opponent.policy()
            + i32::from(TABLES.defense[opponent.combination()])
            + i32::from(TABLES.by_distance[opponent_offset][0]),
    )
}

/// The softmax weight of a move whose policy score is `policy_loss` below the best. The best move
/// has weight 1024.
pub fn policy_weight(policy_loss: u8) -> u16 {
    const FRACTIONAL_WEIGHTS: [u16; POLICY_UNITS_PER_BIT as usize] =
        [1024, 939, 861, 790, 724, 664, 609, 558];
    (u32::from(FRACTIONAL_WEIGHTS[usize::from(policy_loss % POLICY_UNITS_PER_BIT as u8)])
        >> (policy_loss / POLICY_UNITS_PER_BIT as u8)) as u16
}

/// The negative log probability of the best move, in policy units, in a list whose weights sum to
/// `total_weight`.
pub fn best_move_surprisal(total_weight: u16) -> i32 {
    let total_weight = u32::from(total_weight).max(1);
    let bits = total_weight.ilog2();
    // Approximate log2 by linear interpolation between powers of two.
    (bits as i32 - 11) * POLICY_UNITS_PER_BIT
        + ((total_weight * POLICY_UNITS_PER_BIT as u32) >> bits) as i32
}

#[derive(Clone, Copy)]
pub struct Move {
    pub spot: Spot,
    /// The biased policy score. After `MoveListBuilder::finish`, the difference from the best
    /// score.
    pub policy: u8,
}

/// The concatenated move lists of the nodes on the search stack, each sorted best first.
#[derive(Clone)]
pub struct MoveStack([Move; CAPACITY as usize]);

/// Builds a bounded move list by insertion sort.
pub struct MoveListBuilder<'a> {
    moves: &'a mut MoveStack,
    start: u8,
    end: u8,
    limit: u8,
    /// A move is inserted only if its policy score exceeds this.
    min_score: i32,
    /// The number of elements written by the insertion sort, for the cost model.
    shift_count: u32,
}

impl MoveStack {
    pub const EMPTY: Self =
        Self([Move { spot: Spot::from_index(0), policy: 0 }; CAPACITY as usize]);

    #[inline(always)]
    pub fn get_mut(&mut self, index: u8) -> &mut Move {
        &mut self.0[usize::from(index % CAPACITY)]
    }

    /// Begins a list of at most `max_length` moves at index `start`.
    pub fn begin_list(&mut self, start: u8, max_length: u8) -> MoveListBuilder<'_> {
        MoveListBuilder {
            moves: self,
            start,
            end: start,
            limit: (start + max_length).min(CAPACITY),
            min_score: i32::MIN,
            shift_count: 0,
        }
    }

    /// Moves the entry at `index` to `start`, and gives it the best move's policy score.
    pub fn move_to_front(&mut self, start: u8, mut index: u8) {
        let spot = self.get_mut(index).spot;
        while index > start {
            *self.get_mut(index) = *self.get_mut(index - 1);
            index -= 1;
        }
        *self.get_mut(start) = Move { spot, policy: 0 };
    }
}

impl MoveListBuilder<'_> {
    /// Scores every point that passes `Accumulator::is_candidate`, and keeps the best.
    #[inline(never)]
    pub fn generate_moves(&mut self, board: &mut Board, last_moves: [Spot; 2]) {
        let (mut index, mut scored_count) = (0, 0);
        while index < SIZE * SIZE {
            let spot = Spot::from_index(index as u8);
            if board.accumulator.is_candidate(spot) {
                let (attack, defense) = score_move(board, spot, last_moves);
                self.try_insert(spot, attack + defense);
                scored_count += 1;
            }
            index += 1;
        }
        board.work += cost::MOVE_GENERATION
            + cost::MOVE_SCORING * scored_count
            + cost::SORT_SHIFT * self.shift_count;
    }

    /// Adds the fours of the side to move to `defense_spots`, scores them all, and keeps the best.
    pub fn generate_defenses(
        &mut self,
        board: &mut Board,
        last_moves: [Spot; 2],
        defense_spots: &mut SpotSet,
    ) {
        defense_spots.union_with(&board.accumulator.four_spots[board.turn as usize]);
        defense_spots.for_each(|spot| {
            let (attack, defense) = score_move(board, spot, last_moves);
            let is_four = board.own_sum(spot).has_combination_at_least(FOUR_COMBINATION);
            self.try_insert(
                spot,
                attack + defense - if is_four { DELAYING_FOUR_PENALTY } else { 0 },
            );
            board.work += cost::DEFENSE_SCORING;
        });
    }

    #[inline(always)]
    pub fn try_insert(&mut self, spot: Spot, score: i32) {
        if score > self.min_score {
            self.insert(spot, score);
        }
    }

    #[inline(never)]
    fn insert(&mut self, spot: Spot, score: i32) {
        let policy = (score + POLICY_BIAS).clamp(0, u8::MAX.into()) as u8;
        self.end += u8::from(self.end < self.limit);
        let mut index = self.end.wrapping_sub(1);
        while index > self.start && self.moves.get_mut(index - 1).policy < policy {
            *self.moves.get_mut(index) = *self.moves.get_mut(index - 1);
            index -= 1;
        }
        self.shift_count += u32::from(self.end.wrapping_sub(index));
        *self.moves.get_mut(index) = Move { spot, policy };
        if self.end == self.limit {
            self.min_score =
                i32::from(self.moves.get_mut(self.end.wrapping_sub(1)).policy) - POLICY_BIAS;
        }
    }

    /// Moves `hash_move` to the front if it is in the list. Returns the list's end index and the
    /// sum of its policy weights.
    pub fn finish(self, hash_move: Option<Spot>) -> (u8, u16) {
        let best_policy = self.moves.get_mut(self.start).policy;
        let mut total_weight = 0;
        for index in self.start..self.end {
            let candidate = self.moves.get_mut(index);
            candidate.policy = best_policy - candidate.policy;
            total_weight += policy_weight(candidate.policy);
            if Some(candidate.spot) == hash_move {
                self.moves.move_to_front(self.start, index);
            }
        }
        (self.end, total_weight)
    }
}
