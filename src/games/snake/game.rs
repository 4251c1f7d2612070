//! The [`Game`] implementation.

use tiltcade::prelude::*;

use super::body::Body;
use super::field::Field;
use super::{
    CELL_SIZE_SETTING, SPEED_SETTING, Snake, TICKS_PER_STEP, bot, draw, pick_food_cell, strings,
};

impl Game for Snake {
    const INFO: Info = Info::new("snake", Controls::Direction)
        .title(strings::TITLE)
        .verb(strings::VERB)
        .icon(sprite!("assets/snake/icon.png"))
        .settings(&[
            Setting {
                label: strings::CELLS,
                values: &[strings::SMALL, strings::MEDIUM, strings::LARGE],
            },
            Setting {
                label: strings::SPEED,
                values: &[strings::SLOW, strings::MEDIUM, strings::FAST],
            },
        ]);

    fn new(round: &mut Round) -> Self {
        let field = Field::for_screen(round.screen(), round.setting(CELL_SIZE_SETTING));
        // Round the row up, which moves the head away from the banner.
        let head = (field.size + Point::new(0, 1)) / 2;
        let food = pick_food_cell(&field, &|cell| cell != head, round);
        // Construct `body` last and never borrow it, to avoid an extra copy on the stack.
        let body = Body::new(field.size, head);
        Self { field, body, food, heading: Direction::Right, turn_queue: [Direction::Right; 2] }
    }

    fn update(&mut self, input: &Input, round: &mut Round) {
        if let Some(direction) = input.direction {
            self.queue_turn(direction);
        }
        let step_ticks = u32::from(TICKS_PER_STEP[round.setting(SPEED_SETTING)]);
        if round.ticks() % step_ticks == step_ticks - 1 {
            self.move_snake(round);
        }
    }

    fn draw(&self, canvas: &mut Canvas, round: &Round) {
        draw::draw_scene(self, canvas, round);
    }

    fn bot(&self, _: &Round) -> Intent {
        Intent::toward(bot::choose_direction(self))
    }

    fn report(&self, report: &mut dyn Report, _: &Round) {
        report.point("size", self.field.size);
        report.number("cell", self.field.cell_size.into());
        report.point("origin", self.field.area.top_left());
        report.point("head", self.body.head);
        report.point("food", self.food);
        report.number("length", self.body.length.into());
        report.text("direction", format_args!("{}", self.heading.name()));
    }
}
