//! The [`Game`] implementation.

use tiltcade::prelude::*;

use super::rules::{Bird, FIRST_PIPE_OFFSET, Gap, Layout, PIPE_SPACING, PIPE_SPEED, PIPE_WIDTH};
use super::{Flappy, bot, draw, strings};

impl Game for Flappy {
    const INFO: Info = Info::new("flappy", Controls::Action)
        .title(strings::TITLE)
        .verb(strings::FLAP)
        .icon(sprite!("assets/flappy/icon.png"));

    fn new(round: &mut Round) -> Self {
        let layout = Layout::new(round.screen());
        let mut game = Self {
            layout,
            bird: Bird::new(&layout),
            first_pipe_offset: FIRST_PIPE_OFFSET,
            gaps: [Gap::MIDDLE; _],
        };
        for _ in 0..game.gaps.len() {
            game.spawn_pipe(round);
        }
        game
    }

    fn update(&mut self, input: &Input, round: &mut Round) {
        self.bird.update(input.action.is_just_pressed());
        self.first_pipe_offset -= PIPE_SPEED;
        if self.layout.screen_x(self.first_pipe_offset + PIPE_WIDTH) < 0 {
            self.first_pipe_offset += PIPE_SPACING;
            self.spawn_pipe(round);
        }
        if self.layout.collides_with_ground(self.bird) {
            round.lose();
        }
        for (offset_x, gap) in self.iter_pipes() {
            if self.layout.collides_with_pipe(self.bird, offset_x, gap) {
                round.lose();
            } else if offset_x == -PIPE_WIDTH {
                round.add_score(1);
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas, round: &Round) {
        draw::draw_scene(self, canvas, round);
    }

    fn bot(&self, _: &Round) -> Intent {
        Intent { action: bot::should_flap(self), ..Intent::default() }
    }

    fn report(&self, report: &mut dyn Report, _: &Round) {
        report.point("bird", self.layout.bird_position(self.bird));
        if let Some((offset_x, gap)) =
            self.iter_pipes().find(|&(offset_x, _)| offset_x > -PIPE_WIDTH)
        {
            let gap_rect = self.layout.gap_rect(offset_x, gap);
            report.point("gap", gap_rect.top_left());
            report.point("gap_size", Point::new(gap_rect.width, gap_rect.height));
        }
    }
}
