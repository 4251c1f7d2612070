//! `--record`, and the recording that a crash leaves.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::Result;
use tiltcade_emulator::Session;
use tiltcade_emulator::recording::{Recorder, format_recording};
use tiltcade_emulator::script::Step;

use super::exports::{create_file, format_file_stem, with_path_context};
use super::user_paths::get_data_directory;

/// Identifies the code that runs `session`: the version, and a hash of the executable and of the
/// game's dynamic library, if there is one.
pub fn format_build_id(session: &Session) -> String {
    static EXECUTABLE_HASH: LazyLock<u64> = LazyLock::new(|| {
        // If the executable is unreadable, a random hash matches no other build.
        let bytes = std::env::current_exe().and_then(std::fs::read);
        bytes.map_or_else(|_| rand::random(), |bytes| xxhash_rust::xxh3::xxh3_64(&bytes))
    });
    let hash = *EXECUTABLE_HASH ^ session.cartridge().library_hash();
    format!("{}+{hash:016x}", env!("CARGO_PKG_VERSION"))
}

/// A [`Recorder`] whose errors name its file.
pub struct Recording {
    path: PathBuf,
    recorder: Recorder,
}

impl Recording {
    pub fn start(path: &Path, session: &Session) -> Result<Self> {
        let recorder = with_path_context(path, || {
            Recorder::start(create_file(path)?, session, &format_build_id(session))
        })?;
        Ok(Self { path: path.into(), recorder })
    }

    pub fn restart(&mut self, session: &Session) -> Result<()> {
        Self::start(&self.path, session).map(|recording| *self = recording)
    }

    pub fn sync_file(&mut self, session: &Session) -> Result<()> {
        with_path_context(&self.path, || self.recorder.append_inputs(session))
    }

    pub fn truncate_steps(&mut self, undone: &[Step]) -> Result<()> {
        with_path_context(&self.path, || self.recorder.truncate(undone))
    }

    /// Completes the file, and returns its path.
    pub fn finish(self, session: &Session) -> Result<PathBuf> {
        with_path_context(&self.path, || self.recorder.finish(session))?;
        Ok(self.path)
    }
}

/// Writes the recording of a crash in a run without `--record`, and returns its path.
///
/// The file name includes a hash of the contents. Repeating a run therefore leaves one file, and a
/// run with other inputs never replaces it.
pub fn write_crash_recording(session: &Session) -> Result<PathBuf> {
    let text = format_recording(session, &format_build_id(session));
    let stem = format_file_stem(session.setup().game, session.board());
    let name = format!("{stem}-{:016x}.txt", xxhash_rust::xxh3::xxh3_64(text.as_bytes()));
    let path = get_data_directory().unwrap_or_else(std::env::temp_dir).join("crashes").join(name);
    with_path_context(&path, || create_file(&path)?.write_all(text.as_bytes()))?;
    Ok(path)
}
