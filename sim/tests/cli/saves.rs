//! `--save`.

use std::process::Stdio;

use tiltcade::board::MAX_RECORD_LEN;
use tiltcade::games::Snake;
use tiltcade_emulator::boards::{EmulatedBoard, Setup};
use tiltcade_emulator::save::{self, SaveFile};
use tiltcade_emulator::testing::Player;
use tiltcade_firmware::Board;
use tiltcade_firmware::spec::WATCH;

use crate::{Sandbox, json};

/// Snake's best score in both fixtures.
pub const FIXTURE_BEST: u32 = 4;
const FIXTURE: &[u8] = include_bytes!("../fixtures/format-1.save");
const SCORING_ARGUMENTS: &str = "snake --board watch --seed 1 --autoplay --ticks 2400";

#[test]
fn a_headless_run_saves_only_with_the_save_option() {
    let sandbox = Sandbox::new();
    sandbox.report(SCORING_ARGUMENTS);
    assert_eq!(sandbox.path("").read_dir().unwrap().count(), 0);

    let best = sandbox.report(&format!("{SCORING_ARGUMENTS} --save s"))["best"].clone();
    assert_ne!(best, 0);
    assert_eq!(sandbox.report("snake --board watch --save s")["best"], best);
    assert_eq!(sandbox.report("snake --board watch")["best"], 0);
}

#[test]
fn a_save_in_the_first_format_still_opens() {
    let sandbox = Sandbox::new();
    sandbox.write("s", FIXTURE);
    assert_eq!(sandbox.report("snake --board watch --save s")["best"], FIXTURE_BEST);
}

#[test]
fn a_replay_uses_its_embedded_save_and_writes_none() {
    let sandbox = Sandbox::new();
    sandbox.write("s", FIXTURE);
    let recorded = sandbox.report(&format!("{SCORING_ARGUMENTS} --save s --record r"));
    assert_ne!(sandbox.read("s"), FIXTURE);
    sandbox.write("s", FIXTURE);
    assert_eq!(sandbox.report("--script r --save s"), recorded);
    assert_eq!(sandbox.read("s"), FIXTURE);
    assert_eq!(sandbox.report("--script r --ticks 1")["best"], FIXTURE_BEST);
}

#[test]
fn an_invalid_save_file_is_rejected_and_unchanged() {
    let sandbox = Sandbox::new();
    for (contents, board, cause) in [
        (&b"my notes"[..], "watch", "not a Tiltcade save"),
        (&FIXTURE[..999], "watch", "damaged"),
        (FIXTURE, "esp32", "a save of watch"),
    ] {
        sandbox.write("s", contents);
        sandbox.assert_fails(&format!("--headless --board {board} --save s"), 2, &[cause]);
        assert_eq!(sandbox.read("s"), contents);
    }
}

#[test]
fn concurrent_simulators_merge_their_saves() {
    let sandbox = Sandbox::new();
    let start = |game| {
        let arguments = format!("{game} --board watch --seed 1 --autoplay --ticks 6000 --save s");
        let mut command = sandbox.command(&arguments);
        command.args(["--headless", "--json"]).stdout(Stdio::piped()).spawn().unwrap()
    };
    let children = ["maze", "maze", "snake"].map(start);
    let [_, _, snake] = children.map(|child| json(child.wait_with_output().unwrap()));
    assert_eq!(sandbox.report("snake --board watch --save s")["best"], snake["best"]);
    let count_victories = |options| {
        sandbox.report(&format!("maze --board watch {options}"))["state"]["victories"]
            .as_u64()
            .unwrap()
    };
    let victories_per_run = count_victories("--seed 1 --autoplay --ticks 6000");
    assert!(victories_per_run > 0);
    assert_eq!(count_victories("--save s"), 2 * victories_per_run);
}

#[test]
#[cfg(unix)]
fn a_full_disk_keeps_the_old_save_and_exits_1() {
    let sandbox = Sandbox::new();
    sandbox.write("s", FIXTURE);
    // A limit on the size of files fails a write halfway, as a full disk does.
    let mut command = sandbox.command_after("trap '' XFSZ; ulimit -f 1", SCORING_ARGUMENTS);
    let output = command.args(["--headless", "--save", "s"]).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot save to"));
    assert_eq!(sandbox.read("s"), FIXTURE);
}

#[test]
#[cfg(unix)]
fn a_kill_in_the_middle_of_saving_keeps_the_old_save_and_blocks_no_later_one() {
    let sandbox = Sandbox::new();
    sandbox.write("s", FIXTURE);
    // The kernel kills a process that writes past this limit, here while it holds the lock.
    let mut command = sandbox.command_after("ulimit -c 0; ulimit -f 1", SCORING_ARGUMENTS);
    let output = command.args(["--headless", "--save", "s"]).output().unwrap();
    assert_eq!(output.status.code(), None);
    assert!((1..FIXTURE.len()).contains(&sandbox.read(".s.new").len()));
    assert_eq!(sandbox.read("s"), FIXTURE);

    let best = sandbox.report(&format!("{SCORING_ARGUMENTS} --save s"))["best"].clone();
    assert_ne!(best, FIXTURE_BEST);
    assert_eq!(sandbox.report("snake --board watch --save s")["best"], best);
    assert!(!sandbox.path(".s.new").exists());
}

#[test]
fn a_full_store_is_reported() {
    let mut board = EmulatedBoard::new(Setup::new(&WATCH, 0));
    let mut key = 0;
    for record_length in [MAX_RECORD_LEN, 1] {
        while board.store().save(key, &vec![1; record_length], true) {
            key += 1;
        }
    }
    let sandbox = Sandbox::new();
    SaveFile::new(&sandbox.path("s"), &WATCH).update(|_| Ok(board.flash())).unwrap();
    sandbox.assert_fails(
        &format!("{SCORING_ARGUMENTS} --headless --save s"),
        0,
        &["warning", "Free space"],
    );

    // Another run may fill the file's store after this one has read it.
    let mut player = Player::new::<Snake>("watch", 1);
    player.autoplay_until(3600, |player| player.score() > 0).session().suspend().unwrap();
    let merged = player.session().merge_saves(&[], &board.flash());
    assert!(matches!(merged, Err(save::Error::StoreFull)));
}
