//! The state of the console, and the operations that all its pages share.

use super::library::Library;
use crate::board::{Hardware, Reading};
use crate::input::calibration::Calibration;
use crate::input::{Drag, Mapper, PowerOnFilter};
use crate::storage::record::Record;
use crate::ui::Menu;
use crate::{Controls, Info, Language, Round, Status, board_config};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Page {
    Launcher,
    Settings,
    Test,
    Calibrate,
    Game,
    Pause,
    GameSettings,
    SaveError,
    FreeSpace,
}

/// Runs a library of games on one board. A clone is a complete snapshot of the run.
#[derive(Clone)]
pub struct Console<L: Library> {
    pub(super) hardware: Hardware,
    pub(super) power_on_filter: PowerOnFilter,
    pub(super) mapper: Mapper,
    pub(super) language: Language,
    pub(super) page: Page,
    /// The page from which the calibration or a storage page was opened.
    pub(super) return_page: Page,
    pub(super) menu: Menu,
    pub(super) calibration_state: CalibrationState,
    pub(super) storage: StorageState,
    /// The index in `L::GAMES` of the open game, or of the last one opened.
    pub(super) game_index: usize,
    /// Whether the board has been level since the status changed, so that a tilt is a new input.
    pub(super) has_been_level: bool,
    /// Whether a game setting changed, so that the round cannot be resumed.
    pub(super) is_restart_required: bool,
    pub(super) is_power_off_requested: bool,
    pub(super) round: Round,
    pub(super) settings: Record,
    /// The open game's record is in `round`.
    pub(super) records: L::Records,
    pub(super) game: Option<L>,
}

#[derive(Clone, Default)]
pub struct CalibrationState {
    pub(super) candidate: Calibration,
    pub(super) step: usize,
    pub(super) idle_ticks: u32,
    pub(super) has_failed: bool,
    /// Whether a touch started on this page. The release of the touch that opened it is not a tap.
    pub(super) has_new_touch: bool,
    /// The duration of the current touch on a page that can open the calibration.
    pub(super) hold_ticks: u32,
}

#[derive(Clone, Default)]
pub struct StorageState {
    /// Whether the last write of any record failed.
    pub(super) has_error: bool,
    pub(super) is_error_reported: bool,
    /// The remaining ticks for which the save error notice ignores input.
    pub(super) notice_ticks: u8,
    pub(super) is_erase_requested: bool,
    /// Whether space was freed since power-on. After another failure, only the records of this
    /// library are left to erase.
    pub(super) has_freed_space: bool,
}

impl<L: Library> Console<L> {
    pub(super) fn apply_settings(&mut self) {
        if board_config::MAY_HAVE_TOUCH {
            self.mapper.calibration = self.settings.calibration();
            self.mapper.touch_mirror =
                self.settings.settings[Record::MIRROR] ^ self.reference_mirror();
        }
        self.mapper.axes = self.settings.settings[Record::AXES];
    }

    pub(super) fn reference_mirror(&self) -> u8 {
        self.settings.reference_mirror(self.round.keys() > 0)
    }

    pub(super) fn cycle_mirror(&mut self) {
        if board_config::MAY_HAVE_TOUCH && self.hardware.touch_chip.is_some() {
            // Stores the reference first, since its default depends on the current value. An
            // uncalibrated record gets reference 0 on every board, as on one without keys.
            let reference_mirror = self.settings.reference_mirror(false);
            self.settings.set_calibration(&self.mapper.calibration, reference_mirror);
        }
        self.settings.cycle_setting(Record::MIRROR, 4);
    }

    pub(super) fn info(&self) -> &'static Info {
        L::GAMES[self.game_index]
    }

    pub(super) fn show_page(&mut self, page: Page) {
        self.page = page;
        self.menu = Menu::at(if page == Page::Launcher { self.game_index } else { 0 });
        self.round.new_screen();
    }

    /// Shows a `page` that returns to `return_page` when it closes.
    pub(super) fn open_dialog(&mut self, page: Page) {
        if !matches!(self.page, Page::Calibrate | Page::SaveError | Page::FreeSpace) {
            self.return_page = self.page;
        }
        self.show_page(page);
    }

    pub(super) fn is_playing(&self) -> bool {
        self.page == Page::Game && self.round.status() == Status::Playing
    }

    pub(super) fn update_input(&mut self, reading: &Reading) {
        let is_steering = self.page == Page::Game
            && matches!(self.info().controls, Controls::Tilt | Controls::Direction);
        self.mapper.update(
            &self.power_on_filter.filter_reading(*reading),
            &self.hardware,
            if is_steering { Drag::WithoutSensor } else { Drag::Never },
        );
    }

    /// Returns the name of an expected chip that does not respond.
    pub(super) fn find_unresponsive_chip(&self) -> Option<&'static str> {
        let motion = self.hardware.motion_chip.filter(|_| !self.round.has_tilt);
        motion.or(self.hardware.touch_chip.filter(|_| !self.round.has_touch))
    }
}
