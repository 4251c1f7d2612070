//! The configuration of an emulated board.

use tiltcade_firmware::spec::Spec;

use crate::chips::{DsiController, Faults, GyroPart, TftController};

/// The parameters of [`EmulatedBoard::new`](super::EmulatedBoard::new).
#[derive(Clone, Copy, Debug)]
pub struct Setup<'a> {
    /// One of [`tiltcade_firmware::spec::ALL`].
    pub board: &'static Spec,
    /// The name of one of the board's variants, or `None` for its first.
    pub variant: Option<&'a str>,
    /// The seed of each chip's bias and noise.
    pub seed: u64,
    /// The initial contents of the save pages. Bytes beyond it are erased.
    pub flash: &'a [u8],
    /// The faults that are active at power-on.
    pub faults: Faults,
    /// Which of the interchangeable chips this unit has.
    pub fitted: Fitted,
}

impl Setup<'_> {
    /// The default variant of `board`, with no faults and erased flash.
    pub fn new(board: &'static Spec, seed: u64) -> Self {
        let (faults, fitted) = Default::default();
        Self { board, variant: None, seed, flash: &[], faults, fitted }
    }
}

/// The parts that differ between units of one variant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fitted {
    /// The Discovery's gyroscope.
    pub gyro: GyroPart,
    /// The Elite's panel.
    pub tft: TftController,
    /// The Tab5's panel.
    pub dsi: DsiController,
    /// Whether an ESP32's panel inverts every colour, which firmware cannot detect.
    pub is_panel_inverted: bool,
}
