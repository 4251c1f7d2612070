//! Implementations of the front end's traits that use no files.

use anyhow::Result;
use tiltcade::Intent;
use tiltcade_emulator::script::Command;
use tiltcade_emulator::{Session, Setup};
use tiltcade_firmware::spec::Spec;

use crate::{CaptureBackend, RunControl};

pub struct InMemoryRun(pub Session);

impl RunControl for InMemoryRun {
    fn session(&self) -> &Session {
        &self.0
    }

    fn is_automated(&self) -> bool {
        false
    }

    fn has_tick_limit(&self) -> bool {
        false
    }

    fn is_over(&self) -> bool {
        !self.0.emulated().is_powered()
    }

    fn take_warnings(&mut self) -> Vec<String> {
        Vec::new()
    }

    fn send_command(&mut self, command: Command) {
        self.0.command(command);
    }

    fn send_intent(&mut self, intent: Intent) {
        self.0.intend(intent);
    }

    fn tick(&mut self) -> Result<()> {
        Ok(self.0.tick()?)
    }

    fn rewind(&mut self, tick: u32) -> Result<()> {
        Ok(self.0.rewind(tick).map(drop)?)
    }

    fn switch_board(&mut self, board: &'static Spec) -> Result<()> {
        self.0 = Session::new(self.0.cartridge(), Setup::new(self.0.program().info(), board))?;
        Ok(())
    }
}

pub struct NoCaptures;

impl CaptureBackend for NoCaptures {
    fn restart(&mut self, _: &Session) {}

    fn push_frame(&mut self, _: &Session, _: bool) {}

    fn save_screenshot(&mut self, _: &Session) {}

    fn save_gif(&mut self, _: &Session) {}

    fn is_saving(&self) -> bool {
        false
    }

    fn take_result(&mut self) -> Option<String> {
        None
    }
}
