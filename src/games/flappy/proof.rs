//! Proves by exhaustive search that every infinite pipe sequence that can spawn is solvable.
//!
//! A bird state just after a pipe is *safe* if, for every possible next gap, some input sequence
//! passes that gap and ends in a safe state. The solver computes the greatest fixed point: it
//! starts with all states marked safe, and removes unsafe states until the set is stable. It then
//! checks the initial state.

use std::vec::Vec;

use super::super::testing::SCREENS;
use super::rules::*;

/// A bit set of `Gap::elevation` values. Bit 0 is `Solver::min_elevation`.
type ElevationSet = u128;

/// Limits the input to fewer than 7 flaps per second, a rate that a player can sustain.
const MIN_FLAP_INTERVAL_TICKS: i32 = 9;

/// Consecutive samples differ by less than `CAP_HEIGHT`, so their pipes together cover the pipes of
/// all `GAP_HEIGHTS`.
const SAMPLED_GAP_HEIGHTS: [i32; 3] =
    [GAP_HEIGHTS.start, GAP_HEIGHTS.start + CAP_HEIGHT - 2, GAP_HEIGHTS.end - 1];

const VELOCITY_COUNT: i32 = 2 * MAX_SPEED + 1;

struct Solver {
    layout: Layout,
    min_elevation: i32,
    /// For each `state_index`, the state one tick later, as `[without flap, with flap]`.
    transitions: Vec<[usize; 2]>,
    /// Indexed by the ticks until the pipe is passed, then by `Bird::y`: the gap elevations that
    /// cause no collision.
    collision_free: Vec<Vec<ElevationSet>>,
}

fn state_index(bird: Bird) -> usize {
    (bird.y * VELOCITY_COUNT + bird.velocity + MAX_SPEED) as usize
}

fn ticks_to_pass(offset_x: i32) -> usize {
    ((offset_x + PIPE_WIDTH) / PIPE_SPEED) as usize
}

impl Solver {
    fn new(layout: Layout, heights: &[i32], min_flap_interval: i32) -> Self {
        let y_count = layout.height * SUBUNITS_PER_UNIT;
        let birds = (0..y_count)
            .flat_map(|y| (-MAX_SPEED..=MAX_SPEED).map(move |velocity| Bird { y, velocity }));
        let transitions = birds.map(|bird| {
            [false, bird.velocity + MAX_SPEED >= min_flap_interval].map(|is_flapping| {
                let mut next = bird;
                next.update(is_flapping);
                state_index(Bird { y: next.y.min(y_count - 1), ..next })
            })
        });
        let min_elevation = layout.next_elevation_range(0).start;
        let mut solver = Self {
            layout,
            min_elevation,
            transitions: transitions.collect(),
            collision_free: Vec::new(),
        };
        for ticks in 0..ticks_to_pass(FIRST_PIPE_OFFSET) as i32 {
            let offset_x = ticks * PIPE_SPEED - PIPE_WIDTH;
            let mut row = Vec::new();
            for y in 0..y_count {
                let [above, bird] = [y - 1, y].map(|y| Bird { y, velocity: 0 });
                // Treat `y == 0` as a collision: the ceiling resets the velocity, from which the
                // flap interval is derived.
                row.push(match y {
                    0 => 0,
                    2.. if layout.bird_position(above) == layout.bird_position(bird) => {
                        row[y as usize - 1]
                    }
                    _ => solver.find_collision_free_elevations(bird, offset_x, heights),
                });
            }
            solver.collision_free.push(row);
        }
        solver
    }

    fn elevations(&self) -> core::ops::Range<i32> {
        let end = self.layout.next_elevation_range(self.layout.height).end;
        assert!(end - self.min_elevation <= ElevationSet::BITS as i32);
        self.min_elevation..end
    }

    fn build_elevation_set(&self, elevations: impl Iterator<Item = i32>) -> ElevationSet {
        elevations.map(|elevation| 1 << (elevation - self.min_elevation)).sum()
    }

    fn find_collision_free_elevations(
        &self,
        bird: Bird,
        offset_x: i32,
        heights: &[i32],
    ) -> ElevationSet {
        let layout = &self.layout;
        if layout.collides_with_ground(bird) {
            return 0;
        }
        if layout.units_to_pixels(offset_x) >= layout.bird_sprite(bird).width() {
            return ElevationSet::MAX;
        }
        let collides = |elevation| {
            heights
                .iter()
                .any(|&height| layout.collides_with_pipe(bird, offset_x, Gap { elevation, height }))
        };
        self.build_elevation_set(self.elevations().filter(|&elevation| !collides(elevation)))
    }

    /// For each bird state, the gap elevations at which it can pass a pipe at `offset_x` and end in
    /// a `safe` state.
    fn find_passable_elevations(&self, safe: &[ElevationSet], offset_x: i32) -> Vec<ElevationSet> {
        self.collision_free[..ticks_to_pass(offset_x)].iter().fold(
            safe.to_vec(),
            |next_tick_sets, collision_free| {
                let passable_from = |next: usize| {
                    next_tick_sets[next] & collision_free[next / VELOCITY_COUNT as usize]
                };
                self.transitions
                    .iter()
                    .map(|&[without_flap, with_flap]| {
                        passable_from(without_flap) | passable_from(with_flap)
                    })
                    .collect()
            },
        )
    }

    fn is_always_solvable(&self) -> bool {
        let successors: Vec<_> = self
            .elevations()
            .map(|elevation| {
                (elevation, self.build_elevation_set(self.layout.next_elevation_range(elevation)))
            })
            .collect();
        let mut safe = std::vec![ElevationSet::MAX; self.transitions.len()];
        loop {
            let passable = self.find_passable_elevations(&safe, PIPE_SPACING - PIPE_WIDTH);
            let find_safe_elevations = |passable: &ElevationSet| {
                let covered = successors.iter().filter(|(_, next)| next & !passable == 0);
                self.build_elevation_set(covered.map(|&(elevation, _)| elevation))
            };
            let next_safe: Vec<_> = passable.iter().map(find_safe_elevations).collect();
            if next_safe == safe {
                break;
            }
            safe = next_safe;
        }
        // The press that starts the round is a flap.
        let mut bird = Bird::new(&self.layout);
        bird.update(true);
        let first_elevations =
            self.build_elevation_set(self.layout.next_elevation_range(Gap::MIDDLE.elevation));
        first_elevations
            & !self.find_passable_elevations(&safe, FIRST_PIPE_OFFSET - PIPE_SPEED)
                [state_index(bird)]
            == 0
    }
}

#[test]
fn every_pipe_sequence_is_solvable_on_every_screen() {
    for screen in SCREENS {
        let solver =
            Solver::new(Layout::new(screen), &SAMPLED_GAP_HEIGHTS, MIN_FLAP_INTERVAL_TICKS);
        assert!(solver.is_always_solvable(), "{screen:?}");
    }
}

#[test]
fn solver_rejects_too_small_gap_height() {
    assert!(
        !Solver::new(Layout::new(SCREENS[0]), &[44], MIN_FLAP_INTERVAL_TICKS).is_always_solvable()
    );
}

#[test]
fn solver_rejects_unreachable_elevation_change() {
    // A flap interval of 26 ticks can hold altitude, but cannot climb from the lowest gap to the
    // highest.
    assert!(!Solver::new(Layout::new(SCREENS[0]), &SAMPLED_GAP_HEIGHTS, 26).is_always_solvable());
}
