//! Busy-waiting.

use stm32_metapac::FLASH;

/// Polls `is_done` until it returns true. Returns false on a timeout of a few milliseconds.
pub fn wait_until(mut is_done: impl FnMut() -> bool) -> bool {
    (0..20_000).any(|_| is_done())
}

/// Waits until the flash controller has finished a write or an erase.
pub(crate) fn wait_for_flash() {
    cortex_m::asm::dsb();
    while FLASH.sr().read().bsy() {}
}
