//! Cases for the Cortex-M4F.

use rand::Rng as _;
use tiltcade_mcu::arm::{Config, CortexM, Model, SpecialRegister};
use tiltcade_mcu::{Core, Cpu, Encoding, Memory, NoPeripherals, Stop};

use crate::harness::{Case, DATA_BASE, DATA_SIZE, Subject};
use crate::unicorn::register::ARM_CORE;
use crate::unicorn::{self, Target, Unicorn};
use crate::values::*;

const MODEL: Model = Model::CortexM4F;
const UC_ARM_REG_FPSCR: i32 = 6;
const UC_ARM_REG_S0: i32 = 79;
const UC_ARM_REG_MSP: i32 = 115;
const UC_ARM_REG_PSP: i32 = 116;
const UC_ARM_REG_CONTROL: i32 = 117;
const UC_ARM_REG_XPSR: i32 = 120;
const UC_ARM_REG_XPSR_NZCVQG: i32 = 138;
const SPECIAL_REGISTERS: [(i32, SpecialRegister); 8] = [
    (UC_ARM_REG_CONTROL, SpecialRegister::Control),
    (UC_ARM_REG_MSP, SpecialRegister::Msp),
    (UC_ARM_REG_PSP, SpecialRegister::Psp),
    (123, SpecialRegister::Primask),
    (124, SpecialRegister::Basepri),
    (126, SpecialRegister::Faultmask),
    (UC_ARM_REG_XPSR, SpecialRegister::Xpsr),
    (UC_ARM_REG_FPSCR, SpecialRegister::Fpscr),
];
const UC_ERR_INSN_INVALID: i32 = 10;
const FPSCR_RMODE: u32 = 3 << 22;
const XPSR_T: u32 = 1 << 24;
const CONTROL_FPCA: u32 = 4;
const CLREX: u32 = 0xf3bf_8f2f;

fn starts_with_any(encoding: &Encoding, prefixes: &[&str]) -> bool {
    prefixes.iter().any(|prefix| encoding.name.starts_with(prefix))
}

fn generate_instruction(
    generator: &mut Generator,
    encoding: &Encoding,
    itstate: u8,
) -> Option<u32> {
    (0..16)
        .map(|_| generate_bits(generator, encoding))
        .find(|bits| MODEL.find_encoding(*bits, itstate) == Some(encoding))
}

/// Returns an IT instruction and the block that it governs.
fn generate_it_block(generator: &mut Generator, it: u32) -> Vec<u32> {
    // Additions of an immediate and comparisons, so that the flags change inside the block.
    let block = (it.trailing_zeros()..4)
        .map(|_| choose(generator, &[0x3000, 0x2800]) | generator.next_u32() & 0x7ff);
    [it].into_iter().chain(block).collect()
}

fn generate_instructions(generator: &mut Generator, encoding: &Encoding) -> Option<Vec<u32>> {
    // Unicorn cannot stop inside an IT block, or count a branch at its end.
    let excluded = ["B ", "BL", "BX", "TB", "BKPT", "SVC", "WF", "NOP", "STREX", "MSR"];
    let may_be_conditional =
        !starts_with_any(encoding, &excluded) && !encoding.name.contains("to PC");
    if may_be_conditional && generator.next_u32().is_multiple_of(4) {
        let itstate = (generator.next_u32() % 15) << 4 | 0b1000;
        if let Some(bits) = generate_instruction(generator, encoding, itstate as u8) {
            return Some(vec![0xbf00 | itstate, bits]);
        }
    }
    let bits = generate_instruction(generator, encoding, 0)?;
    Some(if encoding.name.starts_with("IT") {
        generate_it_block(generator, bits)
    } else if encoding.name.starts_with("STREX") {
        // The matching LDREX, into the register that then receives the status.
        let (d, low) = if encoding.name == "STREX T1" {
            (bits >> 8 & 15, bits & 0xff)
        } else {
            (bits & 15, bits & 0xf0 | 15)
        };
        let ldrex = bits & 0xffff_0000 | 1 << 20 | d << 12 | 0xf00 | low;
        if generator.next_u32() & 1 == 0 { vec![ldrex, bits] } else { vec![ldrex, CLREX, bits] }
    } else {
        vec![bits]
    })
}

fn encode(instructions: &[u32]) -> Vec<u8> {
    let halfwords = instructions
        .iter()
        .flat_map(|bits| (bits >> 16 != 0).then_some(bits >> 16).into_iter().chain([*bits]));
    halfwords.flat_map(|halfword| (halfword as u16).to_le_bytes()).collect()
}

impl Subject for CortexM {
    const TARGET: Target = unicorn::CORTEX_M4;
    const SPIN: [u8; 2] = [0xfe, 0xe7];

