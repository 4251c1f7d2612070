//! The file that keeps a board's flash pages between runs.

mod error;
mod format;
#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tiltcade_firmware::spec::Spec;

pub use error::Error;

/// The maximum number of bytes read from a save file. Every board's save is far smaller.
const MAX_BYTES: u64 = 1 << 20;

/// One board's save file, which other simulators may be using too.
#[derive(Debug)]
pub struct SaveFile {
    path: PathBuf,
    board: &'static Spec,
}

impl SaveFile {
    /// Refers to the save of `board` at `path`. The file is not opened or created.
    pub fn new(path: &Path, board: &'static Spec) -> Self {
        // With a canonical path, the rename replaces a symbolic link's target and not the link.
        Self { path: path.canonicalize().unwrap_or_else(|_| path.into()), board }
    }

    /// The path of the file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The flash pages, or no bytes if the file is absent or empty.
    pub fn read(&self) -> Result<Vec<u8>, Error> {
        match fs::metadata(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            Ok(metadata) if !metadata.is_file() => return Err(Error::NotASaveFile),
            result => result?,
        };
        let mut file = Vec::new();
        File::open(&self.path)?.take(MAX_BYTES).read_to_end(&mut file)?;
        if file.is_empty() { Ok(file) } else { Ok(format::decode(self.board, &file)?.to_vec()) }
    }

    /// Replaces the pages with the result of applying `change` to the file's current pages. If
    /// `change` fails, the file is unmodified.
    ///
    /// Writers are serialised by a lock file, and the file is replaced by an atomic rename. After a
    /// kill, or on a full disk, it has either its old or its new contents.
    pub fn update(
        &self,
        change: impl FnOnce(&[u8]) -> Result<Vec<u8>, Error>,
    ) -> Result<(), Error> {
        self.path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let lock = File::options().create(true).append(true).open(self.get_sibling_path("lock"))?;
        lock.lock()?;
        let contents = format::encode(self.board, &change(&self.read()?)?);
        let temporary_path = self.get_sibling_path("new");
        self.replace(&temporary_path, &contents)
            .inspect_err(|_| _ = fs::remove_file(&temporary_path))?;
        Ok(())
    }

    fn replace(&self, temporary_path: &Path, contents: &[u8]) -> io::Result<()> {
        let mut file = File::create(temporary_path)?;
        if let Ok(old) = fs::metadata(&self.path) {
            if old.permissions().readonly() {
                return Err(io::ErrorKind::PermissionDenied.into());
            }
            file.set_permissions(old.permissions())?;
        }
        file.write_all(contents)?;
        file.sync_all()?;
        fs::rename(temporary_path, &self.path)
    }

    /// Returns the path `.NAME.EXTENSION` in the save's directory.
    fn get_sibling_path(&self, extension: &str) -> PathBuf {
        let name = self.path.file_name().unwrap_or_default().display();
        self.path.with_file_name(format!(".{name}.{extension}"))
    }
}
