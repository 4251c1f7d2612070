//! The transposition table.

use super::super::position::Spot;
use super::node::Node;
use super::score::PROVEN_WIN;

const BUCKET_COUNT: usize = 64;

/// The largest depth that fits in an [`Entry`].
pub const MAX_DEPTH: i32 = 127;

#[derive(Clone, Copy)]
pub struct Entry {
    /// Bits 1 to 15: the top 15 bits of the hash. Bit 0: `score` is a lower bound.
    key_and_bound: u16,
    score: i16,
    /// Bits 1 to 7: the search depth. Bit 0: `score` is an upper bound.
    depth_and_bound: u8,
    pub best_move: Spot,
}

impl Entry {
    /// The entry for a `node` whose search has finished.
    pub fn new(hash: u32, node: &Node) -> Self {
        Self {
            key_and_bound: (hash >> 17 << 1) as u16 | u16::from(node.raised_alpha),
            score: node.score() as i16,
            depth_and_bound: (node.depth << 1) as u8 | u8::from(node.alpha < node.beta),
            best_move: node.best_move,
        }
    }

    pub fn score(&self) -> i32 {
        self.score.into()
    }

    fn depth(&self) -> i32 {
        (self.depth_and_bound >> 1).into()
    }

    /// Whether this entry proves that a search to `depth` fails high or low for `alpha` and `beta`.
    pub fn is_cutoff(&self, depth: i32, alpha: i32, beta: i32) -> bool {
        let (is_lower_bound, is_upper_bound) =
            (self.key_and_bound & 1 == 1, self.depth_and_bound & 1 == 1);
        (self.depth() >= depth || self.score().abs() > PROVEN_WIN)
            && (is_lower_bound && self.score() >= beta || is_upper_bound && self.score() <= alpha)
    }

    #[inline(always)]
    fn matches_hash(&self, hash: u32) -> bool {
        u32::from(self.key_and_bound >> 1) == hash >> 17
    }
}

/// Two-tier replacement: each bucket has a depth-preferred entry and an always-replace entry.
#[derive(Clone)]
pub struct TranspositionTable([[Entry; 2]; BUCKET_COUNT]);

impl TranspositionTable {
    pub const EMPTY: Self = Self(
        [[Entry { key_and_bound: 0, score: 0, depth_and_bound: 0, best_move: Spot::from_index(0) };
            2]; BUCKET_COUNT],
    );

    pub fn probe(&self, hash: u32) -> Option<&Entry> {
        let [depth_preferred, always_replace] = &self.0[hash as usize % BUCKET_COUNT];
        let entry =
            if depth_preferred.matches_hash(hash) { depth_preferred } else { always_replace };
        entry.matches_hash(hash).then_some(entry)
    }

    pub fn store(&mut self, hash: u32, entry: Entry) {
        let [depth_preferred, always_replace] = &mut self.0[hash as usize % BUCKET_COUNT];
        if depth_preferred.matches_hash(hash) {
            *depth_preferred = entry;
        } else if entry.depth() >= depth_preferred.depth() {
            *always_replace = core::mem::replace(depth_preferred, entry);
        } else {
            *always_replace = entry;
        }
    }
}
