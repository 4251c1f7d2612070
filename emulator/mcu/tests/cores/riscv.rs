//! Traps, CSRs, counters and hooks on RV32.

use tiltcade_mcu::riscv::{Config, Hart};
use tiltcade_mcu::{Access, Core, Cpu, Fault, FaultPolicy, Stop};

use crate::fixture::*;

const FFLAGS: u16 = 0x001;
const MSTATUS: u16 = 0x300;
const MISA: u16 = 0x301;
const MIE: u16 = 0x304;
const MTVEC: u16 = 0x305;
const MEPC: u16 = 0x341;
const MCAUSE: u16 = 0x342;
const MTVAL: u16 = 0x343;
const A0: usize = 10;

fn create_hart(config: Config, main: &[u32], handler: &[u32]) -> Cpu<Hart> {
    let (mut memory, _) = create_memory();
    for (address, code) in [(MAIN, main), (HANDLER, handler)] {
        let bytes: Vec<_> = code.iter().flat_map(|word| word.to_le_bytes()).collect();
        memory.write_bytes(address, &bytes).unwrap();
    }
    let mut hart = Hart::new(config, MAIN);
    hart.set_csr(MTVEC, HANDLER);
    Cpu::new(hart, memory)
}

fn read_trap_csrs(cpu: &Cpu<Hart>) -> [u32; 3] {
    [MCAUSE, MEPC, MTVAL].map(|number| cpu.core.csr(number).unwrap())
}

#[test]
fn each_fault_stops_by_default_or_traps() {
    let config = Config { traps_misaligned_access: true, ..Config::RV32IMAFC };
    let bus_error = |access| Fault::Bus { address: UNMAPPED, access };
    let unaligned = |access| Fault::Unaligned { address: RAM + 2, access };
    // The code, a0, the fault, and mcause, mepc and mtval.
    #[rustfmt::skip]
    let cases: [(&[u32], u32, Fault, [u32; 3]); 9] = [
        (&[0x0005_0067 /* jr a0 */], UNMAPPED, bus_error(Access::Fetch), [1, UNMAPPED, UNMAPPED]),
        (&[0xc000_1073 /* csrw cycle, zero */], 0, Fault::UndefinedInstruction, [2, MAIN, 0xc000_1073]),
        (&[0x7e30_2573 /* csrr a0, 0x7e3 */], 0, Fault::UndefinedInstruction, [2, MAIN, 0x7e30_2573]),
        (&[0xf000_0053 /* fmv.w.x ft0, zero */], 0, Fault::NoCoprocessor, [2, MAIN, 0xf000_0053]),
        (&[0x0010_0073 /* ebreak */], 0, Fault::BreakpointInstruction, [3, MAIN, MAIN]),
        (&[0x0005_2503 /* lw a0, 0(a0) */], RAM + 2, unaligned(Access::Read), [4, MAIN, RAM + 2]),
        (&[0x0005_2503 /* lw a0, 0(a0) */], UNMAPPED, bus_error(Access::Read), [5, MAIN, UNMAPPED]),
        (&[0x00a5_2023 /* sw a0, 0(a0) */], RAM + 2, unaligned(Access::Write), [6, MAIN, RAM + 2]),
        (&[0x00a5_252f /* amoadd.w a0, a0, (a0) */], UNMAPPED, bus_error(Access::Write), [7, MAIN, UNMAPPED]),
    ];
    for (main, a0, fault, expected) in cases {
        let mut cpu = create_hart(config, main, &[0x0000_006f /* 1: j 1b */]);
        cpu.core.set_register(A0, a0);
        assert_eq!(run_for(&mut cpu, 50), Stop::Fault { pc: expected[1], fault });
        cpu.set_fault_policy(FaultPolicy::Trap);
        assert_eq!(run_for(&mut cpu, 50), Stop::Deadline);
        assert_eq!(
            (read_trap_csrs(&cpu), cpu.core.pc(), cpu.core.register(A0)),
            (expected, HANDLER, a0)
        );
    }
}

#[test]
fn ecall_and_mret_save_and_restore_mie() {
    let handler: &[u32] = &[
        0x3000_2573, // csrr a0, mstatus
        0x3410_22f3, // csrr t0, mepc
        0x0042_8293, // addi t0, t0, 4
        0x3412_9073, // csrw mepc, t0
        0x3020_0073, // mret
    ];
    let mut cpu = create_hart(
        Config::RV32IMC,
        &[
            0x3004_6073, // csrsi mstatus, 8
            0x0000_0073, // ecall
            0x0000_006f, // 1: j 1b
        ],
        handler,
    );
    run_for(&mut cpu, 50);
    assert_eq!((read_trap_csrs(&cpu), cpu.core.pc()), ([11, MAIN + 8, 0], MAIN + 8));
    assert_eq!((cpu.core.register(A0), cpu.core.csr(MSTATUS)), (0x1880, Some(0x1888)));
}

