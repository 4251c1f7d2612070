//! The value types that describe a frame: colours, geometry, sprites, tiles and text.
//! `render` converts them to pixels.

pub mod color;
pub mod font;
pub mod language;
pub mod pen;
pub mod rect;
pub mod screen;
pub mod sprite;
pub mod text;
pub mod tiles;
