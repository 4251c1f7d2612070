//! Text on the canvas.

use core::fmt::{self, Write};
use core::hash::{Hash, Hasher};

use super::canvas::Canvas;
use super::strip::Strip;
use crate::graphics::font::{Character, Glyph};
use crate::{Color, Language, Pen, Point, Rect, Text};

/// Text that can be traversed any number of times, so that it needs no buffer.
trait GlyphSource {
    fn for_each_character(&self, language: Language, visit: &mut dyn FnMut(Character));
}

impl GlyphSource for Text<'_> {
    fn for_each_character(&self, language: Language, visit: &mut dyn FnMut(Character)) {
        self.for_each_character(language, visit);
    }
}

impl GlyphSource for fmt::Arguments<'_> {
    fn for_each_character(&self, language: Language, visit: &mut dyn FnMut(Character)) {
        struct Writer<'a>(Language, &'a mut dyn FnMut(Character));
        impl Write for Writer<'_> {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                Text::Plain(text).for_each_character(self.0, self.1);
                Ok(())
            }
        }
        // If an argument's `Display` fails, the text ends there.
        _ = Writer(language, visit).write_fmt(*self);
    }
}

/// A text measured at scale 1.
struct TextBlock<'a> {
    text: &'a dyn GlyphSource,
    language: Language,
    size: Point,
}

impl Canvas<'_> {
    /// Draws `text` with its top at `at.y`, aligned on `at.x` according to `pen`.
    pub fn text<'t>(&mut self, text: impl Into<Text<'t>>, at: Point, pen: Pen) {
        self.draw_text_at(&text.into(), at, pen);
    }

    /// Draws `text` centred vertically in `area`, and aligned horizontally according to `pen`. The
    /// scale is reduced if the text does not fit.
    pub fn label<'t>(&mut self, text: impl Into<Text<'t>>, area: Rect, pen: Pen) {
        self.draw_text_in(&text.into(), area, pen);
    }

    /// Draws formatted ASCII of any length, as [`text`](Self::text) does.
    ///
    /// `core::fmt` adds a few kilobytes to the firmware, which [`text!`](crate::text!) does not.
    ///
    /// ```
    /// use tiltcade::prelude::*;
    /// fn draw_speed(canvas: &mut Canvas, speed: i32) {
    ///     canvas.print(format_args!("{speed:+} px/s"), Point::zero(), Pen::left(Color::WHITE));
    /// }
    /// ```
    pub fn print(&mut self, text: fmt::Arguments, at: Point, pen: Pen) {
        self.draw_text_at(&text, at, pen);
    }

    /// The width and height of a text at scale 1, in the player's language.
    pub fn measure<'t>(&self, text: impl Into<Text<'t>>) -> Point {
        TextBlock::new(&text.into(), self.language).size
    }

    fn resolve_scale(&self, pen: Pen) -> i32 {
        if pen.scale == 0 { self.screen().text_scale() } else { pen.scale.into() }
    }

    fn draw_text_at(&mut self, text: &dyn GlyphSource, at: Point, pen: Pen) {
        if self.is_area_visible(Rect { y: at.y, ..self.screen().area().inset(-(1 << 20)) }) {
            self.draw_text_block(
                &TextBlock::new(text, self.language),
                at,
                self.resolve_scale(pen),
                pen,
                self.screen().area(),
            );
        }
    }

    fn draw_text_in(&mut self, text: &Text, area: Rect, pen: Pen) {
        if !self.is_area_visible(area) {
            return;
        }
        let block = TextBlock::new(text, self.language);
        let max_scale = (area.width / block.size.x.max(1)).min(area.height / block.size.y);
        let scale = self.resolve_scale(pen).min(max_scale).max(1);
        // Latin glyphs leave their two lowest rows nearly empty, so shift down by half a font
        // pixel.
        let free_height = area.height - block.size.y * scale;
        let top = area.y + (free_height + scale.min(free_height.max(0))) / 2;
        let at = Point::new(area.x + area.width * i32::from(pen.alignment) / 2, top);
        self.draw_text_block(&block, at, scale, pen, area);
    }

    fn draw_text_block(&mut self, block: &TextBlock, at: Point, scale: i32, pen: Pen, clip: Rect) {
        let size = block.size * scale;
        let shadow_offset = (scale + 1) / 2;
        let left = at.x - size.x * i32::from(pen.alignment) / 2;
        let bounds =
            Rect::new(left, at.y, size.x + scale, size.y + shadow_offset).intersection(clip);
        let Some(mut strip) = self.begin_call(bounds, &(6_u8, block, at, scale, pen)) else {
            return;
        };
        if let Some(shadow) = pen.shadow {
            block.paint(
                &mut strip,
                at + Point::new(shadow_offset, shadow_offset),
                scale,
                pen.alignment,
                shadow,
            );
        }
        block.paint(&mut strip, at, scale, pen.alignment, pen.color);
    }
}

