//! An SPI bus whose devices run at different clocks.

use core::cell::RefCell;

use embedded_hal::delay::DelayNs;
use embedded_hal::spi::{ErrorType, Operation, SpiBus, SpiDevice};
use esp_hal::Blocking;
use esp_hal::delay::Delay;
use esp_hal::gpio::Output;
use esp_hal::spi::Error;
use esp_hal::spi::master::{Config, Instance, Spi};
use esp_hal::time::Rate;

use crate::gpio::{create_input, create_output, steal_pin};
use crate::pins;

pub struct Bus {
    spi: Spi<'static, Blocking>,
    hz: u32,
}

impl Bus {
    pub fn new(peripheral: impl Instance + 'static, pins: pins::Bus) -> RefCell<Self> {
        // Pulled up, MISO reads all ones when no touch controller is wired.
        let spi = Spi::new(peripheral, Config::default())
            .expect("the default SPI configuration is valid")
            .with_sck(steal_pin(pins.sck))
            .with_mosi(steal_pin(pins.mosi))
            .with_miso(create_input(pins.miso));
        RefCell::new(Self { spi, hz: 0 })
    }

    fn run_operations(
        &mut self,
        hz: u32,
        operations: &mut [Operation<'_, u8>],
    ) -> Result<(), Error> {
        // Computing the dividers takes longer than a short transfer.
        if self.hz != hz {
            let config = Config::default().with_frequency(Rate::from_hz(hz));
            self.spi.apply_config(&config).map_err(|_| Error::Unsupported)?;
            self.hz = hz;
        }
        let spi = &mut self.spi;
        for operation in operations {
            match operation {
                Operation::Read(read) => SpiBus::read(spi, read)?,
                Operation::Write(write) => SpiBus::write(spi, write)?,
                Operation::Transfer(read, write) => SpiBus::transfer(spi, read, write)?,
                Operation::TransferInPlace(bytes) => spi.transfer_in_place(bytes)?,
                Operation::DelayNs(nanos) => {
                    spi.flush()?;
                    Delay::new().delay_ns(*nanos);
                }
            }
        }
        spi.flush()
    }
}

pub struct Device {
    bus: &'static RefCell<Bus>,
    select: Output<'static>,
    hz: u32,
}

impl Device {
    pub fn new(bus: &'static RefCell<Bus>, select: u8, hz: u32) -> Self {
        Self { bus, select: create_output(select, true), hz }
    }
}

impl ErrorType for Device {
    type Error = Error;
}

impl SpiDevice for Device {
    fn transaction(&mut self, operations: &mut [Operation<'_, u8>]) -> Result<(), Error> {
        self.select.set_low();
        let result = self.bus.borrow_mut().run_operations(self.hz, operations);
        self.select.set_high();
        result
    }
}
