//! The application that a board runs: a library of games, the launcher and the system menus. Games
//! do not use this module.

mod boot;
mod calibration;
mod dispatch;
#[cfg(feature = "inspect")]
mod inspect;
mod launcher;
mod library;
mod menus;
mod play;
mod saving;
mod state;
mod test_card;
#[cfg(all(test, feature = "games"))]
mod tests;

mod strings {
    crate::strings!("assets/console/strings.toml");
}

mod optional_strings {
    crate::strings!("assets/console/optional_strings.toml");
}

pub use crate::program::Program;
#[cfg(feature = "inspect")]
pub use crate::storage::merge::merge_saves;
#[doc(hidden)]
pub use crate::storage::record::Record;
pub use boot::Start;
pub use library::{DynGame, Library};
#[doc(hidden)]
pub use library::{Member, find_game_index};
pub use state::Console;
