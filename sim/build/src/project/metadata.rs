//! The packages that a game depends on, from `cargo metadata`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cargo_metadata::{MetadataCommand, Package};

use super::origin::{Origin, get_source_override};

/// The resolved dependencies and the directories of a crate's workspace.
pub struct Metadata {
    packages: Vec<Package>,
    /// The directory of `Cargo.lock`.
    pub workspace_root: PathBuf,
    /// Cargo's output directory.
    pub target_directory: PathBuf,
}

/// The `tiltcade` package that a game is built with.
pub struct Engine {
    /// The directory of its manifest.
    pub directory: PathBuf,
    /// Its source.
    pub origin: Origin,
    /// Whether `TILTCADE_SOURCE` replaces the game's `tiltcade` dependency with another directory.
    pub is_overridden: bool,
    /// The key under `[patch]` that matches that dependency.
    pub(crate) patch_key: String,
    /// The version of that dependency.
    pub(super) version: String,
    /// The source of that dependency as in `Cargo.lock`, or `None` for a path dependency.
    pub(super) locked_source: Option<String>,
}

impl Metadata {
    /// Resolves the dependencies of the crate in `directory`, and downloads any that are missing.
    pub fn load(directory: &Path) -> Result<Self> {
        let mut command = MetadataCommand::new();
        // The default, `$CARGO`, would bypass the toolchain that rustup selects for `directory`.
        command.cargo_path("cargo").current_dir(directory);
        let metadata = command.other_options(["--filter-platform=host-tuple".into()]).exec()?;
        Ok(Self {
            packages: metadata.packages,
            workspace_root: metadata.workspace_root.into(),
            target_directory: metadata.target_directory.into(),
        })
    }

    /// Returns the checkout in `TILTCADE_SOURCE` if that is set, or else the game's dependency.
    pub fn find_engine(&self) -> Result<Engine> {
        let package = self.packages.iter().find(|package| package.name == "tiltcade");
        let package = package.context("the game has no `tiltcade` under [dependencies]")?;
        let (directory, version) = (get_directory(package), package.version.to_string());
        let locked_source = package.source.as_ref().map(|source| source.repr.clone());
        let origin = Origin::new(locked_source.as_deref(), directory, &version)?;
        let patch_key = match &origin {
            Origin::Checkout(_) => parse_path_url(&package.id.repr)?.into(),
            Origin::Git { url, .. } => url.clone(),
            Origin::Registry(_) => "crates-io".into(),
        };
        let declared = Engine {
            directory: directory.into(),
            origin,
            is_overridden: false,
            patch_key,
            version,
            locked_source,
        };
        if get_source_override().is_some()
            && let Origin::Checkout(root) = Origin::of_this_program()?
            // Cargo rejects a patch that points to the source that it replaces.
            && fs::canonicalize(&root)? != fs::canonicalize(&declared.directory)?
        {
            let origin = Origin::Checkout(root.clone());
            return Ok(Engine { directory: root, origin, is_overridden: true, ..declared });
        }
        Ok(declared)
    }

    /// Lists the directories of the workspace members and path dependencies.
    pub fn list_local_directories(&self) -> impl Iterator<Item = &Path> {
        self.packages.iter().filter(|package| package.source.is_none()).map(get_directory)
    }
}

impl Engine {
    /// Returns the shell command that installs the `tiltcade` command from this engine's source.
    pub fn format_install_command(&self) -> String {
        let quote = |text: &str| shlex::try_quote(text).unwrap_or_default().into_owned();
        let arguments = match &self.origin {
            Origin::Checkout(root) => {
                format!("--path {}", quote(&root.join("sim").to_string_lossy()))
            }
            Origin::Git { url, commit, .. } => {
                format!("--git {} --rev {} tiltcade-sim", quote(url), quote(commit))
            }
            Origin::Registry(version) => format!("tiltcade-sim --version {version}"),
        };
        format!("cargo install --locked {arguments}")
    }
}

fn get_directory(package: &Package) -> &Path {
    package.manifest_path.as_std_path().parent().unwrap_or(Path::new(""))
}

/// Extracts `URL` from the ID of a path dependency: `path+URL#NAME@VERSION` or `path+URL#VERSION`.
fn parse_path_url(package_id: &str) -> Result<&str> {
    let parts = package_id.strip_prefix("path+").and_then(|id| id.split_once('#'));
    Ok(parts.with_context(|| format!("package ID `{package_id}` has no path URL"))?.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_install_command_selects_the_engines_source() {
        for (source, expected) in [
            (None, "--path '/my $games/sim'"),
            (Some("git+file:///t?branch=main#12ab"), "--git file:///t --rev 12ab tiltcade-sim"),
            (Some("registry+https://example.org/index"), "tiltcade-sim --version 0.3.1"),
        ] {
            let directory = PathBuf::from("/my $games");
            let engine = Engine {
                origin: Origin::new(source, &directory, "0.3.1").unwrap(),
                directory,
                is_overridden: false,
                patch_key: String::new(),
                version: "0.3.1".into(),
                locked_source: source.map(String::from),
            };
            assert_eq!(
                engine.format_install_command(),
                format!("cargo install --locked {expected}")
            );
        }
    }
}
