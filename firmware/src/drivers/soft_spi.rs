//! SPI in mode 0 on any four pins, at up to 1 MHz.

use embedded_hal::{
    delay::DelayNs,
    digital::{InputPin, OutputPin},
    spi::{ErrorKind, ErrorType, Operation, SpiDevice},
};

const HALF_PERIOD_NS: u32 = 500;

/// A bit-banged bus with one chip on it.
pub struct SoftSpi<O, I, D> {
    clock: O,
    mosi: O,
    select: O,
    miso: I,
    delay: D,
}

impl<O: OutputPin, I: InputPin, D: DelayNs> SoftSpi<O, I, D> {
    /// Takes the pins, and deasserts chip select.
    pub fn new(mut clock: O, mosi: O, mut select: O, miso: I, delay: D) -> Self {
        select.set_high().ok();
        clock.set_low().ok();
        Self { clock, mosi, select, miso, delay }
    }

    fn exchange_byte(&mut self, mut byte: u8) -> Option<u8> {
        for _ in 0..8 {
            self.mosi.set_state((byte & 0x80 != 0).into()).ok()?;
            self.delay.delay_ns(HALF_PERIOD_NS);
            self.clock.set_high().ok()?;
            byte = byte << 1 | u8::from(self.miso.is_high().ok()?);
            self.delay.delay_ns(HALF_PERIOD_NS);
            self.clock.set_low().ok()?;
        }
        Some(byte)
    }

    fn transfer_bytes(&mut self, read: &mut [u8], write: &[u8]) -> Option<()> {
        for index in 0..read.len().max(write.len()) {
            let received = self.exchange_byte(write.get(index).copied().unwrap_or(0))?;
            if let Some(byte) = read.get_mut(index) {
                *byte = received;
            }
        }
        Some(())
    }

    fn run_operation(&mut self, operation: &mut Operation<'_, u8>) -> Option<()> {
        match operation {
            Operation::Read(read) => self.transfer_bytes(read, &[])?,
            Operation::Write(write) => self.transfer_bytes(&mut [], write)?,
            Operation::Transfer(read, write) => self.transfer_bytes(read, write)?,
            Operation::TransferInPlace(bytes) => {
                for byte in bytes.iter_mut() {
                    *byte = self.exchange_byte(*byte)?;
                }
            }
            Operation::DelayNs(nanos) => self.delay.delay_ns(*nanos),
        }
        Some(())
    }
}

impl<O, I, D> ErrorType for SoftSpi<O, I, D> {
    type Error = ErrorKind;
}

impl<O: OutputPin, I: InputPin, D: DelayNs> SpiDevice for SoftSpi<O, I, D> {
    fn transaction(&mut self, operations: &mut [Operation<'_, u8>]) -> Result<(), ErrorKind> {
        self.select.set_low().map_err(|_| ErrorKind::ChipSelectFault)?;
        let result = operations.iter_mut().try_for_each(|operation| self.run_operation(operation));
        self.select.set_high().map_err(|_| ErrorKind::ChipSelectFault)?;
        result.ok_or(ErrorKind::Other)
    }
}
