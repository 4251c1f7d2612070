//! One frame of the window: events, ticks, layout, painting and presentation.

use std::time::Duration;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use tiltcade::{Point, Screen};
use tiltcade_emulator::Session;
use tiltcade_firmware::spec::F429_DISCO;

use crate::backend::{CaptureBackend, WindowBackend};
use crate::input::Bindings;
use crate::layout::{INSPECTOR_WIDTH, Layout};
use crate::message::Message;
use crate::paint::FrameBuffer;
use crate::run_control::RunControl;
use crate::simulator::Simulator;
use crate::view;

/// The limit on the panel's longer side at a requested scale.
const MAX_PANEL_SIDE: i32 = 7680;

/// While the window is idle, the display list is rebuilt only once in this many frames.
const IDLE_REDRAW_PERIOD: u32 = 6;

/// Shows a run through a [`WindowBackend`].
pub struct Presenter<B> {
    pub backend: B,
    pub simulator: Simulator,
    requested_scale: Option<i32>,
    geometry: Geometry,
    /// The number of frames since the last event or repaint.
    idle_frame_count: u32,
}

/// The size and scale that the presenter last chose, and the inputs to that choice.
#[derive(Clone, Copy, Default)]
struct Geometry {
    board_name: &'static str,
    has_inspector: bool,
    size: Point,
    scale: i32,
}

/// The state of a window that persists when its game is reloaded.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct WindowSettings {
    configured_size: [i32; 2],
    scale: i32,
    has_inspector: bool,
    has_overlay: bool,
    is_frozen: bool,
    speed_divisor: u32,
}

impl<B: WindowBackend> Presenter<B> {
    /// Sizes the window for `scale` points per panel pixel, or to fit the display. With `settings`
    /// the window keeps its size and position.
    pub fn new(
        backend: B,
        captures: Box<dyn CaptureBackend>,
        bindings: Bindings,
        session: &Session,
        scale: Option<u32>,
        settings: Option<WindowSettings>,
    ) -> Result<Self> {
        let layout = Layout::new(session.board(), Point::new(1, 1), 1, None, false);
        let mut presenter = Self {
            backend,
            simulator: Simulator::new(bindings, layout, captures),
            requested_scale: scale.map(|scale| scale as i32),
            geometry: Geometry::default(),
            idle_frame_count: 0,
        };
        if let Some(settings) = settings {
            presenter.restore_settings(settings, session.board().name);
        }
        presenter.simulator.restart(session);
        presenter.update_layout(session)?;
        Ok(presenter)
    }

    /// Handles pending events, advances by `period_count` tick periods and presents the result.
    /// Returns false once the run is over or the window is closed.
    pub fn run_frame(
        &mut self,
        run: &mut dyn RunControl,
        period_count: u32,
        now: Duration,
    ) -> Result<bool> {
        for event in self.backend.poll_events(&self.simulator.bindings)? {
            self.simulator.handle_event(event, run)?;
            self.idle_frame_count = 0;
        }
        for _ in 0..period_count {
            self.simulator.advance_period(run)?;
        }
        self.update_layout(run.session())?;
        let Self { backend, simulator, idle_frame_count, .. } = self;
        simulator.monitor.count_frame(now);
        let is_redraw_due = *idle_frame_count < IDLE_REDRAW_PERIOD
            || idle_frame_count.is_multiple_of(IDLE_REDRAW_PERIOD);
        let may_change = is_redraw_due || simulator.frame_buffer.has_damage();
        let changed_areas = if may_change { view::repaint(simulator, run) } else { Vec::new() };
        *idle_frame_count =
            if changed_areas.is_empty() { idle_frame_count.wrapping_add(1) } else { 0 };
        let size = simulator.frame_buffer.layout().size;
        backend.present_frame(simulator.frame_buffer.bytes_mut(), size, &changed_areas)?;
        Ok(!simulator.is_closed && !run.is_over())
    }

