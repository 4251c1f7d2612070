//! Queries on a position that the commands share.

use tiltcade::games::gomoku::engine::Engine;
use tiltcade::games::gomoku::position::{Position, Spot};

/// Searches `position` to completion. Returns the move and `Engine::verdict`.
pub fn search_position(position: &Position, budget: u32, seed: u32) -> (Spot, Option<(i32, bool)>) {
    let mut engine = Engine::new();
    engine.start_with_budget(position, budget, seed);
    loop {
        if let Some(spot) = engine.think() {
            return (spot, engine.verdict());
        }
    }
}

pub fn iter_free_spots(position: &Position) -> impl Iterator<Item = Spot> {
    (0..=u8::MAX).map(Spot::from_index).filter(|&spot| position.is_free(spot))
}

pub fn is_over(position: &Position) -> bool {
    position.winning_line().is_some() || position.is_full()
}
