//! `.ci/run` fails when a tool is missing.

use std::os::unix::fs::symlink;
use std::process::Command;

use crate::get_output_text;

#[test]
fn ci_fails_without_renode_and_micromamba() {
    let directory = tempfile::tempdir().unwrap();
    for program in ["bash", "dirname", "sed"] {
        symlink(which::which(program).unwrap(), directory.path().join(program)).unwrap();
    }
    let mut ci = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../.ci/run"));
    ci.env_clear().env("PATH", directory.path()).env("HOME", directory.path());
    let output = ci.output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{}", get_output_text(&output));
    assert!(
        get_output_text(&output).contains("Renode is not installed"),
        "{}",
        get_output_text(&output)
    );
}
