//! Draws cases from a core's own decode tables, runs them on both emulators, and compares.

use std::collections::{BTreeMap, HashSet};

use rand::{Rng as _, SeedableRng};
use tiltcade_mcu::{Access, Core, Cpu, Encoding, Fault, Memory, NoPeripherals, Stop, Watchpoint};

use crate::unicorn::{Target, Unicorn};
use crate::values::Generator;

pub const CODE_BASE: u32 = 0x0800_0000;
/// Outside the bit-band region, which Unicorn lacks.
pub const DATA_BASE: u32 = 0x3000_0000;
pub const DATA_SIZE: u32 = 4096;
const CODE_SIZE: u32 = 256 * 1024;
/// Each case has its own code address, so that Unicorn never holds a stale translation.
const SLOT_SIZE: u32 = 32;
const DEFAULT_CASE_COUNT: u64 = 100_000;
const MAX_ATTEMPT_COUNT: usize = 100_000;

/// A few instructions, of which one has the encoding under test.
pub struct Case {
    pub code: Vec<u8>,
    pub instruction_count: usize,
    /// Whether the last instruction is expected to raise an exception.
    pub raises_exception: bool,
}

/// What the harness needs to know about an architecture.
pub trait Subject: Core {
    const TARGET: Target;
    /// A 16-bit branch to itself.
    const SPIN: [u8; 2];

    fn create_core() -> Self;
    fn list_encodings() -> Vec<&'static Encoding>;
    /// Randomises the registers, and returns `None` if the drawn bits are not valid.
    fn generate_case(&mut self, generator: &mut Generator, encoding: &Encoding) -> Option<Case>;
    /// Returns every compared register but the PC, with its Unicorn identifier.
    fn list_registers(&self) -> Vec<(i32, u32)>;
    /// Whether Unicorn can reproduce the case that led from `initial` to `self`.
    fn is_comparable(&self, initial: &Self, case: &Case) -> bool;
    /// Runs `case` from the state `initial`, and returns the `uc_err` and the PC.
    fn run_unicorn(unicorn: &mut Unicorn, initial: &Self, case: &Case) -> (i32, u32);
    /// The bits of register `id` to compare after a case of `encoding`.
    fn get_comparison_mask(id: i32, encoding: &Encoding) -> u32;
}

fn read_variable(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| {
        text.parse().unwrap_or_else(|_| panic!("{name} must be an integer, found {text:?}"))
    })
}

struct Emulators<C: Subject> {
    cpu: Cpu<C>,
    reset_core: C,
    unicorn: Unicorn,
    /// The slots that a branch has reached, and that Unicorn has therefore translated.
    visited_slots: HashSet<u32>,
}

impl<C: Subject> Emulators<C> {
    fn new(generator: &mut Generator) -> Self {
        let code = C::SPIN.repeat(CODE_SIZE as usize / 2);
        let mut data = vec![0; DATA_SIZE as usize];
        generator.fill_bytes(&mut data);
        let (mut memory, mut unicorn) = (Memory::new(), Unicorn::new(C::TARGET));
        memory.add_flash(CODE_BASE, CODE_SIZE).unwrap();
        memory.add_ram(DATA_BASE, DATA_SIZE).unwrap();
        let reset_core = C::create_core();
        for (base, contents) in [(CODE_BASE, &code), (DATA_BASE, &data)] {
            memory.write_bytes(base, contents).unwrap();
            unicorn.map(base, contents);
        }
        let cpu = Cpu::new(reset_core.clone(), memory);
        Self { cpu, reset_core, unicorn, visited_slots: HashSet::new() }
    }

    /// Draws cases until one runs on the core without an access fault. Returns its initial state.
    fn run_core(&mut self, generator: &mut Generator, encoding: &Encoding, slot: u32) -> (Case, C) {
        for _ in 0..MAX_ATTEMPT_COUNT {
            let mut initial = self.reset_core.clone();
            let Some(case) = initial.generate_case(generator, encoding) else { continue };
            let offset = generator.next_u32() & 2;
            let mut contents = C::SPIN.repeat(SLOT_SIZE as usize / 2);
            contents[offset as usize..][..case.code.len()].copy_from_slice(&case.code);
            initial.set_pc(slot + offset);
            self.cpu.memory_mut().write_bytes(slot, &contents).unwrap();
            self.cpu.reset(initial.clone());
            if generator.next_u32().is_multiple_of(16) {
                // Adding a watchpoint empties the TLBs, so that accesses take the slow path.
                let watchpoint = Watchpoint { address: 0, size: 1, access: Access::Read };
                self.cpu.memory_mut().add_watchpoint(watchpoint);
                self.cpu.memory_mut().remove_watchpoint(watchpoint);
            }
            let mut stops =
                (0..case.instruction_count).map(|_| self.cpu.step(&mut NoPeripherals, u64::MAX));
            let is_complete = match stops.find(|stop| *stop != Stop::Step) {
                None => true,
                Some(Stop::Fault {
                    fault: Fault::Bus { .. } | Fault::Unaligned { .. }, ..
                }) => false,
                Some(Stop::Fault { fault: Fault::BreakpointInstruction, .. })
                    if case.raises_exception =>
                {
                    true
                }
                Some(stop) => panic!("{}: {stop:x?} in {:02x?}", encoding.name, case.code),
            };
            if is_complete && self.cpu.core.is_comparable(&initial, &case) {
                self.unicorn.region_mut(CODE_BASE)[(slot - CODE_BASE) as usize..][..contents.len()]
                    .copy_from_slice(&contents);
                return (case, initial);
            }
            self.restore_data();
        }
        panic!("{}: no valid case in {MAX_ATTEMPT_COUNT} attempts", encoding.name);
    }

