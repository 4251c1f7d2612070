//! One emulated board running one program.

mod accessors;
mod history;
#[cfg(test)]
mod pacing_tests;
mod rewind;
mod stats;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use tiltcade::board::Reading;
use tiltcade::console::{Start, merge_saves};
use tiltcade::inspect::Handling;
use tiltcade::render::Scene;
use tiltcade::{Intent, Language, Status};
use tiltcade_firmware::spec::Spec;
use tiltcade_firmware::{Board, Frame, InputSource, MainLoop, PacedBoard, Pacer};

pub use crate::boards::TICK_NANOS;
use crate::boards::{self, ClockState, Counters, EmulatedBoard, Faults};
use crate::cartridge::Machine;
use crate::script::{Command, Step};
use crate::{Cartridge, InputSequencer, Panic, Setup, World, intent, save};
use history::History;
pub use stats::{TickFigures, Totals};

/// The most ticks that the engine may spend calibrating at power-on.
const MAX_SETTLE_TICKS: i64 = 180;

/// One emulated board running one program through the firmware's own loop, a tick at a time.
///
/// ```
/// use tiltcade::games::Arcade;
/// use tiltcade_emulator::script::{Command, Key};
/// use tiltcade_emulator::{Cartridge, Session, Setup, board_named};
///
/// let mut session = Session::new(Cartridge::of::<Arcade>(), Setup::new(None, board_named("watch")?))?;
/// session.command(Command::Press(Key::B));
/// session.tick()?;
/// assert_eq!(session.report().ticks, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Session {
    cartridge: Cartridge,
    setup: Setup,
    first_language: Language,
    last_calibration_tick: i64,
    board: EmulatedBoard,
    main_loop: MainLoop,
    state: State,
    tick_stats: TickFigures,
    inputs: Vec<Step>,
    history: History<State>,
    panic: Option<Panic>,
}

/// A session's mutable state. A clone of it is a snapshot.
#[derive(Clone)]
struct State {
    program: Box<dyn Machine>,
    /// The program as it was when it was last drawn.
    shown: Option<Rc<dyn Machine>>,
    /// Whether the panel shows an earlier tick.
    is_stale: bool,
    /// Whether a flash erase delays the next frame, which then covers several ticks.
    is_catching_up: bool,
    input_sequencer: InputSequencer,
    world: World,
    reading: Reading,
    faults: Faults,
    flash: Rc<[u8]>,
    clock: ClockState,
    pacer: Pacer,
    totals: Totals,
}

impl State {
    /// Records that the program has been drawn. Returns whether it shows a whole new screen.
    fn mark_drawn(&mut self) -> bool {
        self.is_stale = false;
        let previous = self.shown.replace(self.program.copy().into());
        previous.is_none_or(|previous| previous.screen_count() != self.program.screen_count())
    }
}

/// Reads the inputs when their tick runs. A real board reads them as soon as the tick is due, but a
/// session has not been given a later tick's commands by then.
struct ReadOnDemand<'a> {
    last_reading: &'a mut Reading,
}

impl InputSource for ReadOnDemand<'_> {
    fn on_tick_due(&mut self, _: &mut impl Board) {}

    fn take_reading(&mut self, board: &mut impl Board) -> Reading {
        *self.last_reading = board.read();
        *self.last_reading
    }
}

