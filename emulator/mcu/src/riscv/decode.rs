//! The 32-bit encodings. The fields `d`, `s`, `t` and `u` are rd, rs1, rs2 and rs3.

use super::instruction::{Amo, CsrOperation, Float, FloatOperation, Instruction, Reg};
use super::{Config, Cycles, compressed};
use crate::blocks::{Operation, check};
use crate::encoding::{self, Fields, Row, Word, require, row};
use crate::{Access, Encoding, Fault, Memory};
use Instruction::*;

pub type Table = &'static [Row<Instruction>];

/// RV32I, M, Zicsr, Zifencei and the machine-mode instructions.
#[rustfmt::skip]
const BASE: Table = &[
    row("LUI",       "iiiiiiiiiiiiiiiiiiii ddddd 0110111", |f| Some(Lui { rd: rd(f), imm: f.get("i") << 12 })),
    row("AUIPC",     "iiiiiiiiiiiiiiiiiiii ddddd 0010111", |f| Some(Lui { rd: rd(f), imm: f.word.address.wrapping_add(f.get("i") << 12) })),
    row("JAL",       "a eeeeeeeeee c bbbbbbbb ddddd 1101111", |f| Some(Jal { rd: rd(f), target: target(f, "abce") })),
    row("JALR",      "iiiiiiiiiiii sssss 000 ddddd 1100111", |f| Some(Jalr { rd: rd(f), rs1: rs1(f), imm: imm(f) })),
    row("BEQ",       "a cccccc ttttt sssss 000 cccc b 1100011", |f| Some(Beq { rs1: rs1(f), rs2: rs2(f), target: target(f, "abc") })),
    row("BNE",       "a cccccc ttttt sssss 001 cccc b 1100011", |f| Some(Bne { rs1: rs1(f), rs2: rs2(f), target: target(f, "abc") })),
    row("BLT",       "a cccccc ttttt sssss 100 cccc b 1100011", |f| Some(Blt { rs1: rs1(f), rs2: rs2(f), target: target(f, "abc") })),
    row("BGE",       "a cccccc ttttt sssss 101 cccc b 1100011", |f| Some(Bge { rs1: rs1(f), rs2: rs2(f), target: target(f, "abc") })),
    row("BLTU",      "a cccccc ttttt sssss 110 cccc b 1100011", |f| Some(Bltu { rs1: rs1(f), rs2: rs2(f), target: target(f, "abc") })),
    row("BGEU",      "a cccccc ttttt sssss 111 cccc b 1100011", |f| Some(Bgeu { rs1: rs1(f), rs2: rs2(f), target: target(f, "abc") })),
    row("LB",        "iiiiiiiiiiii sssss 000 ddddd 0000011", |f| Some(Lb { rd: rd(f), rs1: rs1(f), imm: imm(f) })),
    row("LH",        "iiiiiiiiiiii sssss 001 ddddd 0000011", |f| Some(Lh { rd: rd(f), rs1: rs1(f), imm: imm(f) })),
    row("LW",        "iiiiiiiiiiii sssss 010 ddddd 0000011", |f| Some(Lw { rd: rd(f), rs1: rs1(f), imm: imm(f) })),
    row("LBU",       "iiiiiiiiiiii sssss 100 ddddd 0000011", |f| Some(Lbu { rd: rd(f), rs1: rs1(f), imm: imm(f) })),
    row("LHU",       "iiiiiiiiiiii sssss 101 ddddd 0000011", |f| Some(Lhu { rd: rd(f), rs1: rs1(f), imm: imm(f) })),
    row("SB",        "iiiiiii ttttt sssss 000 iiiii 0100011", |f| Some(Sb { rs1: rs1(f), rs2: rs2(f), imm: imm(f) })),
    row("SH",        "iiiiiii ttttt sssss 001 iiiii 0100011", |f| Some(Sh { rs1: rs1(f), rs2: rs2(f), imm: imm(f) })),
    row("SW",        "iiiiiii ttttt sssss 010 iiiii 0100011", |f| Some(Sw { rs1: rs1(f), rs2: rs2(f), imm: imm(f) })),
    row("ADDI",      "iiiiiiiiiiii sssss 000 ddddd 0010011", |f| Some(Addi { rd: rd(f), rs1: rs1(f), imm: imm(f) })),
    row("SLTI",      "iiiiiiiiiiii sssss 010 ddddd 0010011", |f| Some(Slti { rd: rd(f), rs1: rs1(f), imm: imm(f) })),
    row("SLTIU",     "iiiiiiiiiiii sssss 011 ddddd 0010011", |f| Some(Sltiu { rd: rd(f), rs1: rs1(f), imm: imm(f) })),
    row("XORI",      "iiiiiiiiiiii sssss 100 ddddd 0010011", |f| Some(Xori { rd: rd(f), rs1: rs1(f), imm: imm(f) })),
    row("ORI",       "iiiiiiiiiiii sssss 110 ddddd 0010011", |f| Some(Ori { rd: rd(f), rs1: rs1(f), imm: imm(f) })),
    row("ANDI",      "iiiiiiiiiiii sssss 111 ddddd 0010011", |f| Some(Andi { rd: rd(f), rs1: rs1(f), imm: imm(f) })),
    row("SLLI",      "0000000 iiiii sssss 001 ddddd 0010011", |f| Some(Slli { rd: rd(f), rs1: rs1(f), imm: f.get("i") })),
    row("SRLI",      "0000000 iiiii sssss 101 ddddd 0010011", |f| Some(Srli { rd: rd(f), rs1: rs1(f), imm: f.get("i") })),
    row("SRAI",      "0100000 iiiii sssss 101 ddddd 0010011", |f| Some(Srai { rd: rd(f), rs1: rs1(f), imm: f.get("i") })),
    row("ADD",       "0000000 ttttt sssss 000 ddddd 0110011", |f| Some(Add { rd: rd(f), rs1: rs1(f), rs2: rs2(f) })),
    row("SUB",       "0100000 ttttt sssss 000 ddddd 0110011", |f| Some(Sub { rd: rd(f), rs1: rs1(f), rs2: rs2(f) })),
    row("SLL",       "0000000 ttttt sssss 001 ddddd 0110011", |f| Some(Sll { rd: rd(f), rs1: rs1(f), rs2: rs2(f) })),
    row("SLT",       "0000000 ttttt sssss 010 ddddd 0110011", |f| Some(Slt { rd: rd(f), rs1: rs1(f), rs2: rs2(f) })),
    row("SLTU",      "0000000 ttttt sssss 011 ddddd 0110011", |f| Some(Sltu { rd: rd(f), rs1: rs1(f), rs2: rs2(f) })),
    row("XOR",       "0000000 ttttt sssss 100 ddddd 0110011", |f| Some(Xor { rd: rd(f), rs1: rs1(f), rs2: rs2(f) })),
    row("SRL",       "0000000 ttttt sssss 101 ddddd 0110011", |f| Some(Srl { rd: rd(f), rs1: rs1(f), rs2: rs2(f) })),
    row("SRA",       "0100000 ttttt sssss 101 ddddd 0110011", |f| Some(Sra { rd: rd(f), rs1: rs1(f), rs2: rs2(f) })),
    row("OR",        "0000000 ttttt sssss 110 ddddd 0110011", |f| Some(Or { rd: rd(f), rs1: rs1(f), rs2: rs2(f) })),
    row("AND",       "0000000 ttttt sssss 111 ddddd 0110011", |f| Some(And { rd: rd(f), rs1: rs1(f), rs2: rs2(f) })),
    row("MUL",       "0000001 ttttt sssss 000 ddddd 0110011", |f| Some(Mul { rd: rd(f), rs1: rs1(f), rs2: rs2(f) })),
    row("MULH",      "0000001 ttttt sssss 001 ddddd 0110011", |f| Some(Mulh { rd: rd(f), rs1: rs1(f), rs2: rs2(f) })),
    row("MULHSU",    "0000001 ttttt sssss 010 ddddd 0110011", |f| Some(Mulhsu { rd: rd(f), rs1: rs1(f), rs2: rs2(f) })),
    row("MULHU",     "0000001 ttttt sssss 011 ddddd 0110011", |f| Some(Mulhu { rd: rd(f), rs1: rs1(f), rs2: rs2(f) })),
    row("DIV",       "0000001 ttttt sssss 100 ddddd 0110011", |f| Some(Div { rd: rd(f), rs1: rs1(f), rs2: rs2(f) })),
    row("DIVU",      "0000001 ttttt sssss 101 ddddd 0110011", |f| Some(Divu { rd: rd(f), rs1: rs1(f), rs2: rs2(f) })),
    row("REM",       "0000001 ttttt sssss 110 ddddd 0110011", |f| Some(Rem { rd: rd(f), rs1: rs1(f), rs2: rs2(f) })),
    row("REMU",      "0000001 ttttt sssss 111 ddddd 0110011", |f| Some(Remu { rd: rd(f), rs1: rs1(f), rs2: rs2(f) })),
    row("FENCE",     "iiiiiiiiiiii sssss 000 ddddd 0001111", |_| Some(Fence)),
    row("FENCE.I",   "iiiiiiiiiiii sssss 001 ddddd 0001111", |_| Some(Fence)),
    row("ECALL",     "000000000000 00000 000 00000 1110011", |_| Some(Ecall)),
    row("EBREAK",    "000000000001 00000 000 00000 1110011", |_| Some(Raise(Fault::BreakpointInstruction))),
    row("MRET",      "001100000010 00000 000 00000 1110011", |_| Some(Mret)),
    row("WFI",       "000100000101 00000 000 00000 1110011", |_| Some(Wfi)),
    row("CSRRW",     "cccccccccccc sssss 001 ddddd 1110011", |f| csr(f, CsrOperation::Write)),
    row("CSRRS",     "cccccccccccc sssss 010 ddddd 1110011", |f| csr(f, CsrOperation::Set)),
    row("CSRRC",     "cccccccccccc sssss 011 ddddd 1110011", |f| csr(f, CsrOperation::Clear)),
    row("CSRRWI",    "cccccccccccc uuuuu 101 ddddd 1110011", |f| csr(f, CsrOperation::Write)),
    row("CSRRSI",    "cccccccccccc uuuuu 110 ddddd 1110011", |f| csr(f, CsrOperation::Set)),
    row("CSRRCI",    "cccccccccccc uuuuu 111 ddddd 1110011", |f| csr(f, CsrOperation::Clear)),
];

