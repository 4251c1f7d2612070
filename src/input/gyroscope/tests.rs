//! Synthetic hand motion through a noisy gyroscope, on many seeds.

use core::f64::consts::{PI, TAU};
use core::ops::Range;
use std::vec::Vec;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus as Rng;

use crate::Point;
use crate::board::Motion;
use crate::input::tilt::TiltEstimator;

const SEEDS: u64 = 40;

/// The angle of one axis at each tick, in degrees.
struct Trajectory(Vec<f64>);

impl Trajectory {
    fn append(&mut self, target: f64, seconds: f64, ease: fn(f64) -> f64) -> &mut Self {
        let (start, tick_count) = (self.0[self.0.len() - 1], (seconds * 60.0) as u32);
        let fractions = (1..=tick_count).map(|tick| ease(f64::from(tick) / f64::from(tick_count)));
        self.0.extend(fractions.map(|fraction| start + (target - start) * fraction));
        self
    }

    fn move_to(&mut self, target: f64, seconds: f64) -> &mut Self {
        self.append(target, seconds, |time| (1.0 - (PI * time).cos()) / 2.0)
    }

    fn ramp_to(&mut self, target: f64, seconds: f64) -> &mut Self {
        self.append(target, seconds, |time| time)
    }

    fn hold(&mut self, seconds: f64) -> &mut Self {
        self.append(0.0, seconds, |_| 0.0)
    }

    /// Five minutes of moves to random angles in `range`, with pauses of up to a second.
    fn visit_random_poses(&mut self, rng: &mut Rng, range: Range<f64>) {
        while self.0.len() < 300 * 60 {
            self.move_to(rng.random_range(range.clone()), rng.random_range(0.3..1.5));
            self.hold(rng.random_range(0.0..1.0));
        }
    }

