//! Builds users' Tiltcade games for the simulator and for boards, and flashes them.
//!
//! [`project`] creates and finds a user's crate, and builds it as a plugin for the simulator.
//! [`firmware`] builds and flashes images. Both generate a runner crate, which depends on the
//! game and defines the entry point, and build it with cargo.
#![forbid(unsafe_code)]
#![deny(missing_docs)]

mod cargo;
mod error;
mod files;
pub mod firmware;
mod process;
pub mod project;
mod terminal;

pub use error::{UsageError, usage_error};
pub use terminal::print_stderr;
