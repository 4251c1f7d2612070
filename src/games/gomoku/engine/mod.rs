//! The Gomoku engine. It does not allocate, and searches incrementally, one slice per call. Its
//! budget counts work instead of time, so a position and a seed give the same move on every CPU.
//!
//! `docs/gomoku-engine.md` describes the algorithms and the measured strength.

mod accumulator;
mod bitboards;
mod board;
mod cost;
mod hash;
mod moves;
mod node;
mod pattern;
mod score;
mod search;
mod spot_set;
#[cfg(test)]
mod tests;
mod transposition;
mod vcf;
mod weights;

use super::position::{Position, SIZE, Spot};
use hash::hash_u32;
use search::Search;
use vcf::{MAX_FOURS, VcfMode, VcfResult};

/// The feature extraction that `gomoku-lab tune` shares with the engine.
#[doc(hidden)]
pub mod features {
    pub use super::accumulator::MAX_PATTERN_POLICY;
    pub use super::bitboards::Bitboards;
    pub use super::moves::{DISTANCE_CLASS_COUNT, POLICY_UNITS_PER_BIT, classify_distance};
    pub use super::pattern::{
        COMBINATION_COUNT, FOUR_COMBINATION, PATTERN_COUNT, WINNING_COMBINATION, combination_code,
    };
    pub use super::score::SCORE_SCALE;
}

/// The work after which [`Engine::think`] returns. The last search step may exceed it.
const WORK_PER_SLICE: u32 = 240_000;
/// With fewer stones on the board, the move is chosen by policy score plus noise, without search.
const OPENING_STONES: usize = 3;

/// The mode and maximum length of each VCF (victory by continuous fours) search at the root. They
/// are ordered by cost, which also finds short wins first.
const VCF_PASSES: [(VcfMode, u8); 6] = [
    (VcfMode::Chain, 1),
    (VcfMode::Chain, 2),
    (VcfMode::Chain, 4),
    (VcfMode::Chain, MAX_FOURS),
    (VcfMode::Combinations, 8),
    (VcfMode::Permutations, 8),
];

/// How well the engine plays.
#[derive(Clone, Copy, Debug, Default, Hash, PartialEq, Eq)]
pub enum Level {
    /// Does not search. On one move in three, it ignores the opponent's threes.
    Easy,
    /// Searches a few plies.
    #[default]
    Normal,
    /// Searches for up to 50 million Cortex-M3 instructions per move.
    Hard,
}

