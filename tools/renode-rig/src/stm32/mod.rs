//! The peripherals of the STM32F103 (RM0008) and the STM32F429 (RM0090), as far as the boards use
//! them. They fail on accesses that the silicon would silently ignore.

mod clocks;
mod family;
mod flash;
mod fsmc;
mod gpio;
mod i2c;
mod ltdc;
mod registers;
mod spi;
mod system;

use std::rc::Rc;

use anyhow::{Result, bail, ensure};
use tiltcade_emulator::chips::SimulationContext;

pub use self::clocks::Clocks;
use self::family::Block;
pub use self::family::Family;
pub use self::flash::{FLASH_START, FlashController};
pub use self::fsmc::Fsmc;
pub use self::gpio::{Gpio, Pin, Role, Wire};
pub use self::i2c::I2c;
pub use self::ltdc::Ltdc;
use self::registers::Registers;
pub use self::spi::Spi;
use self::system::Core;

/// Each peripheral has this many bytes of addresses.
const BLOCK_BYTES: u32 = 0x400;

const DBGMCU_CR: u32 = 0x04;
const DBG_SLEEP: u32 = 0;

/// A microcontroller without its core and memories, and the chips on its buses.
pub struct Stm32 {
    family: Family,
    pub core: Core,
    pub flash: FlashController,
    pub i2c: Vec<I2c>,
    pub spi: Option<Spi>,
    pub fsmc: Option<Fsmc>,
    pub ltdc: Option<Ltdc>,
    /// The registers of the ADC or the RNG, whichever gives the seed.
    noise_source: Registers,
    noise: u32,
    debug: Registers,
}

impl Stm32 {
    /// Creates an MCU in its reset state, with empty buses. `noise` determines the firmware's seed.
    pub fn new(
        family: Family,
        context: &Rc<SimulationContext>,
        flash: FlashController,
        noise: u32,
    ) -> Self {
        let (clocks, gpio) = (Clocks::new(family), Gpio::new(family));
        let (afio, i2c, noise_source, debug) = Default::default();
        let core =
            Core { family, is_primask_set: false, context: context.clone(), clocks, gpio, afio };
        Self {
            family,
            core,
            flash,
            i2c,
            spi: None,
            fsmc: None,
            ltdc: None,
            noise_source,
            noise,
            debug,
        }
    }

    /// Fails unless a probe can attach during this sleep. It then clears DBGMCU_CR, as probe-rs
    /// does when it detaches, which can be during any sleep.
    pub fn enter_sleep(&mut self) -> Result<()> {
        ensure!(
            self.debug.is_bit_set(DBGMCU_CR, DBG_SLEEP),
            "the core sleeps with DBG_SLEEP clear"
        );
        self.debug.set(DBGMCU_CR, 0);
        Ok(())
    }

    pub fn read(&mut self, address: u32, size: u32) -> Result<u32> {
        if self.flash.contains_address(address) {
            return Ok(self.flash.fetch(address, size));
        }
        if let Some(fsmc) = self.fsmc.as_mut().filter(|_| Fsmc::contains_address(address)) {
            return fsmc.fetch(&self.core, address);
        }
        let (block, offset) = self.decode(address)?;
        let core = &self.core;
        Ok(match block {
            Block::Rcc => core.clocks.read(offset),
            Block::Flash => self.flash.read(offset),
            Block::Port(port) => core.gpio.read(port, offset),
            Block::I2c(number) => {
                require_peripheral(block, self.i2c.iter_mut().find(|bus| bus.number == number))?
                    .read(core, offset)?
            }
            Block::Spi5 => require_peripheral(block, self.spi.as_mut())?.read(offset),
            Block::Fsmc => require_peripheral(block, self.fsmc.as_mut())?.registers.get(offset),
            Block::Ltdc => require_peripheral(block, self.ltdc.as_mut())?.read(offset),
            Block::Afio => core.afio.get(offset),
            Block::Adc1 | Block::Rng => self.read_noise(block, offset),
            Block::Debug => self.debug.get(offset),
        })
    }

