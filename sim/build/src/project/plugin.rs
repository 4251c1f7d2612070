//! The runner crate that exports a game as a dynamic library, which the simulator loads.

use anyhow::{Context, Result, bail};
use serde_json::json;
use toml::{Table, Value};

use super::host_build::Build;
use super::manifest::Project;
use super::metadata::{Engine, Metadata};
use super::origin::{Origin, format_engine_update};
use crate::cargo::runner::{CrateType, RunnerCrate};
use crate::files::read_text;

const PLUGIN_PACKAGE: &str = "tiltcade-plugin";
const PLUGIN_DIRECTORY: &str = "sim/plugin";

impl Project {
    /// Generates the plugin crate in the game's target directory, and returns its build.
    pub fn generate_plugin_crate(&self, metadata: &Metadata) -> Result<Build> {
        let engine = metadata.find_engine()?;
        check_plugin_support(&engine)?;
        let game_lock_file = read_text(&metadata.workspace_root.join("Cargo.lock"))?;
        let runner = RunnerCrate {
            name: &format!("{}-plugin", self.package),
            crate_type: CrateType::Plugin,
            game_package: &self.package,
            game_directory: &self.directory,
            game_type: &self.game_type,
            dependencies: json!({PLUGIN_PACKAGE: engine.origin.create_dependency(PLUGIN_DIRECTORY)?}),
            // The template and the repository have the same profile, so they share artifacts.
            profile: json!({"dev": {
                "opt-level": 1,
                "debug": false,
                "package": {"embedded-graphics": {"overflow-checks": false}},
            }}),
            engine_patch: engine.is_overridden.then_some((&engine.patch_key, &engine.directory)),
            entry_point: "tiltcade_plugin::export!(Game);",
            lock_file: &pin_plugin_commit(game_lock_file, &engine)?,
        };
        let directory = metadata.target_directory.join("tiltcade").join(&self.package);
        Ok(Build {
            working_directory: self.directory.clone(),
            manifest_path: runner.write(&directory)?,
            target_directory: metadata.target_directory.clone(),
        })
    }
}

/// Fails if `engine` is in a repository that has no plugin crate.
fn check_plugin_support(engine: &Engine) -> Result<()> {
    let manifest_path = engine.directory.join(PLUGIN_DIRECTORY).join("Cargo.toml");
    if matches!(engine.origin, Origin::Registry(_)) || manifest_path.exists() {
        return Ok(());
    }
    let directory = engine.directory.display();
    if engine.is_overridden {
        bail!(
            "the checkout in TILTCADE_SOURCE ({directory}) is older than this `tiltcade` command. Update that checkout"
        );
    }
    bail!(
        "the game's engine ({directory}) is older than this `tiltcade` command. Update the game's \
         engine: {}",
        format_engine_update()?
    )
}

/// Adds the plugin package to `lock_file` at the commit of a git `engine`. Cargo updates a git
/// source to the head of its branch if the lock file lacks one of its packages.
fn pin_plugin_commit(lock_file: String, engine: &Engine) -> Result<String> {
    let (Origin::Git { .. }, Some(source)) = (&engine.origin, &engine.locked_source) else {
        return Ok(lock_file);
    };
    let mut lock: Table = lock_file.parse()?;
    let packages = lock.get_mut("package").and_then(Value::as_array_mut);
    let packages = packages.context("the game's Cargo.lock lists no packages")?;
    let is_plugin = |package: &Value| package.get("name") == Some(&PLUGIN_PACKAGE.into());
    if !packages.iter().any(is_plugin) {
        let package = json!({"name": PLUGIN_PACKAGE, "version": engine.version, "source": source});
        packages.push(Value::try_from(package)?);
    }
    Ok(toml::to_string(&lock)?)
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;
    use std::process::Command;

    use super::*;
    use crate::process::capture_stdout;

    fn write_crate(directory: &Path, name: &str, manifest_tail: &str, source: &str) {
        fs::create_dir_all(directory.join("src")).unwrap();
        let package = format!("[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '2024'\n");
        fs::write(directory.join("Cargo.toml"), package + manifest_tail).unwrap();
        fs::write(directory.join("src/lib.rs"), source).unwrap();
    }

    /// Creates a game that depends on `tiltcade` through the manifest entry `dependency`.
    fn create_game(directory: &Path, dependency: &str) -> Project {
        let manifest_tail = format!(
            "metadata.tiltcade.game = 'Pong'\n[dependencies]\ntiltcade.{dependency}\n[workspace]"
        );
        write_crate(directory, "pong", &manifest_tail, "pub struct Pong;");
        Project::read(directory).unwrap().unwrap()
    }

    fn commit_all(repository: &Path) {
        for arguments in ["init", "add --all", "commit --message=Update"] {
            let mut git = Command::new("git");
            git.env_clear().env("PATH", std::env::var_os("PATH").unwrap()).current_dir(repository);
            git.args(["-c", "user.name=test", "-c", "user.email=test@example.org"]);
            capture_stdout(git.args(arguments.split(' '))).unwrap();
        }
    }

    #[test]
    fn an_engine_without_the_plugin_crate_is_reported_as_outdated() {
        let directory = tempfile::tempdir().unwrap();
        write_crate(&directory.path().join("engine"), "tiltcade", "", "");
        let project = create_game(&directory.path().join("pong"), "path = '../engine'");
        let metadata = Metadata::load(&project.directory).unwrap();
        let error = project.generate_plugin_crate(&metadata).err().unwrap().to_string();
        assert!(error.contains("is older than") && error.contains("tiltcade = {"), "{error}");
    }

    #[cfg(unix)]
    #[test]
    fn a_git_engine_stays_at_the_commit_in_the_games_lock_file() {
        let directory = tempfile::tempdir().unwrap();
        let engine = directory.path().join("engine");
        write_crate(&engine, "tiltcade", "", "");
        write_crate(
            &engine.join(PLUGIN_DIRECTORY),
            PLUGIN_PACKAGE,
            "[dependencies]\ntiltcade.path = '../..'",
            "#[macro_export] macro_rules! export { ($game:ty) => { pub fn f(_: $game) {} } }",
        );
        commit_all(&engine);
        let dependency = format!("git = 'file://{}'", engine.display());
        let project = create_game(&directory.path().join("pong"), &dependency);
        let metadata = Metadata::load(&project.directory).unwrap();

        fs::write(engine.join("src/lib.rs"), "compile_error!(\"a later commit\");").unwrap();
        commit_all(&engine);
        let artifact = project.generate_plugin_crate(&metadata).unwrap().run().unwrap();
        assert!(artifact.path.file_stem().unwrap().to_string_lossy().ends_with("pong_plugin"));
    }
}
