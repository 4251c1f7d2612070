//! The error type for invalid arguments and input files.

use std::fmt::Display;

/// An invalid argument or input file. The `tiltcade` command exits with status 2 for it.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct UsageError(String);

/// Creates a [`UsageError`] that displays `message`.
pub fn usage_error(message: impl Display) -> anyhow::Error {
    UsageError(message.to_string()).into()
}
