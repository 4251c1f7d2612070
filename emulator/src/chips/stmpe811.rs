//! The touch controller of ST's STMPE811, on I2C.

use std::collections::VecDeque;

use tiltcade::{Point, TICKS_PER_SECOND};

use super::{
    Registers, TouchLayer,
    bus::RegisterFile,
    context::{Sampler, TickChange},
    touch::ResistiveLayer,
};

const ADDRESS: u8 = 0x41;

const CHIP_ID_HIGH: u16 = 0x00;
const CHIP_ID_LOW: u16 = 0x01;
const SYS_CTRL1: u16 = 0x03;
const SYS_CTRL2: u16 = 0x04;
const GPIO_AF: u16 = 0x17;
const TSC_CTRL: u16 = 0x40;
const TSC_CFG: u16 = 0x41;
const FIFO_STA: u16 = 0x4B;
const FIFO_SIZE: u16 = 0x4C;
/// The FIFO data register. The top bit disables auto-increment.
const TSC_DATA: u16 = 0xD7;

const SOFT_RESET: u8 = 0x02;
const HIBERNATE: u8 = 0x01;
const TSC_OR_ADC_CLOCK_OFF: u8 = 0x03;
const TOUCH_PINS_AS_GPIO: u8 = 0xF0;
const TSC_ENABLE: u8 = 0x01;
const TOUCHED: u8 = 0x80;
const FIFO_RESET: u8 = 0x01;
const FIFO_EMPTY: u8 = 0x20;
const FIFO_FULL: u8 = 0x40;
const FIFO_DEPTH: usize = 128;

// The choices in `TSC_CFG`.
const DETECT_MICROS: [u32; 8] = [10, 50, 100, 500, 1_000, 5_000, 10_000, 50_000];
const SETTLE_MICROS: [u32; 8] = [10, 100, 500, 1_000, 5_000, 10_000, 50_000, 100_000];
/// Eighty clocks at 3.25 MHz.
const CONVERSION_MICROS: u32 = 25;
const PRESSURE_READING: u8 = 0x40;

/// An STMPE811.
#[derive(Debug)]
pub struct Stmpe811 {
    resistive_layer: ResistiveLayer,
    registers: RegisterFile,
    sampler: Sampler,
    fifo: VecDeque<Point>,
    bytes_read: usize,
}

impl Stmpe811 {
    /// Creates a chip in its power-on state, with all clocks off.
    pub fn new(layer: TouchLayer) -> Self {
        let defaults = [(CHIP_ID_HIGH, 0x08), (CHIP_ID_LOW, 0x11), (SYS_CTRL2, 0x0F)];
        Self {
            resistive_layer: ResistiveLayer::new(layer),
            registers: RegisterFile::new(&defaults),
            sampler: Sampler::default(),
            fifo: VecDeque::new(),
            bytes_read: 0,
        }
    }

    fn reset(&mut self) {
        *self = Self { sampler: self.sampler, ..Self::new(self.resistive_layer.layer.clone()) };
    }

    fn is_touched(&self) -> bool {
        self.registers.is_any_bit_set(TSC_CTRL, TSC_ENABLE)
            && !self.registers.is_any_bit_set(SYS_CTRL1, HIBERNATE)
            && !self.registers.is_any_bit_set(SYS_CTRL2, TSC_OR_ADC_CLOCK_OFF)
            && !self.registers.is_any_bit_set(GPIO_AF, TOUCH_PINS_AS_GPIO)
            && self.resistive_layer.layer.raw_position().is_some()
    }

    /// Returns 3 in XYZ mode, and otherwise 2.
    fn axis_count(&self) -> u32 {
        if self.registers.is_any_bit_set(TSC_CTRL, 0x0E) { 2 } else { 3 }
    }

    fn generate_samples(&mut self) {
        let config = usize::from(self.registers.get(TSC_CFG));
        let averaged = 1 << (config >> 6);
        let axis_micros = SETTLE_MICROS[config & 7] + averaged * CONVERSION_MICROS;
        let period = DETECT_MICROS[config >> 3 & 7] + self.axis_count() * axis_micros;
        let samples = 0..i64::from(1_000_000 / TICKS_PER_SECOND / period);
        self.fifo
            .extend(samples.filter_map(|index| self.resistive_layer.read(index, averaged as i32)));
        self.fifo.truncate(FIFO_DEPTH);
    }

    /// Returns the next FIFO byte. A sample is 12 bits of X, 12 of Y and, in XYZ mode, 8 of Z.
    fn next_data_byte(&mut self) -> u8 {
        let Some(&Point { x, y }) = self.fifo.front() else { return 0 };
        let byte = (x << 20 | y << 8 | i32::from(PRESSURE_READING)).to_be_bytes()[self.bytes_read];
        self.bytes_read += 1;
        if self.bytes_read > self.axis_count() as usize {
            self.bytes_read = 0;
            self.fifo.pop_front();
        }
        byte
    }

    fn clear_fifo(&mut self) {
        self.fifo.clear();
        self.bytes_read = 0;
    }
}

impl Registers for Stmpe811 {
    fn acknowledges_address(&mut self, address: u8) -> bool {
        if self.resistive_layer.layer.is_disconnected() {
            self.reset();
            return false;
        }
        if let Some(step) = self.sampler.poll_tick(&self.resistive_layer.layer.context) {
            if step == TickChange::Discontinuous {
                self.clear_fifo();
            }
            if self.is_touched() && !self.registers.is_any_bit_set(FIFO_STA, FIFO_RESET) {
                self.generate_samples();
            }
        }
        address == ADDRESS
    }

    fn get(&mut self, register: u16) -> u8 {
        let stored = self.registers.get(register);
        match register {
            TSC_CTRL if self.is_touched() => stored | TOUCHED,
            FIFO_STA if self.fifo.is_empty() => stored | FIFO_EMPTY,
            FIFO_STA if self.fifo.len() == FIFO_DEPTH => stored | FIFO_FULL,
            FIFO_SIZE => self.fifo.len() as u8,
            TSC_DATA => self.next_data_byte(),
            _ => stored,
        }
    }

    fn set(&mut self, register: u16, value: u8) {
        match register {
            CHIP_ID_HIGH | CHIP_ID_LOW => {}
            SYS_CTRL1 if value & SOFT_RESET != 0 => self.reset(),
            TSC_CTRL => self.registers.set(register, value & !TOUCHED),
            FIFO_STA => self.registers.set(register, value & FIFO_RESET),
            _ => self.registers.set(register, value),
        }
        if self.registers.is_any_bit_set(FIFO_STA, FIFO_RESET) {
            self.clear_fifo();
        }
    }

    fn next_register(register: u16) -> u16 {
        if register == TSC_DATA { register } else { register.wrapping_add(1) }
    }
}
