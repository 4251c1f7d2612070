//! Runs a cargo build, and parses its JSON messages.

use std::env::consts::DLL_EXTENSION;
use std::io::BufReader;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use cargo_metadata::Message;
use cargo_metadata::diagnostic::Diagnostic;

use crate::files::read_text;

/// The executable or dynamic library that a build produced.
pub struct Artifact {
    /// Its path, in cargo's target directory.
    pub path: PathBuf,
    /// Whether it was already up to date.
    pub was_fresh: bool,
}

impl Artifact {
    /// Lists the source files of local packages that the build read, from cargo's dep-info file.
    pub fn read_input_paths(&self) -> Result<Vec<PathBuf>> {
        let rule = read_text(&self.path.with_extension("d"))?;
        // The format is `OUTPUT: INPUT INPUT ...`, with a backslash before each space in a path.
        let rule = rule.trim_end().replace("\\ ", "\0");
        Ok(rule.split(' ').skip(1).map(|input| input.replace('\0', " ").into()).collect())
    }
}

/// Runs `cargo`, which must have the argument `--message-format=json`, and passes each compiler
/// diagnostic to `on_diagnostic`. Cargo prints its own progress and errors on stderr.
///
/// Returns the last executable or `cdylib` that cargo reported, or `None` if the build failed.
pub fn run_build(
    cargo: &mut Command,
    mut on_diagnostic: impl FnMut(Diagnostic),
) -> Result<Option<Artifact>> {
    let mut child = (cargo.stdin(Stdio::null()).stdout(Stdio::piped()).spawn())
        .context("cannot start cargo: install Rust from https://rustup.rs")?;
    let stdout = child.stdout.take().context("cargo's stdout is not a pipe")?;
    let mut last_artifact = None;
    for message in Message::parse_stream(BufReader::new(stdout)).map_while(Result::ok) {
        match message {
            Message::CompilerMessage(message) => on_diagnostic(message.message),
            Message::CompilerArtifact(artifact) => {
                let library = (artifact.filenames.into_iter()).find(|path| {
                    artifact.target.is_cdylib() && path.extension() == Some(DLL_EXTENSION)
                });
                if let Some(path) = artifact.executable.or(library) {
                    last_artifact = Some(Artifact { path: path.into(), was_fresh: artifact.fresh });
                }
            }
            _ => {}
        }
    }
    let is_success = child.wait()?.success();
    Ok(last_artifact.filter(|_| is_success))
}
