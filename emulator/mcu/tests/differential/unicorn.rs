//! A minimal binding to Unicorn 2. It is GPL-2, so only tests and benchmarks may link it.
//! Without Debian's `libunicorn-dev` they fail to link.

use std::ffi::{c_int, c_void};

#[link(name = "unicorn")]
unsafe extern "C" {
    fn uc_open(arch: c_int, mode: c_int, engine: *mut *mut c_void) -> c_int;
    fn uc_close(engine: *mut c_void) -> c_int;
    fn uc_ctl(engine: *mut c_void, control: c_int, ...) -> c_int;
    fn uc_mem_map_ptr(
        engine: *mut c_void,
        address: u64,
        size: usize,
        perms: u32,
        host: *mut u8,
    ) -> c_int;
    fn uc_reg_read(engine: *mut c_void, id: c_int, value: *mut u64) -> c_int;
    fn uc_reg_write(engine: *mut c_void, id: c_int, value: *const u64) -> c_int;
    fn uc_emu_start(
        engine: *mut c_void,
        begin: u64,
        until: u64,
        timeout: u64,
        count: usize,
    ) -> c_int;
}

/// `UC_CTL_WRITE(UC_CTL_CPU_MODEL, 1)`.
const SET_CPU_MODEL: c_int = 0x4400_0007;
const UC_PROT_ALL: u32 = 7;
/// An address that no test executes, for `uc_emu_start`'s `until`.
const UNREACHABLE_ADDRESS: u64 = 0xffff_ff00;

/// A `uc_arch`, a `uc_mode` and a CPU model.
pub type Target = (c_int, c_int, c_int);
pub const CORTEX_M4: Target = (1, 16, 9);
pub const RISCV32: Target = (8, 4, 0);

/// The values of `uc_arm_reg` and `uc_riscv_reg`.
pub mod register {
    pub const ARM_CORE: [i32; 16] =
        [66, 67, 68, 69, 70, 71, 72, 73, 74, 75, 76, 77, 78, 12, 10, 11];
    pub const RISCV_X0: i32 = 1;
    pub const RISCV_MSTATUS: i32 = 116;
}

pub struct Unicorn {
    engine: *mut c_void,
    /// Each region's base address and its leaked host memory.
    regions: Vec<(u32, *mut [u8])>,
}

impl Unicorn {
    pub fn new((arch, mode, model): Target) -> Self {
        let mut engine = std::ptr::null_mut();
        // SAFETY: `engine` is used only after `uc_open` has initialised it.
        unsafe {
            assert_eq!(uc_open(arch, mode, &mut engine), 0, "uc_open failed");
            assert_eq!(uc_ctl(engine, SET_CPU_MODEL, model), 0, "CPU model {model} is unknown");
        }
        Self { engine, regions: Vec::new() }
    }

    pub fn map(&mut self, base: u32, contents: &[u8]) {
        let host = Box::into_raw(Box::<[u8]>::from(contents));
        // SAFETY: `host` is freed only after `uc_close`.
        let status = unsafe {
            uc_mem_map_ptr(self.engine, base.into(), host.len(), UC_PROT_ALL, host.cast())
        };
        assert_eq!(status, 0, "uc_mem_map_ptr failed at {base:#x}");
        self.regions.push((base, host));
    }

    /// The region mapped at `base`. A write does not invalidate translated code.
    pub fn region_mut(&mut self, base: u32) -> &mut [u8] {
        let (_, host) = self.regions.iter().find(|region| region.0 == base).expect("unmapped base");
        // SAFETY: Unicorn accesses the memory only in `run`, which also borrows `self` mutably.
        unsafe { &mut **host }
    }

    pub fn read_register(&self, id: c_int) -> u32 {
        let mut value = 0;
        // SAFETY: no register used here is wider than `value`.
        assert_eq!(unsafe { uc_reg_read(self.engine, id, &mut value) }, 0, "register {id}");
        value as u32
    }

    /// The upper half is all ones, which NaN-boxes a RISC-V `f32` and is ignored elsewhere.
    pub fn write_register(&mut self, id: c_int, value: u32) {
        let value = u64::from(value) | 0xffff_ffff << 32;
        // SAFETY: no register used here is wider than `value`.
        assert_eq!(unsafe { uc_reg_write(self.engine, id, &value) }, 0, "register {id}");
    }

    /// Executes up to `instruction_count` instructions from `address`, and returns the `uc_err`.
    pub fn run(&mut self, address: u32, instruction_count: usize) -> c_int {
        // SAFETY: the engine and its memory are alive.
        unsafe {
            uc_emu_start(self.engine, address.into(), UNREACHABLE_ADDRESS, 0, instruction_count)
        }
    }
}

impl Drop for Unicorn {
    fn drop(&mut self) {
        // SAFETY: nothing uses the engine or the regions afterwards.
        unsafe {
            uc_close(self.engine);
            self.regions.iter().for_each(|(_, host)| drop(Box::from_raw(*host)));
        }
    }
}
