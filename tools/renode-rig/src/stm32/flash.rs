//! The flash controller (PM0075 3, RM0090 3.9), over the pages that hold saves.

use std::ops::Range;
use std::rc::Rc;

use anyhow::{Result, anyhow, ensure};
use tiltcade_emulator::chips::{Flash, FlashKind, SimulationContext};
use tiltcade_firmware::spec::SaveRegion;

use super::{Family, Registers};

pub const FLASH_START: u32 = 0x0800_0000;
const KEYS: [u32; 2] = [0x4567_0123, 0xCDEF_89AB];

const ACR: u32 = 0x00;
const KEYR: u32 = 0x04;
const SR: u32 = 0x0C;
const CR: u32 = 0x10;
const F1_AR: u32 = 0x14;
// Bits of CR.
const PROGRAM: u32 = 0;
const ERASE: u32 = 1;

pub struct FlashController {
    family: Family,
    region: Range<u32>,
    page_bytes: u32,
    pub pages: Flash,
    registers: Registers,
    unlock_key_count: usize,
}

impl FlashController {
    pub fn new(
        family: Family,
        context: &Rc<SimulationContext>,
        save: SaveRegion,
        contents: &[u8],
    ) -> Self {
        let kind = if family == Family::F1 { FlashKind::STM32F1 } else { FlashKind::STM32F4 };
        Self {
            family,
            region: FLASH_START + save.offset..FLASH_START + save.offset + save.bytes(),
            page_bytes: save.page_bytes,
            pages: Flash::new(context, kind, save.bytes() as usize, contents),
            registers: Registers::default(),
            unlock_key_count: 0,
        }
    }

    pub fn contains_address(&self, address: u32) -> bool {
        self.region.contains(&address)
    }

    pub fn fetch(&self, address: u32, size: u32) -> u32 {
        let bytes = &self.pages.bytes()[(address - self.region.start) as usize..][..size as usize];
        bytes.iter().rfold(0, |word, &byte| word << 8 | u32::from(byte))
    }

    pub fn program(&mut self, address: u32, size: u32, value: u32) -> Result<()> {
        let width = if self.family == Family::F1 { 2 } else { 1 << self.registers.field(CR, 8, 2) };
        ensure!(self.registers.field(CR, PROGRAM, 2) == 1, "the flash is written without PG alone");
        ensure!(size == width, "the flash takes {width} bytes at a time, and is given {size}");
        let bytes = &value.to_le_bytes()[..size as usize];
        (self.pages.write((address - self.region.start) as usize, bytes))
            .map_err(|error| anyhow!("the flash rejects a write to {address:#x}: {error:?}"))
    }

    /// The controller is never busy, and the rig fails where it would flag an error.
    pub fn read(&self, offset: u32) -> u32 {
        if offset == SR { 0 } else { self.registers.get(offset) }
    }

    pub fn write(&mut self, offset: u32, value: u32) -> Result<()> {
        let (start, lock) = if self.family == Family::F1 { (6, 7) } else { (16, 31) };
        match offset {
            KEYR => {
                ensure!(
                    KEYS.get(self.unlock_key_count) == Some(&value),
                    "invalid flash unlock key {value:#x}"
                );
                self.unlock_key_count += 1;
            }
            CR => {
                ensure!(
                    self.unlock_key_count == KEYS.len(),
                    "FLASH_CR is written while the flash is locked"
                );
                self.registers.set(CR, value & !(1 << start));
                if value >> start & 1 == 1 {
                    self.erase()?;
                }
                if self.registers.is_bit_set(CR, lock) {
                    self.unlock_key_count = 0;
                }
            }
            _ => self.registers.set(offset, value),
        }
        Ok(())
    }

    pub fn check_wait_states(&self, core_hz: u32) -> Result<()> {
        let hz_per_cycle = if self.family == Family::F1 { 24_000_000 } else { 30_000_000 };
        let states = self.registers.field(ACR, 0, 3);
        ensure!(core_hz <= (states + 1) * hz_per_cycle, "{states} wait states at {core_hz} Hz");
        Ok(())
    }

    fn erase(&mut self) -> Result<()> {
        ensure!(
            self.registers.is_bit_set(CR, ERASE),
            "the flash starts something other than a page erase"
        );
        let (start, len) = match (self.family, self.registers.field(CR, 3, 5)) {
            (Family::F1, _) => {
                let address = self.registers.get(F1_AR);
                (address - address % self.page_bytes, self.page_bytes)
            }
            (Family::F4, number) => f4_sector(number),
        };
        let erased = start.max(self.region.start)..(start + len).min(self.region.end);
        ensure!(!erased.is_empty(), "the flash erases {start:#x}, which holds no saves");
        let offset = (erased.start - self.region.start) as usize;
        (self.pages.erase(offset..offset + erased.len()))
            .map_err(|error| anyhow!("the flash rejects an erase: {error:?}"))
    }
}

/// A sector's address and size (RM0090 table 6). The second bank's numbers start at 16.
fn f4_sector(number: u32) -> (u32, u32) {
    let (start_kb, size_kb) = match number % 16 {
        small @ 0..4 => (16 * small, 16),
        4 => (64, 64),
        large => (128 * (large - 4), 128),
    };
    (FLASH_START + (number / 16 * 1024 + start_kb) * 1024, size_kb * 1024)
}
