//! The interface between the engine and a board. Games do not use this module.
//!
//! All coordinates are in screen space, as the player sees it: `x` to the right and `y` down.

use crate::{Color, Point, Rect, Screen};

/// A board's capabilities, which are constant at run time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hardware {
    /// The screen, in the orientation in which the player holds it.
    pub screen: Screen,
    /// The number of keys, counted in the order `a`, `b`, `c`.
    pub keys: u8,
    /// The name of the expected touch controller, if any.
    pub touch_chip: Option<&'static str>,
    /// The name of the expected gyroscope or accelerometer, if any.
    pub motion_chip: Option<&'static str>,
    /// Whether the firmware latches the power supply, so that the launcher must offer to switch it
    /// off.
    pub can_switch_off: bool,
}

/// The raw input of one tick. The engine debounces and calibrates it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reading {
    /// Whether the contacts of keys `a`, `b` and `c` are closed.
    pub keys: [bool; 3],
    /// The touch controller's sample.
    pub touch: Touch,
    /// The motion sensor's sample.
    pub motion: Motion,
}

/// One sample of a touch controller.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Touch {
    /// There is no controller, or it did not respond.
    #[default]
    Silent,
    /// The screen is not touched.
    Up,
    /// The touch position in pixels, before calibration. It may be slightly outside the screen.
    At(Point),
}

/// One sample of a motion sensor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Motion {
    /// There is no sensor, or it did not respond.
    #[default]
    Silent,
    /// An accelerometer's direction of gravity, in any unit: toward the right edge, toward the
    /// bottom edge, and into the screen. With the right edge down by `x` and the bottom edge down
    /// by `y`, it is `[sin x, cos x sin y, cos x cos y]`.
    Gravity([i16; 3]),
    /// A gyroscope's samples since the last tick, bias included.
    Turn {
        /// The mean rate in thousandths of a degree a second. `x` is positive while the right
        /// edge goes down, and `y` while the bottom edge does.
        rate: Point,
        /// The duration of those samples in microseconds, or 0 if none was ready.
        micros: u32,
    },
}

/// A rectangle of pixels to write to a panel. It is not empty, and is entirely within the screen.
#[derive(Clone, Copy, Debug)]
pub struct Patch<'a> {
    /// The destination rectangle.
    pub area: Rect,
    /// The pixels in row-major order, starting at the top left corner of `area`.
    pub pixels: &'a [Color],
    /// The distance between the starts of two rows in `pixels`.
    pub stride: usize,
}

impl<'a> Patch<'a> {
    /// Iterates over the rows from top to bottom. Each has `area.width` pixels.
    pub fn rows(&self) -> impl Iterator<Item = &'a [Color]> + use<'a> {
        let Self { area, pixels, stride } = *self;
        (0..area.height as usize).map(move |row| &pixels[row * stride..][..area.width as usize])
    }
}

/// A display with its own frame memory.
pub trait Panel {
    /// Overwrites the pixels of `patch.area`.
    fn write(&mut self, patch: Patch<'_>);

    /// Ends a frame that had at least one write. A driver that buffers writes flushes them here.
    fn finish(&mut self) {}
}

/// The maximum length in bytes of a value that the engine writes to a [`Store`].
pub const MAX_RECORD_LEN: usize = 276;

/// A persistent key-value store.
pub trait Store {
    /// Copies the value under `key` into `buffer`, and returns its length. A longer value, which
    /// only a later version writes, is truncated to the buffer.
    fn load(&mut self, key: u32, buffer: &mut [u8; MAX_RECORD_LEN]) -> Option<usize>;

    /// Replaces the value under `key`, and returns whether it is now stored.
    ///
    /// Erasing flash stalls the CPU, so `may_erase` is false during real-time play. A store that
    /// would have to erase then returns false, and the write is retried when play stops. A failure
    /// leaves every stored value unchanged.
    fn save(&mut self, key: u32, value: &[u8], may_erase: bool) -> bool;

    /// Erases every value, readable or not. It is called only after the player confirms.
    fn erase_all(&mut self);
}
