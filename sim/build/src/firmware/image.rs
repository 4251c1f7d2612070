//! Builds an image.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Serialize;
use tiltcade_firmware::spec::Variant;

use super::config::{BuildConfig, ESP_PROGRAM_OFFSET, Family};
use super::link::link_runner;
use super::request::BuildRequest;
use super::runner::FirmwareRunner;
use super::size::{MemoryMap, Usage};
use super::sources::Sources;
use super::toolchain::Toolchain;
use super::tools::ESPFLASH;
use crate::files::write_if_changed;
use crate::process::capture_stdout;

/// The result of a firmware build.
#[derive(Debug, Serialize)]
pub struct Firmware {
    /// The ELF file, with symbols.
    pub elf: PathBuf,
    /// The raw image, to be written at the start of the program's flash region.
    pub image: PathBuf,
    /// Its flash and RAM usage.
    #[serde(flatten)]
    pub usage: Usage,
    /// The board variant that it was built for.
    #[serde(skip)]
    pub variant: Option<&'static Variant>,
    /// Its symbols and stack frames.
    #[serde(skip)]
    pub memory_map: MemoryMap,
}

/// Builds an image, and fails if it does not fit the board. Cargo prints its progress on stderr.
pub fn build(request: &BuildRequest) -> Result<Firmware> {
    let config = BuildConfig::new(request.board, request.variant);
    let sources = Sources::find(&request.games)?;
    let toolchain = Toolchain::prepare(request.board)?;
    let runner = FirmwareRunner::generate(&sources, &config, &request.games)?;
    let linked = link_runner(&toolchain, &sources, &config, &runner)?;

    let memory_map = MemoryMap::read(&linked)?;
    memory_map.check_fit(&config)?;
    let [elf, image] = ["elf", "bin"]
        .map(|extension| sources.output_directory.join(format!("{}.{extension}", runner.name)));
    write_if_changed(&elf, fs::read(&linked.elf)?)?;
    match config.family {
        Family::Stm32 => write_if_changed(&image, memory_map.to_flash_image())?,
        Family::Esp => save_esp_image(&config, &elf, &image)?,
    }
    let usage = memory_map.compute_usage(request.board, fs::metadata(&image)?.len());
    Ok(Firmware { elf, image, usage, variant: config.variant, memory_map })
}

/// Saves the application image only. One merged with the bootloader would overwrite the saves.
fn save_esp_image(config: &BuildConfig, elf: &Path, image: &Path) -> Result<()> {
    let mut espflash = ESPFLASH.create_command().with_context(|| {
        format!("built {}, but not the image for address {ESP_PROGRAM_OFFSET:#x}", elf.display())
    })?;
    let flash_size = format!("{}mb", config.board.flash_bytes >> 20);
    espflash.args(["save-image", "--chip", &config.chip_name(), "--flash-size", &flash_size]);
    capture_stdout(espflash.arg(elf).arg(image)).map(drop)
}
