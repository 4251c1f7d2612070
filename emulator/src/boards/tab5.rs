//! The M5Stack Tab5.

use tiltcade_firmware::{
    Board,
    boards::tab5::{Parts, Tab5},
    spec::TAB5,
};

use super::{peripherals::BoardPeripherals, setup::Setup};
use crate::chips::{
    Bmi270, DsiController, DsiPanel, Expander, FlashKind, Gt911, I2cChip, OnI2c, Orientation,
    St712x,
    hal::{Dsi, I2c, Output, Shared, shared},
};

const RESET_EXPANDER: u8 = 0x43;
const PANEL_RESET: u8 = 1 << 4;
const TOUCH_RESET: u8 = 1 << 5;
const POWER_EXPANDER: u8 = 0x44;
const POWER_OFF: u8 = 1 << 4;

pub fn wire_board(setup: Setup<'_>) -> (BoardPeripherals, Box<dyn Board>) {
    let peripherals = BoardPeripherals::new(setup, FlashKind::SERIAL);
    let BoardPeripherals { context, panel_memory, .. } = &peripherals;
    let panel =
        shared(DsiPanel::new(context, panel_memory, setup.fitted.dsi, Orientation::CLOCKWISE));
    let dsi = Dsi::new(context, panel_memory, panel.clone());

    let (touch, mut touch_reset, touch_int) = wire_touch_controller(&peripherals, setup.fitted.dsi);
    let resets = Expander::new(RESET_EXPANDER, move |pins| {
        panel.borrow_mut().set_reset_from_expander(pins, PANEL_RESET);
        touch_reset.set(pins.levels & TOUCH_RESET != 0);
    });
    let is_switched_on = peripherals.is_switched_on.clone();
    let power = Expander::new(POWER_EXPANDER, move |pins| {
        is_switched_on.update(|is_on| is_on && pins.levels & POWER_OFF == 0);
    });

    let motion = shared(OnI2c::new(Bmi270::new(context, peripherals.motion().mounting)));
    let chips = vec![touch, motion, shared(OnI2c::new(resets)), shared(OnI2c::new(power))];
    let board = Tab5::new(Parts {
        i2c: I2c::new(peripherals.touch_bus_counter(), chips),
        dsi,
        backlight: peripherals.backlight(),
        touch_int,
        delay: peripherals.delay(),
        store: peripherals.store::<{ TAB5.save.page_bytes as usize }>(),
    });
    (peripherals, Box::new(board))
}

/// Returns the touch controller that comes with `panel`, its reset pin and its INT pin.
fn wire_touch_controller(
    peripherals: &BoardPeripherals,
    panel: DsiController,
) -> (Shared<dyn I2cChip>, Output, Output) {
    if panel == DsiController::Ili9881c {
        let touch = shared(OnI2c::new(Gt911::new(peripherals.touch_layer())));
        let reset = Output::to(&touch, |touch, level| touch.chip.set_reset(level));
        let int = Output::to(&touch, |touch, level| touch.chip.set_interrupt(level));
        (touch, reset, int)
    } else {
        let touch = shared(OnI2c::new(St712x::new(peripherals.touch_layer(), panel)));
        let reset = Output::to(&touch, |touch, level| touch.chip.set_reset(level));
        (touch, reset, Output::new(|_| {}))
    }
}
