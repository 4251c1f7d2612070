//! The touch calibration page. The result is applied only if a fourth touch confirms the first
//! three.

use super::library::Library;
use super::state::{CalibrationState, Console, Page};
use super::{optional_strings, test_card};
use crate::board::Touch;
use crate::input::calibration::compute_targets;
use crate::input::max_norm;
use crate::storage::record::Record;
use crate::ui::Theme;
use crate::{Canvas, Pen, TICKS_PER_SECOND, text};

/// Calibration is cancelled after this idle time, since a board without keys has no other exit.
const TIMEOUT_TICKS: u32 = 20 * TICKS_PER_SECOND;

/// A touch of this duration opens the calibration. Its position is ignored, so it works with any
/// calibration error.
const HOLD_TICKS: u32 = 5 * TICKS_PER_SECOND;

impl<L: Library> Console<L> {
    pub(super) fn start_calibration(&mut self) {
        self.calibration_state = CalibrationState::default();
        self.open_dialog(Page::Calibrate);
    }

    /// Processes a tick's unfiltered `touch`, and returns whether it reached `HOLD_TICKS`. Games
    /// use the touch screen, so in a game only a touch held since power-on counts.
    pub(super) fn detect_calibration_hold(&mut self, touch: Touch) -> bool {
        let is_enabled = match self.page {
            Page::Launcher | Page::Settings | Page::Pause | Page::GameSettings => true,
            Page::Game => self.power_on_filter.is_touch_suppressed() && !self.is_playing(),
            Page::Test | Page::Calibrate | Page::SaveError | Page::FreeSpace => false,
        };
        let ticks = &mut self.calibration_state.hold_ticks;
        *ticks = if is_enabled && matches!(touch, Touch::At(_)) { *ticks + 1 } else { 0 };
        *ticks == HOLD_TICKS
    }

    pub(super) fn update_calibration(&mut self) {
        let (input, raw, screen) =
            (&self.mapper.input, self.mapper.touch_filter.raw_position, self.round.screen());
        let state = &mut self.calibration_state;
        state.idle_ticks += 1;
        if input.key_a.is_just_released() && state.idle_ticks > TICKS_PER_SECOND
            || state.idle_ticks > TIMEOUT_TICKS
        {
            return self.show_page(self.return_page);
        }
        state.has_new_touch |= input.touch.is_just_pressed();
        if !input.touch.is_just_released() || !state.has_new_touch {
            return;
        }
        if let Some(point) = state.candidate.0.get_mut(state.step) {
            *point = raw;
            (state.step, state.idle_ticks) = (state.step + 1, 0);
        } else if max_norm(state.candidate.correct_point(raw, screen) - compute_targets(screen)[3])
            < screen.short_side() / 12
        {
            self.settings.set_calibration(&state.candidate, self.settings.settings[Record::MIRROR]);
            self.apply_settings();
            self.show_page(self.return_page);
        } else {
            *state = CalibrationState { has_failed: true, ..CalibrationState::default() };
        }
    }

    pub(super) fn draw_calibration(&self, canvas: &mut Canvas) {
        let (screen, state) = (canvas.screen(), &self.calibration_state);
        let theme = Theme::of(screen);
        canvas.clear(theme.background);
        let prompt = if state.has_failed && state.step == 0 {
            optional_strings::TRY_AGAIN
        } else {
            optional_strings::TAP_THE_CROSS
        };
        canvas.label(
            text![prompt, "\n", state.step as u32 + 1, " / 4"],
            screen.area(),
            Pen::centered(theme.text),
        );
        let target = compute_targets(screen)[state.step];
        test_card::draw_cross(canvas, target);
        canvas.touch_points(target, 1, 1, 1);
    }
}
