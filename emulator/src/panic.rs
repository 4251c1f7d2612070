//! Captures a game's panic as a value.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

/// A panic in the game or the engine. A real board would stop here.
#[derive(Clone, Debug, Default, PartialEq, Eq, thiserror::Error)]
#[error("the run crashed on tick {tick} at {location}: {message}")]
pub struct Panic {
    /// The panic message.
    pub message: String,
    /// The source location, as `file:line:column`.
    pub location: String,
    /// The tick on which it happened, or 0 at power-on.
    pub tick: u32,
    /// The backtrace, if `RUST_BACKTRACE` enables it.
    pub backtrace: Option<String>,
}

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
    static CAUGHT: RefCell<Panic> = RefCell::default();
}

impl Panic {
    /// Runs `work` on `tick`, and returns its panic instead of printing it.
    pub fn catch<T>(tick: u32, work: impl FnOnce() -> T) -> Result<T, Self> {
        // Only a hook receives the location. Panics outside `catch` go to the previous hook.
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let previous_hook = panic::take_hook();
            panic::set_hook(Box::new(move |info| {
                if IS_CATCHING.get() {
                    CAUGHT.set(capture_panic(info))
                } else {
                    previous_hook(info)
                }
            }));
        });
        let was_catching = IS_CATCHING.replace(true);
        let result = panic::catch_unwind(AssertUnwindSafe(work));
        IS_CATCHING.set(was_catching);
        result.map_err(|payload| Self {
            tick,
            ..payload.downcast().map_or_else(|_| CAUGHT.take(), |resumed| *resumed)
        })
    }

    /// Resumes a panic that a dynamic library caught, so that [`catch`](Self::catch) returns it.
    #[doc(hidden)]
    pub fn resume(self) -> ! {
        if IS_CATCHING.get() {
            panic::resume_unwind(Box::new(self));
        }
        // `resume_unwind` bypasses the hook, so nothing would be printed.
        let backtrace = self.backtrace.unwrap_or_default();
        panic!("the game panicked at {}: {}\n{backtrace}", self.location, self.message)
    }
}

fn capture_panic(info: &panic::PanicHookInfo<'_>) -> Panic {
    let backtrace = Backtrace::capture();
    Panic {
        message: info.payload_as_str().unwrap_or("no message").into(),
        location: info.location().map(ToString::to_string).unwrap_or_default(),
        tick: 0,
        backtrace: (backtrace.status() == BacktraceStatus::Captured).then(|| backtrace.to_string()),
    }
}
