//! SPI5 of the F429, as a master (RM0090 28.5).

use anyhow::{Result, bail, ensure};
use tiltcade_emulator::chips::{SpiChip, hal::Shared};

use super::{Core, Pin, Registers};

const CR1: u32 = 0x00;
const SR: u32 = 0x08;
const DR: u32 = 0x0C;
const BAUD_RATE: u32 = 0b111 << 3;
/// MSTR, SPE, SSI and SSM. All else is clear for mode 0 and bytes with their top bit first.
const MASTER_IN_MODE_0: u32 = 1 << 2 | 1 << 6 | 1 << 8 | 1 << 9;
const TXE: u32 = 1 << 1;
/// The maximum SPI clock of the ILI9341 and the L3GD20.
const MAX_HZ: u32 = 10_000_000;
/// The highest APB clock at which the last bit is received correctly, by the OSPEEDR field of the
/// SCK pin (ES0206, "Corrupted last bit of data and/or CRC").
const MAX_APB_HZ: [u32; 4] = [25_000_000, 75_000_000, 84_000_000, 84_000_000];

pub struct Spi {
    /// SCK, MISO and MOSI.
    pins: [Pin; 3],
    /// Each with its chip select.
    chips: Vec<(Pin, Shared<dyn SpiChip>)>,
    registers: Registers,
    unread: Option<u8>,
}

impl Spi {
    pub fn new(pins: [Pin; 3], chips: Vec<(Pin, Shared<dyn SpiChip>)>) -> Self {
        Self { pins, chips, registers: Registers::default(), unread: None }
    }

    pub fn read(&mut self, offset: u32) -> u32 {
        match offset {
            SR => TXE | u32::from(self.unread.is_some()),
            DR => self.unread.take().unwrap_or(0).into(),
            _ => self.registers.get(offset),
        }
    }

    pub fn write(&mut self, core: &Core, offset: u32, value: u32) -> Result<()> {
        if offset != DR {
            self.registers.set(offset, value);
            return Ok(());
        }
        let control = self.registers.get(CR1);
        let hz = core.clocks.apb_hz(2) >> (self.registers.field(CR1, 3, 3) + 1);
        ensure!(control & !BAUD_RATE == MASTER_IN_MODE_0, "SPI5 sends with CR1 = {control:#x}");
        ensure!(hz <= MAX_HZ, "SPI5 runs at {hz} Hz");
        ensure!(self.unread.is_none(), "SPI5 overruns");
        core.gpio.check(&self.pins)?;
        let (speed, apb_hz) = (core.gpio.output_speed(self.pins[0]), core.clocks.apb_hz(2));
        ensure!(
            apb_hz <= MAX_APB_HZ[speed as usize],
            "SPI5's SCK pin has OSPEEDR = {speed}, which is too slow for APB2 at {apb_hz} Hz"
        );
        self.chips.iter().try_for_each(|&(select, _)| core.gpio.check(&[select]))?;
        let mut selected = self.chips.iter().filter(|chip| core.gpio.driven(chip.0) == Some(false));
        let (Some((_, chip)), None) = (selected.next(), selected.next()) else {
            bail!("SPI5 sends without exactly one chip select low");
        };
        self.unread = Some(chip.borrow_mut().exchange(value as u8));
        core.record_bus_time(8, hz);
        Ok(())
    }
}
