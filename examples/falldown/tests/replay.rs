use falldown::MyGame;
use tiltcade_emulator::testing::{Player, Status, boards};

#[test]
fn a_ghost_that_stays_at_the_wall_loses() {
    let mut player = Player::new::<MyGame>("watch", 7);
    player.script("0 tilt -20 0").wait_until(600, |player| player.status() == Status::Lost);
}

#[test]
fn the_bot_passes_ten_floors_on_every_board_and_no_frame_is_late() {
    for board in boards() {
        let mut player = Player::new::<MyGame>(board, 7);
        player.autoplay_until(1800, |player| player.score() == 10);
        assert_eq!(player.report().totals.missed_in_play, 0, "on {board}");
    }
}
