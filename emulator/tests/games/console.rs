//! The launcher, pause, settings and saves.

use tiltcade::console::Library;
use tiltcade::games::{Arcade, Flappy};
use tiltcade::input::DEGREE;
use tiltcade::prelude::*;
use tiltcade_emulator::script::Command;
use tiltcade_emulator::testing::{Key, Player, boards};

use crate::{assert_golden, pause};

pub fn find_button(player: &Player, label: &str) -> Option<Rect> {
    let report = serde_json::to_value(player.report()).unwrap();
    let [x, y, width, height] = serde_json::from_value(report["buttons"][label].clone()).ok()?;
    Some(Rect::new(x, y, width, height))
}

pub fn get_open_game(player: &mut Player) -> Option<&'static str> {
    player.session().program().info().map(|info| info.name)
}

fn get_tilt_degrees(player: &mut Player) -> Point {
    (player.session().program().input().tilt + Point::new_equal(90 * DEGREE + DEGREE / 2)) / DEGREE
        - Point::new_equal(90)
}

#[test]
fn every_game_can_be_opened_paused_resumed_and_left_on_every_board() {
    for board in boards() {
        let mut player = Player::new::<Arcade>(board, 1);
        for game in Arcade::GAMES {
            player
                .tap_button(game.name)
                .autoplay_until(600, |player| player.status() == Status::Playing);
            assert_eq!(get_open_game(&mut player), Some(game.name));
            player.hold(Intent::default()).wait(4);
            pause(&mut player);
            let before = player.report().state;
            assert_eq!(
                player.wait(120).report().state,
                before,
                "{} on {board} moves while paused",
                game.name
            );
            assert_eq!(player.tap_button("resume").status(), Status::Playing);
            pause(&mut player);
            player.tap_button("quit").wait(4).assert_panel_is_right();
            assert_eq!((get_open_game(&mut player), player.status()), (None, Status::Menu));
        }
    }
}

pub fn hold_key_a(player: &mut Player) -> &mut Player {
    player.command(Command::Press(Key::A)).wait(40).command(Command::Release(Key::A))
}

#[test]
fn launcher_is_usable_with_one_key() {
    let mut player = Player::new::<Arcade>("esp32", 1);
    hold_key_a(player.tap_key(Key::A));
    assert_eq!((get_open_game(&mut player), player.status()), (Some("snake"), Status::Ready));
}

#[test]
fn an_input_that_is_still_held_never_skips_the_result() {
    for (game, board) in
        [("flappy", "esp32"), ("dino", "watch"), ("snake", "tab5"), ("maze", "f429-disco")]
    {
        let mut player = Player::new::<Arcade>(board, 1);
        player
            .tap_button(game)
            .wait(4)
            .hold(Intent { action: true, ..Intent::toward(Direction::Up) });
        player.wait_until(1200, |player| player.status() == Status::Lost).wait(600);
        assert_eq!(player.status(), Status::Lost, "{game}");
        assert_ne!(player.hold(Intent::default()).wait(30).act().status(), Status::Lost, "{game}");
    }
}

#[test]
fn best_score_and_language_survive_a_power_cycle() {
    for board in boards() {
        let mut player = Player::new::<Arcade>(board, 1);
        player
            .tap_button("settings")
            .tap_button("language")
            .tap_button("back")
            .tap_button("flappy");
        player.autoplay_until(3600, |player| player.score() == 2).hold(Intent::default());
        let best = player.wait_until(600, |player| player.status() == Status::Lost).best();
        player.power_cycle().wait(1).tap_button("flappy");
        assert_eq!((player.best(), player.report().lang), (best, "zh"), "{board}");
    }
}

