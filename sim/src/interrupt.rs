//! Ctrl-C, and a request to terminate.

use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result};

static IS_REQUESTED: AtomicBool = AtomicBool::new(false);

/// Installs a handler that only sets a flag at the first signal. A second signal exits, in case the
/// game is in an infinite loop.
pub fn install_handler() -> Result<()> {
    let handle_signal = || {
        if IS_REQUESTED.swap(true, Ordering::Relaxed) {
            std::process::exit(1);
        }
    };
    ctrlc::set_handler(handle_signal).context("cannot install the Ctrl-C handler")
}

pub fn is_requested() -> bool {
    IS_REQUESTED.load(Ordering::Relaxed)
}