    fn restore_data(&mut self) {
        self.cpu.memory_mut().write_bytes(DATA_BASE, self.unicorn.region_mut(DATA_BASE)).unwrap();
    }

    /// Returns a description of the differences, if there are any.
    fn compare_case(
        &mut self,
        generator: &mut Generator,
        encoding: &Encoding,
        slot: u32,
    ) -> Option<String> {
        let (case, initial) = self.run_core(generator, encoding, slot);
        let (status, expected_pc) = C::run_unicorn(&mut self.unicorn, &initial, &case);
        let pc = self.cpu.core.pc();
        self.visited_slots.extend([pc & !(SLOT_SIZE - 1), expected_pc & !(SLOT_SIZE - 1)]);

        let mut differences = Vec::new();
        // After a branch out of the code region, Unicorn fails to fetch from the target.
        let is_in_code = (CODE_BASE..CODE_BASE + CODE_SIZE).contains(&pc);
        if is_in_code && (status != 0) != case.raises_exception {
            differences.push(format!("uc_err {status}"));
        }
        if pc != expected_pc && !case.raises_exception {
            differences.push(format!("PC: expected {expected_pc:#x}, found {pc:#x}"));
        }
        for (id, actual) in self.cpu.core.list_registers() {
            let expected = self.unicorn.read_register(id);
            if (expected ^ actual) & C::get_comparison_mask(id, encoding) != 0 {
                differences
                    .push(format!("register {id}: expected {expected:#x}, found {actual:#x}"));
            }
        }
        if self.cpu.memory().read_bytes(DATA_BASE, DATA_SIZE as usize).unwrap()
            != self.unicorn.region_mut(DATA_BASE)
        {
            differences.push("memory differs".into());
            self.restore_data();
        }
        (!differences.is_empty()).then(|| {
            let registers: Vec<_> = initial
                .list_registers()
                .iter()
                .map(|(id, value)| format!("{id}={value:x}"))
                .collect();
            format!(
                "{:02x?} at {:#x}: {differences:?}\n    from {}",
                case.code,
                initial.pc(),
                registers.join(" ")
            )
        })
    }
}

/// Takes the encodings in turn, so that each gets an equal share of the cases.
pub fn compare_with_unicorn<C: Subject>() {
    let case_count = read_variable("TILTCADE_MCU_CASES", DEFAULT_CASE_COUNT);
    let mut generator = Generator::seed_from_u64(read_variable("TILTCADE_MCU_SEED", 1));
    let mut encodings = C::list_encodings();
    if let Ok(prefix) = std::env::var("TILTCADE_MCU_ENCODING") {
        encodings.retain(|encoding| encoding.name.starts_with(&prefix));
        assert!(!encodings.is_empty(), "no encoding starts with TILTCADE_MCU_ENCODING={prefix:?}");
    }
    let mut counts = vec![0; encodings.len()];
    let mut failures = BTreeMap::new();
    let mut indices = (0..encodings.len()).cycle().take(case_count as usize).peekable();
    while indices.peek().is_some() {
        let mut emulators = Emulators::<C>::new(&mut generator);
        for slot in (CODE_BASE..CODE_BASE + CODE_SIZE).step_by(SLOT_SIZE as usize) {
            if emulators.visited_slots.contains(&slot) {
                continue;
            }
            let Some(index) = indices.next() else { break };
            counts[index] += 1;
            if let Some(description) =
                emulators.compare_case(&mut generator, encodings[index], slot)
            {
                failures.entry(encodings[index].name).or_insert((0, description)).0 += 1;
            }
        }
    }
    for (name, (count, description)) in &failures {
        eprintln!("{name}: {count} mismatches, the first in {description}");
    }
    assert!(failures.is_empty(), "{} encodings differ from Unicorn", failures.len());
    let (minimum, encoding) =
        counts.iter().zip(&encodings).min_by_key(|(count, _)| **count).unwrap();
    assert!(*minimum > 0, "{} was not exercised in {case_count} cases", encoding.name);
    println!("{case_count} cases, at least {minimum} for each of {} encodings", encodings.len());
}
