//! Conversion of a touch position to raw controller readings.

use std::rc::Rc;

use tiltcade::{Point, Screen, TICKS_PER_SECOND};
use tiltcade_firmware::spec::TouchMap;

use super::{SimulationContext, noise::Noise};

/// The largest result of a 12-bit converter.
pub(super) const FULL_SCALE: i32 = 4095;

/// The touch layer over a screen.
#[derive(Clone, Debug)]
pub struct TouchLayer {
    pub(super) context: Rc<SimulationContext>,
    screen: Screen,
    map: TouchMap,
    stray_noise: Noise,
}

impl TouchLayer {
    /// Creates a layer whose raw readings correspond to `screen` as described by `map`.
    pub fn new(context: &Rc<SimulationContext>, screen: Screen, map: TouchMap) -> Self {
        Self {
            context: context.clone(),
            screen,
            map,
            stray_noise: context.derive_noise("stray touches"),
        }
    }

    pub(super) fn is_disconnected(&self) -> bool {
        self.context.faults().no_touch_chip
    }

    /// Returns the noise-free raw X and Y of the centre of the touched pixel.
    pub(super) fn raw_position(&self) -> Option<Point> {
        let pixel = self
            .screen
            .area()
            .nearest(self.generate_stray_touch().or(self.context.world().finger)?);
        let reading = |pixel, [first, end]: [i32; 2], pixels| {
            first + (end - first) * (2 * pixel + 1) / (2 * pixels)
        };
        let across = reading(pixel.x, self.map.across, self.screen.width);
        let down = reading(pixel.y, self.map.down, self.screen.height);
        Some(if self.map.swaps_axes { Point::new(down, across) } else { Point::new(across, down) })
    }

    fn generate_stray_touch(&self) -> Option<Point> {
        let (noise, Screen { width, height, .. }) =
            (self.stray_noise.at(self.context.world().tick), self.screen);
        (self.context.faults().stray_touches && noise.sample_below(TICKS_PER_SECOND as i32) == 0)
            .then(|| Point::new(noise.at(0).sample_below(width), noise.at(1).sample_below(height)))
    }
}

/// A resistive layer: two voltage dividers, read by a 12-bit converter.
#[derive(Clone, Debug)]
pub(super) struct ResistiveLayer {
    pub layer: TouchLayer,
    jitter: Noise,
}

impl ResistiveLayer {
    /// The deviation of one conversion, in counts. A pixel is 11 to 15 counts.
    const JITTER: i32 = 6;

    pub fn new(layer: TouchLayer) -> Self {
        Self { jitter: layer.context.derive_noise("touch jitter"), layer }
    }

    /// This tick's `index`th reading of both axes, each the mean of `averaged` conversions.
    pub fn read(&self, index: i64, averaged: i32) -> Option<Point> {
        let exact = self.layer.raw_position()?;
        let noise = self.jitter.at(self.layer.context.world().tick).at(index);
        let deviation = (Self::JITTER.pow(2) / averaged).isqrt();
        let convert = |exact: i32, axis| {
            (exact + noise.at(axis).sample_normal(deviation)).clamp(0, FULL_SCALE)
        };
        Some(Point::new(convert(exact.x, 0), convert(exact.y, 1)))
    }
}
