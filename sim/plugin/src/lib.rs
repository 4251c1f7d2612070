//! The C ABI through which the installed `tiltcade` command loads a user's game.
//!
//! The *guest* is a `cdylib` that contains the game, the engine and [`export!`]. The *host* is the
//! simulator: with the feature `host`, `load_cartridge` turns that library into a cartridge. The
//! two may come from different compilers, so only `#[repr(C)]` data and `extern "C"` functions
//! cross the boundary. Each side frees its own allocations, and no panic unwinds across it.
#![deny(missing_docs, clippy::undocumented_unsafe_blocks)]

// Each conversion is used in one direction by the guest, and in the other by the host.
#[cfg_attr(not(feature = "host"), allow(dead_code))]
mod abi;
mod guest;
#[cfg(feature = "host")]
mod host;

#[doc(hidden)]
pub use abi::Exports;
pub use abi::Version;
#[cfg(feature = "host")]
pub use host::{LoadError, load_cartridge};

/// Exports a game, or a `library!` of games, from a `cdylib`.
///
/// ```
/// tiltcade_plugin::export!(tiltcade::games::Dino);
/// ```
#[macro_export]
macro_rules! export {
    ($library:ty) => {
        #[doc(hidden)]
        #[unsafe(no_mangle)]
        pub static TILTCADE_PLUGIN: $crate::Exports = $crate::Exports::new::<$library>();
    };
}
