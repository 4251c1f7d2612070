//! Maps a board's keys, touch screen and motion sensor to board-independent input.

mod button;
pub(crate) mod calibration;
mod direction;
mod drag;
mod gyroscope;
mod intent;
mod mapper;
mod power_on;
mod state;
#[cfg(test)]
mod tests;
mod tilt;
mod touch;
mod units;
mod vector;

pub use button::Button;
pub use direction::Direction;
pub use drag::drag_for;
pub use intent::Intent;
pub(crate) use mapper::{Drag, Mapper};
pub(crate) use power_on::PowerOnFilter;
pub use state::Input;
pub use units::{DEAD_ZONE, DEGREE, FULL_TILT};
pub(crate) use vector::max_norm;
