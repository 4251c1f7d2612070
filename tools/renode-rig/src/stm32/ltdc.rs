//! The LTDC of the F429 (RM0090 16.7), with one layer.

use std::ops::Range;

use anyhow::{Result, ensure};

use super::{Core, Registers};

const SRCR: u32 = 0x24;
const GCR: u32 = 0x18;
/// Registers from this offset are shadowed: a write takes effect at the next reload.
const LAYERS: u32 = 0x84;
const L1CACR: u32 = 0x98;
const L1CFBAR: u32 = 0xAC;
/// The LTDC cannot reach the core-coupled memory.
const SRAM: Range<u32> = 0x2000_0000..0x2003_0000;
const FRAME_BYTES: u32 = 240 * 320 * 2;
const PIXEL_HZ: u32 = 6_000_000;

/// What ST's board support package leaves in the registers, for an RGB565 frame on the ILI9341.
const EXPECTED_REGISTERS: [(&str, u32, u32); 12] = [
    ("SSCR", 0x08, 9 << 16 | 1),
    ("BPCR", 0x0C, 29 << 16 | 3),
    ("AWCR", 0x10, 269 << 16 | 323),
    ("TWCR", 0x14, 279 << 16 | 327),
    ("GCR", GCR, 0x2221),
    ("L1CR", 0x84, 1),
    ("L1WHPCR", 0x88, 269 << 16 | 30),
    ("L1WVPCR", 0x8C, 323 << 16 | 4),
    ("L1PFCR", 0x94, 2),
    ("L1CACR", L1CACR, 255),
    ("L1CFBLR", 0xB0, 480 << 16 | 483),
    ("L1CFBLNR", 0xB4, 320),
];

pub struct Ltdc {
    written: Registers,
    active: Registers,
}

impl Ltdc {
    pub fn new() -> Self {
        let registers = Registers::new(&[(GCR, 0x2220), (L1CACR, 255)]);
        Self { written: registers.clone(), active: registers }
    }

    pub fn read(&self, offset: u32) -> u32 {
        self.active.get(offset)
    }

    pub fn write(&mut self, offset: u32, value: u32) {
        if offset == SRCR {
            if value & 0b11 != 0 {
                self.active = self.written.clone();
            }
            return;
        }
        self.written.set(offset, value);
        if offset < LAYERS {
            self.active.set(offset, value);
        }
    }

    /// The memory that is being scanned out, if the video suits the panel.
    pub fn frame(&self, core: &Core) -> Result<Range<u32>> {
        for (name, offset, expected) in EXPECTED_REGISTERS {
            let value = self.active.get(offset);
            ensure!(value == expected, "the LTDC's {name} is {value:#x}, not {expected:#x}");
        }
        let (hz, start) = (core.clocks.pixel_hz(), self.active.get(L1CFBAR));
        ensure!(hz == PIXEL_HZ, "the pixel clock runs at {hz} Hz");
        let is_accessible = SRAM.contains(&start) && start + FRAME_BYTES <= SRAM.end;
        ensure!(
            is_accessible,
            "the frame at {start:#x} is outside the SRAM that the LTDC can read"
        );
        Ok(start..start + FRAME_BYTES)
    }
}
