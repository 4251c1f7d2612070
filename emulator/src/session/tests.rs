use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use tiltcade::prelude::*;

use crate::recording::{Recorder, format_recording};
use crate::script::{Command, Key, Script, Step};
use crate::testing::{Player, boards};
use crate::{Panic, Report, Session, Totals};

/// Draws every input. It saves each action, and overloads the bus while the action is held.
#[derive(Clone, Debug, Default)]
struct Probe {
    ball: Point,
    actions: u32,
    overload_ticks: u32,
}

impl Game for Probe {
    const INFO: Info = Info::new("probe", Controls::Tilt).keeps_counters(1);

    fn new(_: &mut Round) -> Self {
        Self::default()
    }

    fn update(&mut self, input: &Input, round: &mut Round) {
        self.ball = round.screen().center() + input.tilt / 100;
        self.overload_ticks += u32::from(input.action.held_ticks() > 10);
        if input.action.is_just_pressed() {
            self.actions += 1;
            round.keep(&(read_lifetime_actions(round) + 1).to_le_bytes());
        }
        round.set_score(self.actions);
        assert!(self.actions < 500, "action limit exceeded");
    }

    fn draw(&self, canvas: &mut Canvas, round: &Round) {
        canvas.fill(
            round.screen().area(),
            [Color::BLACK, Color::BLUE][self.overload_ticks as usize % 2],
        );
        canvas.disc(self.ball, 5, Color::YELLOW);
        canvas.score(self.actions, Color::WHITE);
    }

    fn bot(&self, _: &Round) -> Intent {
        Intent { tilt: Point::new(12, -8) * DEGREE, ..Intent::default() }
    }

    fn report(&self, report: &mut dyn tiltcade::Report, round: &Round) {
        report.number("lifetime", read_lifetime_actions(round).into());
        report.point("ball", self.ball);
        report.grid("grid", Point::new(3, 2), &|cell| if cell.x == cell.y { '#' } else { '.' });
    }
}

fn read_lifetime_actions(round: &Round) -> u32 {
    round.notes().try_into().map_or(0, u32::from_le_bytes)
}

/// Inputs of every kind. Key `c` and the top left corner would only pause.
fn generate_random_steps(ticks: u32) -> Vec<Step> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(4);
    let step = |after| {
        let point = Point::new(rng.random_range(100..200), rng.random_range(100..200));
        let tilt = Command::Tilt((point - Point::new_equal(150)) * 60);
        let (press, release) = (Command::Press(Key::A), Command::Release(Key::A));
        let commands = [tilt, Command::Touch(point), Command::Lift, press, release];
        commands.get(rng.random_range(0..20)).map(|&command| Step { after, command })
    };
    (0..ticks).filter_map(step).collect()
}

/// Runs `steps` up to the tick `until`, and returns the report after each tick.
fn run_steps(session: &mut Session, steps: &[Step], until: u32) -> Vec<Report> {
    let ticks = session.ticks()..until;
    let tick = |after| {
        let due = steps.iter().filter(|step| step.after == after);
        due.for_each(|step| session.command(step.command));
        session.tick().unwrap();
        session.report()
    };
    ticks.map(tick).collect()
}

#[test]
fn rewinding_and_playing_the_same_inputs_gives_the_same_frames() {
    let steps = generate_random_steps(150);
    for board in boards() {
        let mut player = Player::new::<Probe>(board, 1);
        let session = player.session();
        let reports = run_steps(session, &steps, 150);
        let flash = session.flash().clone();
        for tick in [137, 90, 0] {
            session.rewind(tick).unwrap();
            for (replayed, original) in
                run_steps(session, &steps, 150).iter().zip(&reports[tick as usize..])
            {
                // A panel driver omits an address window that it has just set.
                assert!(replayed.totals.bus_bytes.abs_diff(original.totals.bus_bytes) <= 30);
                let totals = Totals { bus_bytes: original.totals.bus_bytes, ..replayed.totals };
                assert_eq!(
                    Report { totals, ..replayed.clone() },
                    *original,
                    "after rewinding to {tick}"
                );
            }
            assert!(*session.flash() == flash);
        }
    }
}

