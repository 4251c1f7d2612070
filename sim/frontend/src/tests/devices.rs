//! Inputs that could stick, repeat or get lost.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use tiltcade_firmware::spec::ALL;

use super::steering::create_tilt_harness;
use super::*;

#[test]
fn taps_shorter_than_a_tick_each_count_once() {
    for board in ["esp32", "watch", "tab5"] {
        let harness = &mut create_tilt_harness(board);
        harness.tap_keys(&[TestKey::Space; 3]);
        let presses = (0..30).filter(|_| {
            harness.wait_periods(1).session().program().input().action.is_just_pressed()
        });
        assert_eq!(presses.count(), 3, "{board}");
    }
}

#[test]
fn nothing_stays_held_when_the_window_loses_the_focus() {
    let harness = &mut create_tilt_harness("f429-disco");
    let center = harness.layout().panel.center();
    harness
        .send_event(Event::Click(center))
        .hold_key(TestKey::Space)
        .hold_key(TestKey::Right)
        .wait_periods(20);
    assert!(harness.is_action_pressed() && harness.tilt() == (20, 0));
    harness.hold_key(TestKey::Backspace).send_event(Event::FocusLost).wait_periods(10);
    assert!(
        !harness.is_action_pressed()
            && harness.tilt() == (0, 0)
            && !harness.simulator.time_controls.is_rewinding()
    );
}

#[test]
fn a_released_key_is_released_again_after_a_rewind() {
    let harness = &mut create_tilt_harness("watch");
    harness
        .hold_key(TestKey::Space)
        .wait_periods(20)
        .release_key(TestKey::Space)
        .wait_periods(4)
        .tap_keys(&[TestKey::Backspace]);
    assert!(harness.is_action_pressed());
    assert!(!harness.wait_periods(4).is_action_pressed());
}

#[test]
fn an_action_is_held_until_its_last_key_is_released() {
    let harness = &mut create_tilt_harness("watch");
    assert!(
        harness
            .hold_key(TestKey::Space)
            .hold_key(TestKey::Return)
            .wait_periods(5)
            .release_key(TestKey::Space)
            .wait_periods(5)
            .is_action_pressed()
    );
    assert!(!harness.release_key(TestKey::Return).wait_periods(5).is_action_pressed());
}

#[test]
fn the_drawn_board_keys_can_be_clicked() {
    let harness = &mut create_tilt_harness("f103-elite");
    for (_, area) in harness.layout().keys().collect::<Vec<_>>() {
        harness.click(area.center()).wait_periods(6);
    }
    assert_eq!(
        harness.list_commands(),
        ["press a", "release a", "press b", "release b", "press c", "release c"]
    );
}

#[test]
fn a_stick_in_its_dead_zone_is_level_and_does_not_override_the_arrows() {
    let harness = &mut create_tilt_harness("watch");
    assert!(harness.move_stick(0, 0.1, -0.1).wait_periods(5).list_commands().is_empty());
    assert_eq!(
        harness.hold_key(TestKey::Left).move_stick(0, -0.05, 0.12).wait_periods(15).tilt(),
        (-20, 0)
    );
}

#[test]
fn a_disconnected_gamepad_releases_its_inputs_and_can_reconnect() {
    let harness = &mut create_tilt_harness("watch");
    harness
        .move_stick(0, 1.0, 0.0)
        .hold_gamepad_button(0, GamepadButton::South)
        .move_stick(1, 0.0, 0.66)
        .wait_periods(15);
    assert!(harness.is_action_pressed() && harness.tilt() == (25, 0));
    harness.send_gamepad_event(0, GamepadEvent::Disconnected).wait_periods(15);
    assert!(!harness.is_action_pressed() && harness.tilt() == (0, -15));
    assert_eq!(
        harness.send_gamepad_event(1, GamepadEvent::Disconnected).wait_periods(15).tilt(),
        (0, 0)
    );
    assert_eq!(harness.move_stick(0, -1.0, 0.0).wait_periods(15).tilt(), (-25, 0));
}

#[test]
fn the_stick_moves_through_a_menu_one_button_at_a_time() {
    for board in ["watch", "esp32"] {
        let harness = &mut Harness::new("", board);
        for deflection in [0.7, 0.55, 0.6, 1.0, 0.0] {
            harness.move_stick(0, deflection, 0.0).wait_periods(2);
        }
        assert_eq!(
            harness.tap_gamepad_button(GamepadButton::South).wait_periods(10).game(),
            "snake",
            "{board}"
        );
    }
}

#[test]
fn releasing_everything_after_random_input_leaves_nothing_held() {
    let keys = [
        TestKey::Up,
        TestKey::Down,
        TestKey::Left,
        TestKey::D,
        TestKey::Space,
        TestKey::Return,
        TestKey::Escape,
        TestKey::B,
        TestKey::C,
        TestKey::F1,
    ];
    for (board, seed) in ALL.into_iter().flat_map(|board| [(board, 1), (board, 2)]) {
        let (harness, mut rng) = (&mut Harness::new("", board.name), StdRng::seed_from_u64(seed));
        for _ in 0..600 {
            let key = keys[rng.random_range(0..keys.len())];
            let position = Point::new(rng.random_range(-50..1150), rng.random_range(30..850));
            match rng.random_range(0..12) {
                0 | 1 => harness.hold_key(key),
                2..=5 => harness.release_key(key).send_event(Event::Release(Source::Mouse)),
                6 => harness.send_event(Event::Click(position)),
                7 => harness.move_pointer(0, 0).send_event(Event::PointerAt(position)),
                8 => {
                    harness.move_stick(0, rng.random_range(-1.0..1.0), rng.random_range(-1.0..1.0))
                }
                _ => harness.wait_periods(rng.random_range(1..5)),
            };
            if harness.run.is_over() {
                *harness = Harness::new("", board.name);
            }
        }
        harness.simulator.has_help = false;
        keys.into_iter().fold(&mut *harness, Harness::release_key).move_stick(0, 0.0, 0.0);
        // Presses arrived faster than the board can sense them, so some are still queued.
        harness.send_event(Event::PointerLeft).repaint();
        while harness.list_commands().len() != harness.wait_periods(90).list_commands().len() {}
        let (world, input) = (harness.session().world(), harness.session().program().input());
        let is_held = world.keys.iter().any(|key| key.is_down) || input.action.is_pressed();
        let is_tilted = world.pose != Point::zero() || input.direction.is_some();
        assert!(harness.session().panic().is_none(), "{} {seed}", board.name);
        assert!(
            harness.run.is_over() || !(is_held || is_tilted),
            "{} {seed}: {world:?}",
            board.name
        );
    }
}
