//! The supported TFT controllers.

/// The panel controller.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Controller {
    /// Ilitek's ILI9341.
    #[default]
    Ili9341,
    /// Sitronix's ST7789.
    St7789,
}
