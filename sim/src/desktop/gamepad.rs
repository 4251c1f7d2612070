//! Converts gilrs events to the front end's gamepad events.

use gilrs::{Axis, Button, EventType};
use tiltcade_frontend::input::{GamepadButton, GamepadEvent};

pub fn convert_gamepad_event(event: EventType) -> Option<GamepadEvent> {
    Some(match event {
        EventType::ButtonPressed(button, _) => GamepadEvent::Pressed(convert_button(button)?),
        EventType::ButtonReleased(button, _) => GamepadEvent::Released(convert_button(button)?),
        EventType::AxisChanged(Axis::LeftStickX, x, _) => GamepadEvent::StickX(x),
        // In gilrs, up is positive.
        EventType::AxisChanged(Axis::LeftStickY, y, _) => GamepadEvent::StickY(-y),
        EventType::Disconnected => GamepadEvent::Disconnected,
        _ => return None,
    })
}

fn convert_button(button: Button) -> Option<GamepadButton> {
    Some(match button {
        Button::DPadUp => GamepadButton::DPadUp,
        Button::DPadRight => GamepadButton::DPadRight,
        Button::DPadDown => GamepadButton::DPadDown,
        Button::DPadLeft => GamepadButton::DPadLeft,
        Button::South => GamepadButton::South,
        Button::East => GamepadButton::East,
        Button::West => GamepadButton::West,
        Button::North => GamepadButton::North,
        Button::Start => GamepadButton::Start,
        Button::Select => GamepadButton::Select,
        Button::LeftTrigger => GamepadButton::LeftBumper,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gilrs_events_convert_with_the_y_axis_inverted() {
        // The conversion ignores the driver's event code.
        let code = Button::South.to_nec().unwrap();
        for (event, expected) in [
            (EventType::AxisChanged(Axis::LeftStickX, 0.5, code), Some(GamepadEvent::StickX(0.5))),
            (EventType::AxisChanged(Axis::LeftStickY, 0.5, code), Some(GamepadEvent::StickY(-0.5))),
            (EventType::AxisChanged(Axis::RightStickX, 0.5, code), None),
            (
                EventType::ButtonPressed(Button::South, code),
                Some(GamepadEvent::Pressed(GamepadButton::South)),
            ),
            (
                EventType::ButtonReleased(Button::LeftTrigger, code),
                Some(GamepadEvent::Released(GamepadButton::LeftBumper)),
            ),
            (EventType::Connected, None),
            (EventType::Disconnected, Some(GamepadEvent::Disconnected)),
        ] {
            assert_eq!(convert_gamepad_event(event), expected, "{event:?}");
        }
    }
}
