//! Runs the front end in real time.

use std::time::Instant;

use anyhow::Result;
use tiltcade_frontend::{Pacer, Presenter, WindowBackend, WindowSettings, get_max_scale};

use super::captures::FileCaptures;
use super::keyboard::load_bindings;
use super::sdl::SdlBackend;
use crate::failure::usage_error;
use crate::run::Run;

/// A window that shows a [`Run`].
pub struct Window<B = SdlBackend> {
    pub(super) presenter: Presenter<B>,
    pacer: Pacer,
    /// The origin of the times that the front end receives.
    epoch: Instant,
}

impl Window {
    /// Opens the window with `scale` points per panel pixel, or at a scale that fits the display.
    pub fn open(run: &Run, scale: Option<u32>) -> Result<Self> {
        Self::new(run, scale, None, SdlBackend::open)
    }
}

impl<B: WindowBackend> Window<B> {
    /// Validates `scale` and the key bindings before it calls `open_backend`.
    pub(super) fn new(
        run: &Run,
        scale: Option<u32>,
        settings: Option<WindowSettings>,
        open_backend: impl FnOnce() -> Result<B>,
    ) -> Result<Self> {
        let (session, board) = (run.session(), run.session().board());
        let max_scale = get_max_scale(board.screen);
        if scale.is_some_and(|scale| scale as i32 > max_scale) {
            return Err(usage_error(format!(
                "--scale can be at most {max_scale} on {}",
                board.name
            )));
        }
        let (bindings, captures) = (load_bindings()?, Box::new(FileCaptures::new(board.screen)));
        let presenter =
            Presenter::new(open_backend()?, captures, bindings, session, scale, settings)?;
        Ok(Self { presenter, pacer: Pacer::new(Default::default()), epoch: Instant::now() })
    }

    /// Sleeps until a tick is due, and then runs one frame. Returns false once the run is over or
    /// the window is closed.
    pub fn run_paced_frame(&mut self, run: &mut Run) -> Result<bool> {
        std::thread::sleep(self.pacer.deadline().saturating_sub(self.epoch.elapsed()));
        let period_count = self.pacer.take_due_periods(self.epoch.elapsed());
        self.run_frame(run, period_count)
    }

    /// Runs one frame of `period_count` tick periods, without sleeping.
    pub fn run_frame(&mut self, run: &mut Run, period_count: u32) -> Result<bool> {
        self.presenter.run_frame(run, period_count, self.epoch.elapsed())
    }
}
