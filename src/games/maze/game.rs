//! The [`Game`] implementation.

use tiltcade::prelude::*;

use super::grid::Grid;
use super::stats::Stats;
use super::{
    Maze, SUBPIXELS_PER_PIXEL, WALLS_SETTING, bot, compute_velocity, draw, is_twist_steering,
    strings,
};

impl Game for Maze {
    const INFO: Info = Info::new("maze", Controls::Tilt)
        .title(strings::TITLE)
        .verb(strings::VERB)
        .icon(sprite!("assets/maze/icon.png"))
        .centered_banner()
        .keeps_counters(Stats::COUNTER_COUNT)
        .settings(&[
            Setting { label: strings::STEERING, values: &[strings::TILT, strings::TWIST] },
            Setting { label: strings::WALLS, values: &[strings::DEADLY, strings::SOLID] },
        ]);

    fn new(round: &mut Round) -> Self {
        let mut grid = Grid::for_screen(round.screen());
        let path_length = grid.generate_maze(round);
        // About twice the time that the path takes at `MAX_SPEED`, plus 10 seconds to find it.
        let time_limit_seconds = 10 + path_length * 5 / 4;
        let stats = Stats::from_notes(round.notes());
        round.set_score(stats.streak);
        Self {
            ball_position: Point::new_equal(grid.cell_size * SUBPIXELS_PER_PIXEL * 3 / 2),
            remaining_ticks: (round.setting(WALLS_SETTING) == 1)
                .then_some(time_limit_seconds * TICKS_PER_SECOND),
            grid,
            stats,
            bot_tilt: Point::zero(),
        }
    }

    fn update(&mut self, input: &Input, round: &mut Round) {
        if cfg!(feature = "inspect") && is_twist_steering(round) {
            // Clamp `bot_tilt`, which would otherwise grow without bound when a human plays.
            let tilt_limits = Rect::around(Point::zero(), 180 * DEGREE, 180 * DEGREE);
            self.bot_tilt = tilt_limits.nearest(self.bot_tilt + bot::compute_tilt_delta(self));
        }
        // Each substep is under one pixel, so that the ball stops at the first contact with a wall.
        let substep_count = self.grid.cell_size / 16 + 1;
        let step = compute_velocity(input, round) * self.grid.cell_size / substep_count;
        for _ in 0..substep_count {
            if self.remaining_ticks.is_some() {
                self.move_and_slide(Point::new(step.x, 0), step.y);
                self.move_and_slide(Point::new(0, step.y), step.x);
            } else {
                self.ball_position += step;
                if self.collides_at(self.ball_position) {
                    return self.stats.finish_round(Status::Lost, round);
                }
            }
        }
        let cell = self.ball() / self.grid.cell_size;
        self.grid.mark_visited(cell);
        self.remaining_ticks = self.remaining_ticks.map(|ticks| ticks.saturating_sub(1));
        if cell == self.grid.exit() {
            self.stats.finish_round(Status::Won, round);
        } else if self.remaining_ticks == Some(0) {
            self.stats.finish_round(Status::Lost, round);
        }
    }

    fn draw(&self, canvas: &mut Canvas, round: &Round) {
        draw::draw_scene(self, canvas, round);
    }

    fn bot(&self, round: &Round) -> Intent {
        bot::compute_intent(self, round)
    }

    fn report(&self, report: &mut dyn Report, _: &Round) {
        let grid = &self.grid;
        report.grid("grid", grid.size(), &|cell| grid.cell_symbol(cell));
        report.number("cell", grid.cell_size.into());
        report.point("origin", grid.origin);
        report.point("ball", self.ball());
        report.number("victories", self.stats.victories.into());
        report.number("failures", self.stats.failures.into());
        if let Some(seconds) = self.seconds_left() {
            report.number("seconds_left", seconds.into());
        }
    }
}
