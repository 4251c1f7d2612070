//! Programming the F1's flash (PM0075 2.3).

use stm32_metapac::FLASH;

use crate::wait::wait_for_flash;

/// WRPRTERR and PGERR, in the status register.
pub(crate) const ERROR_FLAGS: u32 = 0b1_0100;

pub(crate) const fn check_pages(offset: u32, page_bytes: u32, _pages: u32) {
    let chip_page_bytes = if cfg!(feature = "stm32f103c8") { 1024 } else { 2048 };
    assert!(page_bytes == chip_page_bytes && offset.is_multiple_of(page_bytes));
}

/// Erases the page at `address`, with the controller unlocked.
pub(crate) fn erase(address: u32) {
    FLASH.cr().write(|w| w.set_per(true));
    FLASH.ar().write(|w| w.0 = address);
    FLASH.cr().modify(|w| w.set_strt(true));
    wait_for_flash();
}

/// Programs one word, with the controller unlocked.
///
/// # Safety
/// `address` is an aligned address in the save region.
pub(crate) unsafe fn program(address: u32, word: u32) {
    FLASH.cr().write(|w| w.set_pg(true));
    for half in 0..2 {
        let pointer = (address + 2 * half) as *mut u16;
        // SAFETY: guaranteed by the caller. The controller takes half-words only.
        unsafe { pointer.write_volatile((word >> (16 * half)) as u16) };
        wait_for_flash();
    }
}
