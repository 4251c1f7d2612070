//! The ILI9341 and the ST7789: 240 by 320 colour panels on SPI, a 16-bit bus or RGB lines.

use std::rc::Rc;

use tiltcade::{Point, Rect};

use super::{
    DisplayMode, Orientation, SharedPanelMemory, SimulationContext, SpiChip,
    dcs::{self, Dcs},
};

const MEMORY: Point = Point::new(240, 320);

const NO_OPERATION: u8 = 0x00;
const READ_ID: u8 = 0x04;
// The ILI9341's own commands.
const RGB_SIGNALS: u8 = 0xB0;
const DISPLAY_FUNCTION: u8 = 0xB6;
const READ_ID4: u8 = 0xD3;
const INTERFACE: u8 = 0xF6;
// The ST7789's own command.
const LCM_CONTROL: u8 = 0xC0;

/// In `RGB_SIGNALS`: set in both of the modes that take pixels from the RGB lines.
const RGB_MODE: u8 = 0x40;
// In the second parameter of `DISPLAY_FUNCTION`.
const GATE_SCAN: u8 = 0x40;
const SOURCE_SCAN: u8 = 0x20;
/// In the third parameter of `INTERFACE`: the RGB lines give the timing (DM) and the pixels (RM).
const FROM_RGB_LINES: u8 = 0x06;
/// In `LCM_CONTROL`: reverses the address mode's BGR bit. It is set after a reset.
const REVERSE_BGR: u8 = 0x20;
/// In `PIXEL_FORMAT`. After a reset pixels have 18 bits.
const SIXTEEN_BITS: u8 = 0x05;

/// The controller of a TFT panel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TftController {
    /// Ilitek ILI9341.
    #[default]
    Ili9341,
    /// Sitronix ST7789.
    St7789,
}

/// A controller and its LCD, as mounted on a board. The subpixel order is BGR.
#[derive(Clone, Copy, Debug)]
pub struct TftModule {
    /// The controller.
    pub controller: TftController,
    /// The transform from the controller's source and gate lines to screen coordinates.
    pub mounting: Orientation,
    /// Whether the LCD needs inversion on to show correct colours.
    pub is_inverted: bool,
    /// Whether the board sends pixels on the RGB interface, from the host's frame memory.
    pub has_rgb_lines: bool,
}

/// The state that a reset clears.
#[derive(Debug, Default)]
struct Settings {
    scan: Orientation,
    has_16_bits: bool,
    has_cleared_reverse_bgr: bool,
    has_rgb_signals: bool,
    follows_rgb_lines: bool,
    columns: Option<(i32, i32)>,
    pages: Option<(i32, i32)>,
}

/// A colour panel.
#[derive(Debug)]
pub struct Tft {
    context: Rc<SimulationContext>,
    panel_memory: SharedPanelMemory,
    module: TftModule,
    dcs: Dcs,
    settings: Settings,
    is_data: bool,
    command: u8,
    /// The parameters so far, or the first bytes of a pixel.
    pending: Vec<u8>,
    bytes_read: usize,
    cursor: Point,
}

impl Tft {
    /// Creates a panel in its power-on state.
    pub fn new(
        context: &Rc<SimulationContext>,
        panel_memory: &SharedPanelMemory,
        module: TftModule,
    ) -> Self {
        Self {
            context: context.clone(),
            panel_memory: panel_memory.clone(),
            module,
            dcs: Dcs::default(),
            settings: Settings::default(),
            is_data: false,
            command: NO_OPERATION,
            pending: Vec::new(),
            bytes_read: 0,
            cursor: Point::zero(),
        }
    }

    /// Sets the level of the active-low reset pin.
    pub fn set_reset(&mut self, level: bool) {
        self.dcs.set_reset(level, self.context.now());
        if !level {
            (self.settings, self.command) = (Settings::default(), NO_OPERATION);
            self.update_display_mode();
        }
    }

    /// Sets the level of the D/C pin, which distinguishes data from commands on SPI.
    pub fn set_data(&mut self, is_data: bool) {
        self.is_data = is_data;
    }

