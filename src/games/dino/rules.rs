//! Jump physics, cactus spawning and collision detection.
//!
//! Lengths are in units: one unit is one pixel of the unscaled sprites. [`Layout`] scales them by
//! an integer factor, and computes positions in screen pixels.

use core::ops::Range;

use tiltcade::prelude::*;

/// Frames: running, running, jumping, hit.
const DINO: Sprite = sprite!("assets/dino/dino.png", frames = 4);
const CACTI: Sprite = sprite!("assets/dino/cactus.png", frames = 3);
pub const CACTUS_KIND_COUNT: u32 = 3;

const JUMPING_FRAME: u32 = 2;
const TICKS_PER_RUN_FRAME: u32 = 3;
const DINO_X: i32 = 8;
/// The minimum visible area in units. It limits the scale, to leave reaction time at maximum speed.
const MIN_VIEWPORT: Point = Point::new(104, 72);
/// The distance between adjacent cacti of a group, in units.
pub const CACTUS_PITCH: i32 = 12;

pub const JUMP_TICKS: u32 = TICKS_PER_SECOND;
/// The height 28 sin(pi t) at each tick of the ascent, in eighths of a unit.
const JUMP_HEIGHTS: [u8; JUMP_TICKS as usize / 2 + 1] = [
    0, 12, 23, 35, 47, 58, 69, 80, 91, 102, 112, 122, 132, 141, 150, 158, 166, 174, 181, 188, 194,
    200, 205, 209, 213, 216, 219, 221, 223, 224, 224,
];

/// In units per second.
const INITIAL_SPEED: u32 = 50;
const RAMP_START_SECONDS: u32 = 30;
/// The speed increases by 1 every 2 seconds for this long, from `RAMP_START_SECONDS`.
const RAMP_DURATION_SECONDS: u32 = 120;

/// The scroll speed at `tick`, in units per second.
pub fn speed_at_tick(tick: u32) -> u32 {
    INITIAL_SPEED
        + (tick / TICKS_PER_SECOND).saturating_sub(RAMP_START_SECONDS).min(RAMP_DURATION_SECONDS)
            / 2
}

/// The distance scrolled after `seconds`, in units: the sum of the speed in each second.
fn distance_after(seconds: u32) -> u32 {
    let seconds_since_ramp_start = seconds.saturating_sub(RAMP_START_SECONDS);
    let ramp_seconds = seconds_since_ramp_start.min(RAMP_DURATION_SECONDS);
    let extra_distance = ramp_seconds.saturating_sub(1).pow(2) / 4
        + (seconds_since_ramp_start - ramp_seconds) * (RAMP_DURATION_SECONDS / 2);
    INITIAL_SPEED * seconds + extra_distance
}

#[derive(Clone, Copy, Debug, Default)]
pub struct JumpState {
    /// Ticks since takeoff, or 0 on the ground.
    pub airborne_ticks: u32,
}

impl JumpState {
    pub fn update(&mut self, is_jump_requested: bool) {
        if is_jump_requested || self.airborne_ticks > 0 {
            self.airborne_ticks = (self.airborne_ticks + 1) % JUMP_TICKS;
        }
    }
}

/// Adjacent cacti that must be cleared in one jump.
#[derive(Clone, Copy, Debug)]
pub struct CactusGroup {
    /// The tick at which the group's left edge has the same x as the dinosaur's.
    pub arrival_tick: u32,
    /// The sprite frame of the first cactus. Each following cactus uses the next frame.
    pub kind: u32,
    pub cactus_count: i32,
}

impl CactusGroup {
    /// The first group arrives after the jump that starts the round has landed.
    pub const FIRST: Self = Self { arrival_tick: 5 * JUMP_TICKS / 2, kind: 0, cactus_count: 1 };

    /// The possible intervals, in ticks, from a group at `arrival_tick` to the next group. They
    /// decrease as the speed increases.
    pub fn spawn_interval_range(arrival_tick: u32) -> Range<i32> {
        let speed_increase = (speed_at_tick(arrival_tick) - INITIAL_SPEED) as i32;
        78 - speed_increase / 5..150 - speed_increase
    }

