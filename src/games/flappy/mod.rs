//! Flap a bird through the gaps between pipes.

mod bot;
mod draw;
mod game;
#[cfg(test)]
mod proof;
mod rules;
#[cfg(test)]
mod tests;

use rules::{Bird, Gap, Layout, PIPE_SPACING};
use tiltcade::prelude::*;

mod strings {
    tiltcade::strings!("assets/flappy/strings.toml");
}

/// A side-scroller: the player flaps through the gaps, and the score is the number of pipes passed.
#[derive(Clone, Debug)]
pub struct Flappy {
    layout: Layout,
    bird: Bird,
    /// The distance from the bird's left edge to the left edge of the pipe of `gaps[0]`, in units.
    first_pipe_offset: i32,
    /// Ordered left to right. The last pipe is off screen when it spawns.
    gaps: [Gap; 6],
}

impl Flappy {
    /// Each pipe's x offset from the bird in units, and its gap.
    fn iter_pipes(&self) -> impl Iterator<Item = (i32, Gap)> {
        (0..self.gaps.len())
            .map(|index| (self.first_pipe_offset + index as i32 * PIPE_SPACING, self.gaps[index]))
    }

    /// Removes the first gap and appends a random one.
    fn spawn_pipe(&mut self, round: &mut Round) {
        let [.., last] = self.gaps;
        let mut new_gap = self.layout.generate_next_gap(last, round);
        // Shift by swapping, so that the firmware does not link `memmove`.
        self.gaps.iter_mut().rev().for_each(|gap| core::mem::swap(gap, &mut new_gap));
    }
}
