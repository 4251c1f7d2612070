//! The host side of the relay.

use std::io::Write;

use anyhow::Result;
use tiltcade::{Point, Rect};
use tiltcade_frontend::input::{Action, Bindings, Event, Tool};
use tiltcade_frontend::{Message, MessagePresenter, WindowBackend};

use super::protocol::{Call, Reply, get_row_ranges, write_line};
use crate::desktop::keyboard::load_bindings;
use crate::desktop::sdl::SdlBackend;

/// The window's size until a guest configures it. It fits a compiler's error message.
const INITIAL_SIZE: Point = Point::new(800, 560);

/// A window that successive guests share.
pub struct Host {
    backend: SdlBackend,
    bindings: Bindings,
    /// The events for the next reply.
    events: Vec<Event>,
    /// The last guest's frame, and its size.
    frame: (Vec<u8>, Point),
    /// `Some` while a message replaces the frame, because no guest is responding.
    message_presenter: Option<MessagePresenter>,
    /// A guest draws it over the board. Without a guest it is shown alone.
    pub message: Option<Message>,
}

impl Host {
    pub fn open() -> Result<Self> {
        let bindings = load_bindings()?;
        let mut backend = SdlBackend::open()?;
        backend.configure_window(
            (INITIAL_SIZE * backend.unit()).component_min(backend.max_size()),
            "Tiltcade",
        )?;
        backend.query_pixel_size()?;
        let frame = Default::default();
        Ok(Self {
            backend,
            bindings,
            events: Vec::new(),
            frame,
            message_presenter: None,
            message: None,
        })
    }

    /// Executes `call`, and writes any reply to `guest`.
    pub fn handle_call(&mut self, call: Call, bytes: &[u8], guest: &mut impl Write) -> Result<()> {
        match call {
            Call::Present { size, areas } => return self.apply_frame(size.into(), &areas, bytes),
            Call::Configure { size, title } => {
                self.backend.configure_window(size.into(), &title)?
            }
            Call::Poll => self.collect_events()?,
        }
        let reply = Reply {
            max_size: self.backend.max_size().into(),
            size: self.backend.size().into(),
            pixel_size: self.backend.query_pixel_size()?.into(),
            events: std::mem::take(&mut self.events),
            message: self.message.clone(),
        };
        // A terminated guest is detected at the end of its request stream.
        _ = write_line(guest, &reply);
        Ok(())
    }

    /// Queues a close event for the guest.
    pub fn close(&mut self) {
        self.events.push(Event::Close);
    }

    /// Keeps the window responsive while a guest is busy. Events are queued for that guest.
    pub fn wait_for_guest(&mut self) -> Result<()> {
        self.collect_events()?;
        match (&mut self.message_presenter, &mut self.frame) {
            (None, (bytes, size)) if !bytes.is_empty() => {
                self.backend.present_frame(bytes, *size, &[])
            }
            _ => Ok(()),
        }
    }

    /// Shows only `message`. Returns false once the window is closed.
    pub fn show_message_only(&mut self, message: &Message) -> Result<bool> {
        self.collect_events()?;
        self.message_presenter
            .get_or_insert_default()
            .present_message(&mut self.backend, message)?;

        let is_quit = |event: &Event| {
            matches!(event, Event::Close | Event::Press(_, Action::Use(Tool::Quit)))
        };
        let is_closed = self.events.iter().any(is_quit);
        // A slow guest must still receive the releases.
        self.events.retain(|event| matches!(event, Event::Release(_) | Event::FocusLost));
        Ok(!is_closed)
    }

    fn collect_events(&mut self) -> Result<()> {
        self.events.extend(self.backend.poll_events(&self.bindings)?);
        Ok(())
    }

    fn apply_frame(&mut self, size: Point, areas: &[[i32; 4]], mut bytes: &[u8]) -> Result<()> {
        let (frame, frame_size) = &mut self.frame;
        frame.resize(4 * (size.x * size.y) as usize, 0);
        *frame_size = size;
        let mut changed_areas: Vec<_> =
            areas.iter().map(|&[x, y, width, height]| Rect::new(x, y, width, height)).collect();
        for row in get_row_ranges(&changed_areas, size.x) {
            std::io::Read::read_exact(&mut bytes, &mut frame[row])?;
        }
        if self.message_presenter.take().is_some() {
            changed_areas = vec![Rect::new(0, 0, size.x, size.y)];
        }
        self.backend.present_frame(frame, size, &changed_areas)
    }
}
