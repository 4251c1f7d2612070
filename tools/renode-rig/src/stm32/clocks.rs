//! The RCC (RM0008 7.3, RM0090 6.3), on a board with an 8 MHz crystal.

use anyhow::{Result, ensure};

use super::{Block, Family, Registers};

const MHZ: u32 = 1_000_000;
const CRYSTAL_HZ: u32 = 8 * MHZ;

const CR: u32 = 0x00;
// Bits of CR. Each oscillator's ready flag is the next bit up.
const HSI_ON: u32 = 0;
const HSE_ON: u32 = 16;
const PLL_ON: u32 = 24;
const PLLSAI_ON: u32 = 28;
const ALL_ON: u32 = 1 << HSI_ON | 1 << HSE_ON | 1 << PLL_ON | 1 << PLLSAI_ON;

const F1_CFGR: u32 = 0x04;
const F1_AHBENR: u32 = 0x14;
const F1_APB2ENR: u32 = 0x18;
const F1_APB1ENR: u32 = 0x1C;

/// PLLSRC, PLLXTPRE and PLLMUL, in the F1's CFGR.
const F1_PLL_FIELDS: u32 = 0x3F << 16;
/// The SW field of CFGR with the PLL selected.
const SW_PLL: u32 = 0b10;

const F4_PLLCFGR: u32 = 0x04;
const F4_CFGR: u32 = 0x08;
const F4_AHB1ENR: u32 = 0x30;
const F4_AHB2ENR: u32 = 0x34;
const F4_APB1ENR: u32 = 0x40;
const F4_APB2ENR: u32 = 0x44;
const F4_PLLSAICFGR: u32 = 0x88;
const F4_DCKCFGR: u32 = 0x8C;

pub struct Clocks {
    family: Family,
    registers: Registers,
}

impl Clocks {
    pub fn new(family: Family) -> Self {
        let registers = Registers::new(match family {
            Family::F1 => &[(CR, 0x83), (F1_AHBENR, 0x14)],
            Family::F4 => &[(CR, 0x83), (F4_PLLCFGR, 0x2400_3010), (F4_PLLSAICFGR, 0x2400_3000)],
        });
        Self { family, registers }
    }

    /// An F1 whose serial bootloader has left it running from the PLL, at HSI / 2 * 6 = 24 MHz.
    pub fn after_f1_bootloader() -> Self {
        let mut clocks = Self::new(Family::F1);
        clocks.registers.set(CR, clocks.registers.get(CR) | 1 << PLL_ON);
        clocks.registers.set(F1_CFGR, (6 - 2) << 18 | SW_PLL);
        clocks
    }

    /// Oscillator start-up and clock switches complete immediately.
    pub fn read(&self, offset: u32) -> u32 {
        let value = self.registers.get(offset);
        match offset {
            CR => value & !(ALL_ON << 1) | (value & ALL_ON) << 1,
            _ if offset == self.cfgr() => value & !0b1100 | (value & 0b11) << 2,
            _ => value,
        }
    }

    pub fn write(&mut self, offset: u32, value: u32) -> Result<()> {
        let read_only = self.read_only_mask(offset);
        self.registers.set(offset, value & !read_only | self.registers.get(offset) & read_only);
        let (core, apb1, apb2) = (self.core_hz(), self.apb_hz(1), self.apb_hz(2));
        // The F429 needs its over-drive for more.
        let top = if self.family == Family::F1 { [72, 36, 72] } else { [168, 42, 84] };
        ensure!(core > 0, "the core is switched to a clock that is off");
        ensure!(
            [core, apb1, apb2].into_iter().zip(top).all(|(hz, top)| hz <= top * MHZ),
            "the core, APB1 and APB2 run at {core}, {apb1} and {apb2} Hz; the maximum is {top:?} MHz"
        );
        Ok(())
    }

    /// A running PLL cannot be configured, and it cannot be stopped while it is the system clock.
    fn read_only_mask(&self, offset: u32) -> u32 {
        match (self.family, offset) {
            _ if !self.registers.is_bit_set(CR, PLL_ON) => 0,
            (_, CR) if self.registers.field(self.cfgr(), 0, 2) == SW_PLL => 1 << PLL_ON,
            (Family::F1, F1_CFGR) => F1_PLL_FIELDS,
            (Family::F4, F4_PLLCFGR) => u32::MAX,
            _ => 0,
        }
    }

