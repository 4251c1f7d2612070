//! The simulator's files in the user's data and configuration directories.

use std::path::PathBuf;

use tiltcade_firmware::spec::Spec;

/// The directory for saves and crash recordings.
pub fn get_data_directory() -> Option<PathBuf> {
    Some(dirs::data_dir()?.join("tiltcade"))
}

/// The save file that a window uses for `board` without `--save`.
pub fn get_default_save_path(board: &Spec) -> Option<PathBuf> {
    Some(get_data_directory()?.join(format!("{}.save", board.name)))
}

/// The path of `keys.txt`, which need not exist.
pub fn get_bindings_path() -> Option<PathBuf> {
    Some(dirs::config_dir()?.join("tiltcade").join("keys.txt"))
}
