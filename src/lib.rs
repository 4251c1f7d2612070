//! Write a small game once, play it on an emulated board, flash it to the real one.
//!
//! Start at [`Game`], whose example is a complete game. A game reads an [`Input`], updates its own
//! state and its [`Round`], and draws on a [`Canvas`]. It is independent of the board, and needs no
//! heap.
#![no_std]
#![forbid(unsafe_code)]
#![deny(missing_docs)]

// The macros generate `::tiltcade` paths, which must also resolve in this crate.
extern crate self as tiltcade;
#[cfg(test)]
extern crate std;

pub mod board;
mod board_config;
pub mod console;
mod game;
#[cfg(feature = "games")]
pub mod games;
mod graphics;
mod info;
pub mod input;
#[cfg(feature = "inspect")]
pub mod inspect;
#[cfg(feature = "inspect")]
#[doc(hidden)]
pub mod plugin_support;
mod program;
pub mod render;
mod report;
mod round;
mod storage;
#[cfg(all(test, feature = "games"))]
mod tests;
pub mod ui;

pub use embedded_graphics::{self, geometry::Point};
pub use game::Game;
pub use graphics::color::{Color, is_lit, rgb};
pub use graphics::language::Language;
pub use graphics::pen::Pen;
pub use graphics::rect::Rect;
pub use graphics::screen::Screen;
pub use graphics::sprite::Sprite;
pub use graphics::text::Text;
pub use graphics::tiles::{Look, Tiles};
pub use info::{Controls, Info, Setting};
pub use input::{Button, Direction, Input, Intent};
pub use render::Canvas;
pub use report::Report;
pub use round::{Round, Status};
pub use {heapless, rand};

/// Converts a PNG to a [`Sprite`] at build time. The path is relative to the directory of
/// `Cargo.toml`.
///
/// Any PNG of up to 2048 x 2048 pixels is accepted. A pixel is transparent if its alpha is below
/// 50%. With `frames = N`, the image contains `N` animation frames from left to right.
///
/// ```
/// use tiltcade::prelude::*;
/// const GEAR: Sprite = sprite!("assets/console/settings.png");
/// const HALVES: Sprite = sprite!("assets/console/settings.png", frames = 2);
/// assert_eq!(HALVES.frame(1).width(), GEAR.width() / 2);
/// ```
pub use tiltcade_macros::sprite;

/// Generates a [`Text`] constant for each key of a TOML file. Only the glyphs in use are linked.
///
/// The file has an `[en]` section, a `[zh]` section, or both. A key that is missing from one of two
/// sections is a compile error, as is a character without a glyph. The font covers Latin-1, Latin
/// Extended-A, Cyrillic, Chinese and Chinese punctuation, in either section.
///
/// ```toml
/// [en]
/// paused = "Paused"
/// [zh]
/// paused = "暂停"
/// ```
///
/// ```
/// mod strings {
///     tiltcade::strings!("assets/console/strings.toml");
/// }
/// const HEADING: tiltcade::Text = strings::PAUSED;
/// ```
pub use tiltcade_macros::strings;

/// The rate of [`Game::update`], in Hz. It is the same on every board.
pub const TICKS_PER_SECOND: u32 = 60;

/// The items that most games import.
pub mod prelude {
    pub use embedded_graphics::pixelcolor::RgbColor;

    pub use crate::input::DEGREE;
    pub use crate::{
        Canvas, Color, Controls, Direction, Game, Info, Input, Intent, Look, Pen, Point, Rect,
        Report, Round, Screen, Setting, Sprite, Status, TICKS_PER_SECOND, Text, Tiles, rgb, sprite,
        strings, text,
    };
}

/// The types that the macros' generated code refers to.
#[doc(hidden)]
pub mod assets {
    pub use crate::graphics::font::{Glyph, Strings};
    pub use crate::graphics::sprite::Art;
}
