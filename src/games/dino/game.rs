//! The [`Game`] implementation.

use tiltcade::prelude::*;

use super::rules::{CactusGroup, JumpState, Layout};
use super::{Dino, JUMP_BUFFER_TICKS, MAX_SCORE, TICKS_PER_POINT, bot, draw, rules, strings};

impl Game for Dino {
    const INFO: Info = Info::new("dino", Controls::Action)
        .title(strings::TITLE)
        .verb(strings::JUMP)
        .icon(sprite!("assets/dino/icon.png"));

    fn new(round: &mut Round) -> Self {
        let mut game = Self {
            layout: Layout::new(round.screen()),
            jump_state: JumpState::default(),
            jump_buffer_ticks: 0,
            groups: [CactusGroup::FIRST; _],
            palette_index: round.random(0..draw::PALETTE_COUNT as i32) as usize,
        };
        for _ in 1..game.groups.len() {
            game.spawn_group(round);
        }
        game
    }

    fn update(&mut self, input: &Input, round: &mut Round) {
        // `Round::advance` runs between `update` and `draw`, so use the tick that `draw` will see.
        let now = round.ticks() + 1;
        let is_pressed = input.action.is_just_pressed();
        self.jump_buffer_ticks =
            if is_pressed { JUMP_BUFFER_TICKS } else { self.jump_buffer_ticks.saturating_sub(1) };
        self.jump_state.update(self.jump_buffer_ticks > 0);
        round.set_score(now / TICKS_PER_POINT);
        if self.layout.has_scrolled_out(self.groups[0], now) {
            self.spawn_group(round);
        }
        if self.groups.iter().any(|&group| self.layout.collides(self.jump_state, group, now)) {
            round.lose();
        } else if round.score() == MAX_SCORE {
            round.win();
        }
    }

    fn draw(&self, canvas: &mut Canvas, round: &Round) {
        draw::draw_scene(self, canvas, round);
    }

    fn bot(&self, round: &Round) -> Intent {
        Intent { action: bot::should_jump(self, round.ticks()), ..Intent::default() }
    }

    fn report(&self, report: &mut dyn Report, round: &Round) {
        report.number("height", self.layout.jump_height(self.jump_state).into());
        report.number(
            "speed",
            (rules::speed_at_tick(round.ticks()) * self.layout.scale as u32).into(),
        );
    }
}
