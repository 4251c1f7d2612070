//! The console's behaviour under chip faults.

use tiltcade::games::{Arcade, Flappy, Gomoku, Maze, Snake};
use tiltcade::input::DEGREE;
use tiltcade::prelude::*;
use tiltcade_emulator::boards::Faults;
use tiltcade_emulator::testing::{Key, Player};

use crate::console::{find_button, get_open_game, hold_key_a};

fn inject_faults(player: &mut Player, faults: Faults) -> &mut Player {
    player.session().set_faults(faults);
    player
}

fn get_max_tilt(player: &mut Player) -> i32 {
    let tilt = player.session().program().input().tilt;
    tilt.x.abs().max(tilt.y.abs())
}

const NO_SENSOR: fn() -> Faults = || Faults { no_motion_chip: true, ..Faults::default() };
const NO_TOUCH: fn() -> Faults = || Faults { no_touch_chip: true, ..Faults::default() };

#[test]
fn play_pauses_on_sensor_disconnect_and_resumes_after_reconnect() {
    for board in ["f429-disco", "tab5", "watch"] {
        let mut player = Player::new::<Snake>(board, 1);
        inject_faults(player.act(), NO_SENSOR()).wait(20);
        assert_eq!(player.status(), Status::Paused, "{board}");
        inject_faults(&mut player, Faults::default())
            .wait(300)
            .tap_button("resume")
            .steer(0, 25)
            .wait(30);
        assert_eq!(player.report().state["direction"], "down", "{board}");
    }
}

#[test]
fn without_its_sensor_a_board_steers_by_touch() {
    let mut player = Player::new::<Snake>("tab5", 1);
    inject_faults(&mut player, NO_SENSOR()).wait(20).script("0 touch 600 400\n100 touch 600 300");
    assert_eq!(player.report().state["direction"], "up");
}

#[test]
fn with_one_key_and_no_touch_flappy_plays_and_snake_does_not_start() {
    let mut player = Player::new::<Arcade>("esp32", 1);
    inject_faults(&mut player, NO_TOUCH()).wait(20).tap_key(Key::A);
    assert_eq!(hold_key_a(&mut player).tap_key(Key::A).status(), Status::Ready);
    assert_eq!(hold_key_a(&mut player).status(), Status::Paused);
    assert_eq!(find_button(&player, "resume"), None);
    assert_eq!(get_open_game(hold_key_a(player.tap_key(Key::A))), None);

    let mut player = Player::new::<Flappy>("esp32", 1);
    inject_faults(&mut player, NO_TOUCH())
        .wait(20)
        .autoplay_until(3600, |player| player.score() == 3);
}

#[test]
fn gyroscope_bias_drift_is_tracked() {
    let mut player = Player::new::<Maze>("f429-disco", 1);
    for second in 0..300 {
        inject_faults(
            &mut player,
            Faults { gyro_drift: Point::new(second * 20, second * -10), ..Faults::default() },
        )
        .wait(60);
    }
    assert_eq!(player.status(), Status::Ready);
    assert!(get_max_tilt(&mut player) < DEGREE);
}

#[test]
fn a_saturated_gyroscope_pauses_play_and_is_levelled_again() {
    let mut player = Player::new::<Snake>("f429-disco", 1);
    inject_faults(player.act(), Faults { gyro_saturated: true, ..Faults::default() }).wait(20);
    assert_eq!(player.status(), Status::Paused);
    inject_faults(&mut player, Faults::default()).wait(120);
    assert!(get_max_tilt(&mut player) < DEGREE);
    assert_eq!(player.tap_button("resume").status(), Status::Playing);
}

#[test]
fn stray_touches_place_no_stone() {
    for board in ["f103-elite", "f429-disco", "tab5", "esp32"] {
        let mut player = Player::new::<Gomoku>(board, 1);
        player.wait(1).tap_button("two players");
        inject_faults(&mut player, Faults { stray_touches: true, ..Faults::default() }).wait(3600);
        assert_eq!(
            (player.status(), &player.report().state["moves"]),
            (Status::Playing, &0.into()),
            "{board}"
        );
    }
}
