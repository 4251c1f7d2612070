//! End-to-end tests of the `gomoku-lab` executable.

use std::fs;
use std::process::{Command, Output};

const LAB_EXECUTABLE: &str = env!("CARGO_BIN_EXE_gomoku-lab");

fn run_lab(arguments: &[&str]) -> Output {
    Command::new(LAB_EXECUTABLE).args(arguments).output().unwrap()
}

fn baseline_command() -> String {
    shlex::try_join([LAB_EXECUTABLE, "baseline"]).unwrap()
}

#[test]
fn identical_players_score_50_percent() {
    let output = run_lab(&["match", &baseline_command(), &baseline_command(), "--openings", "3"]);
    let report = String::from_utf8(output.stdout).unwrap();
    assert!(report.starts_with("6 games") && report.contains("score 50.0%"), "{report}");
    assert_eq!(report.matches("ms of CPU a move").count(), 2, "{report}");
}

#[test]
fn player_failure_error_names_its_command() {
    for command in
        ["no-such-player".to_owned(), shlex::try_join([LAB_EXECUTABLE, "--help"]).unwrap()]
    {
        let output = run_lab(&["match", &baseline_command(), &command]);
        assert!(!output.status.success());
        assert!(String::from_utf8(output.stderr).unwrap().contains(&command));
    }
}

#[test]
fn tune_writes_same_declarations_as_committed_weights() {
    let directory = tempfile::tempdir().unwrap();
    let [games, weights] = ["games.json", "weights.rs"].map(|name| directory.path().join(name));
    fs::write(
        &games,
        run_lab(&["selfplay", "--games", "10", "--budget", "1000000", "--seed", "1"]).stdout,
    )
    .unwrap();
    assert!(
        run_lab(&["tune", games.to_str().unwrap(), "--output", weights.to_str().unwrap()])
            .status
            .success()
    );

    let extract_declarations = |source: &str| -> Vec<String> {
        source.lines().filter_map(|line| Some(line.split_once(" = ")?.0.to_owned())).collect()
    };
    let committed_weights = include_str!("../../../src/games/gomoku/engine/weights.rs");
    assert_eq!(
        extract_declarations(&fs::read_to_string(weights).unwrap()),
        extract_declarations(committed_weights)
    );
}
