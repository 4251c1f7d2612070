use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus as Rng;

use super::calibration::{Calibration, compute_targets};
use super::*;
use crate::board::{Hardware, Motion, Reading, Touch};
use crate::{Point, Screen};

const SCREEN: Screen = Screen::color(240, 320);
const HARDWARE: Hardware = Hardware {
    screen: SCREEN,
    keys: 3,
    touch_chip: None,
    motion_chip: None,
    can_switch_off: false,
};

fn run_ticks(mapper: &mut Mapper, reading: Reading, ticks: u32) -> Input {
    (0..ticks).for_each(|_| mapper.update(&reading, &HARDWARE, Drag::WithoutSensor));
    mapper.input
}

fn create_levelled_mapper(reading: Reading) -> Mapper {
    let mut mapper = Mapper::default();
    mapper.tilt_estimator.restart();
    run_ticks(&mut mapper, reading, 30);
    assert!(!mapper.is_levelling());
    mapper
}

fn build_gravity_reading(right: f32, down: f32) -> Reading {
    let (x, y) = (right.to_radians(), down.to_radians());
    let gravity =
        [x.sin(), x.cos() * y.sin(), x.cos() * y.cos()].map(|part| (part * 16000.0) as i16);
    Reading { motion: Motion::Gravity(gravity), ..Reading::default() }
}

fn build_turn_reading(degrees_per_second: i32) -> Reading {
    let rate = Point::new(degrees_per_second * 1000 + 7000, -12000);
    Reading { motion: Motion::Turn { rate, micros: 16_667 }, ..Reading::default() }
}

fn build_touch_reading(x: i32, y: i32) -> Reading {
    Reading { touch: Touch::At(Point::new(x, y)), ..Reading::default() }
}

fn build_release_reading() -> Reading {
    Reading { touch: Touch::Up, ..Reading::default() }
}

#[test]
fn tilt_is_relative_to_any_initial_pose() {
    let rng = &mut Rng::seed_from_u64(1);
    for _ in 0..500 {
        let (x, y) = (rng.random_range(-40..40), rng.random_range(-180..180));
        let turn = Point::new(rng.random_range(-35..35), rng.random_range(-60..60));
        let mut mapper = create_levelled_mapper(build_gravity_reading(x as f32, y as f32));
        let input = run_ticks(
            &mut mapper,
            build_gravity_reading((x + turn.x) as f32, (y + turn.y) as f32),
            20,
        );
        assert!(max_norm(input.tilt - turn * DEGREE) < 15, "{x} {y} {turn}: {}", input.tilt);
    }
}

#[test]
fn direction_is_the_larger_axis_above_the_threshold() {
    for (right, down, expected) in [
        (17.0, 0.0, None),
        (18.0, 0.0, Some(Direction::Right)),
        (-25.0, 20.0, Some(Direction::Left)),
        (20.0, -25.0, Some(Direction::Up)),
    ] {
        assert_eq!(
            run_ticks(
                &mut create_levelled_mapper(build_gravity_reading(0.0, 0.0)),
                build_gravity_reading(right, down),
                20
            )
            .direction,
            expected
        );
    }
}

#[test]
fn levelling_times_out_if_the_board_keeps_moving() {
    let mut mapper = Mapper::default();
    mapper.tilt_estimator.restart();
    for tick in 0..180 {
        assert!(tick == 0 || mapper.is_levelling());
        run_ticks(&mut mapper, build_turn_reading(tick % 2 * 90), 1);
    }
    assert!(!mapper.is_levelling());
}

#[test]
fn random_readings_do_not_overflow() {
    let rng = &mut Rng::seed_from_u64(2);
    let mut mappers = [Mapper::default(), Mapper::default()];
    for sensor in (0..3000).map(|round| round % 2) {
        let mapper = &mut mappers[sensor];
        let mut generate_point =
            || Point::new(rng.random(), rng.random::<i32>() >> rng.random_range(0..32));
        mapper.calibration = Calibration(
            [generate_point(), generate_point(), generate_point()]
                .map(calibration::clamp_raw_point),
        );
        let (rate, touch) = (generate_point(), Touch::At(generate_point()));
        let motion = if sensor == 0 {
            Motion::Gravity(rng.random())
        } else {
            Motion::Turn { rate, micros: rng.random() }
        };
        let input = run_ticks(
            mapper,
            Reading { keys: [false; 3], touch, motion },
            rng.random_range(1..700),
        );
        assert!(SCREEN.area().contains(input.pointer) && max_norm(input.stick(1000)) <= 1000);
    }
}

