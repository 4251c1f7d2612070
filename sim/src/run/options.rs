use std::path::PathBuf;

use clap::{ValueHint, value_parser};
use tiltcade_emulator::script::MAX_TICKS;

/// The largest `--scale`.
pub(crate) const MAX_SCALE: i64 = 16;

/// The options of `tiltcade run`.
#[derive(Clone, Debug, Default, clap::Args)]
#[group(skip)]
pub struct Options {
    /// The game, from `tiltcade list` [default: the launcher]
    pub game: Option<String>,
    /// The board, from `tiltcade list` [default: the game's home board]
    #[arg(long)]
    pub board: Option<String>,
    /// The board variant, from `tiltcade list` [default: the first]
    #[arg(long)]
    pub variant: Option<String>,
    /// The random seed [default: a new one each run]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// The language, en or zh [default: the saved one, or the locale's]
    #[arg(long)]
    pub lang: Option<String>,
    /// Window pixels for each pixel of the panel, up to 16 [default: what fits]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MAX_SCALE))]
    pub scale: Option<u32>,

    /// Play the inputs in a script or a recording
    #[arg(long, value_name = "FILE")]
    pub script: Option<PathBuf>,
    /// Write the inputs to a recording
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Let the game's bot play, round after round
    #[arg(long)]
    pub autoplay: bool,
    /// Open no window, and run as fast as possible
    #[arg(long)]
    pub headless: bool,
    /// Stop after this many ticks, at 60 per second
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=i64::from(MAX_TICKS)))]
    pub ticks: Option<u32>,

    /// Write the last frame as a PNG
    #[arg(long, value_name = "FILE")]
    pub screenshot: Option<PathBuf>,
    /// Write one PNG per tick: 000001.png and so on
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub frames: Option<PathBuf>,
    /// Write the run as an animation
    #[arg(long, value_name = "FILE")]
    pub gif: Option<PathBuf>,
    /// Print a report when the run ends
    #[arg(long)]
    pub json: bool,

    /// Keep the board's saves in this file [default: your data directory, when you play in a window]
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Read and write no save file
    #[arg(long, conflicts_with = "save")]
    pub no_save: bool,
}
