//! Exception entry and return, priorities, faults and sleep.

use tiltcade_mcu::arm::{Config, SpecialRegister::*};
use tiltcade_mcu::{Access, Core, Fault, FaultPolicy, NoPeripherals, Stop};

use crate::fixture::*;

const SVC: &[u32] = &[
    0xdf00, // svc #0
    0xe7fe, // 1: b 1b
];

#[test]
fn entry_pushes_an_aligned_frame_and_return_restores_it() {
    let mut cpu = create_m3(
        SVC,
        &[
            0x2000, // movs r0, #0
            0x4684, // mov r12, r0
            0x4770, // bx lr
        ],
    );
    for (index, value) in
        [(0, 10), (1, 11), (2, 12), (3, 13), (12, 14), (14, 15), (13, STACK_TOP - 4)]
    {
        cpu.core.set_register(index, value);
    }
    cpu.core.set_special_register(Xpsr, 0x9100_0000);
    execute_steps(&mut cpu, 2);
    let frame = STACK_TOP - 40;
    assert_eq!(
        (get_ipsr(&cpu), cpu.core.stack_pointer(), cpu.core.register(14)),
        (11, frame, 0xffff_fff9)
    );
    let words: Vec<_> =
        (0..8).map(|index| cpu.memory().read_u32(frame + 4 * index).unwrap()).collect();
    assert_eq!(words, [10, 11, 12, 13, 14, 15, MAIN + 2, 0x9100_0200]);
    assert_eq!(cpu.cycle_count(), 1 + 12 + 1);

    execute_steps(&mut cpu, 2);
    assert_eq!(
        [0, 12, 13, 14, 15].map(|index| cpu.core.register(index)),
        [10, 14, STACK_TOP - 4, 15, MAIN + 2]
    );
    assert_eq!(cpu.core.special_register(Xpsr), 0x9100_0000);
}

#[test]
fn a_handler_uses_the_main_stack_and_returns_to_the_process_stack() {
    let mut cpu = create_m3(
        SVC,
        &[
            0xbf00, // nop
            0x4770, // bx lr
        ],
    );
    cpu.core.set_special_register(Psp, RAM + 0x100);
    cpu.core.set_special_register(Control, 0b11);
    execute_steps(&mut cpu, 2);
    assert_eq!((cpu.core.stack_pointer(), cpu.core.register(14)), (STACK_TOP, 0xffff_fffd));
    assert_eq!(cpu.core.special_register(Psp), RAM + 0xe0);
    execute_steps(&mut cpu, 1);
    assert_eq!((cpu.core.stack_pointer(), cpu.core.special_register(Control)), (RAM + 0x100, 0b11));
}

#[test]
fn an_extended_frame_preserves_floating_point_registers() {
    let main: &[u32] = &[
        0xeef7_7a00, // vmov.f32 s15, #1.0
        0xdf00,      // svc #0
        0xe7fe,      // 1: b 1b
    ];
    let mut cpu = create_cpu(
        Config::CORTEX_M4F,
        main,
        &[
            0xeef0_7a00, // vmov.f32 s15, #2.0
            0x4770,      // bx lr
        ],
    );
    assert_eq!(run_for(&mut cpu, 9), Stop::Fault { pc: MAIN, fault: Fault::NoCoprocessor });
    write_word(&mut cpu, CPACR, 0xf << 20);
    execute_steps(&mut cpu, 3);
    assert_eq!((cpu.core.stack_pointer(), cpu.core.register(14)), (STACK_TOP - 0x68, 0xffff_ffe9));
    assert_eq!(cpu.core.float_register(15), 2f32.to_bits());
    execute_steps(&mut cpu, 1);
    assert_eq!(
        (cpu.core.float_register(15), cpu.core.stack_pointer()),
        (1f32.to_bits(), STACK_TOP)
    );
}

#[test]
fn an_interrupt_inside_an_it_block_preserves_itstate() {
    let mut cpu = create_m3(
        &[
            0x4280, // cmp r0, r0
            0xbf0c, // ite eq
            0x2401, // moveq r4, #1
            0x2402, // movne r4, #2
            0xe7fe, // 1: b 1b
        ],
        &[
            0x2001, // movs r0, #1
            0x4770, // bx lr
        ],
    );
    write_word(&mut cpu, NVIC_ISER, 1);
    execute_steps(&mut cpu, 3);
    cpu.bus_context().set_interrupt(0, true);
    cpu.bus_context().set_interrupt(0, false);
    execute_steps(&mut cpu, 1);
    assert_eq!((get_ipsr(&cpu), cpu.core.register(0)), (16, 1));
    assert_eq!(run_for(&mut cpu, 100), Stop::Deadline);
    assert_eq!((get_ipsr(&cpu), cpu.core.register(4)), (0, 1));
}

