//! The ILI9881C, ST7123 and ST7121: 720 by 1280 panels that show MIPI DSI video.

use std::rc::Rc;

use tiltcade::Point;
use tiltcade_firmware::spec::VideoTiming;

use super::{
    DisplayMode, ExpanderPins, Orientation, SharedPanelMemory, SimulationContext, dcs::Dcs,
};

pub(super) const DSI_RESOLUTION: Point = Point::new(720, 1280);

const LANES: u64 = 2;
const BITS_PER_PIXEL: u64 = 16;

// The ILI9881C's own commands.
const SELECT_PAGE: u8 = 0xFF;
const PAD_CONTROL: u8 = 0xB7;
const TWO_LANES: u8 = 0x03;
/// Unlocks a Sitronix controller's vendor commands. The parameters start with the part number.
const UNLOCK: u8 = 0x60;

/// The controller of a DSI panel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DsiController {
    /// Ilitek ILI9881C, paired with a GT911 touch controller.
    #[default]
    Ili9881c,
    /// Sitronix ST7123, with an integrated touch controller.
    St7123,
    /// Sitronix ST7121, with an integrated touch controller.
    St7121,
}

/// A DSI panel. Its pixels are in the host's frame memory.
#[derive(Debug)]
pub struct DsiPanel {
    context: Rc<SimulationContext>,
    panel_memory: SharedPanelMemory,
    controller: DsiController,
    mounting: Orientation,
    dcs: Dcs,
    page: u8,
    is_configured: bool,
    has_video: bool,
    had_overvoltage: bool,
}

impl DsiPanel {
    /// Creates a panel held in reset. `mounting` maps its columns and rows to screen coordinates.
    pub fn new(
        context: &Rc<SimulationContext>,
        panel_memory: &SharedPanelMemory,
        controller: DsiController,
        mounting: Orientation,
    ) -> Self {
        let mut panel = Self {
            context: context.clone(),
            panel_memory: panel_memory.clone(),
            controller,
            mounting,
            dcs: Dcs::default(),
            page: 0,
            is_configured: false,
            has_video: false,
            had_overvoltage: false,
        };
        panel.set_reset(false);
        panel
    }

    /// Sets the level of the active-low reset pin.
    pub fn set_reset(&mut self, level: bool) {
        self.dcs.set_reset(level, self.context.now());
        if !level {
            (self.page, self.is_configured) = (0, false);
        }
        self.update_display_mode();
    }

    /// Drives the reset pin from the expander pin in `pin_mask`.
    ///
    /// That input is a 1.8 V pin on the ST7121 and ST7123. Once it has been driven to 3.3 V, they
    /// stay dark. The ILI9881C accepts 3.3 V.
    pub fn set_reset_from_expander(&mut self, pins: ExpanderPins, pin_mask: u8) {
        self.had_overvoltage |=
            pins.driven_high & pin_mask != 0 && self.controller != DsiController::Ili9881c;
        self.set_reset(pins.levels & pin_mask != 0);
    }

    /// Executes `command` with its `parameters`.
    pub fn command(&mut self, command: u8, parameters: &[u8]) {
        use DsiController::{Ili9881c, St7121, St7123};
        match (self.controller, self.page, command, parameters) {
            _ if !self.dcs.is_ready(self.context.now()) => {}
            (Ili9881c, _, SELECT_PAGE, &[0x98, 0x81, page]) => self.page = page,
            (Ili9881c, 1, PAD_CONTROL, [TWO_LANES])
            | (St7123, _, UNLOCK, [0x71, 0x23, _])
            | (St7121, _, UNLOCK, [0x71, 0x21, _]) => self.is_configured = true,
            (_, 0, ..) => self.dcs.execute_command(command, parameters, self.context.now()),
            _ => {}
        }
        self.update_display_mode();
    }

    /// Starts video. It is displayed only if `timing` has the panel's resolution and its bit rate
    /// fits two lanes of `lane_mbps`.
    pub fn start_video(&mut self, timing: &VideoTiming, lane_mbps: u32) {
        let size = Point::new(timing.horizontal.active.into(), timing.vertical.active.into());
        let capacity = LANES * u64::from(lane_mbps) * 1_000_000;
        self.has_video =
            size == DSI_RESOLUTION && u64::from(timing.pixel_hz) * BITS_PER_PIXEL <= capacity;
        self.update_display_mode();
    }

    fn update_display_mode(&self) {
        let mode = self.dcs.mode();
        let is_on = mode.is_on && self.is_configured && self.has_video && !self.had_overvoltage;
        self.panel_memory.borrow_mut().set_mode(DisplayMode { is_on, view: self.mounting, ..mode });
    }
}
