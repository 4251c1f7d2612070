//! Output functions that ignore a broken pipe, on which `println!` panics.

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::{Context, Result};
use serde::Serialize;
pub use tiltcade_build::print_stderr;

/// Prints `text` and a newline on stdout.
pub fn print(text: impl Display) -> Result<()> {
    ignore_broken_pipe(writeln!(io::stdout(), "{text}")).context("cannot write to standard output")
}

/// Maps `BrokenPipe` to `Ok`, since a reader such as `head` may close the pipe early.
pub(crate) fn ignore_broken_pipe(result: io::Result<()>) -> io::Result<()> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

/// Prints `value` as one line of JSON on stdout.
pub fn print_json(value: &impl Serialize) -> Result<()> {
    print(serde_json::to_string(value)?)
}
