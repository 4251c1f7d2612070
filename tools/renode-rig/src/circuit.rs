//! The three circuit boards. Their pins are taken from the schematics, not from the firmware.

use std::rc::Rc;

use anyhow::{Result, bail};
use tiltcade_emulator::Setup;
use tiltcade_emulator::chips::hal::{Output, Shared, shared};
use tiltcade_emulator::chips::{
    Faults, GyroPart, KeyContact, L3gd20, Mpu6050, Oled, OledController, OnI2c, Orientation,
    PanelMemory, SharedPanelMemory, SimulationContext, SpiChip, Stmpe811, Tft, TftController,
    TftModule, TouchLayer, Xpt2046,
};
use tiltcade_firmware::boards::f429_disco::REVISION_C_TOUCH;
use tiltcade_firmware::spec::{F103_ELITE, F429_DISCO, Spec, WATCH};

use crate::stm32::{Clocks, Family, FlashController, Fsmc, I2c, Ltdc, Pin, Role, Spi, Stm32, Wire};

/// The boards that Renode can run.
pub const BOARDS: [&Spec; 3] = [&F429_DISCO, &F103_ELITE, &WATCH];

/// A board without its CPU core and memories.
pub struct Circuit {
    pub chip: Stm32,
    pub panel_memory: SharedPanelMemory,
    /// The LED's pin, and the level that lights it.
    pub led: (Pin, bool),
    /// Pins that must be at these levels while the board runs.
    pub held: Vec<(Pin, bool)>,
    context: Rc<SimulationContext>,
}

impl Circuit {
    /// Creates a board in its power-on state. `noise` determines the firmware's seed.
    pub fn new(setup: &Setup, noise: u32) -> Result<Self> {
        let (spec, context) = (setup.board, SimulationContext::new(setup.seed, Faults::default()));
        let family = if spec.chip.starts_with("STM32F1") { Family::F1 } else { Family::F4 };
        let flash = FlashController::new(family, &context, spec.save, &setup.flash);
        let chip = Stm32::new(family, &context, flash, noise);
        let panel_memory = PanelMemory::new(spec.screen);
        let mut circuit =
            Self { chip, panel_memory, led: (Pin('A', 0), true), held: Vec::new(), context };
        let variant = setup.variant.map(|variant| variant.name);
        match spec.name {
            "f429-disco" => circuit.wire_discovery(variant),
            "f103-elite" => circuit.wire_elite(),
            "watch" => circuit.wire_watch(variant),
            name => bail!("Renode cannot run {name}: it is not an STM32 board"),
        }
        Ok(circuit)
    }

    fn wire_discovery(&mut self, variant: Option<&str>) {
        const TOUCH: [Pin; 2] = [Pin('A', 8), Pin('C', 9)];
        const SPI: [Pin; 3] = [Pin('F', 7), Pin('F', 8), Pin('F', 9)];
        const VIDEO: [(char, &[u32], u32); 8] = [
            ('A', &[3, 4, 6, 11, 12], 14),
            ('B', &[8, 9, 10, 11], 14),
            ('B', &[0, 1], 9),
            ('C', &[6, 7, 10], 14),
            ('D', &[3, 6], 14),
            ('F', &[10], 14),
            ('G', &[6, 7, 11], 14),
            ('G', &[10, 12], 9),
        ];
        self.connect_key(0, Pin('A', 0), true);
        self.connect_led(Pin('G', 13), true);

        let mounting = Orientation { flip_y: true, ..Orientation::IDENTITY };
        let panel = shared(self.create_ili9341(mounting, true));
        self.connect(Pin('D', 13), Wire::To(Output::to(&panel, Tft::set_data)));
        let mounting = const { F429_DISCO.motion.unwrap().mounting };
        let gyro = shared(L3gd20::new(&self.context, GyroPart::default(), mounting));
        let chips =
            vec![self.connect_select(Pin('C', 2), panel), self.connect_select(Pin('C', 1), gyro)];
        self.connect_bus(&SPI, Role::Alternate(5));
        self.chip.spi = Some(Spi::new(SPI, chips));

        let default_map = const { F429_DISCO.touch.unwrap().map };
        let map = if variant == Some("rev-c") { REVISION_C_TOUCH } else { default_map };
        let touch = Stmpe811::new(TouchLayer::new(&self.context, F429_DISCO.screen, map));
        self.connect_bus(&TOUCH, Role::AlternateOpenDrain(4));
        self.chip.i2c.push(I2c::new(3, TOUCH, OnI2c::new(touch)));

        for (port, numbers, function) in VIDEO {
            for &number in numbers {
                self.connect(Pin(port, number), Wire::Bus(Role::Alternate(function)));
            }
        }
        self.chip.ltdc = Some(Ltdc::new());
    }