    /// Starts a command.
    pub fn command(&mut self, command: u8) {
        if self.context.faults().no_panel {
            self.panel_memory.borrow_mut().power_off();
            *self = Self::new(&self.context, &self.panel_memory, self.module);
            return;
        }
        self.command = if self.dcs.is_ready(self.context.now()) { command } else { NO_OPERATION };
        self.pending.clear();
        self.bytes_read = 0;
        self.execute_command();
    }

    /// Receives parameters or pixels from an 8-bit or serial bus.
    pub fn data(&mut self, mut bytes: &[u8]) {
        while let [byte, rest @ ..] = bytes {
            let is_at_pixel = self.is_writing_memory() && self.pending.is_empty();
            if is_at_pixel && self.settings.has_16_bits && !rest.is_empty() {
                let (pairs, odd) = bytes.as_chunks();
                self.write_pixels(pairs, u16::from_be_bytes);
                bytes = odd;
            } else {
                self.pending.push(*byte);
                self.execute_command();
                bytes = rest;
            }
        }
    }

    /// Receives parameters or pixels from a 16-bit bus. A parameter is a word's low byte.
    pub fn write_words(&mut self, words: &[u16]) {
        if self.is_writing_memory() && self.settings.has_16_bits {
            return self.write_pixels(words, u16::from);
        }
        for &word in words {
            let bytes = word.to_be_bytes();
            self.data(if self.is_writing_memory() { &bytes } else { &bytes[1..] });
        }
    }

    /// Returns the next response byte on a parallel bus. The first is a dummy byte.
    pub fn read(&mut self) -> u8 {
        let response = match (self.module.controller, self.command) {
            (TftController::Ili9341, READ_ID4) => [0x00, 0x00, 0x93, 0x41],
            (TftController::St7789, READ_ID) => [0x00, 0x85, 0x85, 0x52],
            _ => [0; 4],
        };
        self.bytes_read += 1;
        response.get(self.bytes_read - 1).copied().unwrap_or(0)
    }

    fn is_writing_memory(&self) -> bool {
        matches!(self.command, dcs::MEMORY_WRITE | dcs::MEMORY_WRITE_CONTINUE)
    }

    fn execute_command(&mut self) {
        let span = |[a, b, c, d]: [u8; 4]| {
            Some((u16::from_be_bytes([a, b]).into(), u16::from_be_bytes([c, d]).into()))
        };
        let is_ilitek = self.module.controller == TftController::Ili9341;
        match (self.command, &self.pending[..]) {
            (dcs::COLUMN_ADDRESS, &[a, b, c, d]) => self.settings.columns = span([a, b, c, d]),
            (dcs::PAGE_ADDRESS, &[a, b, c, d]) => self.settings.pages = span([a, b, c, d]),
            (dcs::COLUMN_ADDRESS | dcs::PAGE_ADDRESS, _) => {}
            (dcs::MEMORY_WRITE, []) => self.cursor = self.window().top_left(),
            _ if self.is_writing_memory() => self.assemble_pixel(),
            (command, parameters) => {
                self.dcs.execute_command(command, parameters, self.context.now());
                self.settings.execute_command(command, parameters, is_ilitek);
                self.update_display_mode();
            }
        }
    }

    fn assemble_pixel(&mut self) {
        let pixel = match self.pending[..] {
            [high, low] if self.settings.has_16_bits => u16::from_be_bytes([high, low]),
            [red, green, blue] => {
                u16::from(red >> 3) << 11 | u16::from(green >> 2) << 5 | u16::from(blue >> 3)
            }
            _ => return,
        };
        self.pending.clear();
        self.write_pixels(&[pixel], u16::from);
    }

    /// The transform from column and page addresses to screen coordinates.
    fn screen_transform(&self) -> Orientation {
        self.dcs.addressing().then(self.settings.scan).then(self.module.mounting)
    }

