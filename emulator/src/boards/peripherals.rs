//! The parts that every board's wiring uses.

use std::{cell::Cell, rc::Rc};

use tiltcade::board::Store;
use tiltcade_firmware::{
    spec::{Link, MotionSpec, Spec, TouchSpec},
    store::FlashStore,
};

use super::setup::Setup;
use crate::chips::{
    Flash, FlashKind, KeyContact, PanelMemory, SharedPanelMemory, SimulationContext, TouchLayer,
    hal::{BusCounter, Delay, FlashPages, Input, Output, Parallel, Shared, shared},
};

/// The models that every board has: the display, the flash, the LED and the power switch.
pub struct BoardPeripherals {
    spec: &'static Spec,
    pub context: Rc<SimulationContext>,
    pub panel_memory: SharedPanelMemory,
    pub flash: Shared<Flash>,
    pub parallel: Option<Parallel>,
    pub is_led_lit: Rc<Cell<bool>>,
    pub is_switched_on: Rc<Cell<bool>>,
}

impl BoardPeripherals {
    pub fn new(setup: Setup<'_>, flash: FlashKind) -> Self {
        let (spec, context) = (setup.board, SimulationContext::new(setup.seed, setup.faults));
        Self {
            spec,
            panel_memory: PanelMemory::new(spec.screen),
            flash: shared(Flash::new(&context, flash, spec.save.bytes() as usize, setup.flash)),
            parallel: None,
            is_led_lit: Rc::default(),
            is_switched_on: Rc::new(true.into()),
            context,
        }
    }

    pub fn delay(&self) -> Delay {
        Delay(self.context.clone())
    }

    /// The meter of the link that carries pixels.
    pub fn panel_bus_counter(&self) -> BusCounter {
        let (Link::Spi { hz } | Link::I2c { hz } | Link::Fsmc { writes_per_second: hz }) =
            self.spec.link
        else {
            unreachable!("a scan-out link has no bus time to measure")
        };
        BusCounter::for_panel(&self.context, hz)
    }

    pub fn motion(&self) -> MotionSpec {
        self.spec.motion.expect("Spec::motion is set for a board with a motion sensor")
    }

    pub fn motion_bus_counter(&self) -> BusCounter {
        BusCounter::new(&self.context, self.motion().bus.hz())
    }

    pub fn touch(&self) -> TouchSpec {
        self.spec.touch.expect("Spec::touch is set for a board with a touch controller")
    }

    pub fn touch_bus_counter(&self) -> BusCounter {
        BusCounter::new(&self.context, self.touch().bus.hz())
    }

    pub fn touch_layer(&self) -> TouchLayer {
        TouchLayer::new(&self.context, self.spec.screen, self.touch().map)
    }

    pub fn key(&self, index: usize) -> Input {
        let (contact, signal) = (KeyContact::new(&self.context, index), self.spec.keys[index]);
        Input::new(move || contact.is_closed() == signal.is_active_high)
    }

    pub fn led(&self) -> Output {
        let (is_lit, signal) = (self.is_led_lit.clone(), self.spec.led);
        Output::new(move |level| is_lit.set(signal.is_some_and(|led| level == led.is_active_high)))
    }

    /// The pin of a backlight, which is off until the pin goes high.
    pub fn backlight(&self) -> Output {
        self.panel_memory.borrow_mut().set_backlight(false);
        Output::to(&self.panel_memory, PanelMemory::set_backlight)
    }

    /// `PAGE` is the description's page size, which the store needs as a constant.
    pub fn pages<const PAGE: usize>(&self) -> FlashPages<PAGE> {
        FlashPages(self.flash.clone())
    }

    pub fn store<const PAGE: usize>(&self) -> impl Store + use<PAGE> {
        FlashStore::new(self.pages::<PAGE>(), 0..self.spec.save.bytes())
    }
}
