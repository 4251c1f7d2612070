//! The source from which a game takes Tiltcade's crates.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use toml::{Table, Value};

use crate::cargo::runner::encode_path;

/// The environment variable that overrides the checkout that this program was built from.
pub const SOURCE_VARIABLE: &str = "TILTCADE_SOURCE";

const PACKAGE_DIRECTORY: &str = env!("CARGO_MANIFEST_DIR");
/// The name of the directory into which cargo unpacks this package from a registry.
const REGISTRY_DIRECTORY_NAME: &str =
    concat!(env!("CARGO_PKG_NAME"), "-", env!("CARGO_PKG_VERSION"));

/// A source of Tiltcade's crates.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The root of a local checkout.
    Checkout(PathBuf),
    /// A git repository.
    Git {
        /// The repository's URL.
        url: String,
        /// The manifest key `branch`, `tag` or `rev`, and its value.
        reference: Option<(String, String)>,
        /// The commit that `reference` resolved to.
        commit: String,
    },
    /// This version on crates.io.
    Registry(String),
}

impl Origin {
    /// Parses a package's `source` as in `Cargo.lock`. It is `None` for a path dependency.
    pub(super) fn new(source: Option<&str>, directory: &Path, version: &str) -> Result<Self> {
        let Some(source) = source else { return Ok(Self::Checkout(directory.into())) };
        let Some(git_source) = source.strip_prefix("git+") else {
            return Ok(Self::Registry(version.into()));
        };
        let (url, commit) = (git_source.rsplit_once('#'))
            .with_context(|| format!("source `{source}` has no commit"))?;
        let (url, query) = url.split_once('?').unwrap_or((url, ""));
        let reference = form_urlencoded::parse(query.as_bytes()).into_owned().next();
        Ok(Self::Git { url: url.into(), reference, commit: commit.into() })
    }

    /// Returns the checkout in `TILTCADE_SOURCE`, or else the source of the running program.
    pub(super) fn of_this_program() -> Result<Self> {
        if get_source_override().is_none() {
            // Cargo eventually deletes its git checkouts, so a game must not refer to one by path.
            if let Some(origin) = read_install_list().and_then(|list| parse_git_install(&list)) {
                return Ok(origin);
            }
            if Path::new(PACKAGE_DIRECTORY).ends_with(REGISTRY_DIRECTORY_NAME) {
                return Ok(Self::Registry(env!("CARGO_PKG_VERSION").into()));
            }
        }
        let root = get_checkout_root()?;
        ensure!(
            root.join("sim/Cargo.toml").exists(),
            "Tiltcade's sources are not in {}: clone its repository, and set {SOURCE_VARIABLE} to \
             that directory",
            root.display()
        );
        Ok(Self::Checkout(root))
    }

    /// Returns the `[dependencies]` entry for the crate in `subdirectory` of the repository.
    pub(super) fn create_dependency(&self, subdirectory: &str) -> Result<Table> {
        let pairs = match self {
            Self::Checkout(root) => {
                vec![("path".into(), encode_path(&root.join(subdirectory))?.into())]
            }
            Self::Registry(version) => vec![("version".into(), version.clone())],
            Self::Git { url, reference, .. } => {
                [("git".into(), url.clone())].into_iter().chain(reference.clone()).collect()
            }
        };
        Ok(pairs.into_iter().map(|(key, value)| (key, Value::String(value))).collect())
    }
}

/// Returns the instruction that sets a game's engine to the source of the running program.
pub fn format_engine_update() -> Result<String> {
    let origin = Origin::of_this_program()?;
    let [engine, emulator] =
        [origin.create_dependency("")?, origin.create_dependency("emulator")?].map(Value::Table);
    Ok(format!(
        "in the game's Cargo.toml, set\n  tiltcade = {engine}\n  tiltcade-emulator = {emulator}"
    ))
}

/// Returns the value of `TILTCADE_SOURCE`, or else the checkout that this program was built from.
pub fn get_checkout_root() -> Result<PathBuf> {
    // This package is in `sim/build`.
    let default_root = Path::new(PACKAGE_DIRECTORY).ancestors().nth(2).unwrap_or(Path::new("."));
    Ok(std::path::absolute(get_source_override().as_deref().unwrap_or(default_root))?)
}

/// Returns the value of `TILTCADE_SOURCE`, unless it is unset or empty.
pub fn get_source_override() -> Option<PathBuf> {
    env::var_os(SOURCE_VARIABLE).filter(|value| !value.is_empty()).map(PathBuf::from)
}

/// Reads the `Cargo.lock` in [`get_checkout_root`], if there is one.
pub fn read_checkout_lock_file() -> Option<String> {
    fs::read_to_string(get_checkout_root().ok()?.join("Cargo.lock")).ok()
}

/// Reads the `.crates.toml` that `cargo install` writes beside its `bin` directory.
fn read_install_list() -> Option<String> {
    fs::read_to_string(env::current_exe().ok()?.parent()?.with_file_name(".crates.toml")).ok()
}

/// Returns the commit that `tiltcade-sim` was installed from, if `install_list` gives a git source.
fn parse_git_install(install_list: &str) -> Option<Origin> {
    let install_list: Table = install_list.parse().ok()?;
    let mut package_ids = install_list.get("v1")?.as_table()?.keys();
    let package_id = package_ids.find(|id| id.starts_with("tiltcade-sim "))?;
    let (url, commit) = package_id.split_once("(git+")?.1.strip_suffix(')')?.rsplit_once('#')?;
    Some(Origin::Git {
        url: url.split('?').next()?.into(),
        reference: Some(("rev".into(), commit.into())),
        commit: commit.into(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn format_entry(origin: &Origin) -> String {
        Value::Table(origin.create_dependency("sim").unwrap()).to_string()
    }

    #[test]
    fn a_dependency_has_the_same_source_as_the_engine() {
        for (source, expected) in [
            (None, r#"{ path = '/a "b"/sim' }"#),
            (Some("registry+https://example.org/index"), r#"{ version = "0.3.1" }"#),
            (Some("git+file:///t#12ab"), r#"{ git = "file:///t" }"#),
            (
                Some("git+https://example.org/t?branch=a%2Fb#12ab"),
                r#"{ branch = "a/b", git = "https://example.org/t" }"#,
            ),
        ] {
            let origin = Origin::new(source, Path::new("/a \"b\""), "0.3.1").unwrap();
            assert_eq!(format_entry(&origin), expected);
        }
    }

    #[test]
    fn a_git_install_is_pinned_to_its_commit() {
        let format_list =
            |source| format!("[v1]\n\"tiltcade-sim 0.1.0 ({source})\" = [\"tiltcade\"]");
        let origin = parse_git_install(&format_list("git+file:///my%20t?tag=v1#12ab")).unwrap();
        assert_eq!(format_entry(&origin), r#"{ git = "file:///my%20t", rev = "12ab" }"#);
        assert_eq!(parse_git_install(&format_list("path+file:///t/sim")), None);
    }
}
