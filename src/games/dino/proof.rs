//! Proves by exhaustive search that every cactus sequence that can spawn can be cleared.
//!
//! For each group at each possible arrival tick, the solver finds a jump window: a range of takeoff
//! ticks that all clear the group. The window starts after the latest landing from any possible
//! previous group, so every tick of every window is usable.

use std::collections::HashMap;
use std::vec::Vec;

use super::super::testing::SCREENS;
use super::rules::*;
use super::tests::{Fixture, MAX_SPEED_TICK};
use tiltcade::prelude::*;

/// The last tick of a jump window minus its first: 100 ms.
const WINDOW_TICKS: u32 = 6;

/// 10 seconds after maximum speed is reached. The solver asserts that its state is periodic by
/// then.
const LAST_ARRIVAL_TICK: u32 = MAX_SPEED_TICK + 10 * TICKS_PER_SECOND;

type PositionedSprite = (Sprite, Point);
/// Maps a group's `(arrival_tick, kind, cactus_count)` to the first tick of its jump window.
type JumpWindows = HashMap<(u32, u32, i32), u32>;

struct Solver {
    layout: Layout,
    collides: fn(PositionedSprite, PositionedSprite) -> bool,
    /// The dinosaur's sprite and position at each airborne tick of a jump.
    jump_frames: Vec<PositionedSprite>,
    /// Indexed by a cactus's x offset and kind. Bit `n` is set if `jump_frames[n]` collides with
    /// it.
    mask_cache: Vec<[Option<u64>; CACTUS_KIND_COUNT as usize]>,
}

fn masks_collide(
    (dino, position): PositionedSprite,
    (cactus, cactus_position): PositionedSprite,
) -> bool {
    dino.touches(position, cactus, cactus_position)
}

impl Solver {
    fn new(screen: Screen, collides: fn(PositionedSprite, PositionedSprite) -> bool) -> Self {
        let (layout, mut jump_state, mut jump_frames) =
            (Layout::new(screen), JumpState::default(), Vec::new());
        jump_state.update(true);
        while jump_state.airborne_ticks > 0 {
            jump_frames.push(layout.dino_sprite(jump_state, 0));
            jump_state.update(false);
        }
        Self {
            layout,
            collides,
            jump_frames,
            mask_cache: std::vec![[None; _]; screen.width as usize],
        }
    }

    /// A bit mask of the `jump_frames` that collide with `group` at `tick`, or `None` if no cactus
    /// overlaps the dinosaur horizontally.
    fn compute_collision_mask(&mut self, group: CactusGroup, tick: u32) -> Option<u64> {
        let (dino, dino_position) = self.jump_frames[0];
        let masks = (0..group.cactus_count).filter_map(|cactus_index| {
            let cactus @ (_, position) = self.layout.cactus_sprite(group, cactus_index, tick);
            let cache_index = usize::try_from(position.x - dino_position.x + dino.width()).ok();
            let cache_index =
                cache_index.filter(|&cache_index| cache_index < 2 * dino.width() as usize)?;
            Some(
                *self.mask_cache[cache_index]
                    [((group.kind + cactus_index as u32) % CACTUS_KIND_COUNT) as usize]
                    .get_or_insert_with(|| {
                        let frames = self.jump_frames.iter().enumerate();
                        frames
                            .map(|(tick, &dino)| u64::from((self.collides)(dino, cactus)) << tick)
                            .sum()
                    }),
            )
        });
        masks.reduce(|union, mask| union | mask)
    }

    fn find_window(&mut self, group: CactusGroup, earliest_tick: u32) -> Option<u32> {
        let nearby_ticks = group.arrival_tick - JUMP_TICKS / 2..group.arrival_tick + JUMP_TICKS / 2;
        let overlap_masks: Vec<_> = nearby_ticks
            .clone()
            .filter_map(|tick| Some((tick, self.compute_collision_mask(group, tick)?)))
            .collect();
        assert!(
            overlap_masks
                .iter()
                .all(|&(tick, _)| tick > nearby_ticks.start && tick + 1 < nearby_ticks.end)
        );
        let is_collision_free = |takeoff_tick: u32| {
            let airborne_range = takeoff_tick..takeoff_tick + self.jump_frames.len() as u32;
            overlap_masks.iter().all(|(tick, mask)| {
                airborne_range.contains(tick) && mask >> (tick - takeoff_tick) & 1 == 0
            })
        };
        let mut start_ticks =
            earliest_tick.max(group.arrival_tick - JUMP_TICKS)..group.arrival_tick;
        start_ticks.find(|&window_start| {
            (window_start..=window_start + WINDOW_TICKS).all(is_collision_free)
        })
    }

