//! Loads and stores. An instruction that faults leaves R0 to R15 unchanged.

use super::CortexM;
use super::instruction::{Address, Indexing, Reg, Width};
use crate::machine::Machine;
use crate::{Access, Bus, Fault};

/// Yields the registers in the bit mask `registers`, lowest first.
#[inline(always)]
fn list_registers(mut registers: u16) -> impl Iterator<Item = Reg> {
    std::iter::from_fn(move || {
        let register = Reg(registers.trailing_zeros() as u8);
        registers &= registers.checked_sub(1)?;
        Some(register)
    })
}

impl CortexM {
    /// Returns the address to access and the offset address.
    #[inline(always)]
    pub(super) fn resolve_address(&self, address: &Address) -> (u32, u32) {
        let base = self.registers[address.n];
        let offset = (self.registers[address.m] << address.shift_n).wrapping_add(address.imm32);
        let offset_address = base.wrapping_add(offset);
        (
            if address.indexing == Indexing::PostIndexed { base } else { offset_address },
            offset_address,
        )
    }

    #[inline(always)]
    pub(super) fn write_back(&mut self, address: &Address, offset_address: u32) {
        if address.indexing != Indexing::Offset {
            self.registers[address.n] = offset_address;
        }
    }

    pub(super) fn load(
        &mut self,
        machine: &mut Machine,
        bus: &mut dyn Bus,
        width: Width,
        t: Reg,
        address: Address,
    ) -> Result<(), Fault> {
        let (source, offset_address) = self.resolve_address(&address);
        let value = self.read_unaligned(machine, bus, source, width.size())?;
        self.write_back(&address, offset_address);
        self.registers[t] = width.extend(value);
        Ok(())
    }

    pub(super) fn store(
        &mut self,
        machine: &mut Machine,
        bus: &mut dyn Bus,
        width: Width,
        t: Reg,
        address: Address,
    ) -> Result<(), Fault> {
        let (destination, offset_address) = self.resolve_address(&address);
        self.write_unaligned(machine, bus, destination, width.size(), self.registers[t])?;
        self.write_back(&address, offset_address);
        Ok(())
    }

    pub(super) fn load_branch_target(
        &mut self,
        machine: &mut Machine,
        bus: &mut dyn Bus,
        address: Address,
    ) -> Result<u32, Fault> {
        let (source, offset_address) = self.resolve_address(&address);
        let target = self.read_aligned(machine, bus, source, 4)?;
        self.write_back(&address, offset_address);
        Ok(target)
    }

    #[inline(always)]
    pub(super) fn load_dual(
        &mut self,
        machine: &mut Machine,
        bus: &mut dyn Bus,
        [t, t2]: [Reg; 2],
        address: Address,
    ) -> Result<(), Fault> {
        let (source, offset_address) = self.resolve_address(&address);
        let first = self.read_aligned(machine, bus, source, 4)?;
        self.registers[t2] = self.read_aligned(machine, bus, source.wrapping_add(4), 4)?;
        self.registers[t] = first;
        self.write_back(&address, offset_address);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn store_dual(
        &mut self,
        machine: &mut Machine,
        bus: &mut dyn Bus,
        [t, t2]: [Reg; 2],
        address: Address,
    ) -> Result<(), Fault> {
        let (destination, offset_address) = self.resolve_address(&address);
        self.write_aligned(machine, bus, destination, 4, self.registers[t])?;
        self.write_aligned(machine, bus, destination.wrapping_add(4), 4, self.registers[t2])?;
        self.write_back(&address, offset_address);
        Ok(())
    }

    /// Returns the lowest address of a multiple transfer.
    #[inline(always)]
    fn get_start_address(&self, n: Reg, registers: u16, decrements: bool) -> u32 {
        self.registers[n].wrapping_sub(if decrements { 4 * registers.count_ones() } else { 0 })
    }

    /// Returns the value loaded for the PC, if `registers` includes it.
    #[inline(always)]
    pub(super) fn load_multiple(
        &mut self,
        machine: &mut Machine,
        bus: &mut dyn Bus,
        n: Reg,
        registers: u16,
        decrements: bool,
        wback: bool,
    ) -> Result<Option<u32>, Fault> {
        let start = self.get_start_address(n, registers, decrements);
        let (mut address, mut values) = (start, [0; 16]);
        for register in list_registers(registers) {
            values[usize::from(register.0) % 16] = self.read_aligned(machine, bus, address, 4)?;
            address = address.wrapping_add(4);
        }
        for register in list_registers(registers & 0x7fff) {
            self.registers[register] = values[usize::from(register.0) % 16];
        }
        if wback {
            self.registers[n] = if decrements { start } else { address };
        }
        Ok((registers >> 15 == 1).then_some(values[15]))
    }

    #[inline(always)]
    pub(super) fn store_multiple(
        &mut self,
        machine: &mut Machine,
        bus: &mut dyn Bus,
        n: Reg,
        registers: u16,
        decrements: bool,
        wback: bool,
    ) -> Result<(), Fault> {
        let start = self.get_start_address(n, registers, decrements);
        let mut address = start;
        for register in list_registers(registers) {
            self.write_aligned(machine, bus, address, 4, self.registers[register])?;
            address = address.wrapping_add(4);
        }
        if wback {
            self.registers[n] = if decrements { start } else { address };
        }
        Ok(())
    }

    pub(super) fn load_exclusive(
        &mut self,
        machine: &mut Machine,
        bus: &mut dyn Bus,
        width: Width,
        t: Reg,
        n: Reg,
        imm32: u32,
    ) -> Result<(), Fault> {
        let address = self.registers[n].wrapping_add(imm32);
        self.registers[t] = self.read_aligned(machine, bus, address, width.size())?;
        self.registers.is_exclusive = true;
        Ok(())
    }

    /// Returns whether the store took place.
    pub(super) fn store_exclusive(
        &mut self,
        machine: &mut Machine,
        bus: &mut dyn Bus,
        width: Width,
        t: Reg,
        n: Reg,
        imm32: u32,
    ) -> Result<bool, Fault> {
        let address = self.registers[n].wrapping_add(imm32);
        if !address.is_multiple_of(width.size()) {
            return Err(Fault::Unaligned { address, access: Access::Write });
        }
        if self.registers.is_exclusive {
            self.write_aligned(machine, bus, address, width.size(), self.registers[t])?;
        }
        Ok(std::mem::take(&mut self.registers.is_exclusive))
    }
}
