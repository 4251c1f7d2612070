//! SPI and I2C.

use std::{convert::Infallible, mem};

use embedded_hal::{i2c, spi};

use super::{BusCounter, Shared};
use crate::chips::{I2cChip, SpiChip};

/// One chip on an SPI bus, with its chip select.
pub struct Spi<C> {
    bus_counter: BusCounter,
    chip: Shared<C>,
}

impl<C> Spi<C> {
    /// Connects `chip` to the bus.
    pub fn new(bus_counter: BusCounter, chip: Shared<C>) -> Self {
        Self { bus_counter, chip }
    }
}

impl<C> spi::ErrorType for Spi<C> {
    type Error = Infallible;
}

impl<C: SpiChip> spi::SpiDevice for Spi<C> {
    fn transaction(&mut self, operations: &mut [spi::Operation<'_, u8>]) -> Result<(), Infallible> {
        let mut chip = self.chip.borrow_mut();
        chip.select();
        let mut len = 0;
        for operation in operations {
            len += match operation {
                spi::Operation::Write(bytes) => {
                    chip.receive(bytes);
                    bytes.len()
                }
                spi::Operation::Read(response) => transfer(&mut *chip, response, &[]),
                spi::Operation::Transfer(response, bytes) => transfer(&mut *chip, response, bytes),
                spi::Operation::TransferInPlace(bytes) => {
                    bytes.iter_mut().for_each(|byte| *byte = chip.exchange(*byte));
                    bytes.len()
                }
                spi::Operation::DelayNs(nanos) => {
                    self.bus_counter.context.advance_time((*nanos).into());
                    0
                }
            };
        }
        self.bus_counter.record_transfer(len, 8 * len);
        Ok(())
    }
}

/// Exchanges as many bytes as the longer of `response` and `bytes` has, and returns that number.
fn transfer(chip: &mut impl SpiChip, response: &mut [u8], bytes: &[u8]) -> usize {
    for (index, slot) in response.iter_mut().enumerate() {
        *slot = chip.exchange(bytes.get(index).copied().unwrap_or(0));
    }
    bytes.iter().skip(response.len()).for_each(|&byte| _ = chip.exchange(byte));
    response.len().max(bytes.len())
}

/// An I2C bus with its chips.
pub struct I2c {
    bus_counter: BusCounter,
    chips: Vec<Shared<dyn I2cChip>>,
}

impl I2c {
    /// Eight bits and the acknowledgement.
    const CLOCKS_PER_BYTE: usize = 9;

    /// Connects `chips` to the bus.
    pub fn new(bus_counter: BusCounter, chips: Vec<Shared<dyn I2cChip>>) -> Self {
        Self { bus_counter, chips }
    }

    /// Sends a start condition and `address`, and returns the chip that acknowledges.
    fn start(&self, address: u8) -> Result<&Shared<dyn I2cChip>, i2c::ErrorKind> {
        self.bus_counter.record_transfer(1, 1 + Self::CLOCKS_PER_BYTE);
        (self.chips.iter().find(|chip| chip.borrow_mut().start(address)))
            .ok_or(i2c::ErrorKind::NoAcknowledge(i2c::NoAcknowledgeSource::Address))
    }
}

impl i2c::ErrorType for I2c {
    type Error = i2c::ErrorKind;
}

impl i2c::I2c for I2c {
    fn transaction(
        &mut self,
        address: u8,
        operations: &mut [i2c::Operation<'_>],
    ) -> Result<(), i2c::ErrorKind> {
        // The stop condition, which also follows a NACK.
        self.bus_counter.record_transfer(0, 1);
        for run in operations.chunk_by_mut(|a, b| mem::discriminant(a) == mem::discriminant(b)) {
            let mut chip = self.start(address)?.borrow_mut();
            for operation in run {
                let len = match operation {
                    i2c::Operation::Write(bytes) => {
                        bytes.iter().for_each(|&byte| chip.write(byte));
                        bytes.len()
                    }
                    i2c::Operation::Read(response) => {
                        response.fill_with(|| chip.read());
                        response.len()
                    }
                };
                self.bus_counter.record_transfer(len, Self::CLOCKS_PER_BYTE * len);
            }
        }
        Ok(())
    }
}
