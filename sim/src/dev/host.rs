//! The host process: serves the window to the guest, and replaces the guest after each build.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use anyhow::{Context, Result, bail};
use tempfile::TempDir;
use tiltcade_build::{print_stderr, usage_error};
use tiltcade_emulator::board_named;
use tiltcade_frontend::Message;

use super::builder::{BuildEvent, BuildTarget, spawn_builder};
use super::options::Options;
use super::process::GuestProcess;
use super::protocol::{GuestConfig, GuestMessage};
use super::replay::ReplayState;
use crate::desktop::relay::{Call, Host, Request};
use crate::game_library::GameLibrary;
use crate::interrupt;

/// The maximum interval between polls of the window and the builder.
const POLL_INTERVAL: Duration = Duration::from_millis(10);
/// The guest process is reported as unresponsive if it sends no request for this long.
const GUEST_TIMEOUT: Duration = Duration::from_secs(3);

pub fn main(options: &Options) -> Result<()> {
    // The guest validates the other options, but only after the first build.
    options.board.as_deref().map(board_named).transpose()?;
    let target = BuildTarget::find()?;
    interrupt::install_handler()?;
    let mut host = DevHost {
        window: Host::open()?,
        build_events: spawn_builder(target.clone())?,
        target,
        own_executable: env::current_exe().context("cannot find the `tiltcade` executable")?,
        options: options.clone(),
        replay: ReplayState::default(),
        guest: None,
        temporary_directory: tempfile::tempdir().context("cannot create a temporary directory")?,
        edit_time: None,
    };
    while host.poll_events()? {}
    Ok(())
}

struct DevHost {
    window: Host,
    build_events: Receiver<BuildEvent>,
    target: BuildTarget,
    /// Resolved once: on Linux, `current_exe` gives no valid path after a reinstall.
    own_executable: PathBuf,
    options: Options,
    replay: ReplayState,
    guest: Option<GuestProcess>,
    temporary_directory: TempDir,
    /// When the last edit was saved. It is cleared at the first frame that shows the edit.
    edit_time: Option<Instant>,
}

impl DevHost {
    /// Handles the pending events of the builder, the guest and the window. Returns false to exit.
    fn poll_events(&mut self) -> Result<bool> {
        if interrupt::is_requested() {
            self.window.close();
        }
        while let Ok(event) = self.build_events.try_recv() {
            self.handle_build_event(event)?;
        }
        let Some(guest) = &mut self.guest else {
            thread::sleep(POLL_INTERVAL);
            return self.window.show_message_only(&self.window.message.clone().unwrap_or_default());
        };
        match guest.receive_request(POLL_INTERVAL) {
            Ok((Request::Call(call), bytes)) => {
                let is_frame = matches!(call, Call::Present { .. });
                self.window.handle_call(call, &bytes, &mut guest.stdin)?;
                if let Some(edit_time) = self.edit_time.take_if(|_| is_frame) {
                    let (seconds, tick) = (edit_time.elapsed().as_secs_f32(), self.replay.tick());
                    print_stderr(format!("Back at tick {tick}, {seconds:.2} s after the edit"));
                }
            }
            Ok((Request::Note(message), _)) => return self.handle_guest_message(message),
            Err(RecvTimeoutError::Timeout) if guest.idle_time() < GUEST_TIMEOUT => {
                self.window.wait_for_guest()?;
            }
            Err(RecvTimeoutError::Timeout) => {
                let body = "It may be in an infinite loop. The next edit restarts it.";
                let unresponsive = create_error_message("The game is not responding", body);
                return self
                    .window
                    .show_message_only(&self.window.message.clone().unwrap_or(unresponsive));
            }
            Err(RecvTimeoutError::Disconnected) => {
                let (status, tick) = (guest.wait_for_exit()?, self.replay.tick());
                self.stop_guest(format!(
                    "Its process exited after tick {tick} with {status}.\nSee the terminal for the \
                     cause, such as a stack overflow from infinite recursion."
                ));
            }
        }
        Ok(true)
    }

    fn handle_build_event(&mut self, event: BuildEvent) -> Result<()> {
        self.window.message = match event {
            BuildEvent::Started => {
                let is_first = self.guest.is_none() && self.replay.window_settings.is_none();
                let body = if is_first { "The first build also compiles the engine." } else { "" };
                Some(Message { heading: "Building...".into(), body: body.into(), is_error: false })
            }
            BuildEvent::Failed(cause) => {
                Some(create_error_message("The game does not build", cause))
            }
            BuildEvent::Finished { output, .. } if output.was_fresh && self.guest.is_some() => None,
            BuildEvent::Finished { output, edit_time } => {
                self.replace_guest(output.path)?;
                self.edit_time = edit_time;
                None
            }
        };
        Ok(())
    }

    /// `artifact` is a game's library, or a checkout's executable.
    fn replace_guest(&mut self, mut artifact: PathBuf) -> Result<()> {
        self.guest = None;
        // On Windows, cargo cannot replace a file that a process has loaded.
        if cfg!(windows) {
            let copy = self.temporary_directory.path().join("guest");
            let copy = copy.with_extension(artifact.extension().unwrap_or_default());
            fs::copy(&artifact, &copy)
                .with_context(|| format!("cannot write {}", copy.display()))?;
            artifact = copy;
        }
        let (executable, library) = match self.target.clone() {
            BuildTarget::Game(project_directory) => {
                let library = GameLibrary { path: artifact, project_directory };
                (self.own_executable.clone(), Some(library))
            }
            BuildTarget::Checkout(_) => (artifact, None),
        };
        let (options, window_settings) =
            (self.create_guest_options()?, self.replay.window_settings);
        let config = GuestConfig { options, window_settings, library };
        self.guest = Some(GuestProcess::spawn(&executable, &config)?);
        Ok(())
    }

    /// Returns options that replay the inputs so far, or the user's options if there are none.
    fn create_guest_options(&self) -> Result<Options> {
        let Some(script) = self.replay.format_script() else { return Ok(self.options.clone()) };
        let path = self.temporary_directory.path().join("replay.txt");
        fs::write(&path, script).with_context(|| format!("cannot write {}", path.display()))?;
        // The script's header has the current game, board and seed.
        let Options { scale, autoplay, json, .. } = self.options;
        Ok(Options { script: Some(path), scale, autoplay, json, ..Options::default() })
    }

    /// Returns false to exit.
    fn handle_guest_message(&mut self, message: GuestMessage) -> Result<bool> {
        let has_started = self.replay.window_settings.is_some();
        match message {
            GuestMessage::Update(update) => self.replay.apply_update(update),
            GuestMessage::Failed { cause, is_usage_error: true } if !has_started => {
                return Err(usage_error(cause));
            }
            GuestMessage::Failed { cause, .. } => {
                print_stderr(format_args!("error: {cause}"));
                self.stop_guest(cause);
            }
            GuestMessage::Quit => {
                match self.guest.as_mut().map(GuestProcess::wait_for_exit).transpose()? {
                    Some(status) if !status.success() => bail!("the game failed with {status}"),
                    _ => return Ok(false),
                }
            }
        }
        Ok(true)
    }

    fn stop_guest(&mut self, cause: String) {
        self.guest = None;
        self.window.message = Some(create_error_message("The game stopped", cause));
    }
}

fn create_error_message(heading: &str, body: impl Into<String>) -> Message {
    Message { heading: heading.into(), body: body.into(), is_error: true }
}
