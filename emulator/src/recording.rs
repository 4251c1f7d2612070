//! Writes a session's inputs as a recording, in the [script](crate::script) format.

use std::fmt::Write as _;
use std::fs::File;
use std::io::{self, Seek, Write};

use crate::Session;
use crate::chips::ERASED;
use crate::script::{FORMAT, Key, Step};

const SAVED_BYTES_PER_LINE: usize = 32;

/// Writes a session's inputs to a file incrementally, so that a kill loses none of them.
#[derive(Debug)]
pub struct Recorder {
    file: File,
    steps_written: usize,
}

impl Recorder {
    /// Writes the header and the inputs so far. `build` names the program that is running.
    pub fn start(mut file: File, session: &Session, build: &str) -> io::Result<Self> {
        file.write_all(format_recording_header(session, build).as_bytes())?;
        let mut recorder = Self { file, steps_written: 0 };
        recorder.append_inputs(session)?;
        Ok(recorder)
    }

    /// Writes the inputs that are new since the last call.
    pub fn append_inputs(&mut self, session: &Session) -> io::Result<()> {
        self.file.write_all(format_steps(&session.inputs()[self.steps_written..]).as_bytes())?;
        self.steps_written = session.inputs().len();
        Ok(())
    }

    /// Removes the steps `undone`, which [`Session::rewind`] returned, from the end of the file.
    pub fn truncate(&mut self, undone: &[Step]) -> io::Result<()> {
        let end = self.file.seek(io::SeekFrom::Current(-(format_steps(undone).len() as i64)))?;
        self.steps_written -= undone.len();
        self.file.set_len(end)
    }

    /// Writes the run's length and, unless a panic ended it, its last frame's hash.
    pub fn finish(mut self, session: &Session) -> io::Result<()> {
        self.append_inputs(session)?;
        self.file.write_all(format_footer(session).as_bytes())
    }
}

/// Returns the text that a [`Recorder`] has written for `session` once it is finished.
pub fn format_recording(session: &Session, build: &str) -> String {
    format_recording_header(session, build)
        + &format_steps(session.inputs())
        + &format_footer(session)
}

fn format_footer(session: &Session) -> String {
    let mut footer = format!("\nticks {}\n", session.ticks());
    if session.panic().is_none() {
        footer += &format!("hash {:016x}\n", session.frame_hash());
    }
    footer
}

/// Returns `name` as it is if it is a lower-case identifier, and otherwise as a JSON string.
pub(crate) fn format_game_name(name: &str) -> String {
    let is_plain = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_');
    if !name.is_empty() && name.bytes().all(is_plain) {
        name.into()
    } else {
        serde_json::Value::from(name).to_string()
    }
}

fn format_steps(steps: &[Step]) -> String {
    steps.iter().map(|step| format!("{step}\n")).collect()
}

/// The lines with which a recording of this session starts. `build` names the program.
pub fn format_recording_header(session: &Session, build: &str) -> String {
    let setup = session.setup();
    let settings = [
        ("format", Some(FORMAT.to_string())),
        ("build", Some(build.into())),
        ("game", setup.game.map(|game| format_game_name(game.name))),
        ("board", Some(setup.board.name.into())),
        ("variant", setup.variant.map(|variant| variant.name.into())),
        ("seed", Some(setup.seed.to_string())),
        ("lang", Some(session.first_language().code().into())),
    ];
    let mut text = String::from("# A Tiltcade recording. Play it with: tiltcade --script FILE\n");
    for (name, value) in settings {
        text.extend(value.map(|value| format!("{name} {value}\n")));
    }
    for key in Key::ALL.into_iter().filter(|&key| setup.held_keys[key as usize]) {
        _ = writeln!(text, "held {}", key.name());
    }
    for (row, bytes) in setup.flash.chunks(SAVED_BYTES_PER_LINE).enumerate() {
        if bytes.iter().any(|&byte| byte != ERASED) {
            _ = writeln!(text, "save {} {}", row * SAVED_BYTES_PER_LINE, hex::encode(bytes));
        }
    }
    text + "\n"
}
