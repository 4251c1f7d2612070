//! Flashes firmware with probe-rs, stm32flash or espflash. Each erases only the pages that the
//! program occupies, which preserves the saves.

use std::fs;

use anyhow::{Context, Error, Result, bail, ensure};
use tiltcade_firmware::spec::{ESP32, F103_ELITE, Spec, TAB5, Variant};

use super::config::{BuildConfig, Family};
use super::connection::{check_port_access, find_probe, list_serial_ports};
use super::image::{Firmware, build};
use super::request::BuildRequest;
use super::tools::{ESPFLASH, PROBE_RS, STM32FLASH};
use crate::error::usage_error;
use crate::process::{capture_stdout, run_command};
use crate::terminal::print_stderr;

/// The Elite's USB serial chip drives its BOOT0 pin from RTS and its reset from DTR. This holds
/// the chip in reset with BOOT0 high, and then releases the reset.
const ELITE_BOOTLOADER_SIGNALS: &str = "-dtr&rts,dtr,";

/// Builds an image and flashes it. It checks the tool and the connection before the build.
pub fn flash(request: &BuildRequest, port: Option<&str>) -> Result<Firmware> {
    match (BuildConfig::new(request.board, None).family, port) {
        (Family::Esp, _) => flash_with_espflash(request, port),
        (Family::Stm32, Some(port)) => flash_with_stm32flash(request, port),
        (Family::Stm32, None) => flash_with_probe(request),
    }
}

/// Whether stm32flash can flash `board` through a serial port.
pub fn has_serial_bootloader(board: &Spec) -> bool {
    board.chip.starts_with("STM32F1")
}

fn flash_with_probe(request: &BuildRequest) -> Result<Firmware> {
    find_probe().with_context(|| {
        if has_serial_bootloader(request.board) {
            "cannot flash with a probe (to use a serial port, specify it with --port)"
        } else {
            "cannot flash"
        }
    })?;
    let firmware = build(request)?;
    let chip = ["--chip", request.board.chip];
    run_command(
        PROBE_RS.create_command()?.args(["download", "--verify"]).args(chip).arg(&firmware.elf),
    )
    .map_err(|error| explain_download_error(error, request.board))?;
    run_command(PROBE_RS.create_command()?.arg("reset").args(chip))
        .context("the board is flashed, but did not restart: press its reset key")?;
    Ok(firmware)
}

/// The download wrote its error to the terminal, which its progress bars need. To get the cause,
/// this attaches again with a read of one word, and captures that command's error.
fn explain_download_error(error: Error, board: &Spec) -> Error {
    let read_result = PROBE_RS.create_command().and_then(|mut probe_rs| {
        capture_stdout(probe_rs.args(["read", "--chip", board.chip, "b32", "0x08000000", "1"]))
    });
    let is_outdated =
        |error: Error| error.to_string().contains("firmware on the probe is outdated");
    error.context(if read_result.is_err_and(is_outdated) {
        "nothing was flashed: the debug probe's own firmware is too old for probe-rs. Update it \
         (an ST-LINK with ST's upgrade tool, STSW-LINK007), and reconnect it"
    } else {
        "flashing is incomplete: check the board's power and the probe's wires"
    })
}

fn flash_with_stm32flash(request: &BuildRequest, port: &str) -> Result<Firmware> {
    let board = request.board;
    if !has_serial_bootloader(board) {
        let name = board.name;
        return Err(usage_error(format!("{name} is flashed with a probe: omit --port")));
    }
    let mut stm32flash = STM32FLASH.create_command()?;
    check_port_access(port)?;
    let firmware = build(request)?;
    // Without a range it erases the whole chip.
    let range = format!("0x08000000:{}", fs::metadata(&firmware.image)?.len());
    stm32flash.args(["-b", "115200", "-S", &range, "-v", "-g", "0x0", "-f", "-w"]);
    stm32flash.arg(&firmware.image);
    if *board == F103_ELITE {
        stm32flash.args(["-i", ELITE_BOOTLOADER_SIGNALS]);
    }
    run_command(stm32flash.args(["--", port])).context(
        "the board is not flashed: it must start with BOOT0 high, on USART1 (PA9, PA10)",
    )?;
    Ok(firmware)
}

