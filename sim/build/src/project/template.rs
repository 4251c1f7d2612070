//! Creates a project from the template.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::Result;
use toml::Value;

use super::name::validate_name;
use super::origin::{Origin, read_checkout_lock_file};
use crate::error::usage_error;
use crate::files::{create_directory, read_text, write_if_changed};

const SPRITE: &[u8] = include_bytes!("../../template/assets/ghost.png");

/// Paths and contents, in which `my-game` and `my_game` are placeholders for the game's name.
const TEXT_FILES: [(&str, &str); 4] = [
    ("src/lib.rs", include_str!("../../template/src/lib.rs")),
    ("tests/replay.rs", include_str!("../../template/tests/replay.rs")),
    ("tests/replay.txt", include_str!("../../template/tests/replay.txt")),
    (".gitignore", "/target\n*.actual.png\n*.diff.png\n"),
];

/// Creates the project `name` in a subdirectory of the current directory.
///
/// The project starts with the checkout's `Cargo.lock`. After an install from a package there is
/// no checkout, and it takes the one in `package_directory`, the directory of `tiltcade-sim`.
pub fn create_project(name: &str, package_directory: &Path) -> Result<()> {
    let lock_file =
        read_checkout_lock_file().or_else(|| read_text(&package_directory.join("Cargo.lock")).ok());
    validate_name(name, &lock_file.as_deref().unwrap_or_default().parse()?)?;
    let directory = Path::new(name);
    check_absent_or_empty(directory)?;

    let package = name.to_ascii_lowercase();
    let manifest = generate_manifest(&package, &Origin::of_this_program()?)?;
    let replace_placeholders = |text: &str| {
        let parts = text.split("my_game").map(|part| part.replace("my-game", &package));
        parts.collect::<Vec<_>>().join(&package.replace('-', "_"))
    };
    let write_file = |path: &str, contents: &[u8]| {
        let path = directory.join(path);
        create_directory(path.parent().unwrap_or(directory))?;
        write_if_changed(&path, contents)
    };
    write_file("Cargo.toml", manifest.as_bytes())?;
    write_file("assets/ghost.png", SPRITE)?;
    for (path, text) in TEXT_FILES {
        write_file(path, replace_placeholders(text).as_bytes())?;
    }
    // Cargo keeps these versions, and removes the packages that the game does not need.
    lock_file.map_or(Ok(()), |lock_file| write_file("Cargo.lock", lock_file.as_bytes()))
}

fn check_absent_or_empty(directory: &Path) -> Result<()> {
    let is_absent =
        fs::symlink_metadata(directory).is_err_and(|error| error.kind() == ErrorKind::NotFound);
    if is_absent || fs::read_dir(directory).is_ok_and(|mut entries| entries.next().is_none()) {
        return Ok(());
    }
    let directory = directory.display();
    Err(usage_error(format!(
        "{directory} exists, and is not an empty directory; choose another name"
    )))
}

fn generate_manifest(package: &str, origin: &Origin) -> Result<String> {
    let mut engine = origin.create_dependency("")?;
    engine.insert("default-features".into(), false.into());
    let [engine, emulator] = [engine, origin.create_dependency("emulator")?].map(Value::Table);
    Ok(format!(
        r#"[package]
name = "{package}"
version = "0.1.0"
edition = "2024"

# The type that `tiltcade` plays, builds and flashes.
[package.metadata.tiltcade]
game = "MyGame"

[dependencies]
# To use the built-in games in `tiltcade::games`, add `features = ["games"]`.
tiltcade = {engine}

[dev-dependencies]
tiltcade-emulator = {emulator}

# The emulator is too slow for tests without optimisation.
[profile.dev]
opt-level = 1
debug = false

# Its i32 arithmetic overflows on large shapes, and must wrap as it does in firmware.
[profile.dev.package.embedded-graphics]
overflow-checks = false

# Keeps this crate out of any workspace in a parent directory.
[workspace]
"#
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manifest_escapes_the_engine_path_and_disables_the_built_in_games() {
        for root in ["/a b", "/it's \"x\"", "/a\n[injected]\nb = '''", "/C:\\游戏\\{x}#"] {
            let text = generate_manifest("pong", &Origin::Checkout(root.into())).unwrap();
            let manifest: toml::Table = text.parse().unwrap();
            let engine = &manifest["dependencies"]["tiltcade"];
            assert_eq!(engine["path"].as_str(), Some(root));
            assert_eq!(engine["default-features"].as_bool(), Some(false));
            assert_eq!(manifest.len(), 5, "{text}");
        }
    }
}
