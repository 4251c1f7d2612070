//! The Thumb decoder. Encodings that the manual calls UNPREDICTABLE are undefined here, except
//! that SP is accepted as a general-purpose register.

mod control;
mod data;
mod dsp;
mod fp;
mod load_store;
mod operands;
mod thumb16;

use super::instruction::Instruction;
use super::{Model, specialize, timing};
use crate::blocks::{Location, Operation, check};
use crate::encoding::{self, Row, Word};
use crate::{Access, Encoding, Fault, Memory};

type Table = &'static [Row<Instruction>];

/// The location state for EPSR.T == 0. No IT instruction produces this ITSTATE.
pub const ARM_STATE: u8 = 0xf0;

/// An architecture is a list of tables, and a subset such as ARMv6-M is a shorter list.
pub fn get_tables(model: Model) -> &'static [Table] {
    static TABLES: [Table; 6] =
        [thumb16::TABLE, data::TABLE, load_store::TABLE, control::TABLE, dsp::TABLE, fp::TABLE];
    match model {
        Model::CortexM3 => &TABLES[..4],
        Model::CortexM4 => &TABLES[..5],
        Model::CortexM4F => &TABLES,
    }
}

pub fn is_32_bit(first_halfword: u32) -> bool {
    first_halfword >> 11 >= 0b11101
}

pub fn find_encoding(model: Model, bits: u32, itstate: u8) -> Option<&'static Encoding> {
    let word =
        Word { bits, length: if bits >> 16 == 0 { 2 } else { 4 }, address: 0, state: itstate };
    decode_word(model, word).map(|(encoding, _)| encoding)
}

fn decode_word(model: Model, word: Word) -> Option<(&'static Encoding, Instruction)> {
    let is_inside_it_block = word.state & 0b0111 != 0;
    encoding::decode(get_tables(model), word)
        .filter(|(_, instruction)| !(is_inside_it_block && instruction.is_unconditional_branch()))
}

fn fetch_word(memory: &mut Memory, location: Location) -> Result<Word, Fault> {
    let (address, state) = (location.address(), location.state());
    if state == ARM_STATE {
        return Err(Fault::InvalidState);
    }
    let mut fetch = |address| {
        memory.fetch_halfword(address).ok_or(Fault::Bus { address, access: Access::Fetch })
    };
    let first = fetch(address)?;
    Ok(if is_32_bit(first) {
        Word { bits: first << 16 | fetch(address.wrapping_add(2))?, length: 4, address, state }
    } else {
        Word { bits: first, length: 2, address, state }
    })
}

/// Returns the instruction at `location` and its length.
fn decode_instruction(model: Model, memory: &mut Memory, location: Location) -> (Instruction, u8) {
    let word = match fetch_word(memory, location) {
        Ok(word) => word,
        Err(fault) => return (Instruction::Raise(fault), 2),
    };
    let instruction = decode_word(model, word).map(|(_, instruction)| instruction);
    let is_coprocessor = word.bits & 0xec00_0000 == 0xec00_0000;
    let is_present = model == Model::CortexM4F && word.bits >> 9 & 0b111 == 0b101;
    let fault = if is_coprocessor && !is_present {
        Fault::NoCoprocessor
    } else {
        Fault::UndefinedInstruction
    };
    (instruction.unwrap_or(Instruction::Raise(fault)), word.length)
}

/// The manual's `ITAdvance()`.
pub fn advance_itstate(itstate: u8) -> u8 {
    if itstate & 0b111 == 0 { 0 } else { itstate & 0xe0 | itstate << 1 & 0x1f }
}

pub fn decode_operation(
    model: Model,
    memory: &mut Memory,
    location: Location,
) -> Operation<Instruction> {
    let (address, state) = (location.address(), location.state());
    let (instruction, length) = decode_instruction(model, memory, location);
    let next_state = match instruction {
        Instruction::It { itstate } => itstate,
        _ => advance_itstate(state),
    };
    let mut cycles = timing::get_base_cycles(model, &instruction);
    let ends_block =
        instruction.is_unconditional_branch() || matches!(instruction, Instruction::Raise(_));
    if !ends_block {
        let next = Location::new(address.wrapping_add(length.into()), next_state);
        let (next, _) = decode_instruction(model, memory, next);
        cycles =
            cycles.saturating_add_signed(timing::get_pairing_cycles(&instruction, length, &next));
    }
    // BKPT and fetch faults ignore the condition.
    let is_conditional = state & 0xf != 0
        && !matches!(
            instruction,
            Instruction::Raise(Fault::BreakpointInstruction | Fault::Bus { .. })
        );
    Operation {
        instruction: specialize::specialize(instruction),
        address,
        length,
        state,
        next_state,
        checks: if is_conditional { check::CONDITION } else { 0 }
            | if instruction.may_lower_stack_pointer() { check::STACK } else { 0 },
        cycles,
        refill_cycles: timing::get_refill_cycles(&instruction, memory),
        ends_block,
        index: 0,
    }
}
