//! The I2C master that the F1 and the F4 share (RM0008 26.3.3, RM0090 27.3.3).
//!
//! Every wait has a timeout, after which the bus is reset.

use embedded_hal::delay::DelayNs;
use embedded_hal::i2c::{self, ErrorKind, NoAcknowledgeSource, Operation};
use stm32_metapac::i2c::{I2c as Registers, regs::Sr1, vals};

use crate::family::APB1_MHZ;
use crate::pin::{Mode, Pin};
use crate::timer::Delay;
use crate::wait::wait_until;

/// The alternate function of I2C pins on the F4.
const ALTERNATE_FUNCTION: u8 = 4;

// Flags of SR1.
const START_SENT: u32 = 1 << 0;
const ADDRESS_SENT: u32 = 1 << 1;
const BYTE_FINISHED: u32 = 1 << 2;
const RECEIVED: u32 = 1 << 6;
const TRANSMIT_EMPTY: u32 = 1 << 7;
const NOT_ACKNOWLEDGED: u32 = 1 << 10;

/// One bus. A read must be the last operation of its transaction.
pub struct I2c {
    registers: Registers,
    scl: Pin,
    sda: Pin,
    /// The CCR register: the mode, and the length of a clock pulse.
    clock_control: u16,
}

impl I2c {
    /// Starts a peripheral whose clock is enabled, at `hertz` or a little below.
    #[inline(always)]
    pub fn new(registers: Registers, scl: Pin, sda: Pin, hertz: u32) -> Self {
        const FAST_MODE: u32 = 1 << 15;
        // A period is two counts in standard mode, and three in fast mode.
        let (mode, counts) = if hertz > 100_000 { (FAST_MODE, 3) } else { (0, 2) };
        let clock_control = (mode | (APB1_MHZ * 1_000_000).div_ceil(counts * hertz)) as u16;
        let bus = Self { registers, scl, sda, clock_control };
        bus.reset();
        bus
    }

    fn reset(&self) {
        // A chip that was interrupted in the middle of a byte holds SDA low until it has had its
        // nine clock pulses (UM10204 3.1.16). A stop follows them, which also toggles SDA: until it
        // has toggled, the F1's input filter can be stuck low and keep the bus busy (ST's errata).
        for line in [self.scl, self.sda] {
            line.configure(Mode::OpenDrain).set(true);
        }
        for edge in 0..21 {
            self.scl.set(edge % 2 == 1 || edge == 20);
            self.sda.set(!matches!(edge, 18 | 19));
            Delay.delay_us(5);
        }
        for line in [self.scl, self.sda] {
            line.configure(Mode::PeripheralOpenDrain(ALTERNATE_FUNCTION));
        }

        let registers = self.registers;
        registers.cr1().write(|w| w.set_swrst(true));
        registers.cr1().write(|_| {});
        registers.cr2().write(|w| w.set_freq(APB1_MHZ as u8));
        registers.ccr().write(|w| w.0 = self.clock_control.into());
        let is_fast = registers.ccr().read().f_s() == vals::FS::FAST;
        let rise_ns = if is_fast { 300 } else { 1000 };
        registers.trise().write(|w| w.set_trise((APB1_MHZ * rise_ns / 1000 + 1) as u8));
        registers.cr1().write(|w| w.set_pe(true));
    }

    #[inline(never)]
    fn wait_for_flag(&self, flag: u32) -> Result<(), ErrorKind> {
        let mut status = 0;
        let is_flag_set = wait_until(|| {
            status = self.registers.sr1().read().0;
            status & (flag | NOT_ACKNOWLEDGED) != 0
        });
        match (is_flag_set, status & NOT_ACKNOWLEDGED) {
            (false, _) => Err(ErrorKind::Bus),
            (true, 0) => Ok(()),
            (true, _) => Err(ErrorKind::NoAcknowledge(NoAcknowledgeSource::Unknown)),
        }
    }

    /// Sends a start and an address. The bus then waits until `clear_address_flag`.
    fn send_start(&self, address_byte: u8) -> Result<(), ErrorKind> {
        self.registers.cr1().write(|w| {
            w.set_pe(true);
            w.set_ack(true);
            w.set_start(true);
        });
        self.wait_for_flag(START_SENT)?;
        self.registers.dr().write(|w| w.set_dr(address_byte));
        self.wait_for_flag(ADDRESS_SENT)
    }

    fn clear_address_flag(&self) {
        self.registers.sr2().read();
    }

    fn send_stop(&self) {
        self.registers.cr1().modify(|w| w.set_stop(true));
    }

    fn send_bytes(&self, bytes: &[u8]) -> Result<(), ErrorKind> {
        for &byte in bytes {
            self.wait_for_flag(TRANSMIT_EMPTY)?;
            self.registers.dr().write(|w| w.set_dr(byte));
        }
        if bytes.is_empty() { Ok(()) } else { self.wait_for_flag(BYTE_FINISHED) }
    }

    /// Fills `buffer` and sends a stop. The peripheral runs two bytes ahead, so the last three have
    /// their own sequences (AN2824), which end the transfer while the clock is stretched.
    fn receive(&self, buffer: &mut [u8]) -> Result<(), ErrorKind> {
        let control = self.registers.cr1();
        let length = buffer.len();
        if length == 2 {
            control.modify(|w| w.set_pos(vals::Pos::NEXT));
        }
        if length < 2 {
            control.modify(|w| w.set_ack(false));
        }
        self.clear_address_flag();
        match length {
            0 | 1 => self.send_stop(),
            2 => control.modify(|w| w.set_ack(false)),
            _ => {}
        }
        for (index, byte) in buffer.iter_mut().enumerate() {
            let remaining = length - index;
            self.wait_for_flag(if matches!(remaining, 2 | 3) { BYTE_FINISHED } else { RECEIVED })?;
            match remaining {
                3 => control.modify(|w| w.set_ack(false)),
                2 => self.send_stop(),
                _ => {}
            }
            *byte = self.registers.dr().read().dr();
        }
        Ok(())
    }

    fn run_operations(
        &self,
        address: u8,
        operations: &mut [Operation<'_>],
    ) -> Result<(), ErrorKind> {
        let mut is_writing = false;
        for operation in operations {
            match operation {
                Operation::Write(bytes) => {
                    if !is_writing {
                        self.send_start(address << 1)?;
                        self.clear_address_flag();
                        is_writing = true;
                    }
                    self.send_bytes(bytes)?;
                }
                Operation::Read(buffer) => {
                    self.send_start(address << 1 | 1)?;
                    // The F1 needs some steps of `receive` to finish within one byte time, so ST's
                    // HAL masks interrupts around them. A read is far shorter than a tick, so
                    // masking all of it loses no SysTick interrupt.
                    return cortex_m::interrupt::free(|_| self.receive(buffer));
                }
            }
        }
        if is_writing {
            self.send_stop();
        }
        Ok(())
    }
}

impl i2c::ErrorType for I2c {
    type Error = ErrorKind;
}

impl i2c::I2c for I2c {
    #[inline(never)]
    fn transaction(&mut self, address: u8, operations: &mut [Operation]) -> Result<(), ErrorKind> {
        if operations.iter().rev().skip(1).any(|operation| matches!(operation, Operation::Read(_)))
        {
            return Err(ErrorKind::Other);
        }
        let result = self.run_operations(address, operations);
        if result.is_err() {
            self.registers.sr1().write_value(Sr1(0));
            self.send_stop();
        }
        let has_stopped = wait_until(|| !self.registers.cr1().read().stop());
        if !has_stopped || result == Err(ErrorKind::Bus) {
            self.reset();
        }
        result
    }
}
