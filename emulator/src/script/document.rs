//! A parsed script, and its validation against a board.

use std::fmt::Display;

use tiltcade::TICKS_PER_SECOND;
use tiltcade::board::Hardware;

use super::command::{Command, Key, Step, input_names};
use super::error::Error;
use super::limits::MIN_TICKS_AFTER_QUEUE;
use super::sequencer::count_delivery_ticks;

/// A name in the header, with its line for errors. The caller resolves it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name {
    /// The name, in lower case unless it was in quotes.
    pub text: String,
    /// The line's number, from 1.
    pub line: usize,
}

/// The lines of a script that have no time. All are optional.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Header {
    /// The version of the format. Every recording has one.
    pub format: Option<u32>,
    /// The build of the simulator that made the recording.
    pub build: Option<String>,
    /// The game.
    pub game: Option<Name>,
    /// The board.
    pub board: Option<Name>,
    /// The variant of the board.
    pub variant: Option<Name>,
    /// The language's code.
    pub lang: Option<Name>,
    /// The seed.
    pub seed: Option<u64>,
    /// For each of the keys `a`, `b` and `c`, the number of its `held` line, if it has one.
    pub held_key_lines: [Option<usize>; 3],
    /// The start of the flash pages that the run began with. The rest is blank.
    pub flash: Vec<u8>,
    /// The length of the run.
    pub ticks: Option<u32>,
    /// The hash of the last frame.
    pub hash: Option<u64>,
}

impl Header {
    /// Whether each of the keys `a`, `b` and `c` is already down at power-on.
    pub fn held_keys(&self) -> [bool; 3] {
        self.held_key_lines.map(|line| line.is_some())
    }

    /// Whether the file is a recording, which brings its own saved data and writes none.
    pub fn is_recording(&self) -> bool {
        self.format.is_some() || !self.flash.is_empty()
    }
}

/// A parsed script or recording.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script {
    /// The run's configuration.
    pub header: Header,
    pub(super) steps: Vec<Step>,
    /// The line number of each step.
    pub(super) lines: Vec<usize>,
}

impl Script {
    /// The timed lines, in order.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The commands that take effect once `ticks` ticks have run.
    pub fn commands_after(&self, ticks: u32) -> impl Iterator<Item = Command> {
        let due = &self.steps[self.steps.partition_point(|step| step.after < ticks)..];
        due.iter().take_while(move |step| step.after == ticks).map(|step| step.command)
    }

    /// How many ticks it plays for: its stated length, or until a second after its last line
    /// and at least half a second after the last queued input has reached the board.
    pub fn length(&self) -> u32 {
        self.header.ticks.unwrap_or_else(|| {
            let last = self.steps.last().map_or(0, |step| step.after);
            let delivery_ticks = count_delivery_ticks(&self.steps, self.header.held_keys());
            (last + TICKS_PER_SECOND).max(delivery_ticks + MIN_TICKS_AFTER_QUEUE)
        })
    }

    /// Fails at the first line that needs an input or a pixel that `hardware` lacks. `board` is the
    /// name used in the message.
    pub fn check(&self, board: &str, hardware: &Hardware) -> Result<(), Error> {
        let held_key_lines = Key::ALL.into_iter().zip(self.header.held_key_lines);
        for (key, line) in held_key_lines.skip(hardware.keys.into()) {
            if let Some(line) = line {
                let message =
                    describe_missing_input(format_args!("held {}", key.name()), board, hardware);
                return Err(Error::Line { line, message });
            }
        }
        self.steps.iter().zip(&self.lines).try_for_each(|(step, &line)| {
            validate_command(step.command, board, hardware)
                .map_err(|message| Error::Line { line, message })
        })
    }
}

fn validate_command(command: Command, board: &str, hardware: &Hardware) -> Result<(), String> {
    let screen = hardware.screen;
    match command {
        _ if !command.is_supported_by(hardware) => {
            Err(describe_missing_input(command, board, hardware))
        }
        Command::Touch(point) if !screen.area().contains(point) => Err(format!(
            "`{command}` is off the screen of {board}; x runs from 0 to {} and y from 0 to {}",
            screen.width - 1,
            screen.height - 1
        )),
        _ => Ok(()),
    }
}

fn describe_missing_input(line_text: impl Display, board: &str, hardware: &Hardware) -> String {
    let inputs = input_names(hardware).join(", ");
    format!("`{line_text}` needs an input that {board} lacks; its inputs are: {inputs}")
}
