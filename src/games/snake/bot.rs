//! The bot: moves greedily towards the food, and uses a flood fill to avoid dead ends.

use super::Snake;
use super::body::Body;
use super::field::MAX_CELLS;
use tiltcade::heapless::Vec;
use tiltcade::prelude::*;

/// Returns the direction of the next step.
pub fn choose_direction(snake: &Snake) -> Direction {
    let Snake { body, heading, turn_queue: [queued, _], .. } = snake;
    if queued != heading {
        return *queued;
    }
    let cost = |direction: &Direction| {
        let next = body.head + direction.step();
        let food_offset = snake.food - next;
        (
            count_missing_cells(body, next),
            food_offset.x.abs() + food_offset.y.abs(),
            direction != heading,
        )
    };
    Direction::ALL
        .into_iter()
        .filter(|&direction| {
            direction != heading.opposite() && body.can_enter(body.head + direction.step())
        })
        .min_by_key(cost)
        .unwrap_or(*heading)
}

/// Flood-fills from `start`, and returns the number of cells by which the region is smaller than
/// twice `body.length`. Returns 0 if the region reaches the tail, because the tail frees a cell on
/// each step.
fn count_missing_cells(body: &Body, start: Point) -> i32 {
    let mut visited = body.occupancy.clone();
    let mut frontier = Vec::<Point, MAX_CELLS>::new();
    let mut missing_count = 2 * body.length;
    visited.set(body.head, 1);
    visited.set(start, 1);
    let mut current = Some(start);
    while let Some(cell) = current {
        missing_count -= 1;
        for direction in Direction::ALL {
            let next = cell + direction.step();
            if missing_count == 0 || next == body.tail || cell == body.tail {
                return 0;
            }
            if visited.get(next) == Some(0) {
                visited.set(next, 1);
                // Each cell is pushed at most once, so the capacity is never exceeded.
                let _ = frontier.push(next);
            }
        }
        current = frontier.pop();
    }
    missing_count
}
