//! A set of games, with its type erased.

use std::panic::RefUnwindSafe;

use tiltcade::Info;
use tiltcade::board::{Hardware, Store};
use tiltcade::console::{Console, Library, Start};
use tiltcade::inspect::Inspect;

use crate::UnknownName;

/// Creates a program at power-on.
type BootFn = dyn Fn(Hardware, Start, &mut dyn Store) -> Box<dyn Machine> + Sync + RefUnwindSafe;

/// The games that a [`Session`](crate::Session) can run.
///
/// Only [`Cartridge::of`] is generic, so a change to a game recompiles none of the emulator.
#[derive(Clone, Copy)]
pub struct Cartridge {
    games: &'static [&'static Info],
    pub(crate) boot: &'static BootFn,
    library_hash: u64,
}

impl Cartridge {
    /// The cartridge of one game, or of a whole library of them.
    pub fn of<L: Library>() -> Self {
        Self {
            games: L::GAMES,
            boot: &|hardware, start, store| Box::new(Console::<L>::new(hardware, start, store)),
            library_hash: 0,
        }
    }

    /// The cartridge of a library that `tiltcade-plugin` loaded.
    #[doc(hidden)]
    pub fn from_dynamic_library(
        games: &'static [&'static Info],
        boot: &'static BootFn,
        library_hash: u64,
    ) -> Self {
        Self { games, boot, library_hash }
    }

    /// A hash of the dynamic library that contains the games, or 0 if they are statically linked.
    pub fn library_hash(&self) -> u64 {
        self.library_hash
    }

    /// The games, in the launcher's order.
    pub fn games(&self) -> &'static [&'static Info] {
        self.games
    }

    /// Finds the game called `name`, ignoring ASCII case.
    pub fn game(&self, name: &str) -> Result<&'static Info, UnknownName> {
        crate::setup::find("game", name, self.games.iter().map(|&game| (game.name, game)))
    }

    /// The game to open when none is named: the only game, or else `None` for the launcher.
    pub fn default_game(&self) -> Option<&'static Info> {
        if let [only] = self.games { Some(only) } else { None }
    }
}

/// A running program that can be cloned through a `dyn` reference.
pub trait Machine: Inspect {
    /// Returns an independent clone.
    fn copy(&self) -> Box<dyn Machine>;
}

impl<L: Library> Machine for Console<L> {
    fn copy(&self) -> Box<dyn Machine> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn Machine> {
    fn clone(&self) -> Self {
        (**self).copy()
    }
}
