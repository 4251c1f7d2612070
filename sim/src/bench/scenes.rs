//! Stress tests for the renderer, implemented as games.

use tiltcade::games::Snake;
use tiltcade::prelude::*;

const BALL: Sprite = sprite!("assets/balls.png", frames = 4);
const FLOOR: Sprite = sprite!("assets/floor.png", frames = 2);

/// Thirty shaded balls that bounce over a tiled floor, on a screen of 320x240.
#[derive(Clone, Debug)]
pub struct Sprites {
    floor: Tiles<10>,
    balls: [Ball; 30],
}

#[derive(Clone, Copy, Debug)]
struct Ball {
    position: Point,
    velocity: Point,
}

impl Game for Sprites {
    const INFO: Info = Info::new("sprites", Controls::Action);

    fn new(round: &mut Round) -> Self {
        let mut floor = Tiles::new(20, 15, 2);
        for cell in 0..20 * 15 {
            floor.set(Point::new(cell % 20, cell / 20), round.random(0..2) as u8);
        }
        let limit = get_position_limit(round);
        let random_speed = |round: &mut Round| [-2, -1, 1, 2][round.random(0..4) as usize];
        let balls = std::array::from_fn(|_| Ball {
            position: Point::new(round.random(0..limit.x), round.random(0..limit.y)),
            velocity: Point::new(random_speed(round), random_speed(round)),
        });
        Self { floor, balls }
    }

    fn update(&mut self, _: &Input, round: &mut Round) {
        let limit = get_position_limit(round);
        for Ball { position, velocity } in &mut self.balls {
            for axis in 0..2 {
                if !(0..limit[axis]).contains(&(position[axis] + velocity[axis])) {
                    *velocity =
                        velocity.component_mul([Point::new(-1, 1), Point::new(1, -1)][axis]);
                }
            }
            *position += *velocity;
        }
    }

    fn draw(&self, canvas: &mut Canvas, _: &Round) {
        let looks = [Look::Sprite(FLOOR.frame(0)), Look::Sprite(FLOOR.frame(1))];
        canvas.tiles(&self.floor, FLOOR.bounds(Point::zero()), &looks);
        for (ball, color) in self.balls.iter().zip(0..) {
            canvas.sprite(BALL.frame(color), ball.position);
        }
    }
}

/// Returns the exclusive upper bound of a ball's top left corner.
fn get_position_limit(round: &Round) -> Point {
    Point::new(round.screen().width - BALL.width(), round.screen().height - BALL.height())
}

/// Snake, starting with [`Self::SEGMENT_COUNT`] segments.
#[derive(Clone, Debug)]
pub struct LongSnake(Snake);

impl LongSnake {
    pub const SEGMENT_COUNT: i32 = 5000;
}

impl Game for LongSnake {
    const INFO: Info = Snake::INFO;

    fn new(round: &mut Round) -> Self {
        Self(Snake::coiled(round, Self::SEGMENT_COUNT))
    }

    fn update(&mut self, input: &Input, round: &mut Round) {
        self.0.update(input, round);
    }

    fn draw(&self, canvas: &mut Canvas, round: &Round) {
        self.0.draw(canvas, round);
    }

    fn bot(&self, round: &Round) -> Intent {
        self.0.bot(round)
    }
}