    fn play(&mut self, rng: &mut Rng, compute_targets: &[f64], seconds: usize) -> &mut Self {
        while self.0.len() < seconds * 60 {
            self.move_to(
                compute_targets[rng.random_range(0..compute_targets.len())],
                rng.random_range(0.2..0.7),
            );
            self.hold(rng.random_range(0.3..2.0));
        }
        self
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Conditions {
    /// Amplitudes in degrees: tremor at 7 to 12 Hz, and sway below 1 Hz.
    tremor: f64,
    sway: f64,
    /// The change of the bias in five minutes, in degrees a second.
    bias_drift: f64,
    scale_error: f64,
    is_held_at_power_on: bool,
}

const MOUSE: Conditions = Conditions {
    tremor: 0.0,
    sway: 0.0,
    bias_drift: 0.0,
    scale_error: 0.0,
    is_held_at_power_on: false,
};
const TREMOR: Conditions = Conditions { tremor: 0.1, ..MOUSE };
const STRONG_TREMOR: Conditions = Conditions { tremor: 0.4, ..MOUSE };
const SWAY: Conditions = Conditions { tremor: 0.2, sway: 0.4, ..MOUSE };
const WARM_UP: Conditions = Conditions { bias_drift: 0.15, scale_error: 0.02, ..TREMOR };

/// An estimator, and the hand and the sensor that feed its `x` axis.
struct Fixture {
    estimator: TiltEstimator,
    rng: Rng,
    conditions: Conditions,
    bias: f64,
    tremor_hertz: f64,
    sway_phases: [f64; 3],
    tick: u32,
    angle: f64,
}

impl Fixture {
    fn new(conditions: Conditions, seed: u64) -> Self {
        let mut rng = Rng::seed_from_u64(seed);
        let mut fixture = Self {
            estimator: TiltEstimator::default(),
            conditions: if conditions.is_held_at_power_on { conditions } else { MOUSE },
            bias: rng.random_range(-15.0..15.0),
            tremor_hertz: rng.random_range(7.0..12.0),
            sway_phases: [0; 3].map(|_| rng.random_range(0.0..TAU)),
            tick: 0,
            angle: 0.0,
            rng,
        };
        fixture.estimator.restart();
        while fixture.estimator.is_waiting() {
            fixture.step(0.0);
        }
        if !conditions.is_held_at_power_on {
            (fixture.conditions, fixture.tick) = (conditions, 0);
        }
        fixture
    }

    /// Moves the hand to `target`, and returns the estimated tilt in degrees.
    fn step(&mut self, target: f64) -> f64 {
        let Conditions { tremor, sway, bias_drift, scale_error, .. } = self.conditions;
        let seconds = f64::from(self.tick) / 60.0;
        let waves = [(0.1, 1.0), (0.27, 0.6), (0.61, 0.25)].into_iter().zip(self.sway_phases);
        let sway_shape: f64 =
            waves.map(|((hertz, size), phase)| size * (TAU * hertz * seconds + phase).sin()).sum();
        let angle = target
            + tremor * (TAU * self.tremor_hertz * seconds).sin()
            + sway * sway_shape * seconds.min(1.0);
        // The L3GD20's noise over one tick has a standard deviation of 0.165 degrees a second.
        let noise: f64 = (0..3).map(|_| self.rng.random_range(-0.165..0.165)).sum();
        let bias = self.bias + bias_drift * seconds / 300.0;
        let rate = (angle - self.angle) * 60.0 * (1.0 + scale_error) + bias + noise;
        (self.angle, self.tick) = (angle, self.tick + 1);
        let rate = Point::new((rate * 1000.0).round() as i32, 0);
        self.estimator.update(Motion::Turn { rate, micros: 16_667 });
        f64::from(self.estimator.tilt.x) / 100.0
    }
}

/// The largest error of each seed's run, in degrees, sorted.
fn measure_errors(conditions: Conditions, motion: impl Fn(&mut Trajectory, &mut Rng)) -> Vec<f64> {
    let measure_error = |seed| {
        let mut fixture = Fixture::new(conditions, seed);
        let mut trajectory = Trajectory(std::vec![0.0]);
        motion(&mut trajectory, &mut fixture.rng);
        let level = fixture.angle;
        let errors =
            trajectory.0.iter().map(|&target| fixture.step(target) + level - fixture.angle);
        errors.map(f64::abs).fold(0.0, f64::max)
    };
    let mut errors: Vec<_> = (0..SEEDS).map(measure_error).collect();
    errors.sort_by(f64::total_cmp);
    errors
}

/// Asserts that every seed's error is below its limit, in degrees, for `TREMOR` (and `MOUSE`),
/// `STRONG_TREMOR`, `SWAY` and `WARM_UP`. The goal is 3. A larger limit guards a shortfall that
/// docs/gyroscope.md lists against regression.
#[track_caller]
fn assert_errors_below(limits: [f64; 4], motion: impl Fn(&mut Trajectory, &mut Rng)) {
    let cases = [TREMOR, STRONG_TREMOR, SWAY, WARM_UP].into_iter().zip(limits);
    for (conditions, limit) in cases.chain([(MOUSE, limits[0])]) {
        assert_maximum_below(limit, &measure_errors(conditions, &motion));
    }
}

#[track_caller]
fn assert_maximum_below(limit: f64, errors: &[f64]) {
    let (median, maximum) = (errors[errors.len() / 2], errors[errors.len() - 1]);
    std::println!("median {median:.1}, maximum {maximum:.1}");
    assert!(maximum < limit, "{errors:.1?}");
}

#[test]
fn a_resting_hand_stays_in_the_dead_zone() {
    assert_errors_below([1.0; 4], |hand, _| _ = hand.hold(600.0));
}

#[test]
fn a_tilt_keeps_its_value_for_ten_seconds() {
    assert_errors_below([1.5; 4], |hand, _| _ = hand.move_to(15.0, 0.3).hold(10.0));
}

#[test]
fn a_small_tilt_keeps_its_value_for_thirty_seconds() {
    assert_errors_below([3.0; 4], |hand, rng| {
        hand.move_to(rng.random_range(4.0..9.0), 0.3).hold(30.0);
    });
}

#[test]
fn slow_returns_are_not_taken_for_bias() {
    assert_errors_below([3.0; 4], |hand, rng| {
        let seconds = rng.random_range(4.0..12.0);
        (0..3).for_each(|_| _ = hand.move_to(10.0, 0.5).ramp_to(0.0, seconds));
    });
}

#[test]
fn a_slow_turn_to_a_large_angle_is_not_taken_for_bias() {
    assert_errors_below([3.0; 4], |hand, rng| {
        hand.ramp_to(rng.random_range(15.0..45.0), rng.random_range(5.0..20.0));
        hand.hold(10.0).move_to(0.0, 0.5).hold(10.0);
    });
}

#[test]
fn five_minutes_of_play_do_not_drift() {
    assert_errors_below([3.0; 4], |hand, rng| _ = hand.play(rng, &[-12.0, 0.0, 0.0, 12.0], 300));
}

#[test]
fn play_that_never_tilts_left_does_not_drift() {
    assert_errors_below([3.0; 4], |hand, rng| _ = hand.play(rng, &[0.0, 0.0, 6.0, 12.0], 300));
}

#[test]
fn continuous_circling_has_a_bounded_error() {
    assert_errors_below([3.3, 3.3, 3.0, 5.5], |hand, rng| {
        let step = TAU * rng.random_range(0.1..0.6) / 60.0;
        hand.0.extend((0..300 * 60).map(|tick| 10.0 * (step * f64::from(tick)).sin()));
    });
}

#[test]
fn random_poses_with_short_pauses_have_a_bounded_error() {
    assert_errors_below([3.5, 7.0, 5.5, 5.5], |hand, rng| {
        hand.visit_random_poses(rng, -15.0..15.0)
    });
}

#[test]
fn random_poses_on_one_side_of_level_have_a_bounded_error() {
    assert_errors_below([7.5, 17.0, 17.5, 5.5], |hand, rng| {
        hand.visit_random_poses(rng, 2.0..15.0)
    });
}

#[test]
fn holds_that_relax_slowly_have_a_bounded_error() {
    assert_errors_below([6.5, 12.5, 8.0, 15.0], |hand, _| {
        for _ in 0..10 {
            hand.move_to(12.0, 0.4).ramp_to(9.5, 10.0).move_to(0.0, 0.4).hold(0.5);
        }
    });
}

#[test]
fn play_after_power_on_in_a_hand_has_a_bounded_error() {
    for (conditions, limit) in [(TREMOR, 3.0), (STRONG_TREMOR, 3.0), (SWAY, 5.5)] {
        let conditions = Conditions { is_held_at_power_on: true, ..conditions };
        let errors = measure_errors(conditions, |hand, rng| {
            hand.hold(3.0).play(rng, &[-12.0, 0.0, 0.0, 12.0], 300);
        });
        assert_maximum_below(limit, &errors);
    }
}

#[test]
fn a_turn_during_levelling_does_not_become_bias() {
    for (seed, degrees_a_second) in (0..SEEDS).zip([1.5, -2.0, 3.0, -6.0, 20.0].into_iter().cycle())
    {
        let mut fixture = Fixture::new(TREMOR, seed);
        fixture.estimator.restart_sampling();
        let mut hand = Trajectory(std::vec![0.0]);
        hand.ramp_to(2.0 * degrees_a_second, 2.0).hold(60.0);
        for &target in &hand.0 {
            let tilt = fixture.step(target);
            assert!(tilt.abs() < 1.0, "seed {seed}: {tilt} at tick {}", fixture.tick);
        }
    }
}

#[test]
fn a_step_in_the_bias_is_recovered_from() {
    for (seed, step) in (0..SEEDS).zip([2.0, -3.0, 6.0, -30.0].into_iter().cycle()) {
        let mut fixture = Fixture::new(TREMOR, seed);
        fixture.bias += step;
        let tilt = (0..120 * 60).fold(0.0, |_, _| fixture.step(0.0));
        assert!(tilt.abs() < 2.5, "seed {seed}, step {step}: {tilt}");
    }
}

#[test]
fn tremor_is_not_reported_as_a_turn() {
    let mut fixture = Fixture::new(Conditions { tremor: 0.2, ..MOUSE }, 1);
    for _ in 0..60 * 60 {
        fixture.step(0.0);
        assert!(fixture.estimator.turn_rate.x.abs() < 500, "{}", fixture.estimator.turn_rate);
    }
}