#[test]
fn pending_interrupts_tail_chain_by_priority_then_number() {
    let mut cpu = create_m3(
        SPIN,
        &[
            0xf3ef_8005, // mrs r0, ipsr
            0xf804_0b01, // strb r0, [r4], #1
            0x4770,      // bx lr
        ],
    );
    cpu.core.set_register(4, RAM);
    cpu.monitor_stack(RAM..STACK_TOP);
    write_word(&mut cpu, NVIC_IPR, 0x0040_1040);
    write_word(&mut cpu, NVIC_ISER, 0b0111);
    write_word(&mut cpu, NVIC_ISPR, 0b1111);
    let start = cpu.cycle_count();
    execute_steps(&mut cpu, 9);
    assert_eq!(cpu.memory().read_bytes(RAM, 4).unwrap(), [17, 16, 18, 0]);
    assert_eq!((get_ipsr(&cpu), cpu.peak_stack_size()), (0, Some(32)));
    assert_eq!(cpu.cycle_count() - start, 12 + 9 + 2 * 6 + 10);
    assert_eq!(read_word(&mut cpu, NVIC_ISPR), 0b1000);
}

#[test]
fn only_a_higher_group_priority_preempts() {
    for (prigroup, expected) in [(0, 17), (6, 16)] {
        let mut cpu = create_m3(SPIN, SPIN);
        write_word(&mut cpu, AIRCR, 0x05fa_0000 | prigroup << 8);
        write_word(&mut cpu, NVIC_IPR, 0x2040);
        write_word(&mut cpu, NVIC_ISER, 0b11);
        for pending in [0b01, 0b10] {
            write_word(&mut cpu, NVIC_ISPR, pending);
            run_for(&mut cpu, 50);
        }
        assert_eq!(get_ipsr(&cpu), expected);
        assert_eq!(cpu.core.register(14), if expected == 17 { 0xffff_fff1 } else { 0xffff_fff9 });
    }
}

#[test]
fn masks_delay_pendsv_but_not_nmi() {
    for (register, value, expected) in
        [(Primask, 1, 0), (Faultmask, 1, 0), (Basepri, 0x80, 0), (Basepri, 0x90, 14)]
    {
        let mut cpu = create_m3(SPIN, SPIN);
        cpu.core.set_special_register(register, value);
        write_word(&mut cpu, SHPR3, 0x80 << 16);
        write_word(&mut cpu, ICSR, 1 << 28);
        run_for(&mut cpu, 50);
        assert_eq!(get_ipsr(&cpu), expected, "{register:?} = {value:#x}");
        write_word(&mut cpu, ICSR, 1 << 31);
        run_for(&mut cpu, 50);
        assert_eq!(get_ipsr(&cpu), 2);
    }
}

#[test]
fn wfi_wakes_under_primask_and_cpsie_takes_the_interrupt() {
    let main: &[u32] = &[
        0xb672, // cpsid i
        0xbf30, // wfi
        0x2401, // movs r4, #1
        0xb662, // cpsie i
        0x2402, // movs r4, #2
        0xe7fe, // 1: b 1b
    ];
    let mut cpu = create_m3(
        main,
        &[
            0x4625, // mov r5, r4
            0x6035, // str r5, [r6]
            0x4770, // bx lr
        ],
    );
    cpu.core.set_register(6, PERIPHERAL);
    write_word(&mut cpu, NVIC_ISER, 1 << 3);
    cpu.bus_context().schedule_event(1_000_000);
    let mut bus = StatusRegister::default();
    assert_eq!(cpu.run(&mut bus, 999_000), Stop::Deadline);
    assert!(cpu.is_sleeping());
    assert_eq!(cpu.run(&mut bus, 1_000_100), Stop::Deadline);
    assert_eq!(bus.writes, [(PERIPHERAL, 4, 1, 1_000_000 + 2 + 12 + 2)]);
    assert_eq!((cpu.core.register(4), cpu.sleep_cycle_count()), (2, 1_000_000 - 3));
}

#[test]
fn wfe_consumes_one_event() {
    let mut cpu = create_m3(
        &[
            0xbf40, // sev
            0xbf20, // wfe
            0x2401, // movs r4, #1
            0xbf20, // wfe
            0x2402, // movs r4, #2
            0xe7fe, // 1: b 1b
        ],
        SPIN,
    );
    write_word(&mut cpu, SCR, 1 << 4);
    run_for(&mut cpu, 100);
    assert_eq!((cpu.core.register(4), cpu.is_sleeping()), (1, true));
    cpu.bus_context().set_interrupt(9, true);
    run_for(&mut cpu, 100);
    assert_eq!((cpu.core.register(4), get_ipsr(&cpu)), (2, 0));
}

#[test]
fn an_asserted_line_pends_again_after_the_return() {
    let mut cpu = create_m3(
        SPIN,
        &[
            0x3401, // adds r4, #1
            0x4770, // bx lr
        ],
    );
    write_word(&mut cpu, NVIC_ISER + 4, 1);
    cpu.bus_context().set_interrupt(32, true);
    execute_steps(&mut cpu, 5);
    cpu.bus_context().set_interrupt(32, false);
    run_for(&mut cpu, 100);
    assert_eq!((cpu.core.register(4), get_ipsr(&cpu)), (3, 0));
}

