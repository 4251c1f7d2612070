use tiltcade::games::Flappy;
use tiltcade_emulator::testing::{Intent, Player, Status};

use crate::{ONE_BOARD_PER_SCREEN_SIZE, assert_golden, assert_within_bus_budget};

fn get_bird_y(player: &Player) -> i64 {
    player.report().state["bird"][1].as_i64().unwrap()
}

#[test]
fn play_is_within_the_bus_budget_on_serial_panels() {
    for board in ["esp32", "esp32c3", "watch"] {
        let mut player = Player::new::<Flappy>(board, 11);
        player.autoplay_until(120, |player| player.status() == Status::Playing);
        assert_within_bus_budget(&mut player, 1800);
        assert_eq!((player.status(), player.score()), (Status::Playing, 23), "{board}");
    }
}

#[test]
fn a_bouncing_key_flaps_once() {
    let mut flights = Vec::new();
    let (mut press_bounces, mut release_bounces) = (0, 0);
    for seed in 0..24 {
        let mut player = Player::new::<Flappy>("esp32", seed);
        let mut flight = Vec::new();
        for (action, bounces) in [(true, &mut press_bounces), (false, &mut release_bounces)] {
            player.hold(Intent { action, ..Intent::default() });
            for _ in 0..8 {
                flight.push(get_bird_y(player.wait(1)));
                *bounces += u32::from(player.session().reading().keys[0] != action);
            }
        }
        assert_eq!(player.report().totals.missed_in_play, 0);
        flights.push(flight);
    }
    assert!(
        press_bounces > 0 && release_bounces > 0,
        "the seeds must produce both kinds of bounce"
    );
    flights.dedup();
    assert_eq!(flights.len(), 1, "{flights:?}");
    assert_eq!(flights[0].last(), Some(&(144 - 35)), "one flap lifts the bird 35 px");
}

#[test]
fn a_key_held_through_a_crash_keeps_the_result_and_the_next_press_starts_again() {
    let mut player = Player::new::<Flappy>("esp32", 4);
    assert_eq!(player.wait(30).status(), Status::Ready);
    player.autoplay_until(400, |player| player.score() == 2).wait(4);
    player.hold(Intent { action: true, ..Intent::default() });
    player.wait_until(120, |player| player.status() == Status::Lost);
    assert_eq!(player.wait(180).status(), Status::Lost);

    let best = player.score();
    player.hold(Intent::default()).wait(4).act();
    assert_eq!((player.status(), player.score()), (Status::Playing, 0));
    assert_eq!(player.power_cycle().best(), best);
}

#[test]
fn play_matches_the_golden_on_every_screen() {
    for board in ONE_BOARD_PER_SCREEN_SIZE {
        assert_golden(Player::new::<Flappy>(board, 7).autoplay(225));
    }
}
