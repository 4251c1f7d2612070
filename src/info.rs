use crate::{Sprite, Text};

/// A game's primary input. It determines what starts a round, and the prompt on the ready screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Controls {
    /// [`Input::tilt`](crate::Input::tilt) or [`Input::stick`](crate::Input::stick): tilting, or dragging where there is no sensor.
    Tilt,
    /// [`Input::direction`](crate::Input::direction): a strong tilt, or a swipe if there is no
    /// sensor.
    Direction,
    /// [`Input::action`](crate::Input::action): a key or a tap.
    Action,
    /// [`Input::pointer`](crate::Input::pointer). Without a touch screen, the game moves its own
    /// cursor with [`Input::nudged`](crate::Input::nudged) and
    /// [`Input::action`](crate::Input::action).
    Pointer,
}

/// A setting of a game, which the player changes from the pause screen.
///
/// ```
/// use tiltcade::prelude::*;
/// const SPEED: Setting =
///     Setting { label: Text::Plain("Speed"), values: &[Text::Plain("Slow"), Text::Plain("Fast")] };
/// const INFO: Info = Info::new("racer", Controls::Tilt).settings(&[SPEED]);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    /// The name that the menu shows.
    pub label: Text<'static>,
    /// The selectable values. The first is the default.
    pub values: &'static [Text<'static>],
}

/// A game's metadata, for the launcher and the engine's screens.
///
/// ```
/// use tiltcade::prelude::*;
/// const INFO: Info =
///     Info::new("hopper", Controls::Action).title(Text::Plain("Hopper")).verb(Text::Plain("hop"));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Info {
    /// The identifier of the game on the command line and in saves.
    pub name: &'static str,
    /// The game's primary input.
    pub controls: Controls,
    pub(crate) title: Text<'static>,
    pub(crate) verb: Option<Text<'static>>,
    pub(crate) icon: Option<Sprite>,
    pub(crate) settings: &'static [Setting],
    pub(crate) has_own_screens: bool,
    pub(crate) is_banner_centered: bool,
    pub(crate) is_turn_based: bool,
    #[cfg_attr(not(feature = "inspect"), expect(dead_code, reason = "only simulators merge"))]
    pub(crate) has_cumulative_score: bool,
    #[cfg_attr(not(feature = "inspect"), expect(dead_code, reason = "only simulators merge"))]
    pub(crate) counters: u8,
}

impl Info {
    /// The maximum number of settings of a game.
    pub const MAX_SETTINGS: usize = 4;

    /// Creates metadata whose title is `name`.
    pub const fn new(name: &'static str, controls: Controls) -> Self {
        let title = Text::Plain(name);
        Self {
            name,
            controls,
            title,
            verb: None,
            icon: None,
            settings: &[],
            has_own_screens: false,
            is_banner_centered: false,
            is_turn_based: false,
            has_cumulative_score: false,
            counters: 0,
        }
    }

    /// Sets the displayed title.
    pub const fn title(self, title: Text<'static>) -> Self {
        Self { title, ..self }
    }

    /// Sets the verb that completes the ready screen's "Tilt to" or "Tap to".
    pub const fn verb(self, verb: Text<'static>) -> Self {
        Self { verb: Some(verb), ..self }
    }

    /// Sets the launcher's icon. The recommended size is 16 x 16.
    pub const fn icon(self, icon: Sprite) -> Self {
        Self { icon: Some(icon), ..self }
    }

    /// Sets the game's settings, which [`Round::setting`](crate::Round::setting) reads. Changing
    /// one starts a new round.
    pub const fn settings(self, settings: &'static [Setting]) -> Self {
        assert!(
            settings.len() <= Self::MAX_SETTINGS,
            "Info::settings: more than Info::MAX_SETTINGS (4) settings"
        );
        Self { settings, ..self }
    }

    /// Declares that the data passed to [`Round::keep`](crate::Round::keep) starts with `counters`
    /// little-endian `u32` values. Two simulators that share a save file then sum their increments.
    pub const fn keeps_counters(self, counters: u8) -> Self {
        Self { counters, ..self }
    }

    /// Declares that the score is a total over all rounds, such as a win count: the game starts
    /// each round at [`Round::best`](crate::Round::best). Two simulators that share a save file
    /// then sum their increments.
    pub const fn cumulative_score(self) -> Self {
        Self { has_cumulative_score: true, ..self }
    }

    /// Declares that the game is not real-time, so that [`Round::keep`](crate::Round::keep) may
    /// erase flash during play and every move survives a power loss. An erase stalls the board for
    /// 30 ms to 1 s.
    pub const fn turn_based(self) -> Self {
        Self { is_turn_based: true, ..self }
    }

    /// Centres the ready and result banner vertically, for a game whose action starts near the top.
    pub const fn centered_banner(self) -> Self {
        Self { is_banner_centered: true, ..self }
    }

    /// Disables the engine's ready and result screens. The game opens with
    /// [`Status::Menu`](crate::Status::Menu), is updated whenever it is not paused, and changes its
    /// status with [`Round::set_status`](crate::Round::set_status).
    pub const fn own_screens(self) -> Self {
        Self { has_own_screens: true, ..self }
    }
}
