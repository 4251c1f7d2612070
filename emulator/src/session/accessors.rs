//! Read-only access to a session's state.

use std::ops::RangeInclusive;
use std::rc::Rc;

use tiltcade::board::{Hardware, Reading};
use tiltcade::inspect::Inspect;
use tiltcade::render::paint_all;
use tiltcade::{Color, Language, Point, is_lit};
use tiltcade_firmware::spec::Spec;

use super::{MAX_SETTLE_TICKS, Session, TickFigures, Totals};
use crate::boards::{EmulatedBoard, Faults};
use crate::script::Step;
use crate::{Cartridge, InputSequencer, Panic, Setup, World, picture};

impl Session {
    /// The games that it can run.
    pub fn cartridge(&self) -> Cartridge {
        self.cartridge
    }

    /// The configuration that the run started with.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The language that the run started in, which may have come from the save.
    pub fn first_language(&self) -> Language {
        self.first_language
    }

    /// The [ticks](World::tick) that calibration took at power-on.
    pub fn calibration_ticks(&self) -> RangeInclusive<i64> {
        -MAX_SETTLE_TICKS..=self.last_calibration_tick
    }

    /// The board's description.
    pub fn board(&self) -> &'static Spec {
        self.setup.board
    }

    /// The board's screen and inputs.
    pub fn hardware(&self) -> Hardware {
        self.setup.board.hardware()
    }

    /// The board's chips, for its LEDs and its power.
    pub fn emulated(&self) -> &EmulatedBoard {
        &self.board
    }

    /// The value last given to [`set_faults`](Self::set_faults).
    pub fn faults(&self) -> Faults {
        self.state.faults
    }

    /// How many ticks have run.
    pub fn ticks(&self) -> u32 {
        self.state.world.tick as u32
    }

    /// The running program.
    pub fn program(&self) -> &dyn Inspect {
        &*self.state.program
    }

    /// The state of the queued input commands.
    pub fn hands(&self) -> &InputSequencer {
        &self.state.input_sequencer
    }

    /// The state that the chip models sampled on the last tick.
    pub fn world(&self) -> World {
        self.state.world
    }

    /// The drivers' reading on the last tick.
    pub fn reading(&self) -> Reading {
        self.state.reading
    }

    /// Every command so far.
    pub fn inputs(&self) -> &[Step] {
        &self.inputs
    }

    /// The flash pages that hold saves. It is the same `Rc` for as long as nothing is written.
    pub fn flash(&self) -> &Rc<[u8]> {
        &self.state.flash
    }

    /// The displayed pixels, row by row.
    pub fn pixels(&self) -> &[Color] {
        self.board.pixels()
    }

    /// The [hash](picture::hash) of the displayed pixels.
    pub fn frame_hash(&self) -> u64 {
        picture::hash(self.pixels())
    }

    /// The last tick's traffic.
    pub fn figures(&self) -> &TickFigures {
        &self.tick_stats
    }

    /// The traffic since the first tick.
    pub fn totals(&self) -> Totals {
        self.state.totals
    }

    /// The panic that has stopped the program, if one has.
    pub fn panic(&self) -> Option<&Panic> {
        self.panic.as_ref()
    }

    /// The first pixel at which the panel differs from a full redraw of the last frame sent.
    pub fn wrong_pixel(&self) -> Option<Point> {
        let screen = self.board().screen;
        let mut expected = self.pixels().to_vec();
        paint_all(self.state.shown.as_deref()?, screen, &mut expected);
        let is_mismatch = |(&actual, &expected)| {
            if screen.is_mono { is_lit(actual) != is_lit(expected) } else { actual != expected }
        };
        let index = self.pixels().iter().zip(&expected).position(is_mismatch)? as i32;
        Some(Point::new(index % screen.width, index / screen.width))
    }
}
