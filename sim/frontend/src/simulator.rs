//! The window's state, and its response to events and to the passing of time.

use anyhow::Result;
use tiltcade::TICKS_PER_SECOND;
use tiltcade_emulator::{Panic, Session};
use tiltcade_firmware::spec::ALL;

use crate::backend::CaptureBackend;
use crate::controls::{Controls, Input};
use crate::input::{Action, Bindings, Control, Event, Source, Tool};
use crate::layout::{HitTarget, Layout};
use crate::message::Message;
use crate::monitor::Monitor;
use crate::paint::FrameBuffer;
use crate::run_control::RunControl;
use crate::time_controls::{TimeControls, TimeStep};

/// The state of the controls and tools, and the frame that shows them.
pub struct Simulator {
    pub(crate) bindings: Bindings,
    pub(crate) controls: Controls,
    pub(crate) time_controls: TimeControls,
    pub(crate) monitor: Monitor,
    pub(crate) frame_buffer: FrameBuffer,
    pub(crate) has_help: bool,
    pub(crate) has_inspector: bool,
    pub(crate) has_overlay: bool,
    pub(crate) is_closed: bool,
    pub message: Option<Message>,
    /// A temporary notice, and the number of tick periods until it expires.
    notice: Option<(String, u32)>,
    captures: Box<dyn CaptureBackend>,
}

impl Simulator {
    pub(crate) fn new(
        bindings: Bindings,
        layout: Layout,
        captures: Box<dyn CaptureBackend>,
    ) -> Self {
        Self {
            bindings,
            controls: Controls::default(),
            time_controls: TimeControls::default(),
            monitor: Monitor::default(),
            frame_buffer: FrameBuffer::new(layout),
            has_help: false,
            has_inspector: false,
            has_overlay: false,
            is_closed: false,
            message: None,
            notice: None,
            captures,
        }
    }

    pub(crate) fn handle_event(&mut self, event: Event, run: &mut dyn RunControl) -> Result<()> {
        let layout = *self.frame_buffer.layout();
        match event {
            Event::Press(source, Action::Use(tool)) => return self.use_tool(tool, source, run),
            Event::Press(_, Action::Play(_)) | Event::Click(_) if self.has_help => {
                self.has_help = false
            }
            Event::Press(source, Action::Play(control)) => {
                self.controls.queue_input(Input::Press(source, control), run)
            }
            Event::Release(source) => {
                self.time_controls.release(Some(source));
                self.controls.queue_input(Input::Release(source), run);
            }
            Event::Stick(deflection) => self.controls.queue_input(Input::Stick(deflection), run),
            Event::PointerAt(position) => {
                let input = Input::Pointer {
                    pixel: layout.find_panel_pixel(position),
                    deflection: layout.get_deflection(position),
                };
                self.controls.queue_input(input, run);
            }
            Event::Click(position) => {
                self.controls.queue_input(Input::PointerReset, run);
                let action = match layout.hit_test(position) {
                    Some(HitTarget::Panel(pixel)) => Action::Play(Control::Click(pixel)),
                    Some(HitTarget::Key(key)) => Action::Play(Control::Key(key)),
                    Some(HitTarget::Tool(tool)) => Action::Use(tool),
                    None => return Ok(()),
                };
                return self.handle_event(Event::Press(Source::Mouse, action), run);
            }
            Event::PointerLeft => {
                self.controls.queue_input(Input::Release(Source::Mouse), run);
                self.controls.queue_input(Input::PointerReset, run);
            }
            Event::FocusLost => {
                self.time_controls.release(None);
                self.controls.release_all(run);
            }
            Event::Close => self.is_closed = true,
        }
        Ok(())
    }

    /// Advances by one tick period, 1/60 s.
    pub(crate) fn advance_period(&mut self, run: &mut dyn RunControl) -> Result<()> {
        self.notice = self
            .notice
            .take()
            .and_then(|(text, period_count)| Some((text, period_count.checked_sub(1)?)));
        let mut notices = run.take_warnings();
        notices.extend(self.captures.take_result());
        if !notices.is_empty() {
            self.show_notice(notices.join("\n"));
        }
        // The help covers the game, so time stops while it is open.
        let is_help_blocking = self.has_help && !run.has_tick_limit() && !run.is_automated();
        let step =
            if is_help_blocking { TimeStep::Hold } else { self.time_controls.advance_period() };
        self.apply_time_step(step, run)
    }

