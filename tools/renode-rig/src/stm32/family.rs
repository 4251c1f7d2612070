//! MCU families and their peripheral blocks.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    F1,
    F4,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Block {
    Rcc,
    Flash,
    Port(usize),
    I2c(u32),
    Spi5,
    Fsmc,
    Ltdc,
    Afio,
    Adc1,
    Rng,
    Debug,
}
