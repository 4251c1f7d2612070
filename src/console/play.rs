//! The game page, with its ready and result screens.

use embedded_graphics::pixelcolor::RgbColor;

use super::library::Library;
use super::state::{Console, Page};
use super::{optional_strings, strings};
use crate::input::{DEAD_ZONE, DEGREE, max_norm};
use crate::ui::{LONG_PRESS_TICKS, Theme};
use crate::{Canvas, Color, Controls, Rect, Status, TICKS_PER_SECOND, Text, text};

/// A result screen ignores input for this long.
pub(super) const MIN_RESULT_TICKS: u32 = TICKS_PER_SECOND;

const START_TILT: i32 = DEAD_ZONE + DEGREE / 2;

/// The tilt that dismisses a result. It exceeds a hand's drift while the player reads the result.
const RESTART_TILT: i32 = 8 * DEGREE;

impl<L: Library> Console<L> {
    pub(super) fn open_game(&mut self, index: usize) {
        self.game_index = index;
        self.swap_record();
        self.round.settings = self.info().settings;
        self.mapper.tilt_estimator.restart();
        self.start_round();
        self.has_been_level = true;
    }

    pub(super) fn close_game(&mut self) {
        self.swap_record();
        self.game = None;
        self.round.set_status(Status::Menu);
        self.show_page(Page::Launcher);
    }

    fn swap_record(&mut self) {
        core::mem::swap(&mut self.round.record, &mut self.records.as_mut()[self.game_index]);
    }

    pub(super) fn start_round(&mut self) {
        self.round.set_status(if self.info().has_own_screens {
            Status::Menu
        } else {
            Status::Ready
        });
        self.round.set_score(0);
        (self.round.ticks, self.is_restart_required) = (0, false);
        self.has_been_level = self.is_level();
        L::start(&mut self.game, self.game_index, &mut self.round);
        self.show_page(Page::Game);
    }

    pub(super) fn update_game(&mut self) {
        if self.is_pause_requested() {
            return self.show_page(Page::Pause);
        }
        if !self.info().has_own_screens && !self.update_ready_and_result() {
            return;
        }
        if let Some(game) = &mut self.game {
            game.game_mut().update(&self.mapper.input, &mut self.round);
            self.round.advance();
        }
        if core::mem::take(&mut self.round.is_quit_requested) {
            self.close_game();
        }
    }

    /// Handles input on the ready and result screens. Returns whether the game is updated in this
    /// tick.
    fn update_ready_and_result(&mut self) -> bool {
        let status = self.round.status();
        if status == Status::Playing
            || status.is_over() && self.round.status_ticks < MIN_RESULT_TICKS
        {
            self.has_been_level = false;
            return status == Status::Playing;
        }
        if !self.is_playable()
            || !self.detect_start_input(if status.is_over() { RESTART_TILT } else { START_TILT })
        {
            return false;
        }
        if status.is_over() {
            self.start_round();
            // Return to the ready screen, so that the dismissing tilt is not the first move.
            if self.info().controls == Controls::Tilt {
                return false;
            }
        }
        self.round.set_status(Status::Playing);
        true
    }

    fn detect_start_input(&mut self, min_tilt: i32) -> bool {
        self.has_been_level |= self.is_level();
        let input = &self.mapper.input;
        let is_steering = match self.info().controls {
            Controls::Tilt => self.has_been_level && max_norm(input.tilt) > min_tilt,
            Controls::Direction => input.turned().is_some(),
            Controls::Action | Controls::Pointer => false,
        };
        is_steering || input.action.is_just_pressed()
    }

    fn is_level(&self) -> bool {
        max_norm(self.mapper.input.tilt) < DEAD_ZONE
    }

    /// Whether the board must return to level before a tilt can start the round.
    fn is_waiting_for_level(&self) -> bool {
        self.info().controls == Controls::Tilt
            && self.round.status() == Status::Ready
            && self.round.has_tilt
            && !self.has_been_level
    }

    fn is_pause_requested(&self) -> bool {
        let (input, round) = (&self.mapper.input, &self.round);
        // A game's own menu uses these keys, and has its own exit.
        if round.status() == Status::Menu {
            return !self.is_playable();
        }
        let uses_long_press = round.keys() < 3 && !round.has_touch();
        input.back.is_just_pressed()
            || input.touch.is_just_pressed() && round.pause_button().contains(input.pointer)
            || uses_long_press && input.key_a.held_ticks() == LONG_PRESS_TICKS
    }

    pub(super) fn is_playable(&self) -> bool {
        let round = &self.round;
        match self.info().controls {
            Controls::Tilt | Controls::Direction => round.has_tilt || round.has_touch(),
            Controls::Action => round.keys() > 0 || round.has_touch(),
            Controls::Pointer => round.has_touch() || round.has_tilt && round.keys() > 0,
        }
    }

    pub(super) fn draw_game(&self, canvas: &mut Canvas) {
        if let Some(game) = &self.game {
            game.game().draw(canvas, &self.round);
        }
        let status = self.round.status();
        if self.round.has_touch() && status != Status::Menu {
            self.draw_pause_button(canvas);
        }
        if !self.info().has_own_screens && status != Status::Playing {
            self.draw_banner(canvas, status);
        }
    }

    fn draw_pause_button(&self, canvas: &mut Canvas) {
        let (area, unit) = (self.round.pause_button(), canvas.screen().text_scale());
        canvas.report_button(Text::Plain("pause"), area, false);
        canvas.rounded(
            Rect::new(0, 0, 8 * unit, 8 * unit),
            2 * unit,
            Theme::of(canvas.screen()).surface,
        );
        for left in [2 * unit, 6 * unit - unit * 3 / 2] {
            canvas.fill(Rect::new(left, 2 * unit, unit * 3 / 2, 4 * unit), Color::WHITE);
        }
    }

    fn draw_banner(&self, canvas: &mut Canvas, status: Status) {
        let (info, round) = (self.info(), &self.round);
        let (heading, verb) = match status {
            Status::Won => (strings::WON, strings::PLAY_AGAIN),
            Status::Lost => (strings::LOST, strings::PLAY_AGAIN),
            Status::Draw => (strings::DRAW, strings::PLAY_AGAIN),
            _ => (info.title, info.verb.unwrap_or(strings::PLAY)),
        };
        let is_steering = matches!(info.controls, Controls::Tilt | Controls::Direction);
        let input_prompt = match (is_steering, round.has_tilt) {
            (true, false) if round.has_touch() => optional_strings::DRAG_TO,
            (true, _) => strings::TILT_TO,
            _ if round.keys() == 0 || info.controls == Controls::Pointer && round.has_touch() => {
                optional_strings::TAP_TO
            }
            _ => strings::PRESS_TO,
        };
        let instruction = text![input_prompt, verb];
        let prompt = if !self.is_playable() {
            strings::NEEDS_INPUT
        } else if is_steering && self.mapper.is_levelling() {
            strings::HOLD_STILL
        } else if self.is_waiting_for_level() {
            strings::HOLD_LEVEL
        } else {
            instruction
        };
        let (score, best) =
            (text![strings::SCORE, round.score()], text![strings::BEST, round.best()]);
        let scores = |gap| [score, Text::Plain(gap), best];
        let screen = canvas.screen();
        let available_width = screen.width / screen.text_scale() - 8;
        let fits_one_line = canvas.measure(Text::Joined(&scores("   "))).x <= available_width;
        let scores = scores(if fits_one_line { "   " } else { "\n" });
        let body = text![prompt, "\n", if status.is_over() { Text::Joined(&scores) } else { best }];
        canvas.draw_banner(heading, body, info.is_banner_centered);
    }
}
