//! Decoded instructions. A compressed instruction decodes to its 32-bit equivalent.

use crate::Fault;

/// An index into the integer register file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Reg(pub u8);

impl Reg {
    pub const ZERO: Self = Self(0);
    pub const RA: Self = Self(1);
    pub const SP: Self = Self(2);
    /// Replaces x0 as a destination.
    pub const DISCARD: Self = Self(32);

    pub fn from_source(index: u32) -> Self {
        Self(index as u8)
    }

    pub fn from_destination(index: u32) -> Self {
        if index == 0 { Self::DISCARD } else { Self(index as u8) }
    }
}

#[derive(Clone, Copy)]
pub enum Amo {
    Swap,
    Add,
    Xor,
    And,
    Or,
    Min,
    Max,
    Minu,
    Maxu,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CsrOperation {
    /// CSRRS and CSRRC with x0 or an immediate of 0.
    Read,
    Write,
    Set,
    Clear,
}

#[derive(Clone, Copy)]
pub enum FloatOperation {
    Fmadd,
    Fmsub,
    Fnmsub,
    Fnmadd,
    Fadd,
    Fsub,
    Fmul,
    Fdiv,
    Fsqrt,
    Fsgnj,
    Fsgnjn,
    Fsgnjx,
    Fmin,
    Fmax,
    FcvtWS,
    FcvtWuS,
    FmvXW,
    Feq,
    Flt,
    Fle,
    Fclass,
    FcvtSW,
    FcvtSWu,
    FmvWX,
}

/// The operation determines the register file of each operand. `rm` is 0 if it has no such field.
#[derive(Clone, Copy)]
pub struct Float {
    pub operation: FloatOperation,
    pub rd: u8,
    pub rs1: u8,
    pub rs2: u8,
    pub rs3: u8,
    pub rm: u8,
}

#[derive(Clone, Copy)]
#[repr(u8)]
#[rustfmt::skip]
pub enum Instruction {
    /// LUI, and AUIPC with the PC added.
    Lui { rd: Reg, imm: u32 },
    Jal { rd: Reg, target: u32 },
    Jalr { rd: Reg, rs1: Reg, imm: u32 },
    Beq { rs1: Reg, rs2: Reg, target: u32 },
    Bne { rs1: Reg, rs2: Reg, target: u32 },
    Blt { rs1: Reg, rs2: Reg, target: u32 },
    Bge { rs1: Reg, rs2: Reg, target: u32 },
    Bltu { rs1: Reg, rs2: Reg, target: u32 },
    Bgeu { rs1: Reg, rs2: Reg, target: u32 },
    Lb { rd: Reg, rs1: Reg, imm: u32 },
    Lh { rd: Reg, rs1: Reg, imm: u32 },
    Lw { rd: Reg, rs1: Reg, imm: u32 },
    Lbu { rd: Reg, rs1: Reg, imm: u32 },
    Lhu { rd: Reg, rs1: Reg, imm: u32 },
    Sb { rs1: Reg, rs2: Reg, imm: u32 },
    Sh { rs1: Reg, rs2: Reg, imm: u32 },
    Sw { rs1: Reg, rs2: Reg, imm: u32 },
    Addi { rd: Reg, rs1: Reg, imm: u32 },
    Slti { rd: Reg, rs1: Reg, imm: u32 },
    Sltiu { rd: Reg, rs1: Reg, imm: u32 },
    Xori { rd: Reg, rs1: Reg, imm: u32 },
    Ori { rd: Reg, rs1: Reg, imm: u32 },
    Andi { rd: Reg, rs1: Reg, imm: u32 },
    Slli { rd: Reg, rs1: Reg, imm: u32 },
    Srli { rd: Reg, rs1: Reg, imm: u32 },
    Srai { rd: Reg, rs1: Reg, imm: u32 },
    Add { rd: Reg, rs1: Reg, rs2: Reg },
    Sub { rd: Reg, rs1: Reg, rs2: Reg },
    Sll { rd: Reg, rs1: Reg, rs2: Reg },
    Slt { rd: Reg, rs1: Reg, rs2: Reg },
    Sltu { rd: Reg, rs1: Reg, rs2: Reg },
    Xor { rd: Reg, rs1: Reg, rs2: Reg },
    Srl { rd: Reg, rs1: Reg, rs2: Reg },
    Sra { rd: Reg, rs1: Reg, rs2: Reg },
    Or { rd: Reg, rs1: Reg, rs2: Reg },
    And { rd: Reg, rs1: Reg, rs2: Reg },
    Mul { rd: Reg, rs1: Reg, rs2: Reg },
    Mulh { rd: Reg, rs1: Reg, rs2: Reg },
    Mulhsu { rd: Reg, rs1: Reg, rs2: Reg },
    Mulhu { rd: Reg, rs1: Reg, rs2: Reg },
    Div { rd: Reg, rs1: Reg, rs2: Reg },
    Divu { rd: Reg, rs1: Reg, rs2: Reg },
    Rem { rd: Reg, rs1: Reg, rs2: Reg },
    Remu { rd: Reg, rs1: Reg, rs2: Reg },
    /// FENCE and FENCE.I. Stores invalidate decoded code, so neither has an effect.
    Fence,
    Ecall,
    Mret,
    Wfi,
    /// The operand is `x[rs1] | uimm`; the decoder sets one of the two to zero.
    Csr { operation: CsrOperation, rd: Reg, rs1: Reg, uimm: u8, csr: u16 },
    Lr { rd: Reg, rs1: Reg },
    Sc { rd: Reg, rs1: Reg, rs2: Reg },
    Amo { operation: Amo, rd: Reg, rs1: Reg, rs2: Reg },
    Flw { rd: u8, rs1: Reg, imm: u32 },
    Fsw { rs1: Reg, rs2: u8, imm: u32 },
    Float(Float),
    Raise(Fault),
}