#[test]
fn sleep_on_exit_never_resumes_thread_mode() {
    let mut cpu = create_m3(
        &[
            0xdf00, // svc #0
            0x2401, // movs r4, #1
        ],
        RETURN,
    );
    write_word(&mut cpu, SCR, 1 << 1);
    run_for(&mut cpu, 100);
    assert_eq!((cpu.core.register(4), cpu.is_sleeping()), (0, true));
}

#[test]
fn each_fault_stops_by_default_or_enters_its_handler() {
    let unaligned = Fault::Unaligned { address: RAM + 1, access: Access::Read };
    let bus_error = |address, access| Fault::Bus { address, access };
    /// The code, R0, the fault, its PC, its exception number and CFSR.
    type Case = (&'static [u32], u32, Fault, u32, u32, u32);
    #[rustfmt::skip]
    let cases: [Case; 10] = [
        (&[0xde00 /* udf #0 */], 0, Fault::UndefinedInstruction, MAIN, 6, 1 << 16),
        (&[0xfa90_f000 /* sadd16 r0, r0, r0 */], 0, Fault::UndefinedInstruction, MAIN, 6, 1 << 16),
        (&[0x4700 /* bx r0 */], MAIN + 8, Fault::InvalidState, MAIN + 8, 6, 1 << 17),
        (&[0xee00_0a10 /* vmov s0, r0 */], 0, Fault::NoCoprocessor, MAIN, 6, 1 << 19),
        (&[0xe9d0_1200 /* ldrd r1, r2, [r0] */], RAM + 1, unaligned, MAIN, 6, 1 << 24),
        (&[0x6801 /* ldr r1, [r0] */], RAM + 1, unaligned, MAIN, 6, 1 << 24),
        (&[0xfbb1_f1f0 /* udiv r1, r1, r0 */], 0, Fault::DivideByZero, MAIN, 6, 1 << 25),
        (&[0x6001 /* str r1, [r0] */], UNMAPPED, bus_error(UNMAPPED, Access::Write), MAIN, 5, 0x8200),
        (&[0x4700 /* bx r0 */], UNMAPPED | 1, bus_error(UNMAPPED, Access::Fetch), UNMAPPED, 5, 0x100),
        (&[0x4700 /* bx r0 */], PERIPHERAL | 1, bus_error(PERIPHERAL, Access::Fetch), PERIPHERAL, 4, 1),
    ];
    for (main, r0, fault, pc, number, cfsr) in cases {
        for is_enabled in [true, false] {
            let mut cpu = create_m3(main, SPIN);
            cpu.core.set_register(0, r0);
            // UNALIGN_TRP and DIV_0_TRP.
            write_word(&mut cpu, CCR, 0x18);
            write_word(&mut cpu, SHCSR, if is_enabled { 7 << 16 } else { 0 });
            assert_eq!((run_for(&mut cpu, 50), cpu.core.pc()), (Stop::Fault { pc, fault }, pc));

            cpu.set_fault_policy(FaultPolicy::Trap);
            assert_eq!(run_for(&mut cpu, 50), Stop::Deadline);
            let actual = (get_ipsr(&cpu), read_word(&mut cpu, HFSR));
            assert_eq!(actual, if is_enabled { (number, 0) } else { (3, 1 << 30) }, "{fault}");
            assert_eq!(cpu.memory().read_u32(STACK_TOP - 8), Ok(pc), "{fault}");
            assert_eq!(read_word(&mut cpu, CFSR), cfsr, "{fault}");
            assert_eq!(read_word(&mut cpu, BFAR), if cfsr == 0x8200 { r0 } else { 0 });
            write_word(&mut cpu, CFSR, cfsr);
            assert_eq!(read_word(&mut cpu, CFSR), 0);
        }
    }
}

#[test]
fn a_fault_in_hard_fault_locks_up() {
    let mut cpu = create_m3(&[0xbe00 /* bkpt #0 */], &[0xde00 /* udf #0 */]);
    cpu.set_fault_policy(FaultPolicy::Trap);
    for _ in 0..2 {
        assert_eq!(run_for(&mut cpu, 100), Stop::Lockup { pc: HANDLER });
    }
}

#[test]
fn an_invalid_exc_return_is_a_fault() {
    let mut cpu = create_m3(
        SVC,
        &[
            0xf06f_000e, // mvn r0, #14
            0x4700,      // bx r0
        ],
    );
    let fault = Fault::InvalidReturn { exc_return: 0xffff_fff1 };
    assert_eq!(run_for(&mut cpu, 100), Stop::Fault { pc: HANDLER + 4, fault });
    assert_eq!((get_ipsr(&cpu), read_word(&mut cpu, CFSR)), (3, 1 << 18));
}

#[test]
fn a_stacking_error_enters_hard_fault() {
    let mut cpu = create_m3(SVC, SPIN);
    cpu.set_fault_policy(FaultPolicy::Trap);
    cpu.core.set_register(13, RAM);
    assert_eq!(cpu.run(&mut NoPeripherals, 100), Stop::Deadline);
    assert_eq!((get_ipsr(&cpu), read_word(&mut cpu, CFSR)), (3, 1 << 12));
}
