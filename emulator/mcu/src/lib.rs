//! CPU cores with cycle counts: [`arm`] for ARMv7-M and ARMv7E-M, and [`riscv`] for RV32IMAFC.
//!
//! A [`Cpu`] owns a core and its [`Memory`]. Every address outside that memory goes to a [`Bus`].
//!
//! ```
//! use tiltcade_mcu::{Core, Cpu, Memory, NoPeripherals, Stop, arm};
//!
//! let mut memory = Memory::new();
//! memory.add_flash(0, 1024)?;
//! // The vector table (initial SP, reset handler), then `movs r0, #42` and `b .`.
//! memory.write_bytes(0, &[0, 0, 0, 0x20, 9, 0, 0, 0, 42, 0x20, 0xfe, 0xe7])?;
//! let core = arm::CortexM::from_reset(arm::Config::CORTEX_M3, &memory)?;
//! let mut cpu = Cpu::new(core, memory);
//!
//! assert_eq!(cpu.run(&mut NoPeripherals, 100), Stop::Deadline);
//! assert_eq!((cpu.core.register(0), cpu.core.pc()), (42, 10));
//! # Ok::<(), tiltcade_mcu::MemoryError>(())
//! ```
#![forbid(unsafe_code)]

pub mod arm;
mod blocks;
mod bus;
mod cpu;
mod encoding;
mod float;
mod interpreter;
mod machine;
mod memory;
mod polling;
pub mod riscv;
mod stop;

pub use bus::{Bus, BusContext, BusError, INTERRUPT_COUNT, NoPeripherals};
pub use cpu::{Core, Cpu, Snapshot};
pub use encoding::Encoding;
pub use memory::{Memory, MemoryError, PAGE_SIZE, RegionId, Timing, Watchpoint};
pub use stop::{Access, Fault, FaultPolicy, Stop};
