//! Input events, independent of the device and the window system.

use serde::{Deserialize, Serialize};
use tiltcade::{Direction, Point};
use tiltcade_emulator::script::Key;

/// The deflection of a stick at its limit, or of a pointer at the panel's nearer edge.
pub const FULL_DEFLECTION: i32 = 1000;

/// An input event. Positions are in window pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    Press(Source, Action),
    Release(Source),
    /// The left stick, with `y` down.
    Stick(#[serde(with = "PointDef")] Point),
    PointerAt(#[serde(with = "PointDef")] Point),
    /// The left mouse button went down. It ends with a release of [`Source::Mouse`].
    Click(#[serde(with = "PointDef")] Point),
    PointerLeft,
    FocusLost,
    Close,
}

/// A key or button that can be held. Two sources can hold one action, and be released in any order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    /// A key, by a code that the back end chooses.
    Keyboard(i32),
    Mouse,
    RightMouse,
    Gamepad(usize, GamepadButton),
    /// The stick, when it acts as the arrows.
    Stick,
}

/// The function that is bound to a key or button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Action {
    Play(Control),
    Use(Tool),
}

/// A game control. Its effect depends on the board and on the current screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Control {
    Arrow(#[serde(with = "DirectionDef")] Direction),
    /// Key `a`, or a tap while the touch cursor is visible.
    Primary,
    /// A tap at the touch cursor, or key `a` where there is no touch cursor.
    Choose,
    /// Pauses the game, resumes it, or goes back.
    Pause,
    /// One of the board's keys, on every screen.
    Key(#[serde(with = "KeyDef")] Key),
    /// A click on this pixel of the panel.
    Click(#[serde(with = "PointDef")] Point),
}

/// A function of the simulator itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tool {
    Help,
    Inspector,
    Overlay,
    NextBoard,
    Freeze,
    Step,
    Slow,
    Rewind,
    Gif,
    Screenshot,
    Quit,
}

/// The gamepad buttons that have an action. The face buttons are named by position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GamepadButton {
    DPadUp,
    DPadRight,
    DPadDown,
    DPadLeft,
    South,
    East,
    West,
    North,
    Start,
    Select,
    LeftBumper,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Point")]
struct PointDef {
    x: i32,
    y: i32,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Direction")]
enum DirectionDef {
    Up,
    Right,
    Down,
    Left,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Key")]
enum KeyDef {
    A,
    B,
    C,
}
