//! Compares the cores with Unicorn on random instructions, each from a random state.
//!
//! `TILTCADE_MCU_CASES` sets the cases for each architecture, and `TILTCADE_MCU_SEED` the seed.
//! `TILTCADE_MCU_ENCODING` selects the encodings whose names start with it.

mod arm;
mod harness;
mod riscv;
mod unicorn;
mod values;

#[test]
fn cortex_m4f_agrees_with_unicorn() {
    harness::compare_with_unicorn::<tiltcade_mcu::arm::CortexM>();
}

#[test]
fn rv32imafc_agrees_with_unicorn() {
    harness::compare_with_unicorn::<tiltcade_mcu::riscv::Hart>();
}
