//! Rendering. The background is static and the pipes are shaded in a few solid bands, so few pixels
//! other than the pipes' edges change between frames.

use super::Flappy;
use super::rules::{Layout, PIPE_SPACING};
use tiltcade::prelude::*;

const CRASHED_FRAME: u32 = 2;

const OUTLINE: Color = rgb(0x183830);
const GREEN: Color = rgb(0x48B048);
const SHAFT_BANDS: &[(u8, Color)] = &[(1, OUTLINE), (4, rgb(0x98E070)), (10, GREEN), (1, OUTLINE)];
const CAP_BANDS: &[(u8, Color)] =
    &[(1, OUTLINE), (5, rgb(0xC8F898)), (13, rgb(0x68C858)), (1, OUTLINE)];
const MONO_SHAFT_BANDS: &[(u8, Color)] = &[
    (1, Color::WHITE),
    (1, Color::BLACK),
    (1, Color::WHITE),
    (4, Color::BLACK),
    (1, Color::WHITE),
];

const SKY: Color = rgb(0x58B8F0);
const HAZE: Color = rgb(0x88D0F8);
const CLOUD: Color = rgb(0xE8F8FF);
const FAR_HILL: Color = rgb(0x88C8D0);
const NEAR_HILL: Color = rgb(0x70B8B0);
const SOIL: Color = rgb(0xE0C080);

/// Rounded rectangles, back to front, as `[left, top above the ground, width, height]` in multiples
/// of 4 units.
const BACKGROUND_SHAPES: [([u8; 4], Color); 8] = [
    ([8, 47, 10, 8], CLOUD),
    ([4, 43, 20, 4], CLOUD),
    ([54, 37, 8, 7], CLOUD),
    ([48, 34, 19, 4], CLOUD),
    ([0, 17, 28, 34], FAR_HILL),
    ([42, 21, 32, 42], FAR_HILL),
    ([20, 11, 32, 26], NEAR_HILL),
    ([58, 9, 22, 20], NEAR_HILL),
];
const BACKGROUND_WIDTH: i32 = 320;

pub fn draw_scene(game: &Flappy, canvas: &mut Canvas, round: &Round) {
    let (layout, is_mono) = (&game.layout, canvas.screen().is_mono);
    if !is_mono {
        draw_background(layout, canvas);
    }
    draw_ground(game, canvas);
    for (offset_x, gap) in game.iter_pipes() {
        if layout.screen_x(offset_x) >= canvas.screen().width {
            break;
        }
        for (index, &part) in layout.pipe_rects(offset_x, gap).iter().enumerate() {
            let is_cap = index >= 2;
            if is_mono && !is_cap {
                canvas.bands(part, MONO_SHAFT_BANDS);
            } else if is_mono {
                canvas.fill(part, Color::WHITE);
            } else if is_cap {
                canvas.fill(part, OUTLINE);
                let outline_width = layout.units_to_pixels(2);
                let height = part.height - 2 * outline_width;
                canvas.bands(Rect { y: part.y + outline_width, height, ..part }, CAP_BANDS);
            } else {
                canvas.bands(part, SHAFT_BANDS);
            }
        }
    }

    let (sprite, position) = (layout.bird_sprite(game.bird), layout.bird_position(game.bird));
    let score_position = Point::new(
        position.x - layout.units_to_pixels(4),
        position.y + layout.units_to_pixels(7) - i32::from(is_mono),
    );
    let (text_color, shadow_color) =
        if is_mono { (Color::WHITE, OUTLINE) } else { (OUTLINE, Color::WHITE) };
    canvas.text(round.score(), score_position, Pen::right(text_color).shadowed(shadow_color));
    let has_crashed = round.status() == Status::Lost;
    canvas.sprite(if has_crashed { sprite.frame(CRASHED_FRAME) } else { sprite }, position);
}

fn draw_background(layout: &Layout, canvas: &mut Canvas) {
    let (sky, haze) =
        canvas.screen().area().split_top(layout.ground_y() - layout.units_to_pixels(104));
    canvas.fill(sky, SKY);
    canvas.fill(haze, HAZE);
    let mut left = 0;
    while left < sky.width {
        for (shape, color) in BACKGROUND_SHAPES {
            let component = |index: usize| layout.units_to_pixels(4 * i32::from(shape[index]));
            let area = Rect::new(
                left + component(0),
                layout.ground_y() - component(1),
                component(2),
                component(3),
            );
            canvas.rounded(area, area.width, color);
        }
        left += layout.units_to_pixels(BACKGROUND_WIDTH);
    }
}

fn draw_ground(game: &Flappy, canvas: &mut Canvas) {
    let (layout, screen) = (&game.layout, canvas.screen());
    let (grass, soil) =
        screen.area().split_top(layout.ground_y()).1.split_top(layout.units_to_pixels(4));
    canvas.fill(grass, GREEN);
    canvas.fill(soil, if screen.is_mono { Color::BLACK } else { SOIL });
    // Ground stripes scroll with the pipes. Monochrome screens omit them, because they would look
    // like pipes.
    let mut offset_x = game.first_pipe_offset % PIPE_SPACING - 2 * PIPE_SPACING;
    while !screen.is_mono && layout.screen_x(offset_x) < screen.width {
        canvas.fill(
            Rect { x: layout.screen_x(offset_x), width: layout.units_to_pixels(36), ..soil },
            rgb(0xC8A060),
        );
        offset_x += PIPE_SPACING / 2;
    }
}
