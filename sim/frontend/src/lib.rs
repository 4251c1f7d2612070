//! The Tiltcade simulator's controls, layout and painting, independent of any window system.
//!
//! A key press becomes a pixel in these steps:
//!
//! 1. A [`WindowBackend`] translates it to an [`input::Event`], through [`input::Bindings`].
//! 2. [`Simulator`] passes the event to `controls`, which maps it to the board's keys, touch screen
//!    and pose, and then runs ticks through [`RunControl`].
//! 3. `view` lists the frame's shapes, at the positions that `layout` gives.
//! 4. `paint` rasterizes the shapes that changed, and [`Presenter`] passes those areas to the back end.
//!
//! This crate uses no file, thread or clock, which `clippy.toml` enforces. A back end passes the
//! time as a [`Duration`](std::time::Duration) since any fixed instant.
#![forbid(unsafe_code)]
#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

mod backend;
mod controls;
pub mod input;
mod layout;
mod message;
mod monitor;
mod pacer;
mod paint;
mod presenter;
mod run_control;
mod simulator;
#[cfg(test)]
mod tests;
mod time_controls;
mod view;

pub use backend::{CaptureBackend, WindowBackend};
pub use layout::MIN_WINDOW_SIZE;
pub use message::Message;
pub use pacer::Pacer;
pub use presenter::{MessagePresenter, Presenter, WindowSettings, get_max_scale};
pub use run_control::RunControl;
pub use simulator::Simulator;
