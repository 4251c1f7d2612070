//! The state of one match: the turn, the computer's search, undo and saving.

use core::fmt;

use super::engine::{Engine, Level};
use super::layout::{GRID_SIZE, spot_to_point};
use super::position::{Position, SIZE, Spot, Stone};
use super::strings;
use tiltcade::prelude::*;

const LED_SETTING: usize = 0;
const FIRST_MOVE_SETTING: usize = 1;
const LEVEL_SETTING: usize = 2;
pub const SETTINGS: &[Setting] = &[
    Setting { label: strings::LIGHT, values: &[strings::ON, strings::OFF] },
    Setting { label: strings::FIRST_MOVE, values: &[strings::PLAYER, strings::COMPUTER] },
    Setting { label: strings::LEVEL, values: &[strings::NORMAL, strings::HARD, strings::EASY] },
];
const LEVELS: [Level; 3] = [Level::Normal, Level::Hard, Level::Easy];

const LED_TICKS: u32 = TICKS_PER_SECOND / 10;

/// The computer's minimum delay, so that the LED flashes separately for each stone.
const MIN_REPLY_TICKS: u32 = LED_TICKS + 3;

/// A saved match has this many header bytes (the computer's colour, and whether a win has been
/// counted), then one byte per move.
const SAVE_HEADER_LEN: usize = 2;
const COMPUTER_STONES: [Option<Stone>; 3] = [None, Some(Stone::Black), Some(Stone::White)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchPurpose {
    None,
    Move,
    Hint,
}

/// The first and the last tick of a search redraw and save, so they run no search slice.
#[derive(Clone, Copy)]
enum SearchPhase {
    Starting,
    Searching,
    Finished(Spot),
}

#[derive(Clone)]
pub struct Match {
    pub position: Position,
    /// Caches of the position's stones and result, because drawing runs many times per frame.
    pub stones: Tiles<16>,
    pub winning_line: Option<(Spot, Spot)>,
    /// The computer's colour, or `None` with two players.
    pub computer: Option<Stone>,
    pub search_purpose: SearchPurpose,
    pub hint: Option<Spot>,
    /// Ticks since the last move or undo.
    pub idle_ticks: u32,
    /// Prevents a second count when a win is undone and repeated.
    is_win_counted: bool,
    search_phase: SearchPhase,
    engine: Engine,
}

impl Match {
    #[inline(always)]
    pub const fn new() -> Self {
        Self {
            position: Position::new(SIZE),
            stones: Tiles::new(GRID_SIZE, GRID_SIZE, 3),
            winning_line: None,
            computer: None,
            search_purpose: SearchPurpose::None,
            hint: None,
            idle_ticks: 0,
            is_win_counted: false,
            search_phase: SearchPhase::Starting,
            engine: Engine::new(),
        }
    }

    /// Starts a match. The saved match is kept until a human player has moved.
    pub fn start_match(&mut self, against_computer: bool, round: &mut Round) {
        let computer =
            if round.setting(FIRST_MOVE_SETTING) == 0 { Stone::White } else { Stone::Black };
        self.computer = against_computer.then_some(computer);
        self.clear(round);
    }

    pub fn restart(&mut self, round: &mut Round) {
        self.clear(round);
        self.save(round);
    }

    fn clear(&mut self, round: &mut Round) {
        while self.position.undo().is_some() {}
        self.is_win_counted = false;
        round.new_screen();
        self.start_turn(round);
    }

    pub fn has_saved_game(round: &Round) -> bool {
        round.notes().len() > SAVE_HEADER_LEN
    }

    pub fn resume(&mut self, round: &mut Round) {
        self.clear(round);
        if let [computer, is_win_counted, moves @ ..] = round.notes() {
            self.computer = COMPUTER_STONES[usize::from(*computer) % COMPUTER_STONES.len()];
            self.is_win_counted = *is_win_counted != 0;
            for &index in moves {
                self.position.place(Spot::from_index(index));
            }
        }
        self.start_turn(round);
    }

    fn save(&self, round: &mut Round) {
        let mut notes = [0; SAVE_HEADER_LEN + SIZE * SIZE];
        notes[0] = self.computer.map_or(0, |stone| stone as u8 + 1);
        notes[1] = self.is_win_counted.into();
        let moves = if round.status().is_over() || !self.has_player_moved() {
            &[]
        } else {
            self.position.moves()
        };
        for (byte, spot) in notes[SAVE_HEADER_LEN..].iter_mut().zip(moves) {
            *byte = spot.index() as u8;
        }
        round.keep(&notes[..SAVE_HEADER_LEN + moves.len()]);
    }

    fn has_player_moved(&self) -> bool {
        self.position.moves().len() > usize::from(self.computer == Some(Stone::Black))
    }

    pub fn is_players_turn(&self, round: &Round) -> bool {
        !round.status().is_over() && self.computer != Some(self.position.turn())
    }

    /// Plays a human move. It does nothing if `spot` is occupied, out of turn, or after the result.
    pub fn play_move(&mut self, spot: Spot, round: &mut Round) {
        if self.is_players_turn(round) {
            self.place_stone(spot, round);
        }
    }

    fn place_stone(&mut self, spot: Spot, round: &mut Round) {
        if !self.position.place(spot) {
            return;
        }
        if round.setting(LED_SETTING) == 0 {
            round.flash_led(LED_TICKS);
        }
        self.start_turn(round);
        if round.status() == Status::Won && self.computer.is_some() && !self.is_win_counted {
            self.is_win_counted = true;
            round.add_score(1);
        }
        if self.has_player_moved() {
            self.save(round);
        }
    }

    /// Undoes one move or, against the computer, all moves since the player's previous turn.
    pub fn undo(&mut self, round: &mut Round) {
        if self.has_player_moved() {
            while self.position.undo().is_some() && self.computer == Some(self.position.turn()) {}
            self.start_turn(round);
            self.save(round);
        }
    }

    fn start_turn(&mut self, round: &mut Round) {
        (self.search_purpose, self.hint, self.idle_ticks) = (SearchPurpose::None, None, 0);
        for spot in (0..=u8::MAX).map(Spot::from_index) {
            self.stones.set(
                spot_to_point(spot),
                self.position.stone(spot).map_or(0, |stone| stone as u8 + 1),
            );
        }
        self.winning_line = self.position.winning_line();
        let is_computers_turn = self.computer == Some(self.position.turn());
        round.set_status(match self.winning_line {
            Some(_) if is_computers_turn || self.computer.is_none() => Status::Won,
            Some(_) => Status::Lost,
            None if self.position.is_full() => Status::Draw,
            None => Status::Playing,
        });
        if is_computers_turn && round.status() == Status::Playing {
            self.start_search(SearchPurpose::Move, LEVELS[round.setting(LEVEL_SETTING)], round);
        }
    }

    pub fn request_hint(&mut self, round: &mut Round) {
        if self.is_players_turn(round) && self.search_purpose == SearchPurpose::None {
            self.hint = None;
            self.start_search(SearchPurpose::Hint, Level::Hard, round);
        }
    }

    fn start_search(&mut self, search_purpose: SearchPurpose, level: Level, round: &mut Round) {
        (self.search_purpose, self.search_phase) = (search_purpose, SearchPhase::Starting);
        self.engine.start(&self.position, level, round.random(0..i32::MAX) as u32);
    }

    /// Runs one tick's slice of the search. Returns the hint in the tick in which it is found.
    pub fn update_search(&mut self, round: &mut Round) -> Option<Spot> {
        self.idle_ticks = self.idle_ticks.saturating_add(1);
        if self.search_purpose == SearchPurpose::None {
            return None;
        }
        let SearchPhase::Finished(spot) = self.search_phase else {
            let spot = if let SearchPhase::Searching = self.search_phase {
                self.engine.think()
            } else {
                None
            };
            self.search_phase = spot.map_or(SearchPhase::Searching, SearchPhase::Finished);
            return None;
        };
        if self.search_purpose == SearchPurpose::Hint {
            (self.search_purpose, self.hint) = (SearchPurpose::None, Some(spot));
        } else if self.idle_ticks > MIN_REPLY_TICKS {
            self.place_stone(spot, round);
        }
        self.hint
    }
}

impl fmt::Debug for Match {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .debug_struct("Match")
            .field("moves", &self.position.moves())
            .finish_non_exhaustive()
    }
}
