//! Makes one call into the guest, and carries panics across it in both directions.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};

use tiltcade_emulator::Panic;

use crate::abi::{Callback, Event};

/// Runs `call`, and passes each event that the guest sends to `handler`.
///
/// A panic in `handler` or in the guest resumes here, after the guest has returned.
pub fn call_guest<T>(call: impl FnOnce(Callback<'_>) -> T, handler: impl FnMut(Event<'_>)) -> T {
    let context = RefCell::new((handler, None, None));
    let receive_event = |event: Event<'_>| {
        let (handler, host_panic, guest_panic) = &mut *context.borrow_mut();
        if let Event::Panic { message, location, backtrace } = event {
            *guest_panic = Some(Panic {
                message: message.as_str().into(),
                location: location.as_str().into(),
                tick: 0,
                backtrace: backtrace.into_option::<&str>().map(Into::into),
            });
        } else if host_panic.is_none() {
            *host_panic = panic::catch_unwind(AssertUnwindSafe(|| handler(event))).err();
        }
    };
    let result = call(Callback::new(&receive_event));
    match context.into_inner() {
        (_, Some(host_panic), _) => panic::resume_unwind(host_panic),
        (_, None, Some(guest_panic)) => guest_panic.resume(),
        (_, None, None) => result,
    }
}
