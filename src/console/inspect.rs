use core::any::Any;

use super::library::{DynGame, Library};
use super::play::MIN_RESULT_TICKS;
use super::saving;
use super::state::{Console, Page};
use crate::board::Store;
use crate::input::calibration::{Calibration, mirror_point};
use crate::inspect::{Handling, Inspect, Target};
use crate::render::{Pass, Scene};
use crate::storage::record::Record;
use crate::{Canvas, Controls, Info, Input, Intent, Language, Point, Rect, Report, Status};

/// The bot's delay on a ready screen.
const BOT_WAIT_TICKS: u32 = 30;

impl<L: Library> Console<L> {
    fn active_game(&self) -> Option<&dyn DynGame> {
        self.game.as_ref().map(L::game)
    }

    /// The mirroring between a position in the scene and the point of the panel that selects it. On
    /// an emulated panel a calibration includes the mirroring at which it was made.
    fn pointer_mirror(&self) -> u8 {
        if self.mapper.calibration == Calibration::default() && self.round.has_touch() {
            self.mapper.touch_mirror
        } else {
            self.settings.settings[Record::MIRROR]
        }
    }

    fn mirror_target<'a>(&self, mut target: Target<'a>) -> Target<'a> {
        let mirror = |point| mirror_point(point, self.pointer_mirror(), self.hardware.screen);
        let top_left =
            |first: Point, span: Point| mirror(first).component_min(mirror(first + span));
        match &mut target {
            Target::Button { area, .. } => {
                let span = Point::new(area.width - 1, area.height - 1);
                let Point { x, y } = top_left(Point::new(area.x, area.y), span);
                *area = Rect { x, y, ..*area };
            }
            Target::Grid { first, pitch, columns, rows } => {
                *first = top_left(*first, Point::new(*columns - 1, *rows - 1) * *pitch);
            }
        }
        target
    }

    /// Returns the bot's input, in scene coordinates.
    fn compute_bot_intent(&self) -> Intent {
        let (round, Some(game), Page::Game) = (&self.round, self.active_game(), self.page) else {
            let index = if self.page == Page::FreeSpace { saving::CANCEL_INDEX } else { 0 };
            return self.menu.bot(&self.compute_layout(), index, &self.round);
        };
        if self.info().has_own_screens || round.status() == Status::Playing {
            return game.bot(round);
        }
        let delay_ticks = if round.status().is_over() {
            MIN_RESULT_TICKS + BOT_WAIT_TICKS
        } else {
            BOT_WAIT_TICKS
        };
        Intent {
            action: round.status_ticks > delay_ticks && round.status_ticks % 8 < 4,
            ..Intent::default()
        }
    }
}

impl<L: Library> Inspect for Console<L> {
    fn info(&self) -> Option<&'static Info> {
        self.game.as_ref().map(|_| self.info())
    }

    fn status(&self) -> Status {
        if self.game.is_some() && self.page != Page::Game {
            Status::Paused
        } else {
            self.round.status()
        }
    }

    fn score(&self) -> u32 {
        self.game.as_ref().map_or(0, |_| self.round.score())
    }

    fn best(&self) -> u32 {
        self.round.best()
    }

    fn language(&self) -> Language {
        self.language
    }

    fn screen_count(&self) -> u32 {
        self.round.screen_count
    }

    fn report(&self, report: &mut dyn Report) {
        if let Some(game) = self.active_game() {
            game.report(report, &self.round);
        }
    }

    fn game(&self) -> Option<&dyn Any> {
        Some(self.active_game()?)
    }

    fn game_size(&self) -> usize {
        self.active_game().map_or(0, size_of_val)
    }

    fn input(&self) -> &Input {
        &self.mapper.input
    }

    fn log(&self) -> &str {
        &self.round.log
    }

    fn handling(&self) -> Handling {
        match (self.page, self.info().controls) {
            (Page::Test, _) => Handling::Test,
            (Page::Calibrate, _) => Handling::Point,
            (Page::Game, _) if self.round.status() == Status::Menu => Handling::Menu,
            (Page::Game, Controls::Tilt | Controls::Direction) => Handling::Steer,
            (Page::Game, Controls::Action) => Handling::Act,
            (Page::Game, Controls::Pointer) => Handling::Point,
            _ => Handling::Menu,
        }
    }

    fn targets(&self, visit: &mut dyn FnMut(Target)) {
        let mut visit = |target: Target| visit(self.mirror_target(target));
        self.draw(&mut Canvas::new(self.hardware.screen, Pass::CollectTargets(&mut visit)));
    }

    fn bot(&self) -> Intent {
        let mut intent = self.compute_bot_intent();
        let mirror = self.pointer_mirror();
        intent.touch = intent.touch.map(|point| mirror_point(point, mirror, self.hardware.screen));
        if self.hardware.motion_chip.is_none() {
            // The tilt becomes a drag, which is mirrored too.
            let sign = |bit: u8| if mirror & bit == 0 { 1 } else { -1 };
            intent.tilt = intent.tilt.component_mul(Point::new(sign(1), sign(2)));
        }
        intent
    }

    fn has_save_error(&self) -> bool {
        self.storage.has_error
    }

    fn suspend(&mut self, store: &mut dyn Store) {
        self.save_records(store, false);
    }
}
