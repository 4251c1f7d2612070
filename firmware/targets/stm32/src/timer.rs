//! The 60 Hz timer, and delays.

use core::sync::atomic::{AtomicU32, Ordering};

use cortex_m::peripheral::syst::SystClkSource;
use cortex_m_rt::exception;
use embedded_hal::delay::DelayNs;
use stm32_metapac::DBGMCU;
use tiltcade_firmware::Clock;

use crate::family::CORE_MHZ;

static TICKS: AtomicU32 = AtomicU32::new(0);

#[exception]
fn SysTick() {
    TICKS.fetch_add(1, Ordering::Relaxed);
}

/// Counts 60 ticks a second on SysTick.
pub struct Ticker {
    last_read: u32,
}

impl Ticker {
    pub(crate) fn start(core_mhz: u32) -> Self {
        // SAFETY: nothing else uses SysTick.
        let mut timer = unsafe { cortex_m::Peripherals::steal() }.SYST;
        timer.set_reload(core_mhz * 1_000_000 / 60 - 1);
        timer.clear_current();
        timer.set_clock_source(SystClkSource::Core);
        timer.enable_interrupt();
        timer.enable_counter();
        Self { last_read: 0 }
    }
}

impl Clock for Ticker {
    fn ticks(&mut self) -> u32 {
        self.last_read = TICKS.load(Ordering::Relaxed);
        self.last_read
    }

    fn idle(&mut self) {
        // Without DBG_SLEEP a probe cannot attach while the core sleeps. It is set before every
        // sleep, because probe-rs restores the register's old value when it detaches.
        DBGMCU.cr().modify(|w| w.set_dbg_sleep(true));
        // With interrupts masked, a SysTick between the comparison and WFI still wakes the core.
        cortex_m::interrupt::free(|_| {
            if TICKS.load(Ordering::Relaxed) == self.last_read {
                cortex_m::asm::wfi();
            }
        });
    }
}

/// Waits by counting cycles. It may take about twice as long as requested.
pub struct Delay;

impl DelayNs for Delay {
    #[inline(never)]
    fn delay_ns(&mut self, nanos: u32) {
        // Each count is a loop of two instructions, and these cores run one at a time.
        cortex_m::asm::delay(nanos / (2000 / CORE_MHZ) + 1);
    }
}
