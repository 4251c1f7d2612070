//! Random save data, and merging the saves of two runs.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus as Rng;
use tiltcade::board::MAX_RECORD_LEN;
use tiltcade::console::Library;
use tiltcade::games::{Arcade, Maze};
use tiltcade_emulator::boards::{self, EmulatedBoard};
use tiltcade_emulator::testing::{Player, Status};
use tiltcade_emulator::{Cartridge, Session, Setup};
use tiltcade_firmware::Board;
use tiltcade_firmware::spec::{self, Spec};

use crate::soak::generate_command;

/// Computes a record's key as FNV-1a of `name`. The console's record has an empty name.
fn compute_key(name: &str) -> u32 {
    name.bytes().fold(0x811C_9DC5, |key, byte| (key ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

/// Generates a record that usually has version 1, and often the length of Maze's or the console's.
fn generate_record(rng: &mut Rng) -> Vec<u8> {
    let len = if rng.random() { 21 } else { rng.random_range(1..=MAX_RECORD_LEN) };
    let range = [0..=3, 0..=224, 0..=255, 255..=255].choose(rng).unwrap().clone();
    let mut record: Vec<u8> = (0..len).map(|_| rng.random_range(range.clone())).collect();
    record[0] = if rng.random_ratio(7, 8) { 1 } else { rng.random() };
    record
}

/// Generates random records with valid store checksums. One time in three, some bytes are then
/// corrupted.
fn generate_flash(rng: &mut Rng, spec: &'static Spec, game: &str) -> Vec<u8> {
    let mut board = EmulatedBoard::new(boards::Setup::new(spec, 0));
    for name in [game, ""] {
        assert!(board.store().save(compute_key(name), &generate_record(rng), true));
    }
    let mut flash = board.flash();
    if rng.random_ratio(1, 3) {
        for _ in 0..rng.random_range(1..8) {
            let max_offset = if rng.random() { 64 } else { flash.len() };
            flash[rng.random_range(0..max_offset)] = rng.random();
        }
    }
    flash
}

#[test]
fn random_save_data_causes_no_panic() {
    const CASES: u64 = 300;
    let mut loaded_best_count = 0;
    for seed in 0..CASES {
        let rng = &mut Rng::seed_from_u64(seed);
        let (game, board) = (*Arcade::GAMES.choose(rng).unwrap(), *spec::ALL.choose(rng).unwrap());
        let [flash, theirs] = [(); 2].map(|()| generate_flash(rng, board, game.name));
        let mut play = || {
            let setup = Setup { seed, flash: flash.clone(), ..Setup::new(Some(game), board) };
            let mut session = Session::new(Cartridge::of::<Arcade>(), setup)?;
            loaded_best_count += u64::from(session.program().best() > 0);
            for tick in 0..600 {
                if tick >= 400 {
                    session.autoplay()?;
                } else if let Some(command) = generate_command(rng, &session) {
                    session.command(command);
                }
                if tick % 60 == 0 { session.tick() } else { session.skip() }?;
            }
            session.suspend().map(|()| session.merge_saves(&flash, &theirs))
        };
        let merged = play().unwrap_or_else(|panic| {
            panic!("{} on {}, seed {seed}: {panic}", game.name, board.name)
        });
        match merged {
            Ok(merged) => assert_eq!(merged.len(), flash.len()),
            Err(error) => assert!(matches!(error, tiltcade_emulator::save::Error::StoreFull)),
        }
    }
    assert!(loaded_best_count > CASES / 2, "only {loaded_best_count} records reached their game");
}

#[test]
fn two_runs_of_maze_add_their_victories_and_not_their_streaks() {
    let start = |flash: &[u8]| Player::with::<Maze>("watch", |setup| setup.flash = flash.into());
    let win_and_merge = |rounds, theirs: &[u8]| {
        let mut player = start(&[]);
        player.autoplay_until(20_000, |player| {
            player.status() == Status::Won && player.score() == rounds
        });
        player.session().suspend().unwrap();
        player.session().merge_saves(&[], theirs).unwrap()
    };
    let report = start(&win_and_merge(1, &win_and_merge(2, &[]))).report();
    assert_eq!((report.state["victories"].as_u64(), report.score, report.best), (Some(3), 1, 2));
}
