//! The exported functions, which run inside the game's library.

mod panic;

use std::fmt;
use std::ptr::NonNull;

use tiltcade::board::{MAX_RECORD_LEN, Store};
use tiltcade::console::{Console, Library};
use tiltcade::inspect::Inspect;
use tiltcade::plugin_support::{paint_scene, scan_scene};
use tiltcade::{Point, Report};

use crate::abi::{Callback, Command, Event, Exports, FieldValue, Handle, Hardware};
use crate::abi::{Optional, Query, Start, State, StoreRequest, Version};
use panic::catch_panic;

impl Exports {
    /// The exports for the games of `L`.
    pub const fn new<L: Library>() -> Self {
        Self {
            version: Version::CURRENT,
            list_games: list_games::<L>,
            boot: boot_program::<L>,
            clone: clone_program,
            drop: drop_program,
            execute: execute_command,
            query: answer_query,
        }
    }
}

/// Erases the library's type, so that an edit to a game recompiles little of this crate.
trait DynConsole: Inspect {
    fn clone_box(&self) -> Box<dyn DynConsole>;
    fn game_index(&self) -> Option<usize>;
}

impl<L: Library> DynConsole for Console<L> {
    fn clone_box(&self) -> Box<dyn DynConsole> {
        Box::new(self.clone())
    }

    fn game_index(&self) -> Option<usize> {
        // A `const` has no unique address. Names are unique, since they are the keys of the saves.
        let name = self.info()?.name;
        L::GAMES.iter().position(|game| game.name == name)
    }
}

/// What a [`Handle`] points to. The inner box makes the handle a thin pointer.
type Program = Box<dyn DynConsole>;

fn create_handle(program: Program) -> Handle {
    Handle(NonNull::from(Box::leak(Box::new(program))).cast())
}

extern "C" fn list_games<L: Library>(callback: Callback<'_>) {
    L::GAMES.iter().for_each(|&game| callback.send(Event::Game(game.into())));
}

extern "C" fn boot_program<L: Library>(
    hardware: Hardware,
    start: Start,
    mut callback: Callback<'_>,
) -> Option<Handle> {
    let program: Program = catch_panic(callback, || {
        Box::new(Console::<L>::new(hardware.into(), start.into(), &mut callback))
    })?;
    send_state(&*program, callback);
    Some(create_handle(program))
}

unsafe extern "C" fn clone_program(handle: Handle, callback: Callback<'_>) -> Option<Handle> {
    // SAFETY: `Exports` requires a live handle, which `create_handle` made from a `Program`.
    let program = unsafe { handle.0.cast::<Program>().as_ref() };
    catch_panic(callback, || program.clone_box()).map(create_handle)
}

unsafe extern "C" fn drop_program(handle: Handle, callback: Callback<'_>) {
    // SAFETY: `create_handle` leaked this box, and `Exports` forbids any later use of the handle.
    let program = unsafe { Box::from_raw(handle.0.cast::<Program>().as_ptr()) };
    catch_panic(callback, || drop(program));
}

unsafe extern "C" fn execute_command(
    handle: Handle,
    command: Command<'_>,
    mut callback: Callback<'_>,
) {
    // SAFETY: `Exports` requires a live handle that no other call is using.
    let program = unsafe { handle.0.cast::<Program>().as_mut() };
    catch_panic(callback, || match command {
        Command::Settle { reading, is_settled } => *is_settled = program.settle(&reading.into()),
        Command::Tick(reading) => program.tick(&reading.into()),
        Command::Save => program.save(&mut callback),
        Command::Suspend => program.suspend(&mut callback),
    });
    send_state(&**program, callback);
}

unsafe extern "C" fn answer_query(handle: Handle, query: Query<'_>, mut callback: Callback<'_>) {
    // SAFETY: `Exports` requires a live handle, which `create_handle` made from a `Program`.
    let program = &**unsafe { handle.0.cast::<Program>().as_ref() };
    catch_panic(callback, || match query {
        Query::Scan { screen, calls } => scan_scene(program, screen.into(), calls),
        Query::Paint { screen, area, pixels } => {
            paint_scene(program, screen.into(), area.into(), pixels.into());
        }
        Query::Report => program.report(&mut callback),
        Query::Targets => program.targets(&mut |it| callback.send(Event::Target(it.into()))),
        Query::Bot(intent) => *intent = program.bot().into(),
    });
}

/// These getters run none of the game's code, so they do not panic.
fn send_state(program: &dyn DynConsole, callback: Callback<'_>) {
    let state = State {
        game_index: Optional::new(program.game_index()),
        game_size: program.game_size(),
        status: program.status().into(),
        score: program.score(),
        best: program.best(),
        language: program.language().into(),
        screen_count: program.screen_count(),
        input: (*program.input()).into(),
        handling: program.handling().into(),
        picture_fix: program.picture_fix().into(),
        has_save_error: program.has_save_error(),
        is_led_lit: program.led(),
        wants_off: program.wants_off(),
    };
    callback.send(Event::State { state: &state, log: program.log().into() });
}

impl Store for Callback<'_> {
    fn load(&mut self, key: u32, buffer: &mut [u8; MAX_RECORD_LEN]) -> Option<usize> {
        let mut length = Optional::None;
        self.send(Event::Store(StoreRequest::Load { key, buffer, length: &mut length }));
        length.into_option()
    }

    fn save(&mut self, key: u32, value: &[u8], may_erase: bool) -> bool {
        let (value, is_stored) = (value.into(), &mut false);
        self.send(Event::Store(StoreRequest::Save { key, value, may_erase, is_stored }));
        *is_stored
    }

    fn erase_all(&mut self) {
        self.send(Event::Store(StoreRequest::EraseAll));
    }
}

impl Report for Callback<'_> {
    fn number(&mut self, name: &str, value: i64) {
        self.send(Event::Field { name: name.into(), value: FieldValue::Number(value) });
    }

    fn point(&mut self, name: &str, value: Point) {
        self.send(Event::Field { name: name.into(), value: FieldValue::Point(value.into()) });
    }

    fn text(&mut self, name: &str, value: fmt::Arguments) {
        let text = value.to_string();
        let value = FieldValue::Text(text.as_str().into());
        self.send(Event::Field { name: name.into(), value });
    }

    fn grid(&mut self, name: &str, size: Point, letter: &dyn Fn(Point) -> char) {
        let positions = (0..size.y).flat_map(|y| (0..size.x).map(move |x| Point::new(x, y)));
        let cells: String = positions.map(letter).collect();
        let value = FieldValue::Grid { size: size.into(), cells: cells.as_str().into() };
        self.send(Event::Field { name: name.into(), value });
    }
}
