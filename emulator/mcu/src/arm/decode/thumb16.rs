//! A5.2: the 16-bit encodings. `x` is a register that is both source and destination (Rdn).

use super::Table;
use super::operands::*;
use crate::Fault;
use crate::arm::instruction::{Address, Instruction, Opcode, Operand, Reg, Shift, Unary, Width};
use crate::encoding::{Fields, require, row};
use Instruction::*;

#[rustfmt::skip]
pub const TABLE: Table = &[
    row("MOV (register) T2",          "000 00 00000 mmm ddd", |f| require(!is_in_it_block(f)).and(shift_immediate(f, 0))),
    row("LSL (immediate) T1",         "000 00 iiiii mmm ddd", |f| require(f.is_set("i")).and(shift_immediate(f, 0))),
    row("LSR (immediate) T1",         "000 01 iiiii mmm ddd", |f| shift_immediate(f, 1)),
    row("ASR (immediate) T1",         "000 10 iiiii mmm ddd", |f| shift_immediate(f, 2)),
    row("ADD (register) T1",          "0001100 mmm nnn ddd",  |f| data(f, Opcode::Add, "d", "n")),
    row("SUB (register) T1",          "0001101 mmm nnn ddd",  |f| data(f, Opcode::Sub, "d", "n")),
    row("ADD (immediate) T1",         "0001110 iii nnn ddd",  |f| data(f, Opcode::Add, "d", "n")),
    row("SUB (immediate) T1",         "0001111 iii nnn ddd",  |f| data(f, Opcode::Sub, "d", "n")),
    row("MOV (immediate) T1",         "00100 ddd iiiiiiii",   |f| data(f, Opcode::Orr, "d", "n")),
    row("CMP (immediate) T1",         "00101 nnn iiiiiiii",   |f| compare(f, Opcode::Sub)),
    row("ADD (immediate) T2",         "00110 xxx iiiiiiii",   |f| data(f, Opcode::Add, "x", "x")),
    row("SUB (immediate) T2",         "00111 xxx iiiiiiii",   |f| data(f, Opcode::Sub, "x", "x")),

    row("AND (register) T1",          "010000 0000 mmm xxx",  |f| data(f, Opcode::And, "x", "x")),
    row("EOR (register) T1",          "010000 0001 mmm xxx",  |f| data(f, Opcode::Eor, "x", "x")),
    row("LSL (register) T1",          "010000 0010 mmm xxx",  |f| shift_register(f, Shift::Lsl)),
    row("LSR (register) T1",          "010000 0011 mmm xxx",  |f| shift_register(f, Shift::Lsr)),
    row("ASR (register) T1",          "010000 0100 mmm xxx",  |f| shift_register(f, Shift::Asr)),
    row("ADC (register) T1",          "010000 0101 mmm xxx",  |f| data(f, Opcode::Adc, "x", "x")),
    row("SBC (register) T1",          "010000 0110 mmm xxx",  |f| data(f, Opcode::Sbc, "x", "x")),
    row("ROR (register) T1",          "010000 0111 mmm xxx",  |f| shift_register(f, Shift::Ror)),
    row("TST (register) T1",          "010000 1000 mmm nnn",  |f| compare(f, Opcode::And)),
    row("RSB (immediate) T1",         "010000 1001 nnn ddd",  |f| data(f, Opcode::Rsb, "d", "n")),
    row("CMP (register) T1",          "010000 1010 mmm nnn",  |f| compare(f, Opcode::Sub)),
    row("CMN (register) T1",          "010000 1011 mmm nnn",  |f| compare(f, Opcode::Add)),
    row("ORR (register) T1",          "010000 1100 mmm xxx",  |f| data(f, Opcode::Orr, "x", "x")),
    row("MUL T1",                     "010000 1101 nnn xxx",  multiply),
    row("BIC (register) T1",          "010000 1110 mmm xxx",  |f| data(f, Opcode::Bic, "x", "x")),
    row("MVN (register) T1",          "010000 1111 mmm ddd",  |f| data(f, Opcode::Orn, "d", "n")),

    row("ADD (register) T2, to PC",   "010001 00 1 mmmm 111", |f| Some(BranchRegister { m: reg(f, "m")?, imm32: read_pc(f) })),
    row("ADD (register) T2, from PC", "010001 00 x 1111 xxx", |f| add(reg(f, "x")?, reg(f, "x")?, Operand::from_constant(read_pc(f)))),
    row("ADD (register) T2",          "010001 00 x mmmm xxx", |f| add(reg(f, "x")?, reg(f, "x")?, second_operand(f)?)),
    row("CMP (register) T2",          "010001 01 n mmmm nnn", |f| compare(f, Opcode::Sub)),
    row("MOV (register) T1, to PC",   "010001 10 1 mmmm 111", |f| Some(BranchRegister { m: reg(f, "m")?, imm32: 0 })),
    row("MOV (register) T1, from PC", "010001 10 d 1111 ddd", |f| add(reg(f, "d")?, Reg::ZERO, Operand::from_constant(read_pc(f)))),
    row("MOV (register) T1",          "010001 10 d mmmm ddd", |f| add(reg(f, "d")?, reg(f, "m")?, Operand::from_constant(0))),
    row("BX T1",                      "010001 11 0 mmmm 000", |f| Some(Bx { m: reg(f, "m")? })),
    row("BLX (register) T1",          "010001 11 1 mmmm 000", |f| Some(Blx { m: reg(f, "m")? })),

    row("LDR (literal) T1",           "01001 ttt iiiiiiii",   |f| load(f, Width::Word, Address::from_offset(Reg::ZERO, offset_aligned_pc(f, f.get("i") * 4)))),
    row("STR (register) T1",          "0101 000 mmm nnn ttt", |f| store(f, Width::Word, address(f, 0)?)),
    row("STRH (register) T1",         "0101 001 mmm nnn ttt", |f| store(f, Width::Halfword, address(f, 0)?)),
    row("STRB (register) T1",         "0101 010 mmm nnn ttt", |f| store(f, Width::Byte, address(f, 0)?)),
    row("LDRSB (register) T1",        "0101 011 mmm nnn ttt", |f| load(f, Width::SignedByte, address(f, 0)?)),
    row("LDR (register) T1",          "0101 100 mmm nnn ttt", |f| load(f, Width::Word, address(f, 0)?)),
    row("LDRH (register) T1",         "0101 101 mmm nnn ttt", |f| load(f, Width::Halfword, address(f, 0)?)),
    row("LDRB (register) T1",         "0101 110 mmm nnn ttt", |f| load(f, Width::Byte, address(f, 0)?)),
    row("LDRSH (register) T1",        "0101 111 mmm nnn ttt", |f| load(f, Width::SignedHalfword, address(f, 0)?)),
    row("STR (immediate) T1",         "0110 0 iiiii nnn ttt", |f| store(f, Width::Word, address(f, 4)?)),
    row("LDR (immediate) T1",         "0110 1 iiiii nnn ttt", |f| load(f, Width::Word, address(f, 4)?)),
    row("STRB (immediate) T1",        "0111 0 iiiii nnn ttt", |f| store(f, Width::Byte, address(f, 1)?)),
    row("LDRB (immediate) T1",        "0111 1 iiiii nnn ttt", |f| load(f, Width::Byte, address(f, 1)?)),
    row("STRH (immediate) T1",        "1000 0 iiiii nnn ttt", |f| store(f, Width::Halfword, address(f, 2)?)),
    row("LDRH (immediate) T1",        "1000 1 iiiii nnn ttt", |f| load(f, Width::Halfword, address(f, 2)?)),
    row("STR (immediate) T2",         "1001 0 ttt iiiiiiii",  |f| store(f, Width::Word, Address::from_offset(Reg::SP, f.get("i") * 4))),
    row("LDR (immediate) T2",         "1001 1 ttt iiiiiiii",  |f| load(f, Width::Word, Address::from_offset(Reg::SP, f.get("i") * 4))),

    row("ADR T1",                     "1010 0 ddd iiiiiiii",  |f| add(reg(f, "d")?, Reg::ZERO, Operand::from_constant(offset_aligned_pc(f, f.get("i") * 4)))),
    row("ADD (SP plus immediate) T1", "1010 1 ddd iiiiiiii",  |f| add(reg(f, "d")?, Reg::SP, Operand::from_constant(f.get("i") * 4))),
    row("ADD (SP plus immediate) T2", "1011 0000 0 iiiiiii",  |f| add(Reg::SP, Reg::SP, Operand::from_constant(f.get("i") * 4))),
    row("SUB (SP minus immediate) T1","1011 0000 1 iiiiiii",  |f| add(Reg::SP, Reg::SP, Operand::from_constant((f.get("i") * 4).wrapping_neg()))),
    row("CBZ T1",                     "1011 00 i 1 iiiii nnn", |f| compare_and_branch(f, false)),
    row("CBNZ T1",                    "1011 10 i 1 iiiii nnn", |f| compare_and_branch(f, true)),
    row("SXTH T1",                    "1011 0010 00 mmm ddd", |f| extend(f, Width::SignedHalfword)),
    row("SXTB T1",                    "1011 0010 01 mmm ddd", |f| extend(f, Width::SignedByte)),
    row("UXTH T1",                    "1011 0010 10 mmm ddd", |f| extend(f, Width::Halfword)),
    row("UXTB T1",                    "1011 0010 11 mmm ddd", |f| extend(f, Width::Byte)),
    row("PUSH T1",                    "1011 010 M rrrrrrrr",  |f| Some(Stm { n: Reg::SP, registers: list(f.get("M") << 14 | f.get("r"))?, decrements: true, wback: true })),
    row("POP T1",                     "1011 110 P rrrrrrrr",  |f| Some(Ldm { n: Reg::SP, registers: list(f.get("P") << 15 | f.get("r"))?, decrements: false, wback: true })),
    row("CPS T1",                     "1011 0110 011 d 00 IF", change_processor_state),
    row("REV T1",                     "1011 1010 00 mmm ddd", |f| unary(f, Unary::Rev)),
    row("REV16 T1",                   "1011 1010 01 mmm ddd", |f| unary(f, Unary::Rev16)),
    row("REVSH T1",                   "1011 1010 11 mmm ddd", |f| unary(f, Unary::Revsh)),
    row("BKPT T1",                    "1011 1110 iiiiiiii",   |_| Some(Raise(Fault::BreakpointInstruction))),
    row("WFE T1",                     "1011 1111 0010 0000",  |_| Some(Wfe)),
    row("WFI T1",                     "1011 1111 0011 0000",  |_| Some(Wfi)),
    row("SEV T1",                     "1011 1111 0100 0000",  |_| Some(Sev)),
    row("NOP, YIELD and hints T1",    "1011 1111 hhhh 0000",  |_| Some(Nop)),
    row("IT T1",                      "1011 1111 cccc mmmm",  if_then),

    row("STM T1",                     "1100 0 nnn rrrrrrrr",  |f| Some(Stm { n: reg(f, "n")?, registers: list(f.get("r"))?, decrements: false, wback: true })),
    row("LDM T1",                     "1100 1 nnn rrrrrrrr",  |f| Some(Ldm { n: reg(f, "n")?, registers: list(f.get("r"))?, decrements: false, wback: f.get("r") >> f.get("n") & 1 == 0 })),
    row("SVC T1",                     "1101 1111 iiiiiiii",   |_| Some(Svc)),
    row("B T1",                       "1101 cccc iiiiiiii",   |f| branch_conditional(f, "i")),
    row("B T2",                       "11100 iiiiiiiiiii",    |f| Some(B { target: read_pc(f).wrapping_add(f.get_signed("i") << 1) })),
];

