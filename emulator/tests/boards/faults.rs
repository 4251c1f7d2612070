//! Sensor fault injection.

use tiltcade::{
    Point,
    board::{Motion, Reading, Touch},
};
use tiltcade_emulator::boards::{Faults, Setup};
use tiltcade_firmware::spec;

use crate::{Fixture, SEED, is_near, list_board_setups};

/// Enough ticks to upload the BMI270 configuration at one chunk per tick.
const TICKS_TO_RECOVER: usize = 300;

fn create_disconnect_faults() -> Faults {
    Faults { no_motion_chip: true, no_touch_chip: true, ..Faults::default() }
}

fn assert_no_readings(fixture: &mut Fixture) {
    for _ in 0..100 {
        let reading = fixture.touch(Some(Point::new(40, 50)));
        assert_eq!(reading, Reading::default(), "{}", fixture.name);
    }
}

/// Reconnects the chips, and checks that the reading converges to that of a fault-free board.
fn assert_recovers(fixture: &mut Fixture, setup: Setup<'_>) {
    fixture.board.set_faults(Faults::default());
    let reading = (0..TICKS_TO_RECOVER).map(|_| fixture.tick()).last();
    let fault_free = Fixture::new(setup).tick_with(|world| *world = fixture.world);
    assert_eq!(reading, Some(fault_free), "{}", fixture.name);
}

#[test]
fn disconnected_sensors_give_no_readings_until_reconnected() {
    for setup in list_board_setups() {
        let mut fixture = Fixture::new(setup);
        fixture.touch(Some(Point::new(1, 2)));
        fixture.board.set_faults(create_disconnect_faults());
        assert_no_readings(&mut fixture);
        assert_recovers(&mut fixture, setup);
    }
}

#[test]
fn sensors_that_are_absent_at_power_on_are_found_later() {
    for setup in list_board_setups() {
        // A Tab5 reads its panel type from flash, where an earlier boot stored it.
        let flash = Fixture::new(setup).board.flash();
        let mut fixture =
            Fixture::new(Setup { faults: create_disconnect_faults(), flash: &flash, ..setup });
        assert_no_readings(&mut fixture);
        assert_recovers(&mut fixture, setup);
    }
}

#[test]
fn one_disconnected_sensor_does_not_affect_the_other() {
    for spec in [&spec::F429_DISCO, &spec::TAB5] {
        let mut fixture = Fixture::new(Setup::new(spec, SEED));
        fixture.board.set_faults(Faults { no_touch_chip: true, ..Faults::default() });
        let reading = fixture.tick();
        assert!(reading.touch == Touch::Silent && reading.motion != Motion::Silent, "{reading:?}");

        let mut fixture = Fixture::new(Setup::new(spec, SEED));
        fixture.board.set_faults(Faults { no_motion_chip: true, ..Faults::default() });
        let reading = fixture.tick();
        assert_eq!((reading.touch, reading.motion), (Touch::Up, Motion::Silent));
    }
}

fn read_gyro_rate(faults: Faults, step: Point) -> Point {
    let mut fixture = Fixture::new(Setup { faults, ..Setup::new(&spec::F429_DISCO, SEED) });
    match fixture.tick_with(|world| world.pose += step).motion {
        Motion::Turn { rate, .. } => rate,
        other => panic!("expected Motion::Turn, found {other:?}"),
    }
}

#[test]
fn a_gyroscope_clips_and_does_not_wrap() {
    // 32,767 counts of 17.5 thousandths of a degree a second.
    let limit = 573_422;
    let saturated =
        read_gyro_rate(Faults { gyro_saturated: true, ..Faults::default() }, Point::zero());
    assert!(is_near(saturated, Point::new(limit, limit), 20), "{saturated}");
    let over_range = read_gyro_rate(Faults::default(), Point::new(9000, -9000));
    assert!(is_near(over_range, Point::new(limit, -limit), 20), "{over_range}");
}

#[test]
fn drift_adds_to_the_gyroscopes_bias() {
    let gyro_drift = Point::new(2_000, -700);
    let drifted = read_gyro_rate(Faults { gyro_drift, ..Faults::default() }, Point::zero());
    assert!(is_near(drifted - read_gyro_rate(Faults::default(), Point::zero()), gyro_drift, 20));
}

#[test]
fn stray_touch_fault_produces_occasional_touches() {
    for setup in list_board_setups().filter(|setup| setup.board.touch.is_some()) {
        let faults = Faults { stray_touches: true, ..Faults::default() };
        let mut fixture = Fixture::new(Setup { faults, ..setup });
        let touches: Vec<_> = (0..600).map(|_| fixture.tick().touch).collect();
        let spurious_touch_count =
            touches.iter().filter(|touch| matches!(touch, Touch::At(_))).count();
        assert!(
            (3..30).contains(&spurious_touch_count),
            "{}: {spurious_touch_count} spurious touches",
            fixture.name
        );
        assert!(!touches.contains(&Touch::Silent), "{}", fixture.name);
    }
}
