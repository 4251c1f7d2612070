//! Deadlines, stops inside a block, polling and snapshots.

use rand::{Rng as _, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use tiltcade_mcu::arm::{Config, CortexM, SpecialRegister};
use tiltcade_mcu::{
    Access, Core, Cpu, Fault, FaultPolicy, NoPeripherals, Stop, Timing, Watchpoint, riscv,
};

use crate::fixture::*;

const SLOW_FLASH: Timing = Timing {
    read_wait_states: 3,
    write_wait_states: 0,
    fetch_wait_states: 7,
    line_size_log2: 2,
    has_prefetch: true,
    cache_line_count: 1,
};

const STRAIGHT_LINE: &[u32] = &[
    0x3401, // 1: adds r4, #1
    0x6004, // str r4, [r0]
    0x3501, // adds r5, #1
    0x6806, // ldr r6, [r0]
    0x3701, // adds r7, #1
    0xe7f9, // b 1b
];

fn create_straight_line(r0: u32) -> Cpu<CortexM> {
    let mut cpu = create_m3(STRAIGHT_LINE, SPIN);
    cpu.core.set_register(0, r0);
    cpu
}

/// A loop with loads, stores, an IT block and SysTick interrupts, in flash with wait states.
fn create_busy_cpu() -> Cpu<CortexM> {
    let main: &[u32] = &[
        0x5881,      // 1: ldr r1, [r0, r2]
        0x6803,      // ldr r3, [r0]
        0x1909,      // adds r1, r1, r4
        0x5081,      // str r1, [r0, r2]
        0x4299,      // cmp r1, r3
        0xbf8c,      // ite hi
        0xeb04_04f1, // addhi.w r4, r4, r1, ror #3
        0x3c07,      // subls r4, #7
        0xf404_62fe, // and r2, r4, #0x7f0
        0xe7f3,      // b 1b
    ];
    let template = create_m3(
        main,
        &[
            0xb520, // push {r5, lr}
            0x3403, // adds r4, #3
            0xbd20, // pop {r5, pc}
        ],
    );
    let mut cpu = apply_flash_timing(template, SLOW_FLASH);
    cpu.core.set_register(0, RAM);
    write_word(&mut cpu, SYST_RVR, 210);
    write_word(&mut cpu, SYST_CSR, 0b111);
    cpu
}

fn capture_state(cpu: &Cpu<CortexM>) -> (u64, u64, Vec<u32>, Vec<u8>) {
    let xpsr = cpu.core.special_register(SpecialRegister::Xpsr);
    let registers = (0..16).map(|index| cpu.core.register(index)).chain([xpsr]).collect();
    (
        cpu.cycle_count(),
        cpu.instruction_count(),
        registers,
        cpu.memory().read_bytes(RAM, 0x1000).unwrap().to_vec(),
    )
}

#[test]
fn a_bus_error_stops_before_the_instruction_has_an_effect() {
    let mut cpu = create_straight_line(UNMAPPED);
    let fault = Fault::Bus { address: UNMAPPED, access: Access::Write };
    assert_eq!(run_for(&mut cpu, 100), Stop::Fault { pc: MAIN + 2, fault });
    assert_eq!([4, 5, 15].map(|index| cpu.core.register(index)), [1, 0, MAIN + 2]);
    assert_eq!((cpu.instruction_count(), cpu.cycle_count()), (1, 1));
}

#[test]
fn a_breakpoint_stops_once_for_each_arrival() {
    let mut cpu = create_straight_line(RAM);
    execute_steps(&mut cpu, 6);
    cpu.add_breakpoint(MAIN + 4);
    for iteration in 2..5 {
        assert_eq!(run_for(&mut cpu, 100), Stop::Breakpoint { pc: MAIN + 4 });
        assert_eq!([4, 5].map(|index| cpu.core.register(index)), [iteration, iteration - 1]);
        assert_eq!(cpu.instruction_count(), u64::from(6 * iteration - 4));
    }
    assert!(cpu.remove_breakpoint(MAIN + 4));
    assert_eq!(run_for(&mut cpu, 100), Stop::Deadline);
}

#[test]
fn a_watchpoint_stops_after_an_overlapping_access() {
    for (access, pc) in [(Access::Write, MAIN + 2), (Access::Read, MAIN + 6)] {
        let mut cpu = create_straight_line(RAM + 8);
        execute_steps(&mut cpu, 6);
        cpu.memory_mut().add_watchpoint(Watchpoint { address: RAM + 12, size: 4, access });
        assert_eq!(run_for(&mut cpu, 100), Stop::Deadline);
        cpu.memory_mut().add_watchpoint(Watchpoint { address: RAM + 11, size: 1, access });
        for _ in 0..2 {
            assert_eq!(run_for(&mut cpu, 100), Stop::Watchpoint { pc, address: RAM + 8, access });
            assert_eq!(cpu.core.pc(), pc + 2);
        }
    }
}

#[test]
fn a_peripheral_stops_the_run_after_the_access() {
    let mut cpu = create_straight_line(PERIPHERAL);
    let mut bus = StatusRegister { stops_on_write: true, ..Default::default() };
    assert_eq!(cpu.run(&mut bus, 100), Stop::Requested { pc: MAIN + 2 });
    assert_eq!((cpu.core.pc(), bus.writes), (MAIN + 4, vec![(PERIPHERAL, 4, 1, 2)]));
}

#[test]
fn recursion_stops_at_the_stack_limit() {
    let main: &[u32] = &[
        0xb510,      // 1: push {r4, lr}
        0xb084,      // sub sp, #16
        0xf7ff_fffc, // bl 1b
    ];
    for (size, pc, peak) in [(108, MAIN + 2, 120), (0x1000, MAIN + 2, 4104), (96, MAIN, 104)] {
        let mut cpu = create_m3(main, SPIN);
        cpu.monitor_stack(STACK_TOP - size..STACK_TOP);
        assert_eq!(
            run_for(&mut cpu, 10_000),
            Stop::StackOverflow { pc, stack_pointer: STACK_TOP - peak }
        );
        assert_eq!(cpu.peak_stack_size(), Some(peak));
    }
}

#[test]
fn a_push_past_the_start_of_ram_is_a_stack_overflow() {
    let mut cpu = create_m3(
        &[
            0xb510,      // 1: push {r4, lr}
            0xf7ff_fffd, // bl 1b
        ],
        SPIN,
    );
    cpu.monitor_stack(RAM..STACK_TOP);
    assert_eq!(run_for(&mut cpu, 10_000), Stop::StackOverflow { pc: MAIN, stack_pointer: RAM - 8 });
}

#[test]
fn results_do_not_depend_on_how_a_run_is_divided() {
    let mut whole = create_busy_cpu();
    assert_eq!(whole.run(&mut NoPeripherals, 50_000), Stop::Deadline);
    let mut generator = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut divided = create_busy_cpu();
    while divided.cycle_count() < 50_000 {
        let deadline = (divided.cycle_count() + 1 + generator.next_u64() % 20).min(50_000);
        assert_eq!(divided.run(&mut NoPeripherals, deadline), Stop::Deadline);
    }
    assert!(capture_state(&whole) == capture_state(&divided));
    // The loop, the handler, and the fixture's accessors with the halfword after them.
    assert_eq!([whole.decode_count(), divided.decode_count()], [10 + 3 + 3; 2]);
}

#[test]
fn a_restored_snapshot_repeats_the_run() {
    let mut cpu = create_busy_cpu();
    let mut history = Vec::new();
    for _ in 0..5 {
        let snapshot = cpu.take_snapshot();
        run_for(&mut cpu, 3000);
        history.push((snapshot, capture_state(&cpu)));
    }
    let decode_count = cpu.decode_count();
    for index in [3, 0, 4, 4, 1] {
        cpu.restore(&history[index].0);
        run_for(&mut cpu, 3000);
        assert!(capture_state(&cpu) == history[index].1, "snapshot {index}");
    }
    assert_eq!(cpu.decode_count(), decode_count);
}

#[test]
fn skipping_a_polling_loop_changes_no_count() {
    let idle: &[u32] = &[
        0x6801, // 1: ldr r1, [r0]
        0x07c9, // lsls r1, r1, #31
        0xd0fc, // beq 1b
        0x6004, // str r4, [r0]
        0xe7fe, // 2: b 2b
    ];
    let counting: &[u32] = &[
        0x3401, // 1: adds r4, #1
        0x6801, // ldr r1, [r0]
        0x2900, // cmp r1, #0
        0xd0fb, // beq 1b
        0x6004, // str r4, [r0]
        0xe7fe, // 2: b 2b
    ];
    let storing: &[u32] = &[
        0x6811, // 1: ldr r1, [r2]
        0x3101, // adds r1, #1
        0x6011, // str r1, [r2]
        0x6801, // ldr r1, [r0]
        0x2900, // cmp r1, #0
        0xd0f9, // beq 1b
        0xe7fe, // 2: b 2b
    ];
    for (main, is_skippable) in [(idle, true), (counting, false), (storing, false)] {
        for ready_cycle in 20_000..20_040 {
            let timing = if ready_cycle % 2 == 0 { SLOW_FLASH } else { Timing::default() };
            let [executed, skipped] = [false, true].map(|declares_stability| {
                let mut cpu = apply_flash_timing(create_m3(main, RETURN), timing);
                cpu.core.set_register(0, PERIPHERAL);
                cpu.core.set_register(2, RAM);
                write_word(&mut cpu, SYST_RVR, 7000);
                write_word(&mut cpu, SYST_CSR, 0b111);
                let mut bus =
                    StatusRegister { ready_cycle, declares_stability, ..Default::default() };
                cpu.run(&mut bus, 20_200);
                (capture_state(&cpu), bus.writes, bus.read_count)
            });
            assert!(executed.0 == skipped.0 && executed.1 == skipped.1);
            assert_eq!(skipped.2 < 30, is_skippable, "{} reads", skipped.2);
        }
    }
}

#[test]
fn random_code_never_panics() {
    fn run_randomly<C: Core>(mut cpu: Cpu<C>, generator: &mut Xoshiro256PlusPlus) {
        let mut code = [0; 0xc00];
        generator.fill_bytes(&mut code);
        cpu.memory_mut().write_bytes(MAIN, &code).unwrap();
        cpu.set_fault_policy(FaultPolicy::Trap);
        let initial = cpu.core.clone();
        for _ in 0..300 {
            cpu.reset(initial.clone());
            cpu.core.set_pc(MAIN + generator.next_u32() % 0xc00);
            let deadline = cpu.cycle_count() + 200;
            let stop = cpu.run(&mut StatusRegister::default(), deadline);
            assert!(stop != Stop::Deadline || cpu.cycle_count() >= deadline);
        }
    }
    let mut generator = Xoshiro256PlusPlus::seed_from_u64(2);
    for _ in 0..20 {
        let mut cpu = create_cpu(Config::CORTEX_M4F, SPIN, SPIN);
        write_word(&mut cpu, CPACR, 0xf << 20);
        for index in 0..13 {
            cpu.core.set_register(
                index,
                [RAM, 0xe000_e100, ICSR, u32::MAX][generator.next_u32() as usize % 4],
            );
        }
        run_randomly(cpu, &mut generator);
        let mut hart = riscv::Hart::new(riscv::Config::RV32IMAFC, MAIN);
        hart.set_csr(0x300, 1 << 13);
        hart.set_csr(0x305, HANDLER);
        run_randomly(Cpu::new(hart, create_memory().0), &mut generator);
    }
}
