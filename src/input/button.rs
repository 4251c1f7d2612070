const REPEAT_DELAY_TICKS: u16 = 18;
const REPEAT_PERIOD_TICKS: u16 = 6;

/// The state of a key or a touch: whether it is pressed, and for how long.
///
/// ```
/// use tiltcade::prelude::*;
/// fn jump_strength(input: &Input) -> u32 {
///     if input.action.is_pressed() { input.action.held_ticks().min(10) } else { 0 }
/// }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "inspect", repr(C))]
pub struct Button {
    held_ticks: u16,
    previous_held_ticks: u16,
}

impl Button {
    /// Whether the button is pressed.
    pub fn is_pressed(self) -> bool {
        self.held_ticks > 0
    }

    /// Whether the button was pressed in this tick.
    pub fn is_just_pressed(self) -> bool {
        self.held_ticks == 1
    }

    /// Whether the button was released in this tick.
    pub fn is_just_released(self) -> bool {
        self.held_ticks == 0 && self.previous_held_ticks > 0
    }

    /// The duration of the press in ticks, including this one. It saturates after 18 minutes.
    pub fn held_ticks(self) -> u32 {
        self.held_ticks.into()
    }

    /// Auto-repeat: true in the tick of the press, and at 10 Hz once the button has been held for
    /// 0.3 s.
    pub fn repeats(self) -> bool {
        self.held_ticks == 1
            || self.held_ticks >= REPEAT_DELAY_TICKS
                && self.held_ticks.is_multiple_of(REPEAT_PERIOD_TICKS)
    }

    /// Whether the button was released in this tick, after a press shorter than `ticks`.
    pub(crate) fn is_tapped(self, ticks: u32) -> bool {
        self.is_just_released() && u32::from(self.previous_held_ticks) < ticks
    }

    /// Advances by one tick. It is public so that unit tests can construct input.
    pub fn update(&mut self, is_down: bool) {
        self.previous_held_ticks = self.held_ticks;
        self.held_ticks = if is_down { self.held_ticks.saturating_add(1) } else { 0 };
    }

    /// Advances by one tick, ignoring `is_closed` in the tick after a change, when a contact may
    /// bounce.
    pub(super) fn debounce(&mut self, is_closed: bool) {
        let has_just_changed = self.is_just_pressed() || self.is_just_released();
        self.update(if has_just_changed { self.is_pressed() } else { is_closed });
    }
}
