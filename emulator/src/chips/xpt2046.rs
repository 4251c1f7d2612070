//! The XPT2046 resistive touch controller, a clock edge or a byte at a time.

use std::mem;

use super::{
    SpiChip, TouchLayer,
    context::Sampler,
    touch::{FULL_SCALE, ResistiveLayer},
};

// The control byte.
const START: u8 = 0x80;
const EIGHT_BITS: u8 = 0x08;

// The channels.
const TEMPERATURE_0: u8 = 0;
const Y: u8 = 1;
const Z1: u8 = 3;
const Z2: u8 = 4;
const X: u8 = 5;
const TEMPERATURE_1: u8 = 7;

/// An XPT2046.
#[derive(Debug)]
pub struct Xpt2046 {
    resistive_layer: ResistiveLayer,
    sampler: Sampler,
    conversions: i64,
    /// The bits of the control byte received so far, from its start bit.
    incoming: u8,
    /// The output shift register. Its top bit is on DOUT.
    outgoing: u16,
    is_selected: bool,
    clock_level: bool,
    input_level: bool,
}

impl Xpt2046 {
    /// Creates a chip in its power-on state.
    pub fn new(layer: TouchLayer) -> Self {
        let (resistive_layer, sampler) = (ResistiveLayer::new(layer), Sampler::default());
        Self {
            resistive_layer,
            sampler,
            conversions: 0,
            incoming: 0,
            outgoing: 0,
            is_selected: false,
            clock_level: false,
            input_level: false,
        }
    }

    /// Sets the level of CS, which is active low.
    pub fn set_select(&mut self, level: bool) {
        (self.is_selected, self.incoming, self.outgoing) = (!level, 0, 0);
    }

    /// Sets the level of DIN.
    pub fn set_input(&mut self, level: bool) {
        self.input_level = level;
    }

    /// Sets the level of DCLK. DIN is latched on the rising edge, and DOUT shifts on the falling
    /// edge.
    pub fn set_clock(&mut self, level: bool) {
        if mem::replace(&mut self.clock_level, level) == level || !self.is_selected {
            return;
        }
        if level {
            self.incoming = self.incoming << 1 | u8::from(self.input_level);
        } else {
            self.shift_out();
        }
    }

    /// The level of DOUT, which is pulled up while the chip does not drive it.
    pub fn output_level(&self) -> bool {
        self.outgoing & 0x8000 != 0
            || !self.is_selected
            || self.resistive_layer.layer.is_disconnected()
    }

    fn shift_out(&mut self) {
        self.outgoing <<= 1;
        if self.incoming & START != 0 {
            let control = mem::take(&mut self.incoming);
            let mask = if control & EIGHT_BITS == 0 { 0xFFF } else { 0xFF0 };
            // The chip is busy for one clock before the result's twelve bits.
            self.outgoing = (self.convert(control >> 4 & 7) as u16 & mask) << 3;
        }
    }

    fn convert(&mut self, channel: u8) -> i32 {
        if self.sampler.poll_tick(&self.resistive_layer.layer.context).is_some() {
            self.conversions = 0;
        }
        self.conversions += 1;
        match (channel, self.resistive_layer.read(self.conversions, 1)) {
            (X, Some(point)) => point.x,
            (Y, Some(point)) => point.y,
            // A firm press.
            (Z1, Some(_)) => 700,
            (Z2, Some(_)) => 2_800,
            (Y | Z2, None) => FULL_SCALE,
            // The diode's 600 mV and 716 mV at 25 degrees, against 3.3 V.
            (TEMPERATURE_0, _) => 745,
            (TEMPERATURE_1, _) => 889,
            _ => 0,
        }
    }
}

impl SpiChip for Xpt2046 {
    fn select(&mut self) {
        self.set_select(false);
    }

    fn exchange(&mut self, byte: u8) -> u8 {
        (0..8).rev().fold(0, |response, bit| {
            let level = self.output_level();
            self.set_input(byte >> bit & 1 != 0);
            self.set_clock(true);
            self.set_clock(false);
            response << 1 | u8::from(level)
        })
    }
}
