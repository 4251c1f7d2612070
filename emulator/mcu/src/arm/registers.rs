//! B1.4: the core registers and the special-purpose registers.

use std::ops::{Index, IndexMut};

use super::instruction::Reg;
use super::{CortexM, Model};

/// The bits of FPSCR that exist in FPv4-SP.
pub const FPSCR_MASK: u32 = 0xf7c0_009f;

#[derive(Clone, Default, PartialEq)]
pub struct Registers {
    /// Indexed by [`Reg`]. The length is a power of two, so that a mask replaces a bounds check.
    r: [u32; 32],
    pub n: bool,
    pub z: bool,
    pub c: bool,
    pub v: bool,
    pub q: bool,
    pub ge: u8,
    pub itstate: u8,
    /// EPSR.T.
    pub is_thumb: bool,
    /// The number of the current exception, and 0 in Thread mode.
    pub ipsr: u16,
    pub primask: bool,
    pub faultmask: bool,
    pub basepri: u8,
    /// CONTROL.nPRIV.
    pub is_thread_unprivileged: bool,
    /// CONTROL.SPSEL.
    pub uses_process_stack: bool,
    /// CONTROL.FPCA.
    pub is_fp_context_active: bool,
    /// Whichever of MSP and PSP is not in R13.
    inactive_stack_pointer: u32,
    /// The state of the local exclusive monitor, which ignores addresses.
    pub is_exclusive: bool,
    pub is_event_registered: bool,
    pub is_waiting_for_event: bool,
    pub s: [u32; 32],
    pub fpscr: u32,
}

impl Index<Reg> for Registers {
    type Output = u32;

    #[inline(always)]
    fn index(&self, register: Reg) -> &u32 {
        &self.r[usize::from(register.0) % 32]
    }
}

impl IndexMut<Reg> for Registers {
    #[inline(always)]
    fn index_mut(&mut self, register: Reg) -> &mut u32 {
        &mut self.r[usize::from(register.0) % 32]
    }
}

impl Registers {
    #[inline(always)]
    pub fn nzcv(&self) -> u32 {
        u32::from(self.n) << 3 | u32::from(self.z) << 2 | u32::from(self.c) << 1 | u32::from(self.v)
    }

    /// Sets N, Z, C and V from bits 31:28 of `value`.
    #[inline(always)]
    pub fn set_nzcv(&mut self, value: u32) {
        [self.n, self.z, self.c, self.v] = [31, 30, 29, 28].map(|bit| value >> bit & 1 == 1);
    }

    pub fn xpsr(&self) -> u32 {
        let itstate = u32::from(self.itstate);
        let apsr = self.nzcv() << 28 | u32::from(self.q) << 27 | u32::from(self.ge) << 16;
        let epsr = (itstate & 3) << 25 | u32::from(self.is_thumb) << 24 | (itstate >> 2) << 10;
        apsr | epsr | u32::from(self.ipsr)
    }

    pub fn is_privileged(&self) -> bool {
        self.ipsr != 0 || !self.is_thread_unprivileged
    }

    pub fn select_stack(&mut self, uses_process_stack: bool) {
        if self.uses_process_stack != uses_process_stack {
            self.uses_process_stack = uses_process_stack;
            std::mem::swap(&mut self.r[13], &mut self.inactive_stack_pointer);
        }
    }

    /// Returns PSP if `is_process_stack`, and MSP otherwise.
    pub fn banked_stack_pointer(&self, is_process_stack: bool) -> u32 {
        if is_process_stack == self.uses_process_stack {
            self.r[13]
        } else {
            self.inactive_stack_pointer
        }
    }

    pub fn set_banked_stack_pointer(&mut self, is_process_stack: bool, value: u32) {
        if is_process_stack == self.uses_process_stack {
            self.r[13] = value & !3;
        } else {
            self.inactive_stack_pointer = value & !3;
        }
    }

    /// The manual's `BLXWritePC()`.
    pub fn branch_with_exchange(&mut self, address: u32) {
        self[Reg::PC] = address & !1;
        self.is_thumb = address & 1 == 1;
        self.itstate = 0;
    }
}

/// A register outside R0 to R15 and S0 to S31.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpecialRegister {
    Xpsr,
    Msp,
    Psp,
    Primask,
    Basepri,
    Faultmask,
    Control,
    Fpscr,
}

/// Debugger access, without privilege checks. Methods that take an index panic if it is out of range.
impl CortexM {
    /// Returns R0 to R15. R15 is the address of the next instruction.
    pub fn register(&self, index: usize) -> u32 {
        self.registers.r[..16][index]
    }

    pub fn set_register(&mut self, index: usize, value: u32) {
        self.registers.r[..16][index] = if index == 15 { value & !1 } else { value };
    }

    /// Returns the bits of S0 to S31.
    pub fn float_register(&self, index: usize) -> u32 {
        self.registers.s[index]
    }

