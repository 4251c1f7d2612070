//! Actions that take one press from the user, but several inputs to the board.

use std::cmp::Ordering;

use tiltcade::inspect::Handling;
use tiltcade::{Point, Rect, Status};
use tiltcade_emulator::Session;
use tiltcade_emulator::script::{Command, Key};

use super::targets::{Button, Targets};
use crate::run_control::RunControl;

/// The labels of the buttons that leave a menu. They must match the engine's.
const BACK_LABELS: [&str; 2] = ["resume", "back"];

/// The limit on key presses in a search for the back button. It exceeds any menu's button count.
const MAX_PRESSES: u32 = 16;

/// Moves a menu's cursor to a button with keys `b` and `c`, and activates it with key `a`.
pub enum MenuNavigation {
    /// A clicked button, identified by its distance from the cursor: labels can repeat or be
    /// empty, and areas change when the menu scrolls.
    Button {
        /// The number of buttons from `focus` to the clicked one. It is negative toward the first.
        offset: isize,
        /// The cursor's index among the visible buttons before the last press, if there was one.
        focus: Option<usize>,
        screen_count: u32,
    },
    /// The button whose label is in [`BACK_LABELS`].
    Back { press_count: u32 },
}

impl MenuNavigation {
    pub fn to_button_at(pixel: Point, session: &Session) -> Option<Self> {
        let targets = Targets::from_session(session);
        let index = targets.buttons.iter().position(|button| button.area.contains(pixel))?;
        let offset = index as isize - targets.focus()? as isize;
        Some(Self::Button { offset, focus: None, screen_count: session.program().screen_count() })
    }

    /// Presses the next key once the previous press has been delivered. Returns `None` when
    /// finished.
    pub fn advance(self, run: &mut dyn RunControl) -> Option<Self> {
        if run.session().hands().is_busy() {
            return Some(self);
        }
        let targets = Targets::from_session(run.session());
        let focus = targets.focus()?;
        let (ordering, remainder) = match self {
            Self::Button { offset, focus: previous_focus, screen_count } => {
                // A game may skip buttons. If the index did not advance, the menu scrolled by one.
                let movement = previous_focus.map(|previous| focus as isize - previous as isize);
                let step_count = movement.map_or(0, |movement| (movement * offset.signum()).max(1));
                if step_count > offset.abs()
                    || screen_count != run.session().program().screen_count()
                {
                    return None;
                }
                let offset = offset - step_count * offset.signum();
                (offset.cmp(&0), Some(Self::Button { offset, focus: Some(focus), screen_count }))
            }
            Self::Back { press_count } => {
                let is_back = |button: &Button| BACK_LABELS.contains(&button.label.as_str());
                // The cursor wraps, so moving backward also finds a button that is scrolled out of
                // view.
                let ordering = targets.buttons.iter().position(is_back).cmp(&Some(focus));
                (
                    ordering,
                    (press_count < MAX_PRESSES)
                        .then_some(Self::Back { press_count: press_count + 1 }),
                )
            }
        };
        let key = match ordering {
            Ordering::Equal => Key::A,
            Ordering::Greater => Key::B,
            Ordering::Less => Key::C,
        };
        tap_key(key, run);
        remainder.filter(|_| ordering.is_ne())
    }
}

/// Pauses the game with the board's own input. In a menu, activates the back button if it has one.
pub fn pause_or_go_back(run: &mut dyn RunControl) -> Option<MenuNavigation> {
    let session = run.session();
    let (hardware, program, targets) =
        (session.hardware(), session.program(), Targets::from_session(session));
    let back_button =
        targets.buttons.iter().find(|button| BACK_LABELS.contains(&button.label.as_str()));
    if !matches!(program.handling(), Handling::Menu | Handling::Test) {
        match targets.pause {
            _ if Command::Press(Key::C).is_supported_by(&hardware) => tap_key(Key::C, run),
            Some(button) => tap_button(button, run),
            None => {}
        }
    } else if hardware.touch_chip.is_some() {
        tap_button(back_button?.area, run);
    } else if back_button.is_some() || program.status() == Status::Paused {
        return Some(MenuNavigation::Back { press_count: 0 });
    }
    None
}

fn tap_key(key: Key, run: &mut dyn RunControl) {
    for command in [Command::Release(key), Command::Press(key), Command::Release(key)] {
        run.send_command(command);
    }
}

fn tap_button(button: Rect, run: &mut dyn RunControl) {
    for command in [Command::Lift, Command::Touch(button.center()), Command::Lift] {
        run.send_command(command);
    }
}
