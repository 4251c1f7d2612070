//! The ALIENTEK Elite.

use tiltcade_firmware::{
    Board,
    boards::f103_elite::{F103Elite, Parts},
    drivers::soft_spi::SoftSpi,
    spec::F103_ELITE,
};

use super::{peripherals::BoardPeripherals, setup::Setup};
use crate::chips::{
    FlashKind, Orientation, Tft, TftController, TftModule, Xpt2046,
    hal::{Input, Output, Parallel, shared},
};

pub fn wire_board(setup: Setup<'_>) -> (BoardPeripherals, Box<dyn Board>) {
    let mut peripherals = BoardPeripherals::new(setup, FlashKind::STM32F1);
    let controller = setup.fitted.tft;
    // The vendor's code flips no axis on either, but reverses the ILI9341's source lines.
    let mounting = match controller {
        TftController::Ili9341 => Orientation::MIRRORED,
        TftController::St7789 => Orientation::IDENTITY,
    };
    let module = TftModule { controller, mounting, is_inverted: false, has_rgb_lines: false };
    let panel = Parallel::new(
        peripherals.panel_bus_counter(),
        Tft::new(&peripherals.context, &peripherals.panel_memory, module),
    );
    peripherals.parallel = Some(panel.clone());

    let (touch, bus_counter) =
        (shared(Xpt2046::new(peripherals.touch_layer())), peripherals.touch_bus_counter());
    let clock = Output::to(&touch, move |touch, level| {
        bus_counter.record_transfer(0, level.into());
        touch.set_clock(level);
    });
    let (input, select) =
        (Output::to(&touch, Xpt2046::set_input), Output::to(&touch, Xpt2046::set_select));
    let output = Input::new(move || touch.borrow().output_level());

    let parts = Parts {
        panel,
        backlight: peripherals.backlight(),
        touch: SoftSpi::new(clock, input, select, output, peripherals.delay()),
        keys: [0, 1, 2].map(|index| peripherals.key(index)),
        led: peripherals.led(),
        store: peripherals.store::<{ F103_ELITE.save.page_bytes as usize }>(),
    };
    let board = F103Elite::new(parts, &mut peripherals.delay());
    (peripherals, Box::new(board))
}
