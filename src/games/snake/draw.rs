//! Rendering.

use super::field::score_height;
use super::{Snake, strings};
use tiltcade::prelude::*;

// Only the border, score, snake and food colours pass `is_lit` on a monochrome screen.
const MARGIN: Color = rgb(0x0C2014);
const BORDER: Color = rgb(0x2C8848);
const SCORE: Color = rgb(0xB8D8C0);
const BODY: Color = rgb(0x20C838);
const HEAD: Color = rgb(0x70F860);
const DEAD_HEAD: Color = rgb(0xFFC83D);
const FOOD: Color = rgb(0xF82828);
const FOOD_HIGHLIGHT: Color = rgb(0xFFB8A8);
const FOOD_GLOW: Color = rgb(0x400C0C);

pub fn draw_scene(snake: &Snake, canvas: &mut Canvas, round: &Round) {
    let (screen, field) = (canvas.screen(), &snake.field);
    let scale = screen.text_scale();
    let food = field.cell_rect(snake.food);
    if field.is_full_screen {
        // A pulsing glow makes the food easy to find on a large grid.
        let pulse = (round.ticks() / 24 % 2) as i32;
        canvas.disc(food.center(), field.cell_size * (2 + pulse) / 2, FOOD_GLOW);
    } else {
        canvas.clear(MARGIN);
        canvas.rounded(field.area.inset(-scale), scale, BORDER);
        canvas.fill(field.area, Color::BLACK);
    }
    let score_area = Rect::new(0, 0, screen.width - 3 * scale, score_height(screen));
    // The banner also shows the score, and would overlap this text at text scale 1.
    if scale > 1 || round.status() == Status::Playing {
        canvas.label(text![strings::SCORE, round.score()], score_area, Pen::right(SCORE));
    }

    // The size of the eyes, the highlight and the corner radii.
    let detail_size = (field.cell_size / 5).max(1);
    canvas.rounded(food, field.cell_size * 2 / 5 + 1, FOOD);
    if screen.is_mono {
        canvas.fill(food.inset(field.cell_size / 3), Color::BLACK);
    } else {
        canvas.fill(
            Rect::new(food.x + detail_size, food.y + detail_size * 3 / 2, detail_size, detail_size),
            FOOD_HIGHLIGHT,
        );
        canvas.fill(Rect::new(food.center().x, food.y, detail_size * 3 / 2, detail_size), BODY);
    }

    let segment_size = field.cell_size - (detail_size + 1) / 2;
    let area = Rect::new(detail_size / 4, detail_size / 4, segment_size, segment_size);
    let segment = Look::Block { area, radius: detail_size, color: BODY };
    canvas.tiles(&snake.body.occupancy, field.cell_rect(Point::zero()), &[Look::Empty, segment]);
    draw_head(snake, canvas, round, detail_size);
}

fn draw_head(snake: &Snake, canvas: &mut Canvas, round: &Round, detail_size: i32) {
    let head = snake.field.cell_rect(snake.body.head);
    let color = if round.status() == Status::Lost { DEAD_HEAD } else { HEAD };
    canvas.rounded(head, detail_size * 3 / 2, color);
    if canvas.screen().is_mono {
        return;
    }
    // The eyes face the queued direction, so that a turn is visible before the next step.
    let forward = if round.status().is_over() { snake.heading } else { snake.turn_queue[0] }.step()
        * detail_size;
    let sideways = Point::new(forward.y, forward.x);
    let mut draw_dot = |offset, color| {
        canvas.fill(Rect::around(head.center() + offset, detail_size, detail_size), color)
    };
    draw_dot(forward + sideways, Color::BLACK);
    draw_dot(forward - sideways, Color::BLACK);
    if round.ticks() % 96 < 24 {
        draw_dot(forward * 3, FOOD);
    }
}
