//! Bitboards: one bit mask per player for each row, column and diagonal.

use super::super::position::{Position, SIZE, Spot, Stone};
use super::{accumulator, pattern};

/// The index of each direction's first line. Rows start at 0, and diagonals are numbered from a
/// corner.
const COLUMN_BASE: usize = SIZE;
const DIAGONAL_BASE: usize = 2 * SIZE;
const ANTI_DIAGONAL_BASE: usize = DIAGONAL_BASE + 2 * SIZE - 1;
const LINE_COUNT: usize = ANTI_DIAGONAL_BASE + 2 * SIZE - 1;

/// Evaluates `$visit` for each of the four directions through `$spot`, with the line index, the bit
/// index and the spot index step. It is unrolled manually, because firmware is optimised for size
/// and would keep a loop.
macro_rules! for_each_direction {
    ($spot:expr, |$line:ident, $bit:ident, $step:pat_param| $visit:expr) => {{
        let (x, y) = ($spot.column(), $spot.row());
        let ($line, $bit, $step) = (y, x, 1);
        $visit;
        let ($line, $bit, $step) = (COLUMN_BASE + x, y, SIZE as i8);
        $visit;
        let ($line, $bit, $step) = (DIAGONAL_BASE + SIZE - 1 + x - y, x, SIZE as i8 + 1);
        $visit;
        let ($line, $bit, $step) = (ANTI_DIAGONAL_BASE + x + y, x, 1 - SIZE as i8);
        $visit;
    }};
}

/// The board as bit masks.
#[derive(Clone)]
pub struct Bitboards {
    /// For each line and player, the points that are empty or hold that player's stone.
    unblocked: [[u16; 2]; LINE_COUNT],
}

/// The masks of one line through a point, for both players.
#[derive(Clone, Copy)]
pub(super) struct LineView {
    unblocked: [u16; 2],
    bit: u8,
    /// The difference between the indices of adjacent spots on the line.
    pub step: i8,
}

/// The threats on the lines through one stone.
#[derive(Clone)]
pub(super) struct Threats {
    /// The number of points that make five, saturating at 2.
    pub five_count: u8,
    /// The first and the last such point.
    pub five_spots: [Spot; 2],
    pub four_count: usize,
    /// The points that make a four.
    pub four_spots: [Spot; 32],
}

impl Bitboards {
    pub(super) const EMPTY: Self = Self { unblocked: [[0; 2]; LINE_COUNT] };

    /// Builds the bitboards of `position`.
    pub fn from_position(position: &Position) -> Self {
        let mut bitboards = Self::EMPTY;
        bitboards.load(position);
        bitboards
    }

    /// The patterns that `player` would make on the empty point `spot`, one per direction.
    pub fn classify_patterns(&self, spot: Spot, player: Stone) -> [usize; 4] {
        self.lines_through(spot).map(|line| {
            let (ahead, behind) = line.half_lines(player);
            accumulator::lookup_pattern(ahead, behind)
        })
    }

    /// Loads `position`. `self` must be [`EMPTY`](Self::EMPTY).
    pub(super) fn load(&mut self, position: &Position) {
        for index in 0..position.size() * position.size() {
            let spot = Spot::new(index % position.size(), index / position.size());
            self.toggle(spot, Stone::Black);
            self.toggle(spot, Stone::White);
            if let Some(stone) = position.stone(spot) {
                self.toggle(spot, stone);
            }
        }
    }

    /// Adds or removes a stone of `player`, by toggling `spot` in the opponent's `unblocked` masks.
    #[inline(never)]
    pub(super) fn toggle(&mut self, spot: Spot, player: Stone) {
        let opponent = player.other() as usize;
        for_each_direction!(spot, |line, bit, _| self.unblocked[line][opponent] ^= 1 << bit);
    }

    #[inline(always)]
    pub(super) fn is_free(&self, spot: Spot) -> bool {
        let [black, white] = self.unblocked[spot.row()];
        (black & white) >> spot.column() & 1 == 1
    }

