//! The traits that a platform implements for the front end.

use anyhow::Result;
use tiltcade::{Point, Rect};
use tiltcade_emulator::Session;

use crate::input::{Bindings, Event};

/// A window and its input devices. Sizes are in the platform's logical points unless stated.
pub trait WindowBackend {
    /// The size of the largest window that fits the display.
    fn max_size(&self) -> Point;

    fn size(&self) -> Point;

    /// Returns the window's size in pixels.
    fn query_pixel_size(&mut self) -> Result<Point>;

    /// Shows the window at `size`. Its centre moves only as far as needed to fit the display.
    fn configure_window(&mut self, size: Point, title: &str) -> Result<()>;

    /// Returns the events since the last call.
    fn poll_events(&mut self, bindings: &Bindings) -> Result<Vec<Event>>;

    /// Displays `changed_areas` of `frame`, which holds `size` pixels in row-major order, each
    /// `0x00RRGGBB` in native byte order.
    fn present_frame(
        &mut self,
        frame: &mut [u8],
        size: Point,
        changed_areas: &[Rect],
    ) -> Result<()>;

    /// Points per layout unit. It exceeds 1 on a high-density display that the platform does not
    /// scale.
    fn unit(&self) -> i32 {
        (self.max_size().y / 1000).max(1)
    }
}

/// Saves the screenshots and GIFs that the user requests.
pub trait CaptureBackend {
    /// Discards the buffered frames. The panel of `session` may have a new size.
    fn restart(&mut self, session: &Session);

    /// Buffers one tick's frame. If `may_differ` is false, it equals the previous frame.
    fn push_frame(&mut self, session: &Session, may_differ: bool);

    fn save_screenshot(&mut self, session: &Session);

    /// Saves the buffered frames.
    fn save_gif(&mut self, session: &Session);

    fn is_saving(&self) -> bool;

    /// Returns the success or error message of a capture that has finished since the last call.
    fn take_result(&mut self) -> Option<String>;
}