fn flash_with_espflash(request: &BuildRequest, port: Option<&str>) -> Result<Firmware> {
    const BOOT_INSTRUCTION: &str = "hold the board's BOOT key while you plug it in, and try again";
    warn_if_espflash_is_outdated()?;
    let port = port.map_or_else(find_only_serial_port, |port| Ok(port.into()))?;
    check_port_access(&port)?;
    let chip = BuildConfig::new(request.board, None).chip_name();
    let connection = ["--non-interactive", "--chip", &chip, &format!("--port={port}")];

    let info = capture_stdout(ESPFLASH.create_command()?.arg("board-info").args(connection))
        .with_context(|| {
            format!("no {} responds on {port}: {BOOT_INSTRUCTION}", request.board.chip)
        })?;
    let variant = select_variant(request, parse_revision(&info))?;
    let firmware = build(&BuildRequest { variant, ..request.clone() })?;
    run_command(ESPFLASH.create_command()?.arg("flash").args(connection).arg(&firmware.elf))
        .with_context(|| format!("flashing is incomplete: {BOOT_INSTRUCTION}"))?;
    Ok(firmware)
}

/// espflash supplies the bootloader, which may not boot a chip revision newer than itself.
fn warn_if_espflash_is_outdated() -> Result<()> {
    let version_output =
        capture_stdout(ESPFLASH.create_command()?.arg("--version")).unwrap_or_default();
    let version = version_output.trim().strip_prefix("espflash ").and_then(parse_major_minor);
    if version.is_some_and(|version| version < (4, 7)) {
        print_stderr(format_args!(
            "warning: {} is older than 4.7. If it fails, or the board does not start, {}",
            version_output.trim(),
            ESPFLASH.install_instruction,
        ));
    }
    Ok(())
}

/// Parses the major and minor numbers in `Chip type: esp32 (revision v3.1)`.
fn parse_revision(board_info: &str) -> Option<(u32, u32)> {
    parse_major_minor(board_info.split_once("(revision v")?.1.split_once(')')?.0)
}

fn parse_major_minor(version: &str) -> Option<(u32, u32)> {
    let mut numbers = version.split('.').map(|number| number.parse().ok());
    Some((numbers.next()??, numbers.next()??))
}

/// Selects the variant for the chip's `revision`. An image for another revision does not boot.
fn select_variant(
    request: &BuildRequest,
    revision: Option<(u32, u32)>,
) -> Result<Option<&'static Variant>> {
    let board = request.board;
    if ![&ESP32, &TAB5].contains(&board) {
        return Ok(request.variant);
    }
    let (major, minor) = revision.context("espflash did not report the chip's revision")?;
    let message = format!("nothing was flashed: this {} is revision {major}.{minor}", board.chip);
    if *board == ESP32 {
        ensure!(major >= 3, "{message}, and its HAL needs 3.0 or later");
        return Ok(request.variant);
    }
    let Some(matching) =
        board.variants.iter().find(|variant| variant.name == format!("rev{major}"))
    else {
        bail!("{message}, and there is firmware only for 1.x and 3.x");
    };
    let name = matching.name;
    ensure!(
        request.variant.is_none_or(|requested| requested == matching),
        "{message}: use --variant {name}"
    );
    print_stderr(format_args!("The chip is revision {major}.{minor}, so the variant is {name}"));
    Ok(Some(matching))
}

fn find_only_serial_port() -> Result<String> {
    match list_serial_ports()?.as_slice() {
        [port] => Ok(port.clone()),
        ports => Err(usage_error(format!("choose a --port from {}", ports.join(", ")))),
    }
}
