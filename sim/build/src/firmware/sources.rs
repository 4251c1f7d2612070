//! The source and output directories of a firmware build.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::config::BuildConfig;
use super::request::Games;
use crate::files::get_cache_directory;
use crate::project::origin::{SOURCE_VARIABLE, get_checkout_root};
use crate::project::{Metadata, Origin, format_engine_update};

const BOARDS_DIRECTORY: &str = "firmware/boards";
const TARGETS_DIRECTORY: &str = "firmware/targets";

/// The Tiltcade checkout and the output directory that one build uses.
#[derive(Debug)]
pub struct Sources {
    /// The root of the checkout.
    pub root: PathBuf,
    /// The directory for images, runner crates and cargo's target directory.
    pub output_directory: PathBuf,
    /// The `[patch]` key of the game's `tiltcade` dependency, unless that is `root` by path.
    /// Without the patch, the game and the board would use two copies of the engine.
    pub(super) patch_key: Option<String>,
}

impl Sources {
    /// Finds the checkout in `TILTCADE_SOURCE`, or else the one that a game's crate depends on, or
    /// else the one that this program was built from. After `cargo install --git`, that last one
    /// is in cargo's home directory.
    pub fn find(games: &Games) -> Result<Self> {
        if let Games::Project { project, .. } = games {
            return Self::find_for_project(&project.directory);
        }
        let root = get_checkout_root()?;
        check_board_sources(&root)?;
        let target_directory = match env::var_os("CARGO_TARGET_DIR") {
            Some(directory) => std::path::absolute(directory)?,
            // Cargo creates `.cargo-ok` in the checkouts that it manages.
            None if root.join(".cargo-ok").exists() => get_cache_directory()?,
            None => root.join("target"),
        };
        Ok(Self { root, output_directory: target_directory.join("firmware"), patch_key: None })
    }

    fn find_for_project(directory: &Path) -> Result<Self> {
        let metadata = Metadata::load(directory)?;
        let engine = metadata.find_engine()?;
        let (root, patch_key) = match engine.origin {
            Origin::Checkout(root) => (root, engine.is_overridden.then_some(engine.patch_key)),
            Origin::Git { .. } => (engine.directory, Some(engine.patch_key)),
            Origin::Registry(_) => (get_checkout_root()?, Some(engine.patch_key)),
        };
        check_board_sources(&root)?;
        Ok(Self { root, output_directory: metadata.target_directory.join("firmware"), patch_key })
    }

    /// The directory of the boards' workspace.
    pub fn boards_directory(&self) -> PathBuf {
        self.root.join(BOARDS_DIRECTORY)
    }

    /// The directory of the runtime crate and of the MCU families' crates.
    pub fn targets_directory(&self) -> PathBuf {
        self.root.join(TARGETS_DIRECTORY)
    }

    /// The directory of one board's crate.
    pub fn board_directory(&self, config: &BuildConfig) -> PathBuf {
        self.boards_directory().join(config.directory)
    }

    /// Cargo's target directory, which all boards share.
    pub fn target_directory(&self) -> PathBuf {
        self.output_directory.join("cargo")
    }
}

fn check_board_sources(root: &Path) -> Result<()> {
    ensure!(
        root.join(BOARDS_DIRECTORY).join("Cargo.toml").exists(),
        "the boards' sources are not in {}. They are in Tiltcade's git repository, and not in its \
         crates.io packages: clone version {} of it, and set {SOURCE_VARIABLE} to that directory",
        root.join(BOARDS_DIRECTORY).display(),
        env!("CARGO_PKG_VERSION"),
    );
    if !root.join(TARGETS_DIRECTORY).exists() {
        bail!(
            "the engine in {} is older than this `tiltcade` command. Update that checkout, or {}",
            root.display(),
            format_engine_update()?
        );
    }
    Ok(())
}
