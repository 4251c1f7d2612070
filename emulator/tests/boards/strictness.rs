//! The models reject what the chips reject, so that driver bugs are detected.

use std::rc::Rc;

use embedded_hal::i2c::I2c as _;
use tiltcade::{Color, Point, Screen, prelude::RgbColor};
use tiltcade_emulator::{
    World,
    chips::{
        hal::{BusCounter, I2c, shared},
        *,
    },
};
use tiltcade_firmware::{
    drivers::mpu6050,
    spec::{self, F429_DISCO, TAB5, WATCH},
};

use crate::SEED;

type Command<'a> = (u8, &'a [u8]);

fn create_context() -> Rc<SimulationContext> {
    SimulationContext::new(SEED, Faults::default())
}

fn read_pixels(panel_memory: &SharedPanelMemory, screen: Screen) -> Vec<Color> {
    let mut framebuffer = Framebuffer::new(screen);
    framebuffer.refresh(&mut panel_memory.borrow_mut());
    framebuffer.pixels().to_vec()
}

/// Returns the visible pixels after `commands` and a write of one red and one green pixel.
fn run_ili9341_commands(commands: &[Command<'_>]) -> Vec<Color> {
    run_tft_commands(TftController::Ili9341, commands)
}

fn run_tft_commands(controller: TftController, commands: &[Command<'_>]) -> Vec<Color> {
    let screen = Screen::color(240, 320);
    let panel_memory = PanelMemory::new(screen);
    let module = TftModule {
        controller,
        mounting: Orientation::IDENTITY,
        is_inverted: false,
        has_rgb_lines: false,
    };
    let mut panel = Tft::new(&create_context(), &panel_memory, module);
    for &(command, parameters) in commands.iter().chain(&[(0x2C, &[0xF8, 0, 0x07, 0xE0][..])]) {
        panel.command(command);
        // Single bytes, as a register-level bus model delivers them.
        parameters.chunks(1).for_each(|byte| panel.data(byte));
    }
    read_pixels(&panel_memory, screen)
}

#[test]
fn tft_requires_every_initialization_command() {
    let (wake, on): (Command, Command) = ((0x11, &[]), (0x29, &[]));
    let (sixteen_bits, bgr): (Command, Command) = ((0x3A, &[0x55]), (0x36, &[0x08]));
    let is_dark = |pixels: Vec<Color>| pixels.iter().all(|&pixel| pixel == Color::BLACK);

    assert_eq!(
        run_ili9341_commands(&[wake, on, sixteen_bits, bgr])[..2],
        [Color::RED, Color::GREEN]
    );
    assert!(is_dark(run_ili9341_commands(&[on, sixteen_bits, bgr])), "asleep");
    assert!(is_dark(run_ili9341_commands(&[wake, sixteen_bits, bgr])), "display off");
    assert!(is_dark(run_ili9341_commands(&[(0x01, &[]), wake, on])), "no pause after a reset");
    assert_eq!(run_ili9341_commands(&[wake, on, sixteen_bits])[0], Color::BLUE);
    assert_ne!(run_ili9341_commands(&[wake, on, bgr])[1], Color::GREEN, "18-bit pixels");
    assert_eq!(run_ili9341_commands(&[wake, on, sixteen_bits, bgr, (0x21, &[])])[0], Color::CYAN);
}

#[test]
fn st7789_inverts_the_bgr_bit_until_lcm_control_clears_it() {
    let first_pixel = |extra: &[Command<'_>]| {
        let commands = [&[(0x11, &[][..]), (0x29, &[]), (0x3A, &[0x55])], extra].concat();
        run_tft_commands(TftController::St7789, &commands)[0]
    };
    assert_eq!(first_pixel(&[]), Color::RED);
    assert_eq!(first_pixel(&[(0x36, &[0x08])]), Color::BLUE);
    assert_eq!(first_pixel(&[(0x36, &[0x08]), (0xC0, &[0x0C])]), Color::RED);
}

#[test]
fn tft_applies_address_mode_and_window() {
    let find_positions = |extra: &[Command<'_>]| {
        let pixels = run_ili9341_commands(
            &[&[(0x11, &[][..]), (0x29, &[]), (0x3A, &[0x55])], extra].concat(),
        );
        [Color::RED, Color::GREEN]
            .map(|color| pixels.iter().position(|&pixel| pixel == color).unwrap())
            .map(|index| (index % 240, index / 240))
    };
    assert_eq!(find_positions(&[(0x36, &[0x48])]), [(239, 0), (238, 0)]);
    assert_eq!(find_positions(&[(0x36, &[0x88])]), [(0, 319), (1, 319)]);
    assert_eq!(find_positions(&[(0x36, &[0x28])]), [(0, 0), (0, 1)]);
    assert_eq!(find_positions(&[(0x36, &[0x68])]), [(239, 0), (239, 1)]);
    assert_eq!(find_positions(&[(0x36, &[0x08]), (0xB6, &[0x0A, 0xA2])]), [(239, 0), (238, 0)]);
    let one_column = [(0x36, &[0x08][..]), (0x2A, &[0, 5, 0, 5]), (0x2B, &[1, 0, 1, 9])];
    assert_eq!(find_positions(&one_column), [(5, 256), (5, 257)]);
}

fn create_i2c_bus(context: &Rc<SimulationContext>, chip: impl I2cChip + 'static) -> I2c {
    I2c::new(BusCounter::new(context, 400_000), vec![shared(chip)])
}

fn read<const N: usize>(bus: &mut I2c, address: u8, register: &[u8]) -> [u8; N] {
    let mut bytes = [0; N];
    bus.write_read(address, register, &mut bytes).unwrap();
    bytes
}

#[test]
fn an_oled_needs_its_charge_pump_and_its_column_offset() {
    let first_pixels = |controller, commands: &[u8]| {
        let (context, panel_memory) = (create_context(), PanelMemory::new(WATCH.screen));
        let mut bus = create_i2c_bus(
            &context,
            Oled::new(&context, &panel_memory, controller, Orientation::IDENTITY),
        );
        bus.write(0x3C, &[&[0x00], commands].concat()).unwrap();
        bus.write(0x3C, &[0x40, 1, 0, 0, 1, 0, 0]).unwrap();
        read_pixels(&panel_memory, WATCH.screen)[..4]
            .iter()
            .map(|&p| u8::from(p == Color::WHITE))
            .collect()
    };
    let lit: [Vec<u8>; 4] = [
        first_pixels(OledController::Ssd1306, &[0x8D, 0x14, 0xAF]),
        first_pixels(OledController::Ssd1306, &[0xAF]),
        first_pixels(OledController::Ssd1306, &[0x8D, 0x14]),
        first_pixels(OledController::Sh1106, &[0xAF]),
    ];
    assert_eq!(lit, [[1, 0, 0, 1], [0; 4], [0; 4], [0, 1, 0, 0]]);
}

#[test]
fn dsi_panel_stays_off_after_another_controllers_initialization() {
    let is_lit = |controller| {
        let (context, panel_memory) = (create_context(), PanelMemory::new(TAB5.screen));
        let mut panel = DsiPanel::new(&context, &panel_memory, controller, Orientation::CLOCKWISE);
        panel.set_reset(true);
        context.advance_time(10 * MILLISECOND);
        for (command, parameters) in [(0x60, &[0x71, 0x23, 0xA2][..]), (0x11, &[]), (0x29, &[])] {
            panel.command(command, parameters);
        }
        let [horizontal, vertical] =
            [720, 1280].map(|active| spec::Scan { sync: 2, back: 8, active, front: 40 });
        panel.start_video(&spec::VideoTiming { pixel_hz: 70_000_000, horizontal, vertical }, 1000);
        read_pixels(&panel_memory, TAB5.screen).contains(&Color::WHITE)
    };
    let controllers = [DsiController::St7123, DsiController::St7121, DsiController::Ili9881c];
    assert_eq!(controllers.map(is_lit), [true, false, false]);
}

fn transfer<const N: usize>(chip: &mut impl SpiChip, bytes: [u8; N]) -> [u8; N] {
    chip.select();
    bytes.map(|byte| chip.exchange(byte))
}

#[test]
fn a_gyroscope_fills_its_fifo_only_once_it_is_powered_up() {
    const FIFO_SOURCE: u8 = 0x80 | 0x2F;
    let context = create_context();
    let mut gyro = L3gd20::new(&context, GyroPart::L3gd20, F429_DISCO.motion.unwrap().mounting);
    let mut world = World::default();
    let mut fifo_after = |gyro: &mut L3gd20, ticks| {
        let sources = (0..ticks).map(|_| {
            world.advance();
            world.pose.y += 100;
            context.set_world(world);
            transfer(gyro, [FIFO_SOURCE, 0])[1]
        });
        sources.last().unwrap()
    };
    transfer(&mut gyro, [0x24, 0x40]);
    transfer(&mut gyro, [0x2E, 0x40]);
    assert_eq!(fifo_after(&mut gyro, 12), 0x20, "empty");
    transfer(&mut gyro, [0x20, 0x0F]);
    assert_eq!(fifo_after(&mut gyro, 12), 19, "a fifth of a second at 95 Hz");
    assert_eq!(fifo_after(&mut gyro, 12), 0x5F, "overrun");

    // On the Discovery the X rate is positive while the bottom edge goes down.
    let [_, low, high] = transfer(&mut gyro, [0xC0 | 0x28, 0, 0]);
    assert!(i16::from_le_bytes([low, high]) > 4_000);
}

#[test]
fn mpu6050_outputs_zero_in_sleep_mode() {
    let context = create_context();
    let mut bus = create_i2c_bus(
        &context,
        OnI2c::new(Mpu6050::new(&context, WATCH.motion.unwrap().mounting)),
    );
    context.set_world(World::default());
    assert_eq!(read(&mut bus, 0x68, &[0x3B]), [0; 6]);
    assert!(bus.write(0x69, &[0x6B, 0]).is_err());
    bus.write(0x68, &[0x6B, 0]).unwrap();
    context.set_world(World::default());
    let z = i16::from_be_bytes(read(&mut bus, 0x68, &[0x3F]));
    assert!((14_500..18_300).contains(&z), "{z} for one gravity");
}

#[test]
fn mpu6050_driver_resets_a_range_left_by_other_firmware() {
    let context = create_context();
    let mut bus = create_i2c_bus(
        &context,
        OnI2c::new(Mpu6050::new(&context, WATCH.motion.unwrap().mounting)),
    );
    bus.write(0x68, &[0x1A, 0x06, 0x18, 0x18]).unwrap();
    assert_eq!(mpu6050::read(&mut bus), None);
    context.set_world(World::default());
    let [_, _, z] = mpu6050::read(&mut bus).unwrap();
    assert!((14_500..18_300).contains(&z), "{z} for one gravity");
}

#[test]
fn bmi270_rejects_an_invalid_configuration_file() {
    let context = create_context();
    let mut bus =
        create_i2c_bus(&context, OnI2c::new(Bmi270::new(&context, TAB5.motion.unwrap().mounting)));
    for bytes in [&[0x7C, 0][..], &[0x5E; 8193], &[0x59, 1], &[0x7D, 0x04]] {
        bus.write(0x68, bytes).unwrap();
        context.set_world(World::default());
    }
    assert_eq!(read(&mut bus, 0x68, &[0x21]), [2]);
    assert_eq!(read(&mut bus, 0x68, &[0x0C]), [0; 6]);
}

fn create_pressed_layer(context: &Rc<SimulationContext>, board: &spec::Spec) -> TouchLayer {
    context.set_world(World { finger: Some(Point::new(100, 100)), ..World::default() });
    TouchLayer::new(context, board.screen, board.touch.unwrap().map)
}

#[test]
fn stmpe811_detects_no_touch_until_its_clocks_are_enabled() {
    let context = create_context();
    let mut bus = create_i2c_bus(
        &context,
        OnI2c::new(Stmpe811::new(create_pressed_layer(&context, &F429_DISCO))),
    );
    bus.write(0x41, &[0x40, 0x01]).unwrap();
    assert_eq!(read(&mut bus, 0x41, &[0x40]), [0x01]);
    bus.write(0x41, &[0x04, 0x0C]).unwrap();
    assert_eq!(read(&mut bus, 0x41, &[0x40]), [0x81]);
}

#[test]
fn an_xpt2046_jitters() {
    let mut chip = Xpt2046::new(create_pressed_layer(&create_context(), &spec::F103_ELITE));
    let readings: Vec<_> = (0..50)
        .map(|_| transfer(&mut chip, [0xD0, 0, 0]))
        .map(|[_, high, low]| u16::from_be_bytes([high, low]) >> 3)
        .collect();
    let spread = readings.iter().max().unwrap() - readings.iter().min().unwrap();
    assert!((10..=42).contains(&spread), "{readings:?}");
}

#[test]
fn gt911_latches_its_address_at_reset_and_a_report_until_cleared() {
    const STATUS: [u8; 2] = [0x81, 0x4E];
    let context = create_context();
    let mut chip = Gt911::new(create_pressed_layer(&context, &TAB5));
    chip.set_reset(true);
    let mut bus = create_i2c_bus(&context, OnI2c::new(chip));
    assert!(bus.write(0x5D, &STATUS).is_err(), "still starting");
    context.advance_time(100 * MILLISECOND);
    assert!(bus.write(0x14, &STATUS).is_err());
    assert_eq!(read(&mut bus, 0x5D, &STATUS), [0x81]);
    context.set_world(World::default());
    assert_eq!(read(&mut bus, 0x5D, &STATUS), [0x81]);
    bus.write(0x5D, &[0x81, 0x4E, 0]).unwrap();
    context.set_world(World::default());
    assert_eq!(read(&mut bus, 0x5D, &STATUS), [0x80]);
}

#[test]
fn gt911_scans_only_after_int_is_low_for_the_wake_time() {
    let status_after = |low_time| {
        let context = create_context();
        let mut chip = Gt911::new(create_pressed_layer(&context, &TAB5));
        chip.set_interrupt(true);
        chip.set_reset(true);
        chip.set_interrupt(false);
        context.advance_time(low_time);
        chip.set_interrupt(true);
        context.advance_time(100 * MILLISECOND);
        read(&mut create_i2c_bus(&context, OnI2c::new(chip)), 0x14, &[0x81, 0x4E])
    };
    assert_eq!([10, 58].map(|millis| status_after(millis * MILLISECOND)), [[0], [0x81]]);
}

#[test]
fn flash_only_clears_bits() {
    let mut flash = Flash::new(&create_context(), FlashKind::SERIAL, 4, &[0x0F, 0xAA]);
    assert_eq!(flash.write(0, &[0xF5, 0xFF, 0x12, 0x34]), Ok(()));
    assert_eq!(flash.bytes(), [0x05, 0xAA, 0x12, 0x34]);
    assert_eq!(flash.erase(0..2), Ok(()));
    assert_eq!(flash.bytes(), [0xFF, 0xFF, 0x12, 0x34]);

    let mut flash = Flash::new(&create_context(), FlashKind::STM32F1, 4, &[0x0F]);
    assert_eq!(flash.write(0, &[0x01, 0x01]), Err(FlashError::NotErased));
    assert_eq!(flash.write(0, &[0, 0]), Ok(()));
}

#[test]
fn flash_operations_fail_after_a_power_cut() {
    let context =
        SimulationContext::new(SEED, Faults { power_cut_at: Some(2), ..Faults::default() });
    let mut flash = Flash::new(&context, FlashKind::SERIAL, 4, &[]);
    assert_eq!(flash.write(0, &[0; 4]), Err(FlashError::NoPower));
    assert_eq!(flash.erase(0..4), Err(FlashError::NoPower));
    assert!(matches!(flash.bytes(), [0, 0, 0x01..=0xFE, 0xFF]), "{:?}", flash.bytes());
}
