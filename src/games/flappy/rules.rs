//! Flight physics, pipe spawning and collision detection.
//!
//! Lengths are in units: one unit is one pixel at 320x240. [`Layout`] converts units to screen
//! pixels, so the timing is the same on every screen.

use core::ops::Range;

use tiltcade::prelude::*;

/// Frames: rising, falling, crashed. All three have the same collision mask.
const BIRD: Sprite = sprite!("assets/flappy/bird.png", frames = 3);
const SMALL_BIRD: Sprite = sprite!("assets/flappy/small_bird.png", frames = 3);

/// The bird's position is in subunits, sized so that gravity is 1 subunit per tick squared.
pub const SUBUNITS_PER_UNIT: i32 = 3;
/// The maximum vertical speed in subunits per tick, equal to 300 units per second.
pub const MAX_SPEED: i32 = 15;

/// In units per tick.
pub const PIPE_SPEED: i32 = 2;
pub const PIPE_SPACING: i32 = 150;
pub const FIRST_PIPE_OFFSET: i32 = 220;
/// The width of the cap, which overhangs the shaft.
pub const PIPE_WIDTH: i32 = 40;
pub const CAP_HEIGHT: i32 = 12;
const CAP_OVERHANG: i32 = 4;
const GROUND_HEIGHT: i32 = 12;

pub const GAP_HEIGHTS: Range<i32> = 80..100;
const REFERENCE_ELEVATIONS: Range<i32> = 30..100;
const REFERENCE_HEIGHT: i32 = 240;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bird {
    /// The distance from the top of the screen to the top of the sprite, in subunits.
    pub y: i32,
    /// In subunits per tick. Positive is down.
    pub velocity: i32,
}

impl Bird {
    /// The initial position is below the ready screen's banner.
    pub fn new(layout: &Layout) -> Self {
        Self { y: layout.height * SUBUNITS_PER_UNIT * 3 / 5, velocity: 0 }
    }

    pub fn update(&mut self, is_flapping: bool) {
        if is_flapping {
            self.velocity = -MAX_SPEED;
        }
        self.velocity = (self.velocity + 1).min(MAX_SPEED);
        self.y += self.velocity;
        if self.y < 0 {
            *self = Self { y: 0, velocity: 0 };
        }
    }
}

/// The opening between the upper and lower parts of a pipe, in units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gap {
    /// The distance from the bottom of the screen to the bottom edge of the gap.
    pub elevation: i32,
    pub height: i32,
}

impl Gap {
    /// The predecessor from which the first gap is generated.
    pub const MIDDLE: Self = Self { elevation: 65, height: GAP_HEIGHTS.start };
}

/// The scale and dimensions of the scene on one screen.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// Pixels per unit, times 4.
    scale_quarters: i32,
    /// The screen height, in units.
    pub height: i32,
    /// The x coordinate of the bird's left edge, in pixels.
    bird_x: i32,
    sprite: Sprite,
}

impl Layout {
    pub fn new(screen: Screen) -> Self {
        let (scale_quarters, sprite) = match screen.short_side() / (REFERENCE_HEIGHT / 2) {
            0 => (1, SMALL_BIRD),
            scale => (2 * scale, BIRD.scaled(scale)),
        };
        // Leave space for a three-digit score to the left of the bird.
        let bird_x = (50 * scale_quarters / 4).max(20);
        Self { scale_quarters, height: screen.height * 4 / scale_quarters, bird_x, sprite }
    }

    pub fn units_to_pixels(&self, units: i32) -> i32 {
        (units * self.scale_quarters) >> 2
    }

    /// The screen x coordinate that is `offset_x` units to the right of the bird's left edge.
    pub fn screen_x(&self, offset_x: i32) -> i32 {
        self.bird_x + self.units_to_pixels(offset_x)
    }

    /// The screen y coordinate of the top of the ground.
    pub fn ground_y(&self) -> i32 {
        self.units_to_pixels(self.height - GROUND_HEIGHT)
    }

    /// The top left corner of the bird's sprite.
    pub fn bird_position(&self, bird: Bird) -> Point {
        Point::new(self.bird_x, self.units_to_pixels(bird.y) / SUBUNITS_PER_UNIT)
    }

    pub fn bird_sprite(&self, bird: Bird) -> Sprite {
        self.sprite.frame((bird.velocity >= 0).into())
    }

    /// The possible elevations of the gap after one at `elevation`. A taller screen raises the
    /// upper limit, but not the maximum difference between consecutive gaps.
    pub fn next_elevation_range(&self, elevation: i32) -> Range<i32> {
        let end = REFERENCE_ELEVATIONS.end + (self.height - REFERENCE_HEIGHT) * 2 / 3;
        let elevation_span = REFERENCE_ELEVATIONS.end - REFERENCE_ELEVATIONS.start;
        REFERENCE_ELEVATIONS.start.max(elevation + 1 - elevation_span)
            ..end.min(elevation + elevation_span)
    }

    pub fn generate_next_gap(&self, previous: Gap, round: &mut Round) -> Gap {
        Gap {
            elevation: round.random(self.next_elevation_range(previous.elevation)),
            height: round.random(GAP_HEIGHTS),
        }
    }

    /// The rectangle between a pipe's caps, in pixels.
    pub fn gap_rect(&self, offset_x: i32, gap: Gap) -> Rect {
        let height = self.units_to_pixels(gap.height);
        let top = self.units_to_pixels(self.height - gap.elevation) - height;
        Rect::new(self.screen_x(offset_x), top, self.units_to_pixels(PIPE_WIDTH), height)
    }

    /// A pipe's two shafts, then its two caps. Used for both drawing and collision detection.
    pub fn pipe_rects(&self, offset_x: i32, gap: Gap) -> [Rect; 4] {
        let gap_rect = self.gap_rect(offset_x, gap);
        let cap = Rect { height: self.units_to_pixels(CAP_HEIGHT), ..gap_rect };
        let (upper, lower) = (cap.moved(0, -cap.height), cap.moved(0, gap_rect.height));
        let Rect { x, width, .. } = gap_rect.inset(self.units_to_pixels(CAP_OVERHANG));
        [
            Rect::new(x, 0, width, upper.y),
            Rect::new(x, lower.bottom(), width, self.ground_y() - lower.bottom()),
            upper,
            lower,
        ]
    }

    pub fn collides_with_pipe(&self, bird: Bird, offset_x: i32, gap: Gap) -> bool {
        self.pipe_rects(offset_x, gap).iter().any(|&part| self.collides_with_rect(bird, part))
    }

    pub fn collides_with_ground(&self, bird: Bird) -> bool {
        let sprite_size = self.sprite.width();
        self.collides_with_rect(
            bird,
            Rect::new(self.bird_x, self.ground_y(), sprite_size, sprite_size),
        )
    }

    fn collides_with_rect(&self, bird: Bird, area: Rect) -> bool {
        self.bird_sprite(bird).touches_rect(self.bird_position(bird), area)
    }
}
