//! Compares the cores' speed with that of Unicorn with instruction counting, in host CPU time.
//!
//! It compiles `guest.rs` for both targets. `TILTCADE_MCU_SYSROOT` names a sysroot that has them,
//! if rustup has not installed them.

#[path = "../../tests/differential/unicorn.rs"]
#[expect(dead_code, reason = "only the tests access mapped memory")]
mod unicorn;
mod workloads;

use std::cell::Cell;
use std::path::Path;
use std::process::Command;

use tiltcade_mcu::{Core, Cpu, Memory, NoPeripherals, Stop, Timing, arm, riscv};
use unicorn::Unicorn;
use unicorn::register::{ARM_CORE, RISCV_MSTATUS, RISCV_X0};

const FLASH_BASE: u32 = 0x0800_0000;
const RAM_BASE: u32 = 0x2000_0000;
const REGION_SIZE: u32 = 64 * 1024;
const STACK_TOP: u32 = RAM_BASE + REGION_SIZE;
/// Unmapped, so that Unicorn stops when the workload returns.
const RETURN_ADDRESS: u32 = 0x1000_0000;
const ROUND_COUNT: usize = 7;
/// The flash of an STM32F103 at 72 MHz.
const SLOW_FLASH: Timing = Timing {
    read_wait_states: 2,
    write_wait_states: 0,
    fetch_wait_states: 2,
    line_size_log2: 3,
    has_prefetch: true,
    cache_line_count: 0,
};

unsafe extern "C" {
    /// The process's CPU time, which POSIX defines in microseconds.
    safe fn clock() -> std::ffi::c_long;
}

/// Returns the shortest CPU time of each of `runs` in microseconds, and checks their results.
/// The runs alternate, so that a change in the host's speed affects all of them.
fn measure_cpu_times(expected: u32, runs: [&dyn Fn() -> u32; 3]) -> [f64; 3] {
    let mut times = [f64::INFINITY; 3];
    for _ in 0..ROUND_COUNT {
        for (run, time) in runs.iter().zip(&mut times) {
            let start = clock();
            assert_eq!(run(), expected, "the checksum differs from the host's");
            *time = time.min((clock() - start) as f64);
        }
    }
    times
}

fn compile_image(target: &str) -> Vec<u8> {
    let output_path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{target}.bin"));
    let mut rustc = Command::new("rustc");
    rustc.current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/speed"));
    rustc.args(["guest.rs", "--edition=2024", "-Copt-level=s", "--target", target]);
    rustc.args(["-Clink-arg=-Timage.ld", "-Clink-arg=--oformat=binary", "-o"]).arg(&output_path);
    if let Some(sysroot) = std::env::var_os("TILTCADE_MCU_SYSROOT") {
        rustc.arg("--sysroot").arg(sysroot);
    }
    assert!(rustc.status().expect("cannot start rustc").success(), "cannot build for {target}");
    let mut image = std::fs::read(output_path).unwrap();
    image.resize(REGION_SIZE as usize, 0);
    image
}

fn create_memory(image: &[u8], timing: Timing) -> Memory {
    let mut memory = Memory::new();
    let flash = memory.add_flash(FLASH_BASE, REGION_SIZE).unwrap();
    memory.set_timing(flash, timing);
    memory.add_ram(RAM_BASE, REGION_SIZE).unwrap();
    memory.write_bytes(FLASH_BASE, image).unwrap();
    memory
}

/// A target, with its registers for the argument and result, the stack and the return address.
struct Architecture<C> {
    rust_target: &'static str,
    unicorn_target: unicorn::Target,
    unicorn_registers: [i32; 3],
    /// 1 if bit 0 of a code address selects Thumb state.
    thumb_bit: u32,
    /// The register and value that enable Unicorn's FPU, unless it is enabled after reset.
    unicorn_fpu_switch: Option<(i32, u32)>,
    /// Returns a core with the FPU enabled and the three registers set.
    create_core: fn([u32; 3]) -> C,
    get_result: fn(&C) -> u32,
}

