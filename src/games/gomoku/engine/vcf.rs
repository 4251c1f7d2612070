//! VCF search: finds a victory by continuous fours.
//!
//! Every reply is forced, so it updates only the bitboards, and costs far less than the alpha-beta
//! search.

use super::super::position::{Spot, Stone};
use super::bitboards::Threats;
use super::board::Board;
use super::cost;
use super::spot_set::SpotSet;

/// The maximum length of a VCF, in fours.
pub const MAX_FOURS: u8 = 15;
const LIST_NODE_CAPACITY: usize = 128;
/// The null index that terminates a list. `list_nodes[0]` is unused.
const LIST_END: u8 = 0;

/// Selects the candidate fours at each ply after the first.
#[derive(Clone, Copy, PartialEq)]
pub enum VcfMode {
    /// Only fours that include the previous four's stone. This finds most VCFs in real games.
    Chain,
    /// Also the candidates of earlier plies, with each subset tried in one order only.
    Combinations,
    /// All candidates in every order. Order matters only when a block makes a counter-four.
    Permutations,
}

#[derive(Clone, Copy, PartialEq)]
pub enum VcfResult {
    Won,
    Failed,
    InProgress,
}

/// A node of a singly linked candidate list. Lists share their tails, so a deeper ply inherits
/// candidates without copying.
#[derive(Clone, Copy)]
struct ListNode {
    spot: Spot,
    next: u8,
}

#[derive(Clone, Copy)]
struct VcfPly {
    head: u8,
    next: u8,
    /// The number of `list_nodes` used by this ply and the plies before it.
    used_node_count: u8,
    /// The only point that blocks the defender's counter-four, if there is one.
    forced_move: Option<Spot>,
    four: Spot,
    block: Spot,
}

#[derive(Clone)]
#[repr(C)]
pub struct VcfSearch {
    attacker: Stone,
    mode: VcfMode,
    max_fours: u8,
    depth: u8,
    /// Whether any block has made a counter-four since [`Self::start`].
    pub found_counter_four: bool,
    threats: Threats,
    plies: [VcfPly; MAX_FOURS as usize + 1],
    list_nodes: [ListNode; LIST_NODE_CAPACITY],
}

impl VcfSearch {
    pub const ZEROED: Self = {
        let spot = Spot::from_index(0);
        Self {
            attacker: Stone::Black,
            mode: VcfMode::Chain,
            max_fours: 0,
            depth: 0,
            found_counter_four: false,
            threats: Threats::EMPTY,
            plies: [VcfPly {
                head: LIST_END,
                next: LIST_END,
                used_node_count: 0,
                forced_move: None,
                four: spot,
                block: spot,
            }; MAX_FOURS as usize + 1],
            list_nodes: [ListNode { spot, next: LIST_END }; LIST_NODE_CAPACITY],
        }
    };

    /// Starts a search from the points where the combination code of `attacker` is at least
    /// `min_combination`. Neither player may have a four on the board.
    #[inline(never)]
    pub fn start(
        &mut self,
        board: &mut Board,
        attacker: Stone,
        min_combination: u16,
        mode: VcfMode,
        max_fours: u8,
    ) {
        (self.attacker, self.mode, self.max_fours) = (attacker, mode, max_fours);
        (self.depth, self.found_counter_four) = (0, false);
        let (mut list, mut used_node_count, mut best_combination) = (LIST_END, 0, 0);
        board.accumulator.four_spots[attacker as usize].for_each(|spot| {
            let combination = board.accumulator.get(spot, attacker).combination();
            board.work += cost::VCF_CANDIDATE;
            if combination >= min_combination.into() {
                list = self.push_candidate(&mut used_node_count, spot, list);
                if combination >= best_combination {
                    best_combination = combination;
                } else {
                    // Keep the point with the highest combination code at the head of the list.
                    let head = usize::from(list) % LIST_NODE_CAPACITY;
                    let second = head.wrapping_sub(1) % LIST_NODE_CAPACITY;
                    self.list_nodes[head].spot =
                        core::mem::replace(&mut self.list_nodes[second].spot, spot);
                }
            }
        });
        self.init_ply(list, used_node_count, None);
        board.work += cost::VCF_START;
    }

