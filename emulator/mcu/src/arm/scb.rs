//! B3.2: the System Control Block, and the other registers of the System Control Space.

use super::fpu::FPSCR_CONTROL_MASK;
use super::nvic::number::*;
use super::system_bus::RegisterWrite;
use super::{CortexM, Model};
use crate::machine::Machine;
use crate::{INTERRUPT_COUNT, Stop};

const ICTR: u32 = 0xe000_e004;
const ACTLR: u32 = 0xe000_e008;
const CPUID: u32 = 0xe000_ed00;
const ICSR: u32 = 0xe000_ed04;
const VTOR: u32 = 0xe000_ed08;
const AIRCR: u32 = 0xe000_ed0c;
const SCR: u32 = 0xe000_ed10;
const CCR: u32 = 0xe000_ed14;
const SHPR1: u32 = 0xe000_ed18;
const SHPR2: u32 = 0xe000_ed1c;
const SHPR3: u32 = 0xe000_ed20;
const SHCSR: u32 = 0xe000_ed24;
const CFSR: u32 = 0xe000_ed28;
const HFSR: u32 = 0xe000_ed2c;
const DFSR: u32 = 0xe000_ed30;
const MMFAR: u32 = 0xe000_ed34;
const BFAR: u32 = 0xe000_ed38;
const AFSR: u32 = 0xe000_ed3c;
const CPACR: u32 = 0xe000_ed88;
const MPU_TYPE: u32 = 0xe000_ed90;
const DHCSR: u32 = 0xe000_edf0;
const FPCCR: u32 = 0xe000_ef34;
const FPCAR: u32 = 0xe000_ef38;
const FPDSCR: u32 = 0xe000_ef3c;

const ICSR_NMIPENDSET: u32 = 31;
const ICSR_PENDSVSET: u32 = 28;
const ICSR_PENDSTSET: u32 = 26;
const AIRCR_VECTKEY: u32 = 0x05fa;
const AIRCR_SYSRESETREQ: u32 = 1 << 2;
const CCR_STKALIGN: u32 = 1 << 9;
const FPCCR_ASPEN: u32 = 1 << 31;
const FPCCR_LSPEN: u32 = 1 << 30;

/// The bits of SHCSR, each with its exception.
const SHCSR_ACTIVE: [(u32, usize); 7] = [
    (0, MEM_MANAGE),
    (1, BUS_FAULT),
    (3, USAGE_FAULT),
    (7, SV_CALL),
    (8, DEBUG_MONITOR),
    (10, PEND_SV),
    (11, SYS_TICK),
];
const SHCSR_PENDING: [(u32, usize); 4] =
    [(12, USAGE_FAULT), (13, MEM_MANAGE), (14, BUS_FAULT), (15, SV_CALL)];
const SHCSR_ENABLED: [(u32, usize); 3] = [(16, MEM_MANAGE), (17, BUS_FAULT), (18, USAGE_FAULT)];

#[derive(Clone, Default)]
pub struct Scb {
    pub vtor: u32,
    pub cfsr: u32,
    pub hfsr: u32,
    pub dfsr: u32,
    pub bfar: u32,
    pub fpdscr: u32,
    actlr: u32,
    scr: u32,
    ccr: u32,
    mmfar: u32,
    cpacr: u32,
    fpccr: u32,
    fpcar: u32,
}

impl Scb {
    pub fn new(vtor: u32) -> Self {
        Self { vtor, ccr: CCR_STKALIGN, fpccr: FPCCR_ASPEN | FPCCR_LSPEN, ..Self::default() }
    }

    /// SCR.SLEEPONEXIT.
    pub fn sleeps_on_exit(&self) -> bool {
        self.scr & 1 << 1 != 0
    }

    /// SCR.SEVONPEND.
    pub fn sends_event_on_pend(&self) -> bool {
        self.scr & 1 << 4 != 0
    }

    /// CCR.NONBASETHRDENA.
    pub fn allows_nested_thread_mode(&self) -> bool {
        self.ccr & 1 != 0
    }

    /// CCR.USERSETMPEND.
    pub fn allows_user_trigger(&self) -> bool {
        self.ccr & 1 << 1 != 0
    }

    /// CCR.UNALIGN_TRP.
    pub fn traps_unaligned_access(&self) -> bool {
        self.ccr & 1 << 3 != 0
    }

    /// CCR.DIV_0_TRP.
    pub fn traps_division_by_zero(&self) -> bool {
        self.ccr & 1 << 4 != 0
    }

    pub fn aligns_stack(&self) -> bool {
        self.ccr & CCR_STKALIGN != 0
    }

    pub fn preserves_fp_state(&self) -> bool {
        self.fpccr & FPCCR_ASPEN != 0
    }

    /// Evaluates CPACR.CP10.
    #[inline(always)]
    pub fn is_fpu_enabled(&self, is_privileged: bool) -> bool {
        matches!((self.cpacr >> 20 & 3, is_privileged), (0b11, _) | (0b01, true))
    }
}

