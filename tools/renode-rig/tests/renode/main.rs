//! The real STM32 images, in Renode.

mod mutations;

use anyhow::Result;
use renode_rig::{Image, Renode, Rig, Scenario};
use tiltcade::Game;
use tiltcade::console::Library;
use tiltcade::games::{Arcade, Dino};
use tiltcade_emulator::testing::Player;
use tiltcade_emulator::{Setup, variant_named};
use tiltcade_firmware::spec::{F103_ELITE, F429_DISCO, Spec, WATCH};

const SCENARIO: Scenario = Scenario { game: None, ticks: 240, moves: 3 };

fn start(board: &'static Spec) -> Result<Rig> {
    Rig::start(&Renode::find()?, board)
}

fn assert_every_game_matches_the_simulator(board: &'static Spec) -> Result<()> {
    let mut rig = start(board)?;
    let image = Image::build(&["--board", board.name])?;
    let setup = Setup { seed: rig.seed(&image)?, ..Setup::new(None, board) };

    let mut player = SCENARIO.play(setup.clone());
    let run = rig.replay(&image, player.session())?;
    for game in Arcade::GAMES {
        assert!(run.stats.games[game.name].play_ticks >= 100, "{} was hardly played", game.name);
    }
    assert_eq!(run.stats.gomoku_moves.len() as u64, SCENARIO.moves);
    println!("{}", serde_json::to_string(&run.stats)?);
    assert_eq!(run.stats.list_exceeded_budgets(), [""; 0]);

    // After a reset, the launcher shows the best scores from the flash that the image wrote.
    let mut launcher = |flash: Vec<u8>| {
        let mut player =
            Player::with::<Arcade>(board.name, |it| *it = Setup { flash, ..setup.clone() });
        rig.replay(&image, player.wait(2).session()).map(|run| run.pixels)
    };
    assert!(launcher(run.flash.clone())? != launcher(Vec::new())?, "no score survives a reset");

    // Pages that another program left full are erased once the player confirms `Free space`.
    let used = Setup { flash: vec![0; board.save.bytes() as usize], ..setup.clone() };
    let mut first_boot_player =
        Scenario { game: Some(&Dino::INFO), ticks: 30, moves: 0 }.play(used);
    assert!(
        rig.replay(&image, first_boot_player.session())?.flash.contains(&0xFF),
        "nothing was erased"
    );

    // The watch has the least stack, and its frames do take longer than a tick.
    if board.name == WATCH.name {
        let untouched = rig.replay_with_early_ticks(&image, player.session())?;
        assert!(untouched >= 2048, "only {untouched} bytes of stack stay untouched");
    }
    Ok(())
}

#[test]
fn the_discovery_plays_every_game_as_the_simulator_does() -> Result<()> {
    assert_every_game_matches_the_simulator(&F429_DISCO)
}

#[test]
fn the_elite_plays_every_game_as_the_simulator_does() -> Result<()> {
    assert_every_game_matches_the_simulator(&F103_ELITE)
}

#[test]
fn the_watch_plays_every_game_as_the_simulator_does() -> Result<()> {
    assert_every_game_matches_the_simulator(&WATCH)
}

#[test]
fn single_game_image_matches_the_simulator_on_the_sh1106() -> Result<()> {
    let mut rig = start(&WATCH)?;
    let image = Image::build(&["dino", "--board", "watch", "--variant", "sh1106"])?;
    let (seed, variant) = (rig.seed(&image)?, Some(variant_named(&WATCH, "sh1106")?));
    let mut player = Player::with::<Dino>("watch", |setup| {
        (setup.seed, setup.variant) = (seed, variant);
    });
    assert!(player.autoplay(120).score() > 0);
    rig.replay(&image, player.session())?;
    rig.replay_with_early_ticks(&image, player.session()).map(drop)
}
