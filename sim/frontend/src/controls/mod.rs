//! Maps the user's input to the board's keys, touch screen and pose, according to the current
//! screen.

mod menu_navigation;
mod steering;
mod targets;
mod touch_cursor;

use std::collections::VecDeque;

use tiltcade::inspect::{Handling, Intent};
use tiltcade::{Direction, Point, Rect};
use tiltcade_emulator::Session;
use tiltcade_emulator::script::{Command, Key};

use crate::input::{Control, FULL_DEFLECTION, Source};
use crate::run_control::RunControl;
use menu_navigation::MenuNavigation;
pub use steering::POINTER_DEAD_ZONE;
use steering::Steering;
use touch_cursor::TouchCursor;

/// The queue reaches this length only while time is stopped. It is then cleared.
const MAX_QUEUE_LENGTH: usize = 512;

/// One input from the user.
#[derive(Clone, Copy, Debug)]
pub enum Input {
    Press(Source, Control),
    Release(Source),
    Stick(Point),
    /// The panel pixel nearest to the pointer, and the pointer's deflection from the panel's
    /// centre.
    Pointer {
        pixel: Point,
        deflection: Point,
    },
    /// The pointer left the window, or clicked something.
    PointerReset,
}

/// The effect of a held control. It is fixed at the press, so a change of screen cannot alter it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    Steer(Direction),
    MoveCursor(Direction),
    TouchAtCursor,
    TouchAtPointer,
    Key(Key),
}

#[derive(Default)]
pub struct Controls {
    queue: VecDeque<Input>,
    /// In the order of pressing.
    held: Vec<(Source, Role)>,
    steering: Steering,
    touch_cursor: TouchCursor,
    navigation: Option<MenuNavigation>,
    pointer: Point,
    stick_arrow: Option<Direction>,
}

impl Controls {
    /// Queues `input`. It reaches the board as soon as the inputs before it have.
    pub fn queue_input(&mut self, input: Input, run: &mut dyn RunControl) {
        if run.is_automated() || self.queue.len() == MAX_QUEUE_LENGTH {
            return self.release_all(run);
        }
        self.queue.push_back(input);
        self.drain_queue(run);
    }

    /// Releases every control, and levels the board.
    pub fn release_all(&mut self, run: &mut dyn RunControl) {
        *self = Self { touch_cursor: std::mem::take(&mut self.touch_cursor), ..Self::default() };
        run.send_command(Command::Lift);
        self.send_held_inputs(run);
    }

    /// Sends the inputs for the next tick. Call it before each tick.
    pub fn prepare_tick(&mut self, run: &mut dyn RunControl) {
        if run.is_automated() {
            return;
        }
        self.navigation = self.navigation.take().and_then(|navigation| navigation.advance(run));
        if !self.is_holding(Role::TouchAtCursor) {
            self.touch_cursor.update_target(run.session());
        }
        self.drain_queue(run);
        let cursor_arrows = list_held_directions(&self.held, Role::MoveCursor);
        self.touch_cursor.repeat_arrows(&cursor_arrows, run.session());
        self.steering.prepare_tick(run.session());
        self.send_held_inputs(run);
    }

    /// The touch cursor's target while it is visible. On a screen without targets it is one pixel.
    pub fn touch_cursor_area(&self, session: &Session) -> Option<Rect> {
        self.touch_cursor.visible_area(session)
    }

    /// Whether the pointer must enter the dead zone before it can tilt the board.
    pub fn is_pointer_disarmed(&self, session: &Session) -> bool {
        session.program().handling() == Handling::Steer && self.steering.is_pointer_disarmed()
    }

    fn drain_queue(&mut self, run: &mut dyn RunControl) {
        while let Some(&input) = self.queue.front() {
            // A press applies to the screen that results from all earlier inputs, so it waits for
            // them.
            let session = run.session();
            let is_aiming =
                session.program().handling() == Handling::Point && self.steering.is_turning();
            let is_busy = session.hands().is_busy() || self.navigation.is_some() || is_aiming;
            if is_busy && matches!(input, Input::Press(..)) {
                break;
            }
            self.queue.pop_front();
            match input {
                Input::Press(source, control) => self.press_control(source, control, run),
                Input::Release(source) => self.release_source(source, run),
                Input::Stick(deflection) => self.move_stick(deflection, run),
                Input::Pointer { pixel, deflection } => {
                    self.pointer = pixel;
                    if !self.held.iter().any(|held| held.0 == Source::Mouse) {
                        self.steering.move_pointer(deflection);
                    }
                }
                Input::PointerReset => self.steering.reset_pointer(),
            }
        }
    }

