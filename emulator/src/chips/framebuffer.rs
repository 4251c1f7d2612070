//! The visible pixels of a panel.

use std::mem;

use embedded_graphics::pixelcolor::{RgbColor, raw::RawU16};
use tiltcade::{Color, Point, Rect, Screen};

use super::{DisplayMode, PanelMemory};

/// At this length, the list of written rectangles collapses into the whole screen.
const MAX_WRITTEN: usize = 4096;
/// A byte of a monochrome panel's memory is a column of this many pixels.
const PAGE_HEIGHT: i32 = 8;

/// The visible pixels at the last refresh. A refresh costs time proportional to the dirty area.
#[derive(Debug)]
pub struct Framebuffer {
    screen: Screen,
    pixels: Vec<Color>,
    written: Vec<Rect>,
}

impl Framebuffer {
    /// Creates a black framebuffer.
    pub fn new(screen: Screen) -> Self {
        let pixels = vec![Color::BLACK; (screen.width * screen.height) as usize];
        Self { screen, pixels, written: Vec::new() }
    }

    /// The pixels as of the last [`refresh`](Self::refresh), row by row.
    pub fn pixels(&self) -> &[Color] {
        &self.pixels
    }

    /// The rectangles of the screen that were refreshed since the last call.
    pub fn take_written(&mut self) -> Vec<Rect> {
        mem::take(&mut self.written)
    }

    /// Copies the dirty areas of `panel_memory`, and returns the number of memory bytes whose pixels
    /// changed.
    pub fn refresh(&mut self, panel_memory: &mut PanelMemory) -> u64 {
        let mut changed_bytes = 0;
        for &dirty_area in &panel_memory.dirty_areas {
            let area = panel_memory.mode().view.rect(dirty_area, panel_memory.size());
            changed_bytes += self.copy_area(panel_memory, area);
            self.written.push(area);
        }
        panel_memory.dirty_areas.clear();
        if self.written.len() >= MAX_WRITTEN {
            self.written = vec![self.screen.area()];
        }
        changed_bytes
    }

    fn copy_area(&mut self, panel_memory: &PanelMemory, area: Rect) -> u64 {
        let (mode, memory, size) =
            (panel_memory.mode(), &panel_memory.memory[..], panel_memory.memory_size());
        let [(corner, column_stride), (next_row, _)] = [0, 1].map(|down| {
            mode.view.inverse().get_index_and_stride(area.top_left() + Point::new(0, down), size)
        });
        let (width, down) = (area.width as usize, next_row.wrapping_sub(corner) as isize);
        let mut changed_bytes = 0;
        // The bytes of the current monochrome page that have changed.
        let mut page = vec![false; if self.screen.is_mono { width } else { 0 }];
        for (y, row) in (area.y..area.bottom()).zip(0..) {
            let visible = &mut self.pixels[(y * self.screen.width + area.x) as usize..][..width];
            let first = corner.wrapping_add_signed(row * down);
            let stored =
                (0..width as isize).map(|x| memory[first.wrapping_add_signed(x * column_stride)]);
            if self.screen.is_mono {
                page.iter_mut()
                    .zip(mode.convert_row(visible, stored))
                    .for_each(|(byte, new)| *byte |= new);
                if (y + 1) % PAGE_HEIGHT == 0 {
                    changed_bytes += count_true(page.iter_mut().map(mem::take));
                }
            } else if column_stride == 1 {
                // A contiguous iterator lets the compiler vectorise the loop.
                changed_bytes +=
                    2 * count_true(mode.convert_row(visible, memory[first..].iter().copied()));
            } else {
                changed_bytes += 2 * count_true(mode.convert_row(visible, stored));
            }
        }
        changed_bytes
    }
}

#[inline]
fn count_true(flags: impl Iterator<Item = bool>) -> u64 {
    flags.map(u32::from).sum::<u32>().into()
}

impl DisplayMode {
    /// Converts `stored` into `visible`, and yields for each pixel whether it changed.
    #[inline]
    fn convert_row(
        self,
        visible: &mut [Color],
        stored: impl Iterator<Item = u16>,
    ) -> impl Iterator<Item = bool> {
        visible.iter_mut().zip(stored).map(move |(visible, stored)| {
            let color = self.convert_pixel(stored);
            mem::replace(visible, color) != color
        })
    }

    #[inline]
    fn convert_pixel(self, stored: u16) -> Color {
        let swapped = stored << 11 | stored & 0x07E0 | stored >> 11;
        let color = if self.swaps_red_and_blue { swapped } else { stored };
        let color = if self.is_inverted { !color } else { color };
        RawU16::new(if self.is_on { color } else { 0 }).into()
    }
}
