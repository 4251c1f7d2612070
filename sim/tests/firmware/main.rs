//! Builds and lints the firmware of every board, and flashes it with mock tools.
#![cfg(unix)]

mod ci;
mod flashing;
mod images;
mod lints;
mod too_big;

use std::path::PathBuf;
use std::process::{Command, Output};
use std::sync::LazyLock;

use tiltcade_build::firmware::{BuildConfig, ESPFLASH, Tool};
use tiltcade_firmware::spec::{self, Spec};

/// The real espflash, which is installed into the cache if the machine has none.
static REAL_ESPFLASH: LazyLock<PathBuf> = LazyLock::new(|| {
    if ESPFLASH.find_path().is_err() {
        // A debug build takes half the time.
        let mut cargo = Command::new("cargo");
        cargo.args(["install", "espflash@4.7.0", "--locked", "--debug", "--no-default-features"]);
        cargo.args(["--features=cli", "--config=profile.dev.debug=false", "--root"]);
        run_successfully(cargo.arg(Tool::get_fallback_root().unwrap()));
    }
    ESPFLASH.find_path().unwrap()
});

fn create_command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tiltcade"));
    command.args(arguments.split(' '));
    command
}

fn get_output_text(output: &Output) -> String {
    String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into_owned()
}

/// Asserts that `command` succeeds, and returns its stdout.
#[track_caller]
fn run_successfully(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}\n{}", get_output_text(&output));
    String::from_utf8(output.stdout).unwrap()
}

/// Lists the build configuration of every variant of every board.
fn list_configs() -> impl Iterator<Item = BuildConfig> {
    spec::ALL.into_iter().flat_map(|board| {
        let other_variants = board.variants.iter().skip(1).map(Some);
        [None]
            .into_iter()
            .chain(other_variants)
            .map(move |variant| BuildConfig::new(board, variant))
    })
}

/// Whether linking for `board` requires Espressif's fork of Rust.
fn is_xtensa(board: &Spec) -> bool {
    board.target.starts_with("xtensa")
}