#[rustfmt::skip]
const ATOMIC: Table = &[
    row("LR.W",      "00010 qq 00000 sssss 010 ddddd 0101111", |f| Some(Lr { rd: rd(f), rs1: rs1(f) })),
    row("SC.W",      "00011 qq ttttt sssss 010 ddddd 0101111", |f| Some(Sc { rd: rd(f), rs1: rs1(f), rs2: rs2(f) })),
    row("AMOSWAP.W", "00001 qq ttttt sssss 010 ddddd 0101111", |f| amo(f, Amo::Swap)),
    row("AMOADD.W",  "00000 qq ttttt sssss 010 ddddd 0101111", |f| amo(f, Amo::Add)),
    row("AMOXOR.W",  "00100 qq ttttt sssss 010 ddddd 0101111", |f| amo(f, Amo::Xor)),
    row("AMOAND.W",  "01100 qq ttttt sssss 010 ddddd 0101111", |f| amo(f, Amo::And)),
    row("AMOOR.W",   "01000 qq ttttt sssss 010 ddddd 0101111", |f| amo(f, Amo::Or)),
    row("AMOMIN.W",  "10000 qq ttttt sssss 010 ddddd 0101111", |f| amo(f, Amo::Min)),
    row("AMOMAX.W",  "10100 qq ttttt sssss 010 ddddd 0101111", |f| amo(f, Amo::Max)),
    row("AMOMINU.W", "11000 qq ttttt sssss 010 ddddd 0101111", |f| amo(f, Amo::Minu)),
    row("AMOMAXU.W", "11100 qq ttttt sssss 010 ddddd 0101111", |f| amo(f, Amo::Maxu)),
];

