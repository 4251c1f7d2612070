//! The main loop. A board repeats [`MainLoop::step`] forever, and the emulator calls it once a
//! tick.

mod inputs;
mod paced_board;
mod pacer;
#[cfg(test)]
mod tests;

pub use inputs::InputSource;
use inputs::ReadingQueue;
pub use paced_board::PacedBoard;
pub use pacer::{Clock, Pacer};
use tiltcade::{
    Screen,
    board::Panel,
    console::{Console, Library, Program, Start},
    render::{Renderer, Scene},
};

use crate::Board;

/// Half the LED's blink period while the panel is unresponsive.
const BLINK_TICKS: u8 = 8;

/// Runs the games of `L` forever.
///
/// A board that [compares frames](crate::spec::Spec::compares_frames) needs RAM for a second
/// console. On the other boards the optimiser removes that copy.
pub fn run<L: Library>(board: &mut impl Board, clock: &mut impl Clock, seed: u64) -> ! {
    let compares_frames = board.spec().compares_frames();
    let mut console = Console::<L>::blank(board.hardware(), seed);
    boot_console(&mut console, board, seed);
    let mut main_loop = MainLoop::new(board.hardware().screen);
    let mut board = PacedBoard::new(board, clock, ReadingQueue::default());
    calibrate_sensors(&mut board, &mut console);

    // An `Option<Console>` would be built through a temporary, which stays in this stack frame.
    let mut copy;
    let mut shown = None;
    if compares_frames {
        copy = console.clone();
        shown = Some(&mut copy);
    }
    loop {
        let shown_scene = shown.as_deref().map(|shown| shown as _);
        if main_loop.step(&mut board, &mut console, shown_scene, true) == Frame::Changed
            && let Some(shown) = &mut shown
        {
            shown.clone_from(&console);
        }
    }
}

/// Loads the saves. A library of one game starts in that game, and any other in the launcher.
fn boot_console<L: Library>(console: &mut Console<L>, board: &mut impl Board, seed: u64) {
    let game = (L::GAMES.len() == 1).then_some(0);
    let start = Start { seed, game, ..Start::default() };
    console.boot(start, board.store());
}

/// Passes `program` one reading a tick until it has calibrated the sensors.
fn calibrate_sensors(
    board: &mut PacedBoard<'_, impl Board, impl Clock, impl InputSource>,
    program: &mut dyn Program,
) {
    while !program.settle(&board.wait_for_tick()) {}
}

/// What [`MainLoop::step`] did with the frame of its tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Frame {
    /// It was not drawn, because the next tick was already due.
    Dropped,
    /// It was not drawn, because `should_draw` was false.
    Skipped,
    /// It was drawn, and equals the previous frame.
    Unchanged,
    /// It was drawn, and may differ from the previous frame.
    Changed,
}

/// The state that the main loop keeps between ticks.
pub struct MainLoop {
    renderer: Renderer,
    blink_phase: u8,
}

impl MainLoop {
    /// Creates a loop whose first frame sends the whole screen.
    pub const fn new(screen: Screen) -> Self {
        Self { renderer: Renderer::new(screen), blink_phase: 0 }
    }

    /// Waits for the next tick and runs it. Then draws it, unless the [`Pacer`] drops its frame or
    /// `should_draw` is false.
    ///
    /// `shown` is a copy of `program` as it was last drawn, on boards that compare frames.
    pub fn step(
        &mut self,
        board: &mut PacedBoard<'_, impl Board, impl Clock, impl InputSource>,
        program: &mut dyn Program,
        shown: Option<&dyn Scene>,
        should_draw: bool,
    ) -> Frame {
        program.tick(&board.wait_for_tick());
        self.update_outputs(board.board, program);
        if board.pacer.has_due_tick() {
            return if should_draw { Frame::Dropped } else { Frame::Skipped };
        }
        let frame = match should_draw.then(|| self.present(board, program, shown)) {
            None => Frame::Skipped,
            Some(false) => Frame::Unchanged,
            Some(true) => Frame::Changed,
        };
        board.poll_clock();
        frame
    }

    /// Draws `scene` on `panel`, without pacing. Returns whether the picture may have changed.
    /// `shown` is as for [`step`](Self::step).
    pub fn present(
        &mut self,
        panel: &mut dyn Panel,
        scene: &dyn Scene,
        shown: Option<&dyn Scene>,
    ) -> bool {
        self.renderer.present(scene, shown, panel)
    }

    /// Updates the store, the LED and the power switch after a tick.
    fn update_outputs(&mut self, board: &mut impl Board, program: &mut dyn Program) {
        program.save(board.store());

        self.blink_phase = self.blink_phase.wrapping_add(1);
        let is_blink_lit = self.blink_phase % (2 * BLINK_TICKS) < BLINK_TICKS;
        board.set_led(if board.is_panel_unresponsive() { is_blink_lit } else { program.led() });

        if program.wants_off() {
            board.switch_off();
        }
    }
}
