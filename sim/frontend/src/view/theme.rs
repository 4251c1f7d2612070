//! The window's colours.

use crate::paint::Rgba;

pub const BACKGROUND: Rgba = Rgba::new(0x1B2030);
pub const SURFACE: Rgba = Rgba::new(0x11141F);
pub const RAISED_SURFACE: Rgba = Rgba::new(0x2C344C);
pub const TEXT: Rgba = Rgba::new(0xE9EDF7);
pub const SECONDARY_TEXT: Rgba = Rgba::new(0x94A0BF);
pub const ACCENT: Rgba = Rgba::new(0xFFC83D);
pub const SUCCESS: Rgba = Rgba::new(0x52D98B);
pub const ERROR: Rgba = Rgba::new(0xFF6B6B);
pub const SENT_PIXELS: Rgba = Rgba::new(0xFF2BD6);
pub const BLACK: Rgba = Rgba::new(0);
pub const WHITE: Rgba = Rgba::new(0xFFFFFF);

pub fn get_load_color(percent: u64) -> Rgba {
    match percent {
        0..75 => SUCCESS,
        75..=100 => ACCENT,
        _ => ERROR,
    }
}
