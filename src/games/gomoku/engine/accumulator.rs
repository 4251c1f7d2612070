//! The incrementally updated pattern sums and evaluation of both players. This is the engine's
//! inner loop.

use super::super::position::{SIZE, Spot, Stone};
use super::pattern::{
    self, COMBINATION_COUNT, FOUR_COMBINATION, PATTERN_COUNT, PatternTable, WINNING_COMBINATION,
    truncate_half_line,
};
use super::spot_set::SpotSet;
use super::weights;

/// The maximum policy weight of one pattern, so that the sum of four fits in `POLICY_BITS`.
pub const MAX_PATTERN_POLICY: u8 = 31;
const POLICY_BITS: u32 = 7;
/// The maximum number of changes that [`Accumulator::revert`] can undo.
pub const UNDO_LOG_CAPACITY: usize = 128;

/// The sum of one player's four patterns at one point. The low `POLICY_BITS` bits hold the policy
/// score, and the high bits hold the combination code.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PatternSum(u16);

impl PatternSum {
    #[inline(always)]
    pub fn combination(self) -> usize {
        (usize::from(self.0) >> POLICY_BITS).min(WINNING_COMBINATION.into())
    }

    #[inline(always)]
    pub fn policy(self) -> i32 {
        i32::from(self.0) % (1 << POLICY_BITS)
    }

    #[inline(always)]
    pub fn has_combination_at_least(self, combination: u16) -> bool {
        self.0 >= combination << POLICY_BITS
    }
}

/// Two `i16` evaluations packed so that one addition updates both. The low half applies when the
/// player is to move, and the high half when the opponent is.
pub type PackedEval = i32;

/// The inner loop's lookup tables, in one struct so that they share a base address.
#[repr(C)]
struct Tables {
    /// `truncate_half_line` as a table, for a half-line that was extended by one point.
    truncated_half_lines: [u8; 64],
    pattern_sum_terms: [u16; PATTERN_COUNT],
    pattern_eval: [PackedEval; PATTERN_COUNT],
    combination_eval: [PackedEval; COMBINATION_COUNT],
    patterns: PatternTable,
}

static TABLES: Tables = {
    let mut tables = Tables {
        truncated_half_lines: [0; 64],
        pattern_sum_terms: [0; PATTERN_COUNT],
        pattern_eval: pack_eval_weights(
            weights::PATTERN_EVAL_TO_MOVE,
            weights::PATTERN_EVAL_OPPONENT,
        ),
        combination_eval: pack_eval_weights(
            weights::COMBINATION_EVAL_TO_MOVE,
            weights::COMBINATION_EVAL_OPPONENT,
        ),
        patterns: PatternTable::new(),
    };
    let mut index = 0;
    while index < tables.truncated_half_lines.len() {
        tables.truncated_half_lines[index] = truncate_half_line(index as u32) as u8;
        index += 1;
    }
    index = 0;
    while index < PATTERN_COUNT {
        let policy = weights::PATTERN_POLICY[index];
        assert!(policy <= MAX_PATTERN_POLICY);
        tables.pattern_sum_terms[index] =
            pattern::combination_code(index) << POLICY_BITS | policy as u16;
        index += 1;
    }
    // An occupied point has pattern 0 and combination code 0, whose weights must be 0.
    assert!(
        tables.pattern_sum_terms[0] == 0
            && tables.pattern_eval[0] == 0
            && tables.combination_eval[0] == 0
    );
    tables
};

const fn pack_eval_weights<const N: usize>(
    to_move: [i16; N],
    opponent: [i16; N],
) -> [PackedEval; N] {
    let mut packed = [0; N];
    let mut index = 0;
    while index < N {
        packed[index] = to_move[index] as PackedEval + ((opponent[index] as PackedEval) << 16);
        index += 1;
    }
    packed
}

/// The pattern of two half-lines of any length.
#[inline(always)]
pub fn lookup_pattern(first: u32, second: u32) -> usize {
    TABLES.patterns.lookup(truncate_half_line(first), truncate_half_line(second))
}

/// The index of a point and a player in `Accumulator::sums`: `2 * spot.index() + player`.
#[derive(Clone, Copy)]
pub struct Slot(usize);

impl Slot {
    #[inline(always)]
    pub fn new(spot: Spot, player: Stone) -> Self {
        Self(2 * spot.index() + player as usize)
    }

    #[inline(always)]
    fn index(self) -> usize {
        self.0 % (2 * SIZE * SIZE)
    }
}

