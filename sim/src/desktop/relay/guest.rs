//! The guest side of the relay.

use std::io::{stdin, stdout};

use anyhow::{Context, Result};

use tiltcade::{Point, Rect, Status};
use tiltcade_frontend::input::{Bindings, Event};
use tiltcade_frontend::{Presenter, RunControl, WindowBackend, WindowSettings};

use super::protocol::{Call, Reply, Request, get_row_ranges, read_line, send_request};
use crate::desktop::window::Window;
use crate::run::Run;

/// A back end that forwards each call to the host.
#[derive(Default)]
pub struct RelayBackend {
    /// The last reply, with all events that have not yet been polled.
    last_reply: Reply,
    has_lost_focus: bool,
}

impl Window<RelayBackend> {
    /// Shows `run` in the host's window. With the previous guest's `settings` the window keeps its
    /// geometry.
    pub(crate) fn connect_to_host(
        run: &Run,
        scale: Option<u32>,
        settings: Option<WindowSettings>,
    ) -> Result<Self> {
        let connect = || {
            let mut relay = RelayBackend::default();
            relay.call_host(Call::Poll).map(|()| relay)
        };
        Self::new(run, scale, settings, connect)
    }

    /// Calls [`run_paced_frame`](Self::run_paced_frame), with the host's message displayed.
    pub(crate) fn run_relayed_frame(&mut self, run: &mut Run) -> Result<bool> {
        let is_playing = run.session().program().status() == Status::Playing && !run.is_automated();
        let Presenter { backend, simulator, .. } = &mut self.presenter;
        simulator.message = backend.last_reply.message.clone();
        // Freezes the round while the user is in the editor.
        if std::mem::take(&mut backend.has_lost_focus) && is_playing {
            simulator.freeze_time();
        }
        self.run_paced_frame(run)
    }

    /// The settings to pass to the next guest.
    pub(crate) fn settings(&self) -> WindowSettings {
        self.presenter.settings()
    }
}

impl RelayBackend {
    fn call_host(&mut self, call: Call) -> Result<()> {
        send_request::<()>(&mut stdout().lock(), &Request::Call(call), &[])?;
        let mut reply: Reply =
            read_line(&mut stdin().lock()).context("the host process closed the connection")?;
        reply.events.splice(..0, self.last_reply.events.drain(..));
        self.last_reply = reply;
        Ok(())
    }
}

impl WindowBackend for RelayBackend {
    fn max_size(&self) -> Point {
        self.last_reply.max_size.into()
    }

    fn size(&self) -> Point {
        self.last_reply.size.into()
    }

    fn query_pixel_size(&mut self) -> Result<Point> {
        Ok(self.last_reply.pixel_size.into())
    }

    fn configure_window(&mut self, size: Point, title: &str) -> Result<()> {
        self.call_host(Call::Configure { size: size.into(), title: title.into() })
    }

    fn poll_events(&mut self, _: &Bindings) -> Result<Vec<Event>> {
        self.call_host(Call::Poll)?;
        self.has_lost_focus |= self.last_reply.events.contains(&Event::FocusLost);
        Ok(std::mem::take(&mut self.last_reply.events))
    }

    fn present_frame(
        &mut self,
        frame: &mut [u8],
        size: Point,
        changed_areas: &[Rect],
    ) -> Result<()> {
        let bytes = get_row_ranges(changed_areas, size.x)
            .map(|row| &frame[row])
            .collect::<Vec<_>>()
            .concat();
        let areas =
            changed_areas.iter().map(|area| [area.x, area.y, area.width, area.height]).collect();
        let request = Request::<()>::Call(Call::Present { size: size.into(), areas });
        Ok(send_request(&mut stdout().lock(), &request, &bytes)?)
    }
}
