//! Implements embedded-graphics' `DrawTarget` for the canvas.

use core::convert::Infallible;
use core::hash::Hash;

use embedded_graphics::prelude::{Dimensions, DrawTarget, Pixel};
use embedded_graphics::primitives::Rectangle;

use super::canvas::{Canvas, Pass};
use super::fingerprint::Fingerprint;
use crate::{Color, Rect};

impl Dimensions for Canvas<'_> {
    fn bounding_box(&self) -> Rectangle {
        self.screen().area().into()
    }
}

impl DrawTarget for Canvas<'_> {
    type Color = Color;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Color>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        let screen = self.screen().area();
        let mut fingerprint = Fingerprint::default();
        let mut bounds = None::<Rect>;
        for Pixel(at, color) in pixels.into_iter().filter(|pixel| screen.contains(pixel.0)) {
            let pixel = Rect::new(at.x, at.y, 1, 1);
            if let Pass::Paint(strip) = &mut self.pass {
                strip.fill(pixel, color);
            } else {
                (5_u8, at, color).hash(&mut fingerprint);
                bounds = Some(bounds.unwrap_or(pixel).union(pixel));
            }
        }
        self.record_call(bounds.unwrap_or_default(), fingerprint);
        Ok(())
    }

    fn fill_solid(&mut self, area: &Rectangle, color: Color) -> Result<(), Infallible> {
        self.fill((*area).into(), color);
        Ok(())
    }
}
