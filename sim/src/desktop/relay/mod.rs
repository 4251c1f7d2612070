//! Keeps the window of `tiltcade dev` open while the game's process is replaced.
//!
//! The [`Host`] owns the SDL window. A guest process runs the front end, with a back end that
//! forwards each call to the host over stdin and stdout.

mod guest;
mod host;
mod protocol;

pub use host::Host;
pub use protocol::{Call, Request, read_line, read_request, send_request, write_line};
