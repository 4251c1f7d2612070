//! Builds a crate for the host.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;
use cargo_metadata::diagnostic::DiagnosticLevel;

use crate::cargo::config::get_host_arguments;
use crate::cargo::messages::{Artifact, run_build};
use crate::terminal::print_stderr;

/// The parameters of one `cargo build` for the host.
pub struct Build {
    /// The directory that cargo runs in, which selects its configuration and rustup's toolchain.
    pub working_directory: PathBuf,
    /// The `Cargo.toml` of the crate to build.
    pub manifest_path: PathBuf,
    /// Cargo's output directory.
    pub target_directory: PathBuf,
}

/// A failed build. Its diagnostics have already been printed on stderr.
#[derive(Debug, thiserror::Error)]
#[error("the game does not build; see the preceding compiler output")]
pub struct BuildError {
    /// The compiler's rendered errors. It is empty if cargo itself failed.
    pub errors: String,
}

impl Build {
    /// Runs the build, with cargo's progress and the compiler's diagnostics on stderr.
    pub fn run(&self) -> Result<Artifact> {
        let mut cargo = Command::new("cargo");
        cargo.args(["build", "--message-format=json", "--manifest-path"]).arg(&self.manifest_path);
        cargo.arg("--target-dir").arg(&self.target_directory).current_dir(&self.working_directory);
        cargo.args(get_host_arguments(&self.working_directory));

        // The game is outside the runner's workspace, so the compiler prints absolute paths.
        let path_prefix = self.working_directory.join("").display().to_string();
        let mut errors = String::new();
        let artifact = run_build(&mut cargo, |diagnostic| {
            let rendered = diagnostic.rendered.unwrap_or(diagnostic.message);
            print_stderr(format_args!("{}\n", rendered.trim_end_matches('\n')));
            if diagnostic.level == DiagnosticLevel::Error {
                errors += &rendered.replace(&path_prefix, "");
            }
        })?;
        Ok(artifact.ok_or(BuildError { errors })?)
    }
}

#[cfg(test)]
mod tests {
    use std::env::consts::DLL_EXTENSION;
    use std::fs;
    use std::path::Path;

    use super::*;
    use crate::process::capture_stdout;
    use crate::project::metadata::Metadata;

    const MANIFEST: &str = "[package]\nname = 'game'\nedition = '2024'\n[workspace]\n";

    /// Writes `files` under `root`, and returns the build of the crate in `root/my game`.
    fn create_build(root: &Path, files: &[(&str, &str)]) -> Build {
        let root = root.canonicalize().unwrap();
        for (path, contents) in files {
            fs::create_dir_all(root.join(path).parent().unwrap()).unwrap();
            fs::write(root.join(path), contents).unwrap();
        }
        let directory = root.join("my game");
        Build {
            manifest_path: directory.join("Cargo.toml"),
            target_directory: directory.join("target"),
            working_directory: directory,
        }
    }

    #[test]
    fn a_build_runs_on_the_host_under_an_embedded_config_and_lists_its_inputs() {
        let directory = tempfile::tempdir().unwrap();
        let config = "[build]\ntarget = 'thumbv7m-none-eabi'\nrustflags = ['-Clink-arg=-Tlink.x']";
        let files = [
            (".cargo/config.toml", config),
            ("my game/Cargo.toml", MANIFEST),
            ("my game/src/main.rs", r#"fn main() { print!(include_str!("level 1.txt")) }"#),
            ("my game/src/level 1.txt", "level data"),
        ];
        let build = create_build(directory.path(), &files);
        Metadata::load(&build.working_directory).unwrap();
        let artifact = build.run().unwrap();
        assert_eq!(capture_stdout(&mut Command::new(&artifact.path)).unwrap(), "level data");
        let expected =
            ["src/level 1.txt", "src/main.rs"].map(|path| build.working_directory.join(path));
        assert_eq!(artifact.read_input_paths().unwrap(), expected);
    }

    #[test]
    fn a_cdylib_build_returns_the_library_or_the_compiler_errors() {
        let directory = tempfile::tempdir().unwrap();
        let manifest = format!("{MANIFEST}[lib]\ncrate-type = ['rlib', 'cdylib']");
        let files = [("my game/Cargo.toml", &*manifest), ("my game/src/lib.rs", "")];
        let build = create_build(directory.path(), &files);
        let source_path = build.working_directory.join("src/lib.rs");
        let artifact = build.run().unwrap();
        assert!(artifact.path.exists() && !artifact.was_fresh);
        assert_eq!(artifact.path.extension().unwrap(), DLL_EXTENSION);
        assert_eq!(artifact.read_input_paths().unwrap(), std::slice::from_ref(&source_path));
        assert!(build.run().unwrap().was_fresh);

        fs::write(source_path, "compile_error!(\"invalid level\");").unwrap();
        let BuildError { errors } = build.run().err().unwrap().downcast().unwrap();
        assert!(errors.contains("invalid level"), "{errors}");
    }
}
