//! A run's initial configuration, and lookup of its values by name.

use tiltcade::{Info, Language};
use tiltcade_firmware::spec::{self, Spec, Variant};

use crate::script::quote_word;
use crate::{Key, World};

/// Everything that determines a run, other than its inputs.
#[derive(Clone)]
pub struct Setup {
    /// The game that opens, or `None` for the launcher.
    pub game: Option<&'static Info>,
    /// The board.
    pub board: &'static Spec,
    /// The board variant, or `None` for the default.
    pub variant: Option<&'static Variant>,
    /// The seed of the game and of the chips' noise.
    pub seed: u64,
    /// The language, unless another is saved.
    pub language: Language,
    /// Whether `language` overrides a saved language.
    pub force_language: bool,
    /// The start of the flash pages that hold saves. The rest is blank.
    pub flash: Vec<u8>,
    /// Whether each of the keys `a`, `b` and `c` is already down at power-on.
    pub held_keys: [bool; 3],
}

impl Setup {
    /// A board with nothing saved, in English, with seed 0.
    pub fn new(game: Option<&'static Info>, board: &'static Spec) -> Self {
        Self {
            game,
            board,
            variant: None,
            seed: 0,
            language: Language::English,
            force_language: false,
            flash: vec![],
            held_keys: [false; 3],
        }
    }

    /// The world during calibration: the board is flat and still, and `held_keys` are down.
    pub fn initial_world(&self) -> World {
        World {
            keys: self.held_keys.map(|is_down| Key { is_down, edge: None }),
            ..World::default()
        }
    }
}

/// Returns the default board for `game`. The launcher and users' games get a board with a colour
/// screen and a motion sensor.
pub fn home_board(game: Option<&Info>) -> &'static Spec {
    match game.map(|game| game.name) {
        Some("snake") => &spec::TAB5,
        Some("gomoku") => &spec::F103_ELITE,
        Some("dino") => &spec::WATCH,
        Some("flappy") => &spec::ESP32,
        _ => &spec::F429_DISCO,
    }
}

/// A failed lookup by name. The message lists the valid names.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct UnknownName(String);

/// The board of this name, in any letter case.
pub fn board_named(name: &str) -> Result<&'static Spec, UnknownName> {
    find("board", name, spec::ALL.into_iter().map(|board| (board.name, board)))
}

/// A board's variant of this name, in any letter case.
pub fn variant_named(board: &Spec, name: &str) -> Result<&'static Variant, UnknownName> {
    let variants = board.variants.iter().map(|variant| (variant.name, variant));
    find(&format!("variant of {}", board.name), name, variants)
}

/// The language with this code, in any letter case.
pub fn language_named(code: &str) -> Result<Language, UnknownName> {
    find("language", code, Language::ALL.into_iter().map(|language| (language.code(), language)))
}

pub(crate) fn find<T>(
    kind: &str,
    query: &str,
    choices: impl Iterator<Item = (&'static str, T)> + Clone,
) -> Result<T, UnknownName> {
    let matches = choices.clone().filter(|(name, _)| name.eq_ignore_ascii_case(query));
    // Two games may differ only in letter case, so an exact match has priority.
    let found = matches.min_by_key(|&(name, _)| name != query);
    found.map(|(_, choice)| choice).ok_or_else(|| {
        let names: Vec<_> = choices.map(|(name, _)| name).collect();
        let fix = match names[..] {
            [] => "it has none, so leave that out".into(),
            _ => format!("choose from: {}", names.join(", ")),
        };
        UnknownName(format!("{} is not a {kind}; {fix}", quote_word(query)))
    })
}