impl Level {
    const fn budget(self) -> u32 {
        match self {
            Self::Easy => 0,
            Self::Normal => 600_000,
            Self::Hard => 46_000_000,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Decided,
    StaticScan,
    Vcf,
    Search,
}

/// Chooses moves. Call [`start`](Self::start), then call [`think`](Self::think) until it returns a
/// move.
#[derive(Clone)]
#[repr(C)]
pub struct Engine {
    phase: Phase,
    vcf_pass: u8,
    is_opening: bool,
    seed: u32,
    budget: u32,
    search: Search,
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl Engine {
    /// Creates an idle engine. All its bytes are zero, so it needs no initialiser in flash.
    pub const fn new() -> Self {
        Self {
            phase: Phase::Decided,
            vcf_pass: 0,
            is_opening: false,
            seed: 0,
            budget: 0,
            search: Search::ZEROED,
        }
    }

    /// Starts a search for the side to move in `position`, and discards any previous search. The
    /// game must not be over.
    pub fn start(&mut self, position: &Position, level: Level, seed: u32) {
        self.start_with_budget(position, level.budget(), seed);
    }

    /// Like [`start`](Self::start), with a `budget` in approximate Cortex-M3 instructions. A
    /// `budget` of 0 is equivalent to [`Level::Easy`].
    pub fn start_with_budget(&mut self, position: &Position, budget: u32, seed: u32) {
        *self = const { Self::new() };
        let moves = position.moves();
        (self.phase, self.budget) = (Phase::StaticScan, budget);
        self.seed = hash_u32(hash_u32(seed) ^ moves.len() as u32);
        self.is_opening = moves.len() < OPENING_STONES;
        self.search.board.turn = position.turn();
        self.search.board.bitboards.load(position);
        // On an empty board, play within one point of the centre.
        let pick_near_center =
            |random: u32| (position.size() / 2 + random as usize % 3).wrapping_sub(1);
        let center = Spot::new(pick_near_center(self.seed), pick_near_center(self.seed >> 16));
        self.search.best_move = center;
        self.search.last_moves = match *moves {
            [.., previous, last] => [last, previous],
            [last] => [last; 2],
            [] => return self.phase = Phase::Decided,
        };
    }

    /// Searches for one slice, and returns the move once the search has finished. A move that makes
    /// five or blocks a four is returned by the first call.
    pub fn think(&mut self) -> Option<Spot> {
        let slice_end = self.search.board.work + WORK_PER_SLICE;
        while self.phase != Phase::Decided {
            if self.search.board.work >= slice_end {
                return None;
            }
            self.phase = match self.phase {
                Phase::StaticScan => self.scan_root_moves(),
                Phase::Vcf => self.run_vcf_pass(),
                _ if self.search.board.work < self.budget && self.search.step() => Phase::Search,
                _ => Phase::Decided,
            };
        }
        Some(self.search.best_move)
    }

    /// The best move so far, for a caller with a deadline. It is legal after the first call to
    /// [`think`](Self::think).
    pub fn best_so_far(&self) -> Spot {
        self.search.best_move
    }

    /// The score of the chosen move, and whether the opponent threatened to win. Returns `None` if
    /// the move was chosen without the alpha-beta search.
    pub fn verdict(&self) -> Option<(i32, bool)> {
        let was_searched = usize::from(self.vcf_pass) == VCF_PASSES.len();
        was_searched.then(|| (self.search.best_score, self.search.is_threatened()))
    }

    /// Initialises the accumulator, and selects the root move with the highest policy score. That
    /// move is final if it makes or blocks five, at `Level::Easy`, and in the opening.
    fn scan_root_moves(&mut self) -> Phase {
        let board = &mut self.search.board;
        let is_easy = self.budget == 0;
        // To imitate a beginner, `Level::Easy` ignores the defence score on one move in three.
        let ignores_defense = is_easy && !self.is_opening && self.seed.is_multiple_of(3);
        let noise_range =
            if is_easy { 4 * moves::POLICY_UNITS_PER_BIT } else { moves::POLICY_UNITS_PER_BIT }
                as u32;
        let mut best_policy = i32::MIN;
        for index in 0..SIZE * SIZE {
            let spot = Spot::from_index(index as u8);
            if !board.bitboards.is_free(spot) {
                continue;
            }
            let makes_five = board.init_spot(spot);
            let (attack, defense) = moves::score_move(board, spot, self.search.last_moves);
            let policy = if makes_five[board.turn as usize] {
                i32::MAX
            } else if makes_five[board.turn.other() as usize] {
                i32::MAX - 1
            } else {
                let noise = (hash_u32(self.seed ^ index as u32) % noise_range) as i32;
                attack + noise + if ignores_defense { 0 } else { defense }
            };
            if policy > best_policy {
                (best_policy, self.search.best_move) = (policy, spot);
            }
        }
        if best_policy >= i32::MAX - 1 || is_easy || self.is_opening {
            return Phase::Decided;
        }
        self.start_next_pass()
    }

    fn run_vcf_pass(&mut self) -> Phase {
        let Search { vcf, board, .. } = &mut self.search;
        match vcf.run(board, 16) {
            VcfResult::Won => {
                self.search.best_move = vcf.first_move();
                return Phase::Decided;
            }
            VcfResult::InProgress if board.work < self.budget / 2 => return Phase::Vcf,
            _ => vcf.stop(board),
        }
        self.vcf_pass += 1;
        self.start_next_pass()
    }

    fn start_next_pass(&mut self) -> Phase {
        let Search { vcf, board, .. } = &mut self.search;
        if let Some(&(mode, max_fours)) = VCF_PASSES.get(usize::from(self.vcf_pass))
            && (mode != VcfMode::Permutations || vcf.found_counter_four)
        {
            vcf.start(board, board.turn, pattern::FOUR_COMBINATION, mode, max_fours);
            return Phase::Vcf;
        }
        self.vcf_pass = VCF_PASSES.len() as u8;
        if self.search.init_root() { Phase::Search } else { Phase::Decided }
    }
}
