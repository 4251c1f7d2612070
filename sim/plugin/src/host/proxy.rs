//! A program in the guest, behind the traits of a linked one.

use std::any::Any;
use std::thread;

use tiltcade::board::{Hardware, Reading, Store};
use tiltcade::console::{Program, Start};
use tiltcade::inspect::{Handling, Inspect, Target};
use tiltcade::plugin_support::{DrawPass, get_draw_pass};
use tiltcade::render::{PictureFix, Scene};
use tiltcade::{Canvas, Info, Input, Intent, Language, Point, Report, Status};
use tiltcade_emulator::{Machine, Panic};

use super::call::call_guest;
use crate::abi::{Command, Event, Exports, FieldValue, Handle, Optional, Query, State};
use crate::abi::{StoreRequest, Str};

pub struct Proxy {
    exports: &'static Exports,
    games: &'static [&'static Info],
    /// Owned by this value alone, and valid until it is dropped.
    handle: Handle,
    cache: StateCache,
}

/// The last [`Event::State`], in the form that the getters return.
#[derive(Clone)]
struct StateCache {
    state: State,
    input: Input,
    log: String,
}

impl StateCache {
    fn new(state: &State, log: Str<'_>) -> Self {
        Self { state: *state, input: state.input.into(), log: log.as_str().into() }
    }
}

impl Proxy {
    pub fn boot(
        exports: &'static Exports,
        games: &'static [&'static Info],
        hardware: Hardware,
        start: Start,
        store: &mut dyn Store,
    ) -> Self {
        let mut cache = None;
        let handle = call_guest(
            |callback| (exports.boot)(hardware.into(), start.into(), callback),
            |event| match event {
                Event::State { state, log } => cache = Some(StateCache::new(state, log)),
                Event::Store(request) => serve_store_request(request, store),
                _ => {}
            },
        );
        let (handle, cache) = handle.zip(cache).expect("`boot` returns a program or panics");
        Self { exports, games, handle, cache }
    }

    fn execute_command(&mut self, command: Command<'_>, mut store: Option<&mut dyn Store>) {
        call_guest(
            // SAFETY: the handle is valid, and `&mut self` excludes every other call.
            |callback| unsafe { (self.exports.execute)(self.handle, command, callback) },
            |event| match (event, &mut store) {
                (Event::State { state, log }, _) => self.cache = StateCache::new(state, log),
                (Event::Store(request), Some(store)) => serve_store_request(request, *store),
                _ => {}
            },
        );
    }

    fn send_query(&self, query: Query<'_>, handler: impl FnMut(Event<'_>)) {
        // SAFETY: the handle is valid, and `&self` excludes `execute` and `drop`.
        call_guest(
            |callback| unsafe { (self.exports.query)(self.handle, query, callback) },
            handler,
        );
    }
}

fn serve_store_request(request: StoreRequest<'_>, store: &mut dyn Store) {
    match request {
        StoreRequest::Load { key, buffer, length } => {
            *length = Optional::new(store.load(key, buffer));
        }
        StoreRequest::Save { key, value, may_erase, is_stored } => {
            *is_stored = store.save(key, value.into(), may_erase);
        }
        StoreRequest::EraseAll => store.erase_all(),
    }
}

fn report_field(report: &mut dyn Report, name: &str, value: FieldValue<'_>) {
    match value {
        FieldValue::Number(number) => report.number(name, number),
        FieldValue::Point(point) => report.point(name, point.into()),
        FieldValue::Text(text) => report.text(name, format_args!("{}", text.as_str())),
        FieldValue::Grid { size, cells } => {
            let (size, cells): (Point, Vec<_>) = (size.into(), cells.as_str().chars().collect());
            report.grid(name, size, &|cell| cells[(cell.y * size.x + cell.x) as usize]);
        }
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        // SAFETY: the handle is valid, and this is its last use.
        let free = || call_guest(|it| unsafe { (self.exports.drop)(self.handle, it) }, |_| {});
        // A second panic during unwinding would abort the process.
        if thread::panicking() { _ = Panic::catch(0, free) } else { free() }
    }
}

impl Machine for Proxy {
    fn copy(&self) -> Box<dyn Machine> {
        // SAFETY: the handle is valid, and `&self` excludes `execute` and `drop`.
        let handle = call_guest(|it| unsafe { (self.exports.clone)(self.handle, it) }, |_| {});
        let handle = handle.expect("`clone` returns a program or panics");
        Box::new(Self { handle, cache: self.cache.clone(), ..*self })
    }
}

impl Scene for Proxy {
    fn draw(&self, canvas: &mut Canvas<'_>) {
        let screen = canvas.screen().into();
        let query = match get_draw_pass(canvas) {
            Some(DrawPass::Scan(calls)) => Query::Scan { screen, calls },
            Some(DrawPass::Paint(area, pixels)) => {
                Query::Paint { screen, area: area.into(), pixels: pixels.into() }
            }
            None => return,
        };
        self.send_query(query, |_| {});
    }

    fn picture_fix(&self) -> PictureFix {
        self.cache.state.picture_fix.into()
    }
}

impl Program for Proxy {
    fn settle(&mut self, reading: &Reading) -> bool {
        let (reading, is_settled) = ((*reading).into(), &mut false);
        self.execute_command(Command::Settle { reading, is_settled }, None);
        *is_settled
    }

    fn tick(&mut self, reading: &Reading) {
        self.execute_command(Command::Tick((*reading).into()), None);
    }

    fn save(&mut self, store: &mut dyn Store) {
        self.execute_command(Command::Save, Some(store));
    }

    fn led(&self) -> bool {
        self.cache.state.is_led_lit
    }

    fn wants_off(&self) -> bool {
        self.cache.state.wants_off
    }
}

impl Inspect for Proxy {
    fn info(&self) -> Option<&'static Info> {
        self.cache.state.game_index.into_option().map(|index: usize| self.games[index])
    }

    fn status(&self) -> Status {
        self.cache.state.status.into()
    }

    fn score(&self) -> u32 {
        self.cache.state.score
    }

    fn best(&self) -> u32 {
        self.cache.state.best
    }

    fn language(&self) -> Language {
        self.cache.state.language.into()
    }

    fn screen_count(&self) -> u32 {
        self.cache.state.screen_count
    }

    fn report(&self, report: &mut dyn Report) {
        self.send_query(Query::Report, |event| {
            if let Event::Field { name, value } = event {
                report_field(report, name.as_str(), value);
            }
        });
    }

    /// The host cannot name the game's type.
    fn game(&self) -> Option<&dyn Any> {
        None
    }

    fn game_size(&self) -> usize {
        self.cache.state.game_size
    }

    fn input(&self) -> &Input {
        &self.cache.input
    }

    fn log(&self) -> &str {
        &self.cache.log
    }

    fn handling(&self) -> Handling {
        self.cache.state.handling.into()
    }

    fn targets(&self, visit_target: &mut dyn FnMut(Target)) {
        self.send_query(Query::Targets, |event| {
            if let Event::Target(target) = event {
                visit_target(target.into());
            }
        });
    }

    fn bot(&self) -> Intent {
        let mut intent = Intent::default().into();
        self.send_query(Query::Bot(&mut intent), |_| {});
        intent.into()
    }

    fn has_save_error(&self) -> bool {
        self.cache.state.has_save_error
    }

    fn suspend(&mut self, store: &mut dyn Store) {
        self.execute_command(Command::Suspend, Some(store));
    }
}
