//! A direct-mapped translation cache from guest pages to offsets in the backing store.
//!
//! A page is absent while its accesses need more than a copy: when it has a watchpoint, and for
//! stores, when it holds decoded code or is unchanged since the last snapshot.

use super::PAGE_SIZE;

const ENTRY_COUNT: usize = 4096;
const INVALID: Entry = Entry { base: u32::MAX, displacement: 0, wait_states: 0 };

#[derive(Clone, Copy)]
#[repr(align(16))]
struct Entry {
    /// The address of the page.
    base: u32,
    /// The backing offset minus the guest address, modulo 2^32.
    displacement: u32,
    wait_states: u32,
}

pub struct Tlb {
    entries: Box<[Entry; ENTRY_COUNT]>,
    valid_indices: Vec<usize>,
}

impl Default for Tlb {
    fn default() -> Self {
        Self { entries: Box::new([INVALID; ENTRY_COUNT]), valid_indices: Vec::new() }
    }
}

/// Adds the high bits of `address`, so that the first pages of flash and RAM do not collide.
#[inline(always)]
fn get_index(address: u32) -> usize {
    (address / PAGE_SIZE + (address >> 19)) as usize % ENTRY_COUNT
}

impl Tlb {
    /// Returns the backing offset and the wait states. An unaligned access misses.
    #[inline(always)]
    pub fn translate(&self, address: u32, size: u32) -> Option<(usize, u32)> {
        let entry = &self.entries[get_index(address)];
        (entry.base == address & !(PAGE_SIZE - size))
            .then(|| (address.wrapping_add(entry.displacement) as usize, entry.wait_states))
    }

    pub fn insert(&mut self, address: u32, offset: usize, wait_states: u32) {
        let index = get_index(address);
        if self.entries[index].base == INVALID.base {
            self.valid_indices.push(index);
        }
        let displacement = (offset as u32).wrapping_sub(address);
        self.entries[index] = Entry { base: address & !(PAGE_SIZE - 1), displacement, wait_states };
    }

    /// Removes the entries of the page at `offset` in the backing store, under every alias.
    pub fn evict(&mut self, offset: usize) {
        self.valid_indices.retain(|index| {
            let entry = &mut self.entries[*index];
            let is_evicted = entry.base.wrapping_add(entry.displacement) as usize == offset;
            if is_evicted {
                *entry = INVALID;
            }
            !is_evicted
        });
    }

    pub fn flush(&mut self) {
        for index in self.valid_indices.drain(..) {
            self.entries[index] = INVALID;
        }
    }
}
