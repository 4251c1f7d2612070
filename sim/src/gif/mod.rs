//! Animated GIFs of the panel.

mod clip;
#[cfg(test)]
mod tests;
mod writer;

pub use clip::Clip;
pub use writer::{GifWriter, pixels_differ};
