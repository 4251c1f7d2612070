//! Tests the `tiltcade` command after `cargo install`.
#![cfg(unix)]

mod git;
mod package;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

fn get_repository_root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// Returns a path that persists between test runs, so that build artifacts are reused.
fn get_persistent_path(name: &str) -> PathBuf {
    let directory = Path::new(env!("CARGO_TARGET_TMPDIR")).join("install");
    fs::create_dir_all(&directory).unwrap();
    directory.join(name)
}

/// Asserts that `command` succeeds, and returns its stdout.
#[track_caller]
fn run_successfully(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let [stdout, stderr] =
        [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
    assert!(output.status.success(), "{command:?}\n{stdout}{stderr}");
    stdout.into()
}

#[track_caller]
fn run_json_command(command: &mut Command) -> Value {
    serde_json::from_str(&run_successfully(command)).unwrap()
}

/// A directory outside the repository, which Tiltcade is installed into and run in.
struct Installation {
    directory: tempfile::TempDir,
    /// Serialises the tests, since their builds write the same files in the target directory.
    _lock_file: fs::File,
}

impl Installation {
    fn new() -> Self {
        let lock_file = fs::File::create(get_persistent_path("lock")).unwrap();
        lock_file.lock().unwrap();
        Self { directory: tempfile::tempdir().unwrap(), _lock_file: lock_file }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.directory.path().join(name)
    }

    /// All builds share one target directory and are unoptimised, to reduce the build time.
    fn create_command(&self, program: impl AsRef<Path>, arguments: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command.args(arguments.split_whitespace()).current_dir(&self.directory);
        command.env_remove("TILTCADE_SOURCE").env_remove("CARGO_MANIFEST_DIR");
        command
            .env("CARGO_TARGET_DIR", get_persistent_path("target"))
            .env("CARGO_INCREMENTAL", "0");
        command.env("CARGO_TERM_COLOR", "never").env("CARGO_TERM_QUIET", "false");
        command.env("CARGO_PROFILE_DEV_OPT_LEVEL", "0").env("CARGO_PROFILE_DEV_DEBUG", "false");
        command
    }

    fn create_cargo_command(&self, arguments: &str) -> Command {
        self.create_command(env!("CARGO"), arguments)
    }

    fn create_tiltcade_command(&self, arguments: &str) -> Command {
        self.create_command(self.path("bin/tiltcade"), arguments)
    }

    /// Runs `cargo install` with the source in `arguments`.
    fn install(&self, arguments: &[&str]) {
        let output = self
            .create_cargo_command("install --debug --locked --root .")
            .args(arguments)
            .output()
            .unwrap();
        let log = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{log}");
        assert!(log.contains("Compiling tiltcade v"), "an earlier build was installed:\n{log}");
    }

    /// Checks that each game plays to the same frame and state as in the repository's build.
    fn assert_plays_every_game(&self) {
        let create_reference_command =
            |arguments| self.create_command(env!("CARGO_BIN_EXE_tiltcade"), arguments);
        let list = run_json_command(&mut self.create_tiltcade_command("list --json"));
        assert_eq!(list, run_json_command(&mut create_reference_command("list --json")));
        for game in list["games"].as_array().unwrap() {
            let name = game["name"].as_str().unwrap();
            let options = "--seed 1 --lang zh --autoplay --ticks 120 --headless --json";
            let report = run_json_command(self.create_tiltcade_command(options).arg(name));
            assert_eq!(report["status"], "playing", "{name}");
            assert_eq!(report, run_json_command(create_reference_command(options).arg(name)));
        }
    }
}

/// Checks that a `build` command produces an image whose reset vector points into it.
#[track_caller]
fn assert_builds_for_the_watch(build: &mut Command) {
    let firmware = run_json_command(build.args(["--board", "watch", "--json"]));
    let image = fs::read(firmware["image"].as_str().unwrap()).unwrap();
    let reset = u32::from_le_bytes(image.as_chunks().0[1]) as usize;
    assert!((0x0800_0000..0x0800_0000 + image.len()).contains(&reset), "{firmware}");
}
