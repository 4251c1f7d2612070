//! Cortex-M3 and Cortex-M4 cores, with the names of the ARMv7-M Architecture Reference Manual.

mod alu;
mod decode;
mod dsp;
mod dwt;
mod exception;
mod execute;
mod fast_path;
mod fpu;
mod instruction;
mod load_store;
mod nvic;
mod registers;
mod scb;
mod specialize;
mod system_bus;
mod systick;
mod timing;

use crate::blocks::{BlockCache, Location, Operation};
use crate::interpreter::{Architecture, Flow, interpret};
use crate::machine::Machine;
use crate::{Bus, Core, Encoding, Fault, Memory, MemoryError};
use instruction::{Instruction, Reg};
use registers::Registers;
pub use registers::SpecialRegister;

/// Selects the instruction set and the cycle counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Model {
    /// ARMv7-M.
    CortexM3,
    /// ARMv7E-M.
    CortexM4,
    /// ARMv7E-M with FPv4-SP.
    CortexM4F,
}

impl Model {
    /// Every encoding that the model decodes.
    pub fn encodings(self) -> impl Iterator<Item = &'static Encoding> {
        decode::get_tables(self).iter().flat_map(|table| table.iter().map(|row| &row.encoding))
    }

    /// Returns the encoding of the instruction `bits` in `itstate`, or `None` if it is undefined.
    /// A 32-bit instruction has its first halfword in bits 31:16.
    pub fn find_encoding(self, bits: u32, itstate: u8) -> Option<&'static Encoding> {
        decode::find_encoding(self, bits, itstate)
    }
}

/// The options that a chip's vendor chooses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Config {
    pub model: Model,
    /// The implemented bits of each priority field, 3 to 8.
    pub priority_bits: u8,
    /// The core cycles in one period of SysTick's external reference clock.
    pub systick_divider: u32,
    /// The value of VTOR after reset.
    pub vector_table: u32,
}

impl Config {
    /// A Cortex-M3 as configured in the STM32F1.
    pub const CORTEX_M3: Self =
        Self { model: Model::CortexM3, priority_bits: 4, systick_divider: 8, vector_table: 0 };
    /// A Cortex-M4 as configured in the STM32F4.
    pub const CORTEX_M4F: Self = Self { model: Model::CortexM4F, ..Self::CORTEX_M3 };

    fn priority_mask(&self) -> u8 {
        0xff << (8 - self.priority_bits.clamp(3, 8))
    }
}

/// A core with its NVIC, SysTick, System Control Block and cycle counter.
#[derive(Clone)]
pub struct CortexM {
    registers: Registers,
    config: Config,
    nvic: nvic::Nvic,
    scb: scb::Scb,
    systick: systick::SysTick,
    dwt: dwt::Dwt,
    is_locked_up: bool,
}

impl CortexM {
    /// Returns the core after reset, with SP and PC from the vector table in `memory`.
    pub fn from_reset(config: Config, memory: &Memory) -> Result<Self, MemoryError> {
        let stack_pointer = memory.read_u32(config.vector_table)?;
        let reset_handler = memory.read_u32(config.vector_table.wrapping_add(4))?;
        let mut registers = Registers::default();
        registers[Reg::SP] = stack_pointer & !3;
        registers[Reg::LR] = u32::MAX;
        registers.branch_with_exchange(reset_handler);
        Ok(Self {
            registers,
            config,
            nvic: nvic::Nvic::new(),
            scb: scb::Scb::new(config.vector_table),
            systick: systick::SysTick::new(config.systick_divider),
            dwt: dwt::Dwt::default(),
            is_locked_up: false,
        })
    }
}

impl Core for CortexM {}

impl Architecture for CortexM {
    type Instruction = Instruction;
    type Registers = Registers;

    fn registers(&self) -> &Registers {
        &self.registers
    }

    #[inline]
    fn location(&self) -> Location {
        let Registers { itstate, is_thumb, .. } = self.registers;
        Location::new(self.registers[Reg::PC], if is_thumb { itstate } else { decode::ARM_STATE })
    }

    #[inline]
    fn set_location(&mut self, location: Location) {
        self.registers[Reg::PC] = location.address();
        self.registers.is_thumb = location.state() != decode::ARM_STATE;
        self.registers.itstate = if self.registers.is_thumb { location.state() } else { 0 };
    }

    #[inline(always)]
    fn active_stack_pointer(&self) -> u32 {
        self.registers[Reg::SP]
    }

    #[inline]
    fn is_stack_monitored(&self) -> bool {
        !self.registers.uses_process_stack
    }

    fn decode(&self, memory: &mut Memory, location: Location) -> Operation<Instruction> {
        decode::decode_operation(self.config.model, memory, location)
    }

    #[inline(always)]
    fn is_condition_passed(&self, itstate: u8) -> bool {
        self.registers.is_condition_passed(itstate >> 4)
    }

    #[inline(always)]
    fn try_execute(
        &mut self,
        operation: &Operation<Instruction>,
        machine: &mut Machine,
        cycle: &mut u64,
    ) -> Option<Flow> {
        self.execute_fast(operation, machine, cycle)
    }

    #[inline(always)]
    fn execute(
        &mut self,
        operation: &Operation<Instruction>,
        machine: &mut Machine,
        bus: &mut dyn Bus,
    ) -> Result<Flow, Fault> {
        self.execute_instruction(operation, machine, bus)
    }

    #[inline(never)]
    fn run_blocks(
        &mut self,
        blocks: &mut BlockCache<Instruction>,
        machine: &mut Machine,
        bus: &mut dyn Bus,
    ) {
        interpret(self, blocks, machine, bus);
    }

    fn service_interrupts(&mut self, machine: &mut Machine, bus: &mut dyn Bus) -> u64 {
        self.update_systick(machine.cycle);
        self.nvic.sample_lines(&mut machine.interrupts);
        self.take_pending_exception(machine, bus);
        self.systick.next_interrupt_cycle()
    }

    fn trap(&mut self, fault: Fault, _: &mut Machine) {
        self.raise_fault(fault);
    }

    fn return_to_caller(&mut self) {
        self.registers.branch_with_exchange(self.registers[Reg::LR]);
    }
}
