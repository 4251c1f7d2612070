//! Directly addressed RAM and flash.

mod access;
mod snapshot;
mod timing;
mod tlb;

use std::ops::Range;

pub use access::Watchpoint;
use snapshot::Image;
pub use snapshot::MemorySnapshot;
use timing::FetchUnit;
pub use timing::Timing;
use tlb::Tlb;

/// The base and the size of every region are multiples of this many bytes.
pub const PAGE_SIZE: u32 = 1024;
const PAGE_BYTES: usize = PAGE_SIZE as usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MemoryError {
    #[error("region of {size:#x} bytes at {base:#010x} is empty or not {PAGE_SIZE}-byte aligned")]
    Unaligned { base: u32, size: u32 },
    #[error("region of {size:#x} bytes at {base:#010x} overlaps another region or exceeds 4 GiB")]
    Overlap { base: u32, size: u32 },
    #[error("no single region contains the {size:#x} bytes at {address:#010x}")]
    Unmapped { address: u32, size: usize },
}

/// Identifies a region of the [`Memory`] that returned it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RegionId(u32);

#[derive(Clone)]
struct Region {
    base: u32,
    size: u32,
    /// The offset of `base` in the backing store.
    offset: usize,
    is_writable: bool,
    fetch_unit: FetchUnit,
}

impl Region {
    fn timing(&self) -> Timing {
        self.fetch_unit.timing
    }
}

#[derive(Clone, Default)]
struct PageState {
    /// The byte offsets in the page that the decoder has read.
    code: Range<usize>,
    /// Whether the page may differ from `Memory::image`.
    is_dirty: bool,
}

/// RAM and flash regions in one backing store.
#[derive(Default)]
pub struct Memory {
    bytes: Vec<u8>,
    read_tlb: Tlb,
    write_tlb: Tlb,
    regions: Vec<Region>,
    pages: Vec<PageState>,
    code_pages: Vec<usize>,
    dirty_pages: Vec<usize>,
    is_code_stale: bool,
    watchpoints: Vec<Watchpoint>,
    image: Image,
}

impl Memory {
    pub fn new() -> Self {
        Self::default()
    }

    /// Maps `size` bytes of zeroed RAM at `base`.
    pub fn add_ram(&mut self, base: u32, size: u32) -> Result<RegionId, MemoryError> {
        self.allocate_region(base, size, true, 0)
    }

    /// Maps `size` bytes of erased flash at `base`. The core's stores to it go to the bus.
    pub fn add_flash(&mut self, base: u32, size: u32) -> Result<RegionId, MemoryError> {
        self.allocate_region(base, size, false, 0xff)
    }

    /// Maps the `size` bytes at `target` again at `base`. The alias has its own [`Timing`].
    pub fn add_alias(
        &mut self,
        base: u32,
        size: u32,
        target: u32,
    ) -> Result<RegionId, MemoryError> {
        if !target.is_multiple_of(PAGE_SIZE) {
            return Err(MemoryError::Unaligned { base: target, size });
        }
        let (region, offset) = self.locate(target, size as usize)?;
        self.map_region(base, size, offset, self.regions[region].is_writable)
    }

    /// Sets the wait states of `region`. A change empties its instruction cache.
    pub fn set_timing(&mut self, region: RegionId, timing: Timing) {
        let region = &mut self.regions[region.0 as usize];
        if region.timing() != timing {
            region.fetch_unit = FetchUnit::new(timing);
            self.is_code_stale = true;
            self.flush_tlbs();
        }
    }

    /// Returns `size` bytes at `address`, without wait states or watchpoints.
    pub fn read_bytes(&self, address: u32, size: usize) -> Result<&[u8], MemoryError> {
        let (_, offset) = self.locate(address, size)?;
        Ok(&self.bytes[offset..][..size])
    }

    /// Returns the little-endian word at `address`, without wait states or watchpoints.
    pub fn read_u32(&self, address: u32) -> Result<u32, MemoryError> {
        self.read_bytes(address, 4).map(access::read_little_endian)
    }

    /// Writes RAM or flash without wait states or watchpoints, and invalidates decoded code there.
    pub fn write_bytes(&mut self, address: u32, bytes: &[u8]) -> Result<(), MemoryError> {
        let (_, offset) = self.locate(address, bytes.len())?;
        self.write_backing_store(offset, bytes);
        Ok(())
    }

    fn allocate_region(
        &mut self,
        base: u32,
        size: u32,
        is_writable: bool,
        fill: u8,
    ) -> Result<RegionId, MemoryError> {
        let offset = self.bytes.len();
        let id = self.map_region(base, size, offset, is_writable)?;
        self.bytes.resize(offset + size as usize, fill);
        let page_count = self.bytes.len() / PAGE_BYTES;
        self.dirty_pages.extend(self.pages.len()..page_count);
        self.pages.resize(page_count, PageState { code: 0..0, is_dirty: true });
        Ok(id)
    }

    fn map_region(
        &mut self,
        base: u32,
        size: u32,
        offset: usize,
        is_writable: bool,
    ) -> Result<RegionId, MemoryError> {
        if size == 0 || !(base | size).is_multiple_of(PAGE_SIZE) {
            return Err(MemoryError::Unaligned { base, size });
        }
        let overlaps = |other: &Region| {
            base.wrapping_sub(other.base) < other.size || other.base.wrapping_sub(base) < size
        };
        if base.checked_add(size - 1).is_none() || self.regions.iter().any(overlaps) {
            return Err(MemoryError::Overlap { base, size });
        }
        let fetch_unit = FetchUnit::new(Timing::default());
        self.regions.push(Region { base, size, offset, is_writable, fetch_unit });
        // A failed fetch from the new region may have been decoded.
        self.is_code_stale = true;
        Ok(RegionId(self.regions.len() as u32 - 1))
    }

    /// Returns the region index and the backing offset of the `size` bytes at `address`.
    #[inline]
    fn locate(&self, address: u32, size: usize) -> Result<(usize, usize), MemoryError> {
        for (index, region) in self.regions.iter().enumerate() {
            let displacement = address.wrapping_sub(region.base);
            if displacement < region.size && size <= (region.size - displacement) as usize {
                return Ok((index, region.offset + displacement as usize));
            }
        }
        Err(MemoryError::Unmapped { address, size })
    }

    fn write_backing_store(&mut self, offset: usize, bytes: &[u8]) {
        let end = offset + bytes.len();
        self.bytes[offset..end].copy_from_slice(bytes);
        for index in offset / PAGE_BYTES..end.div_ceil(PAGE_BYTES) {
            let (page, start) = (&mut self.pages[index], index * PAGE_BYTES);
            self.is_code_stale |=
                offset.max(start + page.code.start) < end.min(start + page.code.end);
            if !std::mem::replace(&mut page.is_dirty, true) {
                self.dirty_pages.push(index);
            }
        }
    }

    fn flush_tlbs(&mut self) {
        self.read_tlb.flush();
        self.write_tlb.flush();
    }
}