impl Session {
    /// Powers the board on, and lets it calibrate while it lies flat and still.
    pub fn new(cartridge: Cartridge, mut setup: Setup) -> Result<Self, Panic> {
        // As in `command`, a key that the board lacks is ignored.
        setup.held_keys[setup.board.hardware().keys.into()..].fill(false);
        Panic::catch(0, || {
            let mut board = power_on(&setup, &setup.flash);
            let is_chosen = |name| setup.game.is_some_and(|game| game.name == name);
            let start = Start {
                seed: setup.seed,
                game: cartridge.games().iter().position(|game| is_chosen(game.name)),
                language: setup.language,
                force_language: setup.force_language,
            };
            let mut program = (cartridge.boot)(board.hardware(), start, board.store());
            let last_calibration_tick = (-MAX_SETTLE_TICKS..0).find(|&tick| {
                board.set_world(World { tick, ..setup.initial_world() });
                program.settle(&board.read())
            });
            board.refresh();
            board.take_written();
            let state = State {
                program,
                shown: None,
                is_stale: true,
                is_catching_up: false,
                input_sequencer: InputSequencer::with_held_keys(setup.held_keys),
                world: setup.initial_world(),
                reading: Reading::default(),
                faults: Faults::default(),
                flash: board.flash().into(),
                clock: ClockState::default(),
                pacer: Pacer::new(0),
                totals: Totals::default(),
            };
            Self {
                first_language: state.program.language(),
                last_calibration_tick: last_calibration_tick.unwrap_or(-1),
                main_loop: MainLoop::new(setup.board.screen),
                history: History::new(state.clone()),
                tick_stats: TickFigures::default(),
                inputs: Vec::new(),
                panic: None,
                cartridge,
                setup,
                board,
                state,
            }
        })
    }

    /// Queues `command` for the next tick. It is ignored if the board lacks that input, or if the
    /// input is already in that state.
    pub fn command(&mut self, command: Command) {
        if command.is_supported_by(&self.hardware()) {
            self.state
                .input_sequencer
                .enqueue(Step { after: self.ticks(), command }, &mut self.inputs);
        }
    }

    /// Queues the commands that produce `intent` with this board's inputs.
    pub fn intend(&mut self, intent: Intent) {
        let program = &self.state.program;
        let keeps_touch =
            program.handling() == Handling::Steer && program.status() == Status::Playing;
        for command in intent::map_to_commands(intent, &self.hardware(), self.hands(), keeps_touch)
        {
            self.command(command);
        }
    }

    /// Queues the intent of the game's bot for the next tick.
    pub fn autoplay(&mut self) -> Result<(), Panic> {
        // Otherwise the queue would grow, and the bot's commands would arrive later and later.
        if self.hands().is_busy() {
            return Ok(());
        }
        self.catch_panic(self.ticks(), |session| session.intend(session.state.program.bot()))
    }

    /// Activates `faults` from the next tick on. Faults are not inputs, so no recording has them.
    pub fn set_faults(&mut self, faults: Faults) {
        self.state.faults = faults;
        self.board.set_faults(faults);
    }

    /// Runs one tick, and draws it unless the next tick is already due.
    ///
    /// After a panic it fails again until the session is rewound.
    pub fn tick(&mut self) -> Result<(), Panic> {
        self.catch_panic(self.ticks() + 1, |session| session.step(true))
    }

    /// Runs one tick and draws nothing, which is much faster. The next tick drawn catches up.
    pub fn skip(&mut self) -> Result<(), Panic> {
        self.catch_panic(self.ticks() + 1, |session| session.step(false))
    }

    /// Draws the current tick if it was dropped or skipped, as the board would with more time.
    pub fn catch_up(&mut self) -> Result<(), Panic> {
        self.catch_panic(self.ticks(), |session| {
            if session.state.is_stale {
                let before = session.board.counters();
                let shown = select_scene_to_compare(&session.state.shown, session.setup.board);
                session.main_loop.present(session.board.panel(), &*session.state.program, shown);
                let is_new_screen = session.state.mark_drawn();
                session.record_traffic(before, false, is_new_screen);
            }
        })
    }

    /// Makes the program write all unsaved records, as before a power-off.
    pub fn suspend(&mut self) -> Result<(), Panic> {
        self.catch_panic(self.ticks(), |session| {
            session.state.program.suspend(session.board.store());
            session.state.flash = session.board.flash().into();
        })
    }

