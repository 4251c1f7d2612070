//! Copy-on-write images of the backing store.

use std::sync::Arc;

use super::{Memory, PAGE_BYTES, Region};

const GROUP_PAGE_COUNT: usize = 64;

type Page = Arc<[u8]>;

/// The backing store as a two-level tree. Successive images share their unchanged nodes.
#[derive(Clone, Default)]
pub struct Image(Vec<Arc<Vec<Page>>>);

impl Image {
    fn set_page(&mut self, index: usize, bytes: &[u8]) {
        let (group_index, page_index) = (index / GROUP_PAGE_COUNT, index % GROUP_PAGE_COUNT);
        if group_index >= self.0.len() {
            let empty_group = Arc::new(vec![Page::default(); GROUP_PAGE_COUNT]);
            self.0.resize(group_index + 1, empty_group);
        }
        Arc::make_mut(&mut self.0[group_index])[page_index] = bytes.into();
    }
}

#[derive(Clone)]
pub struct MemorySnapshot {
    image: Image,
    regions: Vec<Region>,
}

impl Memory {
    /// Copies the dirty pages into `self.image`.
    fn update_image(&mut self) {
        for index in self.dirty_pages.drain(..) {
            self.pages[index].is_dirty = false;
            self.image.set_page(index, &self.bytes[index * PAGE_BYTES..][..PAGE_BYTES]);
        }
        self.write_tlb.flush();
    }

    pub(crate) fn take_snapshot(&mut self) -> MemorySnapshot {
        self.update_image();
        MemorySnapshot { image: self.image.clone(), regions: self.regions.clone() }
    }

    pub(crate) fn restore(&mut self, snapshot: &MemorySnapshot) {
        let region_pairs = || self.regions.iter().zip(&snapshot.regions);
        assert!(
            self.regions.len() == snapshot.regions.len()
                && region_pairs().all(|(a, b)| (a.base, a.size) == (b.base, b.size)),
            "the snapshot has a different memory map"
        );
        self.is_code_stale |= region_pairs().any(|(a, b)| a.timing() != b.timing());
        self.regions.clone_from(&snapshot.regions);
        self.update_image();
        self.read_tlb.flush();

        let current = std::mem::replace(&mut self.image, snapshot.image.clone());
        for (group_index, (old, new)) in current.0.iter().zip(&snapshot.image.0).enumerate() {
            if Arc::ptr_eq(old, new) {
                continue;
            }
            for (page_index, (old, new)) in old.iter().zip(new.iter()).enumerate() {
                if !Arc::ptr_eq(old, new) && !new.is_empty() {
                    let index = group_index * GROUP_PAGE_COUNT + page_index;
                    let code = self.pages[index].code.clone();
                    self.is_code_stale |= old[code.clone()] != new[code];
                    self.bytes[index * PAGE_BYTES..][..PAGE_BYTES].copy_from_slice(new);
                }
            }
        }
    }
}
