//! The memory map, and the invalidation of decoded code.

use tiltcade_mcu::{Core, MemoryError, Stop};

use crate::fixture::*;

#[test]
fn invalid_regions_and_addresses_are_errors() {
    let (mut memory, _) = create_memory();
    assert_eq!(
        memory.add_ram(0x8000, 100),
        Err(MemoryError::Unaligned { base: 0x8000, size: 100 })
    );
    for (base, size) in [(0xc00, 0x800), (RAM - 0x400, 0x800), (0xffff_fc00, 0x800)] {
        assert_eq!(memory.add_ram(base, size), Err(MemoryError::Overlap { base, size }));
    }
    let address = STACK_TOP - 2;
    assert_eq!(
        memory.write_bytes(address, &[0; 4]),
        Err(MemoryError::Unmapped { address, size: 4 })
    );
}

#[test]
fn a_store_to_flash_goes_to_the_bus() {
    let mut cpu = create_m3(&[0x8001 /* strh r1, [r0] */], SPIN);
    cpu.core.set_register(0, 0xf00);
    cpu.core.set_register(1, 0x1234_5678);
    let mut bus = StatusRegister::default();
    assert_eq!(cpu.step(&mut bus, 100), Stop::Step);
    assert_eq!(
        (bus.writes, cpu.memory().read_u32(0xf00)),
        (vec![(0xf00, 2, 0x5678, 1)], Ok(u32::MAX))
    );
}

#[test]
fn only_a_write_to_code_invalidates_it() {
    let mut cpu = create_m3(
        &[
            0x2401, // 1: movs r4, #1
            0xe7fd, // b 1b
        ],
        SPIN,
    );
    let snapshot = cpu.take_snapshot();
    run_for(&mut cpu, 10);
    cpu.memory_mut().write_bytes(MAIN + 4, &[0; 8]).unwrap();
    run_for(&mut cpu, 10);
    assert_eq!((cpu.core.register(4), cpu.decode_count()), (1, 2));
    cpu.memory_mut().write_bytes(MAIN, &[2]).unwrap();
    run_for(&mut cpu, 10);
    assert_eq!(cpu.core.register(4), 2);
    cpu.restore(&snapshot);
    run_for(&mut cpu, 10);
    assert_eq!(cpu.core.register(4), 1);
}

#[test]
fn a_store_through_an_alias_changes_the_running_block() {
    const ALIAS: u32 = 0x1000_0000;
    let mut cpu = create_m3(SPIN, SPIN);
    cpu.memory_mut().add_alias(ALIAS, 0x400, RAM).unwrap();
    // This puts the page in the store TLB before it holds code.
    write_word(&mut cpu, RAM + 0x100, 0);
    let code: &[u32] = &[
        0x7081, // strb r1, [r0, #2]
        0x2401, // movs r4, #1
        0xe7fe, // 1: b 1b
    ];
    cpu.memory_mut().write_bytes(RAM, &encode_thumb(code)).unwrap();
    cpu.core.set_register(0, RAM);
    cpu.core.set_register(1, 77);
    cpu.core.set_pc(ALIAS);
    assert_eq!((run_for(&mut cpu, 10), cpu.core.register(4)), (Stop::Deadline, 77));
}
