//! The STM32 hobby watch.

use tiltcade_firmware::{
    Board,
    boards::watch::{Parts, Watch},
    drivers::oled::Controller,
    spec::WATCH,
    store::FlashStore,
};

use super::{peripherals::BoardPeripherals, setup::Setup};
use crate::chips::{
    FlashKind, Mpu6050, Oled, OledController, OnI2c, Orientation,
    hal::{I2c, Output, shared},
};

pub fn wire_board(setup: Setup<'_>) -> (BoardPeripherals, Box<dyn Board>) {
    let peripherals = BoardPeripherals::new(setup, FlashKind::STM32F1);
    let (model, controller) = match setup.variant {
        Some("sh1106") => (OledController::Sh1106, Controller::Sh1106),
        _ => (OledController::Ssd1306, Controller::Ssd1306),
    };
    let oled =
        Oled::new(&peripherals.context, &peripherals.panel_memory, model, Orientation::UPSIDE_DOWN);
    let motion = OnI2c::new(Mpu6050::new(&peripherals.context, peripherals.motion().mounting));
    let [power_hold, power_cut] = wire_power_latch(&peripherals);
    let pages = peripherals.pages::<{ WATCH.save.page_bytes as usize }>();
    let parts = Parts {
        oled: I2c::new(peripherals.panel_bus_counter(), vec![shared(oled)]),
        motion: I2c::new(peripherals.motion_bus_counter(), vec![shared(motion)]),
        keys: [0, 1, 2].map(|index| peripherals.key(index)),
        led: peripherals.led(),
        power_hold,
        power_cut,
        store: FlashStore::uncached(pages, 0..WATCH.save.bytes()),
    };
    let board = Watch::new(parts, controller, &mut peripherals.delay());
    (peripherals, Box::new(board))
}

/// The watch has power only while the first pin is high and the second is low.
fn wire_power_latch(peripherals: &BoardPeripherals) -> [Output; 2] {
    const LATCHED_LEVELS: [bool; 2] = [true, false];
    peripherals.is_switched_on.set(false);
    let levels = shared(LATCHED_LEVELS.map(|level| !level));
    [0, 1].map(|pin| {
        let is_switched_on = peripherals.is_switched_on.clone();
        Output::to(&levels, move |levels, level| {
            levels[pin] = level;
            is_switched_on.set(*levels == LATCHED_LEVELS);
        })
    })
}
