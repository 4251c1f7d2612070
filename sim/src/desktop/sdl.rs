//! The window, keyboard and mouse through SDL, and gamepads through gilrs.

use anyhow::{Error, Result, anyhow, bail};
use gilrs::Gilrs;
use sdl2::EventPump;
use sdl2::event::{Event as SdlEvent, WindowEvent};
use sdl2::keyboard::Mod;
use sdl2::mouse::MouseButton;
use sdl2::pixels::PixelFormatEnum;
use sdl2::surface::Surface;
use sdl2::video::{Window, WindowPos};
use tiltcade::{Point, Rect};
use tiltcade_frontend::input::{Action, Bindings, Control, Event, Gamepads, Source};
use tiltcade_frontend::{MIN_WINDOW_SIZE, WindowBackend};

use super::gamepad::convert_gamepad_event;

/// SDL falls back on these drivers when there is no display. They accept a window and show nothing.
pub const HEADLESS_VIDEO_DRIVERS: [&str; 3] = ["offscreen", "dummy", "evdev"];

/// The size allowed for the window manager's decorations.
const DECORATION_SIZE: Point = Point::new(0, 40);

/// A window of this process.
pub struct SdlBackend {
    window: Window,
    pump: EventPump,
    /// `None` if the platform has no gamepad support, which is not an error.
    gilrs: Option<Gilrs>,
    gamepads: Gamepads,
    /// The window's size in pixels at the last query.
    pixel_size: Point,
    is_exposed: bool,
    max_size: Point,
}

impl SdlBackend {
    /// Opens a window that is hidden until [`configure_window`](Self::configure_window).
    pub fn open() -> Result<Self> {
        Self::try_open().map_err(|cause| {
            anyhow!("cannot open a window: {cause}. Run it on a desktop (check DISPLAY), or add --headless")
        })
    }

    fn try_open() -> Result<Self> {
        for (hint, value) in [
            ("SDL_NO_SIGNAL_HANDLERS", "1"),
            ("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1"),
            ("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0"),
        ] {
            sdl2::hint::set(hint, value);
        }
        #[cfg(target_os = "linux")]
        super::xlib::install_error_handler();
        let sdl = sdl2::init().map_err(Error::msg)?;
        let video = sdl.video().map_err(Error::msg)?;
        let driver = video.current_video_driver();
        if HEADLESS_VIDEO_DRIVERS.contains(&driver) {
            bail!("there is no display, only SDL's {driver} driver");
        }
        // X11 can update part of a window. OpenGL would upload all of it for every frame.
        if driver == "x11" {
            sdl2::hint::set("SDL_FRAMEBUFFER_ACCELERATION", "0");
        }
        // An input method would consume the letter keys.
        video.text_input().stop();
        let bounds = video.display_usable_bounds(0).map_err(Error::msg)?;
        let max_size = Point::new(bounds.width() as i32, bounds.height() as i32) - DECORATION_SIZE;
        let mut builder = video.window("Tiltcade", 1, 1);
        let window = builder.hidden().position_centered().resizable().allow_highdpi().build()?;
        let pump = sdl.event_pump().map_err(Error::msg)?;
        let (gilrs, gamepads) = (Gilrs::new().ok(), Gamepads::default());
        Ok(Self {
            window,
            pump,
            gilrs,
            gamepads,
            pixel_size: Point::zero(),
            is_exposed: true,
            max_size,
        })
    }
}

impl WindowBackend for SdlBackend {
    fn max_size(&self) -> Point {
        self.max_size
    }

    fn size(&self) -> Point {
        let (width, height) = self.window.size();
        Point::new(width as i32, height as i32)
    }

    fn configure_window(&mut self, size: Point, title: &str) -> Result<()> {
        let center = Point::from(self.window.position()) + self.size() / 2;
        let min_size = MIN_WINDOW_SIZE.component_min(size);
        self.window.set_title(title)?;
        self.window.set_minimum_size(min_size.x as u32, min_size.y as u32)?;
        let display = self.window.display_index().unwrap_or(0);
        let bounds = self.window.subsystem().display_usable_bounds(display).map_err(Error::msg)?;
        let max_corner = Point::new(bounds.right(), bounds.bottom()) - size;
        let min_corner = Point::new(bounds.x, bounds.y) + DECORATION_SIZE;
        let corner = (center - size / 2).component_min(max_corner).component_max(min_corner);
        self.window.set_size(size.x as u32, size.y as u32)?;
        self.window.set_position(WindowPos::Positioned(corner.x), WindowPos::Positioned(corner.y));
        self.window.show();
        Ok(())
    }

    fn query_pixel_size(&mut self) -> Result<Point> {
        let (width, height) = self.window.surface(&self.pump).map_err(Error::msg)?.size();
        self.pixel_size = Point::new(width as i32, height as i32);
        Ok(self.pixel_size)
    }

    fn poll_events(&mut self, bindings: &Bindings) -> Result<Vec<Event>> {
        let (mut events, size) = (Vec::new(), self.size());
        for event in self.pump.poll_iter() {
            self.is_exposed |= matches!(event, SdlEvent::Window { .. });
            events.extend(translate_event(&event, bindings, size, self.pixel_size));
        }
        #[cfg(target_os = "linux")]
        events.extend(super::xlib::is_window_destroyed().then_some(Event::Close));
        while let Some(event) = self.gilrs.as_mut().and_then(Gilrs::next_event) {
            if let Some(converted) = convert_gamepad_event(event.event) {
                self.gamepads.translate_event(event.id.into(), converted, &mut events);
            }
        }
        Ok(events)
    }

