//! Panels that show a frame in the microcontroller's memory.

use core::ops::Range;

use tiltcade::{
    Color, Screen,
    board::{Panel, Patch},
    embedded_graphics::pixelcolor::IntoStorage,
};

use crate::bus::FrameMemory;

/// The screen's rotation relative to the panel's native orientation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rotation {
    /// The screen's rows are the panel's rows.
    None,
    /// The screen's columns are the panel's rows, from the last column to the first.
    Quarter,
}

/// A panel that is scanned out of memory.
pub struct ScanOut<M> {
    memory: M,
    screen: Screen,
    rotation: Rotation,
    /// The smallest range that contains every pixel written in this frame.
    written: Option<Range<usize>>,
}

impl<M: FrameMemory> ScanOut<M> {
    /// A panel on `memory`, which holds the whole screen.
    pub const fn new(memory: M, screen: Screen, rotation: Rotation) -> Self {
        Self { memory, screen, rotation, written: None }
    }

    fn write_span<'a>(&mut self, start: i32, pixels: impl ExactSizeIterator<Item = &'a Color>) {
        let span = start as usize..start as usize + pixels.len();
        let written = self.written.get_or_insert(span.clone());
        *written = written.start.min(span.start)..written.end.max(span.end);
        for (word, pixel) in self.memory.span(span).iter_mut().zip(pixels) {
            *word = pixel.into_storage();
        }
    }
}

impl<M: FrameMemory> Panel for ScanOut<M> {
    fn write(&mut self, patch: Patch<'_>) {
        let (area, Screen { width, height, .. }) = (patch.area, self.screen);
        match self.rotation {
            Rotation::None => {
                for (y, row) in (area.y..).zip(patch.rows()) {
                    self.write_span(y * width + area.x, row.iter());
                }
            }
            // The patch is in fast RAM and the frame behind a cache, so the writes are sequential
            // and the reads are strided.
            Rotation::Quarter => {
                for (x, column_index) in (area.x..area.right()).zip(0..) {
                    let column = (0..area.height as usize)
                        .map(|row| &patch.pixels[row * patch.stride + column_index]);
                    self.write_span((width - 1 - x) * height + area.y, column);
                }
            }
        }
    }

    fn finish(&mut self) {
        if let Some(written) = self.written.take() {
            self.memory.publish(written);
        }
    }
}
