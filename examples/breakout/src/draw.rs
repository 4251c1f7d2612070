use tiltcade::prelude::*;

use crate::Breakout;
use crate::court::Court;
use crate::walls::{CRACKED, STEEL};

// A monochrome screen lights all of these except the first two.
const BAR: Color = rgb(0x1C2444);
const FLOOR: Color = rgb(0x0B1026);
const FRAME: Color = rgb(0x5A6CB0);
const PADDLE: Color = rgb(0xE8F0FF);
const POWER_UP: Color = rgb(0x4DF0C8);
const METAL: Color = rgb(0xB8C0D0);
const ROW_COLORS: [Color; 5] =
    [rgb(0xFF4D5E), rgb(0xFF9A3D), rgb(0xFFDA47), rgb(0x5CD96B), rgb(0x4DA6FF)];

/// A wide paddle blinks for this long before it shrinks.
const WARNING_TICKS: u32 = 2 * TICKS_PER_SECOND;

impl Breakout {
    pub(crate) fn draw_scene(&self, canvas: &mut Canvas, round: &Round) {
        let Court { unit, area, radius, .. } = self.court;
        canvas.clear(BAR);
        canvas.fill(area.inset(-unit), FRAME);
        canvas.fill(area, FLOOR);
        canvas.tiles(&self.bricks, self.court.first_brick, &self.court.brick_looks());

        if let Some(power_up) = self.power_up {
            canvas.rounded(self.court.power_up(power_up), 2 * unit, POWER_UP);
            canvas.fill(Rect::around(power_up, 5 * unit, unit), FLOOR);
        }
        let is_blinking = self.wide_ticks < WARNING_TICKS && self.wide_ticks % 16 < 8;
        let is_highlighted = self.wide_ticks > 0 && !is_blinking;
        canvas.rounded(self.paddle(), unit * 3 / 2, if is_highlighted { POWER_UP } else { PADDLE });
        canvas.disc(self.ball, radius, Color::WHITE);

        canvas.label(round.score(), self.court.score, Pen::right(Color::WHITE));
        for spare in 0..self.lives as i32 - 1 {
            canvas.disc(self.court.spare_ball - Point::new(7 * unit * spare, 0), 2 * unit, PADDLE);
        }
    }
}

impl Court {
    /// The brick types also differ in shape, so that they are distinct on a monochrome screen.
    fn brick_looks(&self) -> [Look; CRACKED as usize + 1] {
        let Rect { width, height, .. } = self.first_brick;
        let face = Rect::new(self.unit / 2, 0, width - self.unit, height - self.unit);
        let mut looks = [Look::Empty; _];
        for (look, color) in looks[1..].iter_mut().zip(ROW_COLORS) {
            *look = Look::Block { area: face, radius: self.unit, color };
        }
        looks[usize::from(STEEL)] =
            Look::Block { area: Rect { x: 0, width, ..face }, radius: 0, color: METAL };
        looks[usize::from(CRACKED)] =
            Look::Block { area: face.inset(self.unit), radius: 0, color: METAL };
        looks
    }
}
