//! File operations whose errors name the path.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

pub fn read_text(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Writes `contents` unless `path` already has them. Cargo rebuilds if a modification time changes.
pub fn write_if_changed(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    if fs::read(path).is_ok_and(|existing| existing == contents.as_ref()) {
        return Ok(());
    }
    fs::write(path, contents).with_context(|| format!("cannot write {}", path.display()))
}

pub fn create_directory(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot create {}", path.display()))
}

/// Returns the directory for downloads and build outputs that all projects share.
pub fn get_cache_directory() -> Result<PathBuf> {
    Ok(dirs::cache_dir().context("there is no cache directory: set HOME")?.join("tiltcade"))
}
