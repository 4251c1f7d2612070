//! Alpha-beta (principal variation search) with iterative deepening. It uses an explicit stack, so
//! that it can be suspended after any node.
//!
//! A node in which the opponent threatens a VCF is never a leaf: its defences are searched instead.
//! This threat extension also finds wins by threes.

use super::super::position::{Spot, Stone};
use super::bitboards::Threats;
use super::board::Board;
use super::cost;
use super::moves::{self, Move, MoveStack};
use super::node::{Node, ThreatState};
use super::pattern::{FOUR_COMBINATION, THREE_COMBINATION};
use super::score::{HEURISTIC_WIN, PROVEN_WIN, WIN};
use super::spot_set::SpotSet;
use super::transposition::{Entry, MAX_DEPTH, TranspositionTable};
use super::vcf::{VcfMode, VcfResult, VcfSearch};

const MAX_PLY: usize = 26;
/// The depth of the first iteration, and the increment between iterations.
const DEPTH_INCREMENT: i32 = 10;
/// Reverse futility pruning: a node is cut if its evaluation exceeds beta by this much per unit of
/// depth.
const FUTILITY_MARGIN_PER_DEPTH: i32 = 75;
/// A node generates `MIN_MOVES + depth / DEPTH_PER_MOVE` moves, up to `MAX_MOVES`.
const MIN_MOVES: i32 = 5;
const MAX_MOVES: i32 = 14;
const DEPTH_PER_MOVE: i32 = 4;
const MAX_ROOT_MOVES: u8 = 24;
/// The limits of the VCF search at each node.
const NODE_VCF_MAX_FOURS: u8 = 10;
const NODE_VCF_MAX_ATTEMPTS: u32 = 40;

#[derive(Clone)]
#[repr(C)]
pub struct Search {
    ply: u8,
    /// The number of root moves that this iteration has not proven to lose.
    viable_root_move_count: u8,
    pub best_move: Spot,
    pub best_score: i32,
    /// The last two moves before the root, most recent first.
    pub last_moves: [Spot; 2],
    /// The score of the child node that was just exited, until its parent records it.
    child_score: Option<i32>,
    /// The points that may refute the most recently found VCF.
    defense_spots: SpotSet,
    threats: Threats,
    pub vcf: VcfSearch,
    pub board: Board,
    nodes: [Node; MAX_PLY],
    moves: MoveStack,
    transposition_table: TranspositionTable,
}

impl Search {
    pub const ZEROED: Self = Self {
        ply: 0,
        viable_root_move_count: 0,
        best_move: Spot::from_index(0),
        best_score: 0,
        last_moves: [Spot::from_index(0); 2],
        child_score: None,
        defense_spots: SpotSet::EMPTY,
        threats: Threats::EMPTY,
        vcf: VcfSearch::ZEROED,
        board: Board::EMPTY,
        nodes: [Node::ZEROED; MAX_PLY],
        moves: MoveStack::EMPTY,
        transposition_table: TranspositionTable::EMPTY,
    };

    /// Generates the root moves, and returns whether there are any. Neither player may have a four.
    pub fn init_root(&mut self) -> bool {
        let is_threatened = self.find_vcf(self.board.turn.other()).is_some();
        let mut list = self.moves.begin_list(0, MAX_ROOT_MOVES);
        list.generate_moves(&mut self.board, self.last_moves);
        let root = &mut self.nodes[0];
        (root.end_index, root.total_weight) = list.finish(None);
        root.threat_state = if is_threatened { ThreatState::Vcf } else { ThreatState::None };
        root.reset(0, DEPTH_INCREMENT, -WIN, WIN);
        root.end_index > 0
    }

    /// Whether the opponent threatens a VCF at the root.
    pub fn is_threatened(&self) -> bool {
        self.nodes[0].threat_state != ThreatState::None
    }

    /// Searches about one node. Returns whether further search could change the best move.
    #[inline(never)]
    pub fn step(&mut self) -> bool {
        self.board.work += cost::STEP;
        let node = &mut self.nodes[usize::from(self.ply) % MAX_PLY];
        if let Some(child_score) = self.child_score.take() {
            if node.needs_re_search(-child_score) {
                self.child_score = self.enter_child();
            } else {
                let spot = node.undo_info.spot;
                self.board.unmake_move(&node.undo_info);
                self.record_move_score(spot, -child_score);
            }
        } else if let Some(candidate) =
            node.pick_next_move(&mut self.moves, &self.board, self.ply == 0)
        {
            self.try_move(candidate);
        } else if self.ply > 0 {
            let score = node.score();
            if node.threat_state != ThreatState::Four && node.depth > 0 {
                self.transposition_table.store(self.board.hash, Entry::new(self.board.hash, node));
            }
            (self.ply, self.child_score) = (self.ply - 1, Some(score));
        } else {
            let depth = i32::from(node.depth) + DEPTH_INCREMENT;
            let is_undecided = i32::from(node.best_score).abs() < PROVEN_WIN
                && core::mem::take(&mut self.viable_root_move_count) > 1;
            node.reset(0, depth, -WIN, WIN);
            return is_undecided && depth <= MAX_DEPTH;
        }
        true
    }

