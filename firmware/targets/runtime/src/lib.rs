//! The entry point and the panic handler of every board.
//!
//! A board's crate has one function, `start`, which configures clocks and pins and returns a
//! [`Setup`]. `tiltcade build` links it with a game with [`main!`].
#![no_std]
#![deny(missing_docs)]

mod panic;

use core::sync::atomic::{AtomicU32, Ordering};

use tiltcade::console::Library;
use tiltcade_firmware::{Board, Clock};

/// The seed of this run, where a debugger can read it and pass it to `tiltcade run --seed`.
#[used]
#[unsafe(no_mangle)]
static TILTCADE_SEED: AtomicU32 = AtomicU32::new(0);

/// An initialised board.
pub struct Setup<B, C> {
    /// Its drivers.
    pub board: B,
    /// The source of its ticks.
    pub clock: C,
    /// A number that differs at every start.
    pub seed: u32,
}

/// A [`Clock`] derived from a function that returns elapsed microseconds.
pub struct MicrosecondClock(pub fn() -> u64);

impl Clock for MicrosecondClock {
    fn ticks(&mut self) -> u32 {
        (self.0() * 60 / 1_000_000) as u32
    }
}

/// Defines the entry point, which runs `$games` on the board that `$start` returns.
#[macro_export]
macro_rules! main {
    ($start:path, $games:ty) => {
        // The start-up code of cortex-m-rt and of esp-hal calls this name.
        #[unsafe(no_mangle)]
        extern "C" fn main() -> ! {
            $crate::run::<$games>(&mut $start())
        }
    };
}

/// Runs the games of `L` forever.
#[inline(always)]
pub fn run<L: Library>(setup: &mut Setup<impl Board + 'static, impl Clock + 'static>) -> ! {
    TILTCADE_SEED.store(setup.seed, Ordering::Relaxed);
    let seed = setup.seed.into();
    let (board, clock) = (&raw mut setup.board, &raw mut setup.clock);
    // SAFETY: this function never returns and nothing unwinds, so `setup` stays valid forever.
    let (board, clock) = unsafe {
        panic::register_board(board, clock);
        (&mut *board, &mut *clock)
    };
    tiltcade_firmware::run::<L>(board, clock, seed)
}
