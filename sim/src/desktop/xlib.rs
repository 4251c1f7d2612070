//! Ends the run normally when another X11 client destroys the window, as `xdotool windowclose`
//! does.
//!
//! SDL has no event for that. Its next request fails, and Xlib's default handler exits the process
//! before the report is printed and the output files are complete.
#![expect(unsafe_code, reason = "only Xlib's C interface can set its error handler")]

use std::ffi::c_int;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use x11_dl::xlib::{BadDrawable, BadWindow, Display, XErrorEvent, Xlib};

type Handler = unsafe extern "C" fn(*mut Display, *mut XErrorEvent) -> c_int;

static PREVIOUS_HANDLER: OnceLock<Option<Handler>> = OnceLock::new();
static IS_DESTROYED: AtomicBool = AtomicBool::new(false);

/// Call it before SDL is initialized. SDL forwards errors to the handler that is installed then.
pub fn install_error_handler() {
    PREVIOUS_HANDLER.get_or_init(|| {
        let xlib = Xlib::open().ok()?;
        // SAFETY: it needs no display, and x11-dl keeps the library loaded.
        unsafe { (xlib.XSetErrorHandler)(Some(handle_error)) }
    });
}

pub fn is_window_destroyed() -> bool {
    IS_DESTROYED.load(Ordering::Relaxed)
}

unsafe extern "C" fn handle_error(display: *mut Display, error: *mut XErrorEvent) -> c_int {
    // SAFETY: Xlib passes an event that is valid for this call.
    let is_missing = [BadWindow, BadDrawable].contains(&unsafe { (*error).error_code });
    IS_DESTROYED.fetch_or(is_missing, Ordering::Relaxed);
    match PREVIOUS_HANDLER.get() {
        // SAFETY: these are the arguments that Xlib would have given it.
        Some(Some(previous)) if !is_window_destroyed() => unsafe { previous(display, error) },
        _ => 0,
    }
}