#[rustfmt::skip]
const FLOAT: Table = &[
    row("FLW",       "iiiiiiiiiiii sssss 010 ddddd 0000111", |f| Some(Flw { rd: f.get("d") as u8, rs1: rs1(f), imm: imm(f) })),
    row("FSW",       "iiiiiii ttttt sssss 010 iiiii 0100111", |f| Some(Fsw { rs1: rs1(f), rs2: f.get("t") as u8, imm: imm(f) })),
    row("FMADD.S",   "uuuuu00 ttttt sssss rrr ddddd 1000011", |f| float(f, FloatOperation::Fmadd)),
    row("FMSUB.S",   "uuuuu00 ttttt sssss rrr ddddd 1000111", |f| float(f, FloatOperation::Fmsub)),
    row("FNMSUB.S",  "uuuuu00 ttttt sssss rrr ddddd 1001011", |f| float(f, FloatOperation::Fnmsub)),
    row("FNMADD.S",  "uuuuu00 ttttt sssss rrr ddddd 1001111", |f| float(f, FloatOperation::Fnmadd)),
    row("FADD.S",    "0000000 ttttt sssss rrr ddddd 1010011", |f| float(f, FloatOperation::Fadd)),
    row("FSUB.S",    "0000100 ttttt sssss rrr ddddd 1010011", |f| float(f, FloatOperation::Fsub)),
    row("FMUL.S",    "0001000 ttttt sssss rrr ddddd 1010011", |f| float(f, FloatOperation::Fmul)),
    row("FDIV.S",    "0001100 ttttt sssss rrr ddddd 1010011", |f| float(f, FloatOperation::Fdiv)),
    row("FSQRT.S",   "0101100 00000 sssss rrr ddddd 1010011", |f| float(f, FloatOperation::Fsqrt)),
    row("FSGNJ.S",   "0010000 ttttt sssss 000 ddddd 1010011", |f| float(f, FloatOperation::Fsgnj)),
    row("FSGNJN.S",  "0010000 ttttt sssss 001 ddddd 1010011", |f| float(f, FloatOperation::Fsgnjn)),
    row("FSGNJX.S",  "0010000 ttttt sssss 010 ddddd 1010011", |f| float(f, FloatOperation::Fsgnjx)),
    row("FMIN.S",    "0010100 ttttt sssss 000 ddddd 1010011", |f| float(f, FloatOperation::Fmin)),
    row("FMAX.S",    "0010100 ttttt sssss 001 ddddd 1010011", |f| float(f, FloatOperation::Fmax)),
    row("FCVT.W.S",  "1100000 00000 sssss rrr ddddd 1010011", |f| float(f, FloatOperation::FcvtWS)),
    row("FCVT.WU.S", "1100000 00001 sssss rrr ddddd 1010011", |f| float(f, FloatOperation::FcvtWuS)),
    row("FMV.X.W",   "1110000 00000 sssss 000 ddddd 1010011", |f| float(f, FloatOperation::FmvXW)),
    row("FEQ.S",     "1010000 ttttt sssss 010 ddddd 1010011", |f| float(f, FloatOperation::Feq)),
    row("FLT.S",     "1010000 ttttt sssss 001 ddddd 1010011", |f| float(f, FloatOperation::Flt)),
    row("FLE.S",     "1010000 ttttt sssss 000 ddddd 1010011", |f| float(f, FloatOperation::Fle)),
    row("FCLASS.S",  "1110000 00000 sssss 001 ddddd 1010011", |f| float(f, FloatOperation::Fclass)),
    row("FCVT.S.W",  "1101000 00000 sssss rrr ddddd 1010011", |f| float(f, FloatOperation::FcvtSW)),
    row("FCVT.S.WU", "1101000 00001 sssss rrr ddddd 1010011", |f| float(f, FloatOperation::FcvtSWu)),
    row("FMV.W.X",   "1111000 00000 sssss 000 ddddd 1010011", |f| float(f, FloatOperation::FmvWX)),
];

