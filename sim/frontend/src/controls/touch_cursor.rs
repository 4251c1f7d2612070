//! The touch cursor, which the arrows move over a touch screen.

use tiltcade::inspect::Handling;
use tiltcade::{Direction, Point, Rect};
use tiltcade_emulator::Session;

use super::targets::Targets;

/// The delay before a held arrow repeats, and the repeat period.
const REPEAT_DELAY_TICKS: u32 = 20;
const REPEAT_TICKS: u32 = 5;

/// On a screen without targets, one step is the shorter side divided by this.
const FREE_STEP_DIVISOR: i32 = 80;

#[derive(Default)]
pub struct TouchCursor {
    /// Whether the user last used the keyboard or a gamepad, and not the mouse.
    is_enabled: bool,
    target: Option<Rect>,
    /// The screen that `target` belongs to.
    screen_count: u32,
    held_ticks: u32,
}

/// Whether the board has a touch screen, and the current screen takes touch positions.
pub fn is_cursor_applicable(session: &Session) -> bool {
    let takes_positions =
        matches!(session.program().handling(), Handling::Menu | Handling::Test | Handling::Point);
    takes_positions && session.hardware().touch_chip.is_some()
}

impl TouchCursor {
    pub fn visible_area(&self, session: &Session) -> Option<Rect> {
        self.target.filter(|_| self.is_enabled && is_cursor_applicable(session))
    }

    pub fn position(&self) -> Option<Point> {
        self.target.map(Rect::center)
    }

    pub fn show(&mut self, session: &Session) {
        self.is_enabled = true;
        self.update_target(session);
    }

    pub fn hide(&mut self) {
        (self.is_enabled, self.target) = (false, None);
    }

    /// Moves the cursor to the screen's default target if its own target no longer exists.
    pub fn update_target(&mut self, session: &Session) {
        if !self.is_enabled || !is_cursor_applicable(session) {
            self.target = None;
            return;
        }
        let (targets, program) = (Targets::from_session(session), session.program());
        let is_new_screen = std::mem::replace(&mut self.screen_count, program.screen_count())
            != program.screen_count();
        let is_new_menu = is_new_screen && program.handling() != Handling::Point;
        let is_valid_target = |target: &Rect| {
            targets.areas().next().is_none() || targets.areas().any(|area| area == *target)
        };
        let focus = targets.focus().map(|index| targets.buttons[index].area);
        let default_target = targets.grid_center.or(focus).or(targets.areas().next());
        let retained = self.target.filter(|target| !is_new_menu && is_valid_target(target));
        self.target = match default_target {
            Some(default_target) => retained.or(Some(default_target)),
            None => {
                Some(Rect::around(retained.unwrap_or(session.board().screen.area()).center(), 1, 1))
            }
        };
    }

    /// Handles an arrow press. If no cursor is visible yet, the press only shows the cursor.
    pub fn press_arrow(&mut self, direction: Direction, session: &Session) {
        let has_cursor = self.visible_area(session).is_some()
            || Targets::from_session(session).focus().is_some();
        self.held_ticks = 0;
        self.show(session);
        if has_cursor {
            self.move_cursor(direction, session);
        }
    }

    /// Repeats the `held` arrows. Call it before each tick.
    pub fn repeat_arrows(&mut self, held: &[Direction], session: &Session) {
        let (Some(&latest), Some(_)) = (held.last(), self.visible_area(session)) else { return };
        self.held_ticks += 1;
        if Targets::from_session(session).areas().next().is_none() {
            if self.held_ticks > REPEAT_TICKS {
                held.iter().for_each(|&direction| self.move_cursor(direction, session));
            }
        } else if self.held_ticks >= REPEAT_DELAY_TICKS
            && self.held_ticks.is_multiple_of(REPEAT_TICKS)
        {
            self.move_cursor(latest, session);
        }
    }

    fn move_cursor(&mut self, direction: Direction, session: &Session) {
        let (Some(from), screen) = (self.target, session.board().screen) else { return };
        let targets = Targets::from_session(session);
        self.target = Some(if targets.areas().next().is_none() {
            let stride = direction.step() * (screen.short_side() / FREE_STEP_DIVISOR).max(1);
            Rect::around(screen.area().nearest(from.center() + stride), 1, 1)
        } else {
            let costs = targets
                .areas()
                .filter_map(|area| Some((compute_move_cost(from, area, direction)?, area)));
            costs.min_by_key(|pair| pair.0).map_or(from, |pair| pair.1)
        });
    }
}

/// Returns the weighted distance to `to`, or `None` if `to` is not in `direction`. A lateral gap
/// costs four times as much as distance along `direction`.
fn compute_move_cost(from: Rect, to: Rect, direction: Direction) -> Option<i32> {
    let (step, offset) = (direction.step(), to.center() - from.center());
    let along = offset.x * step.x + offset.y * step.y;
    let (max_depth, lateral_offset, breadth_sum) = match direction {
        Direction::Left | Direction::Right => {
            (from.width.max(to.width), offset.y.abs(), from.height + to.height)
        }
        Direction::Up | Direction::Down => {
            (from.height.max(to.height), offset.x.abs(), from.width + to.width)
        }
    };
    let gap = (lateral_offset - breadth_sum / 2).max(0);
    (along > max_depth / 2).then_some(4 * along + 16 * gap + lateral_offset)
}
