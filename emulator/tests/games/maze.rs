use tiltcade::games::Maze;
use tiltcade::input::DEGREE;
use tiltcade::{Game, Point, TICKS_PER_SECOND as SECOND};
use tiltcade_emulator::testing::{Player, Status, boards};
use tiltcade_emulator::{board_named, script::Command};

use crate::{ONE_BOARD_PER_SCREEN_SIZE, assert_golden, assert_within_bus_budget, change_settings};

const DEFAULT_BOARD: &str = "f429-disco";
const START: Point = Point::new(24, 24);

fn get_ball(player: &Player) -> Point {
    player.game::<Maze>().ball()
}

fn get_counters(player: &Player) -> [i64; 2] {
    ["victories", "failures"].map(|name| player.report().state[name].as_i64().unwrap())
}

/// Returns a direction that is open for two cells from the start.
fn find_open_direction(player: &Player) -> Point {
    let east_cell = player.report().state["grid"][1].as_str().unwrap().as_bytes()[2];
    if east_cell == b'.' { Point::new(1, 0) } else { Point::new(0, 1) }
}

#[test]
fn a_tilt_starts_the_round_and_rolls_the_ball_fifty_pixels_a_second() {
    for seed in 0..4 {
        let mut player = Player::new::<Maze>(DEFAULT_BOARD, seed);
        assert_eq!((player.wait(SECOND).status(), get_ball(&player)), (Status::Ready, START));
        let direction = find_open_direction(&player);
        let before = get_ball(player.steer(20 * direction.x, 20 * direction.y).wait(6));
        assert_eq!(get_ball(player.wait(SECOND / 2)) - before, direction * 25);
        assert_eq!(player.status(), Status::Playing);
    }
}

#[test]
fn ball_does_not_drift_in_ten_stationary_minutes() {
    for seed in 0..3 {
        let mut player = Player::new::<Maze>(DEFAULT_BOARD, seed);
        player.act();
        for _ in 0..600 {
            assert_eq!((player.wait(SECOND).status(), get_ball(&player)), (Status::Playing, START));
        }
    }
}

#[test]
fn a_tilt_held_for_ten_seconds_still_reads_as_that_tilt_and_level_as_level() {
    for seed in 0..8 {
        let mut player = Player::new::<Maze>(DEFAULT_BOARD, seed);
        change_settings(&mut player, &["walls"]);
        for (right, down, ticks) in [(-12, -7, 10 * SECOND + 10), (0, 0, SECOND)] {
            let tilt = player.steer(right, down).wait(ticks).session().program().input().tilt;
            let error = tilt - Point::new(right, down) * DEGREE;
            assert!(error.x.abs() < DEGREE && error.y.abs() < DEGREE, "seed {seed}: {tilt}");
            assert_eq!(player.status(), Status::Playing);
        }
        // The ball has stopped in the corner.
        assert_eq!(get_ball(player.wait(SECOND)), Point::new(19, 19));
    }
}

#[test]
fn hand_tremor_never_starts_a_round() {
    for seed in 0..3 {
        let mut session =
            crate::soak::start(&Maze::INFO, board_named(DEFAULT_BOARD).unwrap(), seed);
        for tick in 0..300 * SECOND {
            session.command(Command::Tilt(crate::soak::compute_hand_motion(tick)));
            session.skip().unwrap();
            assert_eq!(session.program().status(), Status::Ready, "seed {seed}, tick {tick}");
        }
    }
}

#[test]
fn the_report_gives_the_tilt_in_degrees() {
    let [x, y] = Player::new::<Maze>(DEFAULT_BOARD, 1).steer(12, -7).wait(SECOND).report().tilt;
    assert!((x - 12.0).abs() < 0.3 && (y + 7.0).abs() < 0.3, "{x}, {y}");
}

#[test]
fn wall_collision_loses_and_only_a_new_tilt_restarts() {
    let mut player = Player::new::<Maze>(DEFAULT_BOARD, 1);
    let first = player.report().state["grid"].clone();
    assert_eq!(player.steer(-20, 0).wait(5 * SECOND).status(), Status::Lost);
    assert_eq!(get_counters(&player), [0, 1]);
    player.steer(0, 0).wait(SECOND).steer(-20, 0).wait(SECOND);
    assert_eq!((player.status(), get_ball(&player)), (Status::Ready, START));
    assert_ne!(player.report().state["grid"], first);
    let level_prompt_hash = player.session().frame_hash();
    assert_ne!(player.steer(0, 0).wait(SECOND).session().frame_hash(), level_prompt_hash);
    assert_eq!(player.steer(5, 5).wait(4).status(), Status::Playing);
}

#[test]
fn counters_and_streak_survive_a_power_cut() {
    let mut player = Player::new::<Maze>(DEFAULT_BOARD, 1);
    player.steer(-20, 0).wait(SECOND);
    player.autoplay_until(120 * SECOND, |player| player.score() == 2).wait(1).power_cycle();
    assert_eq!((get_counters(&player), player.score(), player.best()), ([2, 1], 2, 2));
}

#[test]
fn twisting_moves_the_ball_only_while_the_board_turns() {
    let mut player = Player::new::<Maze>(DEFAULT_BOARD, 1);
    change_settings(&mut player, &["steer"]);
    let direction = find_open_direction(&player);
    // 60 degrees take a fifth of a second.
    let rolled =
        get_ball(player.steer(60 * direction.x, 60 * direction.y).wait(2 * SECOND)) - START;
    assert!((9..=11).any(|pixels| rolled == direction * pixels), "{rolled}");
}

#[test]
fn the_bot_wins_on_every_board_under_every_setting() {
    for board in boards() {
        for settings in [&[][..], &["walls"], &["steer"], &["steer", "walls"]] {
            let mut player = Player::new::<Maze>(board, 2);
            change_settings(&mut player, settings);
            player.autoplay_until(90 * SECOND, |player| player.status().is_over());
            assert_eq!(player.status(), Status::Won, "{board}, {settings:?}");
            assert_eq!(player.assert_panel_is_right().report().totals.missed_in_play, 0);
        }
    }
}

#[test]
fn play_is_within_the_bus_budget_on_serial_panels() {
    for board in ["watch", "esp32"] {
        assert_within_bus_budget(Player::new::<Maze>(board, 4).wait(SECOND), 60 * SECOND);
    }
}

#[test]
fn play_matches_the_golden_on_every_screen() {
    for board in ONE_BOARD_PER_SCREEN_SIZE {
        let mut player = Player::new::<Maze>(board, 3);
        change_settings(&mut player, &["walls"]);
        assert_golden(player.autoplay(7 * SECOND));
    }
}
