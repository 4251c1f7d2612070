//! Runs child processes, and measures their resource usage.

use std::io::read_to_string;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use renode_rig::ROOT;
use wait4::Wait4;

pub const PEER_NAME: &str = "embedded-graphics-simulator";
const TILTCADE: &str = env!("CARGO_BIN_EXE_tiltcade");

/// The results of a process that succeeded. `cpu_seconds` includes its descendants.
pub struct ProcessStats {
    pub output: String,
    pub cpu_seconds: f64,
    pub wall_seconds: f64,
    pub peak_megabytes: f64,
}

pub fn run_process(command: &mut Command) -> Result<ProcessStats> {
    let start = Instant::now();
    let child = command.stdout(Stdio::piped()).spawn();
    let mut child = child.with_context(|| format!("cannot start {command:?}"))?;
    let output = child.stdout.take().map(read_to_string).transpose()?.unwrap_or_default();
    let usage = child.wait4()?;
    ensure!(usage.status.success(), "{command:?} failed with {}", usage.status);
    Ok(ProcessStats {
        output,
        cpu_seconds: (usage.rusage.utime + usage.rusage.stime).as_secs_f64(),
        wall_seconds: start.elapsed().as_secs_f64(),
        peak_megabytes: usage.rusage.maxrss as f64 / 1e6,
    })
}

/// `./x bench` builds `peer-window` into the simulator's directory.
pub fn create_peer_command() -> Command {
    Command::new(Path::new(TILTCADE).with_file_name("peer-window"))
}

/// `arguments` is split at spaces.
pub fn create_tiltcade_command(directory: &Path, arguments: &str) -> Command {
    let mut command = Command::new(TILTCADE);
    command.current_dir(directory).env("TILTCADE_SOURCE", ROOT).args(arguments.split(' '));
    command
}