    fn try_move(&mut self, candidate: Move) {
        let (spot, player) = (candidate.spot, self.board.turn);
        if self.current_node().threat_state != ThreatState::None {
            // Many replies to a threat lose to a VCF, which needs no accumulator update to detect.
            self.board.bitboards.toggle(spot, player);
            self.board.find_threats(spot, player, &mut self.threats);
            let opponent_vcf =
                if self.threats.five_count == 0 { self.find_vcf(player.other()) } else { None };
            self.board.bitboards.toggle(spot, player);
            if let Some(vcf_length) = opponent_vcf {
                let node = self.current_node();
                node.total_weight =
                    node.total_weight.saturating_sub(moves::policy_weight(candidate.policy));
                return self
                    .record_move_score(spot, i32::from(self.ply + 2 * vcf_length + 2) - WIN);
            }
        }
        self.current_node().undo_info = self.board.make_move(spot);
        self.child_score = self.enter_child();
    }

    /// Pushes the child node of the current move, or returns its score if it is a leaf or a cutoff.
    #[inline(never)]
    fn enter_child(&mut self) -> Option<i32> {
        self.board.work += cost::NODE;
        let (ply, opponent) = (self.ply + 1, self.board.turn.other());
        let parent = self.current_node();
        let ((depth, alpha, beta), start, last_move) =
            (parent.child_depth_and_window(), parent.end_index, parent.undo_info.spot);

        self.board.find_threats(last_move, opponent, &mut self.threats);
        if self.threats.five_count > 1 {
            return Some(i32::from(ply) + 2 - WIN);
        }
        let evaluation = self.board.evaluate().clamp(1 - HEURISTIC_WIN, HEURISTIC_WIN - 1);
        if usize::from(ply) == MAX_PLY || start > moves::CAPACITY - MAX_MOVES as u8 {
            return Some(evaluation);
        }
        let entry = self.transposition_table.probe(self.board.hash);
        if let Some(entry) = entry.filter(|entry| entry.is_cutoff(depth, alpha, beta)) {
            return Some(entry.score());
        }
        let hash_move = entry.map(|entry| entry.best_move);

        let threat_state = if self.threats.five_count == 1 {
            ThreatState::Four
        } else if self.find_vcf(opponent).is_some() {
            ThreatState::Vcf
        } else if depth <= 0 || evaluation - FUTILITY_MARGIN_PER_DEPTH * depth >= beta {
            return Some(evaluation);
        } else {
            ThreatState::None
        };

        let grandparent = self.nodes.get(usize::from(self.ply).wrapping_sub(1));
        let last_moves =
            [last_move, grandparent.map_or(self.last_moves[0], |node| node.undo_info.spot)];
        let length = if threat_state == ThreatState::None {
            MIN_MOVES + depth / DEPTH_PER_MOVE
        } else {
            MAX_MOVES
        };
        let mut list = self.moves.begin_list(start, length.min(MAX_MOVES) as u8);
        match threat_state {
            ThreatState::None => list.generate_moves(&mut self.board, last_moves),
            ThreatState::Vcf => {
                list.generate_defenses(&mut self.board, last_moves, &mut self.defense_spots)
            }
            ThreatState::Four => list.try_insert(self.threats.five_spots[0], 0),
        }
        let (end, total_weight) = list.finish(hash_move);
        if end == start {
            // No point is a candidate for either player: score the position as a draw.
            return Some(0);
        }
        self.ply = ply;
        let node = self.current_node();
        (node.end_index, node.total_weight, node.threat_state) = (end, total_weight, threat_state);
        node.reset(start, depth, alpha, beta);
        None
    }

    fn record_move_score(&mut self, spot: Spot, score: i32) {
        let is_best = self.current_node().record_score(spot, score);
        if self.ply > 0 {
            return;
        }
        self.viable_root_move_count += u8::from(score > -PROVEN_WIN);
        if is_best {
            let root = &self.nodes[0];
            self.moves.move_to_front(0, root.next_index.wrapping_sub(1));
            // If every move loses, keep the one that needed the deepest search to refute.
            if score > -HEURISTIC_WIN
                || self.best_score <= -HEURISTIC_WIN
                || i32::from(root.depth) == DEPTH_INCREMENT
            {
                (self.best_move, self.best_score) = (spot, score);
            }
        }
    }

    /// Runs a bounded VCF search with `attacker` to move. On success, sets `defense_spots` and
    /// returns the number of fours.
    fn find_vcf(&mut self, attacker: Stone) -> Option<u8> {
        // Almost every VCF starts with a four that also makes a three or better.
        self.vcf.start(
            &mut self.board,
            attacker,
            FOUR_COMBINATION + THREE_COMBINATION,
            VcfMode::Chain,
            NODE_VCF_MAX_FOURS,
        );
        let is_won = self.vcf.run(&mut self.board, NODE_VCF_MAX_ATTEMPTS) == VcfResult::Won;
        let length = is_won.then(|| {
            self.vcf.collect_defense_points(&mut self.defense_spots);
            self.vcf.length()
        });
        self.vcf.stop(&mut self.board);
        length
    }

    #[inline(never)]
    fn current_node(&mut self) -> &mut Node {
        &mut self.nodes[usize::from(self.ply) % MAX_PLY]
    }
}