    /// Stops time, as the freeze key does.
    pub fn freeze_time(&mut self) {
        self.time_controls.is_frozen = true;
    }

    /// Discards the state of the previous session.
    pub(crate) fn restart(&mut self, session: &Session) {
        (self.controls, self.monitor) = Default::default();
        self.captures.restart(session);
        self.frame_buffer.invalidate_panel_area(self.frame_buffer.layout().screen.area());
    }

    pub(crate) fn notice(&self) -> Option<&str> {
        let notice = self.notice.as_ref().map(|notice| notice.0.as_str());
        if self.captures.is_saving() { Some("Saving...") } else { notice }
    }

    fn show_notice(&mut self, text: String) {
        let seconds = 3 + text.len() as u32 / 20;
        self.notice = Some((text, seconds * TICKS_PER_SECOND));
    }

    fn use_tool(&mut self, tool: Tool, source: Source, run: &mut dyn RunControl) -> Result<()> {
        match tool {
            Tool::Help => self.has_help ^= true,
            Tool::Inspector => self.has_inspector ^= true,
            Tool::Overlay => self.has_overlay ^= true,
            Tool::NextBoard => self.switch_board(run),
            Tool::Freeze => self.time_controls.is_frozen ^= true,
            Tool::Step => {
                self.time_controls.is_frozen = true;
                self.apply_time_step(TimeStep::Tick, run)?;
            }
            Tool::Slow => self.time_controls.cycle_speed(),
            Tool::Rewind => {
                let first_step = self.time_controls.start_rewind(source);
                self.apply_time_step(first_step, run)?;
            }
            Tool::Gif => self.captures.save_gif(run.session()),
            Tool::Screenshot => self.captures.save_screenshot(run.session()),
            Tool::Quit => self.is_closed = true,
        }
        Ok(())
    }

    fn switch_board(&mut self, run: &mut dyn RunControl) {
        let index = ALL.iter().position(|board| board.name == run.session().board().name);
        match run.switch_board(ALL[index.map_or(0, |index| (index + 1) % ALL.len())]) {
            Ok(()) => self.restart(run.session()),
            Err(error) => self.show_notice(format!("Cannot switch board: {error:#}")),
        }
    }

    fn apply_time_step(&mut self, step: TimeStep, run: &mut dyn RunControl) -> Result<()> {
        let result = match step {
            TimeStep::Tick if run.session().panic().is_none() && !run.is_over() => {
                self.run_tick(run)
            }
            TimeStep::Rewind(ticks)
                if run.session().ticks() > 1 || run.session().panic().is_some() =>
            {
                self.rewind_by(ticks, run)
            }
            _ => return Ok(()),
        };
        if result.is_err() {
            self.frame_buffer.invalidate_panel_area(run.session().board().screen.area());
        }
        // A panic stays on screen, unless the run has a tick limit.
        result.or_else(|error| {
            if error.is::<Panic>() && !run.has_tick_limit() { Ok(()) } else { Err(error) }
        })
    }

    fn run_tick(&mut self, run: &mut dyn RunControl) -> Result<()> {
        self.controls.prepare_tick(run);
        run.tick()?;
        let session = run.session();
        let patches = &session.figures().patches;
        patches.iter().for_each(|&patch| self.frame_buffer.invalidate_panel_area(patch));
        self.captures.push_frame(session, !patches.is_empty());
        self.monitor.record_tick(session);
        Ok(())
    }

    fn rewind_by(&mut self, ticks: u32, run: &mut dyn RunControl) -> Result<()> {
        // Before the first tick the panel is blank.
        let current_tick = run.session().ticks();
        run.rewind(current_tick.saturating_sub(ticks).max(u32::from(current_tick > 1)))?;
        let session = run.session();
        self.frame_buffer.invalidate_panel_area(session.board().screen.area());
        self.captures.push_frame(session, true);
        self.monitor.rewind(session.ticks());
        Ok(())
    }
}
