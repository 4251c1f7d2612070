//! The output path: panel driver, controller model, visible pixels.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use tiltcade::{
    Color, Rect, board::Patch, embedded_graphics::pixelcolor::raw::RawU16, is_lit,
    prelude::RgbColor,
};
use tiltcade_emulator::boards::{Counters, EmulatedBoard, Faults, Fitted, Setup};
use tiltcade_firmware::{Board, spec};

use crate::{Fixture, SEED, list_board_setups};

/// Sends one frame, and returns the change of the counters.
fn send_frame(board: &mut EmulatedBoard, patches: &[(Rect, &[Color])]) -> Counters {
    let before = board.counters();
    for &(area, pixels) in patches {
        board.panel().write(Patch { area, pixels, stride: area.width as usize });
    }
    board.panel().finish();
    board.refresh();
    board.counters() - before
}

pub fn fill(board: &mut EmulatedBoard, area: Rect, color: Color) -> Counters {
    send_frame(board, &[(area, &vec![color; (area.width * area.height) as usize])])
}

fn create_black_board(spec: &'static spec::Spec) -> EmulatedBoard {
    let mut board = EmulatedBoard::new(Setup::new(spec, SEED));
    fill(&mut board, spec.screen.area(), Color::BLACK);
    board.take_written();
    board
}

#[test]
fn every_board_displays_random_patches_exactly() {
    for setup in list_board_setups() {
        let Fixture { name, mut board, .. } = Fixture::new(setup);
        let screen = setup.board.screen;
        let mut random = Xoshiro256PlusPlus::seed_from_u64(SEED);
        let mut expected = board.pixels().to_vec();
        // A copy that is updated from the written rectangles alone, as a window's texture is.
        let mut copy = expected.clone();
        let mut area = screen.area();
        for frame in 0..20 {
            let pixels: Vec<Color> = (0..area.width * area.height)
                .map(|_| RawU16::new(random.random()).into())
                .collect();
            for (index, &color) in list_pixel_indices(area, screen.width).zip(&pixels) {
                let mono = if is_lit(color) { Color::WHITE } else { Color::BLACK };
                expected[index] = if screen.is_mono { mono } else { color };
            }
            send_frame(&mut board, &[(area, &pixels)]);
            assert!(board.pixels() == expected, "{name}: frame {frame}, {area:?}");

            for written in board.take_written() {
                list_pixel_indices(written, screen.width)
                    .for_each(|index| copy[index] = expected[index]);
            }
            assert!(copy == expected, "{name}: frame {frame} changed pixels that it did not list");

            let (x, y) =
                (random.random_range(0..screen.width), random.random_range(0..screen.height));
            area = Rect::new(x, y, random.random_range(1..90), random.random_range(1..90))
                .intersection(screen.area());
        }
    }
}

fn list_pixel_indices(area: Rect, width: i32) -> impl Iterator<Item = usize> {
    (area.y..area.bottom())
        .flat_map(move |y| (area.x..area.right()).map(move |x| (y * width + x) as usize))
}

#[test]
fn floor_bytes_count_the_changed_pixels() {
    for spec in spec::ALL.into_iter().filter(|spec| !spec.screen.is_mono) {
        let mut board = create_black_board(spec);
        let square = Rect::new(10, 20, 4, 4);
        assert_eq!(fill(&mut board, square, Color::RED).floor_bytes, 32, "{}", spec.name);
        assert_eq!(board.take_written(), [square], "{}", spec.name);
        assert_eq!(fill(&mut board, square.moved(1, 0), Color::RED).floor_bytes, 8);

        let change_and_revert = [(square, &[Color::BLUE; 16][..]), (square, &[Color::RED; 16])];
        let cost = send_frame(&mut board, &change_and_revert);
        assert!(cost.floor_bytes == 0 && cost.panel_bytes >= 64, "{}: {cost:?}", spec.name);
    }
}

