//! The core's loads, stores and instruction fetches, and the watchpoints on them.

use super::{Memory, PAGE_BYTES, PAGE_SIZE, RegionId};
use crate::Access;

/// Stops the run after a matching access to any of the `size` bytes at `address`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Watchpoint {
    pub address: u32,
    pub size: u32,
    /// [`Access::Read`] or [`Access::Write`]. Add two watchpoints to match both.
    pub access: Access,
}

#[inline(always)]
pub fn read_little_endian(bytes: &[u8]) -> u32 {
    let mut word = [0; 4];
    word[..bytes.len()].copy_from_slice(bytes);
    u32::from_le_bytes(word)
}

impl Memory {
    pub fn add_watchpoint(&mut self, watchpoint: Watchpoint) {
        self.watchpoints.push(watchpoint);
        self.flush_tlbs();
    }

    /// Returns whether `watchpoint` was set.
    pub fn remove_watchpoint(&mut self, watchpoint: Watchpoint) -> bool {
        let index = self.watchpoints.iter().position(|other| *other == watchpoint);
        index.map(|index| self.watchpoints.remove(index)).is_some()
    }

    pub(crate) fn is_watched(&self, address: u32, size: u32, access: Access) -> bool {
        self.watchpoints.iter().any(|watchpoint| {
            watchpoint.access == access
                && (address.wrapping_sub(watchpoint.address) < watchpoint.size
                    || watchpoint.address.wrapping_sub(address) < size)
        })
    }

    /// Returns the value and the wait states, or `None` on a TLB miss.
    #[inline(always)]
    pub(crate) fn load_through_tlb(&self, address: u32, size: u32) -> Option<(u32, u32)> {
        let (offset, wait_states) = self.read_tlb.translate(address, size)?;
        Some((read_little_endian(self.bytes.get(offset..offset + size as usize)?), wait_states))
    }

    /// Returns the wait states, or `None` on a TLB miss.
    #[inline(always)]
    pub(crate) fn store_through_tlb(&mut self, address: u32, size: u32, value: u32) -> Option<u32> {
        let (offset, wait_states) = self.write_tlb.translate(address, size)?;
        let destination = self.bytes.get_mut(offset..offset + size as usize)?;
        destination.copy_from_slice(&value.to_le_bytes()[..size as usize]);
        Some(wait_states)
    }

    /// Returns the value and the wait states, or `None` if `address` is not memory.
    pub(crate) fn load(&mut self, address: u32, size: u32) -> Option<(u32, u32)> {
        let (region, offset) = self.locate(address, size as usize).ok()?;
        let wait_states = self.regions[region].timing().read_wait_states;
        if !self.is_watched(address & !(PAGE_SIZE - 1), PAGE_SIZE, Access::Read) {
            self.read_tlb.insert(address, offset, wait_states);
        }
        Some((read_little_endian(&self.bytes[offset..][..size as usize]), wait_states))
    }

    /// Returns the wait states, or `None` if `address` is not RAM.
    pub(crate) fn store(&mut self, address: u32, size: u32, value: u32) -> Option<u32> {
        let (region, offset) = self.locate(address, size as usize).ok()?;
        let region = &self.regions[region];
        let wait_states = region.is_writable.then_some(region.timing().write_wait_states)?;
        self.write_backing_store(offset, &value.to_le_bytes()[..size as usize]);
        if self.pages[offset / PAGE_BYTES].code.is_empty()
            && !self.is_watched(address & !(PAGE_SIZE - 1), PAGE_SIZE, Access::Write)
        {
            self.write_tlb.insert(address, offset, wait_states);
        }
        Some(wait_states)
    }

    /// Reads a halfword for the decoder. A later write to it makes the decoded code stale.
    pub(crate) fn fetch_halfword(&mut self, address: u32) -> Option<u32> {
        let (_, offset) = self.locate(address, 2).ok()?;
        let (index, start) = (offset / PAGE_BYTES, offset % PAGE_BYTES);
        let code = &mut self.pages[index].code;
        if code.start == code.end {
            *code = start..start + 2;
            self.code_pages.push(index);
            self.write_tlb.evict(offset - start);
        } else {
            *code = code.start.min(start)..code.end.max(start + 2);
        }
        Some(read_little_endian(&self.bytes[offset..][..2]))
    }

    pub(crate) fn is_code_stale(&self) -> bool {
        self.is_code_stale
    }

    /// Records that no decoded code exists.
    pub(crate) fn clear_code_ranges(&mut self) {
        for index in self.code_pages.drain(..) {
            self.pages[index].code = 0..0;
        }
        self.is_code_stale = false;
    }

    /// Returns the region at `address` if its instruction fetches have wait states.
    pub(crate) fn find_timed_region(&self, address: u32) -> Option<RegionId> {
        let (index, _) = self.locate(address, 2).ok()?;
        (self.regions[index].timing().fetch_wait_states > 0).then_some(RegionId(index as u32))
    }

    pub(crate) fn is_same_line(&self, region: RegionId, first: u32, second: u32) -> bool {
        let fetch_unit = &self.regions[region.0 as usize].fetch_unit;
        fetch_unit.get_line(first) == fetch_unit.get_line(second)
    }

    /// Returns the cycle in which the instruction byte at `address`, needed at `cycle`, arrives.
    #[inline(always)]
    pub(crate) fn time_fetch(&mut self, region: RegionId, address: u32, cycle: u64) -> u64 {
        self.regions[region.0 as usize].fetch_unit.fetch(address, cycle)
    }

    /// Shifts the prefetches in progress by `cycle_count` skipped cycles.
    pub(crate) fn delay_prefetches(&mut self, cycle_count: u64) {
        for region in &mut self.regions {
            region.fetch_unit.prefetch_ready_cycle += cycle_count;
        }
    }
}
