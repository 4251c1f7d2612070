//! The I2C master of both families (RM0008 26.3.3 and 26.6), with one chip on its bus.
//!
//! A byte is sent when it is written. A byte is received on each read of SR1.

use std::collections::VecDeque;

use anyhow::{Result, bail, ensure};
use tiltcade_emulator::chips::I2cChip;

use super::{Core, Family, Pin, Registers};

const CR1: u32 = 0x00;
const CR2: u32 = 0x04;
const DR: u32 = 0x10;
const SR1: u32 = 0x14;
const SR2: u32 = 0x18;
const CCR: u32 = 0x1C;
const AFIO_MAPR: u32 = 0x04;

// Bits of CR1.
const PE: u32 = 0;
const START: u32 = 8;
const STOP: u32 = 9;
const ACK: u32 = 10;
const POS: u32 = 11;
const SWRST: u32 = 15;

// Flags of SR1.
const SB: u32 = 1 << 0;
const ADDR: u32 = 1 << 1;
const BTF: u32 = 1 << 2;
const RXNE: u32 = 1 << 6;
const TXE: u32 = 1 << 7;
const AF: u32 = 1 << 10;

/// Eight bits and the acknowledgement.
const CLOCKS_PER_BYTE: u32 = 9;
/// The data register and the shift register.
const BYTES_HELD: usize = 2;
const MAX_HZ: u32 = 400_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Idle,
    Started,
    Addressed {
        reads: bool,
    },
    NotAcknowledged,
    Sending {
        has_sent: bool,
    },
    /// With POS set, a byte's acknowledgement is the ACK value from before the byte started.
    Receiving {
        earlier_ack: bool,
    },
    Received,
}

pub struct I2c {
    pub(super) number: u32,
    pins: [Pin; 2],
    /// Whether the pins are the F1's remapped I2C1 pins.
    pub needs_remap: bool,
    chip: Box<dyn I2cChip>,
    registers: Registers,
    phase: Phase,
    unread: VecDeque<u8>,
    hz: u32,
}

impl I2c {
    pub fn new(number: u32, pins: [Pin; 2], chip: impl I2cChip + 'static) -> Self {
        let (chip, (registers, unread)) = (Box::new(chip), Default::default());
        Self {
            number,
            pins,
            needs_remap: false,
            chip,
            registers,
            phase: Phase::Idle,
            unread,
            hz: 0,
        }
    }

    pub fn read(&mut self, core: &Core, offset: u32) -> Result<u32> {
        ensure!(
            core.family != Family::F1 || core.is_primask_set || !self.is_time_critical(offset),
            "I2C{} ends a read with interrupts enabled, at register offset {offset:#x}",
            self.number
        );
        Ok(match (offset, self.phase) {
            (SR1, _) => {
                self.receive(core);
                self.status()
            }
            (SR2, Phase::Addressed { reads }) => {
                self.phase = match reads {
                    true => Phase::Receiving { earlier_ack: self.registers.is_bit_set(CR1, ACK) },
                    false => Phase::Sending { has_sent: false },
                };
                0b011 | u32::from(!reads) << 2
            }
            (DR, _) => match self.unread.pop_front() {
                Some(byte) => byte.into(),
                None => bail!("I2C{} DR is read before a byte is received", self.number),
            },
            _ => self.registers.get(offset),
        })
    }

    pub fn write(&mut self, core: &Core, offset: u32, value: u32) -> Result<()> {
        match offset {
            DR => return self.send(core, value as u8),
            CR1 => self.registers.set(CR1, value & !(1 << START | 1 << STOP)),
            _ => self.registers.set(offset, value),
        }
        let is_requested = |bit: u32| offset == CR1 && value >> bit & 1 == 1;
        if is_requested(SWRST) {
            (self.registers, self.unread) = Default::default();
            self.phase = Phase::Idle;
        } else if is_requested(START) {
            self.start(core)?;
        } else if is_requested(STOP) {
            // The stop condition follows the byte in progress.
            self.receive(core);
            let is_cut_off = matches!(self.phase, Phase::Receiving { .. });
            ensure!(!is_cut_off, "I2C{} stops after a byte that it acknowledged", self.number);
            core.record_bus_time(1, self.hz.max(1));
            self.phase = Phase::Idle;
        }
        Ok(())
    }

    /// Whether ST's F1 HAL reads this register with interrupts masked: SR2 in a transfer of one or
    /// two bytes, and DR for the two bytes before the last.
    fn is_time_critical(&self, offset: u32) -> bool {
        let is_ending = !self.registers.is_bit_set(CR1, ACK) || self.registers.is_bit_set(CR1, POS);
        match offset {
            SR2 => is_ending && self.phase == Phase::Addressed { reads: true },
            DR => is_ending && self.unread.len() == BYTES_HELD,
            _ => false,
        }
    }

    fn start(&mut self, core: &Core) -> Result<()> {
        let (number, registers, apb_hz) = (self.number, &self.registers, core.clocks.apb_hz(1));
        core.gpio.check(&self.pins)?;
        ensure!(
            !self.needs_remap || core.afio.is_bit_set(AFIO_MAPR, 1),
            "I2C{number} is not remapped"
        );
        ensure!(registers.is_bit_set(CR1, PE), "I2C{number} is not enabled");
        ensure!(self.unread.is_empty(), "I2C{number} starts a transfer with unread bytes");
        let megahertz = registers.field(CR2, 0, 6);
        ensure!(
            megahertz * 1_000_000 == apb_hz,
            "I2C{number} has FREQ = {megahertz} MHz, but APB1 runs at {apb_hz} Hz"
        );
        let counts = match registers.field(CCR, 14, 2) {
            0b10 => 3,
            0b11 => 25,
            _ => 2,
        };
        self.hz = apb_hz / (counts * registers.field(CCR, 0, 12)).max(1);
        ensure!(self.hz <= MAX_HZ, "I2C{number} runs at {} Hz", self.hz);
        core.record_bus_time(1, self.hz);
        self.phase = Phase::Started;
        Ok(())
    }

    fn send(&mut self, core: &Core, byte: u8) -> Result<()> {
        self.phase = match self.phase {
            Phase::Started if self.chip.start(byte >> 1) => {
                Phase::Addressed { reads: byte & 1 == 1 }
            }
            Phase::Started => Phase::NotAcknowledged,
            Phase::Sending { .. } => {
                self.chip.write(byte);
                Phase::Sending { has_sent: true }
            }
            phase => bail!("I2C{} DR is written in phase {phase:?}", self.number),
        };
        core.record_bus_time(CLOCKS_PER_BYTE, self.hz);
        Ok(())
    }

    fn receive(&mut self, core: &Core) {
        if let Phase::Receiving { earlier_ack } = self.phase
            && self.unread.len() < BYTES_HELD
        {
            self.unread.push_back(self.chip.read());
            core.record_bus_time(CLOCKS_PER_BYTE, self.hz);
            let ack = self.registers.is_bit_set(CR1, ACK);
            let is_acknowledged =
                if self.registers.is_bit_set(CR1, POS) { earlier_ack } else { ack };
            self.phase = if is_acknowledged {
                Phase::Receiving { earlier_ack: ack }
            } else {
                Phase::Received
            };
        }
    }

    fn status(&self) -> u32 {
        match self.phase {
            Phase::Started => SB,
            Phase::Addressed { .. } => ADDR,
            Phase::NotAcknowledged => AF,
            Phase::Sending { has_sent: false } => TXE,
            Phase::Sending { has_sent: true } => TXE | BTF,
            _ => [0, RXNE, RXNE | BTF][self.unread.len()],
        }
    }
}
