//! Tests of the real `tiltcade` binary.

mod crashes;
mod exports;
#[cfg(target_os = "linux")]
mod limits;
mod options;
mod outputs;
mod projects;
mod recordings;
mod saves;
mod scripts;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;

/// A directory that is the binary's working directory, home and data directory.
struct Sandbox(tempfile::TempDir);

impl Sandbox {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// Returns a command that runs the binary with `arguments`.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tiltcade"));
        command.args(arguments.split_whitespace());
        self.isolate_command(command)
    }

    /// Like `command`, but a shell first runs `setup`, such as a `ulimit`.
    #[cfg(unix)]
    fn command_after(&self, setup: &str, arguments: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{setup}; exec \"$0\" \"$@\""), env!("CARGO_BIN_EXE_tiltcade")]);
        shell.args(arguments.split_whitespace());
        self.isolate_command(shell)
    }

    /// Configures `command` to run in the sandbox, in English and with no display.
    fn isolate_command(&self, mut command: Command) -> Command {
        for name in [
            "XDG_CONFIG_HOME",
            "DISPLAY",
            "WAYLAND_DISPLAY",
            "XDG_DATA_HOME",
            "LANGUAGE",
            "RUST_BACKTRACE",
        ] {
            command.env_remove(name);
        }
        command.current_dir(&self.0).env("HOME", self.0.path()).env("LC_ALL", "en_US.UTF-8");
        command
    }

    /// The report of a headless run that succeeds.
    #[track_caller]
    fn report(&self, arguments: &str) -> Value {
        json(self.command(arguments).args(["--headless", "--json"]).output().unwrap())
    }

    /// Asserts that the command exits with `status`, and that its stderr contains all of `phrases`.
    #[track_caller]
    fn assert_fails(&self, arguments: &str, status: i32, phrases: &[&str]) {
        let output = self.command(arguments).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(status), "{arguments}: {message}");
        let has_phrases = phrases.iter().all(|phrase| message.contains(phrase));
        assert!(has_phrases && !message.contains("panicked"), "{arguments}: {message}");
    }
}

#[track_caller]
fn json(output: Output) -> Value {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}