pub fn rd(f: &Fields) -> Reg {
    Reg::from_destination(f.get("d"))
}

fn rs1(f: &Fields) -> Reg {
    Reg::from_source(f.get("s"))
}

pub fn rs2(f: &Fields) -> Reg {
    Reg::from_source(f.get("t"))
}

pub fn imm(f: &Fields) -> u32 {
    f.get_signed("i")
}

/// `offset` names the fields of the signed offset in halfwords.
pub fn target(f: &Fields, offset: &str) -> u32 {
    f.word.address.wrapping_add(f.get_signed(offset) << 1)
}

fn csr(f: &Fields, operation: CsrOperation) -> Option<Instruction> {
    let is_write = operation == CsrOperation::Write || f.is_set("su");
    let operation = if is_write { operation } else { CsrOperation::Read };
    Some(Csr { operation, rd: rd(f), rs1: rs1(f), uimm: f.get("u") as u8, csr: f.get("c") as u16 })
}

fn amo(f: &Fields, operation: Amo) -> Option<Instruction> {
    Some(Instruction::Amo { operation, rd: rd(f), rs1: rs1(f), rs2: rs2(f) })
}

fn float(f: &Fields, operation: FloatOperation) -> Option<Instruction> {
    let [rd, rs1, rs2, rs3, rm] = ["d", "s", "t", "u", "r"].map(|letter| f.get(letter) as u8);
    require(!matches!(rm, 5 | 6))?;
    Some(Instruction::Float(Float { operation, rd, rs1, rs2, rs3, rm }))
}

