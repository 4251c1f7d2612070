//! Maps gamepad buttons and sticks to [`Event`]s.

use std::collections::BTreeMap;

use tiltcade::{Direction, Point};
use tiltcade_emulator::script::Key;

use super::event::{Action, Control, Event, FULL_DEFLECTION, GamepadButton, Source, Tool};

/// A deflection within this fraction of the stick's range counts as zero.
const DEAD_ZONE: f32 = 0.15;

const BUTTON_ACTIONS: [(GamepadButton, Action); 11] = [
    (GamepadButton::DPadUp, Action::Play(Control::Arrow(Direction::Up))),
    (GamepadButton::DPadRight, Action::Play(Control::Arrow(Direction::Right))),
    (GamepadButton::DPadDown, Action::Play(Control::Arrow(Direction::Down))),
    (GamepadButton::DPadLeft, Action::Play(Control::Arrow(Direction::Left))),
    (GamepadButton::South, Action::Play(Control::Primary)),
    (GamepadButton::East, Action::Play(Control::Key(Key::B))),
    (GamepadButton::West, Action::Play(Control::Key(Key::C))),
    (GamepadButton::North, Action::Play(Control::Choose)),
    (GamepadButton::Start, Action::Play(Control::Pause)),
    (GamepadButton::Select, Action::Use(Tool::Help)),
    (GamepadButton::LeftBumper, Action::Use(Tool::Rewind)),
];

/// A change in one gamepad's state.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GamepadEvent {
    Pressed(GamepadButton),
    Released(GamepadButton),
    /// The left stick, from -1 (left) to 1 (right).
    StickX(f32),
    /// The left stick, from -1 (up) to 1 (down).
    StickY(f32),
    Disconnected,
}

/// Merges all connected gamepads into one. The stick with the largest deflection applies.
#[derive(Default)]
pub struct Gamepads {
    /// The left stick of each gamepad, by gamepad ID.
    sticks: BTreeMap<usize, [f32; 2]>,
    deflection: Point,
}

impl Gamepads {
    /// Appends to `events` the effect of `event` from the gamepad with ID `id`.
    pub fn translate_event(&mut self, id: usize, event: GamepadEvent, events: &mut Vec<Event>) {
        match event {
            GamepadEvent::Pressed(button) => {
                let binding = BUTTON_ACTIONS.iter().find(|pair| pair.0 == button);
                events
                    .extend(binding.map(|pair| Event::Press(Source::Gamepad(id, button), pair.1)));
            }
            GamepadEvent::Released(button) => {
                events.push(Event::Release(Source::Gamepad(id, button)))
            }
            GamepadEvent::StickX(x) => self.sticks.entry(id).or_default()[0] = x,
            GamepadEvent::StickY(y) => self.sticks.entry(id).or_default()[1] = y,
            GamepadEvent::Disconnected => {
                self.sticks.remove(&id);
                events
                    .extend(BUTTON_ACTIONS.map(|pair| Event::Release(Source::Gamepad(id, pair.0))));
            }
        }
        let deflections = self.sticks.values().map(|&stick| apply_dead_zone(stick));
        let largest = deflections.max_by_key(|&Point { x, y }| x * x + y * y).unwrap_or_default();
        if std::mem::replace(&mut self.deflection, largest) != largest {
            events.push(Event::Stick(largest));
        }
    }
}

/// Maps a length from [`DEAD_ZONE`] to 1 onto one from 0 to [`FULL_DEFLECTION`].
fn apply_dead_zone([x, y]: [f32; 2]) -> Point {
    let length = x.hypot(y).max(DEAD_ZONE);
    let gain = (length.min(1.0) - DEAD_ZONE) / (1.0 - DEAD_ZONE) / length * FULL_DEFLECTION as f32;
    Point::new((x * gain).round() as i32, (y * gain).round() as i32)
}
