//! Cycle counts, against the tables and examples of the Technical Reference Manuals.

use tiltcade_mcu::arm::Config;
use tiltcade_mcu::{Core, Timing};

use crate::fixture::*;

/// R0 and R1 are 0, R2 and R3 point to RAM, and R4 is all ones.
fn count_cycles(config: Config, code: &[u32]) -> u64 {
    let mut cpu = create_cpu(config, code, SPIN);
    write_word(&mut cpu, CPACR, 0xf << 20);
    for (index, value) in [(2, RAM), (3, RAM), (4, u32::MAX), (5, 1), (14, MAIN | 1)] {
        cpu.core.set_register(index, value);
    }
    let start = cpu.cycle_count();
    execute_steps(&mut cpu, code.len());
    cpu.cycle_count() - start
}

#[test]
fn instructions_take_the_cycles_of_the_manuals() {
    // The code, and its cycles on the Cortex-M3 and on the Cortex-M4.
    #[rustfmt::skip]
    let cases: [(&[u32], u64, u64); 18] = [
        (&[0xfb04_f004 /* mul r0, r4, r4 */], 1, 1),
        (&[0xfb04_4004 /* mla r0, r4, r4, r4 */], 2, 1),
        (&[0xfba5_0105 /* umull r0, r1, r5, r5 */], 3, 1),
        (&[0xfbe4_0104 /* umlal r0, r1, r4, r4 */], 7, 1),
        (&[0xfbb5_f0f4 /* udiv r0, r5, r4 */], 2, 2),
        (&[0xfbb4_f0f5 /* udiv r0, r4, r5 */], 12, 12),
        (&[0x6810 /* ldr r0, [r2] */], 2, 2),
        (&[0x6810, 0x6819 /* ldr r0, [r2]; ldr r1, [r3] */], 3, 3),
        (&[0x6810, 0x6801 /* ldr r0, [r2]; ldr r1, [r0] */], 4, 4),
        (&[0x5850, 0x6158 /* ldr r0, [r2, r1]; str r0, [r3, #20] */], 3, 3),
        (&[0x5850, 0x5059 /* ldr r0, [r2, r1]; str r1, [r3, r1] */], 3, 3),
        (&[0x3204, 0x6810 /* adds r2, #4; ldr r0, [r2] */], 4, 4),
        (&[0xf8d2_0001 /* ldr.w r0, [r2, #1] */], 4, 4),
        (&[0xb4ff /* push {r0-r7} */], 9, 9),
        (&[0x2801, 0xbf08, 0x6810 /* cmp r0, #1; it eq; ldreq r0, [r2] */], 2, 2),
        (&[0xe7fe /* 1: b 1b */], 2, 2),
        (&[0x4770 /* bx lr */], 3, 3),
        (&[0xe8d2_f000 /* tbb [r2, r0] */], 6, 6),
    ];
    for (code, m3_cycles, m4_cycles) in cases {
        let actual =
            [Config::CORTEX_M3, Config::CORTEX_M4F].map(|config| count_cycles(config, code));
        assert_eq!(actual, [m3_cycles, m4_cycles], "{code:04x?}");
    }
    assert_eq!(count_cycles(Config::CORTEX_M4F, &[0xee80_0a81 /* vdiv.f32 s0, s1, s2 */]), 14);
}

#[test]
fn wait_states_delay_fetches_and_loads() {
    // Five 8-byte lines that take two cycles each, the last with a branch back to the first.
    let mut code = [0xf3af_8000 /* nop.w */].repeat(9);
    code.extend(&[0xf7ff_bfec /* b.w .-36 */]);
    let flash = Timing { fetch_wait_states: 3, line_size_log2: 3, ..Timing::default() };
    for (timing, expected) in [
        (Timing::default(), 11),
        (flash, 11 + 5 * 3),
        (Timing { has_prefetch: true, ..flash }, 11 + 3 + 4 * 2),
        (Timing { cache_line_count: 8, ..flash }, 11),
    ] {
        let mut cpu = apply_flash_timing(create_m3(&code, SPIN), timing);
        execute_steps(&mut cpu, 10);
        let start = cpu.cycle_count();
        execute_steps(&mut cpu, 10);
        assert_eq!((cpu.cycle_count() - start, cpu.core.pc()), (expected, MAIN), "{timing:?}");
    }

    let mut cpu = create_m3(
        &[
            0x6801, // ldr r1, [r0]
            0x6801, // ldr r1, [r0]
            0x6001, // str r1, [r0]
        ],
        SPIN,
    );
    let region = cpu.memory_mut().add_ram(0x6000_0000, 1024).unwrap();
    cpu.memory_mut().set_timing(
        region,
        Timing { read_wait_states: 10, write_wait_states: 100, ..Timing::default() },
    );
    cpu.core.set_register(0, 0x6000_0000);
    execute_steps(&mut cpu, 3);
    assert_eq!(cpu.cycle_count(), 4 + 2 * 10 + 100);
}
