//! An ESP32 or ESP32-C3 with an SPI panel module.

use tiltcade_firmware::{
    Board,
    boards::esp32::{Esp32, Parts},
    drivers::tft::Controller,
    spec::ESP32,
};

use super::{peripherals::BoardPeripherals, setup::Setup};
use crate::chips::{
    FlashKind, Orientation, Tft, TftController, TftModule, Xpt2046,
    hal::{Output, Spi, shared},
};

/// Upright as in TFT_eSPI's rotation 1, which exchanges the axes.
const ILI9341: TftModule = TftModule {
    controller: TftController::Ili9341,
    mounting: Orientation::TRANSPOSED,
    is_inverted: false,
    has_rgb_lines: false,
};
/// On this controller the same rotation also flips the columns.
const ST7789: TftModule = TftModule {
    controller: TftController::St7789,
    mounting: Orientation::ANTICLOCKWISE,
    ..ILI9341
};

pub fn wire_board(setup: Setup<'_>) -> (BoardPeripherals, Box<dyn Board>) {
    let peripherals = BoardPeripherals::new(setup, FlashKind::SERIAL);
    let is_cyd = matches!(setup.variant, Some("cyd" | "cyd-st7789"));
    let (module, controller) = match setup.variant {
        Some("cyd-st7789") => (ST7789, Controller::St7789),
        _ => (ILI9341, Controller::Ili9341),
    };
    let module = TftModule { is_inverted: setup.fitted.is_panel_inverted, ..module };
    let panel = shared(Tft::new(&peripherals.context, &peripherals.panel_memory, module));
    let parts = Parts {
        panel_dc: Output::to(&panel, Tft::set_data),
        panel_reset: (!is_cyd).then(|| Output::to(&panel, Tft::set_reset)),
        panel_spi: Spi::new(peripherals.panel_bus_counter(), panel),
        backlight: is_cyd.then(|| peripherals.backlight()),
        touch: Spi::new(
            peripherals.touch_bus_counter(),
            shared(Xpt2046::new(peripherals.touch_layer())),
        ),
        key: peripherals.key(0),
        store: peripherals.store::<{ ESP32.save.page_bytes as usize }>(),
    };
    let board = Esp32::new(setup.board, parts, controller, &mut peripherals.delay());
    (peripherals, Box::new(board))
}
