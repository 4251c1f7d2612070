//! Code specific to revision 3 of the ESP32-P4.

use esp_hal::clock::ll::MpllClkConfig;
use esp_hal::clock::{ClockConfig, CpuClock};
use esp_hal::peripherals::FLASH;
use esp_hal::psram::{PsramConfig, PsramTimingParams};
use esp_storage::FlashStorage;

esp_bootloader_esp_idf::esp_app_desc!();

/// The D-PHY's reference is the 40 MHz crystal.
pub const PHY_REFERENCE_DIVIDER: u32 = 1;

/// The PSRAM's source clock. `CpuClock::max()` alone selects 500 MHz.
const MPLL: MpllClkConfig = MpllClkConfig::_400;
const PSRAM_TIMING: PsramTimingParams = PsramTimingParams::MHZ_200;

// `Psram::new` returns no error for this: it maps 0 bytes.
const _: () = {
    let mpll_mhz: u32 = match MPLL {
        MpllClkConfig::_320 => 320,
        MpllClkConfig::_400 => 400,
        MpllClkConfig::_500 => 500,
    };
    assert!(mpll_mhz.is_multiple_of(PSRAM_TIMING.clock), "PSRAM_TIMING.clock must divide MPLL");
};

pub fn clock_config() -> ClockConfig {
    ClockConfig { mpll_clk: Some(MPLL), ..CpuClock::max().into() }
}

pub fn psram_config() -> PsramConfig {
    PsramConfig { timing: PSRAM_TIMING, ..PsramConfig::default() }
}

pub fn open_flash() -> FlashStorage<'static> {
    // SAFETY: nothing else takes it. Revision 1.x has no such token to pass in.
    FlashStorage::new(unsafe { FLASH::steal() })
}
