use std::vec::Vec;

use super::super::testing::{self, SCREENS};
use super::rules::*;
use super::*;
use tiltcade::is_lit;

const REFERENCE_SCREEN: Screen = SCREENS[0];

pub const MAX_SPEED_TICK: u32 = 150 * TICKS_PER_SECOND;

pub type Fixture = testing::Fixture<Dino>;

impl Fixture {
    fn jump_height(&self) -> i32 {
        self.game.layout.jump_height(self.game.jump_state)
    }

    /// Whether each pixel of row `y` of `REFERENCE_SCREEN` is lit.
    fn render_row(&self, y: usize) -> Vec<bool> {
        self.render_frame()[y * 128..][..128].iter().map(|&pixel| is_lit(pixel)).collect()
    }
}

#[test]
fn reference_screen_has_expected_sprite_bounds() {
    let Dino { layout, jump_state, .. } = Fixture::new(REFERENCE_SCREEN, 1).game;
    let (dino, position) = layout.dino_sprite(jump_state, 0);
    assert_eq!(dino.bounds(position), Rect::new(8, 44, 16, 18));
    let (cactus, position) =
        layout.cactus_sprite(CactusGroup::FIRST, 0, CactusGroup::FIRST.arrival_tick - 60);
    assert_eq!(cactus.bounds(position), Rect::new(8 + 50, 44, 16, 18));
}

#[test]
fn jump_follows_one_second_sine_arc_and_ignores_midair_press() {
    for screen in SCREENS {
        let mut fixture = Fixture::new(screen, 1);
        let scale = f64::from(fixture.game.layout.scale);
        for tick in 1..=70 {
            fixture.run_tick(tick == 1 || tick == 30);
            let sine = (f64::from(tick.min(60)) / 60.0 * core::f64::consts::PI).sin();
            let error = f64::from(fixture.jump_height()) - 28.0 * scale * sine;
            assert!(error.abs() <= 0.5 + scale / 16.0, "tick {tick} on {screen:?}");
        }
    }
}

#[test]
fn press_just_before_landing_is_buffered_but_held_key_is_not() {
    for (pressed_ticks, jumps_again) in [(54..56, true), (45..47, false), (2..71, false)] {
        let mut fixture = Fixture::new(REFERENCE_SCREEN, 1);
        (1..=70).for_each(|tick| fixture.run_tick(tick == 1 || pressed_ticks.contains(&tick)));
        assert_eq!(fixture.jump_height() > 0, jumps_again, "{pressed_ticks:?}");
    }
}

#[test]
fn run_animation_frame_changes_every_50_ms() {
    let mut fixture = Fixture::new(REFERENCE_SCREEN, 1);
    let mut frame_change_ticks = Vec::new();
    for tick in 1..=12 {
        let before = fixture.render_row(61);
        fixture.run_tick(false);
        frame_change_ticks
            .extend((before[12..14] != fixture.render_row(61)[12..14]).then_some(tick));
    }
    assert_eq!(frame_change_ticks, [3, 6, 9, 12]);
}

#[test]
fn cloud_scrolls_20_pixels_per_second() {
    let mut fixture = Fixture::new(REFERENCE_SCREEN, 1);
    let left_edge =
        |fixture: &Fixture| fixture.render_row(14).iter().position(|&is_lit| is_lit).unwrap();
    let before = left_edge(&fixture);
    fixture.run_bot(60);
    assert_eq!(before - left_edge(&fixture), 20);
}

#[test]
fn ground_scrolls_50_pixels_per_second_and_tiles_seamlessly() {
    let mut fixture = Fixture::new(REFERENCE_SCREEN, 1);
    for _ in 0..12 {
        let previous_row = fixture.render_row(62);
        fixture.run_bot(60);
        assert_eq!(fixture.render_row(62)[..78], previous_row[50..]);
        assert!(
            fixture.render_row(59).iter().all(|&is_lit| is_lit),
            "the horizon (row 59) has an unlit pixel"
        );
    }
}

#[test]
fn speed_ramps_after_30_seconds_and_scroll_offset_is_continuous() {
    assert_eq!(
        [0, 30 * 60, 40 * 60, MAX_SPEED_TICK, u32::MAX].map(speed_at_tick),
        [50, 50, 55, 110, 110]
    );
    for layout in SCREENS.map(Layout::new) {
        for tick in 0..2 * MAX_SPEED_TICK {
            let (step, pixels_per_second) = (
                layout.scroll_offset(tick + 1) - layout.scroll_offset(tick),
                speed_at_tick(tick) * layout.scale as u32,
            );
            assert!(
                (pixels_per_second / 60..=pixels_per_second.div_ceil(60)).contains(&step),
                "tick {tick}"
            );
        }
    }
}

#[test]
fn no_input_loses_with_same_score_on_every_screen() {
    for screen in SCREENS {
        let mut fixture = Fixture::new(screen, 1);
        while !fixture.is_lost() {
            fixture.run_tick(false);
        }
        assert_eq!(fixture.round.score(), 22, "{screen:?}");
    }
}

#[test]
fn bot_survives_max_speed_and_cacti_spawn_off_screen() {
    for (screen, seed) in SCREENS.into_iter().zip(1..) {
        let mut fixture = Fixture::new(screen, seed);
        for _ in 0..240 * TICKS_PER_SECOND {
            fixture.run_bot(1);
            let [.., last] = fixture.game.groups;
            let (_, position) = fixture.game.layout.cactus_sprite(last, 0, fixture.round.ticks());
            assert!(!fixture.is_lost() && position.x >= screen.width, "{screen:?}");
        }
        assert_eq!(fixture.round.score(), 2400);
    }
}

#[test]
fn reaching_max_score_wins() {
    let mut fixture = Fixture::new(SCREENS[3], 1);
    (0..99_990 * TICKS_PER_POINT).for_each(|_| fixture.round.advance());
    fixture.game.groups =
        [CactusGroup { arrival_tick: fixture.round.ticks() + 200, ..CactusGroup::FIRST }; _];
    fixture.run_bot(9 * TICKS_PER_POINT - 1);
    assert_eq!(fixture.round.status(), Status::Playing);
    fixture.run_bot(1);
    assert_eq!((fixture.round.status(), fixture.round.score()), (Status::Won, 99_999));
}
