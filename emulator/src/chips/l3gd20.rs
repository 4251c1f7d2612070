//! ST's L3GD20 gyroscope on SPI, and the I3G4250D that replaced it.

use std::{collections::VecDeque, rc::Rc};

use tiltcade::TICKS_PER_SECOND;
use tiltcade_firmware::spec::Mounting;

use super::{
    SimulationContext, SpiChip, UNDRIVEN,
    bus::RegisterFile,
    context::{Sampler, TickChange},
    motion::{saturate, transform_to_chip_axes},
    noise::Noise,
};

// The first byte of a transfer.
const READ: u8 = 0x80;
const AUTO_INCREMENT: u8 = 0x40;
const REGISTER: u8 = 0x3F;

const WHO_AM_I: u16 = 0x0F;
const CTRL_REG1: u16 = 0x20;
const CTRL_REG4: u16 = 0x23;
const CTRL_REG5: u16 = 0x24;
const STATUS_REG: u16 = 0x27;
const OUT_X_L: u16 = 0x28;
const OUT_Z_H: u16 = 0x2D;
const FIFO_CTRL_REG: u16 = 0x2E;
const FIFO_SRC_REG: u16 = 0x2F;

const POWER_ON: u8 = 0x08;
const ALL_AXES: u8 = 0x07;
const BIG_ENDIAN: u8 = 0x40;
const FIFO_ENABLE: u8 = 0x40;
const NEW_DATA: u8 = 0x0F;
const FIFO_OVERRUN: u8 = 0x40;
const FIFO_EMPTY: u8 = 0x20;
const FIFO_DEPTH: usize = 32;

/// For each full-scale setting: the sensitivity in microdegrees per second per count, and the
/// typical zero-rate level in millidegrees per second.
const SCALES: [(i64, i32); 4] =
    [(8_750, 10_000), (17_500, 15_000), (70_000, 75_000), (70_000, 75_000)];
/// In thousandths of a degree a second.
const NOISE_PER_ROOT_HERTZ: i32 = 30;

/// The gyroscope part on a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GyroPart {
    /// It samples at 95 Hz and its multiples.
    #[default]
    L3gd20,
    /// It samples at 100 Hz and its multiples.
    I3g4250d,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum FifoMode {
    Bypass,
    StopsWhenFull,
    Stream,
}

/// A gyroscope.
#[derive(Debug)]
pub struct L3gd20 {
    context: Rc<SimulationContext>,
    part: GyroPart,
    mounting: Mounting,
    bias: Noise,
    noise: Noise,
    registers: RegisterFile,
    sampler: Sampler,
    unread: VecDeque<[i16; 3]>,
    output: [i16; 3],
    header: Option<u8>,
}

impl L3gd20 {
    /// Creates a chip in its power-on state, which is power-down mode.
    pub fn new(context: &Rc<SimulationContext>, part: GyroPart, mounting: Mounting) -> Self {
        let id = if part == GyroPart::L3gd20 { 0xD4 } else { 0xD3 };
        Self {
            context: context.clone(),
            part,
            mounting,
            bias: context.derive_noise("gyro bias"),
            noise: context.derive_noise("gyro"),
            registers: RegisterFile::new(&[(WHO_AM_I, id), (CTRL_REG1, ALL_AXES)]),
            sampler: Sampler::default(),
            unread: VecDeque::new(),
            output: [0; 3],
            header: None,
        }
    }

    fn fifo_mode(&self) -> FifoMode {
        match self.registers.get(FIFO_CTRL_REG) >> 5 {
            _ if !self.registers.is_any_bit_set(CTRL_REG5, FIFO_ENABLE) => FifoMode::Bypass,
            1 => FifoMode::StopsWhenFull,
            2 | 3 => FifoMode::Stream,
            _ => FifoMode::Bypass,
        }
    }