fn second_operand(f: &Fields) -> Option<Operand> {
    Some(if f.contains("m") {
        Operand::from_register(reg(f, "m")?)
    } else {
        Operand::from_constant(f.get("i"))
    })
}

/// An instruction that sets the flags outside an IT block. `d` and `n` name its fields.
fn data(f: &Fields, opcode: Opcode, d: &str, n: &str) -> Option<Instruction> {
    let (d, n, operand) = (reg(f, d)?, reg(f, n)?, second_operand(f)?);
    Some(Data { opcode, setflags: !is_in_it_block(f), d, n, operand })
}

fn compare(f: &Fields, opcode: Opcode) -> Option<Instruction> {
    let (n, operand) = (reg(f, "n")?, second_operand(f)?);
    Some(Data { opcode, setflags: true, d: Reg::DISCARD, n, operand })
}

/// An addition that never sets the flags.
pub fn add(d: Reg, n: Reg, operand: Operand) -> Option<Instruction> {
    Some(Data { opcode: Opcode::Add, setflags: false, d, n, operand })
}

fn shift(f: &Fields, d: Reg, operand: Operand) -> Option<Instruction> {
    Some(Data { opcode: Opcode::Orr, setflags: !is_in_it_block(f), d, n: Reg::ZERO, operand })
}

