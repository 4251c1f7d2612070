use crate::board::{Reading, Store};
use crate::render::Scene;

/// The application that a board's main loop runs.
pub trait Program: Scene {
    /// Processes a `reading` during start-up, and returns whether the motion sensor is calibrated.
    /// Call it once per tick period before the first tick. An accelerometer takes 0.5 s if the
    /// board is still, and a gyroscope 2 s on a desk. In a hand, either takes up to 3 s. A key or a
    /// touch that is down in the last of these readings is ignored until it is released.
    fn settle(&mut self, reading: &Reading) -> bool;

    /// Advances by one tick.
    fn tick(&mut self, reading: &Reading);

    /// Writes the modified records to `store`. Call it after every tick: it is cheap if there are
    /// none.
    fn save(&mut self, store: &mut dyn Store);

    /// Whether the LED should be lit.
    fn led(&self) -> bool;

    /// Whether the player requested power-off in the last tick.
    fn wants_off(&self) -> bool;
}
