//! Scripts and recordings: one text format for timed inputs.
//!
//! ```
//! use tiltcade_emulator::script::{Command, Key, Script, Step};
//!
//! let script: Script = "game flappy\n500 press a  # flap\n540 release a".parse()?;
//! assert_eq!(script.steps()[0], Step { after: 30, command: Command::Press(Key::A) });
//! # Ok::<(), tiltcade_emulator::script::Error>(())
//! ```

mod command;
mod document;
mod error;
mod limits;
mod parse;
pub(crate) mod sequencer;
#[cfg(test)]
mod tests;

pub use command::{Command, Key, Step, input_names};
pub use document::{Header, Name, Script};
pub use error::Error;
pub use limits::{
    FORMAT, MAX_BYTES, MAX_RECORDING_BYTES, MAX_RECORDING_TICKS, MAX_TICKS, MAX_TILT,
};
pub(crate) use parse::quote_word;