#[derive(Clone)]
#[repr(C)] // Small fields come first, within the offset range of 16-bit Thumb instructions.
pub struct Accumulator {
    pub eval: [PackedEval; 2],
    /// The total number of changes to `sums`. It wraps on overflow.
    pub change_count: usize,
    /// For each player, the points whose combination code is at least [`FOUR_COMBINATION`].
    pub four_spots: [SpotSet; 2],
    sums: [PatternSum; 2 * SIZE * SIZE],
    /// A ring buffer of the most recent changes, as `(slot, previous sum)`.
    undo_log: [(u16, PatternSum); UNDO_LOG_CAPACITY],
}

impl Accumulator {
    pub const EMPTY: Self = Self {
        eval: [0; 2],
        change_count: 0,
        four_spots: [SpotSet::EMPTY; 2],
        sums: [PatternSum(0); 2 * SIZE * SIZE],
        undo_log: [(0, PatternSum(0)); UNDO_LOG_CAPACITY],
    };

    #[inline(always)]
    pub fn get(&self, spot: Spot, player: Stone) -> PatternSum {
        self.sums[Slot::new(spot, player).index()]
    }

    /// Whether either player would make at least an open two or a three on `spot`.
    #[inline(always)]
    pub fn is_candidate(&self, spot: Spot) -> bool {
        PatternSum(self.get(spot, Stone::Black).0 | self.get(spot, Stone::White).0)
            .has_combination_at_least(1)
    }

    /// Updates the empty points of the half-line `ahead` of `slot`, after the half-line behind them
    /// changed from `old` to `new`.
    #[inline(never)]
    pub fn update_half_line(
        &mut self,
        mut slot: Slot,
        step: i8,
        mut ahead: u32,
        mut old: u32,
        mut new: u32,
    ) {
        // `old` and `new` become equal once the changed point is out of range.
        while ahead > 1 && old != new {
            slot.0 = slot.0.wrapping_add_signed(2 * isize::from(step));
            let stone = ahead & 1;
            ahead >>= 1;
            if stone == 0 {
                let truncated_ahead = truncate_half_line(ahead);
                let old_pattern = TABLES.patterns.lookup(truncated_ahead, old);
                let new_pattern = TABLES.patterns.lookup(truncated_ahead, new);
                if old_pattern != new_pattern {
                    self.replace_pattern(slot, old_pattern, new_pattern);
                }
            }
            old = TABLES.truncated_half_lines[(old << 1 | stone) as usize % 64].into();
            new = TABLES.truncated_half_lines[(new << 1 | stone) as usize % 64].into();
        }
    }

    /// Replaces one of the four patterns in `slot`, and updates `eval`.
    #[inline(never)]
    pub fn replace_pattern(&mut self, slot: Slot, old_pattern: usize, new_pattern: usize) {
        let (old_pattern, new_pattern) = (old_pattern % PATTERN_COUNT, new_pattern % PATTERN_COUNT);
        let old = self.sums[slot.index()];
        self.undo_log[self.change_count % UNDO_LOG_CAPACITY] = (slot.0 as u16, old);
        self.change_count = self.change_count.wrapping_add(1);
        let new = PatternSum(
            old.0 - TABLES.pattern_sum_terms[old_pattern] + TABLES.pattern_sum_terms[new_pattern],
        );
        self.set(slot, new);
        let eval_delta = TABLES.pattern_eval[new_pattern] - TABLES.pattern_eval[old_pattern]
            + TABLES.combination_eval[new.combination()]
            - TABLES.combination_eval[old.combination()];
        self.eval[slot.0 % 2] = self.eval[slot.0 % 2].wrapping_add(eval_delta);
    }

    /// Reverts the last `count` changes to `sums`. The caller must restore `eval`.
    #[inline(always)]
    pub fn revert(&mut self, count: usize) {
        let mut end = self.change_count;
        self.change_count = end.wrapping_sub(count);
        while end != self.change_count {
            end = end.wrapping_sub(1);
            let (slot, sum) = self.undo_log[end % UNDO_LOG_CAPACITY];
            self.set(Slot(slot.into()), sum);
        }
    }

    #[inline(always)]
    fn set(&mut self, slot: Slot, sum: PatternSum) {
        let old = core::mem::replace(&mut self.sums[slot.index()], sum);
        let offset_from_four =
            |sum: PatternSum| i32::from(sum.0) - i32::from(FOUR_COMBINATION << POLICY_BITS);
        // The signs differ if exactly one of the two sums makes a four.
        if offset_from_four(old) ^ offset_from_four(sum) < 0 {
            self.four_spots[slot.0 % 2].toggle(Spot::from_index((slot.0 / 2) as u8));
        }
    }
}