    fn present_frame(
        &mut self,
        frame: &mut [u8],
        size: Point,
        changed_areas: &[Rect],
    ) -> Result<()> {
        let full_area = [Rect::new(0, 0, size.x, size.y)];
        let areas = if std::mem::take(&mut self.is_exposed) { &full_area } else { changed_areas };
        if areas.is_empty() {
            return Ok(());
        }
        let to_sdl = |area: &Rect| {
            sdl2::rect::Rect::new(area.x, area.y, area.width as u32, area.height as u32)
        };
        let areas: Vec<_> = areas.iter().map(to_sdl).collect();
        let (width, height) = (size.x as u32, size.y as u32);
        let mut blit_areas = || {
            let source =
                Surface::from_data(frame, width, height, 4 * width, PixelFormatEnum::RGB888)?;
            let mut surface = self.window.surface(&self.pump)?;
            for &area in &areas {
                source.blit(area, &mut surface, area)?;
            }
            surface.update_window_rects(&areas)
        };
        blit_areas()
            .map_err(|cause| anyhow!("cannot draw in the window: {cause}. --headless needs none"))
    }
}

/// SDL reports positions in points, which this scales by `pixel_size` / `size`.
fn translate_event(
    event: &SdlEvent,
    bindings: &Bindings,
    size: Point,
    pixel_size: Point,
) -> Option<Event> {
    let to_pixels = |x, y| Point::new(x, y).component_mul(pixel_size).component_div(size);
    let shortcuts = Mod::LALTMOD | Mod::RALTMOD | Mod::LGUIMOD | Mod::RGUIMOD;
    Some(match *event {
        SdlEvent::KeyDown { scancode: Some(key), keymod, repeat: false, .. } => {
            // Shortcuts such as Alt+F4 belong to the window manager.
            let is_handled = |action: &Action| {
                matches!(action, Action::Play(_)) || !keymod.intersects(shortcuts)
            };
            Event::Press(
                Source::Keyboard(key as i32),
                bindings.find_action(key.name()).filter(is_handled)?,
            )
        }
        SdlEvent::KeyUp { scancode: Some(key), .. } => Event::Release(Source::Keyboard(key as i32)),
        SdlEvent::MouseMotion { x, y, .. } => Event::PointerAt(to_pixels(x, y)),
        SdlEvent::MouseButtonDown { mouse_btn: MouseButton::Left, x, y, .. } => {
            Event::Click(to_pixels(x, y))
        }
        SdlEvent::MouseButtonUp { mouse_btn: MouseButton::Left, .. } => {
            Event::Release(Source::Mouse)
        }
        SdlEvent::MouseButtonDown { mouse_btn: MouseButton::Right, .. } => {
            Event::Press(Source::RightMouse, Action::Play(Control::Pause))
        }
        SdlEvent::Window { win_event: WindowEvent::Leave, .. } => Event::PointerLeft,
        SdlEvent::Window { win_event: WindowEvent::FocusLost, .. } => Event::FocusLost,
        SdlEvent::Quit { .. } => Event::Close,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use sdl2::keyboard::{Keycode, Scancode};
    use tiltcade::Direction;

    use super::*;

    fn translate_at_high_density(event: &SdlEvent) -> Option<Event> {
        translate_event(event, &Bindings::default(), Point::new(800, 600), Point::new(1200, 900))
    }

    fn translate_key_down(
        position: Scancode,
        letter: Keycode,
        keymod: Mod,
        repeat: bool,
    ) -> Option<Event> {
        let (scancode, keycode) = (Some(position), Some(letter));
        translate_at_high_density(&SdlEvent::KeyDown {
            timestamp: 0,
            window_id: 0,
            keycode,
            scancode,
            keymod,
            repeat,
        })
    }

    #[test]
    fn bindings_follow_key_position_on_a_french_layout() {
        let up = Action::Play(Control::Arrow(Direction::Up));
        let pressed = translate_key_down(Scancode::W, Keycode::Z, Mod::NOMOD, false);
        assert_eq!(pressed, Some(Event::Press(Source::Keyboard(Scancode::W as i32), up)));
    }

    #[test]
    fn key_repeats_and_window_manager_shortcuts_are_ignored() {
        assert_eq!(translate_key_down(Scancode::Space, Keycode::Space, Mod::NOMOD, true), None);
        assert_eq!(translate_key_down(Scancode::F4, Keycode::F4, Mod::LALTMOD, false), None);
    }

    #[test]
    fn a_click_is_scaled_from_points_to_pixels() {
        let mouse_btn = MouseButton::Left;
        let click = SdlEvent::MouseButtonDown {
            timestamp: 0,
            window_id: 0,
            which: 0,
            mouse_btn,
            clicks: 1,
            x: 400,
            y: 100,
        };
        assert_eq!(translate_at_high_density(&click), Some(Event::Click(Point::new(600, 150))));
    }
}
