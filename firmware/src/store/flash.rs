//! Adapts blocking flash to sequential-storage's async traits.

use embedded_storage::nor_flash::{self as blocking, ErrorType, NorFlashErrorKind};
use embedded_storage_async::nor_flash::{NorFlash, ReadNorFlash};

/// With one-byte words, a power cut can leave a half-written page marker that loses the save.
const WORD_LEN: usize = 4;
/// The bytes that one read compares. Each read of a serial flash has a fixed cost.
const CHUNK_LEN: usize = 8 * WORD_LEN;

/// Flash with four-byte words that erases only if `may_erase` is set, and verifies each write.
pub struct EraseGuard<F> {
    pub flash: F,
    pub may_erase: bool,
}

impl<F: blocking::NorFlash> EraseGuard<F> {
    fn erase_pages(&mut self, from: u32, to: u32) -> Result<(), NorFlashErrorKind> {
        if !self.may_erase {
            return Err(NorFlashErrorKind::Other);
        }
        self.flash.erase(from, to).map_err(to_error_kind)
    }

    /// Whether the flash holds `expected`, a whole number of words, at `offset`.
    fn verify_bytes(&mut self, mut offset: u32, expected: &[u8]) -> bool {
        let mut buffer = [0; CHUNK_LEN];
        for chunk in expected.chunks(CHUNK_LEN) {
            let actual = &mut buffer[..chunk.len().min(CHUNK_LEN)];
            if self.flash.read(offset, actual).is_err() || actual != chunk {
                return false;
            }
            offset += CHUNK_LEN as u32;
        }
        true
    }

    fn is_blank(&mut self, page: u32) -> bool {
        (0..(F::ERASE_SIZE / CHUNK_LEN) as u32)
            .all(|index| self.verify_bytes(page + index * CHUNK_LEN as u32, &[0xFF; CHUNK_LEN]))
    }

    fn write_words(&mut self, offset: u32, bytes: &[u8]) -> Result<(), NorFlashErrorKind> {
        // The first word of a page marks it as in use, and the last as full.
        let page_offset = offset as usize % F::ERASE_SIZE;
        if page_offset == 0 && !self.is_blank(offset) {
            // Another program, or an interrupted erase, has left data between two blank markers.
            self.erase_pages(offset, offset + F::ERASE_SIZE as u32)?;
        } else if page_offset == F::ERASE_SIZE - WORD_LEN && !self.may_erase {
            // Closing a page leads to an erase, so it is refused too.
            return Err(NorFlashErrorKind::Other);
        }
        self.flash.write(offset, bytes).map_err(to_error_kind)?;
        // Worn cells may report no error. A bad copy must fail before its source page is erased.
        if self.verify_bytes(offset, bytes) { Ok(()) } else { Err(NorFlashErrorKind::Other) }
    }
}

/// Like `core::future::ready`, whose check for a second poll costs flash at every `await`.
fn wrap_result<T: Copy>(result: T) -> impl Future<Output = T> {
    core::future::poll_fn(move |_| core::task::Poll::Ready(result))
}

fn to_error_kind<E>(_: E) -> NorFlashErrorKind {
    NorFlashErrorKind::Other
}

impl<F> ErrorType for EraseGuard<F> {
    type Error = NorFlashErrorKind;
}

impl<F: blocking::NorFlash> ReadNorFlash for EraseGuard<F> {
    const READ_SIZE: usize = {
        assert!(WORD_LEN.is_multiple_of(F::READ_SIZE));
        WORD_LEN
    };

    fn read(
        &mut self,
        offset: u32,
        bytes: &mut [u8],
    ) -> impl Future<Output = Result<(), Self::Error>> {
        wrap_result(self.flash.read(offset, bytes).map_err(to_error_kind))
    }

    fn capacity(&self) -> usize {
        self.flash.capacity()
    }
}

impl<F: blocking::NorFlash> NorFlash for EraseGuard<F> {
    const WRITE_SIZE: usize = {
        assert!(WORD_LEN.is_multiple_of(F::WRITE_SIZE));
        WORD_LEN
    };
    const ERASE_SIZE: usize = F::ERASE_SIZE;

    fn erase(&mut self, from: u32, to: u32) -> impl Future<Output = Result<(), Self::Error>> {
        wrap_result(self.erase_pages(from, to))
    }

    fn write(
        &mut self,
        offset: u32,
        bytes: &[u8],
    ) -> impl Future<Output = Result<(), Self::Error>> {
        wrap_result(self.write_words(offset, bytes))
    }
}