    fn update_display_mode(&self) {
        let mut mode = self.dcs.mode();
        let uses_rgb_lines = self.settings.follows_rgb_lines;
        let reverses_bgr = self.module.controller == TftController::St7789
            && !self.settings.has_cleared_reverse_bgr;
        mode = DisplayMode {
            is_on: mode.is_on && uses_rgb_lines == self.module.has_rgb_lines,
            is_inverted: mode.is_inverted != self.module.is_inverted,
            swaps_red_and_blue: mode.swaps_red_and_blue == reverses_bgr,
            ..mode
        };
        if self.module.has_rgb_lines {
            // With exchanged axes, the 240-pixel video lines do not match the panel.
            mode.is_on &= self.settings.has_rgb_signals && !self.dcs.addressing().swap;
            mode.view = Orientation { swap: self.module.mounting.swap, ..self.screen_transform() };
        }
        self.panel_memory.borrow_mut().set_mode(mode);
    }

    fn window(&self) -> Rect {
        let (left, right) = self.settings.columns.unwrap_or((0, MEMORY.x - 1));
        let (top, bottom) = self.settings.pages.unwrap_or((0, MEMORY.y - 1));
        Rect::new(left, top, right - left + 1, bottom - top + 1)
    }

    /// Writes `pixels` at the cursor, which wraps in the window. Pixels outside the memory are
    /// discarded.
    fn write_pixels<T: Copy>(&mut self, mut pixels: &[T], value: impl Fn(T) -> u16) {
        let (window, limit) = (self.window(), self.dcs.addressing().size(MEMORY));
        let visible = window.intersection(Rect::new(0, 0, limit.x, limit.y));
        if visible.is_empty() || !window.contains(self.cursor) || self.module.has_rgb_lines {
            return;
        }
        // The memory is in screen orientation, so a correct driver writes contiguous rows.
        let mut panel_memory = self.panel_memory.borrow_mut();
        let (screen_transform, size) = (self.screen_transform(), panel_memory.size());
        let memory = panel_memory.memory_mut(screen_transform.rect(visible, size));
        while !pixels.is_empty() {
            let run;
            (run, pixels) =
                pixels.split_at(pixels.len().min((window.right() - self.cursor.x) as usize));
            if visible.contains(self.cursor) {
                let (first, step) = screen_transform.get_index_and_stride(self.cursor, size);
                let visible_length = (visible.right() - self.cursor.x) as usize;
                for (index, &pixel) in run[..run.len().min(visible_length)].iter().enumerate() {
                    memory[first.wrapping_add_signed(step * index as isize)] = value(pixel);
                }
            }
            self.cursor.x += run.len() as i32;
            if self.cursor.x == window.right() {
                let row = (self.cursor.y + 1 - window.y) % window.height;
                self.cursor = Point::new(window.x, window.y + row);
            }
        }
    }
}

impl Settings {
    fn execute_command(&mut self, command: u8, parameters: &[u8], is_ilitek: bool) {
        match (command, parameters) {
            (dcs::SOFT_RESET, []) => *self = Self::default(),
            (dcs::PIXEL_FORMAT, &[format]) => self.has_16_bits = format & 0x07 == SIXTEEN_BITS,
            (LCM_CONTROL, &[bits]) if !is_ilitek => {
                self.has_cleared_reverse_bgr = bits & REVERSE_BGR == 0;
            }
            _ if !is_ilitek => {}
            (RGB_SIGNALS, &[signals]) => self.has_rgb_signals = signals & RGB_MODE != 0,
            (INTERFACE, &[_, _, source]) => {
                self.follows_rgb_lines = source & 0x0E == FROM_RGB_LINES
            }
            (DISPLAY_FUNCTION, &[_, scan]) => {
                self.scan.flip_x = scan & SOURCE_SCAN != 0;
                self.scan.flip_y = scan & GATE_SCAN != 0;
            }
            _ => {}
        }
    }
}

impl SpiChip for Tft {
    fn exchange(&mut self, byte: u8) -> u8 {
        self.receive(&[byte]);
        // Many modules leave SDO unconnected, so a driver cannot rely on it.
        super::UNDRIVEN
    }

    fn receive(&mut self, bytes: &[u8]) {
        if self.is_data {
            self.data(bytes);
        } else {
            bytes.iter().for_each(|&command| self.command(command));
        }
    }
}
