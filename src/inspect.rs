//! Introspection of a running program, for the simulator and tests. Firmware omits it.

use core::any::Any;

use crate::board::Store;
use crate::program::Program;
pub use crate::render::Target;
use crate::{Info, Input, Language, Status};
pub use crate::{Intent, Report};

/// A program that exposes its state.
pub trait Inspect: Program {
    /// The open game, or `None` in the launcher and its settings.
    fn info(&self) -> Option<&'static Info>;

    /// The status of the current round.
    fn status(&self) -> Status;

    /// The score of the current round.
    fn score(&self) -> u32;

    /// The open game's best score.
    fn best(&self) -> u32;

    /// The display language.
    fn language(&self) -> Language;

    /// A counter that changes at every transition to another screen.
    fn screen_count(&self) -> u32;

    /// Writes the open game's state to `report`.
    fn report(&self, report: &mut dyn Report);

    /// The open game, for downcasting. It is `None` for a game in a dynamic library.
    fn game(&self) -> Option<&dyn Any>;

    /// The size of the open game's state, in bytes.
    fn game_size(&self) -> usize;

    /// The input that the game received in the last tick.
    fn input(&self) -> &Input;

    /// The lines that the game logged in the last tick.
    fn log(&self) -> &str;

    /// The input mode of the current screen.
    fn handling(&self) -> Handling;

    /// Calls `visit_target` for each [`Target`], in panel coordinates: after the Mirror setting.
    fn targets(&self, visit_target: &mut dyn FnMut(Target));

    /// The bot's input for the next tick. It also starts and restarts rounds.
    fn bot(&self) -> Intent;

    /// Whether the store rejected the last write of any record, because it is full or unusable.
    fn has_save_error(&self) -> bool;

    /// Writes all unsaved records to `store`, even during play, as pausing before power-off would.
    fn suspend(&mut self, store: &mut dyn Store);
}

/// The input mode of a screen. A host uses it to map its own controls to the board's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handling {
    /// Tilt, or a drag on a board with no motion sensor.
    Steer,
    /// Key `a`, or a tap.
    Act,
    /// A touch position. Without a touch screen, tilt moves a cursor.
    Point,
    /// A menu of buttons. The board should be flat, since closing it may recalibrate the tilt.
    Menu,
    /// A menu that also shows the current tilt.
    Test,
}