    /// Enables the FPU by executing `str r1, [r0]` on CPACR.
    fn create_core() -> Self {
        let mut memory = Memory::new();
        memory.add_flash(0, 1024).unwrap();
        memory.write_bytes(0, &[0, 0, 0, 0, 9, 0, 0, 0, 0x01, 0x60]).unwrap();
        let config = Config { priority_bits: 8, ..Config::CORTEX_M4F };
        let mut cpu = Cpu::new(CortexM::from_reset(config, &memory).unwrap(), memory);
        cpu.core.set_register(0, 0xe000_ed88);
        cpu.core.set_register(1, 0xf << 20);
        assert_eq!(cpu.step(&mut NoPeripherals, u64::MAX), Stop::Step);
        cpu.core
    }

    fn list_encodings() -> Vec<&'static Encoding> {
        MODEL.encodings().collect()
    }

    fn generate_case(&mut self, generator: &mut Generator, encoding: &Encoding) -> Option<Case> {
        let instructions = generate_instructions(generator, encoding)?;
        let accesses_memory =
            starts_with_any(encoding, &["LD", "ST", "VLD", "VST", "PUSH", "POP", "TB"]);
        let generate = if accesses_memory { generate_address_operand } else { generate_integer };
        let has_integer_source = encoding.name.contains("from integer")
            || encoding.name.contains("from fixed")
            || encoding.name.contains("from half");
        let generate_single = if has_integer_source { generate_integer } else { generate_float };
        let mut random = || generator.next_u32();
        for (register, value) in [
            (SpecialRegister::Control, CONTROL_FPCA | random() & 2),
            (SpecialRegister::Msp, random()),
            (SpecialRegister::Psp, random()),
            (SpecialRegister::Primask, random()),
            (SpecialRegister::Basepri, random() * (random() & 1)),
        ] {
            self.set_special_register(register, value);
        }
        self.set_special_register(SpecialRegister::Faultmask, generator.next_u32());
        self.set_special_register(
            SpecialRegister::Xpsr,
            XPSR_T | generator.next_u32() & 0xf80f_0000,
        );
        let mut fpscr_mask = choose(generator, &[u32::MAX, 0xffff_0000, 0xf0c0_0000, 0xf000_0000]);
        if encoding.name.contains("from fixed") {
            // The manual requires rounding to nearest here, but Unicorn follows RMode.
            fpscr_mask &= !FPSCR_RMODE;
        }
        self.set_special_register(SpecialRegister::Fpscr, generator.next_u32() & fpscr_mask);
        for index in 0..15 {
            let value = generate(generator) & if index == 13 { !3 } else { !0 };
            // Unicorn sets Q if the products alone overflow, which needs this value in Rn and Rm.
            let is_excluded = encoding.name == "SMLAD T1" && value == 0x8000_8000;
            self.set_register(index, if is_excluded { 0x8000_8004 } else { value });
        }
        for index in 0..32 {
            self.set_float_register(index, generate_single(generator));
        }
        let raises_exception = starts_with_any(encoding, &["BKPT", "SVC"]);
        Some(Case {
            code: encode(&instructions),
            instruction_count: instructions.len(),
            raises_exception,
        })
    }

    fn list_registers(&self) -> Vec<(i32, u32)> {
        let special = SPECIAL_REGISTERS.map(|(id, register)| (id, self.special_register(register)));
        let core = (0..15).map(|index| (ARM_CORE[index], self.register(index)));
        let float = (0..32).map(|index| (UC_ARM_REG_S0 + index as i32, self.float_register(index)));
        special.into_iter().chain(core).chain(float).collect()
    }

    fn is_comparable(&self, initial: &Self, case: &Case) -> bool {
        let is_it_block = case.code[1] == 0xbf && case.instruction_count > 1;
        let falls_through = self.pc() == initial.pc() + case.code.len() as u32;
        // Unicorn's register interface cannot leave unprivileged mode or ARM state again.
        self.special_register(SpecialRegister::Control) & 1 == 0
            && self.special_register(SpecialRegister::Xpsr) & XPSR_T != 0
            && (falls_through || !is_it_block)
            && !(DATA_BASE..DATA_BASE + DATA_SIZE).contains(&self.pc())
            && self.pc() < 0xfe00_0000
    }

    fn run_unicorn(unicorn: &mut Unicorn, initial: &Self, case: &Case) -> (i32, u32) {
        for (id, value) in initial.list_registers() {
            unicorn.write_register(
                if id == UC_ARM_REG_XPSR { UC_ARM_REG_XPSR_NZCVQG } else { id },
                value,
            );
        }
        let status = unicorn.run(initial.pc() | 1, case.instruction_count);
        // Unicorn completes YIELD and WFE, and then reports them as invalid.
        let is_hint = matches!(case.code[..], [0x10 | 0x20, 0xbf] | [0xaf, 0xf3, 1 | 2, 0x80]);
        let status = if is_hint && status == UC_ERR_INSN_INVALID { 0 } else { status };
        (status, unicorn.read_register(ARM_CORE[15]))
    }

    fn get_comparison_mask(id: i32, encoding: &Encoding) -> u32 {
        let is_stack_pointer = [ARM_CORE[13], UC_ARM_REG_MSP, UC_ARM_REG_PSP].contains(&id);
        // Unicorn keeps bits 1:0 of a stack pointer that MSR writes.
        if is_stack_pointer && encoding.name.starts_with("MSR") { !3 } else { u32::MAX }
    }
}
