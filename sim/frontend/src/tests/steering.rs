//! The rules of the pointer, the stick and the arrows.

use tiltcade::prelude::{Canvas, Controls, Game, Info, Input, Round};
use tiltcade_firmware::spec::ALL;

use super::*;

/// A game that never ends. `USES_POINTER` selects pointer controls in place of tilt.
#[derive(Clone, Debug)]
pub struct Endless<const USES_POINTER: bool>;

impl<const USES_POINTER: bool> Game for Endless<USES_POINTER> {
    const INFO: Info =
        Info::new("endless", if USES_POINTER { Controls::Pointer } else { Controls::Tilt });

    fn new(_: &mut Round) -> Self {
        Self
    }

    fn update(&mut self, _: &Input, _: &mut Round) {}

    fn draw(&self, _: &mut Canvas, _: &Round) {}
}

pub fn create_tilt_harness(board: &str) -> Harness {
    Harness::with_library::<Endless<false>>("", board)
}

#[test]
fn right_and_down_are_the_same_from_every_device_through_every_boards_chips() {
    for board in ALL {
        let harness = &mut create_tilt_harness(board.name);
        let get_tilt_signs = |harness: &mut Harness| {
            let (x, y) = harness.wait_periods(20).tilt();
            (x.signum(), y.signum())
        };
        assert_eq!(get_tilt_signs(harness.hold_key(TestKey::D)), (1, 0), "{}", board.name);
        assert_eq!(
            get_tilt_signs(harness.release_key(TestKey::D).hold_key(TestKey::Up)),
            (0, -1),
            "{}",
            board.name
        );
        assert_eq!(
            get_tilt_signs(harness.release_key(TestKey::Up).move_stick(0, -1.0, -1.0)),
            (-1, 1),
            "{}",
            board.name
        );
        assert_eq!(
            get_tilt_signs(harness.move_pointer(0, 0).move_pointer(50, -50)),
            (1, -1),
            "{}",
            board.name
        );
        assert_eq!(get_tilt_signs(harness.move_pointer(0, 0)), (0, 0), "{}", board.name);
    }
}

#[test]
fn the_pointer_tilts_only_after_it_enters_the_dead_zone() {
    let harness = &mut create_tilt_harness("f429-disco");
    assert_eq!(
        harness.move_pointer(100, 0).move_pointer(30, 0).wait_periods(10).status(),
        Status::Ready
    );
    assert_eq!(harness.move_pointer(8, 8).wait_periods(10).status(), Status::Ready);
    assert_eq!(harness.move_pointer(56, 0).wait_periods(10).tilt(), (15, 0));
    assert_eq!(harness.move_pointer(0, -150).wait_periods(15).tilt(), (0, -30));
    assert_eq!(
        harness.send_event(Event::PointerLeft).move_pointer(100, 0).wait_periods(10).tilt(),
        (0, 0)
    );
}

#[test]
fn the_device_that_moved_last_sets_the_tilt() {
    let harness = &mut create_tilt_harness("f429-disco");
    assert_eq!(
        harness
            .move_pointer(0, 0)
            .move_pointer(100, 0)
            .hold_key(TestKey::Left)
            .wait_periods(15)
            .tilt(),
        (-20, 0)
    );
    assert_eq!(harness.move_stick(0, 0.0, 1.0).wait_periods(15).tilt(), (0, -25));
    assert_eq!(harness.move_pointer(0, 100).wait_periods(15).tilt(), (0, 30));
    assert_eq!(
        harness.release_key(TestKey::Left).move_stick(0, 0.0, 0.0).wait_periods(15).tilt(),
        (0, 30)
    );
}

#[test]
fn a_click_touches_and_levels_the_board_until_the_pointer_enters_the_dead_zone() {
    let harness = &mut create_tilt_harness("f429-disco");
    let area = harness.layout().map_panel_area(Rect::new(200, 40, 1, 1)).center();
    harness
        .move_pointer(0, 0)
        .move_pointer(100, 0)
        .wait_periods(10)
        .click(area)
        .move_pointer(90, 0)
        .wait_periods(10);
    assert!(harness.list_commands().contains(&"touch 200 40".into()));
    assert_eq!((harness.tilt(), harness.session().world().finger), ((0, 0), None));
    assert_eq!(harness.move_pointer(0, 0).move_pointer(100, 0).wait_periods(10).tilt(), (30, 0));
}

#[test]
fn the_board_stays_level_in_menus() {
    let harness = &mut Harness::new("", "f429-disco");
    harness
        .move_pointer(0, 0)
        .move_pointer(100, 0)
        .wait_periods(5)
        .hold_key(TestKey::Left)
        .move_stick(0, -0.4, 0.0)
        .wait_periods(5);
    harness
        .move_stick(0, 0.0, 0.0)
        .move_pointer(0, 0)
        .move_pointer(90, 0)
        .wait_periods(1)
        .tap_keys(&[TestKey::Return])
        .wait_periods(30);
    assert_eq!((harness.game(), harness.status()), ("maze", Status::Ready));
    assert!(!harness.list_commands().iter().any(|command| command.starts_with("tilt")));
}

#[test]
fn snake_takes_the_latest_arrow_while_an_earlier_one_is_held() {
    for board in ["watch", "esp32"] {
        let harness = &mut Harness::new("snake", board);
        assert_eq!(
            harness.hold_key(TestKey::Up).wait_periods(24).get_state_field("direction"),
            "up",
            "{board}"
        );
        assert_eq!(
            harness.hold_key(TestKey::Left).wait_periods(24).get_state_field("direction"),
            "left",
            "{board}"
        );
    }
}

#[test]
fn the_up_arrow_is_the_action_in_a_one_button_game() {
    let harness = &mut Harness::new("dino", "watch");
    assert!(
        harness.tap_keys(&[TestKey::Up]).wait_periods(20).get_state_field("height").as_i64()
            > Some(0)
    );
}

#[test]
fn the_touch_cursor_moves_freely_on_a_screen_without_targets() {
    let harness = &mut Harness::with_library::<Endless<true>>("", "esp32");
    harness
        .tap_keys(&[TestKey::Return])
        .wait_periods(6)
        .tap_keys(&[TestKey::Left, TestKey::Left, TestKey::Down, TestKey::Return])
        .wait_periods(6);
    assert_eq!(harness.list_commands(), ["touch 160 120", "lift", "touch 154 123", "lift"]);
    harness.hold_key(TestKey::Right).wait_periods(120).tap_keys(&[TestKey::Space]).wait_periods(6);
    assert_eq!(harness.list_commands()[4], "touch 319 123");
}

#[test]
fn a_pointer_jump_to_the_edge_gives_a_full_drag() {
    for board in ["esp32", "f103-elite"] {
        let harness = &mut create_tilt_harness(board);
        for _ in 0..10 {
            assert!(
                harness.move_pointer(0, 0).move_pointer(200, 0).wait_periods(8).tilt().0 >= 25,
                "{board}"
            );
            harness.click(harness.layout().panel.center()).wait_periods(8);
        }
    }
}