    fn wire_elite(&mut self) {
        const BUZZER: Pin = Pin('B', 8);
        self.connect_key(0, Pin('E', 4), false);
        self.connect_key(1, Pin('E', 3), false);
        self.connect_key(2, Pin('A', 0), true);
        self.connect_led(Pin('B', 5), false);
        self.require_level(BUZZER, false);

        self.connect_bus(&Fsmc::pins(), Role::Alternate(0));
        self.chip.fsmc = Some(Fsmc::new(self.create_ili9341(Orientation::MIRRORED, false)));
        self.panel_memory.borrow_mut().set_backlight(false);
        self.connect(
            Pin('B', 0),
            Wire::To(Output::to(&self.panel_memory, PanelMemory::set_backlight)),
        );

        let map = const { F103_ELITE.touch.unwrap().map };
        let touch = shared(Xpt2046::new(TouchLayer::new(&self.context, F103_ELITE.screen, map)));
        self.connect(Pin('B', 1), Wire::To(Output::to(&touch, Xpt2046::set_clock)));
        self.connect(Pin('F', 9), Wire::To(Output::to(&touch, Xpt2046::set_input)));
        self.connect(Pin('F', 11), Wire::To(Output::to(&touch, Xpt2046::set_select)));
        let output = Box::new(move || Some(touch.borrow().output_level()));
        self.connect(Pin('B', 2), Wire::From(Role::PullUp, output));
    }

    fn wire_watch(&mut self, variant: Option<&str>) {
        const OLED: [Pin; 2] = [Pin('B', 8), Pin('B', 9)];
        const MOTION: [Pin; 2] = [Pin('B', 10), Pin('B', 11)];
        // The Elite runs the same clock code from reset, so both start states are covered.
        self.chip.core.clocks = Clocks::after_f1_bootloader();
        self.connect_key(0, Pin('A', 4), false);
        self.connect_key(1, Pin('A', 6), false);
        self.connect_key(2, Pin('B', 1), false);
        self.connect_led(Pin('B', 15), false);
        // The power latch.
        self.require_level(Pin('B', 13), true);
        self.require_level(Pin('B', 12), false);

        let controller = match variant {
            Some("sh1106") => OledController::Sh1106,
            _ => OledController::Ssd1306,
        };
        let oled =
            Oled::new(&self.context, &self.panel_memory, controller, Orientation::UPSIDE_DOWN);
        let mut oled = I2c::new(1, OLED, oled);
        oled.needs_remap = true;
        let motion = Mpu6050::new(&self.context, const { WATCH.motion.unwrap().mounting });
        self.connect_bus(&[OLED, MOTION].concat(), Role::AlternateOpenDrain(0));
        self.chip.i2c = vec![oled, I2c::new(2, MOTION, OnI2c::new(motion))];
    }

    fn create_ili9341(&self, mounting: Orientation, has_rgb_lines: bool) -> Tft {
        let controller = TftController::Ili9341;
        let module = TftModule { controller, mounting, is_inverted: false, has_rgb_lines };
        Tft::new(&self.context, &self.panel_memory, module)
    }

    fn connect(&mut self, pin: Pin, wire: Wire) {
        self.chip.core.gpio.connect(pin, wire);
    }

    fn connect_bus(&mut self, pins: &[Pin], role: Role) {
        pins.iter().for_each(|&pin| self.connect(pin, Wire::Bus(role)));
    }

    fn connect_select(
        &mut self,
        pin: Pin,
        chip: Shared<impl SpiChip + 'static>,
    ) -> (Pin, Shared<dyn SpiChip>) {
        let on_level = |chip: &mut _, level: bool| {
            if !level {
                SpiChip::select(chip);
            }
        };
        self.connect(pin, Wire::To(Output::to(&chip, on_level)));
        (pin, chip)
    }

    /// Connects a key that drives `pin` to `level` when pressed. Otherwise the pull resistor sets
    /// the level.
    fn connect_key(&mut self, index: usize, pin: Pin, level: bool) {
        let contact = KeyContact::new(&self.context, index);
        let pull = if level { Role::PullDown } else { Role::PullUp };
        self.connect(pin, Wire::From(pull, Box::new(move || contact.is_closed().then_some(level))));
    }

    fn connect_led(&mut self, pin: Pin, lit_level: bool) {
        self.connect(pin, Wire::Bus(Role::Output));
        self.led = (pin, lit_level);
    }

    fn require_level(&mut self, pin: Pin, level: bool) {
        self.connect(pin, Wire::Bus(Role::Output));
        self.held.push((pin, level));
    }
}
