//! The accelerometer of InvenSense's MPU-6050, on I2C.

use std::rc::Rc;

use tiltcade_firmware::spec::Mounting;

use super::{Registers, SimulationContext, bus::RegisterFile, context::Sampler, motion::ProofMass};

const ADDRESS: u8 = 0x68;

const CONFIG: u16 = 0x1A;
const ACCEL_CONFIG: u16 = 0x1C;
const ACCEL_XOUT_H: u16 = 0x3B;
const ACCEL_ZOUT_L: u16 = 0x40;
const PWR_MGMT_1: u16 = 0x6B;
const PWR_MGMT_2: u16 = 0x6C;
const WHO_AM_I: u16 = 0x75;

const DEVICE_RESET: u8 = 0x80;
const SLEEP: u8 = 0x40;
const ACCEL_STANDBY: u8 = 0x38;

/// For each setting of the low-pass filter.
const BANDWIDTH_HERTZ: [i32; 8] = [260, 184, 94, 44, 21, 10, 5, 260];
// In millionths of gravity.
const MAX_OFFSET: [i32; 3] = [50_000, 50_000, 80_000];
const NOISE_PER_ROOT_HERTZ: i32 = 400;

/// An MPU-6050.
#[derive(Debug)]
pub struct Mpu6050 {
    context: Rc<SimulationContext>,
    mass: ProofMass,
    registers: RegisterFile,
    sampler: Sampler,
    output: [i16; 3],
}

impl Mpu6050 {
    /// Creates a chip in its power-on state, which is sleep mode.
    pub fn new(context: &Rc<SimulationContext>, mounting: Mounting) -> Self {
        Self {
            context: context.clone(),
            mass: ProofMass::new(context, mounting, MAX_OFFSET, NOISE_PER_ROOT_HERTZ),
            registers: Self::defaults(),
            sampler: Sampler::default(),
            output: [0; 3],
        }
    }

    fn defaults() -> RegisterFile {
        RegisterFile::new(&[(PWR_MGMT_1, SLEEP)])
    }

    fn reset(&mut self) {
        (self.registers, self.output) = (Self::defaults(), [0; 3]);
    }
}

impl Registers for Mpu6050 {
    fn acknowledges_address(&mut self, address: u8) -> bool {
        if self.context.faults().no_motion_chip {
            self.reset();
            return false;
        }
        let registers = &self.registers;
        let is_awake = !registers.is_any_bit_set(PWR_MGMT_1, SLEEP)
            && !registers.is_any_bit_set(PWR_MGMT_2, ACCEL_STANDBY);
        if self.sampler.poll_tick(&self.context).is_some() && is_awake {
            let counts_per_g = 16_384 >> (registers.get(ACCEL_CONFIG) >> 3 & 3);
            let bandwidth = BANDWIDTH_HERTZ[usize::from(registers.get(CONFIG) & 7)];
            self.output = self.mass.sample(&self.context, counts_per_g, bandwidth);
        }
        address == ADDRESS
    }

    fn get(&mut self, register: u16) -> u8 {
        match register {
            WHO_AM_I => ADDRESS,
            ACCEL_XOUT_H..=ACCEL_ZOUT_L => {
                let index = usize::from(register - ACCEL_XOUT_H);
                self.output[index / 2].to_be_bytes()[index % 2]
            }
            _ => self.registers.get(register),
        }
    }

    fn set(&mut self, register: u16, value: u8) {
        if register == PWR_MGMT_1 && value & DEVICE_RESET != 0 {
            self.reset();
        } else {
            self.registers.set(register, value);
        }
    }
}
