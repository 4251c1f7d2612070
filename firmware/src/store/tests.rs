use embedded_storage::nor_flash::{ErrorType, ReadNorFlash};
use rand::{Rng, RngExt, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;

use super::*;

const PAGE: usize = 1024;
const PAGES: Range<u32> = 0..2 * PAGE as u32;

/// Flash that only clears bits, in two pages of `LEN` bytes together.
struct FakeFlash<const LEN: usize = { 2 * PAGE }> {
    bytes: [u8; LEN],
    /// The bytes that an erase leaves at zero.
    worn: Range<usize>,
    erase_count: usize,
}

impl FakeFlash {
    fn blank() -> Self {
        Self { bytes: [0xFF; 2 * PAGE], worn: 0..0, erase_count: 0 }
    }
}

impl<const LEN: usize> ErrorType for FakeFlash<LEN> {
    type Error = NorFlashErrorKind;
}

impl<const LEN: usize> ReadNorFlash for FakeFlash<LEN> {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        bytes.copy_from_slice(&self.bytes[offset as usize..][..bytes.len()]);
        Ok(())
    }

    fn capacity(&self) -> usize {
        self.bytes.len()
    }
}

impl<const LEN: usize> NorFlash for FakeFlash<LEN> {
    const WRITE_SIZE: usize = 2;
    const ERASE_SIZE: usize = LEN / 2;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        self.bytes[from as usize..to as usize].fill(0xFF);
        self.bytes[self.worn.clone()].fill(0);
        self.erase_count += 1;
        Ok(())
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        self.bytes[offset as usize..].iter_mut().zip(bytes).for_each(|(cell, byte)| *cell &= byte);
        Ok(())
    }
}

fn load_u32(store: &mut impl Store, key: u32) -> Option<u32> {
    let mut buffer = [0; MAX_RECORD_LEN];
    let len = store.load(key, &mut buffer)?;
    Some(u32::from_le_bytes(buffer[..len].try_into().unwrap()))
}

fn assert_saves_succeed(flash: &mut FakeFlash) {
    let mut store = FlashStore::new(&mut *flash, PAGES);
    assert_eq!(load_u32(&mut store, 0), None);
    for value in 0..150_u32 {
        assert!(store.save(value % 3, &value.to_le_bytes(), true), "save {value}");
    }
    let mut store = FlashStore::uncached(flash, PAGES);
    assert_eq!([0, 1, 2].map(|key| load_u32(&mut store, key)), [147, 148, 149].map(Some));
}

#[test]
fn a_save_to_a_full_page_fails_until_erasing_is_allowed() {
    let mut flash = FakeFlash::blank();
    let mut store = FlashStore::new(&mut flash, PAGES);
    let refused = (0..1000_u32).find(|value| !store.save(1, &value.to_le_bytes(), false)).unwrap();
    assert!(refused > 50);
    for _ in 0..100 {
        assert!(!store.save(1, &refused.to_le_bytes(), false));
    }
    assert_eq!(load_u32(&mut store, 1), Some(refused - 1));
    assert_eq!(store.flash.erase_count, 0);

    assert!(store.save(1, &refused.to_le_bytes(), true));
    assert_eq!(load_u32(&mut store, 1), Some(refused));
    assert_eq!(flash.erase_count, 1);
}

#[test]
fn the_longest_record_is_stored_and_a_longer_one_is_rejected() {
    let mut store = FlashStore::new(FakeFlash::blank(), PAGES);
    assert!(store.save(1, &[7; MAX_RECORD_LEN], true));
    assert!(!store.save(1, &[8; MAX_RECORD_LEN + 1], true));
    let mut buffer = [0; MAX_RECORD_LEN];
    assert_eq!(store.load(1, &mut buffer), Some(MAX_RECORD_LEN));
    assert_eq!(buffer, [7; MAX_RECORD_LEN]);
}

#[test]
fn an_unreadable_store_is_unchanged_until_it_is_erased() {
    let mut flash = FakeFlash { bytes: [0; 2 * PAGE], ..FakeFlash::blank() };
    assert!(!FlashStore::new(&mut flash, PAGES).save(1, &[1], true));
    assert_eq!((flash.bytes, flash.erase_count), ([0; 2 * PAGE], 0));
    FlashStore::new(&mut flash, PAGES).erase_all();
    assert_saves_succeed(&mut flash);
}

