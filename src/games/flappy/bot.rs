//! The bot: flaps to stay just above the bottom edge of the next gap.

use super::Flappy;
use super::rules::{MAX_SPEED, PIPE_WIDTH, SUBUNITS_PER_UNIT};

/// The distance from the top of the bird's sprite to its lowest opaque pixel, plus a margin, in
/// units.
const CLEARANCE: i32 = 33;

/// Leaves time to release the key between two flaps.
const MIN_FLAP_INTERVAL_TICKS: i32 = 6;

pub fn should_flap(game: &Flappy) -> bool {
    let Flappy { bird, layout, .. } = game;
    let Some((_, gap)) = game.iter_pipes().find(|&(offset_x, _)| offset_x > -PIPE_WIDTH) else {
        return false;
    };
    let max_y = (layout.height - gap.elevation - CLEARANCE) * SUBUNITS_PER_UNIT;
    bird.y + bird.velocity > max_y && bird.velocity >= MIN_FLAP_INTERVAL_TICKS - MAX_SPEED
}
