//! Tests of the built-in games that need the engine's private state.

use crate::games::testing::{Fixture, SCREENS, build_input};
use crate::games::{Flappy, Gomoku, Maze, Snake};
use crate::prelude::*;
use crate::ui::Layout;

/// Dino is excluded, because its round ends at its maximum score.
#[test]
fn round_continues_when_tick_count_wraps_and_score_saturates() {
    fn check_game<G: Game>(start_round: fn(&mut Fixture<G>)) {
        let mut fixture = Fixture::<G>::new(SCREENS[2], 1);
        start_round(&mut fixture);
        fixture.round.set_score(u32::MAX);
        fixture.round.ticks = u32::MAX - 80;
        for _ in 0..16 {
            fixture.run_bot(10);
            assert!(fixture.render_frame().iter().any(|&pixel| pixel != Color::BLACK));
        }
        let Fixture { round, .. } = fixture;
        let actual = (round.status(), round.ticks(), round.score());
        assert_eq!(actual, (Status::Playing, 79, u32::MAX), "{}", G::INFO.name);
    }
    check_game::<Maze>(|_| ());
    check_game::<Snake>(|_| ());
    check_game::<Flappy>(|_| ());
    check_game::<Gomoku>(|fixture| {
        // Tap the first menu item, `vs computer`.
        let area = Layout::page(fixture.round.screen(), 1).area;
        let mut input = build_input(|input| input.pointer = Point::new(area.center().x, area.y));
        fixture.round.set_status(Status::Menu);
        for is_touching in [true, false] {
            input.touch.update(is_touching);
            fixture.game.update(&input, &mut fixture.round);
        }
    });
}