    fn press_control(&mut self, source: Source, control: Control, run: &mut dyn RunControl) {
        self.release_source(source, run);
        if source == Source::Mouse {
            self.steering.level_board();
            self.touch_cursor.hide();
        }
        let role = self.resolve_role(control, run);
        match role {
            Some(Role::Steer(_)) if source == Source::Stick => return,
            Some(Role::Steer(direction)) => self.steering.press_arrow(direction, run.session()),
            Some(Role::MoveCursor(direction)) => {
                self.touch_cursor.press_arrow(direction, run.session())
            }
            // A steering drag must end before a new touch starts.
            Some(Role::TouchAtPointer | Role::TouchAtCursor) => run.send_command(Command::Lift),
            Some(Role::Key(_)) | None => {}
        }
        if matches!(control, Control::Arrow(_) | Control::Choose | Control::Pause)
            && source != Source::RightMouse
        {
            self.touch_cursor.show(run.session());
        }
        self.held.extend(role.map(|role| (source, role)));
        self.send_held_inputs(run);
    }

    /// Returns the role of `control` on the current screen. A one-shot control is executed, and has
    /// none.
    fn resolve_role(&mut self, control: Control, run: &mut dyn RunControl) -> Option<Role> {
        let session = run.session();
        let (hardware, handling) = (session.hardware(), session.program().handling());
        let is_menu = matches!(handling, Handling::Menu | Handling::Test);
        let has_cursor = touch_cursor::is_cursor_applicable(session);
        Some(match control {
            Control::Arrow(direction) if has_cursor => Role::MoveCursor(direction),
            Control::Arrow(Direction::Down | Direction::Right) if is_menu => Role::Key(Key::B),
            Control::Arrow(_) if is_menu => Role::Key(Key::C),
            Control::Arrow(Direction::Up) if handling == Handling::Act => Role::Key(Key::A),
            Control::Arrow(direction) => Role::Steer(direction),
            Control::Choose if has_cursor => Role::TouchAtCursor,
            Control::Primary
                if has_cursor
                    && (self.touch_cursor_area(session).is_some() || hardware.keys == 0) =>
            {
                self.touch_cursor.show(session);
                Role::TouchAtCursor
            }
            Control::Key(key) => Role::Key(key),
            Control::Click(pixel) if hardware.touch_chip.is_some() => {
                self.pointer = pixel;
                Role::TouchAtPointer
            }
            Control::Click(pixel) if is_menu => {
                // A held arrow would move the cursor as well.
                self.held.clear();
                self.navigation = MenuNavigation::to_button_at(pixel, session);
                return None;
            }
            Control::Primary | Control::Choose | Control::Click(_) => Role::Key(Key::A),
            Control::Pause => {
                self.navigation = menu_navigation::pause_or_go_back(run);
                return None;
            }
        })
    }

    fn release_source(&mut self, source: Source, run: &mut dyn RunControl) {
        let Some(index) = self.held.iter().position(|held| held.0 == source) else { return };
        if matches!(self.held[index].1, Role::TouchAtPointer | Role::TouchAtCursor) {
            // The touch ends at the last drag position.
            self.send_held_inputs(run);
            run.send_command(Command::Lift);
        }
        self.held.remove(index);
        self.send_held_inputs(run);
    }

    /// Tilts the board. The stick also acts as the arrows, with hysteresis, where they do not
    /// steer.
    fn move_stick(&mut self, deflection: Point, run: &mut dyn RunControl) {
        self.steering.move_stick(deflection);
        let project_onto = |direction: &Direction| {
            let hysteresis =
                if self.stick_arrow == Some(*direction) { FULL_DEFLECTION / 5 } else { 0 };
            deflection.x * direction.step().x + deflection.y * direction.step().y + hysteresis
        };
        let arrow = Direction::ALL
            .into_iter()
            .max_by_key(project_onto)
            .filter(|direction| project_onto(direction) > FULL_DEFLECTION / 2);
        if std::mem::replace(&mut self.stick_arrow, arrow) != arrow {
            match arrow {
                Some(direction) => {
                    self.press_control(Source::Stick, Control::Arrow(direction), run)
                }
                None => self.release_source(Source::Stick, run),
            }
        }
    }

    fn is_holding(&self, role: Role) -> bool {
        self.held.iter().any(|held| held.1 == role)
    }

    /// Sends the state of all held controls to the session.
    fn send_held_inputs(&self, run: &mut dyn RunControl) {
        let session = run.session();
        let clicked = self.is_holding(Role::TouchAtPointer).then_some(self.pointer);
        let pressed = self.touch_cursor.position().filter(|_| self.is_holding(Role::TouchAtCursor));
        run.send_intent(Intent {
            tilt: self
                .steering
                .compute_tilt(&list_held_directions(&self.held, Role::Steer), session),
            action: self.is_holding(Role::Key(Key::A)),
            next: self.is_holding(Role::Key(Key::B)),
            touch: clicked.or(pressed),
        });
        let is_c_held = self.is_holding(Role::Key(Key::C));
        run.send_command(if is_c_held { Command::Press(Key::C) } else { Command::Release(Key::C) });
    }
}

/// Returns the directions that are held in roles of `kind`, in the order of pressing.
fn list_held_directions(held: &[(Source, Role)], kind: fn(Direction) -> Role) -> Vec<Direction> {
    held.iter()
        .filter_map(|held| Direction::ALL.into_iter().find(|&direction| kind(direction) == held.1))
        .collect()
}
