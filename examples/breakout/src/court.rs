//! The layout, computed from the screen size.

use tiltcade::prelude::*;

use crate::walls::{COLUMNS, ROWS};

#[derive(Clone, Copy, Debug)]
pub struct Court {
    pub unit: i32,
    /// The ball's bounds. The bottom edge is open.
    pub area: Rect,
    pub first_brick: Rect,
    pub paddle_top: i32,
    /// The ball's radius.
    pub radius: i32,
    pub score: Rect,
    /// The centre of the first ball in the lives indicator.
    pub spare_ball: Point,
}

impl Court {
    pub fn new(screen: Screen) -> Self {
        let unit = screen.unit();
        let radius = if screen.is_mono { 1 } else { 2 * unit };
        // On a screen at least twice as wide as high, the score is at the side.
        let (play_area, score, spare_ball) = if screen.width >= 2 * screen.height {
            let (play_area, side) = screen.area().split_left(screen.width - 26 * unit);
            let score = Rect { height: 13 * unit, ..side.inset(2 * unit) };
            (play_area, score, Point::new(score.right() - 4 * unit, side.bottom() - 6 * unit))
        } else {
            let (bar, play_area) = screen.area().split_top(13 * unit);
            (play_area, bar.inset(2 * unit), Point::new(bar.center().x + 3 * unit, bar.center().y))
        };
        let brick_width = (play_area.width - 2 * unit) / COLUMNS;
        let width = brick_width * COLUMNS;
        let area = Rect::new(
            play_area.center().x - width / 2,
            play_area.y + unit,
            width,
            play_area.height - unit,
        );
        let brick_height = (area.height * 3 / 10 / ROWS).max(4);
        Self {
            unit,
            area,
            first_brick: Rect::new(area.x, area.y + area.height / 10, brick_width, brick_height),
            paddle_top: area.bottom() - 3 * unit - area.height / 40,
            radius,
            score,
            spare_ball,
        }
    }

    pub fn power_up(&self, center: Point) -> Rect {
        Rect::around(center, 9 * self.unit, 5 * self.unit)
    }
}
