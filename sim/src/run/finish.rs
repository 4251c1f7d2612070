//! The end of a run: its files, its report and its exit status.

use anyhow::{Result, anyhow, bail};
use tiltcade_emulator::{Panic, Session};

use super::Run;
use super::recording::{Recording, format_build_id, write_crash_recording};
use crate::interrupt;
use crate::terminal::{print_json, print_stderr};

impl Run {
    /// Closes every file, whatever the `result` of playing, and prints the report. A run that
    /// failed before its first tick changes no file.
    pub fn finish(mut self, result: Result<()>) -> Result<()> {
        // A window may have shown a crash and then been closed, which makes `catch_up` fail.
        let report = result.and_then(|()| {
            self.open_outputs()?;
            self.session.catch_up()?;
            Ok(Panic::catch(self.session.ticks(), || self.session.report())?)
        });
        let saved = if self.reservation.is_none() { self.write_saves() } else { Ok(()) };
        let Self { session, recording, exports, .. } = self;
        let exported = exports
            .map_or(Ok(()), |exports| exports.finish(session.board().screen, session.pixels()));
        if let Some(panic) = report.as_ref().err().and_then(|error| error.downcast_ref()) {
            return Err(create_crash_error(panic, &session, recording));
        }
        let recorded = recording.map(|recording| recording.finish(&session)).transpose();
        let report = report?;
        if self.options.json {
            print_json(&report)?;
        } else {
            print_stderr(&report);
        }
        saved.and(exported).and(recorded)?;

        let is_complete = self.tick_limit.is_none_or(|tick_limit| report.ticks == tick_limit)
            || !session.emulated().is_powered();
        if let Some(expected_hash) = self.expected_frame_hash.filter(|_| is_complete) {
            check_frame_hash(
                session.frame_hash(),
                expected_hash,
                self.script.header.build.as_deref() == Some(&format_build_id(&session)),
            )?;
        }
        if self.options.headless && interrupt::is_requested() {
            bail!("interrupted after {} ticks; the output files cover those ticks", report.ticks);
        }
        Ok(())
    }
}

/// A mismatch is an error if this build made the recording, and otherwise a warning.
fn check_frame_hash(actual_hash: u64, expected_hash: u64, is_same_build: bool) -> Result<()> {
    if actual_hash == expected_hash {
        return Ok(());
    }
    if is_same_build {
        bail!(
            "the replay ended on frame {actual_hash:016x}, but this same build recorded \
             {expected_hash:016x}. If you edited the recording, delete its `hash` line. Otherwise \
             the game depends on something besides its seed and its inputs"
        );
    }
    print_stderr(format_args!(
        "warning: the replay ended on frame {actual_hash:016x}, but another build recorded \
         {expected_hash:016x}. The game or Tiltcade has changed since, so these inputs now give \
         another result"
    ));
    Ok(())
}

fn create_crash_error(
    panic: &Panic,
    session: &Session,
    recording: Option<Recording>,
) -> anyhow::Error {
    let path = recording
        .map_or_else(|| write_crash_recording(session), |recording| recording.finish(session));
    let hint = match path {
        Ok(path) => format!("To see it again: tiltcade --script {path:?}"),
        Err(error) => format!("There is no recording of it: {error:#}"),
    };
    anyhow!("{panic}\n{}{hint}", panic.backtrace.as_deref().unwrap_or_default())
}
