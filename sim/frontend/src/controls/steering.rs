//! Computes the board's tilt from the pointer, the stick or the arrows.

use std::collections::VecDeque;

use tiltcade::input::DEGREE;
use tiltcade::inspect::{Handling, Intent};
use tiltcade::{Controls, Direction, Point};
use tiltcade_emulator::Session;

use crate::input::FULL_DEFLECTION;

/// A pointer whose deflection is within this radius keeps the board level.
pub const POINTER_DEAD_ZONE: i32 = FULL_DEFLECTION / 8;

const POINTER_TILT: f32 = 30.0 * DEGREE as f32;
const STICK_TILT: i32 = 25 * DEGREE;
/// Just above the tilt that gives full speed, so that a ball stops soon after a release.
const ARROW_TILT: i32 = 18 * DEGREE;

/// The minimum number of ticks for which an arrow press tilts the board.
const MIN_HOLD_TICKS: u8 = 3;
/// The number of ticks before the engine's touch filter accepts a touch.
const TOUCH_FILTER_TICKS: u8 = 2;
/// A turn is dropped if the game has not received it after this long, as during level calibration.
const TURN_TIMEOUT_TICKS: u8 = 24;
const MAX_TURNS: usize = 8;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Device {
    #[default]
    Arrows,
    Stick,
    Pointer,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Pointer {
    #[default]
    Inactive,
    /// Inside the window, but it has not yet entered the dead zone.
    Disarmed,
    Armed(Point),
}

/// An arrow press, which stays held until the game has received its direction.
struct Turn {
    direction: Direction,
    /// Whether the game has since received another direction or none, so that it detects this one
    /// as a new turn.
    is_armed: bool,
    ticks: u8,
}

#[derive(Default)]
pub struct Steering {
    active_device: Device,
    pointer: Pointer,
    stick: Point,
    turns: VecDeque<Turn>,
    /// For each direction, the number of ticks for which it still counts as held, plus 1.
    hold_ticks: [u8; 4],
}

impl Steering {
    pub fn press_arrow(&mut self, direction: Direction, session: &Session) {
        self.active_device = Device::Arrows;
        if self.pointer == Pointer::Disarmed {
            self.pointer = Pointer::Inactive;
        }
        if !uses_directions(session) {
            let delay = if is_touch_pending(session) { TOUCH_FILTER_TICKS } else { 0 };
            self.hold_ticks[direction as usize] = delay + MIN_HOLD_TICKS + 1;
        } else if self.turns.len() < MAX_TURNS {
            self.turns.push_back(Turn { direction, is_armed: false, ticks: 0 });
        }
    }

    pub fn move_stick(&mut self, deflection: Point) {
        self.stick = deflection;
        if deflection != Point::zero() {
            self.active_device = Device::Stick;
        }
    }

    pub fn move_pointer(&mut self, deflection: Point) {
        if matches!(self.pointer, Pointer::Armed(_))
            || get_length(deflection) <= POINTER_DEAD_ZONE as f32
        {
            (self.pointer, self.active_device) = (Pointer::Armed(deflection), Device::Pointer);
        } else {
            self.pointer = Pointer::Disarmed;
        }
    }

    pub fn reset_pointer(&mut self) {
        self.pointer = Pointer::Inactive;
    }

    pub fn level_board(&mut self) {
        (self.pointer, self.active_device) = (Pointer::Inactive, Device::Pointer);
    }

    pub fn is_pointer_disarmed(&self) -> bool {
        self.pointer == Pointer::Disarmed
    }

    /// Whether an arrow press has yet to reach the game.
    pub fn is_turning(&self) -> bool {
        !self.turns.is_empty()
    }

    /// Call it before each tick.
    pub fn prepare_tick(&mut self, session: &Session) {
        if !uses_tilt(session) {
            // Pointer movement over a menu must not start the game that opens next.
            self.reset_pointer();
            self.turns.clear();
        }
        self.hold_ticks = self.hold_ticks.map(|ticks| ticks.saturating_sub(1));
        let received = session.program().input().direction;
        while let Some(turn) = self.turns.front_mut() {
            turn.is_armed |= received != Some(turn.direction);
            turn.ticks += 1;
            if !(turn.is_armed && received == Some(turn.direction))
                && turn.ticks < TURN_TIMEOUT_TICKS
            {
                break;
            }
            self.turns.pop_front();
        }
    }

    /// Returns the tilt, given the `held` arrows in the order of pressing.
    pub fn compute_tilt(&self, held: &[Direction], session: &Session) -> Point {
        // A drag that is queued after a tap would touch the screen that the tap opens.
        let sequencer = session.hands();
        let is_tapping = session.hardware().motion_chip.is_none()
            && sequencer.is_busy()
            && sequencer.finger().is_none();
        let tilt = match (self.active_device, self.pointer) {
            _ if is_tapping || !uses_tilt(session) => Point::zero(),
            (Device::Arrows, _) if uses_directions(session) => {
                let turn =
                    self.turns.front().map(|turn| Some(turn.direction).filter(|_| turn.is_armed));
                let direction = turn.unwrap_or(held.last().copied());
                direction.map_or(Point::zero(), |direction| Intent::toward(direction).tilt)
            }
            (Device::Arrows, _) => {
                let recently_pressed = Direction::ALL
                    .into_iter()
                    .filter(|&direction| self.hold_ticks[direction as usize] > 0);
                // Of two opposite arrows the later one wins.
                let steps = recently_pressed.chain(held.iter().copied()).map(Direction::step);
                let prefer_latest = |old: i32, new: i32| if new == 0 { old } else { new };
                let merge_axes = |old: Point, new: Point| {
                    Point::new(prefer_latest(old.x, new.x), prefer_latest(old.y, new.y))
                };
                steps.fold(Point::zero(), merge_axes) * ARROW_TILT
            }
            (Device::Stick, _) => self.stick * STICK_TILT / FULL_DEFLECTION,
            (Device::Pointer, Pointer::Armed(deflection)) => compute_pointer_tilt(deflection),
            (Device::Pointer, _) => Point::zero(),
        };
        // The touch filter rejects a point that moves at once, so the drag stays minimal until the
        // touch is accepted.
        if is_touch_pending(session) { Point::new(tilt.x.signum(), tilt.y.signum()) } else { tilt }
    }
}

/// Whether the board steers by dragging, and the game has not yet received the touch.
fn is_touch_pending(session: &Session) -> bool {
    session.hardware().motion_chip.is_none() && !session.program().input().touch.is_pressed()
}

/// Whether the current screen uses tilt. Without a motion sensor, tilt is a drag that only steers.
fn uses_tilt(session: &Session) -> bool {
    let hardware = session.hardware();
    match session.program().handling() {
        Handling::Steer => true,
        Handling::Act | Handling::Test => hardware.motion_chip.is_some(),
        Handling::Point => hardware.touch_chip.is_none(),
        Handling::Menu => false,
    }
}

/// Whether the game reads the four directions, and not the tilt angle.
fn uses_directions(session: &Session) -> bool {
    let info = session.program().info();
    info.is_some_and(|info| matches!(info.controls, Controls::Direction | Controls::Pointer))
}

fn compute_pointer_tilt(deflection: Point) -> Point {
    let (dead_zone, full) = (POINTER_DEAD_ZONE as f32, FULL_DEFLECTION as f32);
    let length = get_length(deflection).max(dead_zone);
    let gain = (length.min(full) - dead_zone) / (full - dead_zone) * POINTER_TILT / length;
    Point::new(
        (deflection.x as f32 * gain).round() as i32,
        (deflection.y as f32 * gain).round() as i32,
    )
}

fn get_length(vector: Point) -> f32 {
    (vector.x as f32).hypot(vector.y as f32)
}
