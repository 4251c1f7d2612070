//! The built-in games. They use only the engine's public API, like any other game.
//!
//! `tools/external-games` enforces that, by compiling this module as a separate crate.

pub mod dino;
pub mod flappy;
pub mod gomoku;
pub mod maze;
pub mod snake;
#[cfg(test)]
pub(crate) mod testing;

pub use dino::Dino;
pub use flappy::Flappy;
pub use gomoku::Gomoku;
pub use maze::Maze;
pub use snake::Snake;

tiltcade::library! {
    /// All the games, behind the launcher.
    pub enum Arcade { Maze, Snake, Gomoku, Dino, Flappy }
}
