//! The crates that `cargo package` creates.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Map, json};

use crate::{
    Installation, assert_builds_for_the_watch, get_persistent_path, get_repository_root,
    run_json_command, run_successfully,
};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Cargo does not search for a workspace above a directory named `target/package`.
fn get_package_directory() -> PathBuf {
    get_persistent_path("target/package")
}

fn unpack_package(name: &str) -> PathBuf {
    let name = format!("{name}-{VERSION}");
    let directory = get_package_directory().join(&name);
    _ = fs::remove_dir_all(&directory);
    // `-m` discards the archive's timestamps, with which cargo would miss a changed file.
    run_successfully(
        Command::new("tar")
            .args(["-xmzf", &format!("{name}.crate")])
            .current_dir(get_package_directory()),
    );
    let read = |directory: &Path, file| fs::read_to_string(directory.join(file)).ok();
    for file in ["LICENSE-APACHE", "LICENSE-MIT", "README.md", "THIRD-PARTY.md"] {
        let packaged_text = read(&directory, file);
        assert!(
            packaged_text.is_some() && packaged_text == read(get_repository_root(), file),
            "{name} lacks {file}"
        );
    }
    directory
}

/// Lists the publishable packages of the workspace, except for the command.
fn list_libraries(installation: &Installation) -> Vec<String> {
    let mut cargo = installation.create_cargo_command("metadata --format-version=1 --no-deps");
    let metadata = run_json_command(cargo.current_dir(get_repository_root()));
    (metadata["packages"].as_array().unwrap().iter())
        .filter(|package| package["publish"].is_null() && package["name"] != "tiltcade-sim")
        .map(|package| package["name"].as_str().unwrap().into())
        .collect()
}

/// Patches crates.io with the unpacked libraries, for every build in the installation directory.
fn patch_registry(installation: &Installation, libraries: &[String]) {
    let patch = libraries.iter().map(|name| (name.clone(), json!({"path": unpack_package(name)})));
    let config = json!({"patch": {"crates-io": Map::from_iter(patch)}});
    fs::create_dir(installation.path(".cargo")).unwrap();
    fs::write(installation.path(".cargo/config.toml"), toml::to_string(&config).unwrap()).unwrap();
}

#[test]
fn a_package_install_plays_every_game_and_needs_a_checkout_for_firmware() {
    let installation = Installation::new();
    let libraries = list_libraries(&installation);
    let mut cargo = installation
        .create_cargo_command("package --locked --allow-dirty --no-verify --package=tiltcade-sim");
    cargo.args(libraries.iter().map(|name| format!("--package={name}")));
    run_successfully(cargo.current_dir(get_repository_root()));
    patch_registry(&installation, &libraries);
    let sim = unpack_package("tiltcade-sim");
    // This updates the lock file to the patched libraries, and keeps every other version.
    run_successfully(
        installation.create_cargo_command("fetch --manifest-path").arg(sim.join("Cargo.toml")),
    );
    let config = installation.path(".cargo/config.toml");
    installation.install(&["--path", sim.to_str().unwrap(), "--config", config.to_str().unwrap()]);
    installation.assert_plays_every_game();

    run_successfully(&mut installation.create_tiltcade_command("new pong"));
    let manifest = fs::read_to_string(installation.path("pong/Cargo.toml")).unwrap();
    assert!(
        manifest.contains(&format!(
            "tiltcade = {{ default-features = false, version = \"{VERSION}\" }}"
        )),
        "{manifest}"
    );
    let results = run_successfully(
        installation
            .create_cargo_command("test --test replay")
            .current_dir(installation.path("pong")),
    );
    assert!(results.contains("1 passed"), "{results}");

    let output =
        installation.create_tiltcade_command("build flappy --board watch").output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success() && message.contains("set TILTCADE_SOURCE"), "{message}");
    assert_builds_for_the_watch(
        installation
            .create_tiltcade_command("build dino")
            .env("TILTCADE_SOURCE", get_repository_root()),
    );
}
