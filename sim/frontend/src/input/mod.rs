//! Device-independent input events, key bindings and gamepad mapping.

mod bindings;
mod event;
mod gamepad;

pub use bindings::{Bindings, KeyName};
pub use event::{Action, Control, Event, FULL_DEFLECTION, GamepadButton, Source, Tool};
pub use gamepad::{GamepadEvent, Gamepads};
