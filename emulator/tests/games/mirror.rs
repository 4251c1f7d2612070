//! Touch under the Mirror setting and after a wrong calibration.

use tiltcade::games::{Arcade, Flappy, Gomoku, Snake};
use tiltcade::prelude::*;
use tiltcade_emulator::script::Command;
use tiltcade_emulator::testing::Player;

use crate::console::find_button;
use crate::storage::{create_flash, encode_record};

const TOUCH_BOARDS: [&str; 4] = ["tab5", "f429-disco", "f103-elite", "esp32"];

fn mirror_point(point: Point, mirror: u8, screen: Screen) -> Point {
    Point::new(
        [point.x, screen.width - 1 - point.x][usize::from(mirror & 1)],
        [point.y, screen.height - 1 - point.y][usize::from(mirror >> 1)],
    )
}

/// Taps where the scene's `point` appears, when the picture is mirrored by `mirror` in all.
fn tap_visible(player: &mut Player, point: Point, mirror: u8) {
    let screen = player.session().board().screen;
    player.tap(mirror_point(point, mirror, screen));
}

fn compute_crosses(screen: Screen) -> [Point; 4] {
    let (left, top) = (screen.width / 8, screen.height / 8);
    let (right, bottom) = (screen.width - left, screen.height - top);
    [(left, top), (right, top), (left, bottom), (right, bottom)].map(Point::from)
}

fn tap_crosses(player: &mut Player, mirror: u8) {
    for cross in compute_crosses(player.session().board().screen) {
        tap_visible(player, cross, mirror);
    }
}

fn hold_finger(player: &mut Player) -> &mut Player {
    player.command(Command::Touch(Point::new(100, 12))).wait(300).command(Command::Lift)
}

/// Checks a point in the heading, where no page has a button.
#[track_caller]
fn assert_touch_matches(player: &mut Player, mirror: u8) {
    let expected = Point::new(70, 12);
    tap_visible(player, expected, mirror);
    let error = player.session().program().input().pointer - expected;
    let board = player.session().board().name;
    assert!(error.x.abs() <= 6 && error.y.abs() <= 6, "{board}, mirror {mirror}: off by {error}");
}

/// The panel itself mirrors the picture by `panel_mirror`, and its touch layer does not.
#[test]
fn touch_follows_every_mirror_value_on_correct_and_mirrored_panels() {
    for board in TOUCH_BOARDS {
        let mut reference = Player::new::<Arcade>(board, 1);
        let route = ["settings", "test screen", "mirror"].map(|label| {
            let center = find_button(&reference, label).unwrap().center();
            reference.tap_button(label);
            center
        });
        // The Mirror value at which the player calibrates. A correct panel needs none.
        let cases =
            [(0, None), (0, Some(0)), (0, Some(2)), (1, Some(0)), (2, Some(0)), (3, Some(0))];
        for (panel_mirror, calibrated_at) in cases {
            let mut player = Player::new::<Arcade>(board, 1);
            for setting in [0, 1, 2, 3, 0] {
                let mirror = setting ^ panel_mirror;
                if calibrated_at == Some(setting) {
                    tap_crosses(hold_finger(&mut player), mirror);
                }
                assert_touch_matches(&mut player, mirror);
                route.iter().for_each(|&point| tap_visible(&mut player, point, mirror));
                assert_touch_matches(&mut player, ((setting + 1) % 4) ^ panel_mirror);
                player.power_cycle();
            }
        }
    }
}

#[test]
fn save_without_a_reference_mirror_gives_correct_touch() {
    for (board, mirror) in
        TOUCH_BOARDS.into_iter().flat_map(|board| [1, 2, 3].map(|it| (board, it)))
    {
        let screen = Player::new::<Arcade>(board, 1).session().board().screen;
        let start = |notes: &[u8]| {
            let flash = create_flash(board, &[("", encode_record(0, [0, mirror, 0, 0], notes))]);
            Player::with::<Arcade>(board, |setup| setup.flash = flash)
        };
        let points = compute_crosses(screen).map(|cross| mirror_point(cross, mirror, screen));
        let coordinates = points[..3].iter().flat_map(|point| [point.x as i16, point.y as i16]);
        let calibration: Vec<_> = coordinates.flat_map(i16::to_le_bytes).collect();
        assert_touch_matches(&mut start(&calibration), mirror);
        // With a key, the value was kept because it cancels the panel's own mirroring.
        assert_touch_matches(&mut start(&[]), if board == "tab5" { mirror } else { 0 });
    }
}

#[test]
fn resetting_mirror_in_an_uncalibrated_save_without_a_reference_gives_correct_touch() {
    let board = "f103-elite";
    let mut reference = Player::new::<Arcade>(board, 1);
    let route = ["settings", "test screen", "mirror"].map(|label| {
        let center = find_button(&reference, label).unwrap().center();
        reference.tap_button(label);
        center
    });
    for saved_mirror in 1..4 {
        let flash = create_flash(board, &[("", encode_record(0, [0, saved_mirror, 0, 0], &[]))]);
        let mut player = Player::with::<Arcade>(board, |setup| setup.flash = flash);
        // Touch is not mirrored until the first change.
        route.iter().for_each(|&point| tap_visible(&mut player, point, 0));
        for mirror in saved_mirror + 1..4 {
            assert_touch_matches(&mut player, mirror);
            tap_visible(&mut player, route[2], mirror);
        }
        assert_touch_matches(&mut player, 0);
        assert_touch_matches(player.power_cycle(), 0);
    }
}

#[test]
fn holding_a_finger_recovers_from_a_calibration_that_reaches_no_button() {
    // Every touch maps to the top left corner.
    let calibration = [1300_i16, 800, 1500, 800, 1300, 1500].map(i16::to_le_bytes);
    for board in TOUCH_BOARDS {
        let record = encode_record(0, [0; 4], calibration.as_flattened());
        let mut player = Player::with::<Arcade>(board, |setup| {
            setup.flash = create_flash(board, &[("", record)])
        });
        assert_eq!(find_button(player.tap_button("settings"), "back"), None, "{board}");
        tap_crosses(hold_finger(&mut player), 0);
        assert!(
            find_button(player.power_cycle().tap_button("settings"), "back").is_some(),
            "{board}"
        );
    }
}

#[test]
fn long_touch_in_a_game_does_not_open_calibration() {
    let mut player = Player::new::<Flappy>("tab5", 1);
    assert_eq!(hold_finger(&mut player).status(), Status::Lost);
}

#[test]
fn bots_play_under_every_mirror_value() {
    for mirror in 1..4 {
        let flash = create_flash("esp32", &[("", encode_record(0, [0, mirror, 0, 0], &[0; 13]))]);
        Player::with::<Snake>("esp32", |setup| setup.flash = flash.clone())
            .autoplay_until(3600, |player| player.score() == 3);
        Player::with::<Gomoku>("esp32", |setup| setup.flash = flash)
            .autoplay_until(3600, |player| player.report().state["moves"] == 4);
    }
}
