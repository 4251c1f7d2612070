//! Validates the name of a new game.

use anyhow::Result;
use tiltcade::console::Library;
use tiltcade::games::Arcade;
use toml::{Table, Value};

use crate::error::usage_error;

const MAX_LENGTH: usize = 40;

const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else \
    enum extern false final fn for gen if impl in let loop macro match mod move mut override priv \
    pub ref return self static struct super trait true try type typeof unsafe unsized use virtual \
    where while yield";
const SYSROOT_CRATES: &str = "alloc core proc_macro std test";
const CARGO_DIRECTORIES: &str = "build deps examples incremental";
const WINDOWS_DEVICES: &str = "aux con nul prn com1 com2 com3 com4 com5 com6 com7 com8 com9 \
    lpt1 lpt2 lpt3 lpt4 lpt5 lpt6 lpt7 lpt8 lpt9";

/// Compares two names, ignoring ASCII case and the difference between `-` and `_`.
pub fn is_same_name(left: &str, right: &str) -> bool {
    left.replace('_', "-").eq_ignore_ascii_case(&right.replace('_', "-"))
}

/// Fails unless `name` is valid as a directory name, as a package name and inside Rust and TOML
/// strings, and differs from every reserved name and every dependency in `lock_file`.
pub fn validate_name(name: &str, lock_file: &Table) -> Result<()> {
    let is_allowed =
        |character: char| character.is_ascii_alphanumeric() || "-_".contains(character);
    if !name.starts_with(|first: char| first.is_ascii_alphabetic())
        || !name.ends_with(|last: char| last.is_ascii_alphanumeric())
        || !name.chars().all(is_allowed)
        || name.len() > MAX_LENGTH
    {
        return Err(usage_error(format!(
            "{name:?} cannot name a game. Use up to {MAX_LENGTH} ASCII letters and digits, with \
             `-` or `_` between words and a letter first, as in `star-catcher`. It is not a path: \
             the game is created in the current directory"
        )));
    }
    let is_in = |list: &str| list.split(' ').any(|reserved| is_same_name(name, reserved));
    let conflict = if is_in(KEYWORDS) {
        "a Rust keyword"
    } else if is_in(SYSROOT_CRATES) {
        "a crate of Rust's standard library"
    } else if is_in(CARGO_DIRECTORIES) {
        "one of cargo's output directories"
    } else if is_in(WINDOWS_DEVICES) {
        "a device on Windows"
    } else if Arcade::GAMES.iter().any(|game| is_same_name(name, game.name)) {
        "a built-in game, whose saves it would overwrite"
    } else if name.split(['-', '_']).next().is_some_and(|word| is_same_name(word, "tiltcade"))
        || list_external_packages(lock_file).any(|package| is_same_name(name, package))
    {
        "a crate that the game is built with"
    } else {
        return Ok(());
    };
    Err(usage_error(format!("`{name}` is the name of {conflict}; try `my-{name}`")))
}

/// Lists the names of the registry and git packages in `lock_file`.
fn list_external_packages(lock_file: &Table) -> impl Iterator<Item = &str> {
    let packages = lock_file.get("package").and_then(Value::as_array).into_iter().flatten();
    packages.filter_map(|package| package.get("source").and(package.get("name"))?.as_str())
}
