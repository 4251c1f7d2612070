//! Compares a session with the firmware's `run` on the same emulated board.

use std::cell::RefCell;
use std::collections::BTreeSet;

use tiltcade::board::{Panel, Reading, Store};
use tiltcade::prelude::*;
use tiltcade_firmware::Board;
use tiltcade_firmware::spec::{ESP32, F103_ELITE, F429_DISCO, Spec, WATCH};

use crate::boards::{self, ClockState, EmulatedBoard};
use crate::{Cartridge, Panic, Session, Setup, World};

const SEED: u64 = 1;
const TICK_COUNT: u32 = 200;
const STOP_MESSAGE: &str = "TICK_COUNT reached";

thread_local! {
    static DRAWN_TICKS: RefCell<BTreeSet<u32>> = RefCell::default();
}

/// Records which ticks are drawn, and panics after `TICK_COUNT` ticks to leave the main loop. It
/// either changes every pixel on every tick, or saves on every tick, which causes flash erases.
#[derive(Clone, Debug)]
struct LoadGenerator<const OVERLOADS_BUS: bool> {
    tick: u32,
}

impl<const OVERLOADS_BUS: bool> Game for LoadGenerator<OVERLOADS_BUS> {
    const INFO: Info = Info::new("load", Controls::Action).turn_based().own_screens();

    fn new(_: &mut Round) -> Self {
        Self { tick: 0 }
    }

    fn update(&mut self, _: &Input, round: &mut Round) {
        assert!(self.tick < TICK_COUNT, "{STOP_MESSAGE}");
        self.tick += 1;
        round.set_status(Status::Playing);
        if !OVERLOADS_BUS {
            round.keep(&[self.tick as u8; 200]);
        }
    }

    fn draw(&self, canvas: &mut Canvas, _: &Round) {
        DRAWN_TICKS.with_borrow_mut(|ticks| ticks.insert(self.tick));
        // Neighbouring ticks differ in every pixel on a colour screen, even after a dropped frame.
        let color = Color::new(self.tick as u8 % 2 * 31, self.tick as u8 % 8, 0);
        let size = if OVERLOADS_BUS { 2000 } else { 8 };
        canvas.fill(Rect::new(0, 0, size, size), color);
    }
}

/// Advances the world at every input read, since no session does it for `run`.
struct FreeRunningBoard(EmulatedBoard, World);

impl Board for FreeRunningBoard {
    fn spec(&self) -> &'static Spec {
        self.0.spec()
    }

    fn read(&mut self) -> Reading {
        self.1.advance();
        self.0.set_world(self.1);
        self.0.read()
    }

    fn panel(&mut self) -> &mut dyn Panel {
        self.0.panel()
    }

    fn store(&mut self) -> &mut dyn Store {
        self.0.store()
    }
}

#[derive(Debug, PartialEq)]
struct Outcome {
    dropped_ticks: Vec<u32>,
    erase_count: u64,
}

fn collect_outcome(panic: &Panic, board: &EmulatedBoard) -> Outcome {
    assert_eq!(panic.message, STOP_MESSAGE);
    let drawn_ticks = DRAWN_TICKS.take();
    Outcome {
        dropped_ticks: (1..=TICK_COUNT).filter(|tick| !drawn_ticks.contains(tick)).collect(),
        erase_count: board.counters().flash_erases,
    }
}

fn run_firmware<G: Game>(spec: &'static Spec) -> Outcome {
    let board = EmulatedBoard::new(boards::Setup::new(spec, SEED));
    let mut clock = board.resume_clock(ClockState::default());
    let mut board = FreeRunningBoard(board, World::default());
    let result: Result<(), _> =
        Panic::catch(0, || tiltcade_firmware::run::<G>(&mut board, &mut clock, SEED));
    collect_outcome(&result.unwrap_err(), &board.0)
}

/// Runs `G` in a session, and asserts that the firmware drops the same frames.
fn run_and_compare<G: Game>(spec: &'static Spec) -> Outcome {
    let setup = Setup { seed: SEED, ..Setup::new(Some(&G::INFO), spec) };
    let mut session = Session::new(Cartridge::of::<G>(), setup).unwrap();
    let panic = (0..=TICK_COUNT).find_map(|_| session.tick().err()).unwrap();
    let outcome = collect_outcome(&panic, session.emulated());
    assert_eq!(session.totals().dropped_frames as usize, outcome.dropped_ticks.len());
    assert_eq!(outcome, run_firmware::<G>(spec), "{}", spec.name);
    outcome
}

#[test]
fn an_overloaded_bus_drops_the_same_frames_as_in_firmware() {
    // A full frame takes 31 ms on 40 MHz SPI, and 24 ms on 400 kHz I2C.
    for spec in [&ESP32, &WATCH] {
        let dropped_count = run_and_compare::<LoadGenerator<true>>(spec).dropped_ticks.len();
        assert!((20..100).contains(&dropped_count), "{}: {dropped_count}", spec.name);
    }
}

#[test]
fn a_short_erase_drops_the_same_frames_as_in_firmware() {
    for spec in [&ESP32, &F103_ELITE] {
        let outcome = run_and_compare::<LoadGenerator<false>>(spec);
        assert!(outcome.erase_count > 0 && outcome.dropped_ticks.len() > 2, "{outcome:?}");
    }
}

#[test]
fn a_stall_drops_no_frames_as_in_firmware() {
    // Each erase takes a second, or 60 ticks.
    let outcome = run_and_compare::<LoadGenerator<false>>(&F429_DISCO);
    assert!(outcome.erase_count > 0 && outcome.dropped_ticks.is_empty(), "{outcome:?}");
}

/// Saves, and then panics while it draws the same tick.
#[derive(Clone, Debug)]
struct PanicsInDraw;

impl Game for PanicsInDraw {
    const INFO: Info = Info::new("panics", Controls::Action).own_screens();

    fn new(_: &mut Round) -> Self {
        Self
    }

    fn update(&mut self, _: &Input, round: &mut Round) {
        round.keep(b"saved notes");
    }

    fn draw(&self, _: &mut Canvas, _: &Round) {
        panic!("draw failed");
    }
}

#[test]
fn a_panic_in_draw_keeps_the_save_of_the_same_tick() {
    let setup = Setup::new(Some(&PanicsInDraw::INFO), &WATCH);
    let mut session = Session::new(Cartridge::of::<PanicsInDraw>(), setup).unwrap();
    assert_eq!(session.tick().unwrap_err().message, "draw failed");
    assert!(session.flash().windows(11).any(|bytes| bytes == b"saved notes"));
}
