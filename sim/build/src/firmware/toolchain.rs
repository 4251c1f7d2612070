//! Finds a Rust toolchain for a board's CPU.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use tiltcade_firmware::spec::Spec;

use crate::files::{create_directory, get_cache_directory};
use crate::process::{capture_stdout, run_command};
use crate::terminal::print_stderr;

const RUST_SOURCE: &str = "lib/rustlib/src/rust/library";
const XTENSA_LINKER: &str = "xtensa-esp32-elf-gcc";

/// The source of the `core` library for a board's target.
#[derive(Debug)]
pub enum Toolchain {
    /// `rustup target add` has installed it.
    Installed,
    /// It is built from source, once, into this sysroot in the cache.
    Sysroot(PathBuf),
    /// Espressif's fork of Rust, which has the Xtensa back end.
    Espressif,
}

impl Toolchain {
    /// Selects the toolchain for `board` without side effects. The error says what to install.
    pub fn find(board: &Spec) -> Result<Self> {
        let target = board.target;
        if target.starts_with("xtensa") {
            ensure!(
                capture_stdout(Command::new("rustup").args(["run", "esp", "rustc", "-V"])).is_ok(),
                "the {} needs Espressif's Rust: run `cargo install espup --locked`, then \
                 `espup install`, then `. ~/export-esp.sh`",
                board.chip
            );
            which::which(XTENSA_LINKER).ok().with_context(|| {
                format!("{XTENSA_LINKER} is not on the PATH: run `. ~/export-esp.sh`")
            })?;
            return Ok(Self::Espressif);
        }
        let installed = get_installed_sysroot()?;
        if get_library_directory(&installed, target).exists() {
            return Ok(Self::Installed);
        }
        let cached_sysroot =
            get_cache_directory()?.join(format!("sysroot-{}", query_rustc_version("commit-hash")?));
        if get_library_directory(&cached_sysroot, target).exists()
            || installed.join(RUST_SOURCE).exists()
            || which::which("micromamba").is_ok()
        {
            return Ok(Self::Sysroot(cached_sysroot));
        }
        bail!("Rust has no library for the {}: run `rustup target add {target}`", board.chip)
    }

    /// Selects the toolchain for `board`, and builds `core` if it is missing.
    pub fn prepare(board: &Spec) -> Result<Self> {
        let toolchain = Self::find(board)?;
        let target = board.target;
        if let Self::Sysroot(sysroot) = &toolchain
            && !get_library_directory(sysroot, target).exists()
        {
            build_core(sysroot, target).with_context(|| {
                format!("cannot build Rust's core library: run `rustup target add {target}`")
            })?;
        }
        Ok(toolchain)
    }

    /// Creates a cargo command for `target`. `flags` replace any configured compiler flags.
    pub fn create_cargo_command(
        &self,
        subcommand: &str,
        target: &str,
        mut flags: Vec<OsString>,
    ) -> Command {
        let mut cargo = Command::new("cargo");
        match self {
            Self::Installed => _ = cargo.arg(subcommand),
            Self::Sysroot(sysroot) => {
                cargo.arg(subcommand);
                flags.extend(["--sysroot".into(), sysroot.into()]);
            }
            Self::Espressif => {
                cargo.args(["+esp", subcommand, "-Zbuild-std=core"]);
                flags.push("-Clink-arg=-nostartfiles".into());
            }
        }
        cargo.args(["--target", target]);
        cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f".as_ref()));
        cargo
    }
}

fn get_library_directory(sysroot: &Path, target: &str) -> PathBuf {
    sysroot.join("lib/rustlib").join(target).join("lib")
}

fn run_rustc(arguments: &[&str]) -> Result<String> {
    capture_stdout(Command::new("rustc").args(arguments))
        .context("firmware is built with Rust: install it from https://rustup.rs")
}

