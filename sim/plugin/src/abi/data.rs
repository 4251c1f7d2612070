//! `#[repr(C)]` equivalents of the engine's types.

use tiltcade::plugin_support::{RawInput, get_merge_rules};
use tiltcade::{Info, board, console, inspect, render};

use super::primitives::{Optional, Point, Rect, Str, mirror_enum, mirror_struct};

mirror_enum!(Controls = tiltcade::Controls { Tilt, Direction, Action, Pointer });
mirror_enum!(Handling = inspect::Handling { Steer, Act, Point, Menu, Test });
mirror_enum!(Language = tiltcade::Language { English, Chinese });
mirror_enum!(Status = tiltcade::Status { Menu, Ready, Playing, Paused, Won, Lost, Draw });
mirror_struct!(PictureFix = render::PictureFix { mirror: u8, colors: u8 });
mirror_struct!(Reading = board::Reading { keys: [bool; 3], touch: Touch, motion: Motion });
mirror_struct!(Screen = tiltcade::Screen { width: i32, height: i32, is_mono: bool });

/// The results of the program's getters. The host caches them between commands.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct State {
    /// The open game's index in the library.
    pub game_index: Optional<usize>,
    pub game_size: usize,
    pub status: Status,
    pub score: u32,
    pub best: u32,
    pub language: Language,
    pub screen_count: u32,
    pub input: RawInput,
    pub handling: Handling,
    pub picture_fix: PictureFix,
    pub has_save_error: bool,
    pub is_led_lit: bool,
    pub wants_off: bool,
}

/// The fields of [`Info`] that the host reads. Only the guest draws titles, icons and settings.
#[repr(C)]
pub struct GameInfo {
    name: Str<'static>,
    controls: Controls,
    counter_count: u8,
    has_cumulative_score: bool,
}

impl From<&Info> for GameInfo {
    fn from(info: &Info) -> Self {
        let (counter_count, has_cumulative_score) = get_merge_rules(info);
        let (name, controls) = (info.name.into(), info.controls.into());
        Self { name, controls, counter_count, has_cumulative_score }
    }
}

impl From<GameInfo> for Info {
    fn from(GameInfo { name, controls, counter_count, has_cumulative_score }: GameInfo) -> Self {
        let info = Self::new(name.as_str(), controls.into()).keeps_counters(counter_count);
        if has_cumulative_score { info.cumulative_score() } else { info }
    }
}

#[repr(C)]
pub struct Hardware {
    screen: Screen,
    keys: u8,
    touch_chip: Optional<Str<'static>>,
    motion_chip: Optional<Str<'static>>,
    can_switch_off: bool,
}

impl From<board::Hardware> for Hardware {
    fn from(hardware: board::Hardware) -> Self {
        Self {
            screen: hardware.screen.into(),
            keys: hardware.keys,
            touch_chip: Optional::new(hardware.touch_chip),
            motion_chip: Optional::new(hardware.motion_chip),
            can_switch_off: hardware.can_switch_off,
        }
    }
}

impl From<Hardware> for board::Hardware {
    fn from(hardware: Hardware) -> Self {
        Self {
            screen: hardware.screen.into(),
            keys: hardware.keys,
            touch_chip: hardware.touch_chip.into_option(),
            motion_chip: hardware.motion_chip.into_option(),
            can_switch_off: hardware.can_switch_off,
        }
    }
}

#[repr(C)]
pub struct Start {
    seed: u64,
    game: Optional<usize>,
    language: Language,
    force_language: bool,
}

impl From<console::Start> for Start {
    fn from(console::Start { seed, game, language, force_language }: console::Start) -> Self {
        Self { seed, game: Optional::new(game), language: language.into(), force_language }
    }
}

impl From<Start> for console::Start {
    fn from(Start { seed, game, language, force_language }: Start) -> Self {
        Self { seed, game: game.into_option(), language: language.into(), force_language }
    }
}

#[repr(C)]
pub struct Intent {
    tilt: Point,
    action: bool,
    next: bool,
    touch: Optional<Point>,
}

impl From<tiltcade::Intent> for Intent {
    fn from(tiltcade::Intent { tilt, action, next, touch }: tiltcade::Intent) -> Self {
        Self { tilt: tilt.into(), action, next, touch: Optional::new(touch) }
    }
}

impl From<Intent> for tiltcade::Intent {
    fn from(Intent { tilt, action, next, touch }: Intent) -> Self {
        Self { tilt: tilt.into(), action, next, touch: touch.into_option() }
    }
}

#[derive(Clone, Copy)]
#[repr(C)]
enum Touch {
    Unresponsive,
    Up,
    At(Point),
}

impl From<board::Touch> for Touch {
    fn from(touch: board::Touch) -> Self {
        match touch {
            board::Touch::Silent => Self::Unresponsive,
            board::Touch::Up => Self::Up,
            board::Touch::At(position) => Self::At(position.into()),
        }
    }
}

impl From<Touch> for board::Touch {
    fn from(touch: Touch) -> Self {
        match touch {
            Touch::Unresponsive => Self::Silent,
            Touch::Up => Self::Up,
            Touch::At(position) => Self::At(position.into()),
        }
    }
}

#[derive(Clone, Copy)]
#[repr(C)]
enum Motion {
    Unresponsive,
    Gravity([i16; 3]),
    Turn { rate: Point, micros: u32 },
}

impl From<board::Motion> for Motion {
    fn from(motion: board::Motion) -> Self {
        match motion {
            board::Motion::Silent => Self::Unresponsive,
            board::Motion::Gravity(vector) => Self::Gravity(vector),
            board::Motion::Turn { rate, micros } => Self::Turn { rate: rate.into(), micros },
        }
    }
}

impl From<Motion> for board::Motion {
    fn from(motion: Motion) -> Self {
        match motion {
            Motion::Unresponsive => Self::Silent,
            Motion::Gravity(vector) => Self::Gravity(vector),
            Motion::Turn { rate, micros } => Self::Turn { rate: rate.into(), micros },
        }
    }
}

#[repr(C)]
pub enum Target<'a> {
    Button { label: Str<'a>, area: Rect, has_focus: bool },
    Grid { first: Point, pitch: i32, columns: i32, rows: i32 },
}

impl<'a> From<inspect::Target<'a>> for Target<'a> {
    fn from(target: inspect::Target<'a>) -> Self {
        match target {
            inspect::Target::Button { label, area, has_focus } => {
                Self::Button { label: label.into(), area: area.into(), has_focus }
            }
            inspect::Target::Grid { first, pitch, columns, rows } => {
                Self::Grid { first: first.into(), pitch, columns, rows }
            }
        }
    }
}

impl<'a> From<Target<'a>> for inspect::Target<'a> {
    fn from(target: Target<'a>) -> Self {
        match target {
            Target::Button { label, area, has_focus } => {
                Self::Button { label: label.as_str(), area: area.into(), has_focus }
            }
            Target::Grid { first, pitch, columns, rows } => {
                Self::Grid { first: first.into(), pitch, columns, rows }
            }
        }
    }
}
