//! Text rendering, through embedded-graphics.

use std::convert::Infallible;

use embedded_graphics::mono_font::{MonoFont, MonoTextStyle, iso_8859_1};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use tiltcade::Rect;
use u8g2_fonts::types::{FontColor, VerticalPosition};
use u8g2_fonts::{FontRenderer, fonts};

use super::raster::{Raster, Rgba};

const CODE_FONT: MonoFont = iso_8859_1::FONT_7X13;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Font {
    Small,
    SmallBold,
    Body,
    Bold,
    /// Monospace: every glyph is [`Font::CODE_WIDTH`] wide.
    Code,
}

impl Font {
    pub const CODE_WIDTH: i32 = CODE_FONT.character_size.width as i32;

    pub fn width(self, text: &str) -> i32 {
        let Some(renderer) = self.renderer() else {
            return text.chars().count() as i32 * Self::CODE_WIDTH;
        };
        let size =
            renderer.get_rendered_dimensions(text, Point::zero(), VerticalPosition::Baseline);
        size.map_or(0, |size| size.advance.x)
    }

    fn renderer(self) -> Option<FontRenderer> {
        let renderer = match self {
            Self::Small => FontRenderer::new::<fonts::u8g2_font_helvR08_tf>(),
            Self::SmallBold => FontRenderer::new::<fonts::u8g2_font_helvB08_tf>(),
            Self::Body => FontRenderer::new::<fonts::u8g2_font_helvR10_tf>(),
            Self::Bold => FontRenderer::new::<fonts::u8g2_font_helvB10_tf>(),
            Self::Code => return None,
        };
        Some(renderer.with_ignore_unknown_chars(true))
    }

    fn capital_height(self) -> i32 {
        match self {
            Self::Small | Self::SmallBold | Self::Code => 8,
            Self::Body | Self::Bold => 11,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Align {
    Left,
    Center,
    Right,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Text {
    pub(super) text: String,
    pub(super) area: Rect,
    pub(super) font: Font,
    pub(super) align: Align,
    pub(super) color: Rgba,
}

impl Text {
    pub(super) fn paint(&self, raster: &mut Raster, unit: i32) {
        let Self { text, area, font, .. } = self;
        let free_width = (area.width / unit - font.width(text)).max(0);
        let x = match self.align {
            Align::Left => 0,
            Align::Center => free_width / 2,
            Align::Right => free_width,
        };
        let start = Point::new(x, (area.height / unit + font.capital_height()) / 2);
        let mut target = GlyphTarget { raster, origin: area.top_left(), unit, color: self.color };
        // The draw target is infallible, and characters that the font lacks are skipped.
        if let Some(renderer) = font.renderer() {
            let color = FontColor::Transparent(BinaryColor::On);
            _ = renderer.render(
                text.as_str(),
                start,
                VerticalPosition::Baseline,
                color,
                &mut target,
            );
        } else {
            let style = MonoTextStyle::new(&CODE_FONT, BinaryColor::On);
            _ = embedded_graphics::text::Text::new(text, start, style).draw(&mut target);
        }
    }
}

/// Draws each of a font's pixels as a square of one unit.
struct GlyphTarget<'a, 'b> {
    raster: &'a mut Raster<'b>,
    origin: Point,
    unit: i32,
    color: Rgba,
}

impl Dimensions for GlyphTarget<'_, '_> {
    fn bounding_box(&self) -> Rectangle {
        Rectangle::new(Point::zero(), Size::new_equal(u16::MAX.into()))
    }
}

impl DrawTarget for GlyphTarget<'_, '_> {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<BinaryColor>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(position, _) in pixels {
            let Point { x, y } = self.origin + position * self.unit;
            self.raster.fill_rect(Rect::new(x, y, self.unit, self.unit), self.color);
        }
        Ok(())
    }
}
