//! Maps an [`Intent`] to a board's inputs.

use tiltcade::board::Hardware;
use tiltcade::input::drag_for;
use tiltcade::{Intent, Point};

use crate::InputSequencer;
use crate::script::{Command, Key, MAX_TILT};

/// The commands that express `intent`, whether or not the board has their inputs.
///
/// Without a motion sensor a tilt becomes a drag from the middle of the screen, and without a key
/// the action becomes a tap there. If `keeps_touch_down` is set, a drag that returns to level stays down.
pub(crate) fn map_to_commands(
    intent: Intent,
    hardware: &Hardware,
    sequencer: &InputSequencer,
    keeps_touch_down: bool,
) -> [Command; 4] {
    let (screen, center) = (hardware.screen, hardware.screen.center());
    let is_down = sequencer.finger().is_some();
    let is_steering = intent.tilt != Point::zero() || (keeps_touch_down && is_down);
    let drag = (hardware.motion_chip.is_none() && is_steering)
        .then(|| if is_down { center + drag_for(intent.tilt, screen) } else { center });
    let tap = (intent.action && hardware.keys == 0).then_some(center);
    let finger = intent.touch.or(drag).or(tap).map(|point| screen.area().nearest(point));
    let key = |key, is_held| if is_held { Command::Press(key) } else { Command::Release(key) };
    let max_tilt = Point::new_equal(MAX_TILT);
    [
        Command::Tilt(intent.tilt.component_min(max_tilt).component_max(-max_tilt)),
        finger.map_or(Command::Lift, Command::Touch),
        key(Key::A, intent.action),
        key(Key::B, intent.next),
    ]
}
