//! The bot: requests a hint and plays it.

use super::layout::{BOARD_FOCUS, BoardLayout, HINT, RESTART};
use super::match_state::SearchPurpose;
use super::pages::Choice;
use super::{Gomoku, Page};
use tiltcade::prelude::*;

/// The delay before the bot restarts a finished match.
const RESULT_TICKS: u32 = 3 * TICKS_PER_SECOND;

impl Gomoku {
    pub(super) fn compute_bot_intent(&self, round: &Round) -> Intent {
        let (match_state, layout) = (&self.match_state, BoardLayout::new(round.screen()));
        if self.page != Page::Match {
            let target_index =
                self.list_choices(round).iter().position(|&choice| choice == Choice::VsComputer);
            return self.menu.bot(
                &self.compute_page_layout(round),
                target_index.unwrap_or(0),
                round,
            );
        }
        if round.status().is_over() && match_state.idle_ticks > RESULT_TICKS {
            return self.menu.bot(&layout.buttons, RESTART, round);
        }
        let is_pressing = round.ticks() % 24 >= 16;
        match match_state.hint {
            _ if !match_state.is_players_turn(round)
                || match_state.search_purpose != SearchPurpose::None =>
            {
                Intent::default()
            }
            None => self.menu.bot(&layout.buttons, HINT, round),
            Some(hint) if round.has_touch() => {
                Intent { touch: is_pressing.then(|| layout.spot_center(hint)), ..Intent::default() }
            }
            Some(_) => {
                Intent { action: is_pressing && self.menu == BOARD_FOCUS, ..Intent::default() }
            }
        }
    }
}
