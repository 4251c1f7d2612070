//! Script errors.

use std::io;

use super::limits::{MAX_BYTES, MAX_RECORDING_BYTES};

/// Why a script cannot be played.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The file cannot be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file exceeds [`MAX_BYTES`], or a recording exceeds [`MAX_RECORDING_BYTES`].
    #[error("it is larger than the limit of {} MB ({} MB for a recording); split it into shorter runs", MAX_BYTES >> 20, MAX_RECORDING_BYTES >> 20)]
    TooLarge,
    /// A line is invalid.
    #[error("line {line}: {message}")]
    Line {
        /// The line's number, from 1.
        line: usize,
        /// The cause and the fix.
        message: String,
    },
}
