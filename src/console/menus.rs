//! The menu pages: their buttons, and each button's action.

use super::library::Library;
use super::state::{Console, Page};
use super::{launcher, optional_strings, saving, strings, test_card};
use crate::board_config::MAY_HAVE_TOUCH;
use crate::storage::record::Record;
use crate::ui::{Item, Layout};
use crate::{Canvas, Language, Text, text};

#[derive(Clone, Copy)]
enum Choice {
    Game(usize),
    Settings,
    Language,
    Level,
    Calibrate,
    Test,
    SwitchOff,
    Mirror,
    Colors,
    Axes,
    Resume,
    Restart,
    GameSettings,
    GameSetting(usize),
    Quit,
    FreeSpace,
    Erase,
    Back(Page),
}

impl<L: Library> Console<L> {
    /// Visits the open page's buttons in order.
    fn for_each_choice(&self, visit: &mut dyn FnMut(Choice)) {
        let (info, round) = (self.info(), &self.round);
        let mut add_if = |choice, is_available: bool| {
            if is_available {
                visit(choice);
            }
        };
        match self.page {
            Page::Launcher => {
                (0..L::GAMES.len()).for_each(|index| add_if(Choice::Game(index), true));
                add_if(Choice::Settings, true);
                add_if(Choice::SwitchOff, self.hardware.can_switch_off);
            }
            Page::Settings => {
                add_if(Choice::Language, true);
                add_if(Choice::Level, self.hardware.motion_chip.is_some());
                add_if(Choice::Calibrate, MAY_HAVE_TOUCH && self.hardware.touch_chip.is_some());
                add_if(Choice::Test, true);
                add_if(Choice::FreeSpace, self.storage.has_error);
                add_if(Choice::Back(Page::Launcher), true);
            }
            Page::Test => {
                add_if(Choice::Mirror, true);
                add_if(Choice::Colors, true);
                add_if(Choice::Axes, self.hardware.motion_chip.is_some());
                add_if(Choice::Back(Page::Settings), true);
            }
            Page::Pause => {
                add_if(Choice::Resume, self.is_playable());
                add_if(Choice::Restart, self.is_playable() && !info.has_own_screens);
                add_if(Choice::Level, round.has_tilt && info.controls != crate::Controls::Action);
                add_if(Choice::GameSettings, !info.settings.is_empty() && !info.has_own_screens);
                add_if(Choice::Quit, true);
            }
            Page::GameSettings => {
                (0..info.settings.len()).for_each(|index| add_if(Choice::GameSetting(index), true));
                add_if(Choice::Back(Page::Pause), true);
            }
            Page::SaveError => {
                add_if(Choice::Back(self.return_page), true);
                add_if(Choice::FreeSpace, true);
            }
            Page::FreeSpace => {
                add_if(Choice::Erase, true);
                add_if(Choice::Back(self.return_page), true);
            }
            Page::Game | Page::Calibrate => {}
        }
    }

    fn get_choice(&self, index: usize) -> Choice {
        let (mut found, mut current_index) = (Choice::Back(self.page), 0);
        self.for_each_choice(&mut |choice| {
            found = if current_index == index { choice } else { found };
            current_index += 1;
        });
        found
    }

    pub(super) fn compute_layout(&self) -> Layout {
        let (screen, mut count) = (self.round.screen(), 0);
        self.for_each_choice(&mut |_| count += 1);
        match self.page {
            Page::Launcher => launcher::compute_layout(screen, count),
            Page::Test => test_card::compute_layout(screen, count),
            Page::SaveError | Page::FreeSpace => saving::compute_layout(screen),
            _ => Layout::page(screen, count),
        }
    }

