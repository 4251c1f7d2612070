//! Wait states, and the line buffer, prefetcher and cache in front of slow instruction memory.

/// The access cost of a region. The default has no wait states.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Timing {
    /// Added to every load.
    pub read_wait_states: u32,
    /// Added to every store.
    pub write_wait_states: u32,
    /// The stall for an instruction line that is neither cached nor prefetched.
    pub fetch_wait_states: u32,
    /// The base-2 logarithm of the bytes in an instruction line, clamped to 2..=10.
    pub line_size_log2: u32,
    /// Whether the next line is read while the current one executes.
    pub has_prefetch: bool,
    /// The lines in the direct-mapped instruction cache, rounded up to a power of two, or 0.
    pub cache_line_count: usize,
}

/// Differs from every line number, and from every line number minus one.
const NO_LINE: u32 = 1 << 31;

#[derive(Clone)]
pub struct FetchUnit {
    pub timing: Timing,
    /// The cycle in which the prefetch of the line after `current_line` completes.
    pub prefetch_ready_cycle: u64,
    line_shift: u32,
    current_line: u32,
    cache_tags: Vec<u32>,
}

impl FetchUnit {
    pub fn new(timing: Timing) -> Self {
        let line_count = match timing.cache_line_count {
            0 => 0,
            count => count.next_power_of_two(),
        };
        Self {
            timing,
            prefetch_ready_cycle: 0,
            line_shift: timing.line_size_log2.clamp(2, 10),
            current_line: NO_LINE,
            cache_tags: vec![NO_LINE; line_count],
        }
    }

    #[inline(always)]
    pub fn get_line(&self, address: u32) -> u32 {
        address >> self.line_shift
    }

    /// Returns the cycle in which the instruction byte at `address`, needed at `cycle`, arrives.
    #[inline(always)]
    pub fn fetch(&mut self, address: u32, cycle: u64) -> u64 {
        let line = self.get_line(address);
        let previous_line = std::mem::replace(&mut self.current_line, line);
        if previous_line == line {
            return cycle;
        }
        let wait_states = u64::from(self.timing.fetch_wait_states);
        let arrival_cycle = if self.access_cache(line) {
            cycle
        } else if self.timing.has_prefetch && previous_line + 1 == line {
            cycle.max(self.prefetch_ready_cycle)
        } else {
            cycle + wait_states
        };
        self.prefetch_ready_cycle = arrival_cycle + wait_states + 1;
        arrival_cycle
    }

    /// Returns whether `line` was cached, and caches it.
    #[inline(always)]
    fn access_cache(&mut self, line: u32) -> bool {
        let index = line as usize & self.cache_tags.len().wrapping_sub(1);
        self.cache_tags.get_mut(index).is_some_and(|tag| std::mem::replace(tag, line) == line)
    }
}
