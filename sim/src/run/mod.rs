//! A run: a session, the script or bot that drives it, and the files that it writes.

mod config;
mod exports;
mod finish;
mod options;
mod recording;
mod reservation;
mod saves;
mod user_paths;

use anyhow::{Result, anyhow, bail};
use tiltcade::Intent;
use tiltcade_emulator::script::{Command, Script};
use tiltcade_emulator::{Cartridge, Session, Setup};
use tiltcade_firmware::spec::Spec;
use tiltcade_frontend::RunControl;

use crate::interrupt;
use crate::terminal::print_stderr;
use config::RunConfig;
use exports::Exports;
pub(crate) use exports::format_file_stem;
pub(crate) use options::MAX_SCALE;
pub use options::Options;
use recording::Recording;
use reservation::Reservation;
use saves::Saves;
pub(crate) use user_paths::get_bindings_path;

/// One run of the simulator, in a window or without one.
pub struct Run {
    options: Options,
    session: Session,
    script: Script,
    tick_limit: Option<u32>,
    expected_frame_hash: Option<u64>,
    /// `Some` until the run starts. Until then `recording` and `exports` are `None`.
    reservation: Option<Reservation>,
    recording: Option<Recording>,
    saves: Option<Saves>,
    exports: Option<Exports>,
    warnings: Vec<String>,
}

impl Run {
    /// Checks the options and powers the board on. No existing file changes before the first tick.
    pub fn new(cartridge: Cartridge, options: &Options) -> Result<Self> {
        let reservation = Reservation::new(options)?;
        let RunConfig { mut setup, script, tick_limit, expected_frame_hash } =
            RunConfig::new(cartridge, options)?;
        let mut warnings = Vec::new();
        let saves = match script.header.is_recording() {
            true => None,
            false => Saves::open(options, &mut setup, &mut warnings)?,
        };
        if script.header.is_recording() && options.save.is_some() {
            warnings.push("--save is not used: a recording includes its own saved data".into());
        }
        if options.script.is_some() && script == Script::default() {
            warnings.push("the script is empty".into());
        }
        warnings.iter().for_each(|warning| print_stderr(format_args!("warning: {warning}")));
        let seed = setup.seed;
        let session = Session::new(cartridge, setup).map_err(|panic| {
            anyhow!("{panic}\nRun it again with --seed {seed} to reproduce the panic.")
        })?;
        Ok(Self {
            reservation: Some(reservation),
            exports: None,
            recording: None,
            options: options.clone(),
            session,
            script,
            tick_limit,
            expected_frame_hash,
            saves,
            warnings,
        })
    }

    /// The emulated board and its program.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// The tick after which the run ends.
    pub fn tick_limit(&self) -> Option<u32> {
        self.tick_limit
    }

    /// Fast-forwards to the end of the script, and continues without it. A panic during the script
    /// stays in the session.
    pub fn skip_script(&mut self) {
        if self.options.script.take().is_some() {
            let script = std::mem::take(&mut self.script);
            (self.tick_limit, self.expected_frame_hash) = (None, None);
            _ = self.session.fast_forward(script.steps(), script.length());
        }
    }

    /// On the first call, replaces the recording and the GIF: the run has started.
    fn open_outputs(&mut self) -> Result<()> {
        let Some(reservation) = self.reservation.take() else { return Ok(()) };
        reservation.commit();
        self.exports = Some(Exports::new(&self.options, self.session.board().screen)?);
        let record_path = self.options.record.as_deref();
        self.recording =
            record_path.map(|path| Recording::start(path, &self.session)).transpose()?;
        Ok(())
    }

    fn is_scripted(&self) -> bool {
        let ticks = self.session.ticks();
        self.script.steps().last().is_some_and(|last| ticks <= last.after)
            || (!self.options.autoplay && self.script.header.ticks.is_some_and(|end| ticks < end))
    }

    fn record_inputs(&mut self) -> Result<()> {
        self.recording.as_mut().map_or(Ok(()), |recording| recording.sync_file(&self.session))
    }

