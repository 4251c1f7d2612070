//! An RV32IMAFC hart with Zicsr, Zifencei and machine mode, with the names of the RISC-V
//! Instruction Set Manual.

mod compressed;
mod csr;
mod decode;
mod execute;
mod fast_path;
mod fpu;
mod instruction;
mod trap;

use std::ops::{Index, IndexMut};

use crate::blocks::{BlockCache, Location, Operation};
use crate::interpreter::{Architecture, Flow, interpret};
use crate::machine::Machine;
use crate::{Bus, Core, Encoding, Fault, Memory};
use instruction::{Instruction, Reg};

/// The optional extensions, and the cost of each class of instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Config {
    /// The A extension.
    pub has_atomics: bool,
    /// The F extension.
    pub has_float: bool,
    /// Whether a misaligned load or store traps. A misaligned atomic access always does.
    pub traps_misaligned_access: bool,
    pub cycles: Cycles,
}

/// Cycles by class. Every other instruction takes one cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycles {
    pub load: u8,
    pub multiply: u8,
    pub divide: u8,
    pub float_arithmetic: u8,
    /// FDIV.S and FSQRT.S.
    pub float_divide: u8,
    /// Added to a jump, a taken branch, MRET and a trap.
    pub pipeline_refill: u8,
}

impl Config {
    /// The cycle counts are placeholders for a short in-order pipeline, not those of any chip.
    pub const RV32IMAFC: Self = Self {
        has_atomics: true,
        has_float: true,
        traps_misaligned_access: false,
        cycles: Cycles {
            load: 2,
            multiply: 1,
            divide: 32,
            float_arithmetic: 2,
            float_divide: 16,
            pipeline_refill: 2,
        },
    };
    pub const RV32IMC: Self = Self { has_atomics: false, has_float: false, ..Self::RV32IMAFC };

    /// Every encoding that the hart decodes.
    pub fn encodings(&self) -> impl Iterator<Item = &'static Encoding> {
        decode::get_tables(self).iter().flat_map(|table| table.iter().map(|row| &row.encoding))
    }

    /// Returns the encoding of the instruction `bits`, or `None` if it is illegal.
    pub fn find_encoding(&self, bits: u32) -> Option<&'static Encoding> {
        decode::decode_word(self, bits, 0).map(|(encoding, _)| encoding)
    }
}

#[derive(Clone, PartialEq)]
struct IntegerRegisters([u32; 64]);

impl Index<Reg> for IntegerRegisters {
    type Output = u32;

    #[inline(always)]
    fn index(&self, register: Reg) -> &u32 {
        &self.0[usize::from(register.0) % 64]
    }
}

impl IndexMut<Reg> for IntegerRegisters {
    #[inline(always)]
    fn index_mut(&mut self, register: Reg) -> &mut u32 {
        &mut self.0[usize::from(register.0) % 64]
    }
}

/// A hardware thread. Interrupt line `n` drives bit `n` of `mip`, and has cause `n`.
#[derive(Clone, PartialEq)]
pub struct Hart {
    x: IntegerRegisters,
    f: [u32; 32],
    pc: u32,
    /// The address that LR.W reserved.
    reservation: Option<u32>,
    csrs: csr::Csrs,
    config: Config,
}

/// Methods that take a register index panic unless it is below 32.
impl Hart {
    /// Returns the hart after reset, about to execute the instruction at `entry`.
    pub fn new(config: Config, entry: u32) -> Self {
        let x = IntegerRegisters([0; 64]);
        Self {
            x,
            f: [0; 32],
            pc: entry & !1,
            reservation: None,
            csrs: csr::Csrs::default(),
            config,
        }
    }

    pub fn register(&self, index: usize) -> u32 {
        self.x.0[..32][index]
    }

    /// A write to x0 is ignored.
    pub fn set_register(&mut self, index: usize, value: u32) {
        self.x.0[..32][index] = if index == 0 { 0 } else { value };
    }

    pub fn float_register(&self, index: usize) -> u32 {
        self.f[index]
    }

    pub fn set_float_register(&mut self, index: usize, bits: u32) {
        self.f[index] = bits;
    }
}

impl Core for Hart {}

impl Architecture for Hart {
    type Instruction = Instruction;
    type Registers = Self;

    fn registers(&self) -> &Self {
        self
    }

    #[inline]
    fn location(&self) -> Location {
        Location::new(self.pc, 0)
    }

    #[inline]
    fn set_location(&mut self, location: Location) {
        self.pc = location.address();
    }

    #[inline(always)]
    fn active_stack_pointer(&self) -> u32 {
        self.x[Reg::SP]
    }

    #[inline]
    fn is_stack_monitored(&self) -> bool {
        true
    }

    fn decode(&self, memory: &mut Memory, location: Location) -> Operation<Instruction> {
        decode::decode_operation(&self.config, memory, location.address())
    }

    #[inline(always)]
    fn is_condition_passed(&self, _: u8) -> bool {
        true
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

    fn service_interrupts(&mut self, machine: &mut Machine, _: &mut dyn Bus) -> u64 {
        self.take_pending_interrupt(machine);
        u64::MAX
    }

    fn trap(&mut self, fault: Fault, machine: &mut Machine) {
        self.raise_fault(fault, machine);
    }

    fn return_to_caller(&mut self) {
        self.pc = self.x[Reg::RA] & !1;
    }
}
