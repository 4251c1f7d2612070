//! Pattern classification: what a stone on an empty point would make along one line.
//!
//! A pattern depends on at most four points on each side, up to the first opponent stone or edge. A
//! *half-line* encodes one side in five bits: the player's stones, nearest in bit 0, followed by a
//! sentinel 1 bit.

/// The number of pattern kinds. Weakest first, they are: dead (no space for five), one, open one,
/// two, open two, three, open three, four, open four, five. One more stone *promotes* a pattern by
/// two kinds.
const KIND_COUNT: usize = 10;
const DEAD_KIND: usize = 0;
const TWO_KIND: usize = 3;
const FOUR_KIND: usize = 7;
const OPEN_FOUR_KIND: usize = 8;
const FIVE_KIND: usize = 9;

/// Patterns of one kind are graded by the number of points that promote them.
const GRADE_COUNT: usize = 3;
const MIN_PROMOTION_COUNTS: [usize; KIND_COUNT] = [0, 4, 3, 3, 2, 2, 1, 1, 2, 0];

/// The number of patterns: 0 for less than a two, one per grade from two to open three, then four,
/// open four and five. Ones have almost no value, and merging them into 0 avoids many updates.
pub const PATTERN_COUNT: usize = 16;
const FIRST_FOUR_PATTERN: usize = 1 + (FOUR_KIND - TWO_KIND) * GRADE_COUNT;
pub(super) const FIVE_PATTERN: usize = PATTERN_COUNT - 1;

/// Each kind's term in a point's *combination code*, the sum over its four lines. Below
/// [`WINNING_COMBINATION`], each multiset of non-zero terms has a distinct sum, so the code
/// identifies the kinds that intersect at the point.
const COMBINATION_CODES: [u16; KIND_COUNT] = [
    0,
    0,
    0,
    0,
    1,
    THREE_COMBINATION,
    21,
    FOUR_COMBINATION,
    WINNING_COMBINATION,
    WINNING_COMBINATION,
];
pub(super) const THREE_COMBINATION: u16 = 5;
/// The minimum combination code of a point that makes a four.
pub const FOUR_COMBINATION: u16 = 55;
/// Codes from this value up contain an open four or two fours, and are clamped to it.
pub const WINNING_COMBINATION: u16 = 2 * FOUR_COMBINATION;
/// The number of combination codes that have weights.
pub const COMBINATION_COUNT: usize = WINNING_COMBINATION as usize + 1;

/// The term that `pattern` adds to the combination code of its point.
pub const fn combination_code(pattern: usize) -> u16 {
    match pattern {
        0 => 0,
        1..FIRST_FOUR_PATTERN => COMBINATION_CODES[TWO_KIND + (pattern - 1) / GRADE_COUNT],
        _ => COMBINATION_CODES[FOUR_KIND + pattern - FIRST_FOUR_PATTERN],
    }
}

/// Encodes the half-line that starts at bit 0 of `stones` and ends at the lowest 0 bit of
/// `unblocked`.
#[inline(always)]
pub(super) const fn encode_half_line(stones: u32, unblocked: u32) -> u32 {
    let sentinel = !unblocked & (unblocked + 1);
    stones & (sentinel - 1) | sentinel
}

/// Truncates `half_line` to its nearest four points.
#[inline(always)]
pub(super) const fn truncate_half_line(half_line: u32) -> u32 {
    if half_line < 32 { half_line } else { half_line & 15 | 16 }
}

/// The pattern of every pair of half-lines, packed two per byte.
pub(super) struct PatternTable([u8; 512]);

impl PatternTable {
    pub const fn new() -> Self {
        let classes = classify_all_patterns();
        let mut packed = [0; 512];
        let mut index = 0;
        while index < classes.len() {
            let class = classes[index] as usize;
            let pattern = match class / GRADE_COUNT {
                0..TWO_KIND => 0,
                TWO_KIND..FOUR_KIND => 1 + class - TWO_KIND * GRADE_COUNT,
                kind => FIRST_FOUR_PATTERN + kind - FOUR_KIND,
            };
            packed[index / 2] |= (pattern as u8) << (index % 2 * 4);
            index += 1;
        }
        Self(packed)
    }

    /// `first` and `second` must come from [`truncate_half_line`]. Their order does not matter.
    #[inline(always)]
    pub fn lookup(&self, first: u32, second: u32) -> usize {
        (usize::from(self.0[(second * 16 + first / 2) as usize % 512]) >> (first % 2 * 4))
            % PATTERN_COUNT
    }
}

/// Computes `kind * GRADE_COUNT + grade` for every pair of half-lines.
const fn classify_all_patterns() -> [u8; 1024] {
    let mut table = [0; 1024];
    // Adding a stone increases the index, so descending order classifies every promotion first.
    let mut index = table.len();
    while index > 32 {
        index -= 1;
        if index % 32 != 0 {
            table[index] = classify_pattern(index, &table);
        }
    }
    table
}

const fn classify_pattern(index: usize, table: &[u8; 1024]) -> u8 {
    let (left, right) = (index / 32, index % 32);
    let point_mask = ((1 << left.ilog2()) - 1) * 32 + (1 << right.ilog2()) - 1;
    let stones = index & point_mask;
    if (stones / 32).trailing_ones() + (stones % 32).trailing_ones() >= 4 {
        return (FIVE_KIND * GRADE_COUNT) as u8;
    }
    let (mut best_kind, mut promotion_count) = (0, 0);
    let mut empty = point_mask & !stones;
    while empty != 0 {
        let kind = table[index | 1 << empty.trailing_zeros()] as usize / GRADE_COUNT;
        if kind > best_kind {
            (best_kind, promotion_count) = (kind, 0);
        }
        promotion_count += (kind == best_kind) as usize;
        empty &= empty - 1;
    }
    let kind = if best_kind == DEAD_KIND {
        return 0;
    } else if best_kind < FIVE_KIND {
        best_kind - 2
    } else if promotion_count == 1 {
        FOUR_KIND
    } else {
        OPEN_FOUR_KIND
    };
    let grade = promotion_count - MIN_PROMOTION_COUNTS[kind];
    (kind * GRADE_COUNT + if grade < GRADE_COUNT { grade } else { GRADE_COUNT - 1 }) as u8
}