impl<'a> TextBlock<'a> {
    fn new(text: &'a dyn GlyphSource, language: Language) -> Self {
        let mut block = Self { text, language, size: Point::zero() };
        block.size = block.measure_lines(None);
        block
    }

    /// The width of line `line_index`, or of the widest line if it is `None`, and the total height.
    fn measure_lines(&self, line_index: Option<i32>) -> Point {
        let (mut line, mut width, mut max_width) = (0, 0, 0);
        self.text.for_each_character(self.language, &mut |character| match character.glyph() {
            None => (line, width) = (line + 1, 0),
            Some(glyph) if line_index.is_none_or(|index| index == line) => {
                width += glyph.advance();
                max_width = max_width.max(width);
            }
            Some(_) => {}
        });
        // An advance includes the gap after the glyph.
        Point::new(max_width - 1, line * Text::LINE_HEIGHT + Text::HEIGHT)
    }

    fn paint(&self, strip: &mut Strip, at: Point, scale: i32, alignment: u8, color: Color) {
        let (mut line, mut cursor) = (0, None);
        self.text.for_each_character(self.language, &mut |character| {
            let Some(glyph) = character.glyph() else { return (line, cursor) = (line + 1, None) };
            let top = at.y + line * Text::LINE_HEIGHT * scale;
            if top >= strip.clip.bottom() || top + Text::HEIGHT * scale <= strip.clip.y {
                return;
            }
            let left = cursor.unwrap_or_else(|| {
                let is_single_line = self.size.y == Text::HEIGHT;
                let size = if is_single_line { self.size } else { self.measure_lines(Some(line)) };
                at.x - size.x * scale * i32::from(alignment) / 2
            });
            paint_glyph(strip, glyph, Point::new(left, top), scale, color);
            cursor = Some(left + glyph.advance() * scale);
        });
    }
}

impl Hash for TextBlock<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // Glyphs are static and immutable, so an address identifies the pixels.
        self.text.for_each_character(self.language, &mut |character| {
            state.write_usize(character.glyph().map_or(0, |glyph| (&raw const *glyph).addr()));
        });
    }
}

fn paint_glyph(strip: &mut Strip, glyph: &Glyph, at: Point, scale: i32, color: Color) {
    let side = Text::HEIGHT * scale;
    let Some(mut strip) = strip.clipped_to(Rect::new(at.x, at.y, side, side)) else { return };
    for row in (strip.clip.y - at.y) / scale..=(strip.clip.bottom() - 1 - at.y) / scale {
        let mut bits = glyph.row(row as usize);
        while bits != 0 {
            let start = bits.trailing_zeros();
            let length = (bits >> start).trailing_ones();
            bits &= u32::MAX << (start + length);
            strip.fill(
                Rect::new(
                    at.x + start as i32 * scale,
                    at.y + row * scale,
                    length as i32 * scale,
                    scale,
                ),
                color,
            );
        }
    }
}