    pub fn set_float_register(&mut self, index: usize, bits: u32) {
        self.registers.s[index] = bits;
    }

    pub fn special_register(&self, register: SpecialRegister) -> u32 {
        let r = &self.registers;
        match register {
            SpecialRegister::Xpsr => r.xpsr(),
            SpecialRegister::Msp => r.banked_stack_pointer(false),
            SpecialRegister::Psp => r.banked_stack_pointer(true),
            SpecialRegister::Primask => r.primask.into(),
            SpecialRegister::Basepri => r.basepri.into(),
            SpecialRegister::Faultmask => r.faultmask.into(),
            SpecialRegister::Control => {
                u32::from(r.is_fp_context_active) << 2
                    | u32::from(r.uses_process_stack) << 1
                    | u32::from(r.is_thread_unprivileged)
            }
            SpecialRegister::Fpscr => r.fpscr,
        }
    }

    /// A write to xPSR leaves IPSR unchanged.
    pub fn set_special_register(&mut self, register: SpecialRegister, value: u32) {
        let r = &mut self.registers;
        match register {
            SpecialRegister::Xpsr => {
                let itstate = (value >> 8 & 0xfc | value >> 25 & 3) as u8;
                // With an empty mask, these bits are ICI. Multiple transfers restart instead.
                r.itstate = if itstate & 0xf == 0 { 0 } else { itstate };

                r.is_thumb = value >> 24 & 1 == 1;
                self.write_apsr(value, 0b11);
            }
            SpecialRegister::Msp => r.set_banked_stack_pointer(false, value),
            SpecialRegister::Psp => r.set_banked_stack_pointer(true, value),
            SpecialRegister::Primask => r.primask = value & 1 == 1,
            SpecialRegister::Basepri => r.basepri = value as u8 & self.config.priority_mask(),
            SpecialRegister::Faultmask => r.faultmask = value & 1 == 1,
            SpecialRegister::Control => {
                r.is_thread_unprivileged = value & 1 != 0;
                r.select_stack(r.ipsr == 0 && value & 2 != 0);
                r.is_fp_context_active = self.config.model == Model::CortexM4F && value & 4 != 0;
            }
            SpecialRegister::Fpscr => r.fpscr = value & FPSCR_MASK,
        }
    }
}

/// B5.2: MRS, MSR and CPS.
impl CortexM {
    /// Bit 1 of `mask` selects N, Z, C, V and Q, and bit 0 selects GE.
    fn write_apsr(&mut self, value: u32, mask: u8) {
        if mask & 0b10 != 0 {
            self.registers.set_nzcv(value);
            self.registers.q = value >> 27 & 1 == 1;
        }
        if mask & 0b01 != 0 && self.config.model != Model::CortexM3 {
            self.registers.ge = (value >> 16 & 0xf) as u8;
        }
    }

    fn decode_special_register(sysm: u8) -> SpecialRegister {
        match sysm {
            0..=7 => SpecialRegister::Xpsr,
            8 => SpecialRegister::Msp,
            9 => SpecialRegister::Psp,
            16 => SpecialRegister::Primask,
            17 | 18 => SpecialRegister::Basepri,
            19 => SpecialRegister::Faultmask,
            _ => SpecialRegister::Control,
        }
    }

    pub(super) fn execute_mrs(&self, sysm: u8) -> u32 {
        let register = Self::decode_special_register(sysm);
        let value = self.special_register(register);
        match register {
            SpecialRegister::Xpsr => {
                let ipsr_mask = if sysm & 0b001 != 0 { 0x1ff } else { 0 };
                let apsr_mask = if sysm & 0b100 == 0 { 0xf80f_0000 } else { 0 };
                value & (ipsr_mask | apsr_mask)
            }
            SpecialRegister::Control => value,
            _ if self.registers.is_privileged() => value,
            _ => 0,
        }
    }

    pub(super) fn execute_msr(&mut self, sysm: u8, mask: u8, value: u32) {
        const BASEPRI_MAX: u8 = 18;
        let register = Self::decode_special_register(sysm);
        let basepri = self.registers.basepri;
        let priority = value as u8 & self.config.priority_mask();
        match register {
            SpecialRegister::Xpsr if sysm & 0b100 == 0 => self.write_apsr(value, mask),
            SpecialRegister::Xpsr => {}
            _ if !self.registers.is_privileged() => {}
            _ if sysm == BASEPRI_MAX && (priority == 0 || (1..=priority).contains(&basepri)) => {}
            SpecialRegister::Faultmask if value & 1 == 1 && self.get_execution_priority() < 0 => {}
            _ => self.set_special_register(register, value),
        }
    }

    pub(super) fn execute_cps(&mut self, disable: bool, affect_pri: bool, affect_fault: bool) {
        for (is_affected, sysm) in [(affect_pri, 16), (affect_fault, 19)] {
            if is_affected {
                self.execute_msr(sysm, 0b10, disable.into());
            }
        }
    }
}
