//! Runs external programs.

use std::io;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

/// Runs `command` with its stdout redirected to stderr, since our stdout may carry JSON.
pub fn run_command(command: &mut Command) -> Result<()> {
    let name = command.get_program().display().to_string();
    let status = command.stdout(io::stderr()).status();
    let status = status.with_context(|| format!("cannot start {name}"))?;
    ensure!(status.success(), "{name} failed ({status})");
    Ok(())
}

/// Runs `command` and returns its stdout. If it fails, the error contains its stderr.
pub fn capture_stdout(command: &mut Command) -> Result<String> {
    let name = command.get_program().display().to_string();
    let output = command.stdin(Stdio::null()).output();
    let output = output.with_context(|| format!("cannot start {name}"))?;
    let stderr = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{name} failed ({})\n{}", output.status, stderr.trim_end());
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
