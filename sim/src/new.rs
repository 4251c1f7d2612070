//! `tiltcade new`.

use std::path::Path;

use anyhow::Result;
use tiltcade_build::project::create_project;

use crate::terminal::print;

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// The name of the game, its crate and its directory
    name: String,
}

pub fn main(Options { name }: &Options) -> Result<()> {
    create_project(name, Path::new(env!("CARGO_MANIFEST_DIR")))?;
    print(format_args!(
        "Created the game {name}. Next:\n  cd {name}\n  \
         tiltcade dev                  play it, and reload after each edit of src/lib.rs\n  \
         cargo test                    replay tests/replay.txt\n  \
         tiltcade flash --board watch  flash it to a board from `tiltcade list`"
    ))
}