#[test]
fn a_rewind_after_an_hour_restores_the_same_frame() {
    const HOUR: u32 = 216_000;
    let mut steps = generate_random_steps(HOUR);
    steps.retain(|step| matches!(step.command, Command::Touch(_) | Command::Tilt(_)));
    for board in boards() {
        let mut player = Player::new::<Probe>(board, 1);
        let session = player.session();
        let observe_state = |session: &Session| (session.frame_hash(), session.report().state);
        let frames = [HOUR / 3 + 7, HOUR - 50, HOUR].map(|tick| {
            session.fast_forward(&steps, tick).unwrap();
            (tick, observe_state(session))
        });
        for (tick, expected) in frames.into_iter().rev() {
            session.rewind(tick).unwrap();
            session.catch_up().unwrap();
            assert_eq!(observe_state(session), expected, "{board}, tick {tick}");
        }
    }
}

#[test]
fn skipping_the_drawing_changes_nothing_else() {
    let steps = generate_random_steps(150);
    for board in boards() {
        let [mut slow, mut fast] = [(); 2].map(|()| Player::new::<Probe>(board, 1));
        run_steps(slow.session(), &steps, 150);
        slow.session().catch_up().unwrap();
        fast.session().fast_forward(&steps, 150).unwrap();
        assert_eq!(fast.report().frame_hash, slow.report().frame_hash, "{board}");
    }
}

#[test]
fn the_recording_follows_a_rewind() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut player = Player::new::<Probe>("watch", 1);
    let session = player.session();
    let mut recorder = Recorder::start(file.reopen().unwrap(), session, "test").unwrap();
    run_steps(session, &generate_random_steps(200), 200);
    recorder.append_inputs(session).unwrap();
    let undone = session.rewind(70).unwrap();
    assert!(!undone.is_empty());
    recorder.truncate(&undone).unwrap();
    run_steps(session, &[Step { after: 70, command: Command::Tilt(Point::new(-900, 0)) }], 90);
    recorder.finish(session).unwrap();

    let script = Script::open(file.path()).unwrap();
    let replay =
        run_steps(Player::new::<Probe>("watch", 1).session(), script.steps(), script.length());
    assert_eq!(replay.last(), Some(&session.report()));
    assert_eq!(script.header.hash, Some(session.frame_hash()));
}

#[test]
fn a_slow_bus_drops_frames_but_no_ticks() {
    let mut player = Player::new::<Probe>("esp32", 1);
    let before = player.script("0 press a").report().totals;
    let after = player.wait(100).assert_panel_is_right().report().totals;
    // A whole frame takes 31 ms at 40 MHz, so almost every second frame is dropped.
    let (dropped, missed) = (
        after.dropped_frames - before.dropped_frames,
        after.missed_in_play - before.missed_in_play,
    );
    assert!(dropped > 20 && missed > 20 && dropped + missed <= 100, "{dropped}, {missed}");
    assert!(player.game::<Probe>().overload_ticks > 140);
}

#[test]
fn taps_shorter_than_a_tick_are_not_lost() {
    for board in boards() {
        let tap =
            if board == "tab5" { "0 touch 200 200\n0 lift\n" } else { "0 press a\n0 release a\n" };
        assert_eq!(Player::new::<Probe>(board, 1).script(&tap.repeat(10)).score(), 10, "{board}");
    }
}

#[test]
fn the_bot_steers_through_every_boards_own_inputs() {
    for board in boards() {
        let mut player = Player::new::<Probe>(board, 1);
        let center = player.autoplay(90).session().board().screen.center();
        let error = (player.game::<Probe>().ball - center - Point::new(12, -8)).abs();
        assert!(error.x <= 2 && error.y <= 2, "{board}: {error:?}");
        assert_eq!(player.report().state["grid"], serde_json::json!(["#..", ".#."]));
    }
}

#[test]
fn a_panic_is_an_error_with_its_location_until_a_rewind() {
    let script: Script = "0 press a\n0 release a\n".repeat(500).parse().unwrap();
    let mut player = Player::new::<Probe>("esp32", 1);
    let session = player.session();
    let panic = session.fast_forward(script.steps(), 3000).unwrap_err();
    let Panic { message, location, tick, .. } = &panic;
    assert_eq!((message.as_str(), *tick), ("action limit exceeded", session.ticks()));
    assert!(location.starts_with(file!()), "{location}");
    assert_eq!(session.tick(), Err(panic.clone()));
    session.rewind(tick - 1).unwrap();
    assert_eq!(session.report().score, 499);
    assert_eq!(session.tick().unwrap_err().to_string(), panic.to_string());
}

