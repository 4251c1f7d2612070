//! The CPU time of cold and incremental builds. No two cold builds share a target directory.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use renode_rig::ROOT;
use tiltcade_sim::bench::Row;

use crate::process::{PEER_NAME, create_tiltcade_command, run_process};

/// The target for a new game's cold build, as a multiple of the peer's.
const MAX_PEER_RATIO: f64 = 1.25;

/// It keeps cargo's default profile, as a first program would.
const PEER_MANIFEST: &str = r#"
[package]
name = "first-frame"
edition = "2024"

[dependencies]
embedded-graphics = "0.8"
embedded-graphics-simulator = "0.8"

[workspace]
"#;

const PEER_SOURCE: &str = r#"
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Circle, PrimitiveStyle};
use embedded_graphics_simulator::{OutputSettings, SimulatorDisplay, Window};

fn main() {
    let mut display = SimulatorDisplay::new(Size::new(240, 320));
    let style = PrimitiveStyle::with_fill(Rgb565::CYAN);
    let Ok(()) = Circle::new(Point::new(112, 152), 16).into_styled(style).draw(&mut display);
    Window::new("First frame", &OutputSettings::default()).update(&display);
}
"#;

/// Measures the release build that `cargo install` runs.
pub fn measure_install() -> Result<Vec<Row>> {
    let directory = tempfile::tempdir()?;
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(ROOT).args(["build", "--release", "--locked", "--package=tiltcade-sim"]);
    let seconds = measure_build(&mut cargo, directory.path())?;
    Ok(vec![create_budget_row("the simulator, cold", seconds, 360.0)])
}

/// Measures a new project up to its first frame in a window, and up to its firmware.
pub fn measure_builds() -> Result<Vec<Row>> {
    let directory = tempfile::tempdir()?;
    let peer_seconds = measure_peer(&directory.path().join("peer"))?;
    let new_seconds =
        run_process(&mut create_tiltcade_command(directory.path(), "new pong"))?.cpu_seconds;
    let project = directory.path().join("pong");

    let [game_cold, game_warm] = measure_cold_and_warm(&project, "--ticks 1 --no-save")?;
    let [firmware_cold, firmware_warm] = measure_cold_and_warm(&project, "build --board watch")?;
    let create_warm_row = |name, warm, cold| Row {
        baseline: cold,
        baseline_name: "a cold build",
        ..create_budget_row(name, warm, 10.0)
    };
    let target = MAX_PEER_RATIO * peer_seconds;
    Ok(vec![
        Row {
            baseline: peer_seconds,
            baseline_name: PEER_NAME,
            ..create_budget_row("a new game, cold", new_seconds + game_cold, target)
        },
        create_warm_row("a new game, after an edit", game_warm, game_cold),
        create_budget_row("its firmware, cold", firmware_cold, 120.0),
        create_warm_row("its firmware, after an edit", firmware_warm, firmware_cold),
    ])
}

/// Builds and runs a first embedded-graphics-simulator program, which exits after one frame.
fn measure_peer(directory: &Path) -> Result<f64> {
    fs::create_dir_all(directory.join("src"))?;
    fs::write(directory.join("Cargo.toml"), PEER_MANIFEST)?;
    fs::write(directory.join("src/main.rs"), PEER_SOURCE)?;
    fs::copy(Path::new(ROOT).join("tools/peer-window/Cargo.lock"), directory.join("Cargo.lock"))?;
    let mut cargo = Command::new(env!("CARGO"));
    measure_build(cargo.arg("run").current_dir(directory), &directory.join("target"))
}

/// Runs `tiltcade` with `arguments` before and after an edit.
fn measure_cold_and_warm(project: &Path, arguments: &str) -> Result<[f64; 2]> {
    let run_build =
        || measure_build(&mut create_tiltcade_command(project, arguments), &project.join("target"));
    let cold_seconds = run_build()?;
    writeln!(File::options().append(true).open(project.join("src/lib.rs"))?, "// An edit.")?;
    Ok([cold_seconds, run_build()?])
}

fn measure_build(command: &mut Command, target_directory: &Path) -> Result<f64> {
    command.env("CARGO_TARGET_DIR", target_directory).env("CARGO_TERM_QUIET", "true");
    Ok(run_process(command)?.cpu_seconds)
}

fn create_budget_row(name: &str, ours: f64, budget: f64) -> Row {
    let name = format!("build: {name}");
    Row { name, ours, baseline: budget, baseline_name: "our budget", unit: "CPU s", target: budget }
}