#[test]
fn neutral_pose_is_set_on_leaving_the_launcher_and_by_set_level() {
    for board in ["f429-disco", "tab5", "watch"] {
        let mut player = Player::new::<Arcade>(board, 1);
        player.steer(10, 35).wait(60).tap_button("snake").wait(60);
        assert_eq!(
            (get_tilt_degrees(&mut player), player.status()),
            (Point::zero(), Status::Ready),
            "{board}"
        );
        let error = get_tilt_degrees(player.steer(10, 10).wait(30)) - Point::new(0, -25);
        assert!(error.x.abs() <= 1 && error.y.abs() <= 1, "{board}: {error}");
        pause(&mut player);
        assert_eq!(
            get_tilt_degrees(player.tap_button("set level").wait(60)),
            Point::zero(),
            "{board}"
        );
    }
}

#[test]
fn test_screen_corrections_persist_across_a_power_cycle() {
    let mut player = Player::new::<Arcade>("tab5", 1);
    let plain = player.wait(1).session().pixels().to_vec();
    player.tap_button("settings").tap_button("test screen");
    for label in ["mirror", "mirror", "mirror", "colours", "axes", "axes", "axes", "axes", "axes"] {
        player.tap_button(label);
    }
    let swap = |color: &Color| Color::new(color.b(), color.g(), color.r());
    let expected: Vec<_> = plain.iter().rev().map(swap).collect();
    assert!(player.power_cycle().wait(1).session().pixels() == expected);
    assert_eq!(get_tilt_degrees(player.steer(20, 5).wait(30)), Point::new(5, -20));
}

#[test]
fn touch_calibration_corrects_mirroring_and_rejects_degenerate_points() {
    let mut player = Player::new::<Arcade>("f103-elite", 1);
    let mirrored = |x, y| Point::new(239 - x, y);
    player.tap_button("settings").tap_button("calibrate touch");
    for _ in 0..4 {
        player.tap(Point::new(100, 100));
    }
    assert_eq!(find_button(&player, "back"), None, "calibration must restart");
    for (x, y) in [(30, 40), (210, 40), (30, 280), (210, 280)] {
        player.tap(mirrored(x, y));
    }
    player.power_cycle().wait(1).tap(mirrored(60, 5));
    let error = player.session().program().input().pointer - Point::new(60, 5);
    assert!(error.x.abs() <= 3 && error.y.abs() <= 3, "{error}");
}

#[test]
fn an_image_of_one_game_starts_in_it_and_still_has_the_settings() {
    let mut player = Player::new::<Flappy>("esp32", 1);
    assert_eq!(player.wait(1).status(), Status::Ready);
    player.tap_button("pause").tap_button("quit").tap_button("settings");
    assert!(
        find_button(&player, "calibrate touch").is_some()
            && find_button(&player, "test screen").is_some()
    );
}

#[test]
fn the_watch_can_be_switched_off() {
    let mut player = Player::new::<Arcade>("watch", 1);
    assert!(player.wait(1).session().emulated().is_powered());
    assert!(!player.tap_button("switch off").session().emulated().is_powered());
}

#[derive(Clone, Debug)]
struct Jackpot;

impl Game for Jackpot {
    const INFO: Info = Info::new("jackpot", Controls::Action);

    fn new(_: &mut Round) -> Self {
        Self
    }

    fn update(&mut self, _: &Input, round: &mut Round) {
        round.add_score(u32::MAX / 2);
        if round.ticks() == 3 {
            round.win();
        }
    }

    fn draw(&self, canvas: &mut Canvas, round: &Round) {
        canvas.score(round.score(), Color::WHITE);
    }
}

#[test]
fn score_saturates_and_is_saved() {
    let mut player = Player::new::<Jackpot>("watch", 1);
    player.act().wait(9).assert_panel_is_right();
    assert_eq!((player.score(), player.power_cycle().best()), (u32::MAX, u32::MAX));
}

#[test]
fn long_scores_on_the_result_screen_are_neither_cut_nor_shrunk() {
    for board in ["watch", "f429-disco"] {
        assert_golden(Player::new::<Jackpot>(board, 1).act());
    }
}
