//! Breakout: tilt to move the paddle, and clear every wall with three balls.
#![no_std]

mod court;
mod draw;
mod walls;

use court::Court;
use tiltcade::prelude::*;
use walls::{Bricks, LEVELS, NONE};

const LIVES: u32 = 3;
const SERVE_TICKS: u32 = TICKS_PER_SECOND;
const WIDE_TICKS: u32 = 12 * TICKS_PER_SECOND;
/// One brick in this many drops a power-up, which widens the paddle.
const POWER_UP_ODDS: i32 = 9;
/// The ball accelerates with each paddle hit, up to this many hits.
const MAX_RALLY_COUNT: i32 = 12;

#[derive(Clone, Debug)]
pub struct Breakout {
    /// The remaining balls, including the one in play.
    pub lives: u32,
    /// The index into `LEVELS`.
    pub level: usize,
    court: Court,
    bricks: Bricks,
    paddle_x: i32,
    ball: Point,
    /// In pixels a second.
    velocity: Point,
    /// The number of paddle hits since the last serve.
    rally_count: i32,
    /// The remaining ticks for which the ball is attached to the paddle.
    serve_ticks: u32,
    power_up: Option<Point>,
    wide_ticks: u32,
}

impl Game for Breakout {
    const INFO: Info =
        Info::new("breakout", Controls::Tilt).title(Text::Plain("Breakout")).centered_banner();

    fn new(round: &mut Round) -> Self {
        let court = Court::new(round.screen());
        let mut game = Self {
            lives: LIVES,
            level: 0,
            court,
            bricks: walls::build_bricks(0),
            paddle_x: court.area.center().x,
            ball: Point::zero(),
            velocity: Point::zero(),
            rally_count: 0,
            serve_ticks: SERVE_TICKS,
            power_up: None,
            wide_ticks: 0,
        };
        game.attach_ball();
        game
    }

    fn update(&mut self, input: &Input, round: &mut Round) {
        self.move_paddle(input, round);
        self.move_power_up(round);
        if self.serve_ticks > 0 {
            return self.serve(input, round);
        }
        self.move_ball(round);
        if self.bricks.cells().all(|(_, brick)| brick == NONE) {
            self.advance_level(round);
        } else if self.ball.y - self.court.radius >= self.court.area.bottom() {
            self.lose_ball(round);
        }
    }

    fn draw(&self, canvas: &mut Canvas, round: &Round) {
        self.draw_scene(canvas, round);
    }

    fn bot(&self, round: &Round) -> Intent {
        // Hit the ball off-centre, with an offset that varies over time.
        let aim_offset = ((round.ticks() / 97 % 7) as i32 - 3) * self.paddle().width / 14;
        let offset = self.ball.x + self.velocity.x / 5 + aim_offset - self.paddle_x;
        Intent::stick(Point::new(offset, 0), self.court.area.width / 6)
    }

    fn report(&self, report: &mut dyn Report, _: &Round) {
        report.number("lives", self.lives.into());
        report.number("level", self.level as i64 + 1);
        report.point("ball", self.ball);
        report.point("velocity", self.velocity);
    }
}

impl Breakout {
    fn paddle(&self) -> Rect {
        let Court { area, unit, .. } = self.court;
        let width = area.width * if self.wide_ticks > 0 { 30 } else { 20 } / 100;
        Rect::new(self.paddle_x - width / 2, self.court.paddle_top, width, 3 * unit)
    }

    fn move_paddle(&mut self, input: &Input, round: &Round) {
        let (area, half) = (self.court.area, self.paddle().width / 2);
        self.paddle_x += round.per_second(input.stick(area.width * 5 / 4).x);
        self.paddle_x = self.paddle_x.clamp(area.x + half, area.right() - half);
        self.wide_ticks = self.wide_ticks.saturating_sub(1);
    }

