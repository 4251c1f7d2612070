use std::collections::BTreeSet;
use std::string::String;
use std::vec;
use std::vec::Vec;

use super::super::testing::{self, SCREENS};
use super::rules::*;
use super::*;
use tiltcade::board::{Panel, Patch};
use tiltcade::render::Renderer;

const REFERENCE_SCREEN: Screen = Screen::color(320, 240);

type Fixture = testing::Fixture<Flappy>;

impl Fixture {
    fn count_pixels(&self, color: Color) -> usize {
        self.render_frame().iter().filter(|&&pixel| pixel == color).count()
    }
}

fn iter_coordinates(area: Rect) -> impl Iterator<Item = (i32, i32)> {
    (area.y..area.bottom()).flat_map(move |y| (area.x..area.right()).map(move |x| (x, y)))
}

#[test]
fn reference_screen_has_expected_sizes_speeds_and_gaps() {
    let Flappy { layout, bird, .. } = Fixture::new(REFERENCE_SCREEN, 1).game;
    assert_eq!(
        layout.bird_sprite(bird).bounds(layout.bird_position(bird)),
        Rect::new(50, 144, 32, 32)
    );
    assert_eq!(layout.units_to_pixels(PIPE_SPEED) * 60, 120);
    assert_eq!(layout.units_to_pixels(MAX_SPEED * 60) / SUBUNITS_PER_UNIT, 300);

    let (mut round, mut gap) = (Round::for_test::<Flappy>(REFERENCE_SCREEN, 1), Gap::MIDDLE);
    let (mut heights, mut elevations) = (BTreeSet::new(), BTreeSet::new());
    for _ in 0..2000 {
        gap = layout.generate_next_gap(gap, &mut round);
        heights.insert(layout.gap_rect(0, gap).height);
        elevations.insert(240 - layout.gap_rect(0, gap).bottom());
    }
    assert_eq!((heights, elevations), ((80..100).collect(), (30..100).collect()));
}

#[test]
fn bird_falls_screen_height_within_90_ticks_and_ground_collision_loses() {
    for screen in SCREENS {
        let mut fixture = Fixture::new(screen, 1);
        fixture.game.bird.y = 0;
        while !fixture.is_lost() {
            fixture.run_tick(false);
            assert!(
                fixture.round.ticks() < 90 && fixture.game.bird.velocity <= MAX_SPEED,
                "{screen:?}"
            );
        }
        assert!(fixture.game.layout.collides_with_ground(fixture.game.bird));
    }
}

#[test]
fn bird_is_red_after_collision() {
    let (yellow, red) = (rgb(0xFFE020), rgb(0xF02020));
    let mut fixture = Fixture::new(REFERENCE_SCREEN, 1);
    assert!(fixture.count_pixels(yellow) > 100 && fixture.count_pixels(red) == 0);
    fixture.round.lose();
    assert!(fixture.count_pixels(yellow) == 0 && fixture.count_pixels(red) > 100);
}

#[test]
fn ceiling_clamps_bird_and_does_not_bypass_pipes() {
    for screen in SCREENS {
        let mut fixture = Fixture::new(screen, 1);
        let mut min_y = i32::MAX;
        while !fixture.is_lost() {
            fixture.run_tick(fixture.round.ticks().is_multiple_of(4));
            min_y = min_y.min(fixture.game.bird.y);
            assert_eq!(fixture.round.score(), 0, "{screen:?}");
        }
        assert_eq!(min_y, 0);
        assert!(
            fixture.game.first_pipe_offset < 32,
            "the round ended before the bird reached a pipe"
        );
    }
}

#[test]
fn held_key_flaps_once() {
    let (mut held, mut tapped) =
        (Fixture::new(REFERENCE_SCREEN, 1), Fixture::new(REFERENCE_SCREEN, 1));
    for tick in 0..30 {
        held.run_tick(true);
        tapped.run_tick(tick == 0);
    }
    assert_eq!(held.game.bird, tapped.game.bird);
}

#[test]
fn rising_and_falling_frames_differ_but_share_collision_mask() {
    for screen in SCREENS {
        let layout = Layout::new(screen);
        let [rising, falling] = [-1, 1].map(|velocity| layout.bird_sprite(Bird { y: 0, velocity }));
        for (x, y) in iter_coordinates(rising.bounds(Point::zero())) {
            let covers = |sprite: Sprite| sprite.touches_rect(Point::zero(), Rect::new(x, y, 1, 1));
            assert_eq!(covers(rising), covers(falling));
        }
    }
    let mut fixture = Fixture::new(REFERENCE_SCREEN, 1);
    let falling = fixture.count_pixels(Color::WHITE);
    fixture.game.bird.velocity = -1;
    assert_ne!(fixture.count_pixels(Color::WHITE), falling);
}

