//! The save region of the chip's own flash.

use embedded_storage::nor_flash::{
    ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash, check_erase, check_read, check_write,
};
use stm32_metapac::FLASH;

use crate::family;

const BASE: u32 = 0x0800_0000;
const UNLOCK_KEYS: [u32; 2] = [0x4567_0123, 0xCDEF_89AB];

/// `PAGES` pages of `PAGE_BYTES`, starting at `OFFSET` in the flash. Offsets are relative to the
/// first page, so the program cannot be overwritten.
pub struct Flash<const OFFSET: u32, const PAGE_BYTES: u32, const PAGES: u32>;

/// The [`Flash`] over a board's save region.
#[macro_export]
macro_rules! save_flash {
    ($spec:expr) => {
        $crate::Flash::<{ $spec.save.offset }, { $spec.save.page_bytes }, { $spec.save.pages }>
    };
}

fn unlock_controller() {
    for key in UNLOCK_KEYS {
        FLASH.keyr().write_value(key);
    }
}

/// Locks the controller, and fails if it has flagged an error since it was unlocked.
fn lock_controller() -> Result<(), NorFlashErrorKind> {
    let status = FLASH.sr().read();
    // Writing a flag clears it.
    FLASH.sr().write_value(status);
    FLASH.cr().write(|w| w.set_lock(true));
    if status.0 & family::flash::ERROR_FLAGS == 0 { Ok(()) } else { Err(NorFlashErrorKind::Other) }
}

impl<const O: u32, const B: u32, const P: u32> ErrorType for Flash<O, B, P> {
    type Error = NorFlashErrorKind;
}

impl<const OFFSET: u32, const PAGE_BYTES: u32, const PAGES: u32> ReadNorFlash
    for Flash<OFFSET, PAGE_BYTES, PAGES>
{
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        check_read(self, offset, bytes.len())?;
        for (byte, address) in bytes.iter_mut().zip(BASE + OFFSET + offset..) {
            // SAFETY: the address lies in the flash.
            *byte = unsafe { (address as *const u8).read_volatile() };
        }
        Ok(())
    }

    fn capacity(&self) -> usize {
        (PAGE_BYTES * PAGES) as usize
    }
}

impl<const OFFSET: u32, const PAGE_BYTES: u32, const PAGES: u32> NorFlash
    for Flash<OFFSET, PAGE_BYTES, PAGES>
{
    const WRITE_SIZE: usize = 4;
    const ERASE_SIZE: usize = PAGE_BYTES as usize;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        const { family::flash::check_pages(OFFSET, PAGE_BYTES, PAGES) };
        check_erase(self, from, to)?;
        unlock_controller();
        for page in from / PAGE_BYTES..to / PAGE_BYTES {
            family::flash::erase(BASE + OFFSET + page * PAGE_BYTES);
        }
        lock_controller()
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        check_write(self, offset, bytes.len())?;
        unlock_controller();
        let mut address = BASE + OFFSET + offset;
        for &word in bytes.as_chunks().0 {
            // SAFETY: `check_write` found the words aligned and in the region.
            unsafe { family::flash::program(address, u32::from_le_bytes(word)) };
            address += 4;
        }
        lock_controller()
    }
}
