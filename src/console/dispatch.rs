//! The entry points of the main loop, which dispatch to the current page.

use super::library::Library;
use super::state::{Console, Page};
use crate::board::{Reading, Store};
use crate::program::Program;
use crate::render::{PictureFix, Scene};
use crate::{Canvas, board_config};

impl<L: Library> Program for Console<L> {
    fn settle(&mut self, reading: &Reading) -> bool {
        self.power_on_filter.suppress_held(reading);
        self.update_input(reading);
        !self.mapper.is_levelling()
    }

    fn tick(&mut self, reading: &Reading) {
        self.update_input(reading);
        self.is_power_off_requested = false;
        let round = &mut self.round;
        let has_chip_timed_out = round.has_tilt && !self.mapper.has_tilt()
            || round.has_touch && !self.mapper.has_touch();
        (round.has_tilt, round.has_touch) = (self.mapper.has_tilt(), self.mapper.has_touch());
        round.status_ticks = round.status_ticks.saturating_add(1);
        round.led_ticks = round.led_ticks.saturating_sub(1);
        #[cfg(feature = "inspect")]
        round.log.clear();
        if has_chip_timed_out && self.is_playing() {
            return self.show_page(Page::Pause);
        }
        if self.update_save_notice() {
            return;
        }
        if board_config::MAY_HAVE_TOUCH && self.detect_calibration_hold(reading.touch) {
            return self.start_calibration();
        }
        match self.page {
            Page::Game => self.update_game(),
            Page::Calibrate if board_config::MAY_HAVE_TOUCH => self.update_calibration(),
            _ => self.update_menu(),
        }
    }

    fn save(&mut self, store: &mut dyn Store) {
        self.save_records(store, self.is_playing());
    }

    fn led(&self) -> bool {
        self.round.led_ticks > 0
    }

    fn wants_off(&self) -> bool {
        self.is_power_off_requested
    }
}

impl<L: Library> Scene for Console<L> {
    fn draw(&self, canvas: &mut Canvas) {
        canvas.language = self.language;
        match self.page {
            Page::Game => self.draw_game(canvas),
            Page::Calibrate if board_config::MAY_HAVE_TOUCH => self.draw_calibration(canvas),
            _ => self.draw_menu(canvas),
        }
    }

    fn picture_fix(&self) -> PictureFix {
        self.settings.picture_fix()
    }
}
