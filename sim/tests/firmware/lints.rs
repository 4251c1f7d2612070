//! rustfmt and clippy on the board crates, which are outside the main workspace.

use std::fs;
use std::process::Command;

use tiltcade_build::firmware::{BuildConfig, Games, Sources, Toolchain, fetch_rust_source};

use crate::{is_xtensa, list_configs, run_successfully};

fn find_sources() -> Sources {
    Sources::find(&Games::All).unwrap()
}

/// Lints one variant, with the crates of its workspace that it uses.
fn run_clippy(mut clippy: Command, config: &BuildConfig) {
    let sources = find_sources();
    clippy.current_dir(sources.board_directory(config)).envs(config.environment.iter().copied());
    // With the profile of the images, their build scripts and macros are not compiled again.
    clippy.env("CARGO_PROFILE_RELEASE_LTO", "true");
    clippy.args(["--release", "--locked", "--target-dir"]).arg(sources.target_directory());
    run_successfully(clippy.args([
        "--features",
        &config.features.join(","),
        "--",
        "-D",
        "warnings",
    ]));
}

#[test]
fn the_board_crates_are_formatted() {
    // The sources of tab5-rev1 are those of tab5, behind another feature.
    run_successfully(
        Command::new("cargo")
            .args(["fmt", "--check"])
            .current_dir(find_sources().boards_directory()),
    );
}

#[test]
fn clippy_passes_every_variant_that_links() {
    for config in list_configs().filter(|config| !is_xtensa(config.board)) {
        let toolchain = Toolchain::prepare(config.board).unwrap();
        run_clippy(
            toolchain.create_cargo_command("clippy", config.board.target, Vec::new()),
            &config,
        );
    }
}

/// Upstream rustc has no Xtensa back end, but type checking needs none. This uses the specification
/// of another 32-bit target, with the Xtensa target's name and `cfg`.
#[test]
fn the_esp32_passes_the_type_check() {
    let mut rustc = Command::new("rustc");
    rustc.args(["-Zunstable-options", "--print=target-spec-json", "--target=mipsel-unknown-none"]);
    let target_spec = run_successfully(rustc.env("RUSTC_BOOTSTRAP", "1"));
    for config in list_configs().filter(|config| is_xtensa(config.board)) {
        let target = format!("{}/{}.json", env!("CARGO_TARGET_TMPDIR"), config.board.target);
        if fs::read_to_string(&target).ok().as_ref() != Some(&target_spec) {
            fs::write(&target, &target_spec).unwrap();
        }
        let flags = ["--cfg=target_arch=\"xtensa\"", "-Aexplicit_builtin_cfgs_in_flags"];
        let mut clippy = Toolchain::Installed.create_cargo_command(
            "clippy",
            &target,
            flags.map(Into::into).into(),
        );
        clippy.args(["-Zbuild-std=core", "-Zjson-target-spec"]).env("RUSTC_BOOTSTRAP", "1");
        clippy.env("__CARGO_TESTS_ONLY_SRC_ROOT", fetch_rust_source().unwrap());
        run_clippy(clippy, &config);
    }
}
