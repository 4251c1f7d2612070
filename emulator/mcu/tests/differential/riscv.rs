//! Cases for RV32IMAFC.

use rand::Rng as _;
use tiltcade_mcu::riscv::{Config, Hart};
use tiltcade_mcu::{Core, Encoding};

use crate::harness::{Case, DATA_BASE, DATA_SIZE, Subject};
use crate::unicorn::register::{RISCV_MSTATUS, RISCV_X0};
use crate::unicorn::{self, Target, Unicorn};
use crate::values::*;

const CONFIG: Config = Config::RV32IMAFC;
const UC_RISCV_REG_F0: i32 = 158;
const UC_RISCV_REG_PC: i32 = 190;
const FCSR: u16 = 0x003;
const MSTATUS: u16 = 0x300;
const MEPC: u16 = 0x341;
/// `mstatus`, `fcsr`, `mscratch`, `mepc`, `mcause` and `mtval`, with their Unicorn identifiers.
const CSRS: [(i32, u16); 6] =
    [(RISCV_MSTATUS, MSTATUS), (43, FCSR), (127, 0x340), (128, MEPC), (129, 0x342), (130, 0x343)];
/// The CSRs whose every writable bit the specification fixes.
const INSTRUCTION_CSRS: [u32; 6] = [0x001, 0x002, 0x003, 0x340, 0x342, 0x343];
const MSTATUS_MPP: u32 = 3 << 11;
const MSTATUS_FS: u32 = 3 << 13;

impl Subject for Hart {
    const TARGET: Target = unicorn::RISCV32;
    const SPIN: [u8; 2] = [0x01, 0xa0];

    fn create_core() -> Self {
        Hart::new(CONFIG, 0)
    }

    fn list_encodings() -> Vec<&'static Encoding> {
        CONFIG.encodings().collect()
    }

    fn generate_case(&mut self, generator: &mut Generator, encoding: &Encoding) -> Option<Case> {
        let name = encoding.name.trim_start_matches("C.");
        let mut bits = generate_bits(generator, encoding);
        if name.starts_with("CSR") {
            bits = bits & 0xf_ffff | choose(generator, &INSTRUCTION_CSRS) << 20;
        }
        if CONFIG.find_encoding(bits) != Some(encoding) {
            return None;
        }
        let mut code = bits.to_le_bytes()[..encoding.length.into()].to_vec();
        if name == "SC.W" {
            // LR.W into x0, from the same address or from the one in another register.
            let (same, other) = (bits >> 15 & 31, generator.next_u32() & 31);
            code.splice(
                0..0,
                (0x1000_202f | choose(generator, &[same, other]) << 15).to_le_bytes(),
            );
        }
        let prefixes = ["LB", "LH", "LW", "LR", "SB", "SH", "SW", "SC", "AMO", "FLW", "FSW"];
        let accesses_memory = prefixes.iter().any(|prefix| name.starts_with(prefix));
        let generate = if accesses_memory { generate_address_operand } else { generate_integer };
        for index in 0..32 {
            self.set_register(index, generate(generator));
            let mut bits = generate_float(generator);
            if matches!(name, "FMIN.S" | "FMAX.S") && f32::from_bits(bits).is_nan() {
                // Unicorn predates version 2.2 of F, which changed the result for a signaling NaN.
                bits |= 1 << 22;
            }
            self.set_float_register(index, bits);
        }
        let [a, b, c] = [15, 20, 27]
            .map(|shift| f32::from_bits(self.float_register(bits as usize >> shift & 31)));
        let is_fused = matches!(name, "FMADD.S" | "FMSUB.S" | "FNMADD.S" | "FNMSUB.S");
        if is_fused && c.is_nan() && (a * b).is_nan() && !a.is_nan() && !b.is_nan() {
            // Unicorn omits the invalid flag that the manual requires for 0 * infinity + qNaN.
            return None;
        }
        for (_, number) in CSRS {
            self.set_csr(number, generator.next_u32());
        }
        self.set_csr(MSTATUS, MSTATUS_FS | generator.next_u32());
        let fflags = generator.next_u32() & choose(generator, &[0, 0, 0x1f]);
        self.set_csr(FCSR, (generator.next_u32() % 5) << 5 | fflags);
        let instruction_count = code.len() / usize::from(encoding.length);
        Some(Case { code, instruction_count, raises_exception: matches!(name, "ECALL" | "EBREAK") })
    }

    fn list_registers(&self) -> Vec<(i32, u32)> {
        let csrs = CSRS.map(|(id, number)| (id, self.csr(number).unwrap()));
        let integer = (1..32).map(|index| (RISCV_X0 + index as i32, self.register(index)));
        let float =
            (0..32).map(|index| (UC_RISCV_REG_F0 + index as i32, self.float_register(index)));
        csrs.into_iter().chain(integer).chain(float).collect()
    }

    fn is_comparable(&self, _: &Self, _: &Case) -> bool {
        !(DATA_BASE..DATA_BASE + DATA_SIZE).contains(&self.pc())
    }

    fn run_unicorn(unicorn: &mut Unicorn, initial: &Self, case: &Case) -> (i32, u32) {
        for (id, value) in initial.list_registers() {
            unicorn.write_register(id, value);
        }
        (unicorn.run(initial.pc(), case.instruction_count), unicorn.read_register(UC_RISCV_REG_PC))
    }

    fn get_comparison_mask(id: i32, encoding: &Encoding) -> u32 {
        let is_csr = CSRS.iter().any(|csr| csr.0 == id);
        match encoding.name {
            // Unicorn reports a trap to its caller instead of entering the handler.
            "ECALL" if is_csr => 0,
            // Unicorn has a user mode, to which MRET resets MPP.
            "MRET" if id == RISCV_MSTATUS => !MSTATUS_MPP,
            _ => u32::MAX,
        }
    }
}
