//! Ports A to G (RM0008 9.2, RM0090 8.4), and what is wired to their pins.

use std::fmt;

use anyhow::{Result, ensure};
use tiltcade_emulator::chips::hal::Output;

use super::{Family, Registers};

const PORTS: usize = 7;

const F1_CRL: u32 = 0x00;
const F1_CRH: u32 = 0x04;
const F1_BRR: u32 = 0x14;

const F4_MODER: u32 = 0x00;
const F4_OTYPER: u32 = 0x04;
const F4_OSPEEDR: u32 = 0x08;
const F4_PUPDR: u32 = 0x0C;
const F4_AFRL: u32 = 0x20;

/// A pin, such as `Pin('B', 8)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pin(pub char, pub u32);

impl Pin {
    fn port(self) -> usize {
        self.0 as usize - 'A' as usize
    }
}

impl fmt::Display for Pin {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "P{}{}", self.0, self.1)
    }
}

/// How a pin is set up. The F1 has no numbers for alternate functions, so there they are 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Analog,
    Floating,
    PullUp,
    PullDown,
    Output,
    OpenDrain,
    Alternate(u32),
    AlternateOpenDrain(u32),
}

/// The connection of a pin.
pub enum Wire {
    /// A chip input, which receives each new level.
    To(Output),
    /// Something that may drive the pin, and the role that the pin needs for it.
    From(Role, Box<dyn Fn() -> Option<bool>>),
    /// A bus line, or another line whose level is read on demand.
    Bus(Role),
}

impl Wire {
    fn role(&self) -> Role {
        match *self {
            Self::To(_) => Role::Output,
            Self::From(role, _) | Self::Bus(role) => role,
        }
    }
}

pub struct Gpio {
    family: Family,
    ports: [Registers; PORTS],
    /// Each wired pin, with the level that it was last driven to.
    wires: Vec<(Pin, Wire, Option<bool>)>,
    /// The port, register offset and value of the last write.
    last_write: (usize, u32, u32),
}

impl Gpio {
    pub fn new(family: Family) -> Self {
        let ports = std::array::from_fn(|port| {
            Registers::new(match (family, port) {
                (Family::F1, _) => &[(F1_CRL, 0x4444_4444), (F1_CRH, 0x4444_4444)],
                (Family::F4, 0) => &[(F4_MODER, 0xA800_0000), (F4_PUPDR, 0x6400_0000)],
                (Family::F4, 1) => &[(F4_MODER, 0x280), (F4_PUPDR, 0x100)],
                (Family::F4, _) => &[],
            })
        });
        Self { family, ports, wires: Vec::new(), last_write: (0, 0, 0) }
    }

    pub fn connect(&mut self, pin: Pin, wire: Wire) {
        self.wires.push((pin, wire, None));
    }

    pub fn read(&self, port: usize, offset: u32) -> u32 {
        if offset != self.idr() {
            return self.ports[port].get(offset);
        }
        let require_peripheral = self.wires.iter().filter(|(pin, ..)| pin.port() == port);
        require_peripheral
            .map(|(pin, wire, _)| u32::from(self.read_level(*pin, wire)) << pin.1)
            .sum()
    }

    /// Whether the last write to any port set or reset `pin`, even to its current level. It returns
    /// true at most once per write.
    pub fn has_just_set(&mut self, pin: Pin) -> bool {
        let (port, offset, value) = std::mem::take(&mut self.last_write);
        (port, offset) == (pin.port(), self.odr() + 4) && value >> pin.1 & 0x1_0001 != 0
    }

