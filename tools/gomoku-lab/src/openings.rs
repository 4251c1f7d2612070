//! Generates random, balanced openings.

use rand::{Rng, RngExt};
use tiltcade::games::gomoku::position::{Position, Spot};

/// The width and height of the square that contains an opening's stones.
const REGION_SIZE: usize = 7;

/// Returns a position of 3 to 8 stones with no threat, whose score after a search with `budget` is
/// within `margin` of 0.
pub fn generate_balanced(rng: &mut impl Rng, size: usize, budget: u32, margin: i32) -> Position {
    loop {
        let position = generate_random(rng, size);
        let (_, verdict) = crate::position::search_position(&position, budget, 0);
        if verdict.is_some_and(|(score, is_threatened)| score.abs() <= margin && !is_threatened) {
            return position;
        }
    }
}

fn generate_random(rng: &mut impl Rng, size: usize) -> Position {
    let mut position = Position::new(size);
    let [left, top] = [(); 2].map(|()| rng.random_range(1..size - REGION_SIZE));
    let stone_count = rng.random_range(3..=8);
    while position.moves().len() < stone_count {
        let [dx, dy] = [(); 2].map(|()| rng.random_range(0..REGION_SIZE));
        position.place(Spot::new(left + dx, top + dy));
    }
    position
}