#[test]
fn a_longer_record_of_a_later_version_survives_every_migration() {
    let mut store = FlashStore::new(FakeFlash::blank(), PAGES);
    let (value, mut buffer) = ([2; 600], [0; BUFFER_LEN]);
    store.store_value(9, &value, true).unwrap();
    assert_saves_succeed(&mut store.flash);
    assert!(store.flash.erase_count > 2);
    assert_eq!(store.load(9, &mut [0; MAX_RECORD_LEN]), Some(MAX_RECORD_LEN));
    assert_eq!(
        FlashStore::fetch_value(&mut store.open_map(true), 9, &mut buffer),
        Ok(Some(&value[..]))
    );
}

#[test]
fn a_record_too_long_to_read_makes_the_store_read_only() {
    let flash = FakeFlash { bytes: [0xFF; 8 * PAGE], worn: 0..0, erase_count: 0 };
    let mut store = FlashStore::new(flash, 0..8 * PAGE as u32);
    assert!(store.save(1, &[7], true));
    let value = [2; BUFFER_LEN];
    block_on(store.open_map(true).store_item(&mut [0; 2 * BUFFER_LEN], &9, &&value[..])).unwrap();
    let expected = store.flash.bytes;
    assert!(!store.save(1, &[0], true));
    assert!(store.flash.bytes == expected);
}

#[test]
fn a_full_store_refuses_a_save_and_keeps_every_value() {
    let mut store = FlashStore::new(FakeFlash::blank(), PAGES);
    let results = [0, 1, 2, 3].map(|key| store.save(key, &[7; MAX_RECORD_LEN], true));
    assert_eq!(results, [true, true, true, false]);
    assert!(!store.save(0, &[8; MAX_RECORD_LEN], true));
    for key in 0..3 {
        let mut buffer = [0; MAX_RECORD_LEN];
        store.load(key, &mut buffer);
        assert_eq!(buffer, [7; MAX_RECORD_LEN]);
    }
}

#[test]
fn a_copy_onto_worn_cells_fails_before_its_source_is_erased() {
    for first in PAGE + 4..PAGE + 36 {
        let mut flash = FakeFlash { worn: first..first + 1, ..FakeFlash::blank() };
        let mut store = FlashStore::new(&mut flash, PAGES);
        assert!(store.save(0, &7_u32.to_le_bytes(), true));
        let mut last_saved = None;
        for value in 0..100_u32 {
            store.flash.bytes[first] = 0;
            if store.save(1, &value.to_le_bytes(), true) {
                last_saved = Some(value);
            }
        }
        assert_eq!(
            [0, 1].map(|key| load_u32(&mut store, key)),
            [Some(7), last_saved],
            "byte {first}"
        );
    }
}

#[test]
fn foreign_data_reads_as_empty_and_accepts_saves_after_at_most_one_erase() {
    let mut random = Xoshiro128PlusPlus::seed_from_u64(1);
    for _ in 0..100 {
        let mut flash = FakeFlash::blank();
        random.fill_bytes(&mut flash.bytes);
        for marker in [0, PAGE - 4, PAGE, 2 * PAGE - 4] {
            if random.random() {
                flash.bytes[marker..][..4].fill(0xFF);
            }
        }
        let mut store = FlashStore::new(&mut flash, PAGES);
        assert_eq!(load_u32(&mut store, 0), None);
        if !store.save(3, &[1], true) {
            store.erase_all();
        }
        assert_saves_succeed(&mut flash);
    }
}

#[test]
fn worn_cells_are_skipped() {
    for first in (200..260).step_by(3) {
        let mut flash = FakeFlash { worn: first..first + 2, ..FakeFlash::blank() };
        flash.erase(PAGES.start, PAGES.end).unwrap();
        assert_saves_succeed(&mut flash);
    }
}

#[test]
fn a_save_to_fully_worn_flash_reports_failure() {
    let mut flash = FakeFlash { bytes: [0; 2 * PAGE], worn: 0..2 * PAGE, erase_count: 0 };
    let mut store = FlashStore::new(&mut flash, PAGES);
    assert!(!store.save(1, &[1], true));
    assert_eq!(load_u32(&mut store, 1), None);
}
