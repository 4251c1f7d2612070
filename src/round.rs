use core::fmt;
use core::ops::Range;

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;

use crate::board::Hardware;
use crate::storage::record::{MAX_NOTES, Record, WritePriority};
use crate::{Point, Rect, Screen, Setting, TICKS_PER_SECOND, board_config};

/// The phase of a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// In the launcher, or in a game's own menu.
    Menu,
    /// Waiting for the first input of a round.
    Ready,
    /// The round is in progress.
    Playing,
    /// On the pause screen.
    Paused,
    /// The round is won.
    Won,
    /// The round is lost.
    Lost,
    /// The round ended without a winner.
    Draw,
}

impl Status {
    /// Whether the round has a result.
    pub const fn is_over(self) -> bool {
        matches!(self, Self::Won | Self::Lost | Self::Draw)
    }

    /// The English name, in lower case.
    pub const fn name(self) -> &'static str {
        ["menu", "ready", "playing", "paused", "won", "lost", "draw"][self as usize]
    }
}

/// The engine's services for a game: the screen, random numbers, the score and saved data.
///
/// ```
/// use tiltcade::prelude::*;
/// fn collect(coin: &mut Point, round: &mut Round) {
///     *coin = round.random_point(round.screen().area().inset(8));
///     round.add_score(1);
///     if round.score() == 10 {
///         round.win();
///     }
/// }
/// ```
#[derive(Clone)]
pub struct Round {
    screen: Screen,
    keys: u8,
    pub(crate) has_touch: bool,
    pub(crate) has_tilt: bool,
    rng: Xoshiro128PlusPlus,
    pub(crate) status: Status,
    score: u32,
    pub(crate) ticks: u32,
    pub(crate) record: Record,
    pub(crate) settings: &'static [Setting],
    pub(crate) screen_count: u32,
    /// Ticks since the status changed.
    pub(crate) status_ticks: u32,
    pub(crate) led_ticks: u32,
    pub(crate) is_quit_requested: bool,
    #[cfg(feature = "inspect")]
    pub(crate) log: heapless::String<200>,
}

impl Round {
    /// The maximum number of bytes that [`keep`](Self::keep) accepts.
    pub const MAX_NOTES: usize = MAX_NOTES;

    pub(crate) fn new(hardware: &Hardware, seed: u64) -> Self {
        Self {
            screen: hardware.screen,
            keys: hardware.keys,
            has_touch: hardware.touch_chip.is_some(),
            has_tilt: hardware.motion_chip.is_some(),
            rng: SeedableRng::seed_from_u64(seed),
            status: Status::Menu,
            score: 0,
            ticks: 0,
            record: Record::default(),
            settings: &[],
            screen_count: 0,
            status_ticks: 0,
            led_ticks: 0,
            is_quit_requested: false,
            #[cfg(feature = "inspect")]
            log: heapless::String::new(),
        }
    }

    /// Increments [`ticks`](Self::ticks). The engine calls it after each `update`.
    pub fn advance(&mut self) {
        self.ticks = self.ticks.wrapping_add(1);
    }

    /// The board's screen. Compute the game's layout from its size.
    #[inline(always)]
    pub fn screen(&self) -> Screen {
        board_config::screen(self.screen)
    }

    /// The board's number of keys, counted in the order `a`, `b`, `c`.
    #[inline(always)]
    pub fn keys(&self) -> u8 {
        board_config::keys(self.keys)
    }

    /// Whether the board has a working touch screen.
    #[inline(always)]
    pub fn has_touch(&self) -> bool {
        board_config::MAY_HAVE_TOUCH && self.has_touch
    }

    /// Whether the board has a working motion sensor. Without one, a drag is mapped to tilt.
    pub fn has_tilt(&self) -> bool {
        self.has_tilt
    }

    /// The area in which a touch pauses the game. Its icon fills the top left quarter.
    pub fn pause_button(&self) -> Rect {
        let side = 16 * self.screen().text_scale();
        Rect::new(0, 0, side, side)
    }

    /// The number of ticks played in this round. It wraps after two years.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// Converts `amount` per second to an integer amount for this tick. The results of any 60
    /// consecutive ticks sum to `amount`, so objects can move at any speed in whole pixels.
    ///
    /// ```
    /// # use tiltcade::prelude::*;
    /// # let mut round = Round::for_test::<tiltcade::games::Flappy>(Screen::color(320, 240), 7);
    /// let mut cloud = 0;
    /// for _ in 0..TICKS_PER_SECOND {
    ///     cloud += round.per_second(-25);
    ///     round.advance();
    /// }
    /// assert_eq!(cloud, -25);
    /// ```
    pub fn per_second(&self, amount: i32) -> i32 {
        const RATE: i32 = TICKS_PER_SECOND as i32;
        let (tick, remainder) = ((self.ticks % TICKS_PER_SECOND) as i32, amount % RATE);
        amount / RATE + remainder * (tick + 1) / RATE - remainder * tick / RATE
    }

