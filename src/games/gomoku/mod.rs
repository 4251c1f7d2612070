//! Gomoku (five in a row), for two players or against the computer.

mod bot;
mod draw;
pub mod engine;
mod game;
mod layout;
mod match_state;
mod pages;
pub mod position;
#[cfg(test)]
mod tests;

mod strings {
    tiltcade::strings!("assets/gomoku/strings.toml");
}

use layout::{BOARD_FOCUS, BUTTON_LABELS, BoardLayout, HINT, RESTART, UNDO};
use match_state::Match;
use position::{SIZE, Spot};
use tiltcade::prelude::*;
use tiltcade::ui::Menu;

/// The game: its menus and the current match.
#[derive(Clone, Debug)]
pub struct Gomoku {
    page: Page,
    menu: Menu,
    /// The spot under the touch or the cursor, on which the next stone would be placed.
    target_spot: Option<Spot>,
    match_state: Match,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Page {
    Home,
    Help,
    Settings,
    About,
    Match,
}

impl Gomoku {
    fn update_match(&mut self, input: &Input, round: &mut Round) {
        let layout = BoardLayout::new(round.screen());
        let is_board_focused = self.menu.focus == BOARD_FOCUS.focus;
        if input.next.is_just_pressed() {
            self.menu.focus = (self.menu.focus + 1) % (BUTTON_LABELS.len() + 1);
        }
        let is_key_activation =
            !is_board_focused && input.action.is_just_pressed() && !input.touch.is_pressed();
        match self
            .menu
            .update_touch(input, &layout.buttons)
            .or(is_key_activation.then_some(self.menu.focus))
        {
            Some(UNDO) => self.match_state.undo(round),
            Some(RESTART) => {
                self.match_state.restart(round);
                self.menu = BOARD_FOCUS;
            }
            Some(HINT) => {
                self.match_state.request_hint(round);
                self.menu = BOARD_FOCUS;
            }
            Some(_) => return self.open_page(Page::Home, round),
            None if round.has_touch() => self.update_touch_target(input, &layout, round),
            None => self.update_cursor_target(input, is_board_focused, round),
        }
        if let Some(hint) = self.match_state.update_search(round)
            && !round.has_touch()
        {
            self.target_spot = Some(hint);
        }
    }

    /// Places the stone on release, so that the player can correct the position. Leaving the board
    /// cancels the move.
    fn update_touch_target(&mut self, input: &Input, layout: &BoardLayout, round: &mut Round) {
        let is_targeting =
            input.touch.is_just_pressed() || input.touch.is_pressed() && self.target_spot.is_some();
        let previous_target = core::mem::replace(
            &mut self.target_spot,
            layout.spot_at(input.pointer).filter(|_| is_targeting && !round.status().is_over()),
        );
        if let Some(spot) = previous_target
            && input.touch.is_just_released()
        {
            self.match_state.play_move(spot, round);
        }
    }

    fn update_cursor_target(&mut self, input: &Input, is_board_focused: bool, round: &mut Round) {
        let mut spot = self.target_spot.unwrap_or(Spot::new(SIZE / 2, SIZE / 2));
        if let Some(direction) = input.nudged() {
            spot = layout::nearest_spot(layout::spot_to_point(spot) + direction.step());
            self.menu = BOARD_FOCUS;
        }
        self.target_spot = Some(spot);
        if is_board_focused && input.action.is_just_pressed() {
            self.match_state.play_move(spot, round);
        }
    }
}
