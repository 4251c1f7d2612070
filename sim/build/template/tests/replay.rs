use my_game::MyGame;
use tiltcade_emulator::testing::{Player, Status};

#[test]
fn the_replay_takes_a_coin_and_then_the_ghost_wins() {
    let mut player = Player::new::<MyGame>("watch", 7);
    player.script(include_str!("replay.txt"));
    assert_eq!((player.status(), player.score()), (Status::Playing, 1));
    player.wait_until(600, |player| player.status() == Status::Lost);
}
