//! The format version and the limits of scripts and recordings.

use tiltcade::TICKS_PER_SECOND;

/// The version of the format that recordings are written in.
pub const FORMAT: u32 = 1;
/// The longest run that a script or `--ticks` may ask for: 24 hours.
pub const MAX_TICKS: u32 = 24 * 60 * 60 * TICKS_PER_SECOND;
/// The largest script file.
pub const MAX_BYTES: u64 = 64 << 20;
/// The longest recording: 365 days. A run can outlast [`MAX_TICKS`], in a window or after a
/// script's last line, and its recording must replay.
pub const MAX_RECORDING_TICKS: u32 = 365 * MAX_TICKS;
/// The largest recording file. A tilt on every tick for 24 hours takes about 140 MB.
pub const MAX_RECORDING_BYTES: u64 = 1 << 30;
/// A file has the size limit of a recording if a `format` line is within this many of its first bytes.
pub(super) const FORMAT_SEARCH_BYTES: u64 = 4096;
/// The minimum number of ticks that a script runs after its last queued input reaches the board.
pub(super) const MIN_TICKS_AFTER_QUEUE: u32 = TICKS_PER_SECOND / 2;
/// The steepest tilt, in hundredths of a degree.
pub const MAX_TILT: i32 = 90_00;