    /// Generates this tick's samples. Their rates integrate to the change of pose.
    fn generate_samples(&mut self) {
        let (world, faults) = (self.context.world(), self.context.faults());
        let control = self.registers.get(CTRL_REG1);
        let hertz: i64 = (if self.part == GyroPart::L3gd20 { 95 } else { 100 }) << (control >> 6);
        let (count_size, max_bias) = SCALES[usize::from(self.registers.get(CTRL_REG4) >> 4 & 3)];
        let deviation = NOISE_PER_ROOT_HERTZ * (50 * hertz as i32).isqrt() / 10;

        let ticks = i64::from(TICKS_PER_SECOND);
        let in_second = world.tick.rem_euclid(ticks);
        let samples = (in_second + 1) * hertz / ticks - in_second * hertz / ticks;
        let turn = world.pose - world.last_pose;
        let rate =
            |turn: i32, drift: i32| i64::from(turn) * 10 * hertz / samples + i64::from(drift);
        let rates = [rate(turn.x, faults.gyro_drift.x), rate(turn.y, faults.gyro_drift.y), 0];
        let rates = transform_to_chip_axes(self.mounting, rates);
        let bias = [0, 1, 2].map(|axis| self.bias.at(axis).sample_symmetric(max_bias));

        let noise = self.noise.at(world.tick);
        for sample in 0..samples {
            self.push([0, 1, 2].map(|axis| {
                let error =
                    bias[axis] + noise.at(3 * sample + axis as i64).sample_normal(deviation);
                let rate = (rates[axis] + i64::from(error)) * 1_000;
                match control >> axis & 1 {
                    0 => 0,
                    _ if faults.gyro_saturated => i16::MAX,
                    _ => saturate((rate + count_size / 2).div_euclid(count_size)),
                }
            }));
        }
    }

    fn push(&mut self, sample: [i16; 3]) {
        let is_full = self.unread.len() == FIFO_DEPTH;
        match self.fifo_mode() {
            FifoMode::Bypass => self.unread.clear(),
            FifoMode::StopsWhenFull if is_full => return,
            FifoMode::Stream if is_full => _ = self.unread.pop_front(),
            _ => {}
        }
        self.unread.push_back(sample);
    }

    fn get(&mut self, register: u16) -> u8 {
        let stored = if self.fifo_mode() == FifoMode::Bypass { 0 } else { self.unread.len() };
        match register {
            STATUS_REG if !self.unread.is_empty() => NEW_DATA,
            FIFO_SRC_REG if stored == 0 => FIFO_EMPTY,
            FIFO_SRC_REG if stored == FIFO_DEPTH => FIFO_OVERRUN | (FIFO_DEPTH - 1) as u8,
            FIFO_SRC_REG => stored as u8,
            OUT_X_L..=OUT_Z_H => {
                self.output = *self.unread.front().unwrap_or(&self.output);
                if register == OUT_Z_H {
                    self.unread.pop_front();
                }
                let index = usize::from(register - OUT_X_L);
                let is_big_endian = self.registers.is_any_bit_set(CTRL_REG4, BIG_ENDIAN);
                self.output[index / 2].to_le_bytes()[(index % 2) ^ usize::from(is_big_endian)]
            }
            _ => self.registers.get(register),
        }
    }

    fn set(&mut self, register: u16, value: u8) {
        if matches!(register, CTRL_REG1..=CTRL_REG5 | FIFO_CTRL_REG) {
            self.registers.set(register, value);
        }
        if register == FIFO_CTRL_REG && self.fifo_mode() == FifoMode::Bypass {
            self.unread.clear();
        }
    }
}

impl SpiChip for L3gd20 {
    fn select(&mut self) {
        self.header = None;
        if self.context.faults().no_motion_chip {
            *self = Self::new(&self.context, self.part, self.mounting);
        }
        let Some(step) = self.sampler.poll_tick(&self.context) else { return };
        if step == TickChange::Discontinuous {
            self.unread.clear();
        }
        if self.registers.is_any_bit_set(CTRL_REG1, POWER_ON)
            && self.registers.is_any_bit_set(CTRL_REG1, ALL_AXES)
        {
            self.generate_samples();
        }
    }

    fn exchange(&mut self, byte: u8) -> u8 {
        let Some(header) = self.header.filter(|_| !self.context.faults().no_motion_chip) else {
            self.header = Some(byte);
            return UNDRIVEN;
        };
        let register = u16::from(header & REGISTER);
        if header & AUTO_INCREMENT != 0 {
            // With the FIFO enabled, a burst wraps from OUT_Z_H to OUT_X_L.
            let wraps_around =
                register == OUT_Z_H && self.registers.is_any_bit_set(CTRL_REG5, FIFO_ENABLE);
            let next = if wraps_around { OUT_X_L } else { register + 1 };
            self.header = Some(header & !REGISTER | next as u8 & REGISTER);
        }
        if header & READ != 0 {
            return self.get(register);
        }
        self.set(register, byte);
        UNDRIVEN
    }
}
