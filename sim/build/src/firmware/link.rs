//! Compiles and links a firmware runner crate.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::config::BuildConfig;
use super::overflow::Overflow;
use super::runner::FirmwareRunner;
use super::sources::Sources;
use super::symbol::Symbol;
use super::toolchain::Toolchain;
use crate::cargo::config::get_cargo_home;
use crate::cargo::messages::run_build;
use crate::terminal::print_stderr;

/// These replace the linker script to link a program of any size, so that it can be measured.
const UNBOUNDED_LINK_FLAGS: [&str; 2] = ["-Clink-arg=--entry=main", "-Clink-arg=--noinhibit-exec"];

pub struct LinkedProgram {
    /// The ELF file, in cargo's target directory.
    pub elf: PathBuf,
    pub stack_frames: Vec<Symbol>,
    /// If this is set, `elf` was linked without the linker script, and cannot run.
    pub overflow: Option<Overflow>,
}

/// The output of one cargo invocation.
struct LinkOutput {
    /// `None` if the build failed.
    elf: Option<PathBuf>,
    diagnostics: String,
    stack_frames: Vec<Symbol>,
}

pub fn link_runner(
    toolchain: &Toolchain,
    sources: &Sources,
    config: &BuildConfig,
    runner: &FirmwareRunner,
) -> Result<LinkedProgram> {
    let link_with = |flags: &[&str]| {
        run_cargo(create_cargo_command(toolchain, sources, config, runner).args(flags))
    };
    let mut output = link_with(&[config.linker_script_flag()])?;
    runner.check_game_name(&output.diagnostics)?;
    let overflow = Overflow::parse(&output.diagnostics).filter(|_| output.elf.is_none());
    if overflow.is_some() {
        let unbounded = link_with(&UNBOUNDED_LINK_FLAGS)?;
        if unbounded.elf.is_some() {
            output = LinkOutput { diagnostics: String::new(), ..unbounded };
        }
    }
    if !output.diagnostics.is_empty() {
        print_stderr(output.diagnostics.trim_end());
    }
    let elf = output.elf.context("the firmware does not build")?;
    Ok(LinkedProgram { elf, stack_frames: output.stack_frames, overflow })
}

/// Arguments appended to the result go to the compiler, for the runner crate only.
fn create_cargo_command(
    toolchain: &Toolchain,
    sources: &Sources,
    config: &BuildConfig,
    runner: &FirmwareRunner,
) -> Command {
    let mut flags = create_remap_flags([&sources.root, &runner.game_directory]);
    // With v0 mangling, a generic function's name includes the game that it was instantiated for.
    flags.push("-Csymbol-mangling-version=v0".into());
    let mut cargo = toolchain.create_cargo_command("rustc", config.board.target, flags);
    cargo.envs(config.environment.iter().copied()).envs(config.board_variables());
    cargo.args(["--release", "--message-format=json"]);
    cargo.arg("--target-dir").arg(sources.target_directory());
    cargo.arg("--manifest-path").arg(&runner.manifest_path);
    cargo.arg("--").args(config.link_flags());
    cargo
}

fn run_cargo(cargo: &mut Command) -> Result<LinkOutput> {
    let (mut diagnostics, mut stack_frames) = (String::new(), Vec::new());
    let artifact = run_build(cargo, |diagnostic| {
        stack_frames.extend(diagnostic.message.lines().filter_map(parse_stack_frame));
        if !diagnostic.message.lines().all(is_remark) {
            diagnostics += &diagnostic.rendered.unwrap_or(diagnostic.message);
        }
    })?;
    Ok(LinkOutput { elf: artifact.map(|artifact| artifact.path), diagnostics, stack_frames })
}

/// Parses LLVM's remark `... 32 stack bytes in function 'NAME'`.
fn parse_stack_frame(line: &str) -> Option<Symbol> {
    let (prefix, name) = line.split_once(" stack bytes in function ")?;
    Some(Symbol::new(name.trim_matches('\''), prefix.rsplit(' ').next()?.parse().ok()?))
}

fn is_remark(line: &str) -> bool {
    line.is_empty() || line.starts_with("-C remark") || parse_stack_frame(line).is_some()
}

/// Returns flags that strip `directories` and cargo's registry from panic locations. A location
/// then fits a small screen, and an image's size does not depend on the build directory.
fn create_remap_flags(directories: [&Path; 2]) -> Vec<OsString> {
    let registry = get_cargo_home().map(|home| home.join("registry/src"));
    let create_flag = |directory: &Path| {
        ["--remap-path-prefix=".as_ref(), directory.as_os_str(), "=".as_ref()].into_iter().collect()
    };
    registry.as_deref().into_iter().chain(directories).map(create_flag).collect()
}
