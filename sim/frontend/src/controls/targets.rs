//! The buttons and grid points on the current screen.

use tiltcade::inspect::Target;
use tiltcade::{Point, Rect, Status};
use tiltcade_emulator::{Panic, Session};

pub struct Button {
    pub label: String,
    pub area: Rect,
    pub has_focus: bool,
}

#[derive(Default)]
pub struct Targets {
    /// In the order that key `b` visits them.
    pub buttons: Vec<Button>,
    /// The engine's pause button, which is not in `buttons`.
    pub pause: Option<Rect>,
    /// A square around each point of a grid.
    pub points: Vec<Rect>,
    /// The square at the centre of the grid.
    pub grid_center: Option<Rect>,
}

impl Targets {
    pub fn from_session(session: &Session) -> Self {
        let mut targets = Self::default();
        // A game's own menu may have a button with the same label as the engine's.
        let has_pause_button =
            session.hardware().touch_chip.is_some() && session.program().status() != Status::Menu;
        // This runs the game's drawing code. A panic there is reported when the frame is drawn.
        _ = Panic::catch(session.ticks(), || {
            session.program().targets(&mut |target| targets.add_target(target, has_pause_button))
        });
        targets
    }

    fn add_target(&mut self, target: Target, has_pause_button: bool) {
        match target {
            Target::Button { label: "pause", area, .. } if has_pause_button => {
                self.pause = Some(area)
            }
            Target::Button { label, area, has_focus } => {
                self.buttons.push(Button { label: label.into(), area, has_focus });
            }
            Target::Grid { first, pitch, columns, rows } => {
                let get_square =
                    |x, y| Rect::around(first + Point::new(x, y) * pitch, pitch, pitch);
                self.points
                    .extend((0..rows).flat_map(|y| (0..columns).map(move |x| get_square(x, y))));
                self.grid_center = Some(get_square((columns - 1) / 2, (rows - 1) / 2));
            }
        }
    }

    pub fn focus(&self) -> Option<usize> {
        self.buttons.iter().position(|button| button.has_focus)
    }

    pub fn areas(&self) -> impl Iterator<Item = Rect> {
        self.buttons.iter().map(|button| button.area).chain(self.points.iter().copied())
    }
}
