//! Locates the external flashing tools.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use crate::files::get_cache_directory;

/// An external program that the user installs.
pub struct Tool {
    name: &'static str,
    pub(super) install_instruction: &'static str,
}

/// Creates and flashes the images of ESP chips.
pub const ESPFLASH: Tool =
    Tool { name: "espflash", install_instruction: "run `cargo install espflash --locked`" };
/// Flashes STM32 chips through a debug probe.
pub const PROBE_RS: Tool =
    Tool { name: "probe-rs", install_instruction: "run `cargo install probe-rs-tools --locked`" };
/// Flashes STM32 chips through their serial bootloader.
pub const STM32FLASH: Tool =
    Tool { name: "stm32flash", install_instruction: "install your system's `stm32flash` package" };

impl Tool {
    /// Returns the `cargo install --root` directory that is searched after the `PATH`.
    pub fn get_fallback_root() -> Result<PathBuf> {
        Ok(get_cache_directory()?.join("tools"))
    }

    /// Returns the path of the executable. The error gives the installation command.
    pub fn find_path(&self) -> Result<PathBuf> {
        let find_fallback =
            || which::which(Self::get_fallback_root().ok()?.join("bin").join(self.name)).ok();
        (which::which(self.name).ok().or_else(find_fallback)).with_context(|| {
            format!("{} is not installed: {}", self.name, self.install_instruction)
        })
    }

    pub(super) fn create_command(&self) -> Result<Command> {
        let mut command = Command::new(self.find_path()?);
        // Otherwise espflash queries crates.io for a newer version on every invocation.
        command.env("ESPFLASH_SKIP_UPDATE_CHECK", "true");
        Ok(command)
    }
}
