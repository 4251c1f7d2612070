//! Encodes frames as a GIF, one tick at a time.

use std::io::{self, Write};

use embedded_graphics::pixelcolor::IntoStorage;
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use tiltcade::{Color, Rect, Screen, TICKS_PER_SECOND};
use tiltcade_emulator::picture::channels;

/// In centiseconds, the GIF time unit. Browsers lengthen any shorter delay.
const MIN_DELAY: u64 = 2;
/// The transparent palette entry, which leaves a pixel unchanged.
const UNCHANGED: u8 = 0;
/// From 1 (best) to 30 (fastest). It applies only to a frame with over 255 colours.
const QUANTIZER_SPEED: i32 = 10;

/// A streaming GIF encoder. Each frame holds only the pixels that changed.
pub struct GifWriter<W: Write> {
    encoder: Encoder<W>,
    screen: Screen,
    tick_count: u64,
    /// The displayed image after `pending` is drawn. Empty before the first tick.
    displayed: Vec<Color>,
    /// The newest frame and its start time. Its delay is known only when the next frame arrives.
    pending: Option<(Frame<'static>, u64)>,
}

impl<W: Write> GifWriter<W> {
    /// Starts an animation that loops.
    pub fn new(out: W, screen: Screen) -> io::Result<Self> {
        let mut encoder = Encoder::new(out, screen.width as u16, screen.height as u16, &[])
            .map_err(io::Error::other)?;
        encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
        Ok(Self { encoder, screen, tick_count: 0, displayed: Vec::new(), pending: None })
    }

    /// Adds one tick. Its frame is dropped if it follows the previous one within [`MIN_DELAY`].
    pub fn push(&mut self, pixels: &[Color]) -> io::Result<()> {
        if self
            .pending
            .as_ref()
            .is_none_or(|(_, start_time)| self.elapsed_centiseconds() - start_time >= MIN_DELAY)
        {
            self.queue_frame(pixels)?;
        }
        self.tick_count += 1;
        Ok(())
    }

    /// Ends the animation with the frame `last`.
    pub fn finish(mut self, last: &[Color]) -> io::Result<()> {
        self.queue_frame(last)?;
        self.write_pending()?;
        self.encoder.into_inner().map_err(io::Error::other)?.flush()
    }

    /// The duration so far.
    fn elapsed_centiseconds(&self) -> u64 {
        self.tick_count * 100 / u64::from(TICKS_PER_SECOND)
    }

    fn queue_frame(&mut self, pixels: &[Color]) -> io::Result<()> {
        let Some(area) = self.find_changed_area(pixels) else { return Ok(()) };
        self.write_pending()?;
        self.pending = Some((self.encode_frame(area, pixels), self.elapsed_centiseconds()));
        pixels.clone_into(&mut self.displayed);
        Ok(())
    }

    fn write_pending(&mut self) -> io::Result<()> {
        let Some((mut frame, start_time)) = self.pending.take() else { return Ok(()) };
        let mut delay = (self.elapsed_centiseconds() - start_time).max(MIN_DELAY);
        // A delay is 16 bits, so an image that lasts over 655 s takes several frames.
        while delay > 0 {
            frame.delay = u16::try_from(delay).unwrap_or(u16::MAX);
            delay -= u64::from(frame.delay);
            self.encoder.write_frame(&frame).map_err(io::Error::other)?;
        }
        Ok(())
    }

    fn find_changed_area(&self, pixels: &[Color]) -> Option<Rect> {
        if self.displayed.is_empty() {
            return Some(self.screen.area());
        }
        let width = self.screen.width as usize;
        let rows = self.displayed.chunks(width).zip(pixels.chunks(width)).zip(0..);
        let spans =
            rows.filter(|((old, new), _)| pixels_differ(old, new)).filter_map(|((old, new), y)| {
                let pairs = || old.iter().zip(new);
                let left = pairs().position(|(old, new)| old != new)?;
                let right = pairs().rposition(|(old, new)| old != new)?;
                Some(Rect::new(left as i32, y, (right + 1 - left) as i32, 1))
            });
        spans.reduce(Rect::union)
    }

    /// Returns the pixels of `area` in row-major order, with `None` for each that is unchanged.
    fn list_changes(&self, area: Rect, pixels: &[Color]) -> impl Iterator<Item = Option<Color>> {
        let starts = (area.y..area.bottom()).map(move |y| y * self.screen.width + area.x);
        let indices = starts.flat_map(move |start| start as usize..(start + area.width) as usize);
        indices.map(|index| {
            Some(pixels[index]).filter(|pixel| self.displayed.get(index) != Some(pixel))
        })
    }

    fn encode_frame(&self, area: Rect, pixels: &[Color]) -> Frame<'static> {
        let (width, height) = (area.width as u16, area.height as u16);
        let frame = match build_palette(self.list_changes(area, pixels)) {
            Some((indices, palette)) => {
                Frame::from_palette_pixels(width, height, indices, palette, Some(UNCHANGED))
            }
            None => {
                let rgba = |[red, green, blue]: [u8; 3]| [red, green, blue, u8::MAX];
                let pixel = |change: Option<Color>| change.map(channels).map_or([0; 4], rgba);
                let mut bytes: Vec<_> = self.list_changes(area, pixels).flat_map(pixel).collect();
                Frame::from_rgba_speed(width, height, &mut bytes, QUANTIZER_SPEED)
            }
        };
        Frame { left: area.x as u16, top: area.y as u16, dispose: DisposalMethod::Keep, ..frame }
    }
}

/// Returns each pixel's palette index and the palette, or `None` if there are over 255 colours.
fn build_palette(changes: impl Iterator<Item = Option<Color>>) -> Option<(Vec<u8>, Vec<u8>)> {
    let mut palette = vec![[0; 3]];
    let mut index_of = vec![UNCHANGED; 1 << u16::BITS];
    let index = |change: Option<Color>| {
        let Some(color) = change else { return Some(UNCHANGED) };
        let index = &mut index_of[usize::from(color.into_storage())];
        if *index == UNCHANGED {
            *index = u8::try_from(palette.len()).ok()?;
            palette.push(channels(color));
        }
        Some(*index)
    };
    let indices = changes.map(index).collect::<Option<_>>()?;
    Some((indices, palette.into_flattened()))
}

/// `old != new`, with no early exit, so that it compiles to vector instructions.
pub fn pixels_differ(old: &[Color], new: &[Color]) -> bool {
    old.iter().zip(new).fold(false, |is_different, (old, new)| is_different | (old != new))
}
