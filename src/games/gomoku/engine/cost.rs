//! The cost model: what each operation adds to `Board::work`.
//!
//! Node costs vary too much for a node count to bound the search time, so each operation has a
//! weight, approximately its number of Cortex-M3 instructions. The total is the same on every CPU.

/// One call to `Search::step`.
pub const STEP: u32 = 350;
/// One call to `Search::enter_child`.
pub const NODE: u32 = 210;
/// One call to `Board::update_accumulator`.
pub const MAKE_MOVE: u32 = 950;
/// Each `PatternSum` that it changes.
pub const ACCUMULATOR_UPDATE: u32 = 105;
/// One call to `Board::find_threats`.
pub const THREAT_DETECTION: u32 = 225;
/// Each line that it examines.
pub const THREAT_LINE: u32 = 67;
/// One call to `VcfSearch::start`.
pub const VCF_START: u32 = 160;
/// Each point that it examines.
pub const VCF_CANDIDATE: u32 = 12;
/// One call to `VcfSearch::try_four`.
pub const VCF_MOVE: u32 = 30;
/// One call to `MoveListBuilder::generate_moves`.
pub const MOVE_GENERATION: u32 = 2950;
/// Each move that it scores.
pub const MOVE_SCORING: u32 = 58;
/// Each element that its insertion sort writes.
pub const SORT_SHIFT: u32 = 21;
/// Each move that `MoveListBuilder::generate_defenses` scores.
pub const DEFENSE_SCORING: u32 = 205;