pub fn get_tables(config: &Config) -> &'static [Table] {
    static TABLES: [Table; 5] = [ATOMIC, BASE, compressed::INTEGER, FLOAT, compressed::FLOAT];
    &TABLES[usize::from(!config.has_atomics)..if config.has_float { 5 } else { 3 }]
}

fn get_length(bits: u32) -> u8 {
    if bits & 3 == 3 { 4 } else { 2 }
}

pub fn decode_word(
    config: &Config,
    bits: u32,
    address: u32,
) -> Option<(&'static Encoding, Instruction)> {
    encoding::decode(get_tables(config), Word { bits, length: get_length(bits), address, state: 0 })
}

pub fn fetch_bits(memory: &mut Memory, address: u32) -> Result<u32, Fault> {
    let mut fetch = |address| {
        memory.fetch_halfword(address).ok_or(Fault::Bus { address, access: Access::Fetch })
    };
    let low = fetch(address)?;
    Ok(if get_length(low) == 4 { fetch(address.wrapping_add(2))? << 16 | low } else { low })
}

pub fn decode_operation(
    config: &Config,
    memory: &mut Memory,
    address: u32,
) -> Operation<Instruction> {
    let (instruction, length) = match fetch_bits(memory, address) {
        Ok(bits) => {
            let decoded = decode_word(config, bits, address).map(|(_, instruction)| instruction);
            (decoded.unwrap_or(Raise(Fault::UndefinedInstruction)), get_length(bits))
        }
        Err(fault) => (Raise(fault), 2),
    };
    Operation {
        instruction,
        address,
        length,
        state: 0,
        next_state: 0,
        checks: if may_lower_stack_pointer(&instruction) { check::STACK } else { 0 },
        cycles: get_cycles(&config.cycles, &instruction).max(1),
        refill_cycles: config.cycles.pipeline_refill,
        ends_block: matches!(instruction, Jal { .. } | Jalr { .. } | Ecall | Mret | Raise(_)),
        index: 0,
    }
}

/// Only adjustments count, because `sp` is arbitrary between a LUI or AUIPC and its ADDI.
fn may_lower_stack_pointer(instruction: &Instruction) -> bool {
    match *instruction {
        Addi { rd: Reg::SP, rs1: Reg::SP, imm } => (imm as i32) < 0,
        Addi { rd, .. } | Andi { rd, .. } | Add { rd, .. } | Sub { rd, .. } => rd == Reg::SP,
        _ => false,
    }
}

fn get_cycles(cycles: &Cycles, instruction: &Instruction) -> u8 {
    use FloatOperation::*;
    match instruction {
        Lb { .. } | Lh { .. } | Lw { .. } | Lbu { .. } | Lhu { .. } | Flw { .. } | Lr { .. } => {
            cycles.load
        }
        Instruction::Amo { .. } => cycles.load.saturating_add(1),
        Mul { .. } | Mulh { .. } | Mulhsu { .. } | Mulhu { .. } => cycles.multiply,
        Div { .. } | Divu { .. } | Rem { .. } | Remu { .. } => cycles.divide,
        Instruction::Float(float) => match float.operation {
            Fdiv | Fsqrt => cycles.float_divide,
            Fadd | Fsub | Fmul | Fmadd | Fmsub | Fnmadd | Fnmsub => cycles.float_arithmetic,
            _ => 1,
        },
        _ => 1,
    }
}
