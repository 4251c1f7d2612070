//! The bot: times each jump so that its apex is above the centre of a cactus group.

use super::Dino;
use super::rules::{CACTUS_PITCH, JUMP_TICKS, speed_at_tick};
use tiltcade::TICKS_PER_SECOND;

/// The number of ticks for which the bot holds the key.
const PRESS_TICKS: u32 = 6;

pub fn should_jump(game: &Dino, now: u32) -> bool {
    game.groups.iter().any(|group| {
        let center_offset = ((group.cactus_count - 1) * CACTUS_PITCH / 2) as u32;
        let center_tick = group.arrival_tick
            + center_offset * TICKS_PER_SECOND / speed_at_tick(group.arrival_tick);
        let takeoff_tick = center_tick - JUMP_TICKS / 2;
        (takeoff_tick..takeoff_tick + PRESS_TICKS).contains(&now)
    })
}
