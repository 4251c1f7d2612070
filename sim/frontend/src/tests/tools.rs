//! Time controls, panics and painting.

use tiltcade::prelude::{Canvas, Controls, Game, Info, Input, Round};
use tiltcade_emulator::picture::channels;
use tiltcade_firmware::spec::ALL;

use super::*;
use crate::paint::FrameBuffer;
use crate::{Message, view};

#[derive(Clone, Debug)]
struct PanickingGame;

impl Game for PanickingGame {
    const INFO: Info = Info::new("brittle", Controls::Action);

    fn new(_: &mut Round) -> Self {
        Self
    }

    fn update(&mut self, input: &Input, round: &mut Round) {
        round.log(format_args!("still fine"));
        assert!(!input.next.is_pressed(), "not that key");
    }

    fn draw(&self, _: &mut Canvas, _: &Round) {}

    fn report(&self, _: &mut dyn tiltcade::Report, _: &Round) {
        panic!("no state");
    }
}

fn is_text_shown(harness: &Harness, text: &str) -> bool {
    format!("{:?}", view::draw(&harness.simulator, &harness.run)).contains(text)
}

#[test]
fn time_freezes_steps_slows_and_rewinds() {
    let harness = &mut Harness::new("dino", "watch");
    let ticks = |harness: &mut Harness| harness.session().ticks();
    assert_eq!(ticks(harness.wait_periods(98).tap_keys(&[TestKey::F5]).wait_periods(10)), 100);
    assert_eq!(ticks(harness.tap_keys(&[TestKey::F6, TestKey::F6]).wait_periods(10)), 102);
    assert_eq!(ticks(harness.hold_key(TestKey::F8).wait_periods(6).release_key(TestKey::F8)), 101);
    assert_eq!(
        ticks(harness.tap_keys(&[TestKey::F5, TestKey::F7, TestKey::F7]).wait_periods(40)),
        111
    );
    assert_eq!(
        ticks(harness.tap_keys(&[TestKey::F7, TestKey::F7]).hold_key(TestKey::F8).wait_periods(16)),
        71
    );
    assert_eq!(ticks(harness.wait_periods(100).release_key(TestKey::F8).wait_periods(9)), 10);
}

#[test]
fn time_stops_while_the_help_is_open() {
    let harness = &mut Harness::new("dino", "watch");
    assert_eq!(harness.tap_keys(&[TestKey::F1]).wait_periods(10).session().ticks(), 2);
    assert!(is_text_shown(harness, "Hold to rewind"));
    assert_eq!(harness.tap_keys(&[TestKey::Escape]).wait_periods(10).status(), Status::Ready);
    assert_eq!(harness.session().ticks(), 12);
}

#[test]
fn a_panic_shows_its_source_location_until_a_rewind() {
    let harness = &mut Harness::with_library::<PanickingGame>("", "watch");
    harness
        .tap_keys(&[TestKey::F2, TestKey::Space])
        .wait_periods(30)
        .tap_keys(&[TestKey::B])
        .wait_periods(5);
    assert!(is_text_shown(harness, "not that key") && is_text_shown(harness, "tools.rs:"));
    assert!(
        is_text_shown(harness, "still fine") && is_text_shown(harness, "CPU time is not modelled")
    );
    assert!(is_text_shown(harness, "report crashed"));
    harness.tap_keys(&[TestKey::F8]).wait_periods(30);
    assert!(!is_text_shown(harness, "not that key") && harness.status() == Status::Playing);
}

#[test]
fn the_board_key_cycles_through_all_boards() {
    let harness = &mut Harness::new("flappy", ALL[5].name);
    for board in ALL {
        harness.tap_keys(&[TestKey::F4]).wait_periods(2);
        assert_eq!((harness.game(), harness.session().board().name), ("flappy", board.name));
    }
}

