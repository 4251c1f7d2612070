//! Builds a user's game as a dynamic library, and loads it.

use std::path::PathBuf;

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};
use tiltcade_build::project::{Metadata, Project, format_engine_update};
use tiltcade_emulator::Cartridge;
use tiltcade_plugin::{LoadError, load_cartridge};

/// A compiled game.
#[derive(Serialize, Deserialize)]
pub struct GameLibrary {
    pub path: PathBuf,
    pub project_directory: PathBuf,
}

impl GameLibrary {
    /// Runs cargo, which prints its progress and diagnostics on stderr.
    pub fn build(project: Project) -> Result<Self> {
        let output = project.generate_plugin_crate(&Metadata::load(&project.directory)?)?.run()?;
        Ok(Self { path: output.path, project_directory: project.directory })
    }

    /// On a version mismatch, the error includes the steps that update the older side.
    pub fn load(&self) -> Result<Cartridge> {
        #[allow(unsafe_code)]
        // SAFETY: `path` is the output of `build`, which compiles a crate that calls `export!`.
        let result = unsafe { load_cartridge(&self.path) };
        match result {
            Err(error @ LoadError::EngineOutdated(_)) => {
                bail!("{error}: {}", format_engine_update()?)
            }
            Err(error @ LoadError::CommandOutdated(_)) => {
                let engine = Metadata::load(&self.project_directory)?.find_engine()?;
                bail!("{error}: {}", engine.format_install_command())
            }
            result => Ok(result?),
        }
    }
}
