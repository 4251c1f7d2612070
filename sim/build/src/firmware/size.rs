//! Measures the flash and RAM usage of a linked program.

use std::fs;

use anyhow::{Context, Result, bail, ensure};
use object::elf::{PT_LOAD, SHF_ALLOC, SHF_WRITE};
use object::read::elf::{ElfFile32, ProgramHeader};
use object::{LittleEndian, Object, ObjectSection, ObjectSymbol, SectionFlags, SectionKind};
use serde::Serialize;
use tiltcade_firmware::spec::Spec;

use super::config::BuildConfig;
use super::link::LinkedProgram;
use super::overflow::Overflow;
use super::stack::{estimate_stack_bytes, list_missing_frames};
use super::symbol::{Symbol, format_largest};

/// The stack that must remain free, for calls that the estimate omits.
const STACK_MARGIN_BYTES: u64 = 1024;
/// Substrings of the names of esp-hal's padding sections, and of the stack section.
const NON_DATA_SECTIONS: [&str; 3] = ["dummy", "gap", ".stack"];

/// Memory usage and capacity, in bytes.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Usage {
    /// The image and the save pages.
    pub flash_used: u64,
    /// The total flash.
    pub flash_size: u64,
    /// Static data and the estimated stack usage.
    pub ram_used: u64,
    /// The total RAM.
    pub ram_size: u64,
    /// The stack capacity minus that estimate.
    pub stack_free: u64,
}

/// The segments, symbols and stack usage of a linked program.
#[derive(Debug)]
pub struct MemoryMap {
    /// The load address and data of each segment in flash.
    segments: Vec<(u32, Vec<u8>)>,
    static_bytes: u64,
    stack_bytes: u64,
    stack_capacity: u64,
    flash_symbols: Vec<Symbol>,
    ram_symbols: Vec<Symbol>,
    stack_frames: Vec<Symbol>,
    overflow: Option<Overflow>,
}

impl MemoryMap {
    pub(super) fn read(program: &LinkedProgram) -> Result<Self> {
        ensure!(
            !program.stack_frames.is_empty(),
            "this version of Rust does not report stack frame sizes"
        );
        let stack_bytes = estimate_stack_bytes(&program.stack_frames)?;
        let bytes = fs::read(&program.elf).map_err(Into::into);
        (bytes.and_then(|bytes| Self::parse(&bytes, program, stack_bytes)))
            .with_context(|| format!("cannot read {}", program.elf.display()))
    }

    fn parse(bytes: &[u8], program: &LinkedProgram, stack_bytes: u64) -> Result<Self> {
        let file = ElfFile32::<LittleEndian>::parse(bytes)?;

        let mut segments = Vec::new();
        for header in file.elf_program_headers() {
            let data = header.data(LittleEndian, bytes).ok().context("a segment is truncated")?;
            if header.p_type(LittleEndian) == PT_LOAD && !data.is_empty() {
                segments.push((header.p_paddr(LittleEndian), data.to_vec()));
            }
        }
        segments.sort();

        let (mut flash_symbols, mut ram_symbols) = (Vec::new(), Vec::new());
        for symbol in file.symbols().filter(|symbol| symbol.size() > 0) {
            if let Some(index) = symbol.section_index() {
                let section = file.section_by_index(index)?;
                let symbols =
                    if is_in_ram(&section) { &mut ram_symbols } else { &mut flash_symbols };
                symbols.push(Symbol::new(symbol.name()?, symbol.size()));
            }
        }

        let find_address = |name| {
            let symbol =
                file.symbol_by_name(name).with_context(|| format!("symbol {name} is missing"));
            symbol.map(|symbol| symbol.address())
        };
        let stack_capacity = match program.overflow {
            Some(_) => 0,
            None => find_address("_stack_start")?.saturating_sub(find_address("_stack_end")?),
        };
        Ok(Self {
            segments,
            static_bytes: file.sections().filter(is_in_ram).map(|section| section.size()).sum(),
            stack_capacity,
            flash_symbols,
            ram_symbols,
            stack_bytes,
            stack_frames: program.stack_frames.clone(),
            overflow: program.overflow,
        })
    }

