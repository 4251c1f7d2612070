//! The runner crate that links a board's crate with a game.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::{Value, json};

use super::config::{BuildConfig, Family};
use super::request::Games;
use super::sources::Sources;
use crate::cargo::runner::{CrateType, RunnerCrate, encode_path};
use crate::error::usage_error;
use crate::files::{read_text, write_if_changed};
use crate::project::name::is_same_name;

/// A chip with at most this much flash is optimised for size, and any other for speed.
const SMALL_FLASH_BYTES: u32 = 128 * 1024;

/// The compile-time panic message of a runner whose crate has no game of the requested name.
const UNKNOWN_GAME: &str = "tiltcade build: unknown game";

/// Makes cargo relink when `memory.x` changes.
const MEMORY_LAYOUT_DEPENDENCY: &str = "\nconst _: &str = include_str!(\"memory.x\");";

pub struct FirmwareRunner {
    /// The name of the package and of the image: `GAME-BOARD` or `GAME-BOARD-VARIANT`.
    pub name: String,
    pub manifest_path: PathBuf,
    /// The directory of the crate that defines the games.
    pub game_directory: PathBuf,
    game_package: String,
    /// The name of the only game to link from a user's crate.
    game_name: Option<String>,
}

impl FirmwareRunner {
    /// Writes the crate under `runners` in the output directory.
    pub fn generate(sources: &Sources, config: &BuildConfig, games: &Games) -> Result<Self> {
        let (prefix, game_directory, game_package, game_type, game_name) = match games {
            Games::All => ("tiltcade-all", &sources.root, "tiltcade", "games::Arcade".into(), None),
            Games::BuiltIn(name) => {
                (*name, &sources.root, "tiltcade", format_built_in_type(name), None)
            }
            Games::Project { project, game_name } => {
                let package = project.package.as_str();
                let game_type = project.game_type.clone();
                (package, &project.directory, package, game_type, game_name.as_deref())
            }
        };
        let suffix =
            game_name.filter(|name| !is_same_name(name, game_package)).map(encode_game_name);
        let variant_name = config.variant.map(|variant| variant.name);
        let name = [Some(prefix), suffix.as_deref(), Some(config.board.name), variant_name];
        let name = name.into_iter().flatten().collect::<Vec<_>>().join("-");
        let directory = sources.output_directory.join("runners").join(&name);
        let game_directory = std::path::absolute(game_directory)?;

        let memory_layout = read_memory_layout(sources, config)?;
        let mut entry_point = generate_entry_point(game_package, game_name);
        entry_point.extend(memory_layout.as_ref().map(|_| MEMORY_LAYOUT_DEPENDENCY));
        let is_small = config.board.flash_bytes <= SMALL_FLASH_BYTES;
        let runner = RunnerCrate {
            name: &name,
            crate_type: CrateType::Firmware,
            game_package,
            game_directory: &game_directory,
            game_type: &game_type,
            dependencies: generate_dependencies(sources, config, game_name.is_some())?,
            profile: json!({"release": {
                "opt-level": if is_small { json!("z") } else { json!(2) },
                "lto": true,
                "codegen-units": 1,
            }}),
            engine_patch: sources.patch_key.as_deref().map(|key| (key, sources.root.as_path())),
            entry_point: &entry_point,
            lock_file: &read_lock_file(sources, config)?,
        };
        let manifest_path = runner.write(&directory)?;
        if let Some(memory_layout) = memory_layout {
            // The linker searches the runner's directory first.
            write_if_changed(&directory.join("memory.x"), memory_layout)?;
        }
        Ok(Self {
            name,
            manifest_path,
            game_directory,
            game_package: game_package.into(),
            game_name: game_name.map(String::from),
        })
    }

    /// Fails if the compiler's `diagnostics` report that the requested game is not in the crate.
    pub fn check_game_name(&self, diagnostics: &str) -> Result<()> {
        match &self.game_name {
            Some(name) if diagnostics.contains(&format!("panicked: {UNKNOWN_GAME}")) => {
                Err(usage_error(format!(
                    "`{}` in {} has no game `{name}`; `tiltcade list` names its games. For a \
                     built-in game, run this in another directory",
                    self.game_package,
                    self.game_directory.display()
                )))
            }
            _ => Ok(()),
        }
    }
}

/// Generates the code that starts all games of `Game`, or only `game_name`. Only the compiler can
/// evaluate the games' names without a host build, so the lookup is a constant expression.
fn generate_entry_point(game_package: &str, game_name: Option<&str>) -> String {
    let Some(name) = game_name else {
        return "tiltcade_runtime::main!(board::start, Game);".into();
    };
    let fallback = if is_same_name(name, game_package) {
        "usize::MAX".into()
    } else {
        format!("panic!({UNKNOWN_GAME:?})")
    };
    format!(
        "use tiltcade::console::{{Member, find_game_index}};\n\
         const INDEX: usize = match find_game_index::<Game>({name:?}) {{\n    \
             Some(index) => index,\n    \
             None => {fallback},\n\
         }};\n\
         tiltcade_runtime::main!(board::start, <Game as Member<INDEX>>::Library);"
    )
}

fn generate_dependencies(
    sources: &Sources,
    config: &BuildConfig,
    needs_engine: bool,
) -> Result<Value> {
    let mut dependencies = json!({
        "board": {
            "package": format!("tiltcade-{}", config.directory),
            "path": encode_path(&sources.board_directory(config))?,
            "features": config.features,
        },
        "tiltcade-runtime": {"path": encode_path(&sources.targets_directory().join("runtime"))?},
    });
    if needs_engine {
        dependencies["tiltcade"] =
            json!({"path": encode_path(&sources.root)?, "default-features": false});
    }
    Ok(dependencies)
}

/// Reads the board crate's `Cargo.lock`, or else that of the boards' workspace.
fn read_lock_file(sources: &Sources, config: &BuildConfig) -> Result<String> {
    let board_path = sources.board_directory(config).join("Cargo.lock");
    let workspace_path = sources.boards_directory().join("Cargo.lock");
    read_text(if board_path.exists() { &board_path } else { &workspace_path })
}

/// Reads the board's `memory.x`, or else its family's, and substitutes the board's RAM size.
fn read_memory_layout(sources: &Sources, config: &BuildConfig) -> Result<Option<String>> {
    let board_path = sources.board_directory(config).join("memory.x");
    let layout = match config.family {
        _ if board_path.exists() => read_text(&board_path)?,
        Family::Stm32 => read_text(&sources.targets_directory().join("stm32/memory.x"))?,
        Family::Esp => return Ok(None),
    };
    Ok(Some(layout.replace("RAM_BYTES", &config.board.ram_bytes.to_string())))
}

/// Converts a built-in game's name to its type path: `maze` to `games::Maze`.
fn format_built_in_type(name: &str) -> String {
    let (first, rest) = name.split_at(1);
    format!("games::{}{rest}", first.to_uppercase())
}

/// Converts a game's name to characters that are valid in a package name and in a file name.
fn encode_game_name(name: &str) -> String {
    let encode_character = |character: char| match character {
        'a'..='z' | '0'..='9' | '-' | '_' => character.into(),
        ' ' => "_".into(),
        _ => format!("u{:x}", u32::from(character)),
    };
    name.to_ascii_lowercase().chars().map(encode_character).collect()
}
