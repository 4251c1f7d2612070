//! Tests of everything that the comparison with Unicorn does not cover.

mod arm_exceptions;
mod arm_system;
mod arm_timing;
mod execution;
mod fixture;
mod memory;
mod riscv;
