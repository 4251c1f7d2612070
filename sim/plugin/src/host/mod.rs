//! Loads a game's library into the simulator.

mod call;
mod proxy;

use std::cmp::Ordering;
use std::path::{self, Path, PathBuf};
use std::{fs, io};

use libloading::Library;
use tiltcade::Info;
use tiltcade::board::{Hardware, Store};
use tiltcade::console::Start;
use tiltcade_emulator::{Cartridge, Machine};
use xxhash_rust::xxh3::xxh3_64;

use crate::abi::{Event, Exports, Version};
use call::call_guest;
use proxy::Proxy;

/// The name of the static that [`export!`](crate::export!) defines.
const EXPORTS_SYMBOL: &str = "TILTCADE_PLUGIN";

/// Why a game's library cannot be loaded.
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    /// The file cannot be read.
    #[error("cannot read {}", .0.display())]
    Read(PathBuf, #[source] io::Error),
    /// The file is not a library for this machine, or lacks [`export!`](crate::export!).
    #[error("cannot load {} as a Tiltcade game", .0.display())]
    Link(PathBuf, #[source] libloading::Error),
    /// The game's engine has this version, which is older than the host's.
    #[error(
        "the game's engine ({0}) is older than this `tiltcade` command ({host}). Update the \
         game's engine",
        host = Version::CURRENT
    )]
    EngineOutdated(Version),
    /// The game's engine has this version, which is newer than the host's.
    #[error(
        "the game's engine ({0}) is newer than this `tiltcade` command ({host}). Update the \
         command",
        host = Version::CURRENT
    )]
    CommandOutdated(Version),
}

/// Loads the library at `path`, which runs as native code with this process's permissions.
///
/// The library is never unloaded: cartridges and panic hooks refer to it. To load a rebuilt file at
/// the same path, start a new process.
///
/// # Safety
///
/// `path` must be a library built with [`export!`](crate::export), or one whose initializers are
/// sound and that fails the symbol or version check. The file must not be modified while loaded.
pub unsafe fn load_cartridge(path: &Path) -> Result<Cartridge, LoadError> {
    let read_error = |error| LoadError::Read(path.into(), error);
    let link_error = |error| LoadError::Link(path.into(), error);
    let library_hash = xxh3_64(&fs::read(path).map_err(read_error)?);
    // The dynamic linker would look for a bare file name in the system's directories.
    let absolute_path = path::absolute(path).map_err(read_error)?;
    // SAFETY: loading runs the library's initialisers. It is a Rust `cdylib` built from the user's
    // own game, which is trusted as much as an executable built from it.
    let library = Box::leak(Box::new(unsafe { Library::new(&absolute_path) }.map_err(link_error)?));
    // SAFETY: the symbol is a static, so its address is a data pointer.
    let exports = *unsafe { library.get::<*const Exports>(EXPORTS_SYMBOL) }.map_err(link_error)?;
    // SAFETY: `Exports` starts with a `Version` in every revision.
    check_version(unsafe { exports.cast::<Version>().read() })?;
    // SAFETY: equal versions have equal layouts, and the library was leaked.
    Ok(create_cartridge(unsafe { &*exports }, library_hash))
}

/// The engine versions must also be equal: the host has the drivers and merges the saves, so
/// another version would not behave as the game's firmware does.
fn check_version(guest_version: Version) -> Result<(), LoadError> {
    match guest_version.cmp(&Version::CURRENT) {
        Ordering::Less => Err(LoadError::EngineOutdated(guest_version)),
        Ordering::Equal => Ok(()),
        Ordering::Greater => Err(LoadError::CommandOutdated(guest_version)),
    }
}

fn create_cartridge(exports: &'static Exports, library_hash: u64) -> Cartridge {
    let mut games: Vec<&'static Info> = Vec::new();
    call_guest(
        |callback| (exports.list_games)(callback),
        |event| {
            if let Event::Game(game) = event {
                games.push(Box::leak(Box::new(game.into())));
            }
        },
    );
    let games = &*games.leak();
    let boot = move |hardware: Hardware, start: Start, store: &mut dyn Store| -> Box<dyn Machine> {
        Box::new(Proxy::boot(exports, games, hardware, start, store))
    };
    Cartridge::from_dynamic_library(games, Box::leak(Box::new(boot)), library_hash)
}
