//! `tiltcade doctor`.

use anyhow::{Result, anyhow, ensure};
use tiltcade_build::firmware::{
    BuildConfig, ESPFLASH, Family, Games, STM32FLASH, Sources, Tool, Toolchain, check_port_access,
    find_probe, has_serial_bootloader, list_serial_ports,
};
use tiltcade_build::project::Project;
use tiltcade_emulator::board_named;
use tiltcade_firmware::spec::{self, Spec};

use crate::desktop::HEADLESS_VIDEO_DRIVERS;
use crate::terminal::print;

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// Check only what this board needs, and fail if it cannot be built for or flashed
    #[arg(long)]
    board: Option<String>,
}

pub fn main(options: &Options) -> Result<()> {
    if let Some(name) = &options.board {
        let board = board_named(name)?;
        let is_ready = print_check("sources", check_sources())? & check_board(board)?;
        ensure!(is_ready, "a prerequisite for {} is missing", board.name);
        return Ok(());
    }
    print_check("window", check_window())?;
    print_check("gamepads", check_gamepads())?;
    print_check("sources", check_sources())?;
    spec::ALL.into_iter().try_for_each(|board| check_board(board).map(drop))
}

/// Prints the result of one check, and returns whether it passed.
fn print_check(subject: &str, result: Result<String>) -> Result<bool> {
    match &result {
        Ok(detail) => print(format_args!("ok       {subject:<26}{detail}"))?,
        Err(error) => print(format_args!("missing  {subject:<26}{error:#}"))?,
    }
    Ok(result.is_ok())
}

fn check_board(board: &'static Spec) -> Result<bool> {
    let print_step = |step, result| print_check(&format!("{}: {step}", board.name), result);
    let can_build = print_step("build", check_toolchain(board))?;
    let can_flash = match BuildConfig::new(board, None).family {
        Family::Esp => {
            print_step("image", check_tool(&ESPFLASH))?
                && print_step("flash", check_serial_ports())?
        }
        Family::Stm32 => {
            print_step("flash", find_probe())?
                | (has_serial_bootloader(board)
                    && print_step("flash --port", check_tool(&STM32FLASH))?)
        }
    };
    Ok(can_build && can_flash)
}

fn check_window() -> Result<String> {
    let video = sdl2::init().and_then(|sdl| sdl.video()).map_err(|error| anyhow!("{error}"));
    let driver = video.map(|video| video.current_video_driver());
    let driver = driver.map_err(|error| anyhow!("{error}: only --headless will work"))?;
    ensure!(
        !HEADLESS_VIDEO_DRIVERS.contains(&driver),
        "there is no display: set DISPLAY or WAYLAND_DISPLAY, or use --headless"
    );
    Ok(format!("SDL {} on {driver}", sdl2::version::version()))
}

fn check_gamepads() -> Result<String> {
    let gilrs =
        gilrs::Gilrs::new().map_err(|error| anyhow!("{error} Keys and mouse still work"))?;
    let names: Vec<_> = gilrs.gamepads().map(|(_, pad)| pad.name().to_owned()).collect();
    Ok(if names.is_empty() { "none is plugged in".into() } else { names.join(", ") })
}

/// Returns the directory of the boards' crates that `build` uses in the current directory.
fn check_sources() -> Result<String> {
    let games = Project::find_current()?
        .map_or(Games::All, |project| Games::Project { project, game_name: None });
    Ok(Sources::find(&games)?.boards_directory().display().to_string())
}

fn check_toolchain(board: &Spec) -> Result<String> {
    let target = board.target;
    Ok(match Toolchain::find(board)? {
        Toolchain::Installed => format!("{target} is installed"),
        Toolchain::Sysroot(_) => format!("{target} is built from Rust's source"),
        Toolchain::Espressif => "Espressif's Rust is installed".into(),
    })
}

fn check_tool(tool: &Tool) -> Result<String> {
    Ok(tool.find_path()?.display().to_string())
}

fn check_serial_ports() -> Result<String> {
    let ports = list_serial_ports()?;
    ports.iter().try_for_each(|port| check_port_access(port))?;
    Ok(ports.join(", "))
}
