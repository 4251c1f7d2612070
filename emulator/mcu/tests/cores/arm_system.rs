//! System registers, bit-banding, and the instructions on which Unicorn is no reference.

use tiltcade_mcu::arm::{Config, SpecialRegister::*};
use tiltcade_mcu::{Access, Core, Fault, Stop};

use crate::fixture::*;

#[test]
fn registers_keep_only_their_implemented_bits() {
    let mut cpu = create_cpu(Config::CORTEX_M4F, SPIN, SPIN);
    // CPUID, VTOR and FPDSCR are given by address.
    for (address, expected) in [
        (0xe000_ed00, 0x410f_c241),
        (0xe000_ed08, 0x3fff_ff80),
        (0xe000_ef3c, 0x07c0_0000),
        (AIRCR, 0xfa05_0000),
        (SHPR3, 0xf0f0_00f0),
        (CPACR, 0x00f0_0000),
        (NVIC_IPR + 236, 0xf0f0_f0f0),
        (NVIC_ISER + 28, 0x0000_ffff),
        (SYST_RVR, 0x00ff_ffff),
    ] {
        write_word(&mut cpu, address, u32::MAX);
        assert_eq!(read_word(&mut cpu, address), expected, "at {address:#x}");
    }
}

#[test]
fn a_byte_write_changes_one_priority() {
    let mut cpu = create_m3(
        &[
            0x7053, // strb r3, [r2, #1]
            0x7894, // ldrb r4, [r2, #2]
        ],
        SPIN,
    );
    write_word(&mut cpu, NVIC_IPR, 0x4030_2010);
    cpu.core.set_register(2, NVIC_IPR);
    cpu.core.set_register(3, 0xffff_ff85);
    execute_steps(&mut cpu, 2);
    assert_eq!((read_word(&mut cpu, NVIC_IPR), cpu.core.register(4)), (0x4030_8010, 0x30));
}

#[test]
fn icsr_reports_and_clears_pending_exceptions() {
    let mut cpu = create_m3(SPIN, SPIN);
    cpu.core.set_special_register(Primask, 1);
    write_word(&mut cpu, ICSR, 1 << 28 | 1 << 26);
    assert_eq!(read_word(&mut cpu, ICSR) & !(1 << 11), 1 << 28 | 1 << 26 | 14 << 12);
    write_word(&mut cpu, ICSR, 1 << 27);
    // STIR.
    write_word(&mut cpu, 0xe000_ef00, 5);
    assert_eq!(read_word(&mut cpu, ICSR) & !(1 << 11), 1 << 26 | 1 << 22 | 15 << 12);
    assert_eq!(read_word(&mut cpu, NVIC_ISPR), 1 << 5);
}

#[test]
fn vtor_moves_the_vector_table() {
    let mut cpu = create_m3(
        &[
            0xdf00, // svc #0
            0xe7fe, // 1: b 1b
        ],
        RETURN,
    );
    write_word(&mut cpu, RAM + 4 * 11, (MAIN + 2) | 1);
    write_word(&mut cpu, 0xe000_ed08, RAM);
    run_for(&mut cpu, 100);
    assert_eq!((get_ipsr(&cpu), cpu.core.pc()), (11, MAIN + 2));
}

#[test]
fn sysresetreq_stops_the_run() {
    let mut cpu = create_m3(&[0x6001 /* str r1, [r0] */], SPIN);
    cpu.core.set_register(0, AIRCR);
    cpu.core.set_register(1, 0x05fa_0004);
    assert_eq!(run_for(&mut cpu, 10), Stop::ResetRequested { pc: MAIN });
}

#[test]
fn unprivileged_code_cannot_reach_system_state() {
    let mut cpu = create_m3(
        &[
            0xf382_8814, // msr control, r2
            0xb672,      // cpsid i
            0xf383_8814, // msr control, r3
            0x6801,      // ldr r1, [r0]
        ],
        SPIN,
    );
    cpu.core.set_register(0, ICSR);
    cpu.core.set_register(2, 1);
    let fault = Fault::Bus { address: ICSR, access: Access::Read };
    assert_eq!(run_for(&mut cpu, 10), Stop::Fault { pc: MAIN + 10, fault });
    assert_eq!([Control, Primask].map(|register| cpu.core.special_register(register)), [1, 0]);
}

#[test]
fn systick_interrupts_every_reload_plus_one_ticks() {
    for (clksource, period) in [(4, 100), (0, 800)] {
        let mut cpu = create_m3(
            &[
                0xbf30, // 1: wfi
                0xe7fd, // b 1b
            ],
            &[
                0x6030, // str r0, [r6]
                0x4770, // bx lr
            ],
        );
        cpu.core.set_register(6, PERIPHERAL);
        write_word(&mut cpu, SYST_RVR, 99);
        write_word(&mut cpu, SYST_CSR, 0b11 | clksource);
        let mut bus = StatusRegister::default();
        cpu.run(&mut bus, 10 * period + 50);
        let intervals: Vec<_> = bus.writes.windows(2).map(|pair| pair[1].3 - pair[0].3).collect();
        assert_eq!(intervals, [period; 9]);
    }
}