    #[inline(never)]
    pub(super) fn lines_through(&self, spot: Spot) -> [LineView; 4] {
        let view = LineView { unblocked: [0; 2], bit: 0, step: 0 };
        let (mut views, mut count) = ([view; 4], 0);
        for_each_direction!(spot, |line, bit, step| {
            let (unblocked, bit) = (self.unblocked[line], bit as u8);
            views[count] = LineView { unblocked, bit, step };
            count += 1;
        });
        debug_assert_eq!(count, views.len());
        views
    }

    /// Writes to `threats` the threats of `player` through `spot`. Returns the number of lines
    /// examined.
    #[inline(always)]
    pub(super) fn find_threats(&self, spot: Spot, player: Stone, threats: &mut Threats) -> u32 {
        let mut examined_count = 0;
        (threats.five_count, threats.four_count) = (0, 0);
        for_each_direction!(spot, |line, bit, step| {
            // Centred on bit 4, so that windows of five through the stone start at bits 0 to 4.
            let unblocked = u32::from(self.unblocked[line][player as usize]) << 4 >> bit;
            let opponent_unblocked =
                u32::from(self.unblocked[line][player.other() as usize]) << 4 >> bit;
            let neighbors = unblocked & !opponent_unblocked & 0b1_1110_1111;
            if neighbors & neighbors.wrapping_sub(1) != 0 {
                threats.add_line(unblocked, unblocked & opponent_unblocked, spot, step);
                examined_count += 1;
            }
        });
        examined_count
    }
}

impl LineView {
    /// The untruncated half-lines ahead of and behind the point, for `player`.
    #[inline(always)]
    pub fn half_lines(self, player: Stone) -> (u32, u32) {
        let unblocked = u32::from(self.unblocked[player as usize]);
        let stones = !u32::from(self.unblocked[player.other() as usize]);
        let ahead = |mask: u32| mask >> 1 >> (self.bit % 16);
        let behind = |mask: u32| (mask << 1 << (31 - self.bit % 16)).reverse_bits();
        (
            pattern::encode_half_line(ahead(stones), ahead(unblocked)),
            pattern::encode_half_line(behind(stones), behind(unblocked)),
        )
    }
}

impl Threats {
    pub const EMPTY: Self = Self {
        five_count: 0,
        five_spots: [Spot::from_index(0); 2],
        four_count: 0,
        four_spots: [Spot::from_index(0); 32],
    };

    /// Adds the threats on one line. Counts the empty points of all five windows in parallel: bit
    /// `n` represents the window that starts at bit `n`, and `one`, `two` and `three` mark at least
    /// that many empty points.
    #[inline(never)]
    fn add_line(&mut self, unblocked: u32, empty: u32, center: Spot, step: i8) {
        let pairs = unblocked & unblocked >> 1;
        let windows = pairs & pairs >> 2 & unblocked >> 4 & 0b1_1111;
        let (one, two) = (empty | empty >> 1, empty & empty >> 1);
        let three = two & one >> 2 | one & two >> 2;
        let two = two | two >> 2 | one & one >> 2;
        let one = one | one >> 2;
        let three_empty = three | two & empty >> 4;
        let two_empty = two | one & empty >> 4;

        let empty_bits_in = |windows: u32| {
            let pairs = windows | windows << 1;
            (pairs | pairs << 2 | windows << 4) & empty
        };
        let lowest_bit_to_spot = |bits: u32| {
            let offset = (bits.trailing_zeros() as i32 - 4) * i32::from(step);
            Spot::from_index((center.index() as i32 + offset) as u8)
        };
        let mut five_bits = empty_bits_in(windows & !two_empty);
        let mut four_bits = empty_bits_in(windows & !three_empty) & !five_bits;
        while five_bits != 0 {
            self.five_spots[usize::from(self.five_count != 0)] = lowest_bit_to_spot(five_bits);
            self.five_count = if self.five_count == 0 { 1 } else { 2 };
            five_bits &= five_bits - 1;
        }
        while four_bits != 0 {
            self.four_spots[self.four_count % 32] = lowest_bit_to_spot(four_bits);
            self.four_count += 1;
            four_bits &= four_bits - 1;
        }
    }
}
