use anyhow::Result;
use tiltcade::Intent;
use tiltcade_emulator::Session;
use tiltcade_emulator::script::Command;
use tiltcade_firmware::spec::Spec;

/// The front end's interface to a session. The implementation owns any script, recording and save.
pub trait RunControl {
    fn session(&self) -> &Session;

    /// Whether a script or the bot supplies the input, so that the user's is ignored.
    fn is_automated(&self) -> bool;

    /// Whether the run must end without the user. Neither the help nor a panic then suspends it.
    fn has_tick_limit(&self) -> bool;

    /// Whether the run has ended.
    fn is_over(&self) -> bool;

    /// Returns the warnings since the last call.
    fn take_warnings(&mut self) -> Vec<String>;

    /// Calls [`Session::command`], unless the run is automated.
    fn send_command(&mut self, command: Command);

    /// Calls [`Session::intend`], unless the run is automated.
    fn send_intent(&mut self, intent: Intent);

    /// Runs one tick. A panic in the game is returned as a [`tiltcade_emulator::Panic`].
    fn tick(&mut self) -> Result<()>;

    /// Restores the state just after `tick`.
    fn rewind(&mut self, tick: u32) -> Result<()>;

    /// Restarts the same game on `board`. On an error the run is unchanged.
    fn switch_board(&mut self, board: &'static Spec) -> Result<()>;
}
