//! The options of `tiltcade dev`.

use std::path::PathBuf;

use clap::value_parser;
use serde::{Deserialize, Serialize};

use crate::run::MAX_SCALE;

#[derive(Clone, Default, clap::Args, Serialize, Deserialize)]
#[group(skip)]
pub struct Options {
    /// A built-in game, in a checkout of Tiltcade [default: this directory's game, or the launcher]
    pub game: Option<String>,
    /// The board, from `tiltcade list` [default: the game's home board]
    #[arg(long)]
    pub board: Option<String>,
    /// The board's variant, from `tiltcade list` [default: the first]
    #[arg(long)]
    pub variant: Option<String>,
    /// The random seed [default: a new one each run]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// The language, en or zh [default: the locale's]
    #[arg(long)]
    pub lang: Option<String>,
    /// Window pixels per panel pixel, up to 16 [default: the largest that fits]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MAX_SCALE))]
    pub scale: Option<u32>,
    /// Start at the end of a script or a recording
    #[arg(long, value_name = "FILE")]
    pub script: Option<PathBuf>,
    /// Let the game's bot play, and restart after each round
    #[arg(long)]
    pub autoplay: bool,
    /// Print a report when the run ends
    #[arg(long)]
    pub json: bool,
    /// Run as the guest process of a parent `tiltcade dev`
    #[arg(long = "guest", hide = true)]
    #[serde(skip)]
    pub is_guest: bool,
}