    /// Concatenates the segments, with gaps filled as erased flash, for a chip with contiguous flash.
    pub(super) fn to_flash_image(&self) -> Vec<u8> {
        const ERASED: u8 = 0xFF;
        let mut image = Vec::new();
        for (address, data) in &self.segments {
            image.resize((address - self.segments[0].0) as usize, ERASED);
            image.extend(data);
        }
        image
    }

    fn program_bytes(&self) -> u64 {
        self.segments.iter().map(|(_, data)| data.len() as u64).sum()
    }

    pub(super) fn compute_usage(&self, board: &Spec, image_bytes: u64) -> Usage {
        Usage {
            flash_used: image_bytes + u64::from(board.save.bytes()),
            flash_size: board.flash_bytes.into(),
            ram_used: self.static_bytes + self.stack_bytes,
            ram_size: board.ram_bytes.into(),
            stack_free: self.stack_capacity.saturating_sub(self.stack_bytes),
        }
    }

    /// Fails if the program exceeds the flash or RAM, with the excess and the largest symbols.
    pub(super) fn check_fit(&self, config: &BuildConfig) -> Result<()> {
        let board = config.board;
        let stack = self.stack_bytes + STACK_MARGIN_BYTES;
        match self.overflow {
            Some(Overflow::Flash(bytes)) => bail!(
                "the program is {bytes} bytes too big for the flash that {} can execute from\n{}",
                board.name,
                self.format_largest_in_flash(),
            ),
            Some(Overflow::Ram(bytes)) => bail!(
                "the program's statics are {bytes} bytes too big for the RAM of {}, and it also \
                 needs {stack} bytes of stack\n{}",
                board.name,
                self.format_largest_in_ram(),
            ),
            None => {}
        }
        let (program, capacity) = (self.program_bytes(), u64::from(config.program_capacity()));
        ensure!(
            program <= capacity,
            "the program is {} bytes too big for the flash of {}: its size is {program}, and \
             {capacity} bytes are available outside the save pages\n{}",
            program - capacity,
            board.name,
            self.format_largest_in_flash(),
        );
        let capacity = self.stack_capacity;
        ensure!(
            stack <= capacity,
            "the program is {} bytes too big for the RAM of {}: it needs {stack} bytes of stack, \
             which holds the game's fields, and {capacity} are available\n{}",
            stack - capacity,
            board.name,
            self.format_largest_in_ram(),
        );
        Ok(())
    }

    /// Formats a table of the largest symbols in flash.
    pub fn format_largest_in_flash(&self) -> String {
        let named_bytes: u64 = self.flash_symbols.iter().map(|symbol| symbol.bytes).sum();
        let unnamed = Symbol {
            name: "constants without a name, such as sprites and text".into(),
            bytes: self.program_bytes().saturating_sub(named_bytes),
        };
        format_largest("flash", self.flash_symbols.iter().cloned().chain([unnamed]))
    }

    /// Describes each function that the stack estimate looks for and that has no stack frame.
    pub fn list_missing_frames(&self) -> Vec<&'static str> {
        list_missing_frames(&self.stack_frames)
    }

    /// Formats a table of the largest statics and stack frames.
    pub fn format_largest_in_ram(&self) -> String {
        let stack_frames = (self.stack_frames.iter())
            .map(|frame| Symbol { name: format!("stack of {}", frame.name), ..*frame });
        format_largest("RAM", self.ram_symbols.iter().cloned().chain(stack_frames))
    }
}

fn is_in_ram<'a>(section: &impl ObjectSection<'a>) -> bool {
    const WRITABLE: u64 = (SHF_ALLOC | SHF_WRITE) as u64;
    let name = section.name().unwrap_or_default();
    let is_writable = section.kind() == SectionKind::UninitializedData
        || matches!(section.flags(), SectionFlags::Elf { sh_flags } if sh_flags & WRITABLE == WRITABLE);
    (is_writable || name.starts_with(".rwtext"))
        && !NON_DATA_SECTIONS.iter().any(|part| name.contains(part))
}
