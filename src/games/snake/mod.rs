//! Snake: eat food to grow, and avoid the walls and the snake's own body.

mod body;
mod bot;
mod draw;
mod field;
mod game;
#[cfg(test)]
mod tests;

mod strings {
    tiltcade::strings!("assets/snake/strings.toml");
}

use body::Body;
use field::{Field, score_height};
use tiltcade::prelude::*;

/// Indices into the settings of `Snake::INFO`.
const CELL_SIZE_SETTING: usize = 0;
const SPEED_SETTING: usize = 1;

/// Indexed by the value of `SPEED_SETTING`.
const TICKS_PER_STEP: [u8; 3] = [12, 9, 7];

/// After this many rejected random cells, `pick_food_cell` falls back to a linear scan.
const MAX_RANDOM_ATTEMPTS: i32 = 64;

/// Steer a snake to its food. The score is the number of food items eaten. Filling the grid wins.
#[derive(Clone, Debug)]
pub struct Snake {
    field: Field,
    body: Body,
    food: Point,
    /// The direction of the last step.
    heading: Direction,
    /// Input buffer: the directions of the next two steps, so that two turns within one step are
    /// applied in order.
    turn_queue: [Direction; 2],
}

impl Snake {
    /// Creates a game whose snake is `length` cells long, for tests and benchmarks. The body fills
    /// rows in alternating directions from the top left corner. `length` is clamped to leave one
    /// cell for the food.
    ///
    /// ```
    /// use tiltcade::{games::Snake, prelude::*};
    /// let mut round = Round::for_test::<Snake>(Screen::color(1280, 720), 7);
    /// assert_eq!(Snake::coiled(&mut round, 5000).length(), 5000);
    /// ```
    pub fn coiled(round: &mut Round, length: i32) -> Self {
        let field = Field::for_screen(round.screen(), round.setting(CELL_SIZE_SETTING));
        let next_direction = |body: &Body| {
            let row_direction =
                if body.head.y % 2 == 0 { Direction::Right } else { Direction::Left };
            if body.is_free(body.head + row_direction.step()) {
                row_direction
            } else {
                Direction::Down
            }
        };
        let (mut body, mut heading) = (Body::new(field.size, Point::zero()), Direction::Right);
        while body.length < length.min(field.cell_count() - 1) {
            heading = next_direction(&body);
            body.extend(heading);
        }
        let food = pick_food_cell(&field, &|cell| body.is_free(cell), round);
        Self { turn_queue: [next_direction(&body); 2], field, body, food, heading }
    }

    /// The number of cells that the snake occupies.
    pub fn length(&self) -> i32 {
        self.body.length
    }

    fn queue_turn(&mut self, direction: Direction) {
        let [next, after_next] = self.turn_queue;
        if next == after_next && direction != next.opposite() {
            self.turn_queue = [if next == self.heading { direction } else { next }, direction];
        }
    }

    fn move_snake(&mut self, round: &mut Round) {
        [self.heading, self.turn_queue[0]] = self.turn_queue;
        let next = self.body.head + self.heading.step();
        if !self.body.can_enter(next) {
            return round.lose();
        }
        if next != self.food {
            self.body.advance(self.heading);
            return;
        }
        self.body.extend(self.heading);
        round.add_score(1);
        if self.body.length == self.field.cell_count() {
            round.win();
        } else {
            self.food = pick_food_cell(&self.field, &|cell| self.body.is_free(cell), round);
        }
    }
}

/// Returns a cell for which `is_free` is true. Random attempts also reject cells under the pause
/// button or the score. Does not terminate if no cell is free.
fn pick_food_cell(field: &Field, is_free: &dyn Fn(Point) -> bool, round: &mut Round) -> Point {
    let (mut index, mut attempt_count) = (0, 0);
    loop {
        let is_random_attempt = attempt_count < MAX_RANDOM_ATTEMPTS;
        index = if is_random_attempt { round.random(0..field.cell_count()) } else { index + 1 };
        let cell = Point::new(index % field.size.x, index / field.size.x % field.size.y);
        let corner = field.cell_rect(cell).top_left();
        let is_hidden =
            round.pause_button().contains(corner) || corner.y < score_height(round.screen());
        if is_free(cell) && !(is_random_attempt && is_hidden) {
            return cell;
        }
        attempt_count += 1;
    }
}
