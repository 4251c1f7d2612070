//! Decoded instructions. Field names are those of the manual's pseudocode.

use crate::Fault;

/// An index into the register file: R0 to R15, or one of two pseudo-registers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Reg(pub u8);

impl Reg {
    pub const SP: Self = Self(13);
    pub const LR: Self = Self(14);
    /// Not updated inside a block: the decoder replaces each read of the PC by a constant.
    pub const PC: Self = Self(15);
    /// Reads as 0. With it, MOV is an ORR, MUL is an MLA, and a literal load is an offset load.
    pub const ZERO: Self = Self(16);
    /// The destination of CMP, CMN, TST and TEQ.
    pub const DISCARD: Self = Self(17);
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Opcode {
    And,
    Bic,
    Orr,
    Orn,
    Eor,
    Add,
    Adc,
    Sub,
    Sbc,
    Rsb,
}

/// The manual's `SRType`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shift {
    Lsl,
    Lsr,
    Asr,
    Ror,
    Rrx,
}

/// The second operand of a data-processing instruction.
#[derive(Clone, Copy)]
#[rustfmt::skip]
pub enum Operand {
    /// A rotated constant sets the carry flag to its bit 31.
    Immediate { imm32: u32, is_rotated: bool },
    Register { m: Reg, shift_t: Shift, shift_n: u8 },
    ShiftedByRegister { m: Reg, shift_t: Shift, s: Reg },
}

/// The size and extension of a load, a store or an extend instruction.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Width {
    Byte,
    SignedByte,
    Halfword,
    SignedHalfword,
    Word,
}

impl Width {
    #[inline(always)]
    pub fn size(self) -> u32 {
        match self {
            Self::Byte | Self::SignedByte => 1,
            Self::Halfword | Self::SignedHalfword => 2,
            Self::Word => 4,
        }
    }

    #[inline(always)]
    pub fn extend(self, value: u32) -> u32 {
        match self {
            Self::Byte => value & 0xff,
            Self::SignedByte => value as i8 as u32,
            Self::Halfword => value & 0xffff,
            Self::SignedHalfword => value as i16 as u32,
            Self::Word => value,
        }
    }
}

/// An addressing mode. The offset address is `R[n] + (R[m] << shift_n) + imm32`.
#[derive(Clone, Copy)]
pub struct Address {
    pub n: Reg,
    pub m: Reg,
    pub shift_n: u8,
    pub indexing: Indexing,
    pub imm32: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Indexing {
    Offset,
    PreIndexed,
    PostIndexed,
}

#[derive(Clone, Copy)]
pub enum Unary {
    Clz,
    Rbit,
    Rev,
    Rev16,
    Revsh,
}

/// The operation of a parallel addition or subtraction.
#[derive(Clone, Copy)]
pub enum Parallel {
    Add16,
    Asx,
    Sax,
    Sub16,
    Add8,
    Sub8,
}

/// What a parallel addition or subtraction does with each lane's result.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LaneResult {
    SetsGe,
    Saturates,
    Halves,
}

/// An instruction of the DSP extension. Long multiplies have RdHi in `d` and RdLo in `a`.
#[derive(Clone, Copy)]
#[rustfmt::skip]
pub enum Dsp {
    Parallel { operation: Parallel, is_signed: bool, result: LaneResult },
    /// QADD, QSUB, QDADD and QDSUB.
    Saturating { doubles: bool, subtracts: bool },
    Sel,
    Pkh { tbform: bool, shift_n: u8 },
    /// SXTAB16 and UXTAB16.
    Extend16 { width: Width, rotation: u8 },
    Saturate16 { is_signed: bool, saturate_to: u8 },
    Usada8,
    Smlaxy { n_high: bool, m_high: bool },
    Smlawy { m_high: bool },
    /// SMLAD and SMLSD.
    Dual { m_swap: bool, subtracts: bool },
    /// SMMLA and SMMLS.
    MostSignificant { round: bool, subtracts: bool },
    Smlalxy { n_high: bool, m_high: bool },
    /// SMLALD and SMLSLD.
    DualLong { m_swap: bool, subtracts: bool },
    Umaal,
}

