//! The cache of decoded blocks. An instruction stays in it until any code changes.

use std::collections::{BTreeSet, HashMap};

use crate::interpreter::Architecture;
use crate::{Memory, PAGE_SIZE, RegionId};

const JUMP_CACHE_SIZE: usize = 8192;

/// An instruction's address, and the state on which its decoding depends (ITSTATE on ARM).
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Location(u64);

impl Location {
    const INVALID: Self = Self(u64::MAX);

    #[inline(always)]
    pub fn new(address: u32, state: u8) -> Self {
        Self(u64::from(address) | u64::from(state) << 32)
    }

    #[inline(always)]
    pub fn address(self) -> u32 {
        self.0 as u32
    }

    pub fn state(self) -> u8 {
        (self.0 >> 32) as u8
    }

    #[inline(always)]
    fn jump_cache_index(self) -> usize {
        (self.address() / 2) as usize % JUMP_CACHE_SIZE
    }
}

/// The bits of [`Operation::checks`]: what the interpreter tests around the instruction.
pub mod check {
    pub const CONDITION: u8 = 1;
    /// The instruction ends in another fetch line than its predecessor.
    pub const FETCH_LINE: u8 = 2;
    pub const BREAKPOINT: u8 = 4;
    pub const HOOK: u8 = 8;
    /// The instruction may lower the stack pointer.
    pub const STACK: u8 = 16;
}

/// A decoded instruction.
#[repr(align(32))]
pub struct Operation<I> {
    pub instruction: I,
    /// The position in the cache, from which the interpreter derives the instruction count.
    pub index: u32,
    pub address: u32,
    pub length: u8,
    pub state: u8,
    pub next_state: u8,
    pub checks: u8,
    /// The cost that does not depend on operands or wait states.
    pub cycles: u8,
    /// The additional cost of a taken branch.
    pub refill_cycles: u8,
    /// Execution never continues with the next instruction, unless a condition fails.
    pub ends_block: bool,
}

impl<I> Operation<I> {
    pub fn location(&self) -> Location {
        Location::new(self.address, self.state)
    }

    #[inline(always)]
    pub fn next_address(&self) -> u32 {
        self.address.wrapping_add(self.length.into())
    }

    #[inline(always)]
    pub fn next_location(&self) -> Location {
        Location::new(self.next_address(), self.next_state)
    }
}

/// A non-empty range of operations. It continues past conditional branches.
#[derive(Clone, Copy, Default)]
struct Block {
    start: u32,
    end: u32,
    timed_region: Option<RegionId>,
}

pub struct BlockCache<I> {
    operations: Vec<Operation<I>>,
    /// Maps every decoded instruction to the remainder of its block.
    blocks: HashMap<Location, Block>,
    jump_cache: Box<[(Location, Block); JUMP_CACHE_SIZE]>,
    /// Call [`Self::clear`] after changing `breakpoints` or `hooks`.
    pub breakpoints: BTreeSet<u32>,
    pub hooks: BTreeSet<u32>,
    pub decode_count: u64,
}

impl<I> BlockCache<I> {
    pub fn new() -> Self {
        Self {
            operations: Vec::new(),
            blocks: HashMap::new(),
            jump_cache: Box::new([(Location::INVALID, Block::default()); JUMP_CACHE_SIZE]),
            breakpoints: BTreeSet::new(),
            hooks: BTreeSet::new(),
            decode_count: 0,
        }
    }

    pub fn clear(&mut self, memory: &mut Memory) {
        for operation in self.operations.drain(..) {
            self.jump_cache[operation.location().jump_cache_index()].0 = Location::INVALID;
        }
        self.blocks.clear();
        memory.clear_code_ranges();
    }

    /// Returns the operations from `location` on, and their region if it has fetch wait states.
    #[inline(always)]
    pub fn get_block<A: Architecture<Instruction = I>>(
        &mut self,
        core: &A,
        memory: &mut Memory,
        location: Location,
    ) -> (&[Operation<I>], Option<RegionId>) {
        let index = location.jump_cache_index();
        if self.jump_cache[index].0 != location {
            self.fill_jump_cache(core, memory, location);
        }
        let block = self.jump_cache[index].1;
        (&self.operations[block.start as usize..block.end as usize], block.timed_region)
    }

    #[cold]
    #[inline(never)]
    fn fill_jump_cache<A: Architecture<Instruction = I>>(
        &mut self,
        core: &A,
        memory: &mut Memory,
        location: Location,
    ) {
        if !self.blocks.contains_key(&location) {
            self.decode_block(core, memory, location);
        }
        self.jump_cache[location.jump_cache_index()] = (location, self.blocks[&location]);
    }

    fn decode_block<A: Architecture<Instruction = I>>(
        &mut self,
        core: &A,
        memory: &mut Memory,
        entry: Location,
    ) {
        let start = self.operations.len();
        let timed_region = memory.find_timed_region(entry.address());
        let mut location = entry;
        loop {
            let mut operation = core.decode(memory, location);
            operation.index = self.operations.len() as u32;
            let address = operation.address;
            let (before, last) =
                (address.wrapping_sub(1), operation.next_address().wrapping_sub(1));
            if timed_region.is_some_and(|region| !memory.is_same_line(region, before, last)) {
                operation.checks |= check::FETCH_LINE;
            }
            if self.breakpoints.contains(&address) {
                operation.checks |= check::BREAKPOINT;
            }
            if self.hooks.contains(&address) {
                operation.checks |= check::HOOK;
            }
            location = operation.next_location();
            let ends_block = operation.ends_block && operation.checks & check::CONDITION == 0;
            self.operations.push(operation);
            self.decode_count += 1;
            // A block stays in one page, and therefore in one region.
            let leaves_page = location.address() / PAGE_SIZE != address / PAGE_SIZE;
            if ends_block || leaves_page || self.blocks.contains_key(&location) {
                break;
            }
        }
        let end = self.operations.len() as u32;
        for operation in &self.operations[start..] {
            let block = Block { start: operation.index, end, timed_region };
            self.blocks.insert(operation.location(), block);
        }
    }
}