fn shift_immediate(f: &Fields, shift_type: u32) -> Option<Instruction> {
    let (shift_t, shift_n) = decode_imm_shift(shift_type, f.get("i"));
    shift(f, reg(f, "d")?, Operand::Register { m: reg(f, "m")?, shift_t, shift_n })
}

fn shift_register(f: &Fields, shift_t: Shift) -> Option<Instruction> {
    let d = reg(f, "x")?;
    shift(f, d, Operand::ShiftedByRegister { m: d, shift_t, s: reg(f, "m")? })
}

fn multiply(f: &Fields) -> Option<Instruction> {
    let (d, n) = (reg(f, "x")?, reg(f, "n")?);
    Some(if is_in_it_block(f) { Mla { d, n, m: d, a: Reg::ZERO } } else { Muls { d, n, m: d } })
}

/// `[Rn, Rm]`, or `[Rn, #imm5 * scale]`.
fn address(f: &Fields, scale: u32) -> Option<Address> {
    Some(Address { m: reg(f, "m")?, ..Address::from_offset(reg(f, "n")?, f.get("i") * scale) })
}

fn load(f: &Fields, width: Width, address: Address) -> Option<Instruction> {
    Some(Load { width, t: reg(f, "t")?, address })
}

fn store(f: &Fields, width: Width, address: Address) -> Option<Instruction> {
    Some(Store { width, t: reg(f, "t")?, address })
}

