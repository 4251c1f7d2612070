//! The accelerometer of Bosch's BMI270, on I2C.

use std::rc::Rc;

use tiltcade_firmware::spec::Mounting;

use super::{
    MILLISECOND, Registers, SimulationContext, bus::RegisterFile, context::Sampler,
    motion::ProofMass,
};

const ADDRESS: u8 = 0x68;

const CHIP_ID: u16 = 0x00;
const STATUS: u16 = 0x03;
const ACC_X_LSB: u16 = 0x0C;
const ACC_Z_MSB: u16 = 0x11;
const INTERNAL_STATUS: u16 = 0x21;
const ACC_CONF: u16 = 0x40;
const ACC_RANGE: u16 = 0x41;
const INIT_CTRL: u16 = 0x59;
const INIT_ADDR_0: u16 = 0x5B;
const INIT_ADDR_1: u16 = 0x5C;
const INIT_DATA: u16 = 0x5E;
const PWR_CONF: u16 = 0x7C;
const PWR_CTRL: u16 = 0x7D;
const CMD: u16 = 0x7E;

const ACC_READY: u8 = 0x80;
const CMD_READY: u8 = 0x10;
const INIT_OK: u8 = 1;
const INIT_ERROR: u8 = 2;
const POWER_SAVE: u8 = 0x01;
const ACC_ENABLE: u8 = 0x04;
const SOFT_RESET: u8 = 0xB6;

const RESET_TIME: u64 = 2 * MILLISECOND;
const WAKE_TIME: u64 = 450_000;
const INIT_TIME: u64 = 20 * MILLISECOND;

/// The length and checksum of Bosch's standard and "maximum FIFO" configuration files. The checksum
/// is the sum of each byte times its 1-based index.
const CONFIGURATIONS: [(usize, u64); 2] = [(8192, 2_921_753_870), (328, 5_037_269)];
// In millionths of gravity.
const MAX_OFFSET: [i32; 3] = [20_000; 3];
const NOISE_PER_ROOT_HERTZ: i32 = 160;

/// The state that a reset clears.
#[derive(Debug)]
struct State {
    registers: RegisterFile,
    ready_at: u64,
    awake_at: u64,
    configuration: Vec<u8>,
    upload_index: usize,
    init_status: u8,
    init_done_at: u64,
    output: Option<[i16; 3]>,
}

impl State {
    fn new(ready_at: u64) -> Self {
        let defaults = [(CHIP_ID, 0x24), (ACC_CONF, 0xA8), (ACC_RANGE, 0x02), (PWR_CONF, 0x03)];
        Self {
            registers: RegisterFile::new(&defaults),
            ready_at,
            awake_at: u64::MAX,
            configuration: Vec::new(),
            upload_index: 0,
            init_status: 0,
            init_done_at: 0,
            output: None,
        }
    }

    fn upload(&mut self, byte: u8) {
        if self.configuration.len() <= self.upload_index {
            self.configuration.resize(self.upload_index + 1, 0);
        }
        self.configuration[self.upload_index] = byte;
        self.upload_index += 1;
    }

    fn has_known_configuration(&self) -> bool {
        let sum =
            (1..).zip(&self.configuration).map(|(position, &byte)| position * u64::from(byte));
        CONFIGURATIONS.contains(&(self.configuration.len(), sum.sum()))
    }
}

/// A BMI270. It produces no samples until a configuration file is uploaded.
#[derive(Debug)]
pub struct Bmi270 {
    context: Rc<SimulationContext>,
    mass: ProofMass,
    sampler: Sampler,
    state: State,
}

impl Bmi270 {
    /// Creates a chip in its power-on state.
    pub fn new(context: &Rc<SimulationContext>, mounting: Mounting) -> Self {
        Self {
            context: context.clone(),
            mass: ProofMass::new(context, mounting, MAX_OFFSET, NOISE_PER_ROOT_HERTZ),
            sampler: Sampler::default(),
            state: State::new(0),
        }
    }

    fn internal_status(&self) -> u8 {
        if self.context.now() >= self.state.init_done_at { self.state.init_status } else { 0 }
    }
}

impl Registers for Bmi270 {
    fn acknowledges_address(&mut self, address: u8) -> bool {
        if self.context.faults().no_motion_chip {
            self.state = State::new(0);
            return false;
        }
        let registers = &self.state.registers;
        let is_running =
            self.internal_status() == INIT_OK && registers.is_any_bit_set(PWR_CTRL, ACC_ENABLE);
        if self.sampler.poll_tick(&self.context).is_some() && is_running {
            let counts_per_g = 16_384 >> (registers.get(ACC_RANGE) & 3);
            // Rate 8 is 100 Hz, each step doubles it, and the filter passes 0.4 of it.
            let bandwidth = (40 << (registers.get(ACC_CONF) & 0x0F)) >> 8;
            self.state.output = Some(self.mass.sample(&self.context, counts_per_g, bandwidth));
        }
        address == ADDRESS && self.context.now() >= self.state.ready_at
    }

    fn get(&mut self, register: u16) -> u8 {
        match register {
            STATUS => CMD_READY | self.state.output.map_or(0, |_| ACC_READY),
            INTERNAL_STATUS => self.internal_status(),
            ACC_X_LSB..=ACC_Z_MSB => {
                let index = usize::from(register - ACC_X_LSB);
                self.state.output.unwrap_or_default()[index / 2].to_le_bytes()[index % 2]
            }
            _ => self.state.registers.get(register),
        }
    }

    fn set(&mut self, register: u16, value: u8) {
        let (state, now) = (&mut self.state, self.context.now());
        if register >= ACC_CONF {
            state.registers.set(register, value);
        }
        match register {
            CMD if value == SOFT_RESET => *state = State::new(now + RESET_TIME),
            PWR_CONF if value & POWER_SAVE != 0 => state.awake_at = u64::MAX,
            PWR_CONF => state.awake_at = state.awake_at.min(now + WAKE_TIME),
            INIT_ADDR_0 | INIT_ADDR_1 => {
                let [low, high] = [INIT_ADDR_0, INIT_ADDR_1].map(|half| state.registers.get(half));
                state.upload_index = 2 * (usize::from(high) << 4 | usize::from(low & 0x0F));
            }
            INIT_DATA if now >= state.awake_at && !state.registers.is_any_bit_set(INIT_CTRL, 1) => {
                state.upload(value);
            }
            INIT_CTRL if value == 1 => {
                state.init_status =
                    if state.has_known_configuration() { INIT_OK } else { INIT_ERROR };
                state.init_done_at = now + INIT_TIME;
            }
            _ => {}
        }
    }

    fn next_register(register: u16) -> u16 {
        if register == INIT_DATA { register } else { register.wrapping_add(1) }
    }
}