    pub fn settings(&self) -> WindowSettings {
        let Self { simulator, geometry, .. } = self;
        WindowSettings {
            configured_size: geometry.size.into(),
            scale: geometry.scale,
            has_inspector: simulator.has_inspector,
            has_overlay: simulator.has_overlay,
            is_frozen: simulator.time_controls.is_frozen,
            speed_divisor: simulator.time_controls.speed_divisor,
        }
    }

    fn restore_settings(&mut self, settings: WindowSettings, board_name: &'static str) {
        let WindowSettings { configured_size, scale, has_inspector, .. } = settings;
        self.geometry = Geometry { board_name, has_inspector, size: configured_size.into(), scale };
        self.simulator.has_inspector = has_inspector;
        self.simulator.has_overlay = settings.has_overlay;
        self.simulator.time_controls.is_frozen = settings.is_frozen;
        self.simulator.time_controls.speed_divisor = settings.speed_divisor;
    }

    /// Resizes the window for a new board or for the inspector, and lays it out for its size.
    fn update_layout(&mut self, session: &Session) -> Result<()> {
        let (board, has_inspector) = (session.board(), self.simulator.has_inspector);
        let (max_size, unit) = (self.backend.max_size(), self.backend.unit());
        let is_user_resized = self.backend.size() != self.geometry.size;
        if self.geometry.board_name != board.name
            || (self.geometry.has_inspector != has_inspector && !is_user_resized)
        {
            let scale = self.requested_scale.map(|scale| scale.min(get_max_scale(board.screen)));
            let (mut size, scale) =
                Layout::choose_initial_size(board.screen, max_size, unit, scale);
            if has_inspector {
                size.x = (size.x + INSPECTOR_WIDTH * unit).min(max_size.x).max(size.x);
            }
            self.backend.configure_window(size, &format!("Tiltcade - {}", board.title))?;
            self.geometry = Geometry { board_name: board.name, has_inspector, size, scale };
        }
        self.geometry.has_inspector = has_inspector;

        let (size, pixel_size) = (self.backend.size(), self.backend.query_pixel_size()?);
        let density = get_pixel_density(size, pixel_size);
        // Once the user has resized the window, the panel grows to fill it.
        let scale = (size == self.geometry.size).then_some(self.geometry.scale * density);
        let layout = Layout::new(board, pixel_size, unit * density, scale, has_inspector);
        if layout != *self.simulator.frame_buffer.layout() {
            self.simulator.frame_buffer = FrameBuffer::new(layout);
        }
        Ok(())
    }
}

/// Shows a [`Message`] in a window that has no run.
#[derive(Default)]
pub struct MessagePresenter {
    frame_buffer: Option<FrameBuffer>,
}

impl MessagePresenter {
    pub fn present_message(
        &mut self,
        backend: &mut impl WindowBackend,
        message: &Message,
    ) -> Result<()> {
        let pixel_size = backend.query_pixel_size()?;
        let unit = backend.unit() * get_pixel_density(backend.size(), pixel_size);
        // No board is drawn, so the choice of board has no effect.
        let layout = Layout::new(&F429_DISCO, pixel_size, unit, None, false);
        self.frame_buffer.take_if(|frame_buffer| *frame_buffer.layout() != layout);
        let frame_buffer = self.frame_buffer.get_or_insert_with(|| FrameBuffer::new(layout));
        let changed_areas = frame_buffer.update(view::draw_message_only(message, &layout), &[]);
        backend.present_frame(frame_buffer.bytes_mut(), pixel_size, &changed_areas)
    }
}

/// Returns the largest scale that may be requested for `screen`.
pub fn get_max_scale(screen: Screen) -> i32 {
    MAX_PANEL_SIDE / screen.width.max(screen.height)
}

/// Returns the number of pixels per point, rounded to the nearest integer.
fn get_pixel_density(size: Point, pixel_size: Point) -> i32 {
    ((pixel_size.x + size.x / 2) / size.x).max(1)
}
