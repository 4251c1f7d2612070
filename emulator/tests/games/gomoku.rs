use serde_json::Value;
use tiltcade::games::Gomoku;
use tiltcade::prelude::*;
use tiltcade_emulator::script::Command;
use tiltcade_emulator::testing::{Key, Player, boards};

use crate::console::find_button;
use crate::{ONE_BOARD_PER_SCREEN_SIZE, assert_golden};

fn start_game(board: &str, mode: &str) -> Player {
    let mut player = Player::new::<Gomoku>(board, 5);
    assert_eq!(player.wait(1).status(), Status::Menu);
    player.tap_button(mode);
    player
}

fn get_state(player: &Player, field: &str) -> Value {
    player.report().state[field].clone()
}

fn get_point_position(player: &Player, column: i32, row: i32) -> Point {
    let origin: [i32; 2] = serde_json::from_value(get_state(player, "origin")).unwrap();
    Point::from(origin)
        + Point::new(column, row) * get_state(player, "pitch").as_i64().unwrap() as i32
}

fn place_stones(player: &mut Player, points: &[(i32, i32)]) {
    for &(column, row) in points {
        player.tap(get_point_position(player, column, row));
    }
}

#[test]
fn a_stone_goes_where_the_finger_lifts_and_flashes_the_led() {
    let mut player = start_game("f103-elite", "two players");
    player.command(Command::Touch(get_point_position(&player, 3, 3)));
    player.command(Command::Touch(get_point_position(&player, 4, 0) + Point::new(4, 4)));
    assert_eq!(get_state(&player, "moves"), 0);
    player.session().command(Command::Lift);
    let lit = (0..30).filter(|_| player.wait(1).session().emulated().is_led_lit()).count();
    assert_eq!((get_state(&player, "grid")[0].as_str(), lit), (Some("....X..........."), 6));
}

#[test]
fn fastest_reply_has_a_separate_led_pulse_unless_disabled() {
    let flashes = |player: &mut Player| {
        player
            .command(Command::Touch(get_point_position(player, 8, 8)))
            .session()
            .command(Command::Lift);
        let is_lit = |_| if player.wait(1).session().emulated().is_led_lit() { '#' } else { ' ' };
        (0..30).map(is_lit).collect::<String>().trim().to_owned()
    };
    assert_eq!(flashes(&mut start_game("f103-elite", "vs computer")), "######   ######");
    let mut player = start_game("f103-elite", "settings");
    player.tap_button("light").tap_button("back").tap_button("vs computer");
    assert_eq!((flashes(&mut player), get_state(&player, "moves")), (String::new(), 2.into()));
}

#[test]
fn the_last_row_and_column_are_still_there_after_a_redraw() {
    let mut player = start_game("f103-elite", "two players");
    place_stones(&mut player, &[(15, 15), (15, 0), (0, 15), (7, 7)]);
    player.tap_button("pause").tap_button("resume").wait(9);
    for (column, row, is_white) in [(15, 15, false), (15, 0, true), (0, 15, false)] {
        let at = get_point_position(&player, column, row) + Point::new(1, 1);
        let blue = player.session().pixels()[(at.y * 240 + at.x) as usize].b();
        assert!(if is_white { blue > 28 } else { blue < 6 }, "{column}, {row}");
    }
}

#[test]
fn after_the_banner_the_final_position_stays_and_undo_still_works() {
    let mut player = start_game("f103-elite", "two players");
    place_stones(
        &mut player,
        &[(0, 9), (0, 10), (1, 9), (1, 10), (2, 9), (2, 10), (3, 9), (3, 10), (4, 9)],
    );
    let with_banner = player.wait(50).session().frame_hash();
    assert_ne!(player.wait(10).session().frame_hash(), with_banner);
    place_stones(&mut player, &[(4, 10)]);
    assert_eq!(
        (player.status(), get_state(&player, "moves"), player.best()),
        (Status::Won, 9.into(), 0)
    );
    player.tap_button("undo");
    assert_eq!((player.status(), get_state(&player, "moves")), (Status::Playing, 8.into()));
    assert_eq!(get_state(player.tap_button("restart"), "moves"), 0);
    assert_eq!(player.tap_button("back").status(), Status::Menu);
}