#[derive(Clone, Copy)]
#[rustfmt::skip]
pub enum FpArithmetic {
    Vadd,
    Vsub,
    Vmul,
    Vnmul,
    Vdiv,
    Vsqrt,
    /// VMLA, VMLS, VNMLA, VNMLS and their fused forms.
    Accumulate { is_fused: bool, negates_product: bool, negates_addend: bool },
}

/// An integer or fixed-point format of VCVT.
#[derive(Clone, Copy)]
pub struct FixedPoint {
    pub is_signed: bool,
    pub size: u8,
    pub frac_bits: u8,
}

/// A floating-point instruction. `u8` registers index S0 to S31.
#[derive(Clone, Copy)]
#[rustfmt::skip]
pub enum Fp {
    Arithmetic { operation: FpArithmetic, d: u8, n: u8, m: u8 },
    MoveImmediate { d: u8, imm32: u32 },
    Move { d: u8, m: u8 },
    Vabs { d: u8, m: u8 },
    Vneg { d: u8, m: u8 },
    /// `m` is `None` for a comparison with zero.
    Vcmp { d: u8, m: Option<u8>, quiet_nan_exc: bool },
    ToFixed { d: u8, m: u8, format: FixedPoint, round_zero: bool },
    FromFixed { d: u8, m: u8, format: FixedPoint, round_nearest: bool },
    ToHalf { d: u8, m: u8, lowbit: u8 },
    FromHalf { d: u8, m: u8, lowbit: u8 },
    MoveToCore { t: Reg, t2: Option<Reg>, n: u8 },
    MoveFromCore { t: Reg, t2: Option<Reg>, n: u8 },
    /// `t` is `None` for APSR_nzcv.
    Vmrs { t: Option<Reg> },
    Vmsr { t: Reg },
    /// VLDR, VSTR, VLDM and VSTM of `count` words from `R[n] + imm32`. `R[n]` then moves by
    /// `wback_words` words.
    Transfer { is_load: bool, d: u8, count: u8, n: Reg, wback_words: i8, imm32: u32 },
}

/// The variants before `Data` are special cases of the later ones, made by `specialize`.
#[derive(Clone, Copy)]
#[repr(u8)]
#[rustfmt::skip]
pub enum Instruction {
    AddImmediate { d: Reg, n: Reg, imm32: u32 },
    AddsImmediate { d: Reg, n: Reg, imm32: u32 },
    SubsImmediate { d: Reg, n: Reg, imm32: u32 },
    AndImmediate { d: Reg, n: Reg, imm32: u32 },
    OrrImmediate { d: Reg, n: Reg, imm32: u32 },
    EorImmediate { d: Reg, n: Reg, imm32: u32 },
    AndsImmediate { d: Reg, n: Reg, imm32: u32 },
    MovsImmediate { d: Reg, imm32: u32 },
    AddRegister { d: Reg, n: Reg, m: Reg, shift_n: u8 },
    SubRegister { d: Reg, n: Reg, m: Reg, shift_n: u8 },
    OrrRegister { d: Reg, n: Reg, m: Reg, shift_n: u8 },
    EorRegister { d: Reg, n: Reg, m: Reg, shift_n: u8 },
    AndRegister { d: Reg, n: Reg, m: Reg, shift_n: u8 },
    AddsRegister { d: Reg, n: Reg, m: Reg },
    SubsRegister { d: Reg, n: Reg, m: Reg },
    AndsRegister { d: Reg, n: Reg, m: Reg },
    OrrsRegister { d: Reg, n: Reg, m: Reg },
    EorsRegister { d: Reg, n: Reg, m: Reg },
    LslsImmediate { d: Reg, m: Reg, shift_n: u8 },
    LsrsImmediate { d: Reg, m: Reg, shift_n: u8 },
    LdrImmediate { t: Reg, n: Reg, imm32: u32 },
    StrImmediate { t: Reg, n: Reg, imm32: u32 },
    Ldr { t: Reg, address: Address },
    Ldrb { t: Reg, address: Address },
    Ldrh { t: Reg, address: Address },
    Ldrsh { t: Reg, address: Address },
    Str { t: Reg, address: Address },
    Strb { t: Reg, address: Address },
    Strh { t: Reg, address: Address },
    Beq { target: u32 },
    Bne { target: u32 },