#[test]
fn pipe_collisions_match_expected_map() {
    // Bird positions on a 12-unit grid; `#` is a collision. The wider rows are the caps.
    #[rustfmt::skip]
    let expected = [
        "..#####.",
        "..#####.",
        "..#####.",
        "..#####.",
        "..#####.",
        "..#####.",
        ".######.",
        "..####..",
        "........",
        "........",
        "........",
        "........",
        "..#####.",
        ".######.",
        "..#####.",
        "..#####.",
        "..#####.",
    ];
    let (layout, gap) = (Layout::new(REFERENCE_SCREEN), Gap { elevation: 70, height: 80 });
    let actual: Vec<String> = (0..17)
        .map(|row| {
            let bird = Bird { y: row * 12 * SUBUNITS_PER_UNIT, velocity: 0 };
            let collides = |column: i32| layout.collides_with_pipe(bird, 42 - 12 * column, gap);
            (0..8).map(|column| if collides(column) { '#' } else { '.' }).collect()
        })
        .collect();
    assert_eq!(actual, expected);
}

#[test]
fn score_increments_on_tick_when_pipe_is_passed() {
    for screen in SCREENS {
        let mut fixture = Fixture::new(screen, 2);
        while fixture.round.score() == 0 {
            fixture.run_bot(1);
        }
        let Flappy { layout, bird, first_pipe_offset, gaps } = fixture.game;
        assert_eq!(
            layout.gap_rect(first_pipe_offset, gaps[0]).right(),
            layout.bird_position(bird).x,
            "{screen:?}"
        );
    }
}

#[test]
fn bot_passes_pipe_every_75_ticks_and_pipes_spawn_off_screen() {
    for (screen, seed) in SCREENS.into_iter().zip(1..) {
        let mut fixture = Fixture::new(screen, seed);
        for _ in 0..130 + 199 * 75 {
            fixture.run_bot(1);
            let (last, _) = fixture.game.iter_pipes().last().unwrap();
            assert!(
                !fixture.is_lost() && fixture.game.layout.screen_x(last) >= screen.width,
                "{screen:?}"
            );
        }
        assert_eq!(fixture.round.score(), 200);
    }
}

/// Counts SPI bytes, assuming that every patch sends a full address window command (11 bytes).
struct SpiByteCounter(usize);

impl Panel for SpiByteCounter {
    fn write(&mut self, patch: Patch) {
        self.0 += 11 + 2 * (patch.area.width * patch.area.height) as usize;
    }
}

#[test]
fn renderer_sends_at_most_half_the_bytes_of_dirty_rectangles() {
    let mut fixture = Fixture::new(REFERENCE_SCREEN, 3);
    let (mut renderer, mut sent) = (Renderer::new(REFERENCE_SCREEN), SpiByteCounter(0));
    renderer.present(&fixture, None, &mut SpiByteCounter(0));
    // The baseline is a lower bound: it has no overdraw or command bytes, and excludes the score
    // and the ground.
    let mut dirty_bytes = 0;
    for _ in 0..600 {
        let previous = fixture.clone();
        fixture.run_bot(1);
        renderer.present(&fixture, Some(&previous), &mut sent);
        let mut is_dirty = vec![false; 320 * 240];
        for game @ Flappy { layout, bird, .. } in [&previous.game, &fixture.game] {
            let pipes =
                game.iter_pipes().flat_map(|(offset_x, gap)| layout.pipe_rects(offset_x, gap));
            for area in pipes.chain([layout.bird_sprite(*bird).bounds(layout.bird_position(*bird))])
            {
                let pixels = iter_coordinates(area.intersection(REFERENCE_SCREEN.area()));
                pixels.for_each(|(x, y)| is_dirty[(y * 320 + x) as usize] = true);
            }
        }
        dirty_bytes += 2 * is_dirty.iter().filter(|&&is_dirty| is_dirty).count();
    }
    assert!(
        2 * sent.0 <= dirty_bytes,
        "sent {} bytes, expected at most half of {dirty_bytes}",
        sent.0
    );
}
