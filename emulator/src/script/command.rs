//! The input commands of a script.

use std::fmt;

use tiltcade::board::Hardware;
use tiltcade::{Point, TICKS_PER_SECOND};

/// One of a board's keys, in the board's own order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// The action key.
    A,
    /// The second key.
    B,
    /// The third key.
    C,
}

impl Key {
    /// Every key. A board with `n` keys has the first `n`.
    pub const ALL: [Self; 3] = [Self::A, Self::B, Self::C];

    /// The key's name in a script.
    pub const fn name(self) -> &'static str {
        ["a", "b", "c"][self as usize]
    }
}

/// An input action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// Turns the board until its right edge (`x`) and bottom edge (`y`) are this far down, in
    /// hundredths of a degree.
    Tilt(Point),
    /// Touches this pixel, or drags the touch to it.
    Touch(Point),
    /// Ends the touch.
    Lift,
    /// Holds a key down.
    Press(Key),
    /// Releases a key.
    Release(Key),
}

impl Command {
    /// Whether a board has the input that this command needs.
    pub fn is_supported_by(self, hardware: &Hardware) -> bool {
        match self {
            Self::Tilt(_) => hardware.motion_chip.is_some(),
            Self::Touch(_) | Self::Lift => hardware.touch_chip.is_some(),
            Self::Press(key) | Self::Release(key) => (key as u8) < hardware.keys,
        }
    }
}

/// The names of a board's inputs, drawn from `tilt touch a b c`.
pub fn input_names(hardware: &Hardware) -> Vec<&'static str> {
    let sensors = [hardware.motion_chip.and(Some("tilt")), hardware.touch_chip.and(Some("touch"))];
    let keys = Key::ALL.into_iter().take(hardware.keys.into()).map(Key::name);
    sensors.into_iter().flatten().chain(keys).collect()
}

impl fmt::Display for Command {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let degrees = |hundredths: i32| f64::from(hundredths) / 100.0;
        match *self {
            Self::Tilt(tilt) => write!(out, "tilt {} {}", degrees(tilt.x), degrees(tilt.y)),
            Self::Touch(point) => write!(out, "touch {} {}", point.x, point.y),
            Self::Lift => write!(out, "lift"),
            Self::Press(key) => write!(out, "press {}", key.name()),
            Self::Release(key) => write!(out, "release {}", key.name()),
        }
    }
}

/// A command and its time. It is displayed as a line of a script.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// How many ticks run before it. With 0 it takes effect on the first tick.
    pub after: u32,
    /// The command.
    pub command: Command,
}

impl fmt::Display for Step {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Rounded down, because reading rounds up to a tick.
        let millis = u64::from(self.after) * 1000 / u64::from(TICKS_PER_SECOND);
        write!(out, "{millis:<7} {}", self.command)
    }
}
