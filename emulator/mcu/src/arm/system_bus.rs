//! B3.1: routes data accesses to memory, the bit-band aliases, the Private Peripheral Bus or the
//! chip's peripherals.

use std::ops::Range;

use super::nvic::STIR;
use super::{CortexM, timing};
use crate::machine::Machine;
use crate::{Access, Bus, Fault};

const PRIVATE_PERIPHERAL_BUS: Range<u32> = 0xe000_0000..0xe010_0000;
const DWT: Range<u32> = 0xe000_1000..0xe000_2000;
const SYSTEM_CONTROL_SPACE: Range<u32> = 0xe000_e000..0xe000_f000;

/// For an address in a bit-band alias, returns the `size`-aligned address and the bit it maps to.
fn resolve_bit_band(address: u32, size: u32) -> Option<(u32, u32)> {
    matches!(address & 0xfe00_0000, 0x2200_0000 | 0x4200_0000).then(|| {
        let byte_address = address & 0xf000_0000 | (address & 0x01ff_ffff) >> 5;
        (byte_address & !(size - 1), (address >> 2) % (8 * size))
    })
}

/// The bus transfers that an unaligned access needs beyond the first.
fn count_extra_transfers(address: u32, size: u32) -> u64 {
    if size == 4 && address & 1 == 1 { 2 } else { 1 }
}

impl CortexM {
    /// The manual's `MemA[]`.
    #[inline(always)]
    pub(super) fn read_aligned(
        &mut self,
        machine: &mut Machine,
        bus: &mut dyn Bus,
        address: u32,
        size: u32,
    ) -> Result<u32, Fault> {
        if address & (size - 1) != 0 {
            return Err(Fault::Unaligned { address, access: Access::Read });
        }
        self.read_unaligned(machine, bus, address, size)
    }

    #[inline(always)]
    pub(super) fn write_aligned(
        &mut self,
        machine: &mut Machine,
        bus: &mut dyn Bus,
        address: u32,
        size: u32,
        value: u32,
    ) -> Result<(), Fault> {
        if address & (size - 1) != 0 {
            return Err(Fault::Unaligned { address, access: Access::Write });
        }
        self.write_unaligned(machine, bus, address, size, value)
    }

    /// The manual's `MemU[]`.
    #[inline(always)]
    pub(super) fn read_unaligned(
        &mut self,
        machine: &mut Machine,
        bus: &mut dyn Bus,
        address: u32,
        size: u32,
    ) -> Result<u32, Fault> {
        if let Some(value) = machine.load_cached(address, size) {
            return Ok(value);
        }
        self.route_read(machine, bus, address, size)
    }

    #[inline(always)]
    pub(super) fn write_unaligned(
        &mut self,
        machine: &mut Machine,
        bus: &mut dyn Bus,
        address: u32,
        size: u32,
        value: u32,
    ) -> Result<(), Fault> {
        if machine.store_cached(address, size, value).is_some() {
            return Ok(());
        }
        self.route_write(machine, bus, address, size, value)
    }

    /// Checks the alignment and the privilege of an access, and charges an unaligned one.
    fn check_access(
        &self,
        machine: &mut Machine,
        address: u32,
        size: u32,
        access: Access,
    ) -> Result<(), Fault> {
        let is_private = PRIVATE_PERIPHERAL_BUS.contains(&address);
        if address & (size - 1) != 0 {
            if is_private || self.scb.traps_unaligned_access() {
                return Err(Fault::Unaligned { address, access });
            }
            machine.cycle += count_extra_transfers(address, size);
        }
        let is_user_trigger = address == STIR && self.scb.allows_user_trigger();
        if is_private && !self.registers.is_privileged() && !is_user_trigger {
            return Err(Fault::Bus { address, access });
        }
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn route_read(
        &mut self,
        machine: &mut Machine,
        bus: &mut dyn Bus,
        address: u32,
        size: u32,
    ) -> Result<u32, Fault> {
        self.check_access(machine, address, size, Access::Read)?;
        if let Some((target, bit)) = resolve_bit_band(address, size) {
            return Ok(machine.load(bus, target, size)? >> bit & 1);
        }
        if !DWT.contains(&address) && !SYSTEM_CONTROL_SPACE.contains(&address) {
            return machine.load(bus, address, size);
        }
        machine.side_effect_count += 1;
        let word = self.read_system_register(machine.cycle, address & !3);
        let word = word.ok_or(Fault::Bus { address, access: Access::Read })?;
        machine.check_watchpoints(address, size, Access::Read);
        Ok(word >> (address % 4 * 8) & u32::MAX >> (32 - 8 * size))
    }

    #[cold]
    #[inline(never)]
    fn route_write(
        &mut self,
        machine: &mut Machine,
        bus: &mut dyn Bus,
        address: u32,
        size: u32,
        value: u32,
    ) -> Result<(), Fault> {
        self.check_access(machine, address, size, Access::Write)?;
        if let Some((target, bit)) = resolve_bit_band(address, size) {
            let old = machine.load(bus, target, size)?;
            machine.cycle += timing::BIT_BAND_WRITE_CYCLES;
            return machine.store(bus, target, size, old & !(1 << bit) | (value & 1) << bit);
        }
        if !DWT.contains(&address) && !SYSTEM_CONTROL_SPACE.contains(&address) {
            return machine.store(bus, address, size, value);
        }
        machine.side_effect_count += 1;
        machine.request_service();
        let shift = address % 4 * 8;
        let lanes = u32::MAX >> (32 - 8 * size) << shift;
        let write = RegisterWrite { value: value << shift & lanes, lanes };
        let result = self.write_system_register(machine, address & !3, write);
        result.ok_or(Fault::Bus { address, access: Access::Write })?;
        machine.check_watchpoints(address, size, Access::Write);
        Ok(())
    }

    /// Returns `None` if no register is modelled at `address`.
    fn read_system_register(&mut self, cycle: u64, address: u32) -> Option<u32> {
        self.update_systick(cycle);
        match address {
            0xe000_1000..0xe000_2000 | 0xe000_edfc => self.dwt.read(address, cycle),
            0xe000_e010..0xe000_e020 => Some(self.systick.read(address)),
            0xe000_e100..0xe000_e4f0 => self.nvic.read(address),
            _ => self.read_scb(address),
        }
    }

    fn write_system_register(
        &mut self,
        machine: &mut Machine,
        address: u32,
        write: RegisterWrite,
    ) -> Option<()> {
        self.update_systick(machine.cycle);
        match address {
            0xe000_1000..0xe000_2000 | 0xe000_edfc => self.dwt.write(address, write, machine.cycle),
            0xe000_e010..0xe000_e020 => {
                self.systick.write(address, write);
                Some(())
            }
            0xe000_e100..0xe000_e4f0 | STIR => {
                self.nvic.write(address, write, self.config.priority_mask())
            }
            _ => self.write_scb(machine, address, write),
        }
    }
}

/// A write to some of the bytes of a 32-bit register.
#[derive(Clone, Copy)]
pub struct RegisterWrite {
    /// Zero outside `lanes`.
    pub value: u32,
    pub lanes: u32,
}

impl RegisterWrite {
    /// Returns `old` with the written bits that are in `writable_mask` replaced.
    pub fn merge(self, old: u32, writable_mask: u32) -> u32 {
        old & !(self.lanes & writable_mask) | self.value & writable_mask
    }
}