#[test]
fn a_game_in_progress_survives_a_power_cut() {
    let mut player = start_game("f103-elite", "vs computer");
    assert_eq!(find_button(&player, "continue"), None);
    place_stones(&mut player, &[(8, 8)]);
    let grid = get_state(player.wait_until(300, |player| get_state(player, "moves") == 2), "grid");
    player.power_cycle().wait(1).tap_button("continue");
    assert_eq!(get_state(&player, "grid"), grid);
    place_stones(&mut player, &[(0, 0)]);
    player.wait_until(300, |player| get_state(player, "moves") == 4);
}

fn assert_position_survives_power_cut(player: &mut Player) {
    let (board, flash) = (player.session().board().name, player.session().flash().to_vec());
    let mut restarted = Player::with::<Gomoku>(board, |setup| setup.flash = flash);
    assert_eq!(
        get_state(restarted.tap_button("continue"), "grid"),
        get_state(player, "grid"),
        "{board}"
    );
}

#[test]
fn every_move_survives_a_power_cut_on_every_board() {
    for board in boards() {
        let mut player = start_game(board, "two players");
        let has_touch = player.session().hardware().touch_chip.is_some();
        // Four rows hold no five in a row. The fifth would, so the game restarts.
        for index in (0..60).cycle() {
            if has_touch {
                place_stones(&mut player, &[(index % 15, index / 15)]);
            } else {
                let right = [[-25, 25][index as usize / 8 % 2], 0][usize::from(index % 8 == 7)];
                player.tap_key(Key::A).steer(right, 25 - right.abs()).wait(10).steer(0, 0).wait(10);
            }
            assert_eq!(get_state(&player, "moves"), index + 1, "{board}");
            let has_erased = player.session().emulated().counters().flash_erases > 0;
            // A restart is slow, so it follows every tenth move and the one that fills the page.
            if has_erased || index % 10 == 9 {
                assert_position_survives_power_cut(&mut player);
            }
            if has_erased {
                break;
            } else if index == 59 {
                player.tap_button("restart");
            }
        }
        assert_eq!(player.wait(90).report().totals.missed_in_play, 0, "{board}");
    }
}

#[test]
fn buttons_respond_during_the_search() {
    let mut player = start_game("f103-elite", "settings");
    player
        .tap_button("level")
        .tap_button("first move")
        .tap_button("back")
        .tap_button("vs computer");
    player.wait_until(60, |player| get_state(player, "moves") == 1);
    place_stones(&mut player, &[(5, 5)]);
    player.wait_until(300, |player| get_state(player, "moves") == 3);
    place_stones(&mut player, &[(4, 11)]);
    let search_frame_hash = player.session().frame_hash();
    assert_ne!(
        player.wait(4).session().frame_hash(),
        search_frame_hash,
        "the search indicator must animate"
    );
    assert_eq!(get_state(&player, "moves"), 4);
    assert_eq!(get_state(player.tap_button("undo").wait(300), "moves"), 3);
}

#[test]
fn without_touch_tilt_moves_a_cursor() {
    let mut player = start_game("watch", "two players");
    player.steer(-25, 0).wait(120).steer(0, 25).wait(10).steer(0, 0).wait(10).tap_key(Key::A);
    assert_eq!(get_state(&player, "grid")[9], "X...............");
    assert_eq!(get_state(player.tap_button("undo"), "moves"), 0);
}

#[test]
fn play_matches_the_golden_on_every_screen() {
    for board in ONE_BOARD_PER_SCREEN_SIZE {
        let mut player = start_game(board, "two players");
        if board == "watch" {
            player
                .tap_key(Key::A)
                .steer(25, 0)
                .wait(10)
                .steer(0, 0)
                .wait(10)
                .tap_key(Key::A)
                .steer(0, 25)
                .wait(10);
        } else {
            place_stones(&mut player, &[(7, 7), (8, 8), (8, 6), (6, 8), (15, 15)]);
            player.command(Command::Touch(get_point_position(&player, 7, 8)));
        }
        assert_golden(player.wait(2));
    }
}
