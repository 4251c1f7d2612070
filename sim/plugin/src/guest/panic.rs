//! Stops a panic at the ABI boundary, and sends it to the host.
//!
//! The library links its own copy of `std`, so it has its own panic hook and stdout buffer.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::cell::{Cell, RefCell};
use std::io::{Write, stdout};
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::Once;

use crate::abi::{Callback, Event, Optional};

#[derive(Default)]
struct PanicDetails {
    message: String,
    location: String,
    backtrace: Option<String>,
}

thread_local! {
    /// False on any thread that the game spawns, whose panics go to the default hook.
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
    static LAST_PANIC: RefCell<PanicDetails> = RefCell::default();
}

/// Returns the result of `function`. If it panics, sends [`Event::Panic`] and returns `None`.
pub fn catch_panic<T>(callback: Callback<'_>, function: impl FnOnce() -> T) -> Option<T> {
    install_hook();
    let was_catching = IS_CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(function));
    IS_CATCHING.set(was_catching);
    // Nothing flushes this buffer at exit, which would lose a `print!` without a newline.
    _ = stdout().flush();
    result.map_err(|_| send_last_panic(callback)).ok()
}

fn send_last_panic(callback: Callback<'_>) {
    let PanicDetails { message, location, backtrace } = LAST_PANIC.take();
    callback.send(Event::Panic {
        message: message.as_str().into(),
        location: location.as_str().into(),
        backtrace: Optional::new(backtrace.as_deref()),
    });
}

/// Only a hook can read a panic's source location and capture its backtrace.
fn install_hook() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        let previous_hook = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if IS_CATCHING.get() { record_panic(info) } else { previous_hook(info) }
        }));
    });
}

fn record_panic(info: &PanicHookInfo<'_>) {
    let backtrace = Backtrace::capture();
    LAST_PANIC.set(PanicDetails {
        message: info.payload_as_str().unwrap_or("no message").into(),
        location: info.location().map(ToString::to_string).unwrap_or_default(),
        backtrace: (backtrace.status() == BacktraceStatus::Captured).then(|| backtrace.to_string()),
    });
}