#[test]
fn systick_counts_down_and_a_read_clears_countflag() {
    let mut cpu = create_m3(SPIN, SPIN);
    write_word(&mut cpu, SYST_RVR, 99);
    write_word(&mut cpu, SYST_CSR, 0b101);
    let start = cpu.cycle_count();
    for (cycle_count, has_wrapped) in
        [(10, false), (50, false), (45, true), (10, false), (1234, true)]
    {
        run_for(&mut cpu, cycle_count);
        let value = read_word(&mut cpu, SYST_CVR);
        assert_eq!(u64::from(value), 99 - (cpu.cycle_count() - start - 1) % 100);
        assert_eq!(read_word(&mut cpu, SYST_CSR), u32::from(has_wrapped) << 16 | 0b101);
    }
}

#[test]
fn cyccnt_counts_only_with_trcena() {
    let (dwt_ctrl, dwt_cyccnt, demcr) = (0xe000_1000, 0xe000_1004, 0xe000_edfc);
    let mut cpu = create_m3(SPIN, SPIN);
    write_word(&mut cpu, dwt_ctrl, 1);
    run_for(&mut cpu, 100);
    assert_eq!(read_word(&mut cpu, dwt_cyccnt), 0);
    write_word(&mut cpu, demcr, 1 << 24);
    write_word(&mut cpu, dwt_cyccnt, u32::MAX);
    run_for(&mut cpu, 100);
    assert_eq!(read_word(&mut cpu, dwt_cyccnt), 100 + 2 - 1);
}

#[test]
fn bit_band_aliases_address_single_bits() {
    let mut cpu = create_m3(
        &[
            0x7001, // strb r1, [r0]
            0xe7fe, // 1: b 1b
        ],
        SPIN,
    );
    write_word(&mut cpu, RAM + 4, 0xff);
    write_word(&mut cpu, 0x2200_0000 + 32 * 6 + 4 * 3, 1);
    write_word(&mut cpu, 0x2200_0000 + 32 * 4, 2);
    assert_eq!(read_word(&mut cpu, RAM + 4), 0x0008_00fe);
    assert_eq!([3, 4].map(|bit| read_word(&mut cpu, 0x2200_0000 + 32 * 6 + 4 * bit)), [1, 0]);

    let mut bus = StatusRegister::default();
    cpu.core.set_register(0, 0x4200_0000 + 32 * 5 + 4 * 7);
    cpu.core.set_register(1, 1);
    cpu.step(&mut bus, u64::MAX);
    assert!(matches!(bus.writes[..], [(0x4000_0005, 1, 0x81, _)]), "{:x?}", bus.writes);
}

#[test]
fn a_branch_may_end_an_it_block() {
    let main: &[u32] = &[
        0x2800, // cmp r0, #0
        0xbf18, // it ne
        0xe002, // bne 1f
        0xbf04, // itt eq
        0x2401, // moveq r4, #1
        0xe000, // beq 2f
        0x2402, // 1: movs r4, #2
        0xe7fe, // 2: b 2b
    ];
    for (r0, expected) in [(0, 1), (1, 2)] {
        let mut cpu = create_m3(main, SPIN);
        cpu.core.set_register(0, r0);
        assert_eq!(run_for(&mut cpu, 50), Stop::Deadline);
        assert_eq!((cpu.core.register(4), cpu.core.pc()), (expected, MAIN + 14));
    }
}

#[test]
fn conversion_from_fixed_point_ignores_the_rounding_mode() {
    let mut cpu =
        create_cpu(Config::CORTEX_M4F, &[0xeebb_0aef /* vcvt.f32.u32 s0, s0, #1 */], SPIN);
    write_word(&mut cpu, CPACR, 0xf << 20);
    cpu.core.set_special_register(Control, 4);
    cpu.core.set_special_register(Fpscr, 3 << 22);
    cpu.core.set_float_register(0, u32::MAX);
    execute_steps(&mut cpu, 1);
    assert_eq!(f32::from_bits(cpu.core.float_register(0)), 2_147_483_648.0);
}

#[test]
fn smlad_sets_q_only_if_the_whole_sum_overflows() {
    for (addend, expected) in [(u32::MAX, (0x7fff_ffff, 0)), (0, (0x8000_0000, 1))] {
        let code = [0xfb21_2001 /* smlad r0, r1, r1, r2 */];
        let mut cpu = create_cpu(Config::CORTEX_M4F, &code, SPIN);
        cpu.core.set_register(1, 0x8000_8000);
        cpu.core.set_register(2, addend);
        execute_steps(&mut cpu, 1);
        assert_eq!((cpu.core.register(0), cpu.core.special_register(Xpsr) >> 27 & 1), expected);
    }
}

#[test]
fn msr_clears_the_low_bits_of_a_stack_pointer() {
    let mut cpu = create_m3(&[0xf380_8809 /* msr psp, r0 */], SPIN);
    cpu.core.set_register(0, RAM + 7);
    execute_steps(&mut cpu, 1);
    assert_eq!(cpu.core.special_register(Psp), RAM + 4);
}
