//! A real image on a whole board: Renode's core and memories, joined to a [`Circuit`].

use std::mem;

use anyhow::{Result, anyhow, ensure};
use tiltcade::{Color, Rect, TICKS_PER_SECOND};
use tiltcade_emulator::chips::Framebuffer;
use tiltcade_emulator::{Setup, World};

use crate::Image;
use crate::circuit::Circuit;
use crate::connection::{Connection, Event};

/// The byte that fills the stack at power-on.
const STACK_FILL: u8 = 0xC5;
const SYST_CSR: u32 = 0xE000_E010;
const SYST_RVR: u32 = 0xE000_E014;
/// ENABLE, TICKINT and CLKSOURCE.
const INTERRUPTS_ON_CORE_CLOCK: u32 = 0b111;

/// What the firmware did between two sleeps.
#[derive(Clone, Debug, Default)]
pub struct TickCost {
    pub instructions: u64,
    /// The longest run of instructions before drawing without a peripheral access. This
    /// approximates the game's update.
    pub update_instructions: u64,
    /// The time of transfers, at the clocks that the firmware set, and of writing flash.
    pub bus_nanos: u64,
}

/// A board that is switched on. Between calls its firmware sleeps, waiting for a tick.
pub struct Machine<'a> {
    connection: &'a mut Connection,
    image: &'a Image,
    circuit: Circuit,
    framebuffer: Framebuffer,
    /// Renode's instruction count at the last event.
    last_instruction_count: Option<u32>,
}

impl<'a> Machine<'a> {
    /// Runs the image from reset to its first sleep, and checks what it has set up.
    pub fn boot(
        connection: &'a mut Connection,
        image: &'a Image,
        setup: &Setup,
        noise: u32,
    ) -> Result<Self> {
        let (circuit, framebuffer) =
            (Circuit::new(setup, noise)?, Framebuffer::new(setup.board.screen));
        connection.load(&image.path)?;
        connection.write_memory(image.stack.start, &vec![STACK_FILL; image.stack.len()])?;
        let mut machine =
            Self { connection, image, circuit, framebuffer, last_instruction_count: None };
        machine.run(None)?;

        let core = &machine.circuit.chip.core;
        core.gpio.check_all()?;
        let hz = core.clocks.core_hz();
        ensure!(hz == setup.board.cpu_hz, "the core runs at {hz} Hz");
        let control = machine.connection.peek_word(SYST_CSR)? & INTERRUPTS_ON_CORE_CLOCK;
        let period = machine.connection.peek_word(SYST_RVR)? + 1;
        ensure!(control == INTERRUPTS_ON_CORE_CLOCK, "SysTick is set up as {control:#b}");
        ensure!(period == hz / TICKS_PER_SECOND, "a tick lasts {period} cycles at {hz} Hz");
        Ok(machine)
    }

    /// The seed that the firmware chose.
    pub fn seed(&mut self) -> Result<u64> {
        self.connection.peek_word(self.image.seed_address).map(u64::from)
    }

    /// Runs one tick with the inputs `world`. With `next`, a second tick is raised before the first
    /// is drawn, as when a frame overruns.
    pub fn tick(&mut self, world: World, next: Option<World>) -> Result<TickCost> {
        let context = self.circuit.chip.core.context.clone();
        let before = context.counters();
        context.set_world(world);
        self.connection.tick()?;
        let cost = self.run(next)?;
        let spent = context.counters() - before;
        for &(pin, level) in &self.circuit.held {
            let driven = self.circuit.chip.core.gpio.driven(pin);
            ensure!(
                driven == Some(level),
                "{pin} is not held {}",
                if level { "high" } else { "low" }
            );
        }
        Ok(TickCost { bus_nanos: spent.bus_nanos + spent.flash_nanos, ..cost })
    }

    /// What the panel shows.
    pub fn pixels(&mut self) -> Result<&[Color]> {
        let (chip, mut panel_memory) = (&self.circuit.chip, self.circuit.panel_memory.borrow_mut());
        if let Some(ltdc) = &chip.ltdc {
            let frame = ltdc.frame(&chip.core)?;
            let (bytes, size) =
                (self.connection.peek(frame.start, frame.len())?, panel_memory.memory_size());
            let memory = panel_memory.memory_mut(Rect::new(0, 0, size.x, size.y));
            for (pixel, &pair) in memory.iter_mut().zip(bytes.as_chunks().0) {
                *pixel = u16::from_le_bytes(pair);
            }
        }
        self.framebuffer.refresh(&mut panel_memory);
        Ok(self.framebuffer.pixels())
    }

    pub fn is_led_lit(&self) -> bool {
        let (pin, lit_level) = self.circuit.led;
        self.circuit.chip.core.gpio.driven(pin) == Some(lit_level)
    }

    /// What the save pages hold.
    pub fn flash(&self) -> &[u8] {
        self.circuit.chip.flash.pages.bytes()
    }

    /// The bytes at the far end of the stack that were never written.
    pub fn stack_untouched(&mut self) -> Result<usize> {
        let stack = self.connection.peek(self.image.stack.start, self.image.stack.len())?;
        Ok(stack.iter().take_while(|&&byte| byte == STACK_FILL).count())
    }

    /// The instructions of each function since the last call, if Renode is counting them.
    pub fn take_profile(&mut self) -> Result<Vec<(String, u32)>> {
        Ok(self.image.sum_by_function(&self.connection.take_profile()?))
    }

    /// Handles the core's events until it sleeps. After an error the core is also left blocked.
    fn run(&mut self, mut next: Option<World>) -> Result<TickCost> {
        let (mut cost, mut result) = (TickCost::default(), Ok(()));
        let (mut is_tick_pending, mut has_ticked) = (next.is_some(), false);
        self.connection.resume(0)?;
        loop {
            let (event, count) = self.connection.next()?;
            let instructions = self.advance_clock(count);
            cost.instructions += instructions;
            if !has_ticked {
                cost.update_instructions = cost.update_instructions.max(instructions);
            }
            let chip = &mut self.circuit.chip;
            match event {
                Event::Write { address, size, value } => {
                    result = result.and_then(|()| chip.write(address, size, value));
                    // The main loop sets the LED after a tick, and before it draws.
                    has_ticked |= chip.core.gpio.has_just_set(self.circuit.led.0);
                    if let Some(world) = next.take_if(|_| has_ticked) {
                        chip.core.context.set_world(world);
                    }
                }
                Event::Read { address, size, is_primask_set } if result.is_ok() => {
                    chip.core.is_primask_set = is_primask_set;
                    if mem::take(&mut is_tick_pending) {
                        self.connection.tick()?;
                    }
                    self.connection.resume(chip.read(address, size)?)?;
                }
                Event::Read { .. } => return result.map(|()| cost),
                Event::Sleep => return result.and_then(|()| chip.enter_sleep()).map(|()| cost),
                Event::Stuck { address } => {
                    let function = self.image.find_function(address);
                    return result.and(Err(anyhow!("the firmware is stuck in {function}")));
                }
            }
        }
    }

    /// Returns the instructions since the last event, and advances the chips' clock by one cycle
    /// for each, which is the lower bound.
    fn advance_clock(&mut self, count: u32) -> u64 {
        let instructions =
            count.wrapping_sub(self.last_instruction_count.replace(count).unwrap_or(count)).into();
        let core = &self.circuit.chip.core;
        core.context
            .advance_time(instructions * 1_000_000_000 / u64::from(core.clocks.core_hz().max(1)));
        instructions
    }
}

impl Drop for Machine<'_> {
    fn drop(&mut self) {
        self.connection.switch_off().ok();
    }
}
