use crate::storage::record::Record;
use crate::{Canvas, Game, Info, Input, Round};

/// The games of one firmware image. Any [`Game`] is a library of one, and
/// [`library!`](crate::library!) makes one of several.
pub trait Library: Clone + 'static {
    /// The games, in the launcher's order.
    const GAMES: &'static [&'static Info];

    #[doc(hidden)]
    type Records: Clone + Default + AsRef<[Record]> + AsMut<[Record]>;

    /// Constructs the game at `index` in `slot`, so that a large game is not copied on a small
    /// stack.
    #[doc(hidden)]
    fn start(slot: &mut Option<Self>, index: usize, round: &mut Round);

    #[doc(hidden)]
    fn game(&self) -> &dyn DynGame;

    #[doc(hidden)]
    fn game_mut(&mut self) -> &mut dyn DynGame;
}

/// Gives the type that `tiltcade build GAME` links for `GAMES[INDEX]`.
#[doc(hidden)]
pub trait Member<const INDEX: usize> {
    /// A library that contains only that game.
    type Library: Library;
}

impl<G: Game> Member<0> for G {
    type Library = G;
}

/// `usize::MAX` selects the whole library.
impl<L: Library> Member<{ usize::MAX }> for L {
    type Library = L;
}

/// Returns the index of the game called `name` in `L::GAMES`, ignoring ASCII case.
#[doc(hidden)]
pub const fn find_game_index<L: Library>(name: &str) -> Option<usize> {
    let mut index = 0;
    while index < L::GAMES.len() {
        if L::GAMES[index].name.eq_ignore_ascii_case(name) {
            return Some(index);
        }
        index += 1;
    }
    None
}

/// The dyn-compatible subset of [`Game`].
#[doc(hidden)]
pub trait DynGame: core::any::Any {
    fn update(&mut self, input: &Input, round: &mut Round);
    fn draw(&self, canvas: &mut Canvas, round: &Round);
    #[cfg(feature = "inspect")]
    fn bot(&self, round: &Round) -> crate::Intent;
    #[cfg(feature = "inspect")]
    fn report(&self, report: &mut dyn crate::Report, round: &Round);
}

impl<G: Game> DynGame for G {
    fn update(&mut self, input: &Input, round: &mut Round) {
        Game::update(self, input, round);
    }

    fn draw(&self, canvas: &mut Canvas, round: &Round) {
        Game::draw(self, canvas, round);
    }

    #[cfg(feature = "inspect")]
    fn bot(&self, round: &Round) -> crate::Intent {
        Game::bot(self, round)
    }

    #[cfg(feature = "inspect")]
    fn report(&self, report: &mut dyn crate::Report, round: &Round) {
        Game::report(self, report, round);
    }
}

impl<G: Game> Library for G {
    const GAMES: &'static [&'static Info] = &[&G::INFO];

    type Records = [Record; 1];

    fn start(slot: &mut Option<Self>, _: usize, round: &mut Round) {
        *slot = Some(G::new(round));
    }

    fn game(&self) -> &dyn DynGame {
        self
    }

    fn game_mut(&mut self) -> &mut dyn DynGame {
        self
    }
}

/// Defines a [`Library`](crate::console::Library) of several games, as an enum so that they share
/// RAM.
///
/// ```
/// use tiltcade::games::{Dino, Flappy};
///
/// tiltcade::library! {
///     /// The games that need only one key.
///     pub enum OneKey { Dino, Flappy }
/// }
/// ```
#[macro_export]
macro_rules! library {
    ($(#[$attribute:meta])* $visibility:vis enum $name:ident { $($game:ident),+ $(,)? }) => {
        $crate::library!(@define $(#[$attribute])* $visibility enum $name { $($game),+ });

        const _: () = {
            enum __GameIndex { $($game),+ }
            $(const _: () = {
                // A private game type cannot be an associated type, but a public enum can wrap it.
                $crate::library!(@define #[allow(private_interfaces)] pub enum __Member { $game });

                impl $crate::console::Member<{ __GameIndex::$game as usize }> for $name {
                    type Library = __Member;
                }
            };)+
        };
    };
    (@define $(#[$attribute:meta])* $visibility:vis enum $name:ident { $($game:ident),+ }) => {
        $(#[$attribute])*
        #[derive(Clone)]
        #[allow(clippy::large_enum_variant, reason = "there is no heap to box them on")]
        $visibility enum $name {
            $(#[doc(hidden)] $game($game)),+
        }

        impl $crate::console::Library for $name {
            const GAMES: &'static [&'static $crate::Info] = &[$(&<$game as $crate::Game>::INFO),+];

            type Records = [$crate::console::Record; [$(stringify!($game)),+].len()];

            fn start(slot: &mut Option<Self>, index: usize, round: &mut $crate::Round) {
                let constructors: &[fn(&mut Option<Self>, &mut $crate::Round)] =
                    &[$(|slot, round| *slot = Some(Self::$game(<$game as $crate::Game>::new(round)))),+];
                constructors[index](slot, round);
            }

            fn game(&self) -> &dyn $crate::console::DynGame {
                match self {
                    $(Self::$game(game) => game),+
                }
            }

            fn game_mut(&mut self) -> &mut dyn $crate::console::DynGame {
                match self {
                    $(Self::$game(game) => game),+
                }
            }
        }
    };
}
