//! The [`Game`] implementation.

use tiltcade::prelude::*;

use super::layout::BoardLayout;
use super::match_state::Match;
use super::position::{SIZE, Spot, Stone};
use super::{Gomoku, Page, layout, match_state, strings};
use tiltcade::ui::Menu;

impl Game for Gomoku {
    const INFO: Info = Info::new("gomoku", Controls::Pointer)
        .title(strings::TITLE)
        .icon(sprite!("assets/gomoku/icon.png"))
        .settings(match_state::SETTINGS)
        .own_screens()
        .turn_based()
        .cumulative_score();

    #[inline(always)]
    fn new(round: &mut Round) -> Self {
        // The score is the total number of wins against the computer.
        round.set_score(round.best());
        Self {
            page: Page::Home,
            menu: Menu::default(),
            target_spot: None,
            match_state: Match::new(),
        }
    }

    fn update(&mut self, input: &Input, round: &mut Round) {
        if self.page == Page::Match {
            self.update_match(input, round)
        } else {
            self.update_page(input, round)
        }
    }

    fn draw(&self, canvas: &mut Canvas, round: &Round) {
        if self.page == Page::Match {
            self.draw_match(canvas, round)
        } else {
            self.draw_page(canvas, round)
        }
    }

    fn bot(&self, round: &Round) -> Intent {
        self.compute_bot_intent(round)
    }

    fn report(&self, report: &mut dyn Report, round: &Round) {
        let (layout, position) = (BoardLayout::new(round.screen()), &self.match_state.position);
        report.grid("grid", Point::new_equal(SIZE as i32), &|point| match position
            .stone(Spot::new(point.x as usize, point.y as usize))
        {
            None => '.',
            Some(Stone::Black) => 'X',
            Some(Stone::White) => 'O',
        });
        report.point("origin", layout.origin);
        report.number("pitch", layout.pitch.into());
        report.number("moves", position.moves().len() as i64);
        if let Some(hint) = self.match_state.hint {
            report.point("hint", layout::spot_to_point(hint));
        }
    }
}
