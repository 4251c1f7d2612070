//! A brute-force VCF solver, used as a test oracle. It shares no code with the engine.

use std::collections::HashSet;
use std::vec::Vec;

use super::{Position, Spot, Stone};

pub struct ReferenceSolver {
    windows: Vec<[Spot; 5]>,
}

impl ReferenceSolver {
    pub fn new(size: usize) -> Self {
        let mut windows = Vec::new();
        let range = 0..size as isize;
        for (x, y) in range.clone().flat_map(|x| range.clone().map(move |y| (x, y))) {
            for (dx, dy) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
                if range.contains(&(x + 4 * dx)) && range.contains(&(y + 4 * dy)) {
                    windows.push(
                        [0, 1, 2, 3, 4]
                            .map(|n| Spot::new((x + n * dx) as usize, (y + n * dy) as usize)),
                    );
                }
            }
        }
        Self { windows }
    }

    /// The empty points of the windows that hold `stone_count` stones of `player` and none of the
    /// opponent.
    pub fn find_empty_points(
        &self,
        position: &Position,
        player: Stone,
        stone_count: usize,
    ) -> Vec<Spot> {
        let mut empty_points = Vec::new();
        for window in &self.windows {
            let count_stones =
                |stone| window.iter().filter(|&&spot| position.stone(spot) == Some(stone)).count();
            if count_stones(player) == stone_count && count_stones(player.other()) == 0 {
                empty_points.extend(window.iter().filter(|&&spot| position.is_free(spot)));
            }
        }
        empty_points.sort_by_key(|spot: &Spot| spot.index());
        empty_points.dedup();
        empty_points
    }

    /// Whether the side to move has a VCF of at most `max_fours` fours. It must not have a four
    /// already.
    pub fn has_vcf(
        &self,
        position: &mut Position,
        max_fours: u32,
        visited: &mut HashSet<Vec<Option<Stone>>>,
    ) -> bool {
        let stones = (0..=u8::MAX).map(|index| position.stone(Spot::from_index(index)));
        if max_fours == 0 || !visited.insert(stones.collect()) {
            return false;
        }
        let player = position.turn();
        let forced_blocks = self.find_empty_points(position, player.other(), 4);
        let mut candidates = self.find_empty_points(position, player, 3);
        candidates.retain(|&four| forced_blocks.iter().all(|&spot| spot == four));
        candidates.into_iter().any(|four| {
            position.place(four);
            let is_win = match self.find_empty_points(position, player, 4)[..] {
                [block] => {
                    position.place(block);
                    let is_win = self.has_vcf(position, max_fours - 1, visited);
                    position.undo();
                    is_win
                }
                _ => true,
            };
            position.undo();
            is_win
        })
    }
}
