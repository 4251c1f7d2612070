//! Maze: roll a ball to the exit without touching a wall.

mod bot;
mod draw;
mod game;
mod grid;
mod stats;
#[cfg(test)]
mod tests;

mod strings {
    tiltcade::strings!("assets/maze/strings.toml");
}

use grid::Grid;
use stats::Stats;
use tiltcade::prelude::*;

/// Indices into the settings of `Maze::INFO`.
const STEERING_SETTING: usize = 0;
const WALLS_SETTING: usize = 1;

/// The fixed-point scale of `Maze::ball_position`.
const SUBPIXELS_PER_PIXEL: i32 = 16 * TICKS_PER_SECOND as i32;

/// In pixels per second at a cell size of 16 pixels. The speed scales with the cell size.
const MAX_SPEED: i32 = 50;

/// With twist steering, the ball moves while `Input::turn_rate` exceeds this.
const TWIST_THRESHOLD: i32 = 5 * DEGREE;

/// Roll a ball through a new maze each round. The score is the number of consecutive wins.
#[derive(Clone, Debug)]
pub struct Maze {
    grid: Grid,
    /// The ball's centre, in subpixels relative to `Grid::origin`.
    ball_position: Point,
    /// The countdown timer with solid walls, or `None` with deadly walls.
    remaining_ticks: Option<u32>,
    stats: Stats,
    /// The bot's accumulated tilt for twist steering. It is stored here because `Game::bot` cannot
    /// mutate state.
    bot_tilt: Point,
}

impl Maze {
    /// The ball's centre, in pixels relative to the grid's top left corner.
    pub fn ball(&self) -> Point {
        self.ball_position / SUBPIXELS_PER_PIXEL
    }

    fn ball_radius(&self) -> i32 {
        self.grid.cell_size * 3 / 16
    }

    fn seconds_left(&self) -> Option<u32> {
        self.remaining_ticks.map(|ticks| ticks.div_ceil(TICKS_PER_SECOND))
    }

    fn collides_at(&self, position: Point) -> bool {
        self.grid.touches_wall(position / SUBPIXELS_PER_PIXEL, self.ball_radius())
    }

    /// Moves the ball by `step`, which lies along one axis. If the ball hits the corner of an
    /// opening, corner correction moves it sideways, unless `perpendicular_step` points the
    /// opposite way.
    fn move_and_slide(&mut self, step: Point, perpendicular_step: i32) {
        if !self.collides_at(self.ball_position + step) {
            self.ball_position += step;
            return;
        }
        for correction in [Point::new(step.y, step.x), Point::new(-step.y, -step.x)] {
            let probe_offset = Point::new(correction.x.signum(), correction.y.signum())
                * self.grid.cell_size
                * SUBPIXELS_PER_PIXEL
                / 2;
            let is_opposed_by_input = (correction.x + correction.y) * perpendicular_step < 0;
            if !is_opposed_by_input
                && !self.collides_at(self.ball_position + probe_offset + step)
                && !self.collides_at(self.ball_position + correction)
            {
                self.ball_position += correction;
                return;
            }
        }
    }
}

/// Twist steering needs a motion sensor. Without one, a touch drag always acts as tilt.
fn is_twist_steering(round: &Round) -> bool {
    round.setting(STEERING_SETTING) == 1 && round.has_tilt()
}

/// The ball's velocity, in the unit of `MAX_SPEED`.
fn compute_velocity(input: &Input, round: &Round) -> Point {
    if !is_twist_steering(round) {
        return input.stick(MAX_SPEED);
    }
    let map_axis =
        |rate: i32| if rate.abs() > TWIST_THRESHOLD { rate.signum() * MAX_SPEED } else { 0 };
    Point::new(map_axis(input.turn_rate.x), map_axis(input.turn_rate.y))
}
