use crate::Point;

/// One of the four directions on the screen.
///
/// ```
/// use tiltcade::prelude::*;
/// assert_eq!(Direction::Up.step(), Point::new(0, -1));
/// assert_eq!(Direction::Up.opposite(), Direction::Down);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Toward the top edge.
    Up,
    /// Toward the right edge.
    Right,
    /// Toward the bottom edge.
    Down,
    /// Toward the left edge.
    Left,
}

impl Direction {
    /// All directions, clockwise. `ALL[direction as usize]` is `direction`.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// The unit vector.
    pub const fn step(self) -> Point {
        let [x, y] = [[0_i8, -1], [1, 0], [0, 1], [-1, 0]][self as usize];
        Point::new(x as i32, y as i32)
    }

    /// The opposite direction.
    pub const fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// The English name, in lower case.
    pub const fn name(self) -> &'static str {
        ["up", "right", "down", "left"][self as usize]
    }
}
