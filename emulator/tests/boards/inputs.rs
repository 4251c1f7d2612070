//! The input path: physical inputs, chip registers, drivers, reading.

use tiltcade::{
    Point,
    board::{Motion, Reading, Touch},
};
use tiltcade_emulator::{World, boards::Setup};
use tiltcade_firmware::{Board, spec};

use crate::{Fixture, SEED, is_near, list_board_setups};

/// Computes the pose from the gravity vector, in hundredths of a degree.
fn compute_pose(reading: Reading) -> Point {
    let Motion::Gravity(gravity) = reading.motion else { panic!("no gravity in {reading:?}") };
    let [right, down, into] = gravity.map(f64::from);
    let hundredths = |radians: f64| (radians.to_degrees() * 100.0) as i32;
    Point::new(hundredths(right.atan2(down.hypot(into))), hundredths(down.atan2(into)))
}

/// Integrates one second of gyroscope readings, in hundredths of a degree.
fn integrate_rotation(fixture: &mut Fixture, step: Point) -> Point {
    let (mut x, mut y) = (0, 0);
    for _ in 0..60 {
        let reading = fixture.tick_with(|world| world.pose += step);
        let Motion::Turn { rate, micros } = reading.motion else { panic!("{reading:?}") };
        x += i64::from(rate.x) * i64::from(micros);
        y += i64::from(rate.y) * i64::from(micros);
    }
    Point::new((x / 10_000_000) as i32, (y / 10_000_000) as i32)
}

#[test]
fn accelerometers_read_the_pose() {
    for spec in [&spec::WATCH, &spec::TAB5] {
        let mut fixture = Fixture::new(Setup::new(spec, SEED));
        for (x, y) in [(0, 0), (2500, 0), (0, 2500), (-4000, 1000), (1500, -6000)] {
            let pose = Point::new(x, y);
            let actual = compute_pose(fixture.tick_with(|world| world.pose = pose));
            // The MPU6050's offsets alone cause an error of up to five degrees.
            assert!(is_near(actual, pose, 600), "{}: {actual} for {pose}", fixture.name);
        }
    }
}

#[test]
fn gyroscope_rate_minus_bias_integrates_to_the_rotation() {
    for setup in list_board_setups().filter(|setup| setup.board == &spec::F429_DISCO) {
        let mut fixture = Fixture::new(setup);
        let bias = integrate_rotation(&mut fixture, Point::zero());
        assert!(bias != Point::zero() && is_near(bias, Point::zero(), 1_510), "bias {bias}");
        // The last is 300 degrees a second.
        for step in [Point::new(50, 0), Point::new(0, 50), Point::new(-500, 500)] {
            let actual = integrate_rotation(&mut fixture, step) - bias;
            assert!(is_near(actual, step * 60, 15), "{}: {actual} for {step} a tick", fixture.name);
        }
    }
}

#[test]
fn touch_reading_matches_the_touched_pixel() {
    for setup in list_board_setups().filter(|setup| setup.board.touch.is_some()) {
        let mut fixture = Fixture::new(setup);
        let (right, bottom) = (setup.board.screen.width - 1, setup.board.screen.height - 1);
        let tolerance = if setup.board == &spec::TAB5 { 0 } else { 1 };
        assert_eq!(fixture.tick().touch, Touch::Up, "{}", fixture.name);
        for (x, y) in [(0, 0), (right, 0), (0, bottom), (right, bottom), (55, 170), (200, 31)] {
            // Each is a press, a hold, a drag and a lift.
            let finger = Point::new(x, y);
            for finger in [finger, finger, finger / 2] {
                let touch = fixture.touch(Some(finger)).touch;
                let is_match = matches!(touch, Touch::At(at) if is_near(at, finger, tolerance));
                assert!(is_match, "{}: {touch:?} for {finger}", fixture.name);
            }
            assert_eq!(
                [fixture.touch(None).touch, fixture.tick().touch],
                [Touch::Up; 2],
                "{}",
                fixture.name
            );
        }
    }
}

#[test]
fn keys_bounce_only_on_the_tick_after_an_edge() {
    for spec in spec::ALL {
        let mut fixture = Fixture::new(Setup::new(spec, SEED));
        for key in 0..spec.keys.len() {
            let mut bounces = 0;
            for is_down in [true, false].repeat(20) {
                let expected = [0, 1, 2].map(|index| index == key && is_down);
                assert_eq!(fixture.tick_with(|world| world.set_key(key, is_down)).keys, expected);
                bounces += u32::from(fixture.tick().keys != expected);
                assert_eq!(
                    [fixture.tick().keys, fixture.tick().keys],
                    [expected; 2],
                    "{}",
                    fixture.name
                );
            }
            assert!((1..30).contains(&bounces), "{}: {bounces} bounces", fixture.name);
        }
    }
}

fn run_varied_inputs(setup: Setup<'_>) -> (Fixture, Vec<(World, Reading)>) {
    let mut fixture = Fixture::new(setup);
    fixture.world.tick = -30;
    let run = (0..90).map(|index| {
        let reading = fixture.tick_with(|world| {
            world.pose += Point::new(index % 7, -index % 5) * 10;
            world.finger = (index % 9 < 4).then_some(Point::new(index, 2 * index));
            world.set_key(0, index % 6 < 3);
        });
        (fixture.world, reading)
    });
    let run = run.collect();
    (fixture, run)
}

#[test]
fn reading_depends_only_on_seed_and_world() {
    for setup in list_board_setups() {
        let (mut fixture, run) = run_varied_inputs(setup);
        // Repeats each tick, in a permuted order.
        for index in 0..run.len() {
            let (world, reading) = run[index * 37 % run.len()];
            fixture.board.set_world(world);
            assert_eq!(fixture.board.read(), reading, "{}: tick {}", fixture.name, world.tick);
        }
        assert_ne!(run_varied_inputs(Setup { seed: SEED + 1, ..setup }).1, run, "{}", fixture.name);
    }
}

#[test]
fn reading_the_sensors_leaves_most_of_a_tick_for_drawing() {
    for setup in list_board_setups() {
        let mut fixture = Fixture::new(setup);
        let before = fixture.board.counters();
        fixture.touch(Some(Point::new(9, 9)));
        let micros = (fixture.board.counters() - before).bus_nanos / 1000;
        assert!((1..4_000).contains(&micros), "{}: {micros} us", fixture.name);
    }
}