fn list(registers: u32) -> Option<u16> {
    (registers != 0).then_some(registers as u16)
}

pub fn extend(f: &Fields, width: Width) -> Option<Instruction> {
    let rotation = f.get("r") as u8 * 8;
    Some(Extend { width, d: reg(f, "d")?, n: reg(f, "n")?, m: reg(f, "m")?, rotation })
}

/// The 32-bit encodings repeat Rm in the field `M`.
pub fn unary(f: &Fields, operation: Unary) -> Option<Instruction> {
    require(!f.contains("M") || f.get("M") == f.get("m"))?;
    Some(Instruction::Unary { operation, d: reg(f, "d")?, m: reg(f, "m")? })
}

fn compare_and_branch(f: &Fields, nonzero: bool) -> Option<Instruction> {
    require(!is_in_it_block(f))?;
    Some(Cbz { n: reg(f, "n")?, nonzero, target: read_pc(f).wrapping_add(f.get("i") << 1) })
}

/// `offset` names the fields of the signed offset in halfwords.
pub fn branch_conditional(f: &Fields, offset: &str) -> Option<Instruction> {
    let cond = f.get("c") as u8;
    require(cond < 0b1110 && !is_in_it_block(f))?;
    Some(BConditional { cond, target: read_pc(f).wrapping_add(f.get_signed(offset) << 1) })
}

fn change_processor_state(f: &Fields) -> Option<Instruction> {
    require(f.is_set("IF") && !is_in_it_block(f))?;
    Some(Cps { disable: f.is_set("d"), affect_pri: f.is_set("I"), affect_fault: f.is_set("F") })
}

fn if_then(f: &Fields) -> Option<Instruction> {
    let (firstcond, mask) = (f.get("c"), f.get("m"));
    require(firstcond < 0b1110 || (firstcond == 0b1110 && mask.count_ones() == 1))?;
    require(!is_in_it_block(f))?;
    Some(It { itstate: f.get("cm") as u8 })
}