fn get_installed_sysroot() -> Result<PathBuf> {
    Ok(run_rustc(&["--print", "sysroot"])?.trim_end().into())
}

/// Returns the field `name` of `rustc -vV`.
fn query_rustc_version(name: &str) -> Result<String> {
    let details = run_rustc(&["-vV"])?;
    let value = details.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "));
    Ok(value.with_context(|| format!("`rustc -vV` has no field `{name}`"))?.into())
}

/// Returns the standard library's source directory: rustup's `rust-src` if it is installed, or
/// else conda-forge's, which is downloaded into the cache directory once.
pub fn fetch_rust_source() -> Result<PathBuf> {
    let installed = get_installed_sysroot()?.join(RUST_SOURCE);
    if installed.exists() {
        return Ok(installed);
    }
    let release = query_rustc_version("release")?;
    let prefix = get_cache_directory()?.join(format!("rust-src-{release}"));
    if !prefix.exists() {
        print_stderr(format_args!(
            "Fetching Rust's source from conda-forge into {}",
            prefix.display()
        ));
        create_directory_atomically(&prefix, |temporary_directory| {
            let mut micromamba = Command::new("micromamba");
            micromamba.args(["create", "--yes", "--quiet", "--channel", "conda-forge"]);
            let package = format!("rust-src={release}");
            run_command(micromamba.arg("--prefix").arg(temporary_directory).arg(package))
                .context("cannot fetch Rust's source: run `rustup component add rust-src`")
        })?;
    }
    Ok(prefix.join(RUST_SOURCE))
}

/// Builds `core` as the Rust project does. Only this step uses unstable options, so firmware is
/// compiled in the same way, and to nearly the same size, as with an installed target.
fn build_core(sysroot: &Path, target: &str) -> Result<()> {
    const MANIFEST: &str = "[package]\nname = 'empty'\nedition = '2024'\n[lib]\npath = 'lib.rs'\n\
                            [profile.release]\nlto = true\n[workspace]\n";
    let source = fetch_rust_source()?;
    print_stderr(format_args!("Building Rust's core library for {target}, once"));
    create_directory_atomically(&get_library_directory(sysroot, target), |library_directory| {
        let project = tempfile::tempdir()?;
        let project = project.path();
        fs::write(project.join("Cargo.toml"), MANIFEST)?;
        fs::write(project.join("lib.rs"), "#![no_std]\n")?;
        // Panic locations contain these paths, so remap them as Rust's official builds do.
        let mut remap = OsString::from("--remap-path-prefix=");
        remap.push(&source);
        remap.push(format!("=/rustc/{}/library", query_rustc_version("commit-hash")?));
        run_command(
            (Toolchain::Installed.create_cargo_command("build", target, vec![remap]))
                .args(["--release", "-Zbuild-std=core", "--target-dir", "target"])
                .env("RUSTC_BOOTSTRAP", "1")
                .env("__CARGO_TESTS_ONLY_SRC_ROOT", &source)
                .current_dir(project),
        )?;
        create_directory(library_directory)?;
        for entry in fs::read_dir(project.join("target").join(target).join("release/deps"))? {
            let entry = entry?;
            fs::copy(entry.path(), library_directory.join(entry.file_name()))?;
        }
        Ok(())
    })
}

/// Calls `populate` to create a temporary directory, and renames that to `path`, so that neither an
/// interruption nor a concurrent build leaves `path` incomplete.
fn create_directory_atomically(
    path: &Path,
    populate: impl FnOnce(&Path) -> Result<()>,
) -> Result<()> {
    let parent = path.parent().context("the cache directory has no parent")?;
    create_directory(parent)?;
    let temporary_directory = tempfile::tempdir_in(parent)?;
    let directory = temporary_directory.path().join("new");
    populate(&directory)?;
    match fs::rename(directory, path) {
        Err(_) if path.exists() => Ok(()),
        result => result.with_context(|| format!("cannot create {}", path.display())),
    }
}