    /// Returns a random number in `range`, or `range.start` if it is empty.
    pub fn random(&mut self, range: Range<i32>) -> i32 {
        let count = range.end.max(range.start).abs_diff(range.start);
        range.start.wrapping_add(((u64::from(self.rng.next_u32()) * u64::from(count)) >> 32) as i32)
    }

    /// Returns a random pixel of `area`.
    pub fn random_point(&mut self, area: Rect) -> Point {
        Point::new(self.random(area.x..area.right()), self.random(area.y..area.bottom()))
    }

    /// The seeded generator that [`random`](Self::random) uses, for use with the `rand` crate.
    pub fn rng(&mut self) -> &mut impl Rng {
        &mut self.rng
    }

    /// The score of this round. It starts at zero.
    pub fn score(&self) -> u32 {
        self.score
    }

    /// The best score, including this round's. The engine saves it.
    pub fn best(&self) -> u32 {
        self.record.best
    }

    /// Sets the score.
    pub fn set_score(&mut self, score: u32) {
        self.score = score;
        if score > self.record.best {
            self.record.best = score;
            self.record.mark_dirty(WritePriority::AfterPlay);
        }
    }

    /// Adds `points` to the score, saturating at `u32::MAX`.
    pub fn add_score(&mut self, points: u32) {
        self.set_score(self.score.saturating_add(points));
    }

    /// The current status. A game is also drawn while it is ready, paused or over.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Ends the round as a win.
    pub fn win(&mut self) {
        self.set_status(Status::Won);
    }

    /// Ends the round as a loss.
    pub fn lose(&mut self) {
        self.set_status(Status::Lost);
    }

    /// Sets the status: for a draw, or for a game with its [own screens](crate::Info::own_screens).
    pub fn set_status(&mut self, status: Status) {
        if self.status != status {
            (self.status, self.status_ticks) = (status, 0);
            self.new_screen();
        }
    }

    /// Marks the next frame as a full redraw, such as a new level, so that the simulator does not
    /// count it as missed in play. A change of status also does this.
    pub fn new_screen(&mut self) {
        self.screen_count = self.screen_count.wrapping_add(1);
    }

    /// Closes the game and returns to the launcher.
    pub fn quit(&mut self) {
        self.is_quit_requested = true;
    }

    /// Returns the index of the selected value of the [setting](crate::Info::settings) at `index`.
    pub fn setting(&self, index: usize) -> usize {
        let value_index = self.record.settings.get(index).map_or(0, |&value| value.into());
        if self.settings.get(index).is_some_and(|setting| value_index < setting.values.len()) {
            value_index
        } else {
            0
        }
    }

    /// Selects the next value of the setting at `index`, and saves it.
    pub fn cycle_setting(&mut self, index: usize) {
        let next = self.setting(index) + 1;
        if let Some(value) = self.record.settings.get_mut(index) {
            // `setting` reads a value past the last as the first.
            *value = next as u8;
            self.record.mark_dirty(WritePriority::AfterPlay);
        }
    }

    /// The bytes last passed to [`keep`](Self::keep), in this run or an earlier one. Validate them
    /// before use: another version of the game may have written them.
    pub fn notes(&self) -> &[u8] {
        self.record.notes()
    }

    /// Saves `notes`, replacing the previous bytes. Flash endurance is limited, so call it on
    /// events and not in every tick.
    ///
    /// The bytes are written after this tick. If that needs a flash erase, a real-time game's write
    /// is deferred to the next pause or result. A [turn-based](crate::Info::turn_based) game's is
    /// not.
    ///
    /// # Panics
    /// If `notes` is longer than [`MAX_NOTES`](Self::MAX_NOTES).
    pub fn keep(&mut self, notes: &[u8]) {
        assert!(notes.len() <= MAX_NOTES, "Round::keep: notes exceeds MAX_NOTES bytes");
        if self.notes() != notes {
            self.record.set_notes(notes);
            self.record.mark_dirty(WritePriority::Now);
        }
    }

    /// Turns on the board's LED, if it has one, for `ticks` ticks.
    pub fn flash_led(&mut self, ticks: u32) {
        self.led_ticks = ticks;
    }

    /// Logs `line` to the simulator's inspector, up to 200 bytes per tick. It is a no-op in
    /// firmware.
    ///
    /// ```
    /// fn log_speed(round: &mut tiltcade::Round, speed: i32) {
    ///     round.log(format_args!("speed {speed}"));
    /// }
    /// ```
    #[inline]
    pub fn log(&mut self, line: fmt::Arguments) {
        #[cfg(feature = "inspect")]
        let _ = fmt::Write::write_fmt(&mut self.log, format_args!("{line}\n"));
        #[cfg(not(feature = "inspect"))]
        let _ = line;
    }
}
