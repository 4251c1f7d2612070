//! The SSD1306 and the SH1106: 128x64 monochrome OLED controllers on I2C.

use std::{ops::RangeInclusive, rc::Rc};

use tiltcade::Rect;

use super::{DisplayMode, I2cChip, Orientation, SharedPanelMemory, SimulationContext};

const ADDRESS: u8 = 0x3C;
const WIDTH: u8 = 128;
const LAST_PAGE: u8 = 7;

// The control byte.
const ONE_BYTE_ONLY: u8 = 0x80;
const IS_DATA: u8 = 0x40;

const ADDRESSING_MODE: u8 = 0x20;
const COLUMN_RANGE: u8 = 0x21;
const PAGE_RANGE: u8 = 0x22;
const CHARGE_PUMP: u8 = 0x8D;
const DC_DC: u8 = 0xAD;

/// The controller of an OLED panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OledController {
    /// Supports address windows. Its charge pump is off after a reset.
    Ssd1306,
    /// Supports page addressing only. The panel shows the middle 128 of its 132 columns.
    Sh1106,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Addressing {
    Horizontal,
    Vertical,
    Page,
}

/// A monochrome OLED panel.
#[derive(Debug)]
pub struct Oled {
    context: Rc<SimulationContext>,
    panel_memory: SharedPanelMemory,
    controller: OledController,
    mounting: Orientation,
    control: Option<u8>,
    command: Vec<u8>,
    mode: DisplayMode,
    has_voltage: bool,
    addressing: Addressing,
    columns: RangeInclusive<u8>,
    pages: RangeInclusive<u8>,
    column: u8,
    page: u8,
}

impl Oled {
    /// Creates a panel in its power-on state. `mounting` maps segments and commons to screen
    /// coordinates.
    pub fn new(
        context: &Rc<SimulationContext>,
        panel_memory: &SharedPanelMemory,
        controller: OledController,
        mounting: Orientation,
    ) -> Self {
        panel_memory.borrow_mut().power_off();
        Self {
            context: context.clone(),
            panel_memory: panel_memory.clone(),
            controller,
            mounting,
            control: None,
            command: Vec::new(),
            mode: DisplayMode::default(),
            has_voltage: controller == OledController::Sh1106,
            addressing: Addressing::Page,
            columns: 0..=WIDTH - 1,
            pages: 0..=LAST_PAGE,
            column: 0,
            page: 0,
        }
    }

    /// Returns 0 for an unsupported `command`, so that its parameters are decoded as commands.
    fn parameter_count(&self, command: u8) -> usize {
        match (self.controller, command) {
            (_, 0x81 | 0xA8 | 0xD3 | 0xD5 | 0xD9 | 0xDA | 0xDB)
            | (OledController::Sh1106, DC_DC)
            | (OledController::Ssd1306, ADDRESSING_MODE | CHARGE_PUMP) => 1,
            (OledController::Ssd1306, COLUMN_RANGE | PAGE_RANGE) => 2,
            _ => 0,
        }
    }

    fn execute_command(&mut self) {
        let is_paged = self.addressing == Addressing::Page;
        match self.command[..] {
            [low @ 0x00..=0x0F] if is_paged => self.column = self.column & 0xF0 | low,
            [high @ 0x10..=0x1F] if is_paged => self.column = self.column & 0x0F | high << 4,
            [page @ 0xB0..=0xB7] if is_paged => self.page = page & LAST_PAGE,
            [ADDRESSING_MODE, 0] => self.addressing = Addressing::Horizontal,
            [ADDRESSING_MODE, 1] => self.addressing = Addressing::Vertical,
            [ADDRESSING_MODE, 2] => self.addressing = Addressing::Page,
            [COLUMN_RANGE, first, last] if !is_paged => {
                (self.column, self.columns) = (first % WIDTH, first % WIDTH..=last % WIDTH);
            }
            [PAGE_RANGE, first, last] if !is_paged => {
                (self.page, self.pages) = (first & LAST_PAGE, first & LAST_PAGE..=last & LAST_PAGE);
            }
            [CHARGE_PUMP, setting] => self.has_voltage = setting & 0x04 != 0,
            [DC_DC, setting] => self.has_voltage = setting & 0x01 != 0,
            [remap @ (0xA0 | 0xA1)] => self.mode.view.flip_x = remap == 0xA1,
            [scan @ 0xC0..=0xCF] => self.mode.view.flip_y = scan >= 0xC8,
            [inverse @ (0xA6 | 0xA7)] => self.mode.is_inverted = inverse == 0xA7,
            [display @ (0xAE | 0xAF)] => self.mode.is_on = display == 0xAF,
            _ => {}
        }
        self.panel_memory.borrow_mut().set_mode(DisplayMode {
            is_on: self.mode.is_on && self.has_voltage,
            view: self.mode.view.then(self.mounting),
            ..self.mode
        });
    }

    fn write_data(&mut self, byte: u8) {
        let hidden_columns = if self.controller == OledController::Sh1106 { 2 } else { 0 };
        let (x, top) = (self.column.wrapping_sub(hidden_columns), 8 * self.page);
        if x < WIDTH {
            let mut panel_memory = self.panel_memory.borrow_mut();
            let memory = panel_memory.memory_mut(Rect::new(x.into(), top.into(), 1, 8));
            for bit in 0..8 {
                let index = usize::from(top + bit) * usize::from(WIDTH) + usize::from(x);
                memory[index] = if byte >> bit & 1 == 0 { 0 } else { u16::MAX };
            }
        }
        self.advance_address();
    }

    fn advance_address(&mut self) {
        let Self { column, columns, page, pages, .. } = self;
        match self.addressing {
            _ if self.controller == OledController::Sh1106 => *column = column.saturating_add(1),
            Addressing::Page => *column = column.wrapping_add(1) % WIDTH,
            Addressing::Horizontal => {
                _ = increment_wrapping(column, columns) && increment_wrapping(page, pages)
            }
            Addressing::Vertical => {
                _ = increment_wrapping(page, pages) && increment_wrapping(column, columns)
            }
        }
    }
}

/// Increments `pointer`, and returns whether it wrapped to the start of `range`.
fn increment_wrapping(pointer: &mut u8, range: &RangeInclusive<u8>) -> bool {
    let is_at_end = *pointer >= *range.end();
    *pointer = if is_at_end { *range.start() } else { *pointer + 1 };
    is_at_end
}

impl I2cChip for Oled {
    fn start(&mut self, address: u8) -> bool {
        if self.context.faults().no_panel {
            *self = Self::new(&self.context, &self.panel_memory, self.controller, self.mounting);
            return false;
        }
        self.control = None;
        address == ADDRESS
    }

    fn write(&mut self, byte: u8) {
        let Some(control) = self.control else {
            self.control = Some(byte);
            return;
        };
        if control & ONE_BYTE_ONLY != 0 {
            self.control = None;
        }
        if control & IS_DATA != 0 {
            return self.write_data(byte);
        }
        self.command.push(byte);
        if self.command.len() > self.parameter_count(self.command[0]) {
            self.execute_command();
            self.command.clear();
        }
    }

    /// The status byte. Only its "display off" bit is documented for both controllers.
    fn read(&mut self) -> u8 {
        if self.mode.is_on { 0x00 } else { 0x40 }
    }
}
