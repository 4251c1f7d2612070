use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufWriter};
use std::path::Path;

use tiltcade::{Color, Screen, TICKS_PER_SECOND};

use super::writer::{GifWriter, pixels_differ};

/// The number of consecutive pixels that are stored when one of them changes.
const BLOCK_LENGTH: usize = 16;

/// The panel's most recent frames, stored as the oldest one and a delta for each tick.
#[derive(Clone)]
pub struct Clip {
    screen: Screen,
    max_ticks: usize,
    oldest: Vec<Color>,
    newest: Vec<Color>,
    deltas: VecDeque<Delta>,
}

/// The blocks that changed in one tick: their indices, and their concatenated pixels.
#[derive(Clone, Default)]
struct Delta {
    blocks: Vec<u32>,
    pixels: Vec<Color>,
}

impl Delta {
    fn apply(&self, frame: &mut [Color]) {
        for (&block, pixels) in self.blocks.iter().zip(self.pixels.chunks(BLOCK_LENGTH)) {
            frame[block as usize * BLOCK_LENGTH..][..pixels.len()].copy_from_slice(pixels);
        }
    }
}

impl Clip {
    /// An empty clip that holds at most `seconds`.
    pub fn new(screen: Screen, seconds: u32) -> Self {
        let blank = vec![Color::default(); (screen.width * screen.height) as usize];
        let max_ticks = (seconds * TICKS_PER_SECOND) as usize;
        Self { screen, max_ticks, oldest: blank.clone(), newest: blank, deltas: VecDeque::new() }
    }

    /// Adds one tick's frame.
    pub fn push(&mut self, pixels: &[Color]) {
        let mut delta = Delta::default();
        for ((old, new), block) in
            self.newest.chunks(BLOCK_LENGTH).zip(pixels.chunks(BLOCK_LENGTH)).zip(0..)
        {
            if pixels_differ(old, new) {
                delta.blocks.push(block);
                delta.pixels.extend(new);
            }
        }
        self.push_delta(delta);
    }

    /// Adds a tick whose frame is unchanged.
    pub fn repeat(&mut self) {
        self.push_delta(Delta::default());
    }

    fn push_delta(&mut self, delta: Delta) {
        delta.apply(&mut self.newest);
        self.deltas.push_back(delta);
        if self.deltas.len() > self.max_ticks
            && let Some(evicted) = self.deltas.pop_front()
        {
            evicted.apply(&mut self.oldest);
        }
    }

    /// Writes the clip as a GIF.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        let mut writer = GifWriter::new(BufWriter::new(File::create(path)?), self.screen)?;
        let mut frame = self.oldest.clone();
        for delta in &self.deltas {
            delta.apply(&mut frame);
            writer.push(&frame)?;
        }
        writer.finish(&frame)
    }
}
