//! Keeps a build on the host when the cargo configuration selects another target.

use std::path::{Path, PathBuf};
use std::{env, fs};

use toml::Table;

/// Any `target.*.rustflags` makes cargo ignore `build.rustflags`, which belong to `build.target`.
const HOST_ARGUMENTS: [&str; 2] =
    ["--target=host-tuple", "--config=target.'cfg(all())'.rustflags=['--cfg=tiltcade_host']"];

/// Returns the arguments that make `cargo build`, run in `directory`, compile for the host.
///
/// They are omitted unless needed: with `--target`, cargo uses a separate output directory, and
/// reuses nothing that `cargo test` has compiled.
pub fn get_host_arguments(directory: &Path) -> &'static [&'static str] {
    let config_directories = directory.ancestors().map(|ancestor| ancestor.join(".cargo"));
    let mut config_paths = (config_directories.chain(get_cargo_home()))
        .flat_map(|directory| ["config.toml", "config"].map(|name| directory.join(name)));
    let may_set_target = |path: PathBuf| {
        let config: Table =
            fs::read_to_string(path).unwrap_or_default().parse().unwrap_or_default();
        config.contains_key("include")
            || config.get("build").is_some_and(|build| build.get("target").is_some())
    };
    let is_needed = env::var_os("CARGO_BUILD_TARGET").is_some() || config_paths.any(may_set_target);
    if is_needed { &HOST_ARGUMENTS } else { &[] }
}

/// Returns the directory of cargo's global configuration and registry cache.
pub fn get_cargo_home() -> Option<PathBuf> {
    env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(dirs::home_dir()?.join(".cargo")))
}