#[test]
fn a_static_frame_repaints_only_the_status_bar() {
    let harness = &mut Harness::new("maze", "f429-disco");
    harness.wait_periods(5).repaint();
    let status_bar_area = harness.layout().status_bar().inset(-16);
    let painted = harness.wait_periods(5).repaint();
    assert!(painted.iter().all(|&area| status_bar_area.intersection(area) == area), "{painted:?}");
}

#[test]
fn incremental_painting_equals_a_full_repaint() {
    let keys = [
        TestKey::Return,
        TestKey::Space,
        TestKey::F3,
        TestKey::Right,
        TestKey::F8,
        TestKey::F3,
        TestKey::Escape,
        TestKey::Down,
        TestKey::F1,
        TestKey::F1,
    ];
    for (board, size, unit) in
        [("esp32", (1300, 990), 2), ("watch", (1000, 500), 1), ("tab5", (1203, 601), 1)]
    {
        let harness = &mut Harness::new("flappy", board);
        let layout = Layout::new(harness.session().board(), size.into(), unit, None, unit == 1);
        (harness.simulator.frame_buffer, harness.simulator.has_inspector) =
            (FrameBuffer::new(layout), unit == 1);
        for key in keys {
            let body = "a long line\t".repeat(99);
            harness.simulator.message =
                (key == TestKey::Space).then(|| Message { body, ..Message::default() });
            harness.tap_keys(&[key]).wait_periods(7).repaint();
            let mut expected = FrameBuffer::new(layout);
            expected
                .update(view::draw(&harness.simulator, &harness.run), harness.session().pixels());
            assert!(
                harness.simulator.frame_buffer.bytes_mut() == expected.bytes_mut(),
                "{board} after {key:?}"
            );
        }
    }
}

#[test]
fn the_window_shows_the_panels_own_pixels() {
    let harness = &mut Harness::new("flappy", "esp32");
    harness.wait_periods(5).repaint();
    let (layout, bytes) = (harness.layout(), harness.simulator.frame_buffer.bytes_mut().to_vec());
    for position in (0..layout.panel.width * layout.panel.height).step_by(7) {
        let offset = Point::new(position % layout.panel.width, position / layout.panel.width);
        let Point { x, y } = layout.panel.top_left() + offset;
        let actual = u32::from_ne_bytes(bytes.as_chunks().0[(y * layout.size.x + x) as usize]);
        let pixel = harness.session().pixels()[(offset.y / 2 * 320 + offset.x / 2) as usize];
        assert_eq!(actual.to_be_bytes()[1..], channels(pixel), "at {offset}");
    }
}

#[test]
fn a_monochrome_panel_has_oled_colors_and_gaps_between_pixels() {
    let (lit, unlit) = (0x00D2FF, 0x001428);
    for scale in [1, 2, 3, 6] {
        let harness = &mut Harness::new("dino", "watch");
        let layout =
            Layout::new(harness.session().board(), Point::new(1100, 800), 1, Some(scale), false);
        harness.simulator.frame_buffer = FrameBuffer::new(layout);
        harness.wait_periods(5).repaint();
        let bytes = harness.simulator.frame_buffer.bytes_mut().to_vec();
        let mut lit_count = 0;
        for (x, y) in (0..64 * scale).flat_map(|y| (0..128 * scale).map(move |x| (x, y))) {
            let index = (layout.panel.y + y) * layout.size.x + layout.panel.x + x;
            let actual = u32::from_ne_bytes(bytes.as_chunks().0[index as usize]);
            let pixel = harness.session().pixels()[(y / scale * 128 + x / scale) as usize];
            let is_gap = scale >= 3 && ((x + 1) % scale == 0 || (y + 1) % scale == 0);
            let expected = if tiltcade::is_lit(pixel) && !is_gap { lit } else { unlit };
            assert_eq!(actual, expected, "({x}, {y}) at scale {scale}");
            lit_count += u32::from(actual == lit);
        }
        assert!(lit_count > 0);
    }
}
