//! `cargo install --git`.

use std::fs;
use std::process::Command;

use crate::{
    Installation, assert_builds_for_the_watch, get_persistent_path, get_repository_root,
    run_json_command, run_successfully,
};

/// Commits the working tree to a separate bare repository, and returns its URL.
fn create_snapshot_repository() -> String {
    let directory = get_persistent_path("tiltcade.git");
    let git = |arguments: &str| {
        let mut git = Command::new("git");
        // A git hook's environment selects the real index, and user settings may sign or filter.
        git.env_clear().env("PATH", std::env::var_os("PATH").unwrap()).env("GIT_DIR", &directory);
        git.args(["-c", "user.name=test", "-c", "user.email=test@example.org"]);
        git.args(arguments.split(' ')).current_dir(get_repository_root());
        git
    };
    run_successfully(&mut git("init --bare"));
    run_successfully(&mut git("--work-tree=. add --all"));
    if !git("diff --cached --quiet").status().unwrap().success() {
        run_successfully(&mut git("--work-tree=. commit --message=Snapshot"));
    }
    format!("file://{}", directory.display())
}

/// Cargo treats git checkouts as immutable, and would reuse artifacts built from another commit.
fn remove_stale_fingerprints() {
    for entry in fs::read_dir(get_persistent_path("target/debug/.fingerprint"))
        .into_iter()
        .flatten()
        .flatten()
    {
        if entry.file_name().to_string_lossy().starts_with("tiltcade") {
            fs::remove_dir_all(entry.path()).unwrap();
        }
    }
}

#[test]
fn a_git_install_plays_every_game_and_creates_runs_and_builds_a_new_one() {
    let installation = Installation::new();
    remove_stale_fingerprints();
    installation.install(&["--git", &create_snapshot_repository(), "tiltcade-sim"]);
    installation.assert_plays_every_game();
    run_successfully(&mut installation.create_tiltcade_command("new pong"));

    let game = installation.path("pong");
    let manifest = fs::read_to_string(game.join("Cargo.toml")).unwrap();
    assert!(manifest.contains("tiltcade.git\", rev = "), "{manifest}");
    let report = run_json_command(
        installation.create_tiltcade_command("--headless --json").current_dir(&game),
    );
    assert_eq!(report["game"], "pong");
    let runner_lock_file =
        fs::read_to_string(get_persistent_path("target/tiltcade/pong/Cargo.lock")).unwrap();
    let is_dependency = |name: &str| runner_lock_file.contains(&format!("name = \"{name}\""));
    assert!(
        is_dependency("tiltcade-plugin") && !is_dependency("tiltcade-emulator"),
        "{runner_lock_file}"
    );
    assert_builds_for_the_watch(installation.create_tiltcade_command("build").current_dir(&game));
    assert_builds_for_the_watch(&mut installation.create_tiltcade_command("build flappy"));
}
