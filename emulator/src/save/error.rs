//! Save file errors.

use std::io;

/// The reason that a save file cannot be used. The file is left unmodified.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The path is not a regular file, or the file does not start with the magic bytes.
    #[error("it is not a Tiltcade save")]
    NotASaveFile,
    /// The file is too short to hold the header and the checksum.
    #[error("it is damaged: truncated to {length} bytes, less than the header and the checksum")]
    Truncated {
        /// The file's length in bytes.
        length: usize,
    },
    /// The stored checksum does not match the contents.
    #[error("it is damaged: checksum mismatch: expected {expected:016x}, found {actual:016x}")]
    ChecksumMismatch {
        /// The checksum of the contents.
        expected: u64,
        /// The checksum stored in the file.
        actual: u64,
    },
    /// The flash pages do not have the size of the board's save region.
    #[error("it is damaged: expected {expected} bytes of flash, found {actual}")]
    FlashSizeMismatch {
        /// The size of the save region in bytes.
        expected: usize,
        /// The number of flash bytes in the file.
        actual: usize,
    },
    /// The format version is newer than this build supports.
    #[error(
        "it is from a newer version of Tiltcade: format {version}, but this version reads {supported}"
    )]
    NewerVersion {
        /// The format version in the file.
        version: u32,
        /// The newest supported format version.
        supported: u32,
    },
    /// The file belongs to another board.
    #[error("it is a save of {actual}, not of {expected}")]
    BoardMismatch {
        /// The running board.
        expected: &'static str,
        /// The board named in the file.
        actual: String,
    },
    /// The store in the flash pages rejected a record.
    #[error("its flash pages are full or unreadable; choose Free space in the settings")]
    StoreFull,
    /// The file cannot be read or written.
    #[error(transparent)]
    Io(#[from] io::Error),
}