    /// Returns the jump window of every group, or the first group that has none.
    fn find_all_windows(
        &mut self,
        interval_range: fn(u32) -> core::ops::Range<i32>,
    ) -> Result<JumpWindows, CactusGroup> {
        let mut windows = JumpWindows::new();
        // Indexed by arrival tick: the tick by which the previous jump has landed in the worst
        // case, or `None` if no group can arrive then.
        let mut ready_ticks = std::vec![None; 2 * LAST_ARRIVAL_TICK as usize];
        ready_ticks[CactusGroup::FIRST.arrival_tick as usize] = Some(1 + JUMP_TICKS);
        for arrival_tick in 0..=LAST_ARRIVAL_TICK {
            let Some(earliest_tick) = ready_ticks[arrival_tick as usize] else { continue };
            let mut last_landing_tick = 0;
            for (kind, cactus_count) in (0..CACTUS_KIND_COUNT).flat_map(|kind| {
                CactusGroup::cactus_count_range(arrival_tick).map(move |count| (kind, count))
            }) {
                let group = CactusGroup { arrival_tick, kind, cactus_count };
                let window_start = self.find_window(group, earliest_tick).ok_or(group)?;
                windows.insert((arrival_tick, kind, cactus_count), window_start);
                last_landing_tick = last_landing_tick.max(window_start + WINDOW_TICKS + JUMP_TICKS);
            }
            for interval in interval_range(arrival_tick) {
                let next_ready_tick = &mut ready_ticks[arrival_tick as usize + interval as usize];
                *next_ready_tick = Some(last_landing_tick).max(*next_ready_tick);
            }
        }
        // `ready_ticks` has a period of one second over a span longer than any spawn interval, so
        // by induction it stays periodic.
        for arrival_tick in LAST_ARRIVAL_TICK - 3 * TICKS_PER_SECOND..=LAST_ARRIVAL_TICK {
            let previous_ready_tick =
                ready_ticks[(arrival_tick - TICKS_PER_SECOND) as usize].unwrap();
            assert_eq!(
                ready_ticks[arrival_tick as usize],
                Some(previous_ready_tick + TICKS_PER_SECOND)
            );
        }
        Ok(windows)
    }
}

#[test]
fn every_cactus_sequence_has_100_ms_jump_windows_on_every_screen() {
    for screen in SCREENS {
        let windows =
            Solver::new(screen, masks_collide).find_all_windows(CactusGroup::spawn_interval_range);
        let windows = windows.unwrap_or_else(|group| panic!("{group:?} on {screen:?}"));

        // Cross-check against the game, with takeoffs on the first and last ticks of the windows.
        let mut fixture = Fixture::new(screen, 5);
        while fixture.game.groups.iter().all(|group| group.arrival_tick <= LAST_ARRIVAL_TICK) {
            let takeoff_tick = |&CactusGroup { arrival_tick, kind, cactus_count }| {
                windows[&(arrival_tick, kind, cactus_count)] + arrival_tick % 2 * WINDOW_TICKS
            };
            let now = fixture.round.ticks() + 1;
            fixture.run_tick(fixture.game.groups.iter().any(|group| takeoff_tick(group) == now));
            assert!(!fixture.is_lost(), "tick {now} on {screen:?}");
        }
    }
}

#[test]
fn solver_rejects_bounding_box_collision() {
    let boxes_collide = |(dino, position): PositionedSprite,
                         (cactus, cactus_position): PositionedSprite| {
        dino.bounds(position).overlaps(cactus.bounds(cactus_position))
    };
    assert!(
        Solver::new(SCREENS[0], boxes_collide)
            .find_all_windows(CactusGroup::spawn_interval_range)
            .is_err()
    );
}

#[test]
fn solver_rejects_spawn_intervals_too_short_to_land() {
    assert!(Solver::new(SCREENS[0], masks_collide).find_all_windows(|_| 62..100).is_err());
}
