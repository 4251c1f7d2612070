//! Rendering. The desert background is drawn on colour screens only.

use super::Dino;
use super::rules::Layout;
use tiltcade::prelude::*;

const GROUND: Sprite = sprite!("assets/dino/ground.png");
const CLOUD: Sprite = sprite!("assets/dino/cloud.png");
const HIT_FRAME: u32 = 3;

/// Offsets below `Layout::standing_y`, in units.
const GROUND_Y: i32 = 12;
const HORIZON_Y: i32 = 15;
/// The offset of the lowest cloud above `Layout::standing_y`, in units.
const CLOUD_ALTITUDE: i32 = 35;

/// Clouds scroll at 20 units per second.
const CLOUD_TICKS_PER_UNIT: u32 = 3;

struct Palette {
    /// Colour bands, from the horizon up.
    sky: [Color; 4],
    sun: Color,
    mesa: Color,
    sand: Color,
    stones: Color,
    cloud: Color,
}

/// Noon, sunset and night. The palette is fixed for a round, because a change redraws every pixel.
pub const PALETTE_COUNT: usize = 3;
const PALETTES: [Palette; PALETTE_COUNT] = [
    Palette {
        sky: [rgb(0xD8F0F8), rgb(0xA8DCF8), rgb(0x78C0F0), rgb(0x50A0E8)],
        sun: rgb(0xFFF0A0),
        mesa: rgb(0xB0C0E0),
        sand: rgb(0xF0D090),
        stones: rgb(0xB08048),
        cloud: Color::WHITE,
    },
    Palette {
        sky: [rgb(0xFFD890), rgb(0xF8B088), rgb(0xC880A0), rgb(0x7860A8)],
        sun: rgb(0xFFF8D8),
        mesa: rgb(0x684878),
        sand: rgb(0xD8A070),
        stones: rgb(0x905840),
        cloud: rgb(0xFFE0D8),
    },
    Palette {
        sky: [rgb(0x485890), rgb(0x344478), rgb(0x243060), rgb(0x182048)],
        sun: rgb(0xE8F0FF),
        mesa: rgb(0x202850),
        sand: rgb(0x686088),
        stones: rgb(0x9890B8),
        cloud: rgb(0x8090C0),
    },
];

/// Background rocks as `[left, width, height]`, in units.
const MESAS: [[u8; 3]; 5] = [[34, 14, 24], [29, 28, 14], [25, 38, 5], [88, 26, 19], [82, 40, 8]];

pub fn draw_scene(game: &Dino, canvas: &mut Canvas, round: &Round) {
    let (layout, screen, now) = (&game.layout, canvas.screen(), round.ticks());
    let scale = layout.scale;
    // Monochrome screens use the noon palette, whose ground and cloud colours pass `is_lit`.
    let palette = &PALETTES[if screen.is_mono { 0 } else { game.palette_index }];
    if !screen.is_mono {
        draw_background(layout, palette, canvas);
    }

    // Draw one cloud per row, for as many rows as fit below the score.
    let cloud = CLOUD.scaled(scale).tinted(palette.cloud);
    let mut cloud_offset =
        now.wrapping_mul(scale as u32) / CLOUD_TICKS_PER_UNIT + 40 * scale as u32;
    let mut y = layout.standing_y - CLOUD_ALTITUDE * scale;
    while y >= Text::HEIGHT * screen.text_scale() {
        let x = screen.width - (cloud_offset % (screen.width + cloud.width()) as u32) as i32;
        canvas.sprite(cloud, Point::new(x, y));
        (cloud_offset, y) = (cloud_offset + 55 * scale as u32, y - 22 * scale);
    }

    let ground = GROUND.scaled(scale).tinted(palette.stones);
    let mut x = -((layout.scroll_offset(now) % ground.width() as u32) as i32);
    while x < screen.width {
        canvas.sprite(ground, Point::new(x, layout.standing_y + GROUND_Y * scale));
        x += ground.width();
    }

    for &group in &game.groups {
        for cactus_index in 0..group.cactus_count {
            let (cactus, position) = layout.cactus_sprite(group, cactus_index, now);
            if position.x >= screen.width {
                break;
            }
            canvas.sprite(cactus, position);
        }
    }
    let (dino, position) = layout.dino_sprite(game.jump_state, now);
    canvas.sprite(
        if round.status() == Status::Lost { dino.frame(HIT_FRAME) } else { dino },
        position,
    );

    // The result banner shows the score, and would overlap this text on a monochrome screen.
    if screen.is_mono && round.status().is_over() {
        return;
    }
    let margin = 3 * (screen.text_scale() - 1);
    let score = Text::Number(round.score(), 5);
    canvas.text(score, Point::new(screen.width - margin - 1, margin), Pen::right(Color::WHITE));
}

fn draw_background(layout: &Layout, palette: &Palette, canvas: &mut Canvas) {
    let (scale, horizon) = (layout.scale, layout.standing_y + HORIZON_Y * layout.scale);
    let (mut sky, sand) = canvas.screen().area().split_top(horizon);
    for (color, bands_above) in palette.sky.into_iter().zip([3, 2, 1, 0]) {
        let band;
        (sky, band) = sky.split_top(horizon * bands_above / 4);
        canvas.fill(band, color);
    }
    canvas.disc(Point::new(sand.width * 5 / 8, horizon * 9 / 16), horizon / 9, palette.sun);
    for [left, width, height] in MESAS {
        let [left, width, height] = [left, width, height].map(|units| i32::from(units) * scale);
        // Extend below the horizon, so that the sand covers the lower rounded corners.
        let mesa = Rect::new(left, horizon - height, width, height + 2 * scale);
        canvas.rounded(mesa, 2 * scale, palette.mesa);
    }
    canvas.fill(sand, palette.sand);
}
