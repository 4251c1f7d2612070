//! Jump a running dinosaur over cacti.

mod bot;
mod draw;
mod game;
#[cfg(test)]
mod proof;
mod rules;
#[cfg(test)]
mod tests;

use rules::{CactusGroup, JumpState, Layout};
use tiltcade::prelude::*;

mod strings {
    tiltcade::strings!("assets/dino/strings.toml");
}

const TICKS_PER_POINT: u32 = TICKS_PER_SECOND / 10;

/// The largest five-digit score. Reaching it wins the round, so tick and pixel counts cannot
/// overflow.
const MAX_SCORE: u32 = 99_999;

/// Jump buffering: a press within this many ticks before landing starts the next jump.
const JUMP_BUFFER_TICKS: u8 = 8;

/// An endless runner: the player jumps over cacti, and the score is the time survived.
#[derive(Clone, Debug)]
pub struct Dino {
    layout: Layout,
    jump_state: JumpState,
    /// The remaining ticks for which the last press requests a jump.
    jump_buffer_ticks: u8,
    /// Ordered left to right. The last group is off screen when it spawns.
    groups: [CactusGroup; 6],
    /// The index into `draw::PALETTES` for this round.
    palette_index: usize,
}

impl Dino {
    /// Removes the first group and appends a random one.
    fn spawn_group(&mut self, round: &mut Round) {
        let [.., last] = self.groups;
        let mut new_group = last.generate_next(round);
        // Shift by swapping, so that the firmware does not link `memmove`.
        self.groups.iter_mut().rev().for_each(|group| core::mem::swap(group, &mut new_group));
    }
}