    fn move_power_up(&mut self, round: &mut Round) {
        let Some(power_up) = self.power_up.take() else { return };
        let power_up = power_up + Point::new(0, round.per_second(self.court.area.height / 3));
        if self.court.power_up(power_up).overlaps(self.paddle()) {
            self.wide_ticks = WIDE_TICKS;
            round.add_score(5);
        } else if self.court.area.contains(power_up) {
            self.power_up = Some(power_up);
        }
    }

    fn attach_ball(&mut self) {
        self.ball = Point::new(self.paddle_x, self.court.paddle_top - self.court.radius - 1);
    }

    fn serve(&mut self, input: &Input, round: &mut Round) {
        self.attach_ball();
        self.serve_ticks = if input.action.is_just_pressed() { 0 } else { self.serve_ticks - 1 };
        if self.serve_ticks == 0 {
            self.launch_ball(round.random(-50..51));
        }
    }

    /// `x_percent` is the horizontal velocity, as a percentage of the ball's speed.
    fn launch_ball(&mut self, x_percent: i32) {
        let Rect { width, height, .. } = self.court.area;
        let percent = 66 + 6 * self.level as i32 + 2 * self.rally_count.min(MAX_RALLY_COUNT);
        let speed = (width + 2 * height) / 3 * percent / 100;
        // Keep a horizontal component, so that the ball cannot bounce vertically for ever.
        let x_speed =
            speed * x_percent.abs().clamp(12, 80) / 100 * if x_percent < 0 { -1 } else { 1 };
        self.velocity = Point::new(x_speed, -(speed * speed - x_speed * x_speed).isqrt());
    }

    /// Moves in steps of one pixel, so that a fast ball cannot tunnel through a brick.
    fn move_ball(&mut self, round: &mut Round) {
        for (axis, speed) in
            [(Point::new(1, 0), self.velocity.x), (Point::new(0, 1), self.velocity.y)]
        {
            let step = axis * speed.signum();
            for _ in 0..round.per_second(speed).abs() {
                if self.resolve_collision(self.ball + step, round) {
                    self.velocity -= axis * speed * 2;
                    break;
                }
                self.ball += step;
            }
        }
        let (paddle, radius) = (self.paddle(), self.court.radius);
        if self.velocity.y > 0 && Rect::within(radius, self.ball).overlaps(paddle) {
            self.rally_count += 1;
            self.launch_ball((self.ball.x - self.paddle_x) * 160 / paddle.width);
        }
    }

    /// Returns whether a ball at `at` hits a side, the ceiling or a brick, and damages that brick.
    fn resolve_collision(&mut self, at: Point, round: &mut Round) -> bool {
        let Court { area, first_brick, radius, .. } = self.court;
        let ball = Rect::within(radius, at);
        let hit = self.bricks.cells_under(ball, first_brick).find(|&(_, brick)| brick != NONE);
        let Some((cell, brick)) = hit else {
            return ball.x < area.x || ball.right() > area.right() || ball.y < area.y;
        };
        self.bricks.set(cell, walls::damage_brick(brick));
        round.add_score(1);
        round.flash_led(2);
        if self.power_up.is_none() && round.random(0..POWER_UP_ODDS) == 0 {
            self.power_up = Some(at);
        }
        true
    }

    fn advance_level(&mut self, round: &mut Round) {
        if self.level + 1 == LEVELS.len() {
            round.add_score(50 * self.lives);
            return round.win();
        }
        self.level += 1;
        self.bricks = walls::build_bricks(self.level);
        round.new_screen();
        self.reset_ball();
    }

    fn lose_ball(&mut self, round: &mut Round) {
        self.lives -= 1;
        if self.lives == 0 { round.lose() } else { self.reset_ball() }
    }

    fn reset_ball(&mut self) {
        (self.serve_ticks, self.rally_count, self.velocity) = (SERVE_TICKS, 0, Point::zero());
        (self.power_up, self.wide_ticks) = (None, 0);
        self.attach_ball();
    }
}
