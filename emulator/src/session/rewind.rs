//! Rewinding and fast-forwarding.

use tiltcade_firmware::{Board, MainLoop};

use super::{Session, TickFigures, power_on};
use crate::Panic;
use crate::script::Step;

impl Session {
    /// Rewinds to just after `tick`, and returns the inputs that are now undone.
    ///
    /// The game, the saves, the panel and the totals are all as they were then, so the same inputs
    /// give the same frames again. A panic since then is undone too.
    pub fn rewind(&mut self, tick: u32) -> Result<Vec<Step>, Panic> {
        let tick = tick.min(self.ticks());
        let undone = self.inputs.split_off(self.inputs.partition_point(|step| step.after < tick));
        // Running at least one tick restores what snapshots omit: the tick statistics and the LED.
        self.state = self.history.rewind_to(tick.saturating_sub(1)).clone();
        self.panic = None;
        self.catch_panic(self.ticks(), Self::restore_board)?;

        let first_index = self.inputs.partition_point(|step| step.after < self.ticks());
        let mut steps = self.inputs.split_off(first_index).into_iter().peekable();
        while self.ticks() < tick {
            while let Some(step) = steps.next_if(|step| step.after == self.ticks()) {
                self.command(step.command);
            }
            self.tick()?;
        }
        Ok(undone)
    }

    /// Plays `steps` up to `tick`, and draws only that tick. Steps before the current tick are
    /// ignored.
    pub fn fast_forward(&mut self, steps: &[Step], tick: u32) -> Result<(), Panic> {
        let first_index = steps.partition_point(|step| step.after < self.ticks());
        let mut steps = steps[first_index..].iter().peekable();
        while self.ticks() < tick {
            while let Some(step) = steps.next_if(|step| step.after == self.ticks()) {
                self.command(step.command);
            }
            self.skip()?;
        }
        self.catch_up()
    }

    /// Rebuilds the chip models and the renderer from `self.state`. This traffic is not counted.
    fn restore_board(&mut self) {
        self.board = power_on(&self.setup, &self.state.flash);
        self.board.set_world(self.state.world);
        self.main_loop = MainLoop::new(self.setup.board.screen);
        if let Some(shown) = &self.state.shown {
            self.main_loop.present(self.board.panel(), &**shown, None);
        }
        self.board.refresh();
        self.board.take_written();
        self.board.set_faults(self.state.faults);
        self.tick_stats = TickFigures::default();
    }
}
