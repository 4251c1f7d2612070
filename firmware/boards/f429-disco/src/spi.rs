//! SPI5, which the panel and the gyroscope share (RM0090 28.3).

use core::convert::Infallible;

use embedded_hal::delay::DelayNs;
use embedded_hal::spi::{ErrorType, Operation, SpiDevice};
use tiltcade_firmware::spec::F429_DISCO;
use tiltcade_stm32::pac::spi::vals::{Br, Mstr};
use tiltcade_stm32::pac::{RCC, SPI5};
use tiltcade_stm32::{Delay, Mode, Pin, wait_until};

use crate::pins;

const ALTERNATE_FUNCTION: u8 = 5;
const APB2_HZ: u32 = F429_DISCO.cpu_hz / 2;
const DIVIDER: u32 = APB2_HZ / F429_DISCO.motion.unwrap().bus.hz();

/// Starts the bus in mode 0, and returns a device for each chip select.
pub fn start<const N: usize>(selects: [Pin; N]) -> [Device; N] {
    RCC.apb2enr().modify(|w| w.set_spi5en(true));
    let devices = selects.map(|select| Device { select: select.output(true) });
    for pin in pins::SPI {
        pin.configure(Mode::Peripheral(ALTERNATE_FUNCTION));
    }
    SPI5.cr1().write(|w| {
        w.set_br(Br::from_bits(DIVIDER.ilog2() as u8 - 1));
        w.set_ssm(true);
        w.set_ssi(true);
        w.set_mstr(Mstr::MASTER);
    });
    SPI5.cr1().modify(|w| w.set_spe(true));
    devices
}

fn exchange_byte(byte: u8) -> u8 {
    SPI5.dr().write(|w| w.set_dr(byte.into()));
    wait_until(|| SPI5.sr().read().rxne());
    SPI5.dr().read().dr() as u8
}

fn transfer_bytes(read: &mut [u8], write: &[u8]) {
    for index in 0..read.len().max(write.len()) {
        let received = exchange_byte(write.get(index).copied().unwrap_or(0));
        if let Some(byte) = read.get_mut(index) {
            *byte = received;
        }
    }
}

pub struct Device {
    select: Pin,
}

impl ErrorType for Device {
    type Error = Infallible;
}

impl SpiDevice for Device {
    fn transaction(&mut self, operations: &mut [Operation<'_, u8>]) -> Result<(), Infallible> {
        self.select.set(false);
        for operation in operations {
            match operation {
                Operation::Read(read) => transfer_bytes(read, &[]),
                Operation::Write(write) => transfer_bytes(&mut [], write),
                Operation::Transfer(read, write) => transfer_bytes(read, write),
                Operation::TransferInPlace(bytes) => {
                    bytes.iter_mut().for_each(|byte| *byte = exchange_byte(*byte));
                }
                Operation::DelayNs(nanos) => Delay.delay_ns(*nanos),
            }
        }
        wait_until(|| !SPI5.sr().read().bsy());
        self.select.set(true);
        Ok(())
    }
}
