use embedded_graphics::pixelcolor::RgbColor;

use crate::{Color, Screen, rgb};

/// The colours of the engine's screens.
///
/// ```
/// use tiltcade::{Screen, is_lit, ui::Theme};
/// let theme = Theme::of(Screen::mono(128, 64));
/// assert!(is_lit(theme.text) && !is_lit(theme.background));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Theme {
    /// The screen's background.
    pub background: Color,
    /// A button's background.
    pub surface: Color,
    /// Primary text.
    pub text: Color,
    /// Secondary text.
    pub faint: Color,
    /// Headings, and the focused button.
    pub accent: Color,
}

impl Theme {
    /// The theme for a screen.
    pub const fn of(screen: Screen) -> &'static Self {
        const DARK: Color = Color::BLACK;
        const LIT: Color = Color::WHITE;
        if screen.is_mono {
            &Self { background: DARK, surface: DARK, text: LIT, faint: LIT, accent: LIT }
        } else {
            const {
                &Self {
                    background: rgb(0x141A2E),
                    surface: rgb(0x2A3558),
                    text: LIT,
                    faint: rgb(0x9FB0D8),
                    accent: rgb(0xFFC83D),
                }
            }
        }
    }
}
