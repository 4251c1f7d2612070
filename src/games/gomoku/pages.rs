//! The menu pages.

use super::layout::BOARD_FOCUS;
use super::match_state::{Match, SETTINGS};
use super::{Gomoku, Page, strings};
use tiltcade::prelude::*;
use tiltcade::ui::{Item, Layout, Menu, Theme};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Choice {
    Continue,
    VsComputer,
    TwoPlayers,
    Open(Page),
    Back(Page),
    Setting(u8),
    Quit,
}

impl Gomoku {
    pub(super) fn list_choices(&self, round: &Round) -> &'static [Choice] {
        use Choice::*;
        const HOME: &[Choice] =
            &[Continue, VsComputer, TwoPlayers, Open(Page::Help), Open(Page::Settings), Quit];
        const _: () = assert!(SETTINGS.len() == 3);
        match self.page {
            Page::Home => &HOME[usize::from(!Match::has_saved_game(round))..],
            Page::Settings => {
                &[Setting(0), Setting(1), Setting(2), Open(Page::About), Back(Page::Home)]
            }
            Page::About => &[Back(Page::Settings)],
            Page::Help | Page::Match => &[Back(Page::Home)],
        }
    }

    pub(super) fn compute_page_layout(&self, round: &Round) -> Layout {
        let mut layout = Layout::page(round.screen(), self.list_choices(round).len());
        if layout.count == 1 {
            // A text page has a single button, at the bottom.
            layout.area = layout.area.split_top(layout.area.height - layout.row_height * 9 / 10).1;
            layout.row_height = layout.area.height;
        }
        layout
    }

    pub(super) fn open_page(&mut self, page: Page, round: &mut Round) {
        self.menu = if page == Page::Match { BOARD_FOCUS } else { Menu::default() };
        (self.page, self.target_spot) = (page, None);
        if page != Page::Match {
            round.set_status(Status::Menu);
        }
        round.new_screen();
    }

    pub(super) fn update_page(&mut self, input: &Input, round: &mut Round) {
        let Some(index) = self.menu.update(input, &self.compute_page_layout(round)) else { return };
        match self.list_choices(round)[index] {
            Choice::Continue => self.match_state.resume(round),
            choice @ (Choice::VsComputer | Choice::TwoPlayers) => {
                self.match_state.start_match(choice == Choice::VsComputer, round)
            }
            Choice::Open(page) | Choice::Back(page) => return self.open_page(page, round),
            Choice::Setting(index) => return round.cycle_setting(index.into()),
            Choice::Quit => return round.quit(),
        }
        self.open_page(Page::Match, round);
    }

    pub(super) fn draw_page(&self, canvas: &mut Canvas, round: &Round) {
        let (screen, layout) = (round.screen(), self.compute_page_layout(round));
        let title = text![strings::TITLE, strings::WINS, round.best()];
        let controls = if round.has_touch() { strings::HOW_TO_TOUCH } else { strings::HOW_TO_TILT };
        let help = text![strings::RULES, controls];
        let (heading, body) = match self.page {
            Page::Help => (strings::HOW_TO_PLAY, help),
            Page::About => (strings::ABOUT, strings::ABOUT_TEXT),
            Page::Settings => (strings::SETTINGS, Text::EMPTY),
            _ => (if round.best() > 0 { title } else { strings::TITLE }, Text::EMPTY),
        };
        // On a monochrome screen, four lines of text leave no space for a heading.
        let has_heading = !screen.is_mono || layout.count > 1;
        canvas.page(if has_heading { heading } else { Text::EMPTY });
        let top = if has_heading { Layout::page(screen, 1).area.y } else { 0 };
        canvas.label(
            body,
            Rect::new(0, top, screen.width, layout.area.y - top),
            Pen::centered(Theme::of(screen).text),
        );

        let menu = if round.keys() == 0 { self.menu.without_cursor() } else { self.menu };
        menu.draw(canvas, &layout, &|index| {
            Item::new(match self.list_choices(round)[index] {
                Choice::Setting(index) => return round.setting_item(index.into()),
                Choice::Continue => strings::CONTINUE,
                Choice::VsComputer => strings::VS_COMPUTER,
                Choice::TwoPlayers => strings::TWO_PLAYERS,
                Choice::Open(Page::Help) => strings::HOW_TO_PLAY,
                Choice::Open(Page::About) => strings::ABOUT,
                Choice::Open(_) => strings::SETTINGS,
                Choice::Back(_) => strings::BACK,
                Choice::Quit => strings::QUIT,
            })
        });
    }
}
