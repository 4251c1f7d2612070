use serde_json::json;
use tiltcade::TICKS_PER_SECOND as SECOND;
use tiltcade::games::Snake;
use tiltcade_emulator::testing::{Player, Status, boards};

use crate::{ONE_BOARD_PER_SCREEN_SIZE, assert_golden, assert_within_bus_budget, change_settings};

const DEFAULT_BOARD: &str = "tab5";

fn get_direction(player: &Player) -> String {
    player.report().state["direction"].as_str().unwrap().into()
}

#[test]
fn snake_starts_at_the_center_and_moves_five_cells_per_second() {
    let mut player = Player::new::<Snake>(DEFAULT_BOARD, 1);
    let state = player.wait(SECOND).report().state;
    assert_eq!((&state["size"], &state["head"]), (&json!([128, 72]), &json!([64, 36])));
    player.steer(25, 0).wait_until(SECOND, |player| player.status() == Status::Playing);
    assert_eq!(player.wait(2 * SECOND).report().state["head"], json!([74, 36]));
}

#[test]
fn tilt_above_the_threshold_turns_along_the_dominant_axis() {
    let mut player = Player::new::<Snake>(DEFAULT_BOARD, 1);
    player.act();
    for (right, down, expected) in
        [(0, 16, "right"), (0, 19, "down"), (0, -30, "down"), (-32, -24, "left"), (-24, -32, "up")]
    {
        assert_eq!(get_direction(player.steer(right, down).wait(SECOND)), expected);
    }
}

#[test]
fn only_a_new_tilt_restarts_the_round() {
    for board in boards() {
        let mut player = Player::new::<Snake>(board, 1);
        player.steer(0, -25).wait_until(10 * SECOND, |player| player.status() == Status::Lost);
        for _ in 0..3 * SECOND {
            assert_eq!(player.wait(1).status(), Status::Lost, "{board}");
        }
        player.steer(0, 0).wait(SECOND / 2).steer(0, 25).wait(SECOND / 2);
        assert_eq!(
            (player.status(), &*get_direction(&player)),
            (Status::Playing, "down"),
            "{board}"
        );
    }
}

#[test]
fn bot_scores_at_maximum_speed_on_every_board() {
    for board in boards() {
        let mut player = Player::new::<Snake>(board, 2);
        change_settings(&mut player, &["cells", "speed", "speed"]);
        player.autoplay_until(120 * SECOND, |player| {
            player.score() == 12 || player.status().is_over()
        });
        assert_eq!(player.status(), Status::Playing, "{board}");
        assert_eq!(player.game::<Snake>().length(), 13);
        assert_eq!(player.assert_panel_is_right().report().totals.missed_in_play, 0);
    }
}

#[test]
fn play_is_within_the_bus_budget_on_serial_panels() {
    for board in ["watch", "esp32"] {
        assert_within_bus_budget(Player::new::<Snake>(board, 4).wait(SECOND), 60 * SECOND);
    }
}

#[test]
fn play_matches_the_golden_on_every_screen() {
    for board in ONE_BOARD_PER_SCREEN_SIZE {
        let mut player = Player::new::<Snake>(board, 3);
        player.autoplay_until(300 * SECOND, |player| player.score() == 12);
        assert_golden(player.autoplay(SECOND));
    }
}

#[test]
fn shortest_scripted_swipes_turn_the_snake() {
    for board in ["esp32", "f103-elite"] {
        for [moves, lifts] in [[0, 0], [0, 100], [16, 33], [50, 50]] {
            let mut player = Player::new::<Snake>(board, 1);
            player.act().script(&format!(
                "ticks 24 \n 0 touch 120 200 \n {moves} touch 120 60 \n {lifts} lift"
            ));
            assert_eq!(get_direction(&player), "up", "{board}, {moves} and {lifts} ms");
        }
    }
}
