//! Progress and diagnostic output.

use std::fmt::Display;
use std::io::{self, Write};

/// Prints `text` and a newline on stderr. Unlike `eprintln!`, it ignores write errors.
pub fn print_stderr(text: impl Display) {
    _ = writeln!(io::stderr(), "{text}");
}
