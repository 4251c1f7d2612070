//! Maps errors to exit statuses.

use std::process::ExitCode;

pub use tiltcade_build::usage_error;
use tiltcade_build::{UsageError, print_stderr};
use tiltcade_emulator::UnknownName;

/// Whether `error` was caused by an invalid argument or input file.
pub fn is_usage_error(error: &anyhow::Error) -> bool {
    error.is::<UsageError>() || error.is::<UnknownName>()
}

/// Prints `error` with its causes. Returns status 2 for a usage error, and 1 for any other.
pub fn report_error(error: &anyhow::Error) -> ExitCode {
    print_stderr(format_args!("error: {error:#}"));
    if is_usage_error(error) { 2 } else { 1 }.into()
}