    fn write_saves(&mut self) -> Result<()> {
        let Some(saves) = &mut self.saves else { return Ok(()) };
        // The state of a game that panicked is not saved, but its earlier saves are written.
        if self.session.panic().is_none() {
            self.session.suspend()?;
        }
        saves.write(&self.session)?;
        if self.session.program().has_save_error() {
            let cause =
                "the board's save pages are full or unreadable, so some changes are not saved";
            self.report_warning(format!("{cause}; choose Free space in the settings"));
        }
        Ok(())
    }

    fn report_warning(&mut self, warning: String) {
        print_stderr(format_args!("warning: {warning}"));
        self.warnings.push(warning);
    }
}

/// Every tick and rewind also updates the recording, the save file and the exports. The run is over
/// at its tick limit, when the board powers off, or on Ctrl-C.
impl RunControl for Run {
    fn session(&self) -> &Session {
        &self.session
    }

    fn has_tick_limit(&self) -> bool {
        self.options.ticks.is_some()
    }

    fn is_automated(&self) -> bool {
        self.options.autoplay || self.is_scripted()
    }

    fn is_over(&self) -> bool {
        self.tick_limit.is_some_and(|tick_limit| self.session.ticks() >= tick_limit)
            || !self.session.emulated().is_powered()
            || interrupt::is_requested()
    }

    fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    fn send_command(&mut self, command: Command) {
        if !self.is_automated() {
            self.session.command(command);
        }
    }

    fn send_intent(&mut self, intent: Intent) {
        if !self.is_automated() {
            self.session.intend(intent);
        }
    }

    fn tick(&mut self) -> Result<()> {
        self.open_outputs()?;
        if self.is_scripted() {
            let commands = self.script.commands_after(self.session.ticks());
            commands.for_each(|command| self.session.command(command));
        } else if self.options.autoplay {
            self.session.autoplay()?;
        }
        self.record_inputs()?;
        self.session.tick()?;
        if self.is_over() {
            self.session.catch_up()?;
        }
        // The write is retried at the next change, and at the end of the run.
        if let Some(Err(error)) = self.saves.as_mut().map(|saves| saves.sync_file(&self.session)) {
            self.report_warning(format!("{error:#}"));
        }
        self.exports.as_mut().map_or(Ok(()), |exports| exports.push(self.session.pixels()))
    }

    fn rewind(&mut self, tick: u32) -> Result<()> {
        self.record_inputs()?;
        let undone = self.session.rewind(tick);
        if let Some(recording) = &mut self.recording {
            match &undone {
                Ok(undone) => recording.truncate_steps(undone)?,
                Err(_) => recording.restart(&self.session)?,
            }
        }
        Ok(undone.map(drop)?)
    }

    fn switch_board(&mut self, board: &'static Spec) -> Result<()> {
        let Options { script, record, frames, gif, .. } = &self.options;
        if [script, record, frames, gif].iter().any(|path| path.is_some()) {
            bail!("--script, --record, --frames and --gif each require a single board");
        }
        self.write_saves()?;
        let Setup { game, seed, language, force_language, .. } = *self.session.setup();
        let game =
            if self.session.panic().is_some() { game } else { self.session.program().info() };
        let mut setup = Setup { seed, language, force_language, ..Setup::new(game, board) };
        // The file from --save belongs to the first board, so other boards have no save file.
        let mut warnings = Vec::new();
        let saves = Saves::open(&self.options, &mut setup, &mut warnings).unwrap_or_else(|_| {
            warnings
                .push(format!("nothing is saved on {}: --save is for another board", board.name));
            None
        });
        self.session = Session::new(self.session.cartridge(), setup)?;
        self.saves = saves;
        warnings.into_iter().for_each(|warning| self.report_warning(warning));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use tiltcade::games::Arcade;
    use tiltcade_firmware::spec::ALL;

    use super::*;

    #[test]
    fn switching_boards_keeps_the_game_and_the_seed() {
        let game = Some("flappy".into());
        let options = Options { game, seed: Some(7), no_save: true, ..Options::default() };
        let mut run = Run::new(Cartridge::of::<Arcade>(), &options).unwrap();
        for board in ALL {
            run.switch_board(board).unwrap();
            run.tick().unwrap();
            let session = run.session();
            let game_name = session.program().info().unwrap().name;
            assert_eq!(
                (game_name, session.board().name, session.setup().seed),
                ("flappy", board.name, 7)
            );
        }
    }
}