#[test]
fn merging_saves_keeps_the_changes_of_both_runs() {
    for board in boards() {
        let start = |flash: &[u8]| Player::with::<Probe>(board, |setup| setup.flash = flash.into());
        let play_and_merge = |before: &[u8], actions, theirs: &[u8]| {
            let mut player = start(before);
            (0..actions).for_each(|_| _ = player.act());
            player.session().suspend().unwrap();
            player.session().merge_saves(before, theirs).unwrap()
        };
        let shared = play_and_merge(&[], 1, &[]);
        let first = play_and_merge(&shared, 5, &shared);
        let report = start(&play_and_merge(&shared, 3, &first)).report();
        assert_eq!(
            (report.best, report.state["lifetime"].as_u64()),
            (5, Some(1 + 5 + 3)),
            "{board}"
        );
    }
}

#[test]
fn the_panel_equals_a_full_redraw_on_every_board() {
    let steps = generate_random_steps(60);
    for board in boards() {
        let mut player = Player::new::<Probe>(board, 1);
        for tick in (10..=60).step_by(10) {
            run_steps(player.session(), &steps, tick);
            player.assert_panel_is_right();
        }
    }
}

#[test]
fn buttons_work_by_touch_or_keys_and_only_saves_survive_a_power_cycle() {
    for board in ["esp32", "watch"] {
        let mut player = Player::new::<Probe>(board, 1);
        player.act().act();
        if board == "watch" {
            player.tap_key(Key::C)
        } else {
            player.tap_button("Pause")
        };
        assert_eq!(player.status(), Status::Paused);
        assert_eq!(player.tap_button("restart").status(), Status::Ready);
        assert_eq!((player.power_cycle().score(), player.best()), (0, 2));
    }
}

#[test]
fn a_script_plays_until_its_queue_is_empty() {
    let mut player = Player::new::<Probe>("watch", 1);
    assert_eq!(player.script(&"0 press a\n0 release a\n".repeat(100)).score(), 100);
}

#[test]
fn a_rewind_into_a_queue_delivers_the_remaining_inputs_once() {
    let script: Script =
        "0 press a\n0 tilt 1 0\n0 release a\n0 tilt 0 0\n".repeat(50).parse().unwrap();
    let mut player = Player::new::<Probe>("watch", 1);
    for tick in [0, 95, 31, 1] {
        player.session().rewind(tick).unwrap();
        player.session().fast_forward(script.steps(), script.length()).unwrap();
        assert_eq!(player.score(), 50, "after rewinding to {tick}");
    }
}

#[test]
fn a_held_key_is_down_from_power_on_until_its_release() {
    let mut player = Player::new::<Probe>("watch", 1);
    player.script("held b\n500 release b");
    let session = player.session();
    assert_eq!(session.inputs(), [Step { after: 30, command: Command::Release(Key::B) }]);
    let recording: Script = format_recording(session, "test").parse().unwrap();
    assert_eq!(recording.header.held_keys(), [false, true, false]);

    for (tick, is_down) in [(31, false), (30, true), (1, true)] {
        session.rewind(tick).unwrap();
        assert_eq!(session.reading().keys, [false, is_down, false], "tick {tick}");
    }
    session.rewind(0).unwrap();
    assert_eq!(session.world().keys[1], crate::Key { is_down: true, edge: None });

    assert!(player.power_cycle().wait(1).session().reading().keys[1]);
    player.command(Command::Release(Key::B));
    assert!(!player.power_cycle().wait(1).session().reading().keys[1]);
}

#[test]
fn a_held_key_that_the_board_lacks_is_not_recorded() {
    let mut player = Player::with::<Probe>("esp32", |setup| setup.held_keys = [true; 3]);
    let recording: Script = format_recording(player.session(), "test").parse().unwrap();
    assert_eq!(recording.header.held_keys(), [true, false, false]);
}

#[test]
#[should_panic(expected = "`held` applies at power-on, but 1 ticks")]
fn a_held_line_after_the_first_tick_fails_the_test() {
    Player::new::<Probe>("watch", 1).wait(1).script("held a");
}
