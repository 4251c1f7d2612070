//! Fixtures shared by the games' tests.

use std::vec::Vec;

use tiltcade::prelude::*;
use tiltcade::render::{Scene, paint_all};

/// The screens that the games are tested on, smallest first.
pub const SCREENS: [Screen; 4] = [
    Screen::mono(128, 64),
    Screen::color(240, 320),
    Screen::color(320, 240),
    Screen::color(1280, 720),
];

/// Returns the default `Input` after `set_fields`. Struct update syntax is unavailable outside the
/// engine crate, because `Input` has private fields.
pub fn build_input(set_fields: impl FnOnce(&mut Input)) -> Input {
    let mut input = Input::default();
    set_fields(&mut input);
    input
}

/// A game and its round, controlled through `Input::action` only.
#[derive(Clone)]
pub struct Fixture<G> {
    pub game: G,
    pub round: Round,
    input: Input,
}

impl<G: Game> Fixture<G> {
    pub fn new(screen: Screen, seed: u64) -> Self {
        let mut round = Round::for_test::<G>(screen, seed);
        Self { game: G::new(&mut round), round, input: Input::default() }
    }

    pub fn run_tick(&mut self, is_key_down: bool) {
        self.input.action.update(is_key_down);
        self.game.update(&self.input, &mut self.round);
        self.round.advance();
    }

    /// Runs `tick_count` ticks with the input of `Game::bot`.
    pub fn run_bot(&mut self, tick_count: u32) {
        for _ in 0..tick_count {
            self.run_tick(self.game.bot(&self.round).action);
        }
    }

    pub fn is_lost(&self) -> bool {
        self.round.status() == Status::Lost
    }

    pub fn render_frame(&self) -> Vec<Color> {
        let screen = self.round.screen();
        let mut pixels = std::vec![Color::BLACK; (screen.width * screen.height) as usize];
        paint_all(self, screen, &mut pixels);
        pixels
    }
}

impl<G: Game> Scene for Fixture<G> {
    fn draw(&self, canvas: &mut Canvas) {
        self.game.draw(canvas, &self.round);
    }
}
