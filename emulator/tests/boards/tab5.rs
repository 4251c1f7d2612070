//! The Tab5, whose panel type is detected through its touch controller.

use std::{cell::Cell, rc::Rc};

use tiltcade::{Color, Rect, prelude::RgbColor};
use tiltcade_emulator::{
    boards::{EmulatedBoard, Faults, Fitted, Setup},
    chips::{
        DsiController, DsiPanel, Expander, Flash, FlashKind, Framebuffer, I2cChip, MILLISECOND,
        OnI2c, Orientation, PanelMemory, Registers, SimulationContext, St712x, TouchLayer,
        hal::{BusCounter, Delay, Dsi, FlashPages, I2c, Output, Shared, shared},
    },
};
use tiltcade_firmware::{
    boards::tab5::{Parts, Tab5},
    bus::FrameMemory,
    drivers::dsi::Controller,
    spec::TAB5,
    store::FlashStore,
};

use crate::{SEED, panels::fill};

fn power_on(dsi: DsiController, flash: &[u8], no_touch_chip: bool) -> EmulatedBoard {
    let faults = Faults { no_touch_chip, ..Faults::default() };
    let fitted = Fitted { dsi, ..Fitted::default() };
    EmulatedBoard::new(Setup { flash, faults, fitted, ..Setup::new(&TAB5, SEED) })
}

#[test]
fn stored_panel_type_is_used_if_the_touch_controller_is_absent() {
    use DsiController::{Ili9881c, St7121, St7123};
    let mut flash = Vec::new();
    // One tablet, whose screen is replaced each time.
    for dsi in [Ili9881c, St7123, St7121, Ili9881c] {
        flash = power_on(dsi, &flash, false).flash();
        assert_eq!(power_on(dsi, &flash, false).counters().flash_writes, 0, "{dsi:?}");
        let mut board = power_on(dsi, &flash, true);
        fill(&mut board, Rect::new(0, 0, 1, 1), Color::RED);
        assert_eq!(board.pixels()[0], Color::RED, "{dsi:?}");
    }
}

/// Counts the backlight's off-to-on transitions during the first boot.
fn count_backlight_pulses(no_touch_chip: bool) -> u32 {
    let context = SimulationContext::new(SEED, Faults { no_touch_chip, ..Faults::default() });
    let (panel_memory, controller) = (PanelMemory::new(TAB5.screen), DsiController::St7121);
    let panel = DsiPanel::new(&context, &panel_memory, controller, Orientation::CLOCKWISE);
    let layer = TouchLayer::new(&context, TAB5.screen, TAB5.touch.unwrap().map);
    let mut touch = St712x::new(layer, controller);
    touch.set_reset(true);
    let touch: Shared<dyn I2cChip> = shared(OnI2c::new(touch));
    let flash = shared(Flash::new(&context, FlashKind::SERIAL, TAB5.save.bytes() as usize, &[]));
    let pages = FlashPages::<{ TAB5.save.page_bytes as usize }>(flash);
    let pulses = Rc::new(Cell::new(0));
    let counted = pulses.clone();
    Tab5::new(Parts {
        i2c: I2c::new(BusCounter::new(&context, 400_000), vec![touch]),
        dsi: Dsi::new(&context, &panel_memory, shared(panel)),
        backlight: Output::new(move |is_lit| counted.update(|count| count + u32::from(is_lit))),
        touch_int: Output::new(|_| {}),
        delay: Delay(context.clone()),
        store: FlashStore::new(pages, 0..TAB5.save.bytes()),
    });
    pulses.get()
}

#[test]
fn backlight_blinks_five_times_if_the_touch_controller_is_unresponsive() {
    assert_eq!([false, true].map(count_backlight_pulses), [1, 5 + 1]);
}

/// Whether a white frame is visible after these `(register, value)` writes to the reset expander.
fn is_lit_after_writes(model: DsiController, driver: Controller, writes: &[(u16, u8)]) -> bool {
    let (context, panel_memory) =
        (SimulationContext::new(SEED, Faults::default()), PanelMemory::new(TAB5.screen));
    let panel = shared(DsiPanel::new(&context, &panel_memory, model, Orientation::CLOCKWISE));
    let dsi = Dsi::new(&context, &panel_memory, panel.clone());
    let mut expander =
        Expander::new(0x43, move |pins| panel.borrow_mut().set_reset_from_expander(pins, 0x10));
    writes.iter().for_each(|&(register, value)| expander.set(register, value));
    context.advance_time(100 * MILLISECOND);
    let mut frame = driver.start(dsi, &mut Delay(context.clone()));
    let pixel_range = 0..720 * 1280;
    frame.span(pixel_range.clone()).fill(0xFFFF);
    frame.publish(pixel_range);
    let mut framebuffer = Framebuffer::new(TAB5.screen);
    framebuffer.refresh(&mut panel_memory.borrow_mut());
    framebuffer.pixels()[0] == Color::WHITE
}

#[test]
fn a_sitronix_panel_rejects_a_push_pull_reset() {
    let pull_up = [(0x0D, 0x10)];
    let push_pull = [(0x05, 0x10), (0x07, 0x00), (0x03, 0x10)];
    let push_pull_then_input = [&pull_up[..], &push_pull, &[(0x03, 0x00)]].concat();
    for (model, driver, accepts_push_pull) in [
        (DsiController::Ili9881c, Controller::Ili9881c, true),
        (DsiController::St7123, Controller::St7123, false),
        (DsiController::St7121, Controller::St7121, false),
    ] {
        let is_lit = [&[][..], &pull_up, &push_pull, &push_pull_then_input]
            .map(|writes| is_lit_after_writes(model, driver, writes));
        assert_eq!(is_lit, [false, true, accepts_push_pull, accepts_push_pull], "{model:?}");
    }
}
