//! A panel's pixel memory and display mode.

use std::{cell::RefCell, mem, rc::Rc};

use tiltcade::{Point, Rect, Screen};

use super::Orientation;

/// The controller settings that map panel memory to visible pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DisplayMode {
    /// Whether the display is on.
    pub is_on: bool,
    /// Whether colours are inverted.
    pub is_inverted: bool,
    /// Whether the red and blue channels are swapped.
    pub swaps_red_and_blue: bool,
    /// The transform from memory coordinates to screen coordinates.
    pub view: Orientation,
}

/// Panel memory that the controller model and the board share.
pub type SharedPanelMemory = Rc<RefCell<PanelMemory>>;

/// The stored pixels of a panel. A [`Framebuffer`](super::Framebuffer) holds the visible result.
#[derive(Debug)]
pub struct PanelMemory {
    screen: Screen,
    pub(super) memory: Vec<u16>,
    mode: DisplayMode,
    is_backlight_on: bool,
    /// The areas written since the last framebuffer refresh, in memory coordinates.
    pub(super) dirty_areas: Vec<Rect>,
}

impl PanelMemory {
    /// Creates a panel that is off. Its memory holds a stripe pattern, which represents undefined
    /// power-on contents.
    pub fn new(screen: Screen) -> SharedPanelMemory {
        let memory = vec![0; (screen.width * screen.height) as usize];
        let mut panel_memory = Self {
            screen,
            memory,
            mode: DisplayMode::default(),
            is_backlight_on: true,
            dirty_areas: Vec::new(),
        };
        panel_memory.fill_undefined_pattern();
        Rc::new(RefCell::new(panel_memory))
    }

    /// Turns the display off and invalidates the memory contents.
    pub fn power_off(&mut self) {
        if self.mode.is_on {
            self.set_mode(DisplayMode { is_on: false, ..self.mode });
            self.fill_undefined_pattern();
        }
    }

    /// The screen's width and height.
    pub fn size(&self) -> Point {
        Point::new(self.screen.width, self.screen.height)
    }

    /// The memory's width and height.
    pub fn memory_size(&self) -> Point {
        self.mode.view.size(self.size())
    }

    /// Switches the backlight.
    pub fn set_backlight(&mut self, is_backlight_on: bool) {
        if mem::replace(&mut self.is_backlight_on, is_backlight_on) != is_backlight_on {
            self.mark_all_dirty();
        }
    }

    /// Sets the display mode.
    pub fn set_mode(&mut self, mode: DisplayMode) {
        if mem::replace(&mut self.mode, mode) != mode {
            self.mark_all_dirty();
        }
    }

    /// Marks `area` dirty, and returns the whole memory as row-major RGB565. The caller must write
    /// only within `area`.
    pub fn memory_mut(&mut self, area: Rect) -> &mut [u16] {
        match self.dirty_areas.last_mut() {
            Some(last) if *last == area => {}
            Some(last) if is_adjacent(*last, area) || is_adjacent(area, *last) => {
                *last = last.union(area)
            }
            _ => self.dirty_areas.push(area),
        }
        &mut self.memory
    }

    pub(super) fn mode(&self) -> DisplayMode {
        DisplayMode { is_on: self.mode.is_on && self.is_backlight_on, ..self.mode }
    }

    fn fill_undefined_pattern(&mut self) {
        const STRIPE: [u16; 7] = [u16::MAX, u16::MAX, u16::MAX, 0, 0, 0, 0];
        self.memory.as_chunks_mut().0.fill(STRIPE);
    }

    fn mark_all_dirty(&mut self) {
        let size = self.memory_size();
        self.dirty_areas = vec![Rect::new(0, 0, size.x, size.y)];
    }
}

/// Whether `next` adjoins the bottom or right edge of `last`, so that their union is a rectangle.
fn is_adjacent(last: Rect, next: Rect) -> bool {
    next == Rect { y: last.bottom(), height: next.height, ..last }
        || next == Rect { x: last.right(), width: next.width, ..last }
}
