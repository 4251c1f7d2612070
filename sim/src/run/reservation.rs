//! Validates a run's output paths before the run starts, without changing an existing file.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::Result;
use same_file::Handle;
use tiltcade_firmware::spec;

use super::exports::{is_frame_path, with_path_context};
use super::options::Options;
use super::user_paths::{get_bindings_path, get_default_save_path};
use crate::failure::usage_error;

/// The empty files and directories that were created for a run's outputs. Dropping it removes them.
///
/// Creating them proves that they can be written, and lets the file system decide which paths name
/// one file, whatever their links, `..` components and letter case.
#[derive(Default)]
pub struct Reservation {
    created_files: Vec<PathBuf>,
    created_directories: Vec<PathBuf>,
}

impl Reservation {
    /// Fails if an output of `options` cannot be written, or would overwrite another file in use.
    pub fn new(options: &Options) -> Result<Self> {
        let mut reservation = Self::default();
        if let Some(directory) = options.save.as_deref().and_then(Path::parent) {
            // `new/../s.save` resolves only once `new` exists. `Saves` reports an unusable path.
            _ = reservation.create_directories(directory);
        }
        if let Some(directory) = &options.frames {
            with_path_context(directory, || {
                reservation.create_directories(directory)?;
                tempfile::tempfile_in(Path::new(".").join(directory))
            })?;
        }
        for (_, path) in list_output_files(options) {
            with_path_context(path, || reservation.create_file(path))?;
        }
        check_collisions(options)?;
        Ok(reservation)
    }

    /// Keeps the created files and directories, because the run has started.
    pub fn commit(mut self) {
        self.created_files.clear();
        self.created_directories.clear();
    }

    fn create_directories(&mut self, directory: &Path) -> io::Result<()> {
        for ancestor in Vec::from_iter(directory.ancestors()).into_iter().rev() {
            if !ancestor.is_dir() {
                fs::create_dir_all(ancestor)?;
                self.created_directories.push(ancestor.into());
            }
        }
        Ok(())
    }

    fn create_file(&mut self, path: &Path) -> io::Result<()> {
        path.parent().map_or(Ok(()), |directory| self.create_directories(directory))?;
        let is_new = !path.exists();
        // Opening and closing a named pipe would send its reader an end of file.
        if is_new || path.is_file() || path.is_dir() {
            File::options().write(true).create(true).truncate(false).open(path)?;
        }
        if is_new {
            // If `path` is a symbolic link, the new file is its target.
            self.created_files.push(path.canonicalize()?);
        }
        Ok(())
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        // Another process may have written to one of them by now, so only empty ones are removed.
        for path in &self.created_files {
            if fs::metadata(path).is_ok_and(|metadata| metadata.len() == 0) {
                _ = fs::remove_file(path);
            }
        }
        self.created_directories.iter().rev().for_each(|path| _ = fs::remove_dir(path));
    }
}

/// The options that name an output file, each with its path.
fn list_output_files(options: &Options) -> impl Iterator<Item = (&'static str, &Path)> {
    let files = [
        ("--record", &options.record),
        ("--screenshot", &options.screenshot),
        ("--gif", &options.gif),
    ];
    files.into_iter().filter_map(|(option, path)| Some((option, path.as_deref()?)))
}

fn check_collisions(options: &Options) -> Result<()> {
    let mut files = FileSet::default();
    for (option, path) in [("--script", &options.script), ("--save", &options.save)] {
        path.as_deref().map_or(Ok(()), |path| files.insert_unique(option, path))?;
    }
    // Every board's save counts, because a window can switch to any board.
    for board in spec::ALL {
        if let Some(path) = get_default_save_path(board) {
            files.insert(&format!("the default save of {}", board.name), &path);
        }
    }
    if let Some(path) = get_bindings_path() {
        files.insert("the key bindings", &path);
    }
    list_output_files(options).try_for_each(|(option, path)| files.insert_unique(option, path))?;

    let entries = options.frames.iter().flat_map(fs::read_dir).flatten().flatten();
    let mut frame_paths = entries.map(|entry| entry.path()).filter(|path| is_frame_path(path));
    frame_paths.try_for_each(|path| files.check_absent("--frames", &path))
}

/// Regular files by identity, each with the label that an error message gives it.
#[derive(Default)]
struct FileSet(Vec<(String, Handle)>);

impl FileSet {
    fn insert(&mut self, label: &str, path: &Path) {
        self.0.extend(open_handle(path).map(|handle| (label.into(), handle)));
    }

    fn insert_unique(&mut self, label: &str, path: &Path) -> Result<()> {
        self.check_absent(label, path).map(|()| self.insert(label, path))
    }

    fn check_absent(&self, label: &str, path: &Path) -> Result<()> {
        let handle = open_handle(path);
        match self.0.iter().find(|(_, other)| Some(other) == handle.as_ref()) {
            Some((other_label, _)) => Err(usage_error(format!(
                "{other_label} and {label} both name {}; give each its own file",
                path.display()
            ))),
            None => Ok(()),
        }
    }
}

/// Returns `None` unless `path` is a regular file. A device such as /dev/null can be shared.
fn open_handle(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}
