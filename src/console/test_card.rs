//! The test card, which reveals wrong colours, mirroring, tilt axes and touch calibration.

use embedded_graphics::pixelcolor::RgbColor;

use super::{optional_strings, strings};
use crate::input::DEGREE;
use crate::ui::{Layout, Theme};
use crate::{Canvas, Color, Input, Pen, Point, Rect, Screen, Text};

/// Returns a layout at the bottom of the screen, with two columns in landscape orientation.
pub fn compute_layout(screen: Screen, count: usize) -> Layout {
    let columns = if screen.width > screen.height { 2 } else { 1 };
    let row_height = if screen.is_mono { 13 } else { 18 * screen.text_scale() };
    let area = screen.area().split_top(screen.height - row_height * 4 / columns).1;
    Layout { area, count, columns, row_height }
}

pub fn draw_card(canvas: &mut Canvas, input: &Input) {
    let screen = canvas.screen();
    let (theme, scale) = (Theme::of(screen), screen.text_scale());
    canvas.clear(theme.background);
    let card = Rect { height: compute_layout(screen, 0).area.y, ..screen.area() }.inset(scale);
    let (left, right) = card.split_left(card.width - card.height.min(card.width * 2 / 5));

    let (corner, mut bars) = left.split_top(Text::LINE_HEIGHT * scale);
    canvas.label(strings::TOP_LEFT, corner, Pen::left(theme.text));
    let colors: &[_] = if screen.is_mono {
        &[(strings::BLACK, Color::BLACK), (strings::WHITE, Color::WHITE)]
    } else {
        &[
            (optional_strings::RED, Color::RED),
            (optional_strings::GREEN, Color::GREEN),
            (optional_strings::BLUE, Color::BLUE),
            (strings::WHITE, Color::WHITE),
        ]
    };
    bars.width -= 2 * scale;
    bars.height /= colors.len() as i32;
    for &(name, color) in colors {
        canvas.fill(bars, color);
        canvas.label(
            name,
            bars,
            Pen::centered(if color.g() > 0 { Color::BLACK } else { Color::WHITE }),
        );
        bars.y += bars.height;
    }

    // The ball's offset is proportional to the tilt, and equals the radius at 30 degrees.
    let (center, radius) = (right.center(), right.width / 2 - 1);
    canvas.disc(center, radius, theme.faint);
    canvas.disc(center, radius - scale, theme.surface);
    canvas.disc(center, scale - 1, theme.faint);
    let ball_bounds = Rect::around(center, radius * 3 / 2, radius * 3 / 2);
    canvas.disc(
        ball_bounds.nearest(center + input.tilt * radius / (30 * DEGREE)),
        3 * scale,
        theme.accent,
    );
}

pub fn draw_touch_position(canvas: &mut Canvas, input: &Input) {
    if input.touch.is_pressed() {
        draw_cross(canvas, input.pointer);
    }
}

pub fn draw_cross(canvas: &mut Canvas, center: Point) {
    let scale = canvas.screen().text_scale();
    let (length, color) = (14 * scale + 1, Theme::of(canvas.screen()).accent);
    canvas.fill(Rect::around(center, length, scale | 1), color);
    canvas.fill(Rect::around(center, scale | 1, length), color);
}
