//! `--script`: queued inputs, `held`, and the end of a run.

use crate::Sandbox;

#[test]
fn a_headless_run_delivers_every_queued_tap() {
    let sandbox = Sandbox::new();
    let mut script = String::from("game gomoku\nboard f103-elite\n200 touch 120 110\n280 lift\n");
    for index in 0..30 {
        let (x, y) = (14 + index % 16 * 14, 38 + index / 16 * 14);
        script += &format!("600 touch {x} {y}\n600 lift\n");
    }
    sandbox.write("taps", script);
    let report = sandbox.report("--script taps --record r");
    assert_eq!(report["state"]["moves"], 30);
    assert_eq!(sandbox.report("--script r"), report);
}

#[test]
fn a_recording_keeps_a_held_key() {
    let sandbox = Sandbox::new();
    sandbox.write("script", "board watch\nheld a\n1500 release a");
    let report = sandbox.report("--script script --record r");
    let recording = sandbox.text("r");
    assert!(recording.contains("\nheld a\n") && recording.contains("1500    release a"));
    assert_eq!(sandbox.report("--script r"), report);
    sandbox.assert_fails("--script script --board tab5 --headless", 2, &["line 2: `held a`"]);
}

#[test]
fn switching_the_board_off_ends_the_run() {
    let sandbox = Sandbox::new();
    let launcher = sandbox.report("--board tab5 --ticks 1");
    let [x, y, width, height]: [i32; 4] =
        serde_json::from_value(launcher["buttons"]["switch off"].clone()).unwrap();
    let (x, y) = (x + width / 2, y + height / 2);
    sandbox.write("script", format!("board tab5\n100 touch {x} {y}\n200 lift"));
    let report = sandbox.report("--script script --ticks 600 --record r");
    assert!((7..20).contains(&report["ticks"].as_u64().unwrap()), "{report}");
    assert_eq!(sandbox.report("--script r"), report);
}
