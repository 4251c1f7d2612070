//! The STM32F429 Discovery.

use tiltcade_firmware::{
    Board,
    boards::f429_disco::{F429Disco, Parts, REVISION_C_TOUCH, Revision},
    spec::F429_DISCO,
};

use super::{peripherals::BoardPeripherals, setup::Setup};
use crate::chips::{
    FlashKind, L3gd20, OnI2c, Orientation, Stmpe811, Tft, TftController, TftModule, TouchLayer,
    hal::{BusCounter, CachedFrameMemory, I2c, Output, Spi, shared},
};

/// ST's start-up code gives an upright picture. It flips both axes, and the source lines again.
const PANEL: TftModule = TftModule {
    controller: TftController::Ili9341,
    mounting: Orientation { flip_y: true, ..Orientation::IDENTITY },
    is_inverted: false,
    has_rgb_lines: true,
};

pub fn wire_board(setup: Setup<'_>) -> (BoardPeripherals, Box<dyn Board>) {
    let peripherals = BoardPeripherals::new(setup, FlashKind::STM32F4);
    let BoardPeripherals { context, panel_memory, .. } = &peripherals;
    let (revision, layer) = if setup.variant == Some("rev-c") {
        (Revision::C, TouchLayer::new(context, F429_DISCO.screen, REVISION_C_TOUCH))
    } else {
        (Revision::D, peripherals.touch_layer())
    };
    let panel = shared(Tft::new(context, panel_memory, PANEL));
    let gyro = L3gd20::new(context, setup.fitted.gyro, peripherals.motion().mounting);
    let parts = Parts {
        panel_dc: Output::to(&panel, Tft::set_data),
        // The panel's command interface shares the gyroscope's bus.
        panel_spi: Spi::new(BusCounter::for_panel(context, peripherals.motion().bus.hz()), panel),
        frame: CachedFrameMemory::new(context, panel_memory),
        gyro: Spi::new(peripherals.motion_bus_counter(), shared(gyro)),
        touch: I2c::new(
            peripherals.touch_bus_counter(),
            vec![shared(OnI2c::new(Stmpe811::new(layer)))],
        ),
        key: peripherals.key(0),
        led: peripherals.led(),
        store: peripherals.store::<{ F429_DISCO.save.page_bytes as usize }>(),
    };
    let board = F429Disco::new(parts, revision, &mut peripherals.delay());
    (peripherals, Box::new(board))
}