#[test]
fn a_bouncing_key_is_one_press() {
    let mut mapper = Mapper::default();
    let presses = "__#_####_#____".chars().filter(|&contact| {
        let reading = Reading { keys: [contact == '#', false, false], ..Reading::default() };
        run_ticks(&mut mapper, reading, 1).action.is_just_pressed()
    });
    assert_eq!(presses.count(), 1);
}

#[test]
fn a_drag_changes_direction_without_a_release() {
    let mut mapper = Mapper::default();
    assert!(!run_ticks(&mut mapper, build_touch_reading(100, 200), 2).action.is_pressed());
    assert_eq!(
        run_ticks(&mut mapper, build_touch_reading(180, 200), 2).turned(),
        Some(Direction::Right)
    );
    assert_eq!(
        run_ticks(&mut mapper, build_touch_reading(180, 160), 2).direction,
        Some(Direction::Up)
    );
    assert_eq!(run_ticks(&mut mapper, build_release_reading(), 1).tilt, Point::zero());
}

#[test]
fn a_swipe_of_at_least_three_ticks_selects_a_direction_at_any_speed() {
    let rng = &mut Rng::seed_from_u64(3);
    for _ in 0..2000 {
        let direction = Direction::ALL[rng.random_range(0..4)];
        let (mut mapper, mut turns) = (Mapper::default(), std::vec![]);
        let (mut position, mut speed) =
            (SCREEN.center() - direction.step() * 110, rng.random_range(14..60));
        for _ in 0..rng.random_range(3..6) {
            let jitter = Point::new(rng.random_range(-1..=1), rng.random_range(-1..=1));
            let Point { x, y } = position + jitter;
            turns.extend(run_ticks(&mut mapper, build_touch_reading(x, y), 1).turned());
            position += direction.step() * speed;
            speed += rng.random_range(0..speed);
        }
        for _ in 0..2 {
            turns.extend(run_ticks(&mut mapper, build_release_reading(), 1).turned());
        }
        assert_eq!((turns, mapper.input.touch.is_pressed()), (std::vec![direction], false));
    }
}

#[test]
fn touch_is_released_only_after_the_controller_times_out() {
    let mut mapper = Mapper::default();
    run_ticks(&mut mapper, build_touch_reading(50, 60), 2);
    assert!(run_ticks(&mut mapper, Reading::default(), 9).touch.is_pressed());
    assert!(run_ticks(&mut mapper, Reading::default(), 1).touch.is_just_released());
}

#[test]
fn calibration_corrects_swapped_mirrored_and_scaled_axes() {
    let panel = |position: Point| Point::new(230 - position.y * 6 / 10, position.x * 12 / 10 + 9);
    let [first, second, third, _] = compute_targets(SCREEN).map(panel);
    for position in [Point::zero(), Point::new(239, 319), Point::new(77, 201)] {
        assert!(
            max_norm(
                Calibration([first, second, third]).correct_point(panel(position), SCREEN)
                    - position
            ) <= 2
        );
    }
}

#[test]
fn an_outlier_neither_presses_nor_moves_the_pointer() {
    let mut mapper = Mapper::default();
    assert!(!run_ticks(&mut mapper, build_touch_reading(200, 300), 1).touch.is_pressed());
    assert!(run_ticks(&mut mapper, build_touch_reading(50, 60), 2).touch.is_just_pressed());
    let input = run_ticks(&mut mapper, build_touch_reading(200, 300), 1);
    assert_eq!((input.touch.is_pressed(), input.pointer), (true, Point::new(50, 60)));
    assert_eq!(run_ticks(&mut mapper, build_touch_reading(51, 60), 1).pointer, Point::new(51, 60));
}

#[test]
fn two_consecutive_outliers_are_not_a_swipe() {
    let mut mapper = Mapper::default();
    for reading in [
        build_touch_reading(20, 60),
        build_touch_reading(120, 60),
        build_release_reading(),
        build_release_reading(),
    ] {
        assert!(!run_ticks(&mut mapper, reading, 1).touch.is_pressed());
    }
}