#[test]
fn wfi_wakes_without_mie_and_the_interrupt_is_vectored() {
    let main: &[u32] = &[
        0x1050_0073, // wfi
        0x3440_2573, // csrr a0, mip
        0x3004_6073, // csrsi mstatus, 8
        0x0000_0513, // li a0, 0
    ];
    let mut cpu = create_hart(Config::RV32IMC, main, &[0x0000_006f /* 1: j 1b */].repeat(4));
    cpu.core.set_csr(MTVEC, HANDLER | 1);
    cpu.core.set_csr(MIE, 1 << 3);
    cpu.bus_context().schedule_event(5000);
    assert_eq!(cpu.run(&mut StatusRegister::default(), 5100), Stop::Deadline);
    assert_eq!((read_trap_csrs(&cpu), cpu.core.pc()), ([1 << 31 | 3, MAIN + 12, 0], HANDLER + 12));
    assert_eq!((cpu.core.register(A0), cpu.sleep_cycle_count()), (1 << 3, 4999));
}

#[test]
fn counters_are_exact_inside_a_block_and_writable() {
    let main: &[u32] = &[
        0x0000_0013, // nop
        0x0252_c2b3, // div t0, t0, t0
        0xc020_2573, // rdinstret a0
        0xc000_25f3, // rdcycle a1
        0xb802_d073, // csrwi mcycleh, 5
        0xc800_2673, // rdcycleh a2
        0xb02a_5073, // csrwi minstret, 20
        0xc020_26f3, // rdinstret a3
        0x7e20_2773, // csrr a4, 0x7e2
        0x0000_006f, // 1: j 1b
    ];
    let mut cpu = create_hart(Config::RV32IMC, main, &[]);
    assert_eq!(cpu.run(&mut StatusRegister::default(), 100), Stop::Deadline);
    let divide_cycles = u32::from(Config::RV32IMC.cycles.divide);
    assert_eq!(
        [0, 1, 2, 3, 4].map(|index| cpu.core.register(A0 + index)),
        [2, 2 + divide_cycles, 5, 20, 99]
    );
}

#[test]
fn absent_extensions_are_illegal() {
    for main in [
        &[0x1005_252f /* lr.w a0, (a0) */],
        &[0xf000_0053 /* fmv.w.x ft0, zero */],
        &[0x0010_2573 /* frflags a0 */],
    ] {
        let mut cpu = create_hart(Config::RV32IMC, main, &[]);
        assert_eq!(
            run_for(&mut cpu, 10),
            Stop::Fault { pc: MAIN, fault: Fault::UndefinedInstruction }
        );
    }
    let misa = [Config::RV32IMC, Config::RV32IMAFC].map(|config| Hart::new(config, 0).csr(MISA));
    assert_eq!(misa, [Some(0x4000_1104), Some(0x4000_1125)]);
}

#[test]
fn a_hook_replaces_an_unmapped_function() {
    let main: &[u32] = &[
        0x3000_02b7, // lui t0, 0x30000
        0x0140_0513, // li a0, 20
        0x0002_80e7, // jalr t0
        0x0015_0513, // addi a0, a0, 1
        0x0000_006f, // 1: j 1b
    ];
    let mut cpu = create_hart(Config::RV32IMC, main, &[]);
    cpu.add_hook(UNMAPPED);
    assert_eq!(run_for(&mut cpu, 100), Stop::Hook { pc: UNMAPPED });
    cpu.core.set_register(A0, 2 * cpu.core.register(A0));
    cpu.return_from_hook(1000);
    execute_steps(&mut cpu, 1);
    assert_eq!((cpu.core.register(A0), cpu.cycle_count()), (41, 5 + 1000 + 1));
}

#[test]
fn loading_sp_is_no_overflow_but_recursion_is() {
    // LUI leaves `sp` below the limit until the ADDI.
    let main: &[u32] = &[
        0x2000_0137, // lui sp, 0x20000
        0x4001_0113, // addi sp, sp, 0x400
        0xfd01_0113, // 1: addi sp, sp, -48
        0xffdf_f0ef, // jal 1b
    ];
    let mut cpu = create_hart(Config::RV32IMC, main, &[]);
    cpu.monitor_stack(RAM + 0x300..RAM + 0x400);
    let stack_pointer = RAM + 0x400 - 6 * 48;
    assert_eq!(run_for(&mut cpu, 1000), Stop::StackOverflow { pc: MAIN + 8, stack_pointer });
}

#[test]
fn fmin_returns_the_number_beside_a_signaling_nan() {
    let mut cpu = create_hart(Config::RV32IMAFC, &[0x2820_8053 /* fmin.s ft0, ft1, ft2 */], &[]);
    cpu.core.set_csr(MSTATUS, 1 << 13);
    cpu.core.set_float_register(1, 0x7f80_0001);
    cpu.core.set_float_register(2, 3f32.to_bits());
    execute_steps(&mut cpu, 1);
    assert_eq!((cpu.core.float_register(0), cpu.core.csr(FFLAGS)), (3f32.to_bits(), Some(0x10)));
    // FS is now Dirty, which sets SD.
    assert_eq!(cpu.core.csr(MSTATUS), Some(0x8000_7800));
}

#[test]
fn zero_times_infinity_is_invalid_even_with_a_quiet_nan_addend() {
    let main = [0x1820_f043 /* fmadd.s ft0, ft1, ft2, ft3 */];
    let mut cpu = create_hart(Config::RV32IMAFC, &main, &[]);
    cpu.core.set_csr(MSTATUS, 1 << 13);
    cpu.core.set_float_register(2, f32::INFINITY.to_bits());
    cpu.core.set_float_register(3, 0x7fc0_0001);
    execute_steps(&mut cpu, 1);
    assert_eq!((cpu.core.float_register(0), cpu.core.csr(FFLAGS)), (0x7fc0_0000, Some(0x10)));
}
