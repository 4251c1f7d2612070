//! Draws an embedded-graphics drawable as one call.

use core::convert::Infallible;
use core::hash::{Hash, Hasher};

use embedded_graphics::image::{Image, ImageDrawable};
use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::prelude::{Angle, Dimensions, DrawTarget, Drawable, Pixel};
use embedded_graphics::primitives::{Arc, PrimitiveStyle, Rectangle, Sector, Styled};
use embedded_graphics::text::Text;

use super::canvas::{Canvas, Pass};
use super::fingerprint::Fingerprint;
use crate::{Color, Rect};

impl Canvas<'_> {
    /// Draws an embedded-graphics shape, image or text as one call, and only where the screen is
    /// repainted.
    ///
    /// That library computes in 32 bits, which wrap on large shapes: an `Ellipse` is wrong once
    /// its width times its height passes about 46,000, and long, wide strokes can be too.
    /// [`draw_line`](Self::draw_line), [`draw_triangle`](Self::draw_triangle),
    /// [`draw_arc`](Self::draw_arc) and [`fill_ellipse`](Self::fill_ellipse) are exact at any size.
    ///
    /// The canvas is also a plain `DrawTarget`, so any drawable works with `.draw(canvas)`. That
    /// is slower, since it runs in full for every strip of the screen that changed.
    ///
    /// ```
    /// use tiltcade::embedded_graphics::mono_font::{MonoTextStyle, ascii::FONT_10X20};
    /// use tiltcade::embedded_graphics::text::Text;
    /// use tiltcade::prelude::*;
    /// fn draw_title(canvas: &mut Canvas, at: Point) {
    ///     canvas.shape(&Text::new("Pong", at, MonoTextStyle::new(&FONT_10X20, Color::WHITE)));
    /// }
    /// ```
    pub fn shape<S: HashDrawable<Marker>, Marker>(&mut self, shape: &S) {
        let screen = self.screen();
        let mut fingerprint = Fingerprint::default();
        if matches!(self.pass, Pass::Scan(..)) {
            shape.hash_drawable(&mut fingerprint);
        }
        let identity = (4_u8, core::any::type_name::<S>().as_ptr(), fingerprint.0);
        if let Some(strip) = self.begin_call(shape.compute_bounds(), &identity) {
            let Ok(_) = shape.draw(&mut Canvas::new(screen, Pass::Paint(strip)));
        }
    }
}

/// The drawables that [`Canvas::shape`] accepts: any that is `Hash`, and embedded-graphics' styled
/// `Arc` and `Sector`, its `Image` and its `Text` in a `MonoTextStyle`, which are not.
///
/// The compiler infers `Marker`. It only keeps the two groups of implementations from overlapping.
pub trait HashDrawable<Marker>: Drawable<Color = Color> + Dimensions {
    /// Hashes everything that determines its pixels.
    fn hash_drawable(&self, state: &mut impl Hasher);

    /// A rectangle that contains all its pixels.
    fn compute_bounds(&self) -> Rect {
        self.bounding_box().into()
    }
}

pub enum WithHash {}
pub enum WithoutHash {}

impl<S: Drawable<Color = Color> + Dimensions + Hash> HashDrawable<WithHash> for S {
    fn hash_drawable(&self, state: &mut impl Hasher) {
        self.hash(state);
    }
}

impl HashDrawable<WithoutHash> for Styled<Arc, PrimitiveStyle<Color>> {
    fn hash_drawable(&self, state: &mut impl Hasher) {
        let Arc { top_left, diameter, angle_start, angle_sweep } = self.primitive;
        (top_left, diameter, [angle_start, angle_sweep].map(encode_angle), self.style).hash(state);
    }
}

impl HashDrawable<WithoutHash> for Styled<Sector, PrimitiveStyle<Color>> {
    fn hash_drawable(&self, state: &mut impl Hasher) {
        let Sector { top_left, diameter, angle_start, angle_sweep } = self.primitive;
        (top_left, diameter, [angle_start, angle_sweep].map(encode_angle), self.style).hash(state);
    }
}

fn encode_angle(angle: Angle) -> u32 {
    angle.to_radians().to_bits()
}

// The data of an image or a font may be in RAM and change, so their pixels are hashed.
impl<T: ImageDrawable<Color = Color>> HashDrawable<WithoutHash> for Image<'_, T> {
    fn hash_drawable(&self, state: &mut impl Hasher) {
        let Ok(()) = self.draw(&mut PixelHasher { state, bounds: self.bounding_box() });
    }
}

impl HashDrawable<WithoutHash> for Text<'_, MonoTextStyle<'_, Color>> {
    fn hash_drawable(&self, state: &mut impl Hasher) {
        let Ok(_) = self.draw(&mut PixelHasher { state, bounds: self.compute_bounds().into() });
    }

    fn compute_bounds(&self) -> Rect {
        // The bounding box of underlined text ends at the underline, above the descenders.
        let bounds = Rect::from(self.bounding_box());
        let character_height = self.character_style.font.character_size.height as i32;
        let is_underlined = !self.character_style.underline_color.is_none();
        Rect { height: bounds.height + if is_underlined { character_height } else { 0 }, ..bounds }
    }
}

struct PixelHasher<'a, H> {
    state: &'a mut H,
    bounds: Rectangle,
}

impl<H> Dimensions for PixelHasher<'_, H> {
    fn bounding_box(&self) -> Rectangle {
        self.bounds
    }
}

impl<H: Hasher> DrawTarget for PixelHasher<'_, H> {
    type Color = Color;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Color>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        pixels.into_iter().for_each(|Pixel(at, color)| (at, color).hash(self.state));
        Ok(())
    }
}
