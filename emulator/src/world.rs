//! The physical inputs of a board.

use tiltcade::Point;

/// The physical inputs on one tick.
///
/// A chip model's readings depend only on this value, the seed and the chip's configuration, so
/// restoring an earlier `World` rewinds every input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct World {
    /// The tick. The first of a run is 1, and power-on calibration takes those before it.
    pub tick: i64,
    /// How far the right edge (`x`) and the bottom edge (`y`) are down, in hundredths of a degree.
    pub pose: Point,
    /// The pose one tick ago.
    pub last_pose: Point,
    /// The pixel of the screen that a finger presses.
    pub finger: Option<Point>,
    /// The keys `a`, `b` and `c`.
    pub keys: [Key; 3],
}

impl World {
    /// Advances one tick, with all inputs unchanged.
    pub fn advance(&mut self) {
        self.tick += 1;
        self.last_pose = self.pose;
    }

    /// Presses or releases a key on this tick. Key `a` is 0.
    pub fn set_key(&mut self, key: usize, is_down: bool) {
        if self.keys[key].is_down != is_down {
            self.keys[key] = Key { is_down, edge: Some(self.tick) };
        }
    }
}

/// The position of a key, before contact bounce.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Key {
    /// Whether it is held down.
    pub is_down: bool,
    /// The tick on which it last went down or came up.
    pub edge: Option<i64>,
}
