//! The engine's internals that `tiltcade-plugin` passes across its C ABI. Not a stable API.

pub use crate::render::remote::{Calls, DrawPass, get_draw_pass, paint_scene, scan_scene};
use crate::{Button, Direction, Info, Input, Point};

/// The major, minor and patch version of this crate.
pub const ENGINE_VERSION: [u32; 3] = [
    parse_number(env!("CARGO_PKG_VERSION_MAJOR")),
    parse_number(env!("CARGO_PKG_VERSION_MINOR")),
    parse_number(env!("CARGO_PKG_VERSION_PATCH")),
];

const fn parse_number(text: &str) -> u32 {
    let Ok(number) = u32::from_str_radix(text, 10) else { panic!("a version exceeds u32::MAX") };
    number
}

/// Returns the values set by [`Info::keeps_counters`] and [`Info::cumulative_score`].
pub fn get_merge_rules(info: &Info) -> (u8, bool) {
    (info.counters, info.has_cumulative_score)
}

/// An [`Input`] with a C layout.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct RawInput {
    buttons: [Button; 6],
    vectors: [[i32; 2]; 3],
    /// An index into [`Direction::ALL`], or `u8::MAX` for `None`.
    direction_index: u8,
    keys: u8,
}

impl From<Input> for RawInput {
    fn from(input: Input) -> Self {
        let Input { action, next, back, touch, direction_held, key_a, keys, .. } = input;
        Self {
            buttons: [action, next, back, touch, direction_held, key_a],
            vectors: [input.pointer, input.tilt, input.turn_rate].map(Point::into),
            direction_index: input.direction.map_or(u8::MAX, |direction| direction as u8),
            keys,
        }
    }
}

impl From<RawInput> for Input {
    fn from(RawInput { buttons, vectors, direction_index, keys }: RawInput) -> Self {
        let [action, next, back, touch, direction_held, key_a] = buttons;
        let [pointer, tilt, turn_rate] = vectors.map(Point::from);
        let direction = Direction::ALL.get(usize::from(direction_index)).copied();
        Self {
            action,
            next,
            back,
            touch,
            pointer,
            tilt,
            turn_rate,
            direction,
            direction_held,
            key_a,
            keys,
        }
    }
}