    pub(super) fn update_menu(&mut self) {
        let Some(index) = self.menu.update(&self.mapper.input, &self.compute_layout()) else {
            return;
        };
        match self.get_choice(index) {
            Choice::Game(index) => self.open_game(index),
            Choice::Settings => self.show_page(Page::Settings),
            Choice::Language => {
                self.language = if self.language == Language::English {
                    Language::Chinese
                } else {
                    Language::English
                };
                self.settings.set_language(self.language);
            }
            Choice::Level => self.mapper.tilt_estimator.restart_sampling(),
            Choice::Calibrate if MAY_HAVE_TOUCH => self.start_calibration(),
            Choice::Calibrate => {}
            Choice::Test => self.show_page(Page::Test),
            Choice::SwitchOff => self.is_power_off_requested = true,
            Choice::Mirror => self.cycle_mirror(),
            Choice::Colors => self.settings.cycle_setting(Record::COLORS, 4),
            Choice::Axes => self.settings.cycle_setting(Record::AXES, 8),
            Choice::Resume if !self.is_restart_required => self.show_page(Page::Game),
            Choice::Resume | Choice::Restart => self.start_round(),
            Choice::GameSettings => self.show_page(Page::GameSettings),
            Choice::GameSetting(index) => {
                self.round.cycle_setting(index);
                self.is_restart_required = true;
            }
            Choice::Quit => self.close_game(),
            Choice::FreeSpace => {
                self.open_dialog(Page::FreeSpace);
                self.menu.focus = saving::CANCEL_INDEX;
            }
            Choice::Erase => self.request_erase(),
            Choice::Back(page) => self.show_page(page),
        }
        self.apply_settings();
    }

    pub(super) fn draw_menu(&self, canvas: &mut Canvas) {
        let chip = self.find_unresponsive_chip();
        let chip_warning = text![chip.unwrap_or_default(), strings::IS_SILENT];
        let heading = match self.page {
            Page::FreeSpace => strings::FREE_SPACE,
            _ if chip.is_some() && self.page != Page::SaveError => chip_warning,
            Page::Pause if !self.is_playable() => strings::NEEDS_INPUT,
            _ if self.storage.has_error => strings::NOT_SAVED,
            Page::Launcher => Text::Plain("Tiltcade"),
            Page::Pause => strings::PAUSED,
            _ => strings::SETTINGS,
        };
        if self.page == Page::Test {
            test_card::draw_card(canvas, &self.mapper.input);
        } else {
            canvas.page(heading);
        }
        let layout = self.compute_layout();
        let menu = if self.round.keys() == 0 { self.menu.without_cursor() } else { self.menu };
        menu.draw(canvas, &layout, &|index| self.build_item(self.get_choice(index)));
        match self.page {
            Page::Launcher if self.round.keys() <= 1 => {
                launcher::draw_key_hint(canvas, &layout, self.round.keys())
            }
            Page::SaveError | Page::FreeSpace => self.draw_storage_message(canvas, &layout),
            Page::Test if MAY_HAVE_TOUCH => {
                test_card::draw_touch_position(canvas, &self.mapper.input)
            }
            _ => {}
        }
    }

    fn build_item(&self, choice: Choice) -> Item<'static> {
        let build_numbered_item = |label, setting: usize| {
            Item::with_value(label, (u32::from(self.settings.settings[setting]) + 1).into())
        };
        match choice {
            Choice::Game(index) => {
                let (info, best) = (L::GAMES[index], self.records.as_ref()[index].best);
                let icon = Some(info.icon.unwrap_or(launcher::GAME_ICON));
                Item {
                    icon,
                    ..Item::with_value(info.title, if best > 0 { best.into() } else { Text::EMPTY })
                }
            }
            Choice::Settings => {
                Item { icon: Some(launcher::SETTINGS_ICON), ..Item::new(strings::SETTINGS) }
            }
            Choice::SwitchOff => {
                Item { icon: Some(launcher::POWER_ICON), ..Item::new(strings::SWITCH_OFF) }
            }
            Choice::Language => Item::with_value(strings::LANGUAGE, strings::THIS_LANGUAGE),
            Choice::Level if self.mapper.is_levelling() => {
                Item::with_value(strings::LEVEL, strings::HOLD_STILL)
            }
            Choice::Level => Item::new(strings::LEVEL),
            Choice::Calibrate => {
                Item::new(if MAY_HAVE_TOUCH { optional_strings::CALIBRATE } else { Text::EMPTY })
            }
            Choice::Test => Item::new(strings::TEST),
            Choice::Mirror => build_numbered_item(strings::MIRROR, Record::MIRROR),
            Choice::Colors => build_numbered_item(strings::COLORS, Record::COLORS),
            Choice::Axes => build_numbered_item(strings::AXES, Record::AXES),
            Choice::Resume => Item::new(strings::RESUME),
            Choice::Restart => Item::new(strings::RESTART),
            Choice::GameSettings => Item::new(strings::SETTINGS),
            Choice::GameSetting(index) => self.round.setting_item(index),
            Choice::Quit => Item::new(strings::QUIT),
            Choice::FreeSpace => Item::new(strings::FREE_SPACE),
            Choice::Erase => Item::new(strings::ERASE),
            Choice::Back(_) => Item::new(strings::BACK),
        }
    }
}