    Data { opcode: Opcode, setflags: bool, d: Reg, n: Reg, operand: Operand },
    Movt { d: Reg, imm16: u16 },
    Unary { operation: Unary, d: Reg, m: Reg },
    /// SXTB, UXTH, SXTAB and the like.
    Extend { width: Width, d: Reg, n: Reg, m: Reg, rotation: u8 },
    /// BFI and BFC.
    Bfi { d: Reg, n: Reg, lsbit: u8, mask: u32 },
    Sbfx { d: Reg, n: Reg, lsbit: u8, width: u8 },
    Ubfx { d: Reg, n: Reg, lsbit: u8, mask: u32 },
    Saturate { is_signed: bool, saturate_to: u8, d: Reg, n: Reg, shift_t: Shift, shift_n: u8 },
    Muls { d: Reg, n: Reg, m: Reg },
    Mla { d: Reg, n: Reg, m: Reg, a: Reg },
    Mls { d: Reg, n: Reg, m: Reg, a: Reg },
    MultiplyLong { is_signed: bool, accumulates: bool, d_lo: Reg, d_hi: Reg, n: Reg, m: Reg },
    Divide { is_signed: bool, d: Reg, n: Reg, m: Reg },

    Load { width: Width, t: Reg, address: Address },
    Store { width: Width, t: Reg, address: Address },
    LoadPc { address: Address },
    Ldrd { t: Reg, t2: Reg, address: Address },
    Strd { t: Reg, t2: Reg, address: Address },
    Ldm { n: Reg, registers: u16, decrements: bool, wback: bool },
    Stm { n: Reg, registers: u16, decrements: bool, wback: bool },
    Ldrex { width: Width, t: Reg, n: Reg, imm32: u32 },
    Strex { width: Width, d: Reg, t: Reg, n: Reg, imm32: u32 },
    Clrex,

    B { target: u32 },
    BConditional { cond: u8, target: u32 },
    Cbz { n: Reg, nonzero: bool, target: u32 },
    Bl { target: u32 },
    Bx { m: Reg },
    Blx { m: Reg },
    /// MOV and ADD with the PC as destination.
    BranchRegister { m: Reg, imm32: u32 },
    TableBranch { is_tbh: bool, address: Address },
    It { itstate: u8 },

    Nop,
    Isb,
    Wfi,
    Wfe,
    Sev,
    Svc,
    Cps { disable: bool, affect_pri: bool, affect_fault: bool },
    Mrs { d: Reg, sysm: u8 },
    Msr { n: Reg, sysm: u8, mask: u8 },
    Dsp { operation: Dsp, d: Reg, n: Reg, m: Reg, a: Reg },
    Fp(Fp),
    Raise(Fault),
}

impl Instruction {
    /// Covers every instruction that the architecture allows to write SP.
    pub fn may_lower_stack_pointer(&self) -> bool {
        let writes_back =
            |address: Address| address.n == Reg::SP && address.indexing != Indexing::Offset;
        match *self {
            Self::Data { d, .. } => d == Reg::SP,
            Self::Load { t, address, .. } => t == Reg::SP || writes_back(address),
            Self::Store { address, .. }
            | Self::Ldrd { address, .. }
            | Self::Strd { address, .. } => writes_back(address),
            Self::Ldm { n, decrements, .. } | Self::Stm { n, decrements, .. } => {
                n == Reg::SP && decrements
            }
            Self::Fp(Fp::Transfer { n, wback_words, .. }) => n == Reg::SP && wback_words < 0,
            Self::Msr { sysm, .. } => sysm == 8,
            _ => false,
        }
    }

    /// Whether execution never continues with the next instruction.
    pub fn is_unconditional_branch(&self) -> bool {
        match *self {
            Self::Ldm { registers, .. } => registers >> 15 == 1,
            Self::LoadPc { .. }
            | Self::B { .. }
            | Self::Bl { .. }
            | Self::Bx { .. }
            | Self::Blx { .. }
            | Self::BranchRegister { .. }
            | Self::TableBranch { .. } => true,
            _ => false,
        }
    }
}