    pub(super) fn is_on(&self, block: Block) -> bool {
        let (register, bit) = match (self.family, block) {
            (_, Block::Rcc | Block::Flash | Block::Debug) => return true,
            (Family::F1, Block::Port(port)) => (F1_APB2ENR, 2 + port as u32),
            (Family::F4, Block::Port(port)) => (F4_AHB1ENR, port as u32),
            (Family::F1, Block::I2c(number)) => (F1_APB1ENR, 20 + number),
            (Family::F4, Block::I2c(number)) => (F4_APB1ENR, 20 + number),
            (_, Block::Afio) => (F1_APB2ENR, 0),
            (_, Block::Adc1) => (F1_APB2ENR, 9),
            (_, Block::Fsmc) => (F1_AHBENR, 8),
            (_, Block::Spi5) => (F4_APB2ENR, 20),
            (_, Block::Ltdc) => (F4_APB2ENR, 26),
            (_, Block::Rng) => (F4_AHB2ENR, 6),
        };
        self.registers.is_bit_set(register, bit)
    }

    pub fn core_hz(&self) -> u32 {
        let system = match self.registers.field(self.cfgr(), 0, 2) {
            0 => self.hsi_hz(),
            1 => self.hse_hz(),
            _ => self.gate_frequency(PLL_ON, self.pll_hz()),
        };
        system
            >> match self.registers.field(self.cfgr(), 4, 4) {
                0..8 => 0,
                code @ 8..12 => code - 7,
                code => code - 6,
            }
    }

    /// The clock of APB1 or APB2.
    pub fn apb_hz(&self, bus: u32) -> u32 {
        let low = if self.family == Family::F1 { 5 } else { 7 } + 3 * bus;
        self.core_hz() >> self.registers.field(self.cfgr(), low, 3).saturating_sub(3)
    }

    /// The LTDC's clock.
    pub fn pixel_hz(&self) -> u32 {
        let field = |low, width| self.registers.field(F4_PLLSAICFGR, low, width);
        let divider = field(28, 3) * (2 << self.registers.field(F4_DCKCFGR, 16, 2));
        self.gate_frequency(PLLSAI_ON, self.f4_multiply(field(6, 9), divider))
    }

    fn pll_hz(&self) -> u32 {
        let registers = &self.registers;
        if self.family == Family::F4 {
            let divider = 2 * (registers.field(F4_PLLCFGR, 16, 2) + 1);
            return self.f4_multiply(registers.field(F4_PLLCFGR, 6, 9), divider);
        }
        let input = match registers.is_bit_set(F1_CFGR, 16) {
            true => self.hse_hz() >> registers.field(F1_CFGR, 17, 1),
            false => self.hsi_hz() / 2,
        };
        input * (registers.field(F1_CFGR, 18, 4) + 2).min(16)
    }

    /// Returns the output frequency of an F4 PLL, or 0 if it is configured outside its range.
    fn f4_multiply(&self, factor: u32, divider: u32) -> u32 {
        let source =
            if self.registers.is_bit_set(F4_PLLCFGR, 22) { self.hse_hz() } else { self.hsi_hz() };
        let input = source / self.registers.field(F4_PLLCFGR, 0, 6).max(1);
        let locks =
            (MHZ..=2 * MHZ).contains(&input) && (100..=432).contains(&(input * factor / MHZ));
        if locks { (input * factor).checked_div(divider).unwrap_or(0) } else { 0 }
    }

    fn hsi_hz(&self) -> u32 {
        self.gate_frequency(HSI_ON, if self.family == Family::F1 { 8 * MHZ } else { 16 * MHZ })
    }

    fn hse_hz(&self) -> u32 {
        self.gate_frequency(HSE_ON, CRYSTAL_HZ)
    }

    fn gate_frequency(&self, bit: u32, hz: u32) -> u32 {
        if self.registers.is_bit_set(CR, bit) { hz } else { 0 }
    }

    fn cfgr(&self) -> u32 {
        if self.family == Family::F1 { F1_CFGR } else { F4_CFGR }
    }
}
