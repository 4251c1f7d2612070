//! The FSMC of the F103 (RM0008 21.5.6), with a panel on NE4 whose register select is A10.

use anyhow::{Result, ensure};
use tiltcade_emulator::chips::Tft;

use super::{Block, Core, Pin, Registers};

const BCR4: u32 = 0x18;
const BTR4: u32 = 0x1C;
const BWTR4: u32 = 0x11C;
/// WREN, MWID, MTYP, MUXEN and MBKEN.
const KIND: u32 = 0x103F;
const WRITABLE_16_BIT_SRAM: u32 = 0x1011;
const EXTMOD: u32 = 14;
/// A10 is this bit of an address on a 16-bit bus.
const IS_DATA: u32 = 1 << 11;
/// The ILI9341's and the ST7789's shortest write cycle, and their cycle for reading a register.
const WRITE_NANOS: u64 = 66;
const READ_NANOS: u64 = 160;

pub struct Fsmc {
    pub(super) registers: Registers,
    panel: Tft,
    /// The duration of a write, which is recomputed at each command.
    write_nanos: u64,
}

impl Fsmc {
    /// NE4, A10, NOE, NWE and D0 to D15, from the datasheet's pin table.
    pub fn pins() -> Vec<Pin> {
        let on = |port, numbers: &[u32]| numbers.iter().map(|&number| Pin(port, number)).collect();
        let ports: [Vec<Pin>; 3] = [
            on('G', &[0, 12]),
            on('D', &[0, 1, 4, 5, 8, 9, 10, 14, 15]),
            on('E', &[7, 8, 9, 10, 11, 12, 13, 14, 15]),
        ];
        ports.concat()
    }

    pub fn new(panel: Tft) -> Self {
        let registers =
            Registers::new(&[(BCR4, 0x30D2), (BTR4, 0x0FFF_FFFF), (BWTR4, 0x0FFF_FFFF)]);
        Self { registers, panel, write_nanos: 0 }
    }

    pub fn contains_address(address: u32) -> bool {
        (0x6C00_0000..0x7000_0000).contains(&address)
    }

    pub fn fetch(&mut self, core: &Core, address: u32) -> Result<u32> {
        self.check(core)?;
        let nanos = self.access_nanos(core, BTR4);
        ensure!(nanos >= READ_NANOS, "the FSMC reads in {nanos} ns");
        ensure!(address & IS_DATA != 0, "the panel is read with its register select low");
        Ok(self.panel.read().into())
    }

    pub fn store(&mut self, core: &Core, address: u32, size: u32, value: u32) -> Result<()> {
        ensure!(size == 2, "{size} bytes are written to the panel's 16-bit bus");
        if address & IS_DATA == 0 {
            self.check(core)?;
            let timing = if self.registers.is_bit_set(BCR4, EXTMOD) { BWTR4 } else { BTR4 };
            self.write_nanos = self.access_nanos(core, timing);
            ensure!(self.write_nanos >= WRITE_NANOS, "the FSMC writes in {} ns", self.write_nanos);
            self.panel.command(value as u8);
        } else {
            self.panel.write_words(&[value as u16]);
        }
        core.context.update_counters(|counters| counters.bus_nanos += self.write_nanos);
        Ok(())
    }

    fn check(&self, core: &Core) -> Result<()> {
        ensure!(core.clocks.is_on(Block::Fsmc), "Fsmc is used while its clock is off");
        let control = self.registers.get(BCR4);
        ensure!(
            control & KIND == WRITABLE_16_BIT_SRAM,
            "the FSMC is used with BCR4 = {control:#x}"
        );
        core.gpio.check(&Self::pins())
    }

    /// The address phase and the data phase last ADDSET + 1 and DATAST + 1 cycles of `timing`.
    fn access_nanos(&self, core: &Core, timing: u32) -> u64 {
        let cycles = self.registers.field(timing, 0, 4) + self.registers.field(timing, 8, 8) + 2;
        (u64::from(cycles) * 1_000_000_000).div_ceil(core.clocks.core_hz().into())
    }
}
