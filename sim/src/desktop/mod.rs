//! The desktop back end of `tiltcade-frontend`: SDL, gilrs, the clock, capture files and `keys.txt`.

mod captures;
mod gamepad;
mod keyboard;
pub(crate) mod relay;
mod sdl;
mod window;
#[cfg(target_os = "linux")]
mod xlib;

pub(crate) use sdl::HEADLESS_VIDEO_DRIVERS;
pub use window::Window;
