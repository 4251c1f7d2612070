//! The board's properties as compile-time constants.
//!
//! `tiltcade build` sets these environment variables from the board's description. The compiler
//! then removes the layouts, colours and inputs that the board cannot use, so that five games fit
//! in 64 KB. The constants equal the run-time values, so behaviour does not change.

use crate::Screen;
use crate::board::Hardware;

const fn parse_variable(variable: Option<&str>) -> Option<i32> {
    let Some(text) = variable else { return None };
    match i32::from_str_radix(text, 10) {
        Ok(value) => Some(value),
        Err(_) => panic!("a TILTCADE_BOARD_* environment variable is not a decimal integer"),
    }
}

const fn parse_flag(variable: Option<&str>) -> bool {
    !matches!(parse_variable(variable), Some(0))
}

const SCREEN: Option<Screen> = match (
    parse_variable(option_env!("TILTCADE_BOARD_WIDTH")),
    parse_variable(option_env!("TILTCADE_BOARD_HEIGHT")),
) {
    (Some(width), Some(height)) => {
        Some(Screen { width, height, is_mono: !parse_flag(option_env!("TILTCADE_BOARD_COLOR")) })
    }
    _ => None,
};
const KEYS: Option<i32> = parse_variable(option_env!("TILTCADE_BOARD_KEYS"));
pub const MAY_HAVE_TOUCH: bool = parse_flag(option_env!("TILTCADE_BOARD_TOUCH"));
pub const MAY_HAVE_GYROSCOPE: bool = parse_flag(option_env!("TILTCADE_BOARD_GYROSCOPE"));

#[inline(always)]
pub const fn screen(actual: Screen) -> Screen {
    if let Some(screen) = SCREEN { screen } else { actual }
}

#[inline(always)]
pub const fn keys(actual: u8) -> u8 {
    if let Some(keys) = KEYS { keys as u8 } else { actual }
}

pub fn matches_hardware(hardware: &Hardware) -> bool {
    screen(hardware.screen) == hardware.screen
        && keys(hardware.keys) == hardware.keys
        && (MAY_HAVE_TOUCH || hardware.touch_chip.is_none())
}