fn create_cortex_m(values: [u32; 3]) -> arm::CortexM {
    let mut memory = Memory::new();
    memory.add_flash(0, 1024).unwrap();
    // The reset handler is `str r1, [r0]`, which writes CPACR.
    memory.write_bytes(0, &[0, 0, 0, 0, 9, 0, 0, 0, 0x01, 0x60]).unwrap();
    let mut cpu =
        Cpu::new(arm::CortexM::from_reset(arm::Config::CORTEX_M4F, &memory).unwrap(), memory);
    cpu.core.set_register(0, 0xe000_ed88);
    cpu.core.set_register(1, 0xf << 20);
    assert_eq!(cpu.step(&mut NoPeripherals, u64::MAX), Stop::Step);
    std::iter::zip([0, 13, 14], values)
        .for_each(|(index, value)| cpu.core.set_register(index, value));
    cpu.core
}

fn create_hart(values: [u32; 3]) -> riscv::Hart {
    let mut hart = riscv::Hart::new(riscv::Config::RV32IMAFC, FLASH_BASE);
    // mstatus.FS = Initial.
    hart.set_csr(0x300, 1 << 13);
    std::iter::zip([10, 2, 1], values).for_each(|(index, value)| hart.set_register(index, value));
    hart
}

fn report_speed<C: Core>(architecture: Architecture<C>) {
    let image = compile_image(architecture.rust_target);
    println!("\n{}: million instructions a CPU second", architecture.rust_target);
    println!("workload  instructions  Unicorn     core  ratio  with wait states  ratio");
    for (index, (name, run_natively)) in workloads::WORKLOADS.iter().enumerate() {
        let expected = run_natively();
        let values = [index as u32, STACK_TOP, RETURN_ADDRESS | architecture.thumb_bit];
        let instruction_count = Cell::new(0);
        let run_core = |timing| {
            let mut cpu =
                Cpu::new((architecture.create_core)(values), create_memory(&image, timing));
            cpu.core.set_pc(FLASH_BASE);
            cpu.monitor_stack(RAM_BASE..STACK_TOP);
            cpu.add_hook(RETURN_ADDRESS);
            assert_eq!(cpu.run(&mut NoPeripherals, u64::MAX), Stop::Hook { pc: RETURN_ADDRESS });
            instruction_count.set(cpu.instruction_count());
            (architecture.get_result)(&cpu.core)
        };
        let run_unicorn = || {
            let mut unicorn = Unicorn::new(architecture.unicorn_target);
            unicorn.map(FLASH_BASE, &image);
            unicorn.map(RAM_BASE, &vec![0; REGION_SIZE as usize]);
            for (id, value) in std::iter::zip(architecture.unicorn_registers, values)
                .chain(architecture.unicorn_fpu_switch)
            {
                unicorn.write_register(id, value);
            }
            unicorn.run(FLASH_BASE | architecture.thumb_bit, usize::MAX);
            unicorn.read_register(architecture.unicorn_registers[0])
        };
        let times = measure_cpu_times(
            expected,
            [&run_unicorn, &|| run_core(Timing::default()), &|| run_core(SLOW_FLASH)],
        );
        let instruction_count = instruction_count.get();
        let [baseline, plain, slow_flash] = times.map(|time| instruction_count as f64 / time);
        let (plain_ratio, slow_flash_ratio) = (plain / baseline, slow_flash / baseline);
        println!(
            "{name:8} {instruction_count:13} {baseline:8.0} {plain:8.0} {plain_ratio:6.1} \
             {slow_flash:17.0} {slow_flash_ratio:6.1}"
        );
    }
}

fn main() {
    report_speed(Architecture {
        rust_target: "thumbv7em-none-eabihf",
        unicorn_target: unicorn::CORTEX_M4,
        unicorn_registers: [0, 13, 14].map(|index| ARM_CORE[index]),
        thumb_bit: 1,
        unicorn_fpu_switch: None,
        create_core: create_cortex_m,
        get_result: |core| core.register(0),
    });
    report_speed(Architecture {
        rust_target: "riscv32imafc-unknown-none-elf",
        unicorn_target: unicorn::RISCV32,
        unicorn_registers: [10, 2, 1].map(|index| RISCV_X0 + index),
        thumb_bit: 0,
        unicorn_fpu_switch: Some((RISCV_MSTATUS, 3 << 13)),
        create_core: create_hart,
        get_result: |hart| hart.register(10),
    });
}
