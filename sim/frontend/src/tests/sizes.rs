//! Windows of any size, since a window manager may ignore the minimum.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use tiltcade_firmware::spec::ALL;

use super::*;
use crate::paint::FrameBuffer;
use crate::{Message, view};

#[test]
fn a_window_of_any_size_paints_exactly_its_area_and_maps_the_pointer_to_the_panel() {
    let mut random = StdRng::seed_from_u64(1);
    for board in ALL {
        let harness = &mut Harness::new("gomoku", board.name);
        harness.tap_keys(&[TestKey::Down, TestKey::F3]).wait_periods(8);
        let mut generate_length = || {
            let maximum = [4, 64, 400, 1000][random.random_range(0..4)];
            random.random_range(1..=maximum)
        };
        let random_sizes = [(); 60].map(|()| (generate_length(), generate_length()));
        for size in [(200, 900), (900, 20), (1, 1), (320, 480)].into_iter().chain(random_sizes) {
            let (size, unit) = (Point::from(size), random.random_range(1..=3));
            let message = Message { body: "a long line ".repeat(40), ..Message::default() };
            for has_inspector in [true, false] {
                let layout = Layout::new(board, size, unit, None, has_inspector);
                let simulator = &mut harness.simulator;
                (simulator.frame_buffer, simulator.has_inspector) =
                    (FrameBuffer::new(layout), has_inspector);
                simulator.has_help = random.random_ratio(1, 4);
                simulator.message = random.random::<bool>().then(|| message.clone());
                let first_areas = harness.repaint();
                let pixel_count: i32 =
                    first_areas.iter().map(|area| area.width * area.height).sum();
                assert_eq!(pixel_count, size.x * size.y, "{layout:?}");

                harness.simulator.frame_buffer.invalidate_panel_area(board.screen.area());
                let window = Rect::new(0, 0, size.x, size.y);
                for area in first_areas.into_iter().chain(harness.repaint()) {
                    assert!(!area.is_empty() && area.intersection(window) == area, "{layout:?}");
                }
                let pointer =
                    Point::new(random.random_range(0..size.x), random.random_range(0..size.y));
                assert!(
                    board.screen.area().contains(layout.find_panel_pixel(pointer)),
                    "{layout:?}"
                );
                harness.send_event(Event::PointerAt(pointer));
                FrameBuffer::new(layout).update(view::draw_message_only(&message, &layout), &[]);
            }
        }
    }
}
