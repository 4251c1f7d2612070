use tiltcade::games::Dino;
use tiltcade_emulator::testing::{Key, Player, Status};

use crate::{ONE_BOARD_PER_SCREEN_SIZE, assert_golden, assert_within_bus_budget, pause};

fn get_height(player: &Player) -> i64 {
    player.report().state["height"].as_i64().unwrap()
}

#[test]
fn play_is_within_the_bus_budget_at_every_speed() {
    for (board, half_minutes) in [("watch", 6), ("esp32", 6), ("esp32c3", 1)] {
        let mut player = Player::new::<Dino>(board, 11);
        player.autoplay_until(120, |player| player.status() == Status::Playing);
        for _ in 0..half_minutes {
            assert_within_bus_budget(&mut player, 1800);
        }
        assert!(player.score() >= 300 * half_minutes, "the bot was hit on {board}");
    }
}

#[test]
fn the_action_key_jumps_28_pixels_and_lands_a_second_later() {
    let mut player = Player::new::<Dino>("watch", 7);
    assert_eq!(player.tap_key(Key::B).status(), Status::Ready);
    player.tap_key(Key::A);
    assert_eq!(get_height(player.wait(22)), 28);
    assert!(get_height(player.wait(29)) > 0);
    assert_eq!((get_height(player.wait(1)), player.score()), (0, 10));
}

#[test]
fn resume_press_does_not_jump() {
    let mut player = Player::new::<Dino>("watch", 7);
    pause(player.act().wait(60)).tap_button("resume");
    assert_eq!((player.status(), get_height(&player)), (Status::Playing, 0));
}

#[test]
fn game_over_ignores_presses_for_one_second() {
    let mut player = Player::new::<Dino>("watch", 7);
    player.act().wait_until(200, |player| player.status() == Status::Lost);
    let score = player.score();
    for _ in 0..7 {
        assert_eq!(player.act().status(), Status::Lost);
    }
    assert_eq!(player.wait(8).act().status(), Status::Playing);
    assert_eq!(player.power_cycle().best(), score);
}

#[test]
fn play_matches_the_golden_on_every_screen() {
    for (board, seed) in ONE_BOARD_PER_SCREEN_SIZE.into_iter().zip([1, 5, 1, 2]) {
        assert_golden(Player::new::<Dino>(board, seed).autoplay(255));
    }
}
