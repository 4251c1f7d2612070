//! Programming the F429's flash, 32 bits at a time, which needs a supply of 2.7 V (RM0090 3.6).

use stm32_metapac::FLASH;
use stm32_metapac::flash::vals::Psize;

use crate::wait::wait_for_flash;

/// PGSERR, PGPERR, PGAERR, WRPERR and OPERR, in the status register.
pub(crate) const ERROR_FLAGS: u32 = 0b1111_0010;

const BANK_BYTES: u32 = 1024 * 1024;
/// The size of sectors 5 to 11. The five before them add up to it.
const SECTOR_BYTES: u32 = 128 * 1024;

/// Each page must lie in a large sector of its own, in the first bank.
pub(crate) const fn check_pages(offset: u32, page_bytes: u32, pages: u32) {
    let end = offset + pages * page_bytes;
    assert!(offset >= SECTOR_BYTES && end <= BANK_BYTES);
    assert!(SECTOR_BYTES.is_multiple_of(page_bytes) && offset.is_multiple_of(page_bytes));
    assert!((end - 1) / SECTOR_BYTES - offset / SECTOR_BYTES + 1 == pages);
}

/// Erases the large sector that holds `address`, with the controller unlocked.
pub(crate) fn erase(address: u32) {
    let sector = 4 + address % BANK_BYTES / SECTOR_BYTES;
    FLASH.cr().write(|w| {
        w.set_psize(Psize::PSIZE32);
        w.set_ser(true);
        w.set_snb(sector as u8);
    });
    FLASH.cr().modify(|w| w.set_strt(true));
    wait_for_flash();
}

/// Programs one word, with the controller unlocked.
///
/// # Safety
/// `address` is an aligned address in the save region.
pub(crate) unsafe fn program(address: u32, word: u32) {
    FLASH.cr().write(|w| {
        w.set_psize(Psize::PSIZE32);
        w.set_pg(true);
    });
    // SAFETY: guaranteed by the caller.
    unsafe { (address as *mut u32).write_volatile(word) };
    wait_for_flash();
}
