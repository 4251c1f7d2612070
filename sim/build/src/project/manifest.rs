//! Finds a game crate, and reads its manifest.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::Result;
use toml::{Table, Value};

use crate::cargo::runner::validate_type_path;
use crate::error::usage_error;

/// Describes the manifest entry that identifies a crate as a game, for error messages.
pub const GAME_MANIFEST_ENTRY: &str =
    "`game = \"MyGame\"` under [package.metadata.tiltcade] in its Cargo.toml";

/// A crate whose manifest names a game type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Project {
    /// The directory of its `Cargo.toml`.
    pub directory: PathBuf,
    /// Its package name.
    pub package: String,
    /// The path of the game or library type within the crate, such as `game::Pong`.
    pub game_type: String,
}

impl Project {
    /// Finds the project in the current directory, or in the nearest ancestor that has one.
    pub fn find_current() -> Result<Option<Self>> {
        let Ok(current_directory) = env::current_dir() else { return Ok(None) };
        let mut directories = current_directory.ancestors();
        directories.find_map(|directory| Self::read(directory).transpose()).transpose()
    }

    /// Reads the project in `directory`. Returns `None` if it contains no game crate.
    pub fn read(directory: &Path) -> Result<Option<Self>> {
        let path = directory.join("Cargo.toml");
        let Some(text) = read_candidate_manifest(&path) else { return Ok(None) };
        let to_error = |cause: &str| usage_error(format!("cannot use {}: {cause}", path.display()));
        let manifest: Table = text.parse().map_err(|error| to_error(&format!("{error}")))?;
        let package = manifest.get("package");
        let Some(settings) = package.and_then(|package| package.get("metadata")?.get("tiltcade"))
        else {
            return Ok(None);
        };
        let name = package.and_then(|package| package.get("name")).and_then(Value::as_str);
        let name = name.ok_or_else(|| to_error("[package] has no `name`"))?;
        let game_type = settings.get("game").and_then(Value::as_str).map(str::trim);
        let game_type =
            game_type.ok_or_else(|| to_error(&format!("a game needs {GAME_MANIFEST_ENTRY}")))?;
        validate_type_path(game_type)?;
        Ok(Some(Self {
            directory: directory.into(),
            package: name.into(),
            game_type: game_type.into(),
        }))
    }
}

/// Reads `path` if it may be a game's manifest, so that syntax errors in other crates are ignored.
fn read_candidate_manifest(path: &Path) -> Option<String> {
    let text = fs::read_to_string(path).ok()?;
    (text.contains("metadata") && text.contains("tiltcade")).then_some(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse_manifest(manifest: &str) -> Result<Option<Project>> {
        let directory = tempfile::tempdir()?;
        fs::write(directory.path().join("Cargo.toml"), manifest)?;
        Project::read(directory.path())
    }

    #[test]
    fn bom_crlf_and_dotted_keys_are_accepted() {
        for manifest in [
            "[package]\nname = 'pong'\n[package.metadata.tiltcade]\ngame = 'a::Pong'",
            "\u{feff}[package]\r\nname = 'pong'\r\nmetadata.tiltcade.game = ' a::Pong '\r\n",
        ] {
            let Project { package, game_type, .. } = parse_manifest(manifest).unwrap().unwrap();
            assert_eq!([package, game_type], ["pong", "a::Pong"]);
        }
    }

    #[test]
    fn other_crates_are_ignored_and_invalid_games_are_errors() {
        for other in ["not toml", "[package.metadata.docs]\n[dependencies]\ntiltcade = '1'"] {
            assert_eq!(parse_manifest(other).unwrap(), None);
        }
        for (entry, expected) in [("", "needs"), ("game =", "line 4"), ("game = 'A>();'", "path")] {
            let manifest = format!("[package]\nname = 'a'\n[package.metadata.tiltcade]\n{entry}");
            let error = parse_manifest(&manifest).unwrap_err().to_string();
            assert!(error.contains(expected), "{error}");
        }
    }
}