    /// The possible sizes of a group at `arrival_tick`. A jump covers more distance at a higher
    /// speed.
    pub fn cactus_count_range(arrival_tick: u32) -> Range<i32> {
        1..2 + (speed_at_tick(arrival_tick) - INITIAL_SPEED) as i32 / 22
    }

    pub fn generate_next(self, round: &mut Round) -> Self {
        let arrival_tick =
            self.arrival_tick + round.random(Self::spawn_interval_range(self.arrival_tick)) as u32;
        let kind = round.random(0..CACTUS_KIND_COUNT as i32) as u32;
        Self {
            arrival_tick,
            kind,
            cactus_count: round.random(Self::cactus_count_range(arrival_tick)),
        }
    }
}

/// The scale and vertical position of the scene on one screen.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// Pixels per unit.
    pub scale: i32,
    /// The y coordinate of the top of a cactus, and of the dinosaur on the ground.
    pub standing_y: i32,
}

impl Layout {
    pub fn new(screen: Screen) -> Self {
        let scale = (screen.width / MIN_VIEWPORT.x).min(screen.height / MIN_VIEWPORT.y).max(1);
        // Three quarters of `extra_height` go above the scene, and one quarter below.
        let extra_height = screen.height - 64 * scale;
        Self { scale, standing_y: 44 * scale + extra_height * 3 / 4 }
    }

    /// The distance scrolled at `tick`, in pixels. It wraps on overflow.
    pub fn scroll_offset(&self, tick: u32) -> u32 {
        let scale = self.scale as u32;
        let partial_second_offset =
            speed_at_tick(tick) * scale * (tick % TICKS_PER_SECOND) / TICKS_PER_SECOND;
        distance_after(tick / TICKS_PER_SECOND)
            .wrapping_mul(scale)
            .wrapping_add(partial_second_offset)
    }

    /// The dinosaur's height above the ground, in pixels.
    pub fn jump_height(&self, jump_state: JumpState) -> i32 {
        let eighths = JUMP_HEIGHTS
            [jump_state.airborne_ticks.min(JUMP_TICKS - jump_state.airborne_ticks) as usize];
        (i32::from(eighths) * self.scale + 4) / 8
    }

    /// The dinosaur's sprite, and its top left corner.
    pub fn dino_sprite(&self, jump_state: JumpState, tick: u32) -> (Sprite, Point) {
        let frame = if jump_state.airborne_ticks > 0 {
            JUMPING_FRAME
        } else {
            tick / TICKS_PER_RUN_FRAME % 2
        };
        let position =
            Point::new(DINO_X * self.scale, self.standing_y - self.jump_height(jump_state));
        (DINO.scaled(self.scale).frame(frame), position)
    }

    /// The sprite of cactus `cactus_index` of `group`, and its top left corner.
    pub fn cactus_sprite(
        &self,
        group: CactusGroup,
        cactus_index: i32,
        tick: u32,
    ) -> (Sprite, Point) {
        let offset_x =
            self.scroll_offset(group.arrival_tick).wrapping_sub(self.scroll_offset(tick)) as i32;
        let position = Point::new(
            offset_x + (DINO_X + cactus_index * CACTUS_PITCH) * self.scale,
            self.standing_y,
        );
        (CACTI.scaled(self.scale).frame(group.kind + cactus_index as u32), position)
    }

    pub fn has_scrolled_out(&self, group: CactusGroup, tick: u32) -> bool {
        let (last, position) = self.cactus_sprite(group, group.cactus_count - 1, tick);
        position.x + last.width() <= 0
    }

    /// Pixel-perfect collision test. With bounding boxes, no jump would be long enough to clear a
    /// cactus.
    pub fn collides(&self, jump_state: JumpState, group: CactusGroup, tick: u32) -> bool {
        let (dino, dino_position) = self.dino_sprite(jump_state, tick);
        (0..group.cactus_count).any(|cactus_index| {
            let (cactus, position) = self.cactus_sprite(group, cactus_index, tick);
            dino.touches(dino_position, cactus, position)
        })
    }
}