#[test]
fn oled_floor_bytes_count_eight_pixel_columns() {
    let mut board = create_black_board(&spec::WATCH);
    assert_eq!(fill(&mut board, Rect::new(5, 1, 3, 6), Color::WHITE).floor_bytes, 3);
    assert_eq!(fill(&mut board, Rect::new(50, 7, 3, 2), Color::WHITE).floor_bytes, 6);
}

#[test]
fn full_frame_time_matches_the_bus_clock() {
    // 153,600 bytes at 40 MHz; 76,800 words at 14.4 MHz; 1,024 bytes of 9 clocks at 400 kHz.
    let min_micros_by_board =
        [(&spec::ESP32, 30_720), (&spec::F103_ELITE, 5_333), (&spec::WATCH, 23_040)];
    for (spec, min_micros) in min_micros_by_board {
        let micros =
            fill(&mut create_black_board(spec), spec.screen.area(), Color::WHITE).bus_nanos / 1000;
        assert!((min_micros..min_micros * 11 / 10).contains(&micros), "{}: {micros} us", spec.name);
    }
}

#[test]
fn led_state_matches_set_led() {
    for spec in spec::ALL {
        let mut board = EmulatedBoard::new(Setup::new(spec, SEED));
        board.set_led(true);
        assert_eq!(board.is_led_lit(), spec.led.is_some(), "{}", spec.name);
        board.set_led(false);
        assert!(!board.is_led_lit(), "{}", spec.name);
    }
}

#[test]
fn switch_off_blanks_the_panel() {
    for spec in spec::ALL {
        let mut board = EmulatedBoard::new(Setup::new(spec, SEED));
        fill(&mut board, spec.screen.area(), Color::WHITE);
        assert!(board.is_powered(), "{}", spec.name);
        board.switch_off();
        board.refresh();
        assert_eq!(board.is_powered(), !spec.can_switch_off, "{}", spec.name);
        assert_eq!(board.pixels()[0] == Color::BLACK, spec.can_switch_off, "{}", spec.name);
    }
}

#[test]
fn inverted_panel_shows_complementary_colours() {
    let fitted = Fitted { is_panel_inverted: true, ..Fitted::default() };
    let mut board = EmulatedBoard::new(Setup { fitted, ..Setup::new(&spec::ESP32, SEED) });
    fill(&mut board, Rect::new(0, 0, 1, 1), Color::RED);
    assert_eq!(board.pixels()[0], Color::CYAN);
}

#[test]
fn missing_panel_is_detected_on_buses_with_readback() {
    let faults = Faults { no_panel: true, ..Faults::default() };
    for (spec, has_readback) in
        [(&spec::WATCH, true), (&spec::F103_ELITE, true), (&spec::ESP32, false)]
    {
        assert!(!create_black_board(spec).is_panel_unresponsive(), "{}", spec.name);
        let mut board = EmulatedBoard::new(Setup { faults, ..Setup::new(spec, SEED) });
        fill(&mut board, spec.screen.area(), Color::WHITE);
        assert_eq!(board.is_panel_unresponsive(), has_readback, "{}", spec.name);
        assert!(!board.pixels().contains(&Color::WHITE), "{}", spec.name);
    }
}

#[test]
fn reconnected_oled_is_redrawn() {
    for setup in list_board_setups().filter(|setup| setup.board == &spec::WATCH) {
        let mut fixture = Fixture::new(setup);
        fill(&mut fixture.board, Rect::new(3, 3, 20, 20), Color::WHITE);
        let framebuffer = fixture.board.pixels().to_vec();
        for no_panel in [true, false] {
            fixture.board.set_faults(Faults { no_panel, ..Faults::default() });
            fixture.tick();
            fixture.board.refresh();
            assert_eq!(fixture.board.is_panel_unresponsive(), no_panel, "{}", fixture.name);
            assert_eq!(fixture.board.pixels() != framebuffer, no_panel, "{}", fixture.name);
        }
    }
}
