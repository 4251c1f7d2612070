//! The functions that a guest exports, and the messages that they exchange with the host.
//!
//! Any change to a type in this module, or to an engine type that one contains, needs a new
//! [`ABI_REVISION`].

mod data;
mod primitives;

use std::ffi::c_void;
use std::fmt;
use std::marker::PhantomData;
use std::ptr::NonNull;

pub use data::{GameInfo, Hardware, Intent, Reading, Screen, Start, State, Target};
pub use primitives::{Optional, Pixels, Point, Rect, Slice, Str};
use tiltcade::board::MAX_RECORD_LEN;
use tiltcade::plugin_support::{Calls, ENGINE_VERSION};

const ABI_REVISION: u32 = 1;

/// Identifies one side of the ABI. The two sides must be equal. This layout never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(C)]
pub struct Version {
    /// The engine's major, minor and patch version.
    pub engine: [u32; 3],
    /// Distinguishes incompatible commits that have the same engine version.
    pub abi_revision: u32,
}

impl Version {
    /// The version that this crate was compiled with.
    pub const CURRENT: Self = Self { engine: ENGINE_VERSION, abi_revision: ABI_REVISION };
}

impl fmt::Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { engine: [major, minor, patch], abi_revision } = self;
        write!(formatter, "{major}.{minor}.{patch}, ABI revision {abi_revision}")
    }
}

/// An opaque pointer to one program, which the guest allocates and frees.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Handle(pub NonNull<c_void>);

/// The guest's only exported symbol.
///
/// A function that takes a `Handle` requires one that `boot` or `clone` returned, and that was
/// not passed to `drop`. `execute` and `drop` also require that no other call is using it.
/// Any function may send `Event::Panic`. `boot` and `clone` then return `None`.
#[repr(C)]
pub struct Exports {
    /// The first field in every revision.
    pub(crate) version: Version,
    /// Sends [`Event::Game`] for each game, in the launcher's order.
    pub(crate) list_games: extern "C" fn(Callback<'_>),
    /// Creates a program. Sends [`Event::Store`], then [`Event::State`].
    pub(crate) boot: extern "C" fn(Hardware, Start, Callback<'_>) -> Option<Handle>,
    pub(crate) clone: unsafe extern "C" fn(Handle, Callback<'_>) -> Option<Handle>,
    pub(crate) drop: unsafe extern "C" fn(Handle, Callback<'_>),
    /// Sends [`Event::State`] last, also after a panic.
    pub(crate) execute: unsafe extern "C" fn(Handle, Command<'_>, Callback<'_>),
    pub(crate) query: unsafe extern "C" fn(Handle, Query<'_>, Callback<'_>),
}

/// A call to a `&mut self` method of the program. `Save` and `Suspend` send [`Event::Store`].
#[repr(C)]
pub enum Command<'a> {
    Settle { reading: Reading, is_settled: &'a mut bool },
    Tick(Reading),
    Save,
    Suspend,
}

/// A call to a `&self` method of the program.
#[repr(C)]
pub enum Query<'a> {
    /// Appends the scene's draw calls to `calls`.
    Scan { screen: Screen, calls: &'a mut Calls },
    /// Paints `area` of the scene into `pixels`.
    Paint { screen: Screen, area: Rect, pixels: Pixels<'a> },
    /// Sends [`Event::Field`] for each field of the game's report.
    Report,
    /// Sends [`Event::Target`] for each target.
    Targets,
    /// Writes the bot's intent.
    Bot(&'a mut Intent),
}

/// A message from the guest to the host, during a call.
#[repr(C)]
pub enum Event<'a> {
    Game(GameInfo),
    State { state: &'a State, log: Str<'a> },
    Store(StoreRequest<'a>),
    Field { name: Str<'a>, value: FieldValue<'a> },
    Target(Target<'a>),
    Panic { message: Str<'a>, location: Str<'a>, backtrace: Optional<Str<'a>> },
}

/// A call to the host's [`Store`](tiltcade::board::Store). The last field receives the result.
#[repr(C)]
pub enum StoreRequest<'a> {
    Load { key: u32, buffer: &'a mut [u8; MAX_RECORD_LEN], length: &'a mut Optional<usize> },
    Save { key: u32, value: Slice<'a, u8>, may_erase: bool, is_stored: &'a mut bool },
    EraseAll,
}

/// A value of a [`Report`](tiltcade::Report).
#[repr(C)]
pub enum FieldValue<'a> {
    Number(i64),
    Point(Point),
    Text(Str<'a>),
    /// `cells` has one character for each cell, in row-major order.
    Grid {
        size: Point,
        cells: Str<'a>,
    },
}

/// A borrowed host closure that receives events.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Callback<'a> {
    context: *const c_void,
    function: unsafe extern "C" fn(*const c_void, Event<'_>),
    lifetime: PhantomData<&'a ()>,
}

impl<'a> Callback<'a> {
    /// The process aborts if `closure` panics.
    pub fn new<F: Fn(Event<'_>)>(closure: &'a F) -> Self {
        unsafe extern "C" fn call_closure<F: Fn(Event<'_>)>(context: *const c_void, event: Event) {
            // SAFETY: `send` passes the `context` that `new` made from an `&F`.
            unsafe { (*context.cast::<F>())(event) }
        }
        let context = std::ptr::from_ref(closure).cast();
        Self { context, function: call_closure::<F>, lifetime: PhantomData }
    }

    pub fn send(self, event: Event<'_>) {
        // SAFETY: `new` set both fields from one closure, which is borrowed for `'a`.
        unsafe { (self.function)(self.context, event) }
    }
}

#[cfg(all(test, target_pointer_width = "64"))]
mod tests {
    use super::*;

    /// The engine defines `Calls` and part of `State`, so the ABI can change with no edit here.
    #[test]
    fn the_sizes_are_those_of_the_abi_revision() {
        let sizes = [
            size_of::<Exports>(),
            size_of::<Hardware>(),
            size_of::<Start>(),
            size_of::<Command>(),
            size_of::<Query>(),
            size_of::<Event>(),
            size_of::<State>(),
            size_of::<Intent>(),
            size_of::<Calls>(),
            MAX_RECORD_LEN,
        ];
        let expected = (1, [64, 72, 32, 48, 56, 64, 104, 24, 3080, 276]);
        assert_eq!((ABI_REVISION, sizes), expected, "if a size changes, increment ABI_REVISION");
    }

    /// Detects changes that keep every size, such as a new variant or reordered fields.
    #[test]
    fn the_source_hash_is_that_of_the_abi_revision() {
        let code: String =
            [include_str!("mod.rs"), include_str!("data.rs"), include_str!("primitives.rs")]
                .into_iter()
                .flat_map(|source| {
                    source.lines().take_while(|line| !line.starts_with("#[cfg(all(test"))
                })
                .map(str::trim)
                .filter(|line| !line.starts_with("//"))
                .collect();
        // FNV-1a, which is the same with every compiler and feature set.
        let hash = code
            .bytes()
            .fold(0x811C_9DC5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
        assert_eq!(
            (ABI_REVISION, hash),
            (1, 0x4DBE_B390),
            "the ABI's source changed: increment ABI_REVISION, then update the expected values"
        );
    }
}
