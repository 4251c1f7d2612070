//! The emulated boards: the firmware's own drivers, wired to chip models.

mod clock;
mod esp32;
mod f103_elite;
mod f429_disco;
mod peripherals;
mod setup;
mod tab5;
mod watch;

pub(crate) use clock::ClockState;
use clock::EmulatedClock;
pub use clock::TICK_NANOS;
use peripherals::BoardPeripherals;
pub use setup::{Fitted, Setup};
use tiltcade::{
    Color, Rect,
    board::{Panel, Reading, Store},
};
use tiltcade_firmware::{Board, spec::Spec};

pub use crate::chips::{Counters, Faults};
use crate::{World, chips::Framebuffer};

/// A board that is powered on, with its chips initialised.
///
/// One tick is [`set_world`](Self::set_world), then the firmware's calls to [`Board`], then
/// [`refresh`](Self::refresh).
pub struct EmulatedBoard {
    firmware: Box<dyn Board>,
    peripherals: BoardPeripherals,
    framebuffer: Framebuffer,
}

impl EmulatedBoard {
    /// Powers a board on.
    ///
    /// # Panics
    /// If the board or its variant does not exist, or the flash contents do not fit it.
    pub fn new(setup: Setup<'_>) -> Self {
        let Setup { board, variant, flash, .. } = setup;
        let is_known = |name| board.variants.iter().any(|variant| variant.name == name);
        assert!(variant.is_none_or(is_known), "{} has no variant {variant:?}", board.name);
        assert!(
            flash.len() <= board.save.bytes() as usize,
            "flash is larger than the save region of {}",
            board.name
        );
        let (peripherals, firmware) = match board.name {
            "f429-disco" => f429_disco::wire_board(setup),
            "tab5" => tab5::wire_board(setup),
            "f103-elite" => f103_elite::wire_board(setup),
            "watch" => watch::wire_board(setup),
            "esp32" | "esp32c3" => esp32::wire_board(setup),
            name => panic!("the board {name} has no emulated wiring"),
        };
        let mut board = Self { firmware, peripherals, framebuffer: Framebuffer::new(board.screen) };
        board.refresh();
        board
    }

    /// Starts a tick: the chip models sample `world` from now on.
    pub fn set_world(&mut self, world: World) {
        self.peripherals.context.set_world(world);
    }

    /// Replaces the active faults.
    pub fn set_faults(&mut self, faults: Faults) {
        self.peripherals.context.set_faults(faults);
    }

    /// Ends a frame: brings the pixels and the counters up to date with what was written.
    pub fn refresh(&mut self) {
        if let Some(bus) = &self.peripherals.parallel {
            bus.flush();
        }
        let mut panel_memory = self.peripherals.panel_memory.borrow_mut();
        if !self.is_powered() {
            panel_memory.set_backlight(false);
        }
        let changed_bytes = self.framebuffer.refresh(&mut panel_memory);
        self.peripherals.context.update_counters(|counters| counters.floor_bytes += changed_bytes);
    }

    /// The displayed pixels at the last refresh, row by row at the screen's size.
    pub fn pixels(&self) -> &[Color] {
        self.framebuffer.pixels()
    }

    /// The rectangles that were written between the last call and the last refresh.
    pub fn take_written(&mut self) -> Vec<Rect> {
        self.framebuffer.take_written()
    }

    /// Whether the LED is lit. It never is on a board that has none.
    pub fn is_led_lit(&self) -> bool {
        self.peripherals.is_led_lit.get() && self.is_powered()
    }

    /// False once the board has switched itself off, or its power was cut.
    pub fn is_powered(&self) -> bool {
        self.peripherals.is_switched_on.get() && self.peripherals.flash.borrow().has_power()
    }

    /// The contents of the save pages.
    pub fn flash(&self) -> Vec<u8> {
        self.peripherals.flash.borrow().bytes().to_vec()
    }

    /// The totals since power-on.
    pub fn counters(&self) -> Counters {
        self.peripherals.context.counters()
    }

    /// Returns a clock that continues from `state`, and advances by this board's traffic.
    pub(crate) fn resume_clock(&self, state: ClockState) -> EmulatedClock {
        EmulatedClock::new(self.peripherals.context.clone(), state)
    }
}

impl Board for EmulatedBoard {
    fn spec(&self) -> &'static Spec {
        self.firmware.spec()
    }

    fn read(&mut self) -> Reading {
        self.firmware.read()
    }

    fn panel(&mut self) -> &mut dyn Panel {
        self.firmware.panel()
    }

    fn is_panel_unresponsive(&self) -> bool {
        self.firmware.is_panel_unresponsive()
    }

    fn store(&mut self) -> &mut dyn Store {
        self.firmware.store()
    }

    fn set_led(&mut self, is_lit: bool) {
        self.firmware.set_led(is_lit);
    }

    fn switch_off(&mut self) {
        self.firmware.switch_off();
    }
}
