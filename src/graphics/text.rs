//! Text in two languages, from one small bitmap font.

use super::font::{Letter, Strings};
use super::language::Language;

/// Something to write on the screen. A `\n` starts a new line.
///
/// A `&str`, a number and a constant from [`strings!`](crate::strings) all convert into it, and
/// [`text!`](crate::text!) joins several.
///
/// ```
/// use tiltcade::prelude::*;
/// fn draw_lives(canvas: &mut Canvas, lives: u32) {
///     canvas.text(text!["Lives ", lives], Point::new(20, 2), Pen::left(Color::WHITE));
/// }
/// ```
#[derive(Clone, Copy, Debug)]
pub enum Text<'a> {
    /// ASCII, the same in every language. Any other letter shows as `?`.
    Plain(&'a str),
    /// A number, padded with zeros to at least this many digits (at most ten).
    Number(u32, u8),
    /// One string of a file, made by [`strings!`](crate::strings).
    Translated(&'static Strings, u16),
    /// Several texts, one after the other.
    Joined(&'a [Text<'a>]),
}

impl Text<'_> {
    /// No text.
    pub const EMPTY: Self = Self::Plain("");

    /// The height of a letter at scale 1.
    pub const HEIGHT: i32 = 9;

    /// The distance from one line to the next at scale 1.
    pub const LINE_HEIGHT: i32 = 11;

    pub(crate) fn is_empty(&self) -> bool {
        matches!(self, Self::Plain(text) if text.is_empty())
    }

    pub(crate) fn spell(&self, language: Language, visit: &mut dyn FnMut(Letter)) {
        match *self {
            Self::Plain(text) => {
                let is_first_byte = |byte: &u8| byte & 0xC0 != 0x80;
                text.bytes().filter(is_first_byte).for_each(|byte| visit(Letter::Ascii(byte)));
            }
            Self::Number(number, digits) => {
                if number >= 10 || digits > 1 {
                    Self::Number(number / 10, digits.clamp(1, 10) - 1).spell(language, visit);
                }
                visit(Letter::Ascii(b'0' + (number % 10) as u8));
            }
            Self::Translated(strings, start) => strings.spell(start, language, visit),
            Self::Joined(parts) => parts.iter().for_each(|part| part.spell(language, visit)),
        }
    }
}

impl<'a> From<&'a str> for Text<'a> {
    fn from(text: &'a str) -> Self {
        Self::Plain(text)
    }
}

impl From<u32> for Text<'_> {
    fn from(number: u32) -> Self {
        Self::Number(number, 1)
    }
}

/// Joins strings, numbers and translated strings into one [`Text`].
///
/// ```
/// use tiltcade::prelude::*;
/// fn draw_time(canvas: &mut Canvas, minutes: u32, seconds: u32) {
///     let time = text![minutes, ":", Text::Number(seconds, 2)];
///     canvas.text(time, Point::zero(), Pen::left(Color::WHITE));
/// }
/// ```
#[macro_export]
macro_rules! text {
    ($($part:expr),* $(,)?) => {
        $crate::Text::Joined(&[$($crate::Text::from($part)),*])
    };
}
