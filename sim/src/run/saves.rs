//! Selects a run's save file, and writes it.

use std::rc::Rc;

use anyhow::{Result, anyhow};
use tiltcade_emulator::save::{self, SaveFile};
use tiltcade_emulator::{Session, Setup};

use super::options::Options;
use super::user_paths::get_default_save_path;
use crate::failure::usage_error;

pub struct Saves {
    file: SaveFile,
    /// The run's flash when it was last written out.
    written: Rc<[u8]>,
    /// The run's flash at the last attempt, which may have failed.
    attempted: Rc<[u8]>,
}

impl Saves {
    /// Finds the run's save file, if it has one, and copies its pages to `setup`.
    ///
    /// An unusable `--save` file is an error. An unusable default file only adds to `warnings`.
    pub fn open(
        options: &Options,
        setup: &mut Setup,
        warnings: &mut Vec<String>,
    ) -> Result<Option<Self>> {
        let is_interactive = !(options.headless || options.autoplay || options.script.is_some());
        let get_default_path = || get_default_save_path(setup.board);
        let path = options
            .save
            .clone()
            .or_else(|| get_default_path().filter(|_| is_interactive && !options.no_save));
        let Some(path) = path else { return Ok(None) };
        let file = SaveFile::new(&path, setup.board);
        match file.read() {
            Ok(flash) => {
                setup.flash = flash;
                let written: Rc<[u8]> = setup.flash.as_slice().into();
                Ok(Some(Self { file, attempted: written.clone(), written }))
            }
            Err(error) => {
                let cause =
                    format!("cannot use {}: {error}. The file is unchanged", path.display());
                if options.save.is_some() {
                    return Err(usage_error(format!("{cause}; give --save another file")));
                }
                warnings
                    .push(format!("{cause}, and nothing is saved; move it to start a new save"));
                Ok(None)
            }
        }
    }

    /// Writes the file if the board has written its flash since the last attempt.
    pub fn sync_file(&mut self, session: &Session) -> Result<()> {
        if Rc::ptr_eq(&self.attempted, session.flash()) { Ok(()) } else { self.write(session) }
    }

    /// Writes the file if the flash differs from the last successful write.
    pub fn write(&mut self, session: &Session) -> Result<()> {
        self.attempted = session.flash().clone();
        if self.written != self.attempted {
            let merge = |file_flash: &[u8]| session.merge_saves(&self.written, file_flash);
            self.file.update(merge).map_err(|error| {
                let hint = match error {
                    save::Error::Io(_) => " (check its directory's permissions and free space)",
                    _ => "",
                };
                anyhow!("cannot save to {}{hint}: {error}", self.file.path().display())
            })?;
            self.written = self.attempted.clone();
        }
        Ok(())
    }
}