    pub fn write(&mut self, port: usize, offset: u32, value: u32) {
        self.last_write = (port, offset, value);
        let (odr, bsrr) = (self.odr(), self.odr() + 4);
        let registers = &mut self.ports[port];
        let levels = registers.get(odr);
        match (self.family, offset) {
            _ if offset == bsrr => registers.set(odr, levels & !(value >> 16) | value & 0xFFFF),
            (Family::F1, F1_BRR) => registers.set(odr, levels & !value),
            _ => registers.set(offset, value),
        }
        for index in 0..self.wires.len() {
            if let (pin, Wire::To(_), last) = self.wires[index]
                && pin.port() == port
                && let Some(level) = self.driven(pin).filter(|&level| Some(level) != last)
                && let (_, Wire::To(output), last) = &mut self.wires[index]
            {
                output.set(level);
                *last = Some(level);
            }
        }
    }

    /// The level of a pin that is an output.
    pub fn driven(&self, pin: Pin) -> Option<bool> {
        (self.role(pin) == Role::Output)
            .then(|| self.ports[pin.port()].is_bit_set(self.odr(), pin.1))
    }

    /// An F4 pin's OSPEEDR field, from 0 for low speed to 3 for very high speed.
    pub fn output_speed(&self, pin: Pin) -> u32 {
        self.ports[pin.port()].field(F4_OSPEEDR, 2 * pin.1, 2)
    }

    /// Fails unless each of these pins is set up as its wire needs.
    pub fn check(&self, pins: &[Pin]) -> Result<()> {
        pins.iter().try_for_each(|&pin| self.check_pin(pin))
    }

    /// Checks every pin. One with no wire must be as it was at reset.
    pub fn check_all(&self) -> Result<()> {
        let mut pins = ('A'..='G').flat_map(|port| (0..16).map(move |number| Pin(port, number)));
        pins.try_for_each(|pin| self.check_pin(pin))
    }

    fn check_pin(&self, pin: Pin) -> Result<()> {
        let wire = self
            .wires
            .iter()
            .find(|require_peripheral| require_peripheral.0 == pin)
            .map(|require_peripheral| require_peripheral.1.role());
        let expected = wire.unwrap_or_else(|| Self::new(self.family).role(pin));
        let role = self.role(pin);
        ensure!(role == expected, "{pin} is set up as {role:?}, but the board needs {expected:?}");
        Ok(())
    }

    fn read_level(&self, pin: Pin, wire: &Wire) -> bool {
        let outside = if let Wire::From(_, level) = wire { level() } else { None };
        self.driven(pin).or(outside).unwrap_or(self.role(pin) != Role::PullDown)
    }

    fn role(&self, pin: Pin) -> Role {
        let (port, number) = (&self.ports[pin.port()], pin.1);
        let nibble = |first| port.field(first + number / 8 * 4, number % 8 * 4, 4);
        if self.family == Family::F1 {
            return match (nibble(F1_CRL) >> 2, nibble(F1_CRL) & 0b11) {
                (0, 0) => Role::Analog,
                (2, 0) if port.is_bit_set(self.odr(), number) => Role::PullUp,
                (2, 0) => Role::PullDown,
                (_, 0) => Role::Floating,
                (0, _) => Role::Output,
                (1, _) => Role::OpenDrain,
                (2, _) => Role::Alternate(0),
                _ => Role::AlternateOpenDrain(0),
            };
        }
        let pair = |register| port.field(register, 2 * number, 2);
        match (pair(F4_MODER), port.is_bit_set(F4_OTYPER, number), pair(F4_PUPDR)) {
            (0, _, 1) => Role::PullUp,
            (0, _, 2) => Role::PullDown,
            (0, ..) => Role::Floating,
            (1, false, _) => Role::Output,
            (1, true, _) => Role::OpenDrain,
            (2, false, _) => Role::Alternate(nibble(F4_AFRL)),
            (2, true, _) => Role::AlternateOpenDrain(nibble(F4_AFRL)),
            _ => Role::Analog,
        }
    }

    fn idr(&self) -> u32 {
        if self.family == Family::F1 { 0x08 } else { 0x10 }
    }

    fn odr(&self) -> u32 {
        self.idr() + 4
    }
}
