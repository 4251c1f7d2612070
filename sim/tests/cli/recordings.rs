//! `--record`, and playing the file again.

use crate::Sandbox;

#[test]
fn a_recording_replays_to_the_same_report_on_every_board() {
    let sandbox = Sandbox::new();
    for board in tiltcade_emulator::testing::boards() {
        let arguments =
            format!("flappy --board {board} --lang zh --autoplay --ticks 300 --record r");
        let recorded = sandbox.report(&arguments);
        assert_ne!(recorded["status"], "ready", "{board}");
        assert_eq!(sandbox.report("--script r"), recorded);
    }
}

#[test]
fn only_the_same_build_with_the_same_options_must_end_on_the_same_frame() {
    let sandbox = Sandbox::new();
    sandbox.report("flappy --seed 1 --autoplay --ticks 90 --record r");
    let without_inputs = sandbox.text("r").replace(" press a", " release a");
    sandbox.write("r", &without_inputs);
    sandbox.assert_fails("--headless --script r", 1, &["this same build", "`hash` line"]);
    sandbox.assert_fails("flappy --seed 1 --headless --script r", 1, &["this same build"]);
    for option in ["--seed 2", "--ticks 80", "--lang zh", "--board esp32c3"] {
        sandbox.report(&format!("--script r {option}"));
    }
    sandbox.write("r", without_inputs.replace("\nbuild ", "\nbuild another-"));
    assert_eq!(sandbox.report("--script r")["status"], "ready");
}

#[test]
fn another_build_warns_only_if_it_ends_on_another_frame() {
    let sandbox = Sandbox::new();
    sandbox.report("flappy --seed 1 --autoplay --ticks 90 --record r");
    let read_stderr = |options: &str| {
        let output = sandbox.command(&format!("--script r --headless {options}")).output().unwrap();
        assert!(output.status.success());
        String::from_utf8(output.stderr).unwrap()
    };
    sandbox.write("r", sandbox.text("r").replace("\nbuild ", "\nbuild another-"));
    assert!(!read_stderr("").contains("warning"));
    sandbox.write("r", sandbox.text("r").replace(" press a", " release a"));
    assert!(read_stderr("").contains("but another build recorded"));
    assert!(!read_stderr("--ticks 80").contains("warning"));
}

#[test]
fn a_recording_in_the_first_format_still_plays() {
    let sandbox = Sandbox::new();
    sandbox.write("r", include_str!("../fixtures/format-1.txt"));
    let report = sandbox.report("--script r");
    assert_eq!(report["game"], "snake");
    assert_eq!(report["ticks"], 120);
    assert_eq!(report["best"], crate::saves::FIXTURE_BEST);
    assert_ne!(report["status"], "ready");
}

#[test]
#[cfg(unix)]
fn a_recording_survives_ctrl_c_and_a_kill() {
    use std::process::{Command, Stdio};

    for signal in ["-INT", "-KILL"] {
        let sandbox = Sandbox::new();
        let mut command = sandbox.command("flappy --autoplay --headless --json --record r");
        let command = command.args(["--ticks", "5184000"]).stdout(Stdio::piped());
        let mut child = command.stderr(Stdio::null()).spawn().unwrap();
        while !(sandbox.path("r").exists() && sandbox.text("r").contains("release a")) {
            assert_eq!(child.try_wait().unwrap(), None);
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        let kill = format!("kill {signal} {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        let output = child.wait_with_output().unwrap();

        let replayed = sandbox.report("--script r");
        assert_ne!(replayed["status"], "ready");
        if signal == "-INT" {
            assert_eq!(output.status.code(), Some(1));
            assert_eq!(
                replayed,
                serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap()
            );
        }
    }
}
