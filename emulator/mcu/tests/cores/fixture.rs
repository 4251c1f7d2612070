//! Small machines, and a peripheral with one status register.

use tiltcade_mcu::arm::{Config, CortexM, SpecialRegister};
use tiltcade_mcu::{
    Bus, BusContext, BusError, Core, Cpu, Memory, NoPeripherals, RegionId, Stop, Timing,
};

pub const RAM: u32 = 0x2000_0000;
pub const STACK_TOP: u32 = RAM + 0x1000;
pub const PERIPHERAL: u32 = 0x4000_0000;
pub const UNMAPPED: u32 = 0x3000_0000;
pub const MAIN: u32 = 0x400;
/// Every vector but reset points here.
pub const HANDLER: u32 = 0x800;
/// Holds `str r1, [r0]` and `ldr r1, [r0]`.
const ACCESSORS: u32 = 0xc00;

pub const ICSR: u32 = 0xe000_ed04;
pub const AIRCR: u32 = 0xe000_ed0c;
pub const SCR: u32 = 0xe000_ed10;
pub const CCR: u32 = 0xe000_ed14;
pub const SHPR3: u32 = 0xe000_ed20;
pub const SHCSR: u32 = 0xe000_ed24;
pub const CFSR: u32 = 0xe000_ed28;
pub const HFSR: u32 = 0xe000_ed2c;
pub const BFAR: u32 = 0xe000_ed38;
pub const CPACR: u32 = 0xe000_ed88;
pub const NVIC_ISER: u32 = 0xe000_e100;
pub const NVIC_ISPR: u32 = 0xe000_e200;
pub const NVIC_IPR: u32 = 0xe000_e400;
pub const SYST_CSR: u32 = 0xe000_e010;
pub const SYST_RVR: u32 = 0xe000_e014;
pub const SYST_CVR: u32 = 0xe000_e018;

pub const SPIN: &[u32] = &[0xe7fe];
pub const RETURN: &[u32] = &[0x4770];

/// A 32-bit instruction has its first halfword in bits 31:16.
pub fn encode_thumb(instructions: &[u32]) -> Vec<u8> {
    let split = |bits: &u32| (bits >> 16 != 0).then_some(bits >> 16).into_iter().chain([*bits]);
    instructions
        .iter()
        .flat_map(split)
        .flat_map(|halfword| (halfword as u16).to_le_bytes())
        .collect()
}

/// Returns flash at 0 and RAM, and the flash's identifier.
pub fn create_memory() -> (Memory, RegionId) {
    let mut memory = Memory::new();
    let flash = memory.add_flash(0, 0x1000).unwrap();
    memory.add_ram(RAM, STACK_TOP - RAM).unwrap();
    (memory, flash)
}

pub fn create_cpu(config: Config, main: &[u32], handler: &[u32]) -> Cpu<CortexM> {
    let (mut memory, _) = create_memory();
    let vectors = [STACK_TOP, MAIN | 1].into_iter().chain([HANDLER | 1; 254]);
    memory.write_bytes(0, &vectors.flat_map(u32::to_le_bytes).collect::<Vec<_>>()).unwrap();
    for (address, code) in [(MAIN, main), (HANDLER, handler), (ACCESSORS, &[0x6001, 0x6801])] {
        memory.write_bytes(address, &encode_thumb(code)).unwrap();
    }
    Cpu::new(CortexM::from_reset(config, &memory).unwrap(), memory)
}

pub fn create_m3(main: &[u32], handler: &[u32]) -> Cpu<CortexM> {
    create_cpu(Config::CORTEX_M3, main, handler)
}

/// Returns a copy of `cpu`, which has not run yet, whose flash has `timing`.
pub fn apply_flash_timing(cpu: Cpu<CortexM>, timing: Timing) -> Cpu<CortexM> {
    let (mut memory, flash) = create_memory();
    memory.write_bytes(0, cpu.memory().read_bytes(0, 0x1000).unwrap()).unwrap();
    memory.set_timing(flash, timing);
    Cpu::new(cpu.core, memory)
}

pub fn run_for<C: Core>(cpu: &mut Cpu<C>, cycle_count: u64) -> Stop {
    cpu.run(&mut NoPeripherals, cpu.cycle_count() + cycle_count)
}

pub fn execute_steps<C: Core>(cpu: &mut Cpu<C>, step_count: usize) {
    for _ in 0..step_count {
        assert_eq!(cpu.step(&mut NoPeripherals, cpu.cycle_count() + 1000), Stop::Step);
    }
}

pub fn get_ipsr(cpu: &Cpu<CortexM>) -> u32 {
    cpu.core.special_register(SpecialRegister::Xpsr) & 0x1ff
}

/// Executes the instruction at `accessor`, returns R1, and restores R0, R1 and the PC.
fn access_word(cpu: &mut Cpu<CortexM>, accessor: u32, address: u32, value: u32) -> u32 {
    let saved = [0, 1, 15].map(|index| (index, cpu.core.register(index)));
    for (index, value) in [(0, address), (1, value), (15, accessor)] {
        cpu.core.set_register(index, value);
    }
    execute_steps(cpu, 1);
    assert_eq!(cpu.core.pc(), accessor + 2, "an exception preceded the access to {address:#x}");
    let result = cpu.core.register(1);
    saved.into_iter().for_each(|(index, value)| cpu.core.set_register(index, value));
    result
}

pub fn write_word(cpu: &mut Cpu<CortexM>, address: u32, value: u32) {
    access_word(cpu, ACCESSORS, address, value);
}

pub fn read_word(cpu: &mut Cpu<CortexM>, address: u32) -> u32 {
    access_word(cpu, ACCESSORS + 2, address, 0)
}

/// Reads as 1 from `ready_cycle` on. An event raises interrupt line 3, and a write lowers it.
#[derive(Default)]
pub struct StatusRegister {
    pub ready_cycle: u64,
    pub declares_stability: bool,
    pub stops_on_write: bool,
    pub read_count: u32,
    /// The address, size, value and cycle of each write.
    pub writes: Vec<(u32, u32, u32, u64)>,
}

impl Bus for StatusRegister {
    fn read(&mut self, _: u32, _: u32, context: &mut BusContext) -> Result<u32, BusError> {
        self.read_count += 1;
        let is_ready = context.cycle() >= self.ready_cycle;
        if self.declares_stability && !is_ready {
            context.declare_stable_until(self.ready_cycle);
        }
        context.stall(2);
        Ok(is_ready.into())
    }

    fn write(
        &mut self,
        address: u32,
        size: u32,
        value: u32,
        context: &mut BusContext,
    ) -> Result<(), BusError> {
        self.writes.push((address, size, value, context.cycle()));
        context.set_interrupt(3, false);
        if self.stops_on_write {
            context.request_stop();
        }
        Ok(())
    }

    fn handle_event(&mut self, context: &mut BusContext) {
        context.set_interrupt(3, true);
    }

    fn read_csr(&mut self, number: u16, _: &mut BusContext) -> Result<u32, BusError> {
        if number == 0x7e2 { Ok(99) } else { Err(BusError) }
    }
}