    pub fn write(&mut self, address: u32, size: u32, value: u32) -> Result<()> {
        if self.flash.contains_address(address) {
            return self.flash.program(address, size, value);
        }
        if let Some(fsmc) = self.fsmc.as_mut().filter(|_| Fsmc::contains_address(address)) {
            return fsmc.store(&self.core, address, size, value);
        }
        let (block, offset) = self.decode(address)?;
        let core = &mut self.core;
        match block {
            Block::Rcc => core.clocks.write(offset, value)?,
            Block::Flash => self.flash.write(offset, value)?,
            Block::Port(port) => core.gpio.write(port, offset, value),
            Block::I2c(number) => {
                require_peripheral(block, self.i2c.iter_mut().find(|bus| bus.number == number))?
                    .write(core, offset, value)?
            }
            Block::Spi5 => {
                require_peripheral(block, self.spi.as_mut())?.write(core, offset, value)?
            }
            Block::Fsmc => {
                require_peripheral(block, self.fsmc.as_mut())?.registers.set(offset, value)
            }
            Block::Ltdc => require_peripheral(block, self.ltdc.as_mut())?.write(offset, value),
            Block::Afio => core.afio.set(offset, value),
            Block::Adc1 | Block::Rng => self.noise_source.set(offset, value),
            Block::Debug => self.debug.set(offset, value),
        }
        if matches!(block, Block::Rcc | Block::Flash) {
            self.flash.check_wait_states(self.core.clocks.core_hz())?;
        }
        Ok(())
    }

    /// Finds a register's peripheral, whose clock must be on.
    fn decode(&self, address: u32) -> Result<(Block, u32)> {
        let (base, offset) = (address - address % BLOCK_BYTES, address % BLOCK_BYTES);
        let index = |first: u32| (base - first) / BLOCK_BYTES;
        let block = match (self.family, base) {
            (Family::F1, 0x4002_1000) | (Family::F4, 0x4002_3800) => Block::Rcc,
            (Family::F1, 0x4002_2000) | (Family::F4, 0x4002_3C00) => Block::Flash,
            (Family::F1, 0x4001_0800..=0x4001_2000) => Block::Port(index(0x4001_0800) as usize),
            (Family::F4, 0x4002_0000..=0x4002_1800) => Block::Port(index(0x4002_0000) as usize),
            (_, 0x4000_5400..=0x4000_5C00) => Block::I2c(index(0x4000_5400) + 1),
            (Family::F1, 0x4001_0000) => Block::Afio,
            (Family::F1, 0x4001_2400) => Block::Adc1,
            (Family::F1, 0xA000_0000) => Block::Fsmc,
            (Family::F4, 0x4001_5000) => Block::Spi5,
            (Family::F4, 0x4001_6800) => Block::Ltdc,
            (Family::F4, 0x5006_0800) => Block::Rng,
            (_, 0xE004_2000) => Block::Debug,
            _ => bail!("the firmware uses {address:#010x}, where the rig has no peripheral"),
        };
        ensure!(self.core.clocks.is_on(block), "{block:?} is used while its clock is off");
        Ok((block, offset))
    }

    fn read_noise(&mut self, block: Block, offset: u32) -> u32 {
        const ADC_CR2: u32 = 0x08;
        const ADC_DR: u32 = 0x4C;
        const RNG_CR: u32 = 0x00;
        const RNG_SR: u32 = 0x04;
        const RNG_DR: u32 = 0x08;
        self.noise = self.noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        match (block, offset) {
            // Only the lowest bits of a steady voltage vary.
            (Block::Adc1, ADC_DR) if self.noise_source.is_bit_set(ADC_CR2, 0) => {
                1770 + (self.noise >> 30)
            }
            (Block::Rng, RNG_SR) => self.noise_source.is_bit_set(RNG_CR, 2).into(),
            (Block::Rng, RNG_DR) if self.noise_source.is_bit_set(RNG_CR, 2) => self.noise,
            _ => self.noise_source.get(offset),
        }
    }
}

fn require_peripheral<T>(block: Block, peripheral: Option<T>) -> Result<T> {
    peripheral.ok_or_else(|| anyhow::anyhow!("{block:?} is used, but nothing is wired to it"))
}
