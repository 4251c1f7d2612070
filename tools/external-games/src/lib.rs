//! The built-in games, compiled outside the engine.
#![no_std]

#[cfg(test)]
extern crate std;

#[path = "../../../src/games/mod.rs"]
pub mod games;
