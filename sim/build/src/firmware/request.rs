//! The parameters of a firmware build.

use tiltcade_firmware::spec::{Spec, Variant};

use crate::project::Project;

/// The games that an image contains.
#[derive(Clone, Debug)]
pub enum Games {
    /// The launcher and every built-in game.
    All,
    /// The built-in game of this name.
    BuiltIn(&'static str),
    /// The games of a user's crate.
    Project {
        /// The crate.
        project: Project,
        /// The `Info::name` of the only game to link, or `None` for all of them. If no game has
        /// the package's name, that name also selects all of them.
        game_name: Option<String>,
    },
}

/// Identifies an image to build.
#[derive(Clone, Debug)]
pub struct BuildRequest {
    /// The games to link.
    pub games: Games,
    /// The target board.
    pub board: &'static Spec,
    /// The board's variant. If it is `None`, `build` uses the first, and `flash` detects it where
    /// the chip's revision determines it.
    pub variant: Option<&'static Variant>,
}
