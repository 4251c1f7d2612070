//! The embedded-storage adapter for the flash model.

use embedded_storage::nor_flash::{self, ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};

use super::Shared;
use crate::chips::Flash;

/// Flash whose pages have `PAGE` bytes. Offsets count from the first page.
pub struct FlashPages<const PAGE: usize>(pub Shared<Flash>);

impl<const PAGE: usize> ErrorType for FlashPages<PAGE> {
    type Error = NorFlashErrorKind;
}

impl<const PAGE: usize> ReadNorFlash for FlashPages<PAGE> {
    /// The ESP32's flash routines accept only whole words, so every board uses that alignment.
    const READ_SIZE: usize = 4;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        nor_flash::check_read(self, offset, bytes.len())?;
        bytes.copy_from_slice(&self.0.borrow().bytes()[offset as usize..][..bytes.len()]);
        Ok(())
    }

    fn capacity(&self) -> usize {
        self.0.borrow().bytes().len()
    }
}

impl<const PAGE: usize> NorFlash for FlashPages<PAGE> {
    const WRITE_SIZE: usize = 4;
    const ERASE_SIZE: usize = PAGE;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        nor_flash::check_erase(self, from, to)?;
        (from as usize..to as usize)
            .step_by(PAGE)
            .try_for_each(|start| self.0.borrow_mut().erase(start..start + PAGE))
            .map_err(|_| NorFlashErrorKind::Other)
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        nor_flash::check_write(self, offset, bytes.len())?;
        self.0.borrow_mut().write(offset as usize, bytes).map_err(|_| NorFlashErrorKind::Other)
    }
}