    /// Tries up to `attempts_left` fours. The current line's stones stay on `board` until the
    /// search fails or [`Self::stop`] is called.
    #[inline(never)]
    pub fn run(&mut self, board: &mut Board, mut attempts_left: u32) -> VcfResult {
        while attempts_left > 0 {
            let ply = *self.current_ply();
            if ply.next == LIST_END {
                if self.depth == 0 {
                    return VcfResult::Failed;
                }
                self.backtrack(board);
                continue;
            }
            attempts_left -= 1;
            let list_node = self.list_nodes[usize::from(ply.next) % LIST_NODE_CAPACITY];
            self.current_ply().next =
                if ply.forced_move.is_some() { LIST_END } else { list_node.next };
            let (four, remaining_list) =
                ply.forced_move.map_or((list_node.spot, list_node.next), |spot| (spot, ply.next));
            if self.try_four(board, four, remaining_list) {
                return VcfResult::Won;
            }
        }
        VcfResult::InProgress
    }

    /// Removes the current line's stones from `board`.
    pub fn stop(&mut self, board: &mut Board) {
        while self.depth > 0 {
            self.backtrack(board);
        }
    }

    /// The first move of the VCF. Valid after `VcfResult::Won`.
    pub fn first_move(&self) -> Spot {
        self.plies[0].four
    }

    /// The number of fours in the VCF. Valid after `VcfResult::Won`.
    pub fn length(&self) -> u8 {
        self.depth + 1
    }

    /// Sets `spots` to the points that the VCF uses: a stone on any other point rarely refutes it.
    /// Valid after `VcfResult::Won`.
    pub fn collect_defense_points(&self, spots: &mut SpotSet) {
        *spots = SpotSet::EMPTY;
        for ply in self.plies.iter().take(self.length().into()) {
            spots.insert(ply.four);
            spots.insert(ply.block);
        }
        spots.insert(self.threats.five_spots[1]);
    }

    /// Returns whether `four` wins immediately. If it has follow-up candidates, plays it and its
    /// block, and advances one ply.
    #[inline(always)]
    fn try_four(&mut self, board: &mut Board, four: Spot, remaining_list: u8) -> bool {
        board.work += cost::VCF_MOVE;
        if !board.bitboards.is_free(four) {
            return false;
        }
        board.bitboards.toggle(four, self.attacker);
        board.find_threats(four, self.attacker, &mut self.threats);
        let block = self.threats.five_spots[0];
        let ply = self.current_ply();
        (ply.four, ply.block) = (four, block);
        let (head, mut used_node_count) = (ply.head, ply.used_node_count);
        let mut list = match self.mode {
            VcfMode::Chain => LIST_END,
            VcfMode::Combinations => remaining_list,
            VcfMode::Permutations => head,
        };
        if self.threats.five_count == 1 && self.depth + 1 < self.max_fours {
            let mut index = 0;
            while index < self.threats.four_count {
                list = self.push_candidate(
                    &mut used_node_count,
                    self.threats.four_spots[index % 32],
                    list,
                );
                index += 1;
            }
            if list != LIST_END {
                let defender = self.attacker.other();
                board.bitboards.toggle(block, defender);
                board.find_threats(block, defender, &mut self.threats);
                let counter_five_count = self.threats.five_count;
                self.found_counter_four |= counter_five_count > 0;
                self.depth += 1;
                let forced_move = (counter_five_count > 0).then_some(self.threats.five_spots[0]);
                self.init_ply(
                    if counter_five_count > 1 { LIST_END } else { list },
                    used_node_count,
                    forced_move,
                );
                return false;
            }
        }
        board.bitboards.toggle(four, self.attacker);
        self.threats.five_count > 1
    }

    #[inline(always)]
    fn push_candidate(&mut self, used_node_count: &mut u8, spot: Spot, next: u8) -> u8 {
        let Some(list_node) = self.list_nodes.get_mut(usize::from(*used_node_count) + 1) else {
            return next;
        };
        *list_node = ListNode { spot, next };
        *used_node_count += 1;
        *used_node_count
    }

    #[inline(always)]
    fn init_ply(&mut self, list: u8, used_node_count: u8, forced_move: Option<Spot>) {
        let ply = self.current_ply();
        (ply.head, ply.next, ply.used_node_count, ply.forced_move) =
            (list, list, used_node_count, forced_move);
    }

    fn backtrack(&mut self, board: &mut Board) {
        self.depth -= 1;
        let VcfPly { four, block, .. } = *self.current_ply();
        board.bitboards.toggle(four, self.attacker);
        board.bitboards.toggle(block, self.attacker.other());
    }

    #[inline(always)]
    fn current_ply(&mut self) -> &mut VcfPly {
        &mut self.plies[usize::from(self.depth % (MAX_FOURS + 1))]
    }
}
