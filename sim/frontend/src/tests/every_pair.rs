//! Opens, plays and quits every game on every board, with one input device at a time.

use tiltcade::Direction::{self, Down, Left, Right, Up};
use tiltcade_firmware::spec::ALL;

use super::*;
use crate::input::{Action, Control};

/// Long enough for a few presses and the new screen that they open.
const SETTLE_PERIODS: u32 = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Device {
    Keyboard,
    Mouse,
    Gamepad,
}

impl Device {
    fn press_arrow(self, harness: &mut Harness, direction: Direction) {
        let (key, button) = match direction {
            Up => (TestKey::Up, GamepadButton::DPadUp),
            Right => (TestKey::Right, GamepadButton::DPadRight),
            Down => (TestKey::Down, GamepadButton::DPadDown),
            Left => (TestKey::Left, GamepadButton::DPadLeft),
        };
        let Point { x, y } = direction.step() * 90;
        match self {
            Self::Keyboard => harness.tap_keys(&[key]),
            Self::Gamepad => harness.tap_gamepad_button(button),
            Self::Mouse => {
                harness.move_pointer(0, 0).move_pointer(x, y).wait_periods(10).move_pointer(0, 0)
            }
        }
        .wait_periods(12);
    }

    fn confirm(self, harness: &mut Harness) {
        match self {
            Self::Keyboard => harness.tap_keys(&[TestKey::Return]),
            Self::Gamepad => harness.tap_gamepad_button(GamepadButton::South),
            Self::Mouse => harness.click(harness.layout().panel.center()),
        }
        .wait_periods(SETTLE_PERIODS);
    }

    fn pause(self, harness: &mut Harness) {
        match self {
            Self::Keyboard => harness.tap_keys(&[TestKey::Escape]),
            Self::Gamepad => harness.tap_gamepad_button(GamepadButton::Start),
            Self::Mouse => {
                harness.send_event(Event::Press(Source::RightMouse, Action::Play(Control::Pause)))
            }
        }
        .wait_periods(SETTLE_PERIODS);
    }

    /// Moves the cursor to the button with `label`, and activates it.
    fn choose_button(self, harness: &mut Harness, label: &str) {
        for _ in 0..12 {
            let target = find_button(harness, |name, _| name == label);
            let has_touch = harness.session().board().touch.is_some();
            let touch_cursor = harness.simulator.controls.touch_cursor_area(harness.session());
            let cursor = if has_touch {
                touch_cursor
            } else {
                find_button(harness, |_, has_focus| has_focus)
            };
            match (self, target, cursor) {
                (Self::Mouse, Some(_), _) => {
                    harness.click_button(label).wait_periods(2 * SETTLE_PERIODS);
                    return;
                }
                (Self::Mouse, None, _) => {
                    _ = harness
                        .click(harness.layout().keys().nth(1).unwrap().1.center())
                        .wait_periods(6)
                }
                (_, Some(target), Some(cursor)) if target == cursor => {
                    return self.confirm(harness);
                }
                (_, Some(target), Some(cursor)) if target.y < cursor.y => {
                    self.press_arrow(harness, Up)
                }
                (_, Some(target), Some(cursor)) if target.y == cursor.y => {
                    self.press_arrow(harness, if target.x < cursor.x { Left } else { Right });
                }
                _ => self.press_arrow(harness, Down),
            }
        }
        panic!("{self:?} cannot reach {label:?} on {}", harness.session().board().name);
    }
}

fn find_button(harness: &Harness, predicate: impl Fn(&str, bool) -> bool) -> Option<Rect> {
    let mut found = None;
    harness.session().program().targets(&mut |target| {
        if let tiltcade::inspect::Target::Button { label, area, has_focus } = target {
            found = found.or(predicate(label, has_focus).then_some(area));
        }
    });
    found
}

fn play_every_pair(device: Device) {
    for board in ALL {
        let harness = &mut Harness::new("", board.name);
        for game in Arcade::GAMES.iter().map(|game| game.name) {
            let context = format!("{game} on {}", board.name);
            device.choose_button(harness, game);
            assert_eq!(harness.game(), game, "{context}");
            assert!(
                matches!(harness.status(), Status::Ready | Status::Menu),
                "{context} started without input"
            );
            play_one_move(harness, device, &context);
            device.pause(harness);
            assert_eq!(harness.status(), Status::Paused, "{context}");
            device.pause(harness);
            assert_ne!(harness.status(), Status::Paused, "{context}");
            device.pause(harness);
            device.choose_button(harness, "quit");
            assert_eq!(harness.game(), "launcher", "{context}");
        }
        device.choose_button(harness, "settings");
        device.choose_button(harness, "language");
        assert_eq!(harness.session().report().lang, "zh", "{}", board.name);
        device.pause(harness);
        assert!(!harness.session().report().buttons.contains_key("language"), "{}", board.name);
    }
}

fn play_one_move(harness: &mut Harness, device: Device, context: &str) {
    match harness.game() {
        "maze" => {
            let before = harness.get_state_field("ball");
            // On the smallest screen one tap rolls the ball less than a pixel.
            (0..3).for_each(|_| device.press_arrow(harness, Right));
            assert!(harness.get_state_field("ball")[0].as_i64() > before[0].as_i64(), "{context}");
        }
        "snake" => {
            device.press_arrow(harness, Up);
            assert_eq!(harness.wait_periods(12).get_state_field("direction"), "up", "{context}");
        }
        "gomoku" => {
            device.choose_button(harness, "two players");
            device.press_arrow(harness, Right);
            device.confirm(harness);
            assert_eq!(harness.get_state_field("moves"), 1, "{context}");
        }
        _ => {
            device.confirm(harness);
            assert_eq!(harness.status(), Status::Playing, "{context}");
        }
    }
}

#[test]
fn every_pair_is_playable_with_only_the_keyboard() {
    play_every_pair(Device::Keyboard);
}

#[test]
fn every_pair_is_playable_with_only_the_mouse() {
    play_every_pair(Device::Mouse);
}

#[test]
fn every_pair_is_playable_with_only_a_gamepad() {
    play_every_pair(Device::Gamepad);
}

#[test]
fn each_arrow_moves_one_point_in_gomoku_however_fast_it_is_typed() {
    for board in ALL {
        let harness = &mut Harness::new("gomoku", board.name);
        Device::Keyboard.choose_button(harness, "two players");
        harness
            .tap_keys(&[
                TestKey::Return,
                TestKey::Right,
                TestKey::Right,
                TestKey::Up,
                TestKey::Return,
            ])
            .wait_periods(90);
        let grid = harness.get_state_field("grid");
        let find = |stone| {
            let mut rows = grid.as_array().unwrap().iter().zip(0..);
            rows.find_map(|(row, y)| Some(Point::new(row.as_str()?.find(stone)? as i32, y)))
                .expect(board.name)
        };
        assert_eq!(find('O') - find('X'), Point::new(2, -1), "{}", board.name);
    }
}
