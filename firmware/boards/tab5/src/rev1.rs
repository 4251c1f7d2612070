//! Code specific to revision 1.x of the ESP32-P4. Espressif's storage and bootloader crates
//! depend on the upstream HAL, so this module replaces them.

use embedded_storage::nor_flash::{
    ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash, check_erase, check_read, check_write,
};
use esp_hal::clock::{ClockConfig, CpuClock};
use esp_hal::psram::{PsramConfig, SpiRamFreq};
use esp_rom_sys::rom::spiflash::{
    esp_rom_spiflash_erase_sector, esp_rom_spiflash_read, esp_rom_spiflash_unlock,
    esp_rom_spiflash_write,
};
use esp_sync::RawMutex;
use tiltcade_firmware::spec::TAB5;

/// ESP-IDF's `esp_app_desc_t`, without which the bootloader refuses an image.
#[used]
#[unsafe(export_name = "esp_app_desc")]
#[unsafe(link_section = ".flash.appdesc")]
static APP_DESCRIPTION: [u32; 64] = {
    const MAGIC: usize = 0;
    const EFUSE_REVISIONS: usize = 44;
    const MMU_PAGE_BITS: usize = 45;
    let mut words = [0; 64];
    words[MAGIC] = 0xABCD_5432;
    // The minimum, 0, is in the lower half. The maximum, unlimited, is in the upper.
    words[EFUSE_REVISIONS] = 0xFFFF_0000;
    words[MMU_PAGE_BITS] = 16;
    words
};

/// The D-PHY's reference is fixed at 20 MHz (ESP-IDF, mipi_dsi_ll.h). The HAL assumes that it
/// divides the 40 MHz crystal, so this divider makes its PLL calculation correct.
pub const PHY_REFERENCE_DIVIDER: u32 = 2;

/// This HAL's PSRAM driver sets the MPLL itself, from `ram_frequency`.
pub fn clock_config() -> ClockConfig {
    CpuClock::max().into()
}

pub fn psram_config() -> PsramConfig {
    PsramConfig { ram_frequency: SpiRamFreq::Mhz200, ..PsramConfig::default() }
}

/// Replaces the ROM's `Cache_Invalidate_All(map)`, through an assignment in `memory.x`.
///
/// The HAL calls that function without `map`, once, after it maps the PSRAM. Passing every cache
/// would be wrong too: internal RAM is also behind the L1 data cache, so dirty lines of the stack
/// would be discarded. Like upstream esp-hal, this invalidates only the PSRAM's address range.
#[unsafe(no_mangle)]
unsafe extern "C" fn invalidate_psram_cache() {
    /// `CACHE_MAP_L1_DCACHE | CACHE_MAP_L2_CACHE` (ESP-IDF, rom/cache.h).
    const DATA_CACHE_MAP: u32 = 1 << 4 | 1 << 5;
    const PSRAM_ADDRESS: u32 = 0x4800_0000;
    const PSRAM_BYTES: u32 = 32 << 20;
    unsafe extern "C" {
        fn Cache_Invalidate_Addr(map: u32, address: u32, size: u32);
    }
    // SAFETY: nothing has been written to the PSRAM yet, so the range has no dirty lines.
    unsafe { Cache_Invalidate_Addr(DATA_CACHE_MAP, PSRAM_ADDRESS, PSRAM_BYTES) };
}

pub fn open_flash() -> Flash {
    Flash(())
}

/// The flash, through the ROM's routines.
pub struct Flash(());

enum Request<'a> {
    Read(u32, &'a mut u32),
    Write(u32, u32),
    EraseSector(u32),
}

/// No code can be fetched from the flash while it is busy, so this runs from RAM.
#[esp_hal::ram]
fn call_rom(request: Request<'_>) -> i32 {
    // SAFETY: the buffers are aligned words in RAM, and the caller has masked interrupts.
    unsafe {
        match request {
            Request::Read(address, word) => esp_rom_spiflash_read(address, &raw mut *word, 4),
            Request::Write(address, word) => {
                esp_rom_spiflash_unlock() | esp_rom_spiflash_write(address, &raw const word, 4)
            }
            Request::EraseSector(sector) => {
                esp_rom_spiflash_unlock() | esp_rom_spiflash_erase_sector(sector)
            }
        }
    }
}

fn run_request(request: Request<'_>) -> Result<(), NorFlashErrorKind> {
    static INTERRUPTS: RawMutex = RawMutex::new();
    match INTERRUPTS.lock(|| call_rom(request)) {
        0 => Ok(()),
        _ => Err(NorFlashErrorKind::Other),
    }
}

impl ErrorType for Flash {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for Flash {
    const READ_SIZE: usize = 4;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        check_read(self, offset, bytes.len())?;
        for (chunk, address) in bytes.as_chunks_mut().0.iter_mut().zip((offset..).step_by(4)) {
            let mut word = 0;
            run_request(Request::Read(address, &mut word))?;
            *chunk = word.to_le_bytes();
        }
        Ok(())
    }

    fn capacity(&self) -> usize {
        TAB5.flash_bytes as usize
    }
}

impl NorFlash for Flash {
    const WRITE_SIZE: usize = 4;
    const ERASE_SIZE: usize = 4096;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        check_erase(self, from, to)?;
        let [first, end] = [from, to].map(|offset| offset / Self::ERASE_SIZE as u32);
        (first..end).try_for_each(|sector| run_request(Request::EraseSector(sector)))
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        check_write(self, offset, bytes.len())?;
        for (&chunk, address) in bytes.as_chunks().0.iter().zip((offset..).step_by(4)) {
            run_request(Request::Write(address, u32::from_le_bytes(chunk)))?;
        }
        Ok(())
    }
}
