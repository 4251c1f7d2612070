//! Constructs the console and loads its records.

use super::library::Library;
use super::state::{CalibrationState, Console, Page, StorageState};
use crate::board::{Hardware, Store};
use crate::input::{Mapper, PowerOnFilter};
use crate::storage::record::Record;
use crate::storage::settings;
use crate::ui::Menu;
use crate::{Language, Round, board_config};

/// The start-up options of a [`Console`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Start {
    /// The seed of the random number generator.
    pub seed: u64,
    /// The index in [`Library::GAMES`] of the game to open. `None` opens the launcher.
    pub game: Option<usize>,
    /// The language to use if the player has not saved one.
    pub language: Language,
    /// Whether `language` also overrides a saved language.
    pub force_language: bool,
}

impl<L: Library> Console<L> {
    /// Loads the records from `store`, and opens a game or the launcher.
    pub fn new(hardware: Hardware, start: Start, store: &mut dyn Store) -> Self {
        let mut console = Self::blank(hardware, start.seed);
        console.boot(start, store);
        console
    }

    /// The first step of [`new`](Self::new). Calling this and then [`boot`](Self::boot) constructs
    /// the console in place, which avoids a copy on a small stack.
    #[inline(always)]
    pub fn blank(hardware: Hardware, seed: u64) -> Self {
        Self {
            hardware,
            power_on_filter: PowerOnFilter::default(),
            mapper: Mapper::default(),
            language: Language::English,
            page: Page::Launcher,
            return_page: Page::Launcher,
            menu: Menu::default(),
            calibration_state: CalibrationState::default(),
            storage: StorageState::default(),
            game_index: 0,
            has_been_level: true,
            is_restart_required: false,
            is_power_off_requested: false,
            round: Round::new(&hardware, seed),
            settings: Record::default(),
            records: L::Records::default(),
            game: None,
        }
    }

    /// The second step of [`new`](Self::new).
    pub fn boot(&mut self, start: Start, store: &mut dyn Store) {
        assert!(
            board_config::matches_hardware(&self.hardware),
            "hardware differs from TILTCADE_BOARD_*"
        );
        self.settings.load(settings::NAME, store);
        for (record, info) in self.records.as_mut().iter_mut().zip(L::GAMES) {
            record.load(info.name, store);
        }
        self.language =
            self.settings.language().filter(|_| !start.force_language).unwrap_or(start.language);
        self.apply_settings();
        self.mapper.tilt_estimator.restart();
        if let Some(index) = start.game.filter(|&index| index < L::GAMES.len()) {
            self.open_game(index);
        }
    }
}
