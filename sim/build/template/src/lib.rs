//! Tilt to collect coins. The ghost gets faster with each one.
#![no_std]

use tiltcade::prelude::*;

const GHOST: Sprite = sprite!("assets/ghost.png", frames = 2);

#[derive(Clone, Debug)]
pub struct MyGame {
    player: Point,
    coin: Point,
    ghost: Point,
}

impl Game for MyGame {
    const INFO: Info = Info::new("my-game", Controls::Tilt);

    fn new(round: &mut Round) -> Self {
        let player = round.screen().center();
        Self { player, coin: player + player / 2, ghost: Point::zero() }
    }

    fn update(&mut self, input: &Input, round: &mut Round) {
        let unit = round.screen().unit();
        let field = round.screen().area().inset(4 * unit);
        self.player = field.nearest(self.player + input.stick(2 * unit));
        let step = round.per_second((20 + 3 * round.score() as i32) * unit);
        self.ghost = Rect::within(step, self.ghost).nearest(self.player);
        if Rect::within(6 * unit, self.coin).contains(self.player) {
            self.coin = round.random_point(field);
            round.add_score(1);
        }
        if Rect::within(6 * unit, self.ghost).contains(self.player) {
            round.lose();
        }
    }

    fn draw(&self, canvas: &mut Canvas, round: &Round) {
        let unit = canvas.screen().unit();
        canvas.clear(rgb(0x1B1440));
        canvas.disc(self.coin, 2 * unit, Color::YELLOW);
        canvas.disc(self.player, 4 * unit, Color::CYAN);
        canvas.sprite_around(GHOST.frame(round.ticks() / 15).scaled(unit), self.ghost);
        canvas.score(round.score(), Color::WHITE);
    }
}
