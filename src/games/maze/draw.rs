//! Rendering.

use super::Maze;
use tiltcade::prelude::*;

const ICONS: Sprite = sprite!("assets/maze/badges.png", frames = 4);
const ARROW: Sprite = sprite!("assets/maze/arrow.png");

// On a monochrome screen, the walls, the ball, the icons and the arrow are lit.
const STATUS_BAR: Color = rgb(0x141A2E);
const WALL: Color = rgb(0x34508C);
const WALL_FACE: Color = rgb(0x1E3060);
const FLOOR: Color = rgb(0xB4E0F8);
const VISITED_MARKER: Color = rgb(0x6CA4DC);
const BALL: Color = rgb(0x1040F0);
const EXIT: Color = rgb(0xFF8C1A);
const WARNING: Color = rgb(0xF83838);
const ICON_COLORS: [Color; 4] = [rgb(0xFFC83D), WARNING, EXIT, FLOOR];

/// The timer is drawn in `WARNING` when at most this many seconds remain.
const TIMER_WARNING_SECONDS: u32 = 5;

/// Each counter has space for three digits.
const MAX_DISPLAYED_COUNT: u32 = 999;

pub fn draw_scene(maze: &Maze, canvas: &mut Canvas, round: &Round) {
    let (screen, grid) = (canvas.screen(), &maze.grid);
    let (status_bar, field) = screen.area().split_top(grid.origin.y);
    canvas.fill(status_bar, STATUS_BAR);
    draw_counters(maze, canvas, status_bar);

    canvas.fill(field, WALL);
    let first_cell = Rect::new(grid.origin.x, grid.origin.y, grid.cell_size, grid.cell_size);
    let unit = grid.cell_size / 16;
    let exit = grid.cell_rect(grid.exit()).moved(first_cell.x, first_cell.y);
    let mut draw_floor = |first_cell: Rect, color| {
        let look = Look::square(grid.cell_size, color);
        canvas.tiles(&grid.tiles, first_cell, &[Look::Empty, look, look]);
    };
    if screen.is_mono {
        draw_floor(first_cell, Color::BLACK);
    } else {
        // An offset copy of the floor, drawn first, gives each wall a shaded face.
        draw_floor(first_cell.moved(-unit, -3 * unit), WALL_FACE);
        draw_floor(first_cell, FLOOR);
        let area = Rect::around(Point::new_equal(grid.cell_size / 2), 2 * unit, 2 * unit);
        let visited_marker = Look::Block { area, radius: unit, color: VISITED_MARKER };
        canvas.tiles(&grid.tiles, first_cell, &[Look::Empty, Look::Empty, visited_marker]);
        canvas.fill(exit, EXIT);
    }
    let arrow = ARROW.scaled(grid.cell_size / 7);
    let arrow_offset = (round.ticks() / 20 % 2) as i32 * grid.cell_size / 6;
    let arrow_rect =
        Rect::around(exit.center(), arrow.width(), arrow.height()).moved(0, -arrow_offset);
    canvas.sprite(arrow, arrow_rect.top_left());

    draw_ball(maze, canvas, round.status());
}

fn draw_ball(maze: &Maze, canvas: &mut Canvas, status: Status) {
    let (center, radius) = (maze.grid.origin + maze.ball(), maze.ball_radius());
    if status != Status::Playing {
        // A halo highlights the ball whenever the round is not in play.
        let halo_color = if canvas.screen().is_mono { Color::BLACK } else { Color::WHITE };
        canvas.disc(center, 2 * radius, halo_color);
    }
    canvas.disc(center, radius, if status == Status::Lost { WARNING } else { BALL });
    canvas.disc(center - Point::new_equal(radius / 3), radius / 4, FLOOR);
}

/// Draws the victories, the failures, the win streak and, with solid walls, the timer.
fn draw_counters(maze: &Maze, canvas: &mut Canvas, status_bar: Rect) {
    let (stats, scale) = (maze.stats, canvas.screen().text_scale());
    let seconds = maze.seconds_left();
    let values = [stats.victories, stats.failures, stats.streak, seconds.unwrap_or(0)];
    let counter_count = 3 + i32::from(seconds.is_some());
    // Centre the counters in the space to the right of the pause button.
    let margin = 10 * scale;
    let width = ((status_bar.width - margin) / counter_count).min(32 * scale);
    let left = (status_bar.width + margin - counter_count * width) / 2;
    for (index, value) in (0..counter_count).zip(values) {
        let icon = ICONS.frame(index as u32).scaled(scale).tinted(ICON_COLORS[index as usize]);
        let slot = Rect { x: left + index * width, width, ..status_bar };
        canvas.sprite(icon, Point::new(slot.x, (status_bar.height - icon.height()) / 2));
        let color =
            if index == 3 && value <= TIMER_WARNING_SECONDS { WARNING } else { Color::WHITE };
        canvas.label(
            value.min(MAX_DISPLAYED_COUNT),
            slot.split_left(9 * scale).1,
            Pen::left(color),
        );
    }
}
