use super::state::Page;
use super::*;
use crate::board::{Hardware, MAX_RECORD_LEN, Reading, Store, Touch};
use crate::games::{Arcade, Flappy};
use crate::{Point, Screen, Status};

const HARDWARE: Hardware = Hardware {
    screen: Screen::color(240, 320),
    keys: 3,
    touch_chip: Some("touch"),
    motion_chip: None,
    can_switch_off: true,
};
const RELEASED: Reading =
    Reading { keys: [false; 3], touch: Touch::Up, motion: crate::board::Motion::Silent };
const KEY_A: Reading = Reading { keys: [true, false, false], ..RELEASED };
const KEY_C: Reading = Reading { keys: [false, false, true], ..RELEASED };
const TOUCH: Reading = Reading { touch: Touch::At(Point::new(60, 80)), ..RELEASED };

struct EmptyStore;

impl Store for EmptyStore {
    fn load(&mut self, _: u32, _: &mut [u8; MAX_RECORD_LEN]) -> Option<usize> {
        None
    }

    fn save(&mut self, _: u32, _: &[u8], _: bool) -> bool {
        true
    }

    fn erase_all(&mut self) {}
}

fn power_on<L: Library>(game: Option<usize>, reading: Reading) -> Console<L> {
    let mut console = Console::new(HARDWARE, Start { game, ..Start::default() }, &mut EmptyStore);
    while !console.settle(&reading) {}
    console
}

fn run_ticks<L: Library>(console: &mut Console<L>, readings: &[(Reading, u32)]) {
    for (reading, tick_count) in readings {
        (0..*tick_count).for_each(|_| console.tick(reading));
    }
}

#[test]
fn an_input_held_at_power_on_is_ignored_until_it_is_released() {
    for held in [KEY_A, KEY_C, TOUCH] {
        // The release bounces once.
        let release = [(held, 90), (RELEASED, 1), (held, 1), (RELEASED, 2)];
        let mut launcher = power_on::<Arcade>(None, held);
        run_ticks(&mut launcher, &release);
        assert!(launcher.page == Page::Launcher && launcher.menu.focus == 0, "{held:?}");

        let mut game = power_on::<Flappy>(Some(0), held);
        run_ticks(&mut game, &release);
        assert!(game.page == Page::Game && game.round.status() == Status::Ready, "{held:?}");
        run_ticks(&mut game, &[(held, 2)]);
        assert!(game.page == Page::Pause || game.round.status() == Status::Playing, "{held:?}");
    }
}

#[test]
fn a_touch_is_suppressed_when_the_controller_first_responds_after_settling() {
    let mut console = power_on::<Flappy>(Some(0), Reading { touch: Touch::Silent, ..RELEASED });
    run_ticks(&mut console, &[(TOUCH, 30)]);
    assert_eq!(console.round.status(), Status::Ready);
}

#[test]
fn a_press_on_the_first_tick_counts() {
    for (pressed, tick_count) in [(KEY_A, 1), (TOUCH, 2)] {
        let mut console = power_on::<Flappy>(Some(0), RELEASED);
        run_ticks(&mut console, &[(pressed, tick_count)]);
        assert_eq!(console.round.status(), Status::Playing, "{pressed:?}");
    }
}

#[test]
fn each_choice_of_switch_off_is_one_request() {
    let mut console = power_on::<Arcade>(None, RELEASED);
    run_ticks(&mut console, &[(KEY_C, 2), (RELEASED, 2)]);
    let mut request_count = 0;
    for tick in 0..60 {
        console.tick(if tick % 20 < 10 { &KEY_A } else { &RELEASED });
        request_count += u32::from(console.wants_off());
    }
    assert_eq!(request_count, 3);
}

#[test]
fn a_touch_held_from_power_on_opens_the_calibration_over_a_single_game() {
    let mut console = power_on::<Flappy>(Some(0), TOUCH);
    run_ticks(&mut console, &[(TOUCH, 300)]);
    assert!(console.page == Page::Calibrate);
    run_ticks(&mut console, &[(RELEASED, 21 * 60)]);
    assert!(console.page == Page::Game && console.round.status() == Status::Ready);
}