    /// Merges this run's changes since the flash contents `before` into the flash contents
    /// `theirs`, which another run may have changed. The result has the changes of both runs.
    /// It fails if `theirs` cannot hold a record.
    pub fn merge_saves(&self, before: &[u8], theirs: &[u8]) -> Result<Vec<u8>, save::Error> {
        let [mut before, mut ours, mut theirs] =
            [before, self.flash(), theirs].map(|flash| power_on(&self.setup, flash));
        let is_merged =
            merge_saves(self.cartridge.games(), before.store(), ours.store(), theirs.store());
        is_merged.then(|| theirs.flash()).ok_or(save::Error::StoreFull)
    }

    /// Runs `operation`, unless the program has panicked. A panic is stored, with `tick`.
    fn catch_panic(&mut self, tick: u32, operation: impl FnOnce(&mut Self)) -> Result<(), Panic> {
        if self.panic.is_none() {
            let before = self.board.counters();
            self.panic = Panic::catch(tick, || operation(self)).err();
            if self.panic.is_some() {
                // The tick may have saved before its frame panicked.
                self.copy_flash_if_written(before);
            }
        }
        self.panic.clone().map_or(Ok(()), Err)
    }

    fn step(&mut self, should_draw: bool) {
        let before = self.board.counters();
        let state = &mut self.state;
        state.input_sequencer.advance(&mut state.world, &self.inputs);
        self.board.set_world(state.world);
        state.is_stale = true;

        let mut clock = self.board.resume_clock(state.clock);
        let mut board = PacedBoard {
            board: &mut self.board,
            clock: &mut clock,
            pacer: state.pacer,
            inputs: ReadOnDemand { last_reading: &mut state.reading },
        };
        let shown = select_scene_to_compare(&state.shown, self.setup.board);
        let frame = self.main_loop.step(&mut board, &mut *state.program, shown, should_draw);
        state.pacer = board.pacer;

        let is_new_screen =
            matches!(frame, Frame::Changed | Frame::Unchanged) && state.mark_drawn();
        self.copy_flash_if_written(before);
        self.record_traffic(before, frame == Frame::Dropped, is_new_screen);
        // `record_traffic` flushes the parallel bus, whose time must be included.
        self.state.clock = clock.suspend();

        if self.ticks().is_multiple_of(history::SNAPSHOT_INTERVAL) {
            self.history.push(self.ticks(), self.state.clone());
        }
    }

    fn copy_flash_if_written(&mut self, before: Counters) {
        let delta = self.board.counters() - before;
        if delta.flash_writes + delta.flash_erases > 0 {
            self.state.flash = self.board.flash().into();
        }
    }

    /// Refreshes the pixels, and adds the traffic since `before` to the statistics.
    fn record_traffic(&mut self, before: Counters, is_dropped: bool, is_new_screen: bool) {
        self.board.refresh();
        let delta = self.board.counters() - before;
        self.tick_stats = TickFigures {
            bus_nanos: delta.bus_nanos,
            bus_bytes: delta.panel_bytes,
            floor_bytes: delta.floor_bytes,
            is_dropped,
            is_new_screen,
            patches: self.board.take_written(),
        };
        let state = &mut self.state;
        let has_deadline = state.program.status() == Status::Playing && !state.is_catching_up;
        state.totals.add_tick(&self.tick_stats, has_deadline);
        state.is_catching_up = delta.flash_erases > 0 || (state.is_catching_up && state.is_stale);
    }
}

/// Returns `shown` if the firmware of the board `spec` keeps the last scene to compare with.
fn select_scene_to_compare<'a>(
    shown: &'a Option<Rc<dyn Machine>>,
    spec: &Spec,
) -> Option<&'a dyn Scene> {
    shown.as_deref().filter(|_| spec.compares_frames()).map(|shown| shown as _)
}

fn power_on(setup: &Setup, flash: &[u8]) -> EmulatedBoard {
    let variant = setup.variant.map(|variant| variant.name);
    EmulatedBoard::new(boards::Setup {
        variant,
        flash,
        ..boards::Setup::new(setup.board, setup.seed)
    })
}
