//! Saves in NOR flash. After a power cut, each key has its old value or its new one. A save that
//! fails changes no value: only [`Store::erase_all`] discards data.

mod flash;
#[cfg(test)]
mod tests;

use core::ops::Range;

use embassy_futures::block_on;
use embedded_storage::nor_flash::{NorFlash, NorFlashErrorKind};
use flash::EraseGuard;
use sequential_storage::{
    Error,
    cache::{
        Cache, Uncached,
        key_pointers::{ArrayKeyPointers, KeyPointersCache},
    },
    map::{MapConfig, MapStorage},
};
use tiltcade::board::{MAX_RECORD_LEN, Store};

/// The longest item, with its key, that can be read. Every lookup reads the items of other keys
/// too, so this allows for a later version's records. An even longer one makes the store
/// unreadable, and it then refuses every save.
const BUFFER_LEN: usize = 1024;
/// Each attempt writes to new cells, which skips worn ones.
const MAX_SAVE_ATTEMPTS: usize = 4;

/// Caches each key's address during a save. Without it, migrating a large page takes seconds.
pub type KeyCache = ArrayKeyPointers<u32, 16>;

type Map<'f, F, C> = MapStorage<u32, EraseGuard<&'f mut F>, Cache<Uncached, Uncached, C, u32>>;

/// A [`Store`] on two or more whole pages of flash.
pub struct FlashStore<F, C = KeyCache> {
    flash: F,
    pages: Range<u32>,
    create_cache: fn() -> C,
}

impl<F> FlashStore<F> {
    /// A store on `pages`, which are offsets in `flash`.
    pub const fn new(flash: F, pages: Range<u32>) -> Self {
        Self { flash, pages, create_cache: KeyCache::new }
    }
}

impl<F> FlashStore<F, Uncached> {
    /// A store without a [`KeyCache`], which takes less code. Use it for small pages.
    pub const fn uncached(flash: F, pages: Range<u32>) -> Self {
        Self { flash, pages, create_cache: || Uncached }
    }
}

impl<F: NorFlash, C: KeyPointersCache<u32>> FlashStore<F, C> {
    fn open_map(&mut self, may_erase: bool) -> Map<'_, F, C> {
        let flash = EraseGuard { flash: &mut self.flash, may_erase };
        let cache = Cache::new(Uncached, Uncached, (self.create_cache)());
        MapStorage::new(flash, MapConfig::new(self.pages.clone()), cache)
    }

    fn fetch_value<'b>(
        map: &mut Map<'_, F, C>,
        key: u32,
        buffer: &'b mut [u8],
    ) -> Result<Option<&'b [u8]>, Error<NorFlashErrorKind>> {
        block_on(map.fetch_item(buffer, &key))
    }

    fn store_value(
        &mut self,
        key: u32,
        value: &[u8],
        may_erase: bool,
    ) -> Result<(), Error<NorFlashErrorKind>> {
        let mut map = self.open_map(may_erase);
        let mut buffer = [0; BUFFER_LEN];
        // If the lookup fails, the caller has not seen the stored value, and must not supersede it.
        Self::fetch_value(&mut map, key, &mut buffer)?;
        block_on(map.store_item_generic(&mut buffer, &key, &value))
    }
}

impl<F: NorFlash, C: KeyPointersCache<u32>> Store for FlashStore<F, C> {
    fn load(&mut self, key: u32, buffer: &mut [u8; MAX_RECORD_LEN]) -> Option<usize> {
        // An erase that a power cut interrupted must be completed before anything can be read.
        let mut map = self.open_map(true);
        let mut record = [0; BUFFER_LEN];
        let value = Self::fetch_value(&mut map, key, &mut record).ok()??;
        buffer.iter_mut().zip(value).for_each(|(target, byte)| *target = *byte);
        Some(value.len().min(MAX_RECORD_LEN))
    }

    fn save(&mut self, key: u32, value: &[u8], may_erase: bool) -> bool {
        if value.len() > MAX_RECORD_LEN {
            return false;
        }
        for _ in 0..MAX_SAVE_ATTEMPTS {
            match self.store_value(key, value, may_erase) {
                Err(Error::Storage { .. }) if may_erase => {}
                result => return result.is_ok(),
            }
        }
        false
    }

    fn erase_all(&mut self) {
        // A failed erase shows as a failure of the next save.
        _ = self.flash.erase(self.pages.start, self.pages.end);
    }
}