impl CortexM {
    pub(super) fn read_scb(&self, address: u32) -> Option<u32> {
        let (scb, has_fpu) = (&self.scb, self.config.model == Model::CortexM4F);
        Some(match address {
            ICTR => (INTERRUPT_COUNT as u32 - 1) / 32,
            ACTLR => scb.actlr,
            // Revisions r2p1 and r0p1.
            CPUID if self.config.model == Model::CortexM3 => 0x412f_c231,
            CPUID => 0x410f_c241,
            ICSR => self.read_icsr(),
            VTOR => scb.vtor,
            AIRCR => 0xfa05 << 16 | self.nvic.prigroup << 8,
            SCR => scb.scr,
            CCR => scb.ccr,
            SHPR1 | SHPR2 | SHPR3 => {
                self.nvic.read_priorities(MEM_MANAGE + (address - SHPR1) as usize)
            }
            SHCSR => self.read_shcsr(),
            CFSR => scb.cfsr,
            HFSR => scb.hfsr,
            DFSR => scb.dfsr,
            MMFAR => scb.mmfar,
            BFAR => scb.bfar,
            CPACR => scb.cpacr,
            // There is no auxiliary fault, no MPU and no attached debugger.
            AFSR | MPU_TYPE | DHCSR => 0,
            FPCCR if has_fpu => scb.fpccr,
            FPCAR if has_fpu => scb.fpcar,
            FPDSCR if has_fpu => scb.fpdscr,
            _ => return None,
        })
    }

    pub(super) fn write_scb(
        &mut self,
        machine: &mut Machine,
        address: u32,
        write: RegisterWrite,
    ) -> Option<()> {
        let old = self.read_scb(address)?;
        let scb = &mut self.scb;
        let priority_mask = u32::from_le_bytes([self.config.priority_mask(); 4]);
        match address {
            ACTLR => scb.actlr = write.merge(old, 0x307),
            ICSR => self.write_icsr(write.value),
            VTOR => scb.vtor = write.merge(old, 0x3fff_ff80),
            AIRCR if write.value >> 16 == AIRCR_VECTKEY => {
                self.nvic.prigroup = write.value >> 8 & 7;
                if write.value & AIRCR_SYSRESETREQ != 0 {
                    machine.stop(Stop::ResetRequested { pc: machine.pc });
                }
            }
            SCR => scb.scr = write.merge(old, 0x16),
            CCR => scb.ccr = write.merge(old, 0x31b),
            SHPR1 => self.nvic.write_priorities(MEM_MANAGE, write, priority_mask & 0x00ff_ffff),
            SHPR2 => self.nvic.write_priorities(8, write, priority_mask & 0xff00_0000),
            SHPR3 => self.nvic.write_priorities(DEBUG_MONITOR, write, priority_mask & 0xffff_00ff),
            SHCSR => self.write_shcsr(write.merge(old, u32::MAX)),
            CFSR => scb.cfsr &= !write.value,
            HFSR => scb.hfsr &= !write.value,
            DFSR => scb.dfsr &= !write.value,
            MMFAR => scb.mmfar = write.merge(old, u32::MAX),
            BFAR => scb.bfar = write.merge(old, u32::MAX),
            CPACR if self.config.model == Model::CortexM4F => {
                scb.cpacr = write.merge(old, 0xf << 20)
            }
            FPCCR => scb.fpccr = write.merge(old, FPCCR_ASPEN | FPCCR_LSPEN),
            FPCAR => scb.fpcar = write.merge(old, !7),
            FPDSCR => scb.fpdscr = write.merge(old, FPSCR_CONTROL_MASK),
            _ => {}
        }
        Some(())
    }

    fn read_icsr(&self) -> u32 {
        let nvic = &self.nvic;
        let isrpending = nvic.pending.iter().any(|number| number >= FIRST_INTERRUPT);
        let vectpending = nvic.find_highest_pending().unwrap_or(0) as u32;
        let rettobase = nvic.active.iter().count() <= 1;
        u32::from(nvic.pending.contains(NMI)) << ICSR_NMIPENDSET
            | u32::from(nvic.pending.contains(PEND_SV)) << ICSR_PENDSVSET
            | u32::from(nvic.pending.contains(SYS_TICK)) << ICSR_PENDSTSET
            | u32::from(isrpending) << 22
            | vectpending << 12
            | u32::from(rettobase) << 11
            | u32::from(self.registers.ipsr)
    }

    fn write_icsr(&mut self, value: u32) {
        for (bit, number) in
            [(ICSR_NMIPENDSET, NMI), (ICSR_PENDSVSET, PEND_SV), (ICSR_PENDSTSET, SYS_TICK)]
        {
            // PENDSVCLR and PENDSTCLR are the bits below PENDSVSET and PENDSTSET.
            if value >> bit & 1 == 1 {
                self.nvic.set_pending(number);
            } else if number != NMI && value >> (bit - 1) & 1 == 1 {
                self.nvic.pending.set(number, false);
            }
        }
    }

    fn read_shcsr(&self) -> u32 {
        let nvic = &self.nvic;
        [
            (nvic.active, &SHCSR_ACTIVE[..]),
            (nvic.pending, &SHCSR_PENDING),
            (nvic.enabled, &SHCSR_ENABLED),
        ]
        .into_iter()
        .flat_map(|(set, bits)| {
            bits.iter().map(move |(bit, number)| u32::from(set.contains(*number)) << bit)
        })
        .sum()
    }

    fn write_shcsr(&mut self, value: u32) {
        let nvic = &mut self.nvic;
        for (set, bits) in [
            (&mut nvic.active, &SHCSR_ACTIVE[..]),
            (&mut nvic.pending, &SHCSR_PENDING),
            (&mut nvic.enabled, &SHCSR_ENABLED),
        ] {
            bits.iter().for_each(|(bit, number)| set.set(*number, value >> bit & 1 == 1));
        }
    }
}
