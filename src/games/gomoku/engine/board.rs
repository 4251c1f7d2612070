//! The search's board representation, with an incrementally updated evaluation and hash.

use super::super::position::{Spot, Stone};
use super::accumulator::{self, Accumulator, PackedEval, PatternSum, Slot};
use super::bitboards::{Bitboards, Threats};
use super::hash::hash_u32;
use super::pattern::{self, truncate_half_line};
use super::{cost, weights};

/// The state that [`Board::unmake_move`] needs to restore.
#[derive(Clone, Copy)]
pub struct UndoInfo {
    eval: [PackedEval; 2],
    pub spot: Spot,
    change_count: u8,
}

impl UndoInfo {
    pub const EMPTY: Self = Self { eval: [0; 2], spot: Spot::from_index(0), change_count: 0 };
}

#[derive(Clone, Copy, PartialEq)]
enum SpotEvent {
    Initialized,
    StoneAdded,
    StoneRemoved,
}

#[derive(Clone)]
#[repr(C)]
pub struct Board {
    pub turn: Stone,
    /// The number of most recent accumulator changes that are still in its undo log.
    revertible_count: u8,
    pub hash: u32,
    /// The work done so far, in the units of [`cost`].
    pub work: u32,
    pub accumulator: Accumulator,
    pub bitboards: Bitboards,
}

impl Board {
    /// To initialise it, call `Bitboards::load`, then [`init_spot`](Self::init_spot) for each empty
    /// point.
    pub const EMPTY: Self = Self {
        turn: Stone::Black,
        revertible_count: 0,
        hash: 0,
        work: 0,
        accumulator: Accumulator::EMPTY,
        bitboards: Bitboards::EMPTY,
    };

    /// Adds the patterns of the empty point `spot` to the accumulator. Returns, for each player,
    /// whether a stone there makes five.
    pub fn init_spot(&mut self, spot: Spot) -> [bool; 2] {
        self.update_accumulator(spot, SpotEvent::Initialized)
    }

    /// The pattern sum at `spot` of the side to move.
    #[inline(always)]
    pub fn own_sum(&self, spot: Spot) -> PatternSum {
        self.accumulator.get(spot, self.turn)
    }

    #[inline(always)]
    pub fn opponent_sum(&self, spot: Spot) -> PatternSum {
        self.accumulator.get(spot, self.turn.other())
    }

    /// The static evaluation, from the perspective of the side to move.
    pub fn evaluate(&self) -> i32 {
        let own_eval = self.accumulator.eval[self.turn as usize];
        // Extract the high half. Adding 0x8000 compensates for the borrow of a negative low half.
        let opponent_eval =
            self.accumulator.eval[self.turn.other() as usize].wrapping_add(0x8000) >> 16;
        i32::from(own_eval.wrapping_sub(opponent_eval) as i16) + i32::from(weights::TEMPO)
    }

    /// Writes to `threats` the threats of `player` that include their stone on `spot`. It reads
    /// only the bitboards, so the accumulator may be out of date.
    #[inline(never)]
    pub fn find_threats(&mut self, spot: Spot, player: Stone, threats: &mut Threats) {
        self.work += cost::THREAT_DETECTION
            + cost::THREAT_LINE * self.bitboards.find_threats(spot, player, threats);
    }

    pub fn make_move(&mut self, spot: Spot) -> UndoInfo {
        let (eval, initial_change_count) = (self.accumulator.eval, self.accumulator.change_count);
        self.update_accumulator(spot, SpotEvent::StoneAdded);
        let change_count = self.accumulator.change_count.wrapping_sub(initial_change_count) as u8;
        self.revertible_count =
            (self.revertible_count + change_count).min(accumulator::UNDO_LOG_CAPACITY as u8);
        self.toggle_stone(spot);
        self.turn = self.turn.other();
        UndoInfo { eval, spot, change_count }
    }

    /// Reverts a move from the undo log, or recomputes the patterns if its entries were
    /// overwritten.
    pub fn unmake_move(&mut self, undo_info: &UndoInfo) {
        self.turn = self.turn.other();
        self.toggle_stone(undo_info.spot);
        if undo_info.change_count <= self.revertible_count {
            self.accumulator.revert(undo_info.change_count.into());
            self.accumulator.eval = undo_info.eval;
        } else {
            self.update_accumulator(undo_info.spot, SpotEvent::StoneRemoved);
        }
        self.revertible_count = self.revertible_count.saturating_sub(undo_info.change_count);
    }

    fn toggle_stone(&mut self, spot: Spot) {
        self.bitboards.toggle(spot, self.turn);
        self.hash ^= hash_u32(2 * spot.index() as u32 + self.turn as u32);
    }

    /// Updates the accumulator for `event` at `spot`, which must be empty in the bitboards. For
    /// `SpotEvent::Initialized`, returns whether each player makes five there.
    #[inline(never)]
    fn update_accumulator(&mut self, spot: Spot, event: SpotEvent) -> [bool; 2] {
        let initial_change_count = self.accumulator.change_count;
        let lines = self.bitboards.lines_through(spot);
        let mut makes_five = [false; 2];
        let mut index = 0;
        while index < 2 * lines.len() {
            let (line, player) =
                (lines[index / 2], if index % 2 == 0 { Stone::Black } else { Stone::White });
            index += 1;
            let (ahead, behind) = line.half_lines(player);
            let pattern = accumulator::lookup_pattern(ahead, behind);
            let slot = Slot::new(spot, player);
            if pattern != 0 {
                let (old, new) =
                    if event == SpotEvent::StoneAdded { (pattern, 0) } else { (0, pattern) };
                self.accumulator.replace_pattern(slot, old, new);
            }
            if event == SpotEvent::Initialized {
                makes_five[player as usize] |= pattern == pattern::FIVE_PATTERN;
            } else if pattern != 0 || player == self.turn {
                // In the remaining case the stone blocks only empty windows, and no pattern
                // changes.
                self.update_neighbors(slot, player, event, line.step, ahead, behind);
                self.update_neighbors(slot, player, event, -line.step, behind, ahead);
            }
        }
        self.work += cost::MAKE_MOVE
            + cost::ACCUMULATOR_UPDATE
                * self.accumulator.change_count.wrapping_sub(initial_change_count) as u32;
        makes_five
    }

    #[inline(always)]
    fn update_neighbors(
        &mut self,
        slot: Slot,
        player: Stone,
        event: SpotEvent,
        step: i8,
        ahead: u32,
        behind: u32,
    ) {
        // The half-line behind the adjacent point, without and with the stone.
        let without_stone = truncate_half_line(behind << 1);
        let with_stone = if player == self.turn { without_stone | 1 } else { 1 };
        let (old, new) = if event == SpotEvent::StoneAdded {
            (without_stone, with_stone)
        } else {
            (with_stone, without_stone)
        };
        self.accumulator.update_half_line(slot, step, ahead, old, new);
    }
}
