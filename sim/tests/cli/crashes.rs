//! A game that panics. The `tiltcade` binary has none, so a child process of this test runs it.

use std::process::Command;

use tiltcade::prelude::*;
use tiltcade_emulator::Cartridge;
use tiltcade_frontend::RunControl;
use tiltcade_sim::run::{Options, Run};

use crate::Sandbox;

const OPTIONS_VARIABLE: &str = "TILTCADE_TEST_OPTIONS";

#[derive(Clone, Debug)]
struct PanickingGame(u32);

impl Game for PanickingGame {
    const INFO: Info = Info::new("../My \"Fragile\" Game #1", Controls::Action);

    fn new(round: &mut Round) -> Self {
        Self(round.random(3..9) as u32)
    }

    fn update(&mut self, input: &Input, _: &mut Round) {
        let lives = self.0.checked_sub(input.action.is_just_pressed().into());
        self.0 = lives.expect("out of lives");
    }

    fn draw(&self, canvas: &mut Canvas, _: &Round) {
        canvas.score(self.0, Color::WHITE);
    }

    fn bot(&self, round: &Round) -> Intent {
        Intent { action: round.ticks() % 10 < 5, ..Intent::default() }
    }
}

#[test]
#[ignore = "it is the child process of the test below"]
fn play_panicking_game() {
    let Ok(arguments) = std::env::var(OPTIONS_VARIABLE) else { return };
    let parser = <Options as clap::Args>::augment_args(clap::Command::new("").no_binary_name(true));
    let matches = parser.get_matches_from(arguments.lines());
    let options = clap::FromArgMatches::from_arg_matches(&matches).unwrap();
    let mut run = Run::new(Cartridge::of::<PanickingGame>(), &options).unwrap();
    let outcome = (0..600).try_for_each(|_| run.tick());
    eprint!("{}", run.finish(outcome).unwrap_err());
}

#[test]
fn a_panic_reports_its_source_location_and_a_recording_that_reproduces_it() {
    let sandbox = Sandbox::new();
    let run_until_panic = |arguments: &str| {
        let mut child = sandbox.isolate_command(Command::new(std::env::current_exe().unwrap()));
        child
            .args(["--ignored", "--nocapture", "play_panicking_game"])
            .env(OPTIONS_VARIABLE, arguments);
        let message = String::from_utf8(child.output().unwrap().stderr).unwrap();
        let (cause, hint) = message.split_once('\n').unwrap();
        (cause.to_owned(), hint.split('"').nth(1).expect(&message).to_owned())
    };
    for (arguments, name) in [
        ("--autoplay", "---My--Fragile--Game--1-f429-disco"),
        ("--autoplay\n--record\nmine", "mine"),
    ] {
        let (cause, recording) = run_until_panic(arguments);
        assert!(cause.contains(file!()) && cause.ends_with("out of lives"), "{cause}");
        assert!(recording.contains(name), "{recording}");
        assert_eq!(run_until_panic(&format!("--script\n{recording}")).0, cause);
    }

    // Two crashes with the same seed and tick, but different inputs, are both kept.
    let [first_path, second_path] = ["1", "2"].map(|degrees| {
        let taps = "0 press a\n0 release a\n".repeat(20);
        sandbox.write("taps", format!("seed 1\n0 tilt 0 {degrees}\n{taps}"));
        run_until_panic("--script\ntaps").1
    });
    assert!(sandbox.text(&first_path).contains("tilt 0 1\n"));
    assert!(sandbox.text(&second_path).contains("tilt 0 2\n"));
    assert_eq!(run_until_panic(&format!("--script\n{second_path}")).1, second_path);
}
