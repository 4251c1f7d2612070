//! Tests from the window's events to the game, through the real drivers and with no display.

mod devices;
mod every_pair;
mod menus;
mod sizes;
mod steering;
mod stubs;
mod tools;

use serde_json::Value;
use tiltcade::console::Library;
use tiltcade::games::Arcade;
use tiltcade::{Language, Point, Rect, Status};
use tiltcade_emulator::{Cartridge, Session, Setup, board_named};

use crate::input::{Bindings, Event, GamepadButton, GamepadEvent, Gamepads, Source};
use crate::layout::Layout;
use crate::{RunControl, Simulator, view};
use stubs::{InMemoryRun, NoCaptures};

/// The keys that the tests press. Each variant's name is the key's canonical name.
#[derive(Clone, Copy, Debug, PartialEq)]
enum TestKey {
    Up,
    Down,
    Left,
    Right,
    B,
    C,
    D,
    Space,
    Return,
    Escape,
    Backspace,
    F1,
    F2,
    F3,
    F4,
    F5,
    F6,
    F7,
    F8,
}

/// A simulator and its run, with methods that inject input events.
struct Harness {
    run: InMemoryRun,
    simulator: Simulator,
    gamepads: Gamepads,
}

impl Harness {
    /// An empty `game` is the launcher.
    fn new(game: &str, board: &str) -> Self {
        Self::with_library::<Arcade>(game, board)
    }

    fn with_library<L: Library>(game: &str, board: &str) -> Self {
        let cartridge = Cartridge::of::<L>();
        let game = (!game.is_empty()).then(|| cartridge.game(game).unwrap());
        let setup = Setup::new(game.or(cartridge.default_game()), board_named(board).unwrap());
        let setup = Setup { seed: 7, language: Language::English, force_language: true, ..setup };
        let run = InMemoryRun(Session::new(cartridge, setup).unwrap());
        let layout = Layout::new(run.session().board(), Point::new(1100, 800), 1, None, false);
        let simulator = Simulator::new(Bindings::default(), layout, Box::new(NoCaptures));
        let mut harness = Self { run, simulator, gamepads: Gamepads::default() };
        harness.wait_periods(2);
        harness
    }

    fn send_event(&mut self, event: Event) -> &mut Self {
        self.simulator.handle_event(event, &mut self.run).unwrap();
        self
    }

    fn wait_periods(&mut self, period_count: u32) -> &mut Self {
        (0..period_count).for_each(|_| self.simulator.advance_period(&mut self.run).unwrap());
        self
    }

    fn hold_key(&mut self, key: TestKey) -> &mut Self {
        let action = self.simulator.bindings.find_action(&format!("{key:?}")).unwrap();
        self.send_event(Event::Press(Source::Keyboard(key as i32), action))
    }

    fn release_key(&mut self, key: TestKey) -> &mut Self {
        self.send_event(Event::Release(Source::Keyboard(key as i32)))
    }

    /// Taps keys, all within one tick.
    fn tap_keys(&mut self, keys: &[TestKey]) -> &mut Self {
        keys.iter().fold(self, |harness, &key| harness.hold_key(key).release_key(key))
    }

    /// Moves the pointer to an offset from the panel's centre, in percent of the panel's radius.
    fn move_pointer(&mut self, right: i32, down: i32) -> &mut Self {
        let layout = self.layout();
        self.send_event(Event::PointerAt(
            layout.panel.center() + Point::new(right, down) * layout.panel_radius() / 100,
        ))
    }

    fn click(&mut self, position: Point) -> &mut Self {
        self.send_event(Event::PointerAt(position))
            .send_event(Event::Click(position))
            .send_event(Event::Release(Source::Mouse))
    }

    fn click_button(&mut self, label: &str) -> &mut Self {
        let [x, y, width, height] = self.session().report().buttons[label];
        self.click(self.layout().map_panel_area(Rect::new(x, y, width, height)).center())
    }

    fn send_gamepad_event(&mut self, id: usize, event: GamepadEvent) -> &mut Self {
        let mut events = Vec::new();
        self.gamepads.translate_event(id, event, &mut events);
        events.into_iter().fold(self, Self::send_event)
    }

    fn hold_gamepad_button(&mut self, id: usize, button: GamepadButton) -> &mut Self {
        self.send_gamepad_event(id, GamepadEvent::Pressed(button))
    }

    fn tap_gamepad_button(&mut self, button: GamepadButton) -> &mut Self {
        self.hold_gamepad_button(0, button).send_gamepad_event(0, GamepadEvent::Released(button))
    }

    /// Moves the left stick of the gamepad `id`.
    fn move_stick(&mut self, id: usize, right: f32, up: f32) -> &mut Self {
        self.send_gamepad_event(id, GamepadEvent::StickX(right))
            .send_gamepad_event(id, GamepadEvent::StickY(-up))
    }

    fn repaint(&mut self) -> Vec<Rect> {
        view::repaint(&mut self.simulator, &self.run)
    }

    fn layout(&self) -> Layout {
        *self.simulator.frame_buffer.layout()
    }

    fn session(&self) -> &Session {
        self.run.session()
    }

    fn status(&self) -> Status {
        self.session().program().status()
    }

    fn game(&self) -> &'static str {
        self.session().program().info().map_or("launcher", |game| game.name)
    }

    fn get_state_field(&self, field: &str) -> Value {
        self.session().report().state[field].clone()
    }

    /// The tilt that the game receives, to the nearest five degrees.
    fn tilt(&self) -> (i32, i32) {
        let Point { x, y } = self.session().program().input().tilt;
        [x, y].map(|angle| (f64::from(angle) / 500.0).round() as i32 * 5).into()
    }

    fn is_action_pressed(&self) -> bool {
        self.session().program().input().action.is_pressed()
    }

    /// Returns the recorded commands, without their times.
    fn list_commands(&self) -> Vec<String> {
        self.session().inputs().iter().map(|step| step.command.to_string()).collect()
    }
}
