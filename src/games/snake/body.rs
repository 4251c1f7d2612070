//! The snake's body, stored in 3 bits per grid cell. A step is O(1) in the snake's length.

use super::field::MAX_CELLS;
use tiltcade::prelude::*;

#[derive(Clone, Debug)]
pub struct Body {
    /// 1 for each cell that the snake occupies, excluding the head.
    pub occupancy: Tiles<{ MAX_CELLS / 32 }>,
    /// The `Direction` in which the head left each cell. The tail follows these.
    exit_directions: Tiles<{ MAX_CELLS / 16 }>,
    pub head: Point,
    pub tail: Point,
    pub length: i32,
}

impl Body {
    pub fn new(size: Point, head: Point) -> Self {
        Self {
            occupancy: Tiles::new(size.x, size.y, 2),
            exit_directions: Tiles::new(size.x, size.y, 4),
            head,
            tail: head,
            length: 1,
        }
    }

    pub fn is_free(&self, cell: Point) -> bool {
        self.occupancy.get(cell) == Some(0) && cell != self.head
    }

    /// Whether the head can move to `cell`. The tail's cell is allowed, because the tail moves in
    /// the same step.
    pub fn can_enter(&self, cell: Point) -> bool {
        self.is_free(cell) || cell == self.tail
    }

    /// Moves the head one cell in `direction` without moving the tail.
    pub fn extend(&mut self, direction: Direction) {
        self.exit_directions.set(self.head, direction as u8);
        self.occupancy.set(self.head, 1);
        self.head += direction.step();
        self.length += 1;
    }

    /// Moves the head one cell in `direction`, and the tail one cell along the body.
    pub fn advance(&mut self, direction: Direction) {
        self.extend(direction);
        self.occupancy.set(self.tail, 0);
        self.tail += Direction::ALL
            [usize::from(self.exit_directions.get(self.tail).unwrap_or(0)) % 4]
            .step();
        self.length -= 1;
    }
}
