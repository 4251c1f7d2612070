//! The clock control steps that the F1 and the F4 share.

use stm32_metapac::RCC;

use crate::wait::wait_until;

/// Switches to the internal oscillator and stops the PLL, whose configuration is read-only while
/// it runs. ST's bootloader starts a program without a reset, so the PLL may be on.
pub(crate) fn stop_pll() {
    RCC.cfgr().write(|_| {});
    // The hardware keeps PLLON set until the switch is complete, so the write is repeated.
    wait_until(|| {
        RCC.cr().modify(|w| w.set_pllon(false));
        !RCC.cr().read().pllrdy()
    });
}

/// Enables the crystal oscillator, and returns whether it became ready.
pub(crate) fn try_start_hse() -> bool {
    RCC.cr().modify(|w| w.set_hseon(true));
    // ST's own start-up code allows 100 ms.
    (0..200_000).any(|_| RCC.cr().read().hserdy())
}
