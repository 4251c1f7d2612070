//! Games that are loaded from a dynamic library behave exactly as they do when linked.

use std::collections::BTreeSet;
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use std::{env, fs};

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;
use tiltcade::{Intent, Language, Point};
use tiltcade_emulator::{Cartridge, Panic, Session, Setup, board_named};
use tiltcade_plugin::{LoadError, Version, load_cartridge};
use tiltcade_plugin_fixture::{Games, METHODS};

const BOARDS: [&str; 6] = ["watch", "f103-elite", "f429-disco", "esp32", "esp32c3", "tab5"];

/// Cargo writes a dependency's `cdylib` to the directory of the test executable.
fn get_fixture_path() -> PathBuf {
    let file_name = format!("{DLL_PREFIX}tiltcade_plugin_fixture{DLL_SUFFIX}");
    env::current_exe().unwrap().with_file_name(file_name)
}

/// Returns the loaded cartridge, then the linked one.
fn load_cartridges() -> [Cartridge; 2] {
    // SAFETY: The fixture is built with `export!`.
    [unsafe { load_cartridge(&get_fixture_path()) }.unwrap(), Cartridge::of::<Games>()]
}

fn start_session(
    cartridge: Cartridge,
    game: Option<&str>,
    board: &str,
    seed: u64,
) -> Result<Session, Panic> {
    let game = game.map(|name| cartridge.game(name).unwrap());
    let language = Language::ALL[seed as usize % 2];
    let setup = Setup { seed, language, ..Setup::new(game, board_named(board).unwrap()) };
    Session::new(cartridge, setup)
}

/// Formats the result of every getter that runs none of the game's code.
fn format_getters(session: &Session) -> String {
    let program = session.program();
    let info = program.info().map(|info| (info.name, info.controls));
    let game = (info, program.game_size(), program.status(), program.score(), program.best());
    let screen = (program.screen_count(), program.picture_fix(), program.language());
    let outputs = (program.led(), program.wants_off(), program.has_save_error(), program.log());
    format!("{:?}", (game, screen, outputs, program.input(), program.handling()))
}

fn format_targets(session: &Session) -> Vec<String> {
    let mut targets = Vec::new();
    session.program().targets(&mut |target| targets.push(format!("{target:?}")));
    targets
}

/// The report includes the frame hash, the bus bytes and the game's state.
#[track_caller]
fn assert_sessions_equal([loaded, linked]: &[Session; 2]) {
    assert_eq!(loaded.report(), linked.report());
    assert_eq!(loaded.figures(), linked.figures());
    assert_eq!(loaded.flash(), linked.flash());
    assert_eq!(format_getters(loaded), format_getters(linked));
    assert_eq!(format_targets(loaded), format_targets(linked));
}

fn autoplay(session: &mut Session, tick_count: u32) -> Result<(), Panic> {
    (0..tick_count).try_for_each(|_| session.autoplay().and_then(|()| session.tick()))
}

#[test]
fn built_in_games_give_the_same_frames_reports_and_bus_bytes_on_every_board() {
    let cartridges = load_cartridges();
    for game in ["maze", "snake", "gomoku", "dino", "flappy"] {
        for (board, seed) in BOARDS.into_iter().zip(1..) {
            let mut sessions =
                cartridges.map(|it| start_session(it, Some(game), board, seed).unwrap());
            for _ in 0..12 {
                sessions.iter_mut().for_each(|session| autoplay(session, 20).unwrap());
                assert_sessions_equal(&sessions);
            }
            assert_eq!(sessions[0].wrong_pixel(), None, "{game} on {board}");
            assert!(sessions[0].totals().floor_bytes > 0, "{game} on {board}");
        }
    }
}

#[test]
fn random_input_and_rewinds_from_the_launcher_give_the_same_results() {
    let (cartridges, mut rng) = (load_cartridges(), Xoshiro128PlusPlus::seed_from_u64(1));
    let mut opened_games = BTreeSet::new();
    for (board, seed) in BOARDS[..5].iter().zip(0..) {
        let mut sessions = cartridges.map(|it| start_session(it, None, board, seed).unwrap());
        let screen = sessions[0].board().screen;
        for _ in 0..200 {
            let touch =
                Point::new(rng.random_range(0..screen.width), rng.random_range(0..screen.height));
            let intent = Intent {
                tilt: Point::new(rng.random_range(-3000..3000), rng.random_range(-3000..3000)),
                action: rng.random_ratio(1, 3),
                next: rng.random_ratio(1, 4),
                touch: rng.random_ratio(1, 3).then_some(touch),
            };
            let rewind_ticks = if rng.random_ratio(1, 20) { 40 } else { 0 };
            let [loaded, linked] = sessions.each_mut().map(|session| {
                session.intend(intent);
                let is_ok = (0..6).try_for_each(|_| session.tick()).is_ok();
                let is_faulty = session.program().info().is_some_and(|it| it.name == "faulty");
                if is_faulty || rewind_ticks > 0 {
                    let tick = if is_faulty { 0 } else { session.ticks() };
                    session.rewind(tick.saturating_sub(rewind_ticks)).unwrap();
                }
                is_ok
            });
            assert_eq!(loaded, linked);
            assert_sessions_equal(&sessions);
            opened_games.insert(sessions[0].report().game);
        }
    }
    assert!(opened_games.len() > 2, "{opened_games:?}");
}

#[test]
fn saves_are_written_loaded_and_merged_alike() {
    let [loaded, linked] = load_cartridges().map(|cartridge| {
        let mut session = start_session(cartridge, Some("gomoku"), "watch", 1).unwrap();
        let blank_flash = session.flash().clone();
        while !session.program().status().is_over() {
            session.autoplay().and_then(|()| session.skip()).unwrap();
        }
        session.suspend().unwrap();
        // Gomoku has counters, so merging its save with a copy doubles them.
        let flash = session.merge_saves(&blank_flash, session.flash()).unwrap();
        assert_ne!(flash[..], session.flash()[..]);
        let mut session = Session::new(cartridge, Setup { flash, ..session.setup().clone() });
        autoplay(session.as_mut().unwrap(), 10).unwrap();
        session.unwrap()
    });
    assert_sessions_equal(&[loaded, linked]);
}

#[test]
fn a_panic_in_any_method_keeps_its_message_location_tick_and_backtrace() {
    let (cartridges, mut messages) = (load_cartridges(), BTreeSet::new());
    for seed in 0..40 {
        let [loaded, linked] = cartridges.map(|cartridge| {
            let mut session = match start_session(cartridge, Some("faulty"), "esp32", seed) {
                Ok(session) => session,
                Err(panic) => return (panic, None),
            };
            let result = autoplay(&mut session, 20);
            let panic = result.and_then(|()| Panic::catch(20, || session.report())).unwrap_err();
            let getters = format_getters(&session);
            session.rewind(3).unwrap();
            (panic, Some((getters, session.report())))
        });
        let [backtrace, linked_backtrace] = [&loaded.0, &linked.0].map(|it| it.backtrace.clone());
        assert_eq!(backtrace.is_some(), linked_backtrace.is_some());
        assert!(backtrace.is_none_or(|text| text.contains("tiltcade_plugin::guest")));
        assert!(loaded.0.to_string().contains("lib.rs:"), "{}", loaded.0);
        assert_eq!((loaded.0.to_string(), loaded.1), (linked.0.to_string(), linked.1));
        messages.insert(loaded.0.message);
    }
    assert_eq!(messages, METHODS.map(|method| format!("fault in {method}")).into());
}

#[test]
fn a_panic_in_a_host_callback_resumes_in_the_host() {
    let session = start_session(load_cartridges()[0], None, "f429-disco", 0).unwrap();
    let list_targets = || session.program().targets(&mut |_| panic!("fault in the host"));
    let panic = Panic::catch(7, list_targets).unwrap_err();
    assert_eq!((panic.message.as_str(), panic.tick), ("fault in the host", 7));
    assert!(!format_targets(&session).is_empty());
}

/// Loads a copy of the fixture, after `edit` has changed its bytes.
fn load_edited_fixture(edit: impl FnOnce(&mut Vec<u8>)) -> Result<Cartridge, LoadError> {
    let mut bytes = fs::read(get_fixture_path()).unwrap();
    edit(&mut bytes);
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join(format!("game{DLL_SUFFIX}"));
    fs::write(&path, bytes).unwrap();
    // SAFETY: The callers keep the code of the fixture intact, or make the file unloadable.
    unsafe { load_cartridge(&path) }
}

#[test]
fn the_library_hash_changes_with_the_file() {
    let [loaded, linked] = load_cartridges().map(|cartridge| cartridge.library_hash());
    assert_eq!(linked, 0);
    assert_eq!(load_edited_fixture(|_| {}).unwrap().library_hash(), loaded);
    assert_ne!(load_edited_fixture(|bytes| bytes.push(0)).unwrap().library_hash(), loaded);
}

#[test]
fn a_missing_or_invalid_file_is_an_error_that_names_it() {
    // SAFETY: The file does not exist, so no code runs.
    let missing = unsafe { load_cartridge(Path::new("missing.so")) }.err().unwrap();
    assert_eq!(missing.to_string(), "cannot read missing.so");
    let invalid = load_edited_fixture(|bytes| bytes.truncate(10)).err().unwrap();
    assert!(invalid.to_string().ends_with(&format!("game{DLL_SUFFIX} as a Tiltcade game")));
}

/// Compiles a library whose exports consist of `version` alone, and returns the loader's error.
fn load_version(Version { engine, abi_revision }: Version) -> String {
    let directory = tempfile::tempdir().unwrap();
    let [source, library] = ["lib.rs", "game.so"].map(|name| directory.path().join(name));
    let words = [engine[0], engine[1], engine[2], abi_revision];
    let code = format!("#[no_mangle] pub static TILTCADE_PLUGIN: [u32; 4] = {words:?};");
    fs::write(&source, code).unwrap();
    let mut rustc = std::process::Command::new("rustc");
    rustc.arg("--crate-type=cdylib").arg(source).arg("-o").arg(&library);
    assert!(rustc.status().unwrap().success());
    // SAFETY: The library has no initializers, and fails the version check.
    unsafe { load_cartridge(&library) }.err().unwrap().to_string()
}

#[test]
fn a_version_mismatch_names_the_side_to_update() {
    let current @ Version { abi_revision, .. } = Version::CURRENT;
    for (version, expected) in [
        (Version { abi_revision: abi_revision - 1, ..current }, "Update the game's engine"),
        (Version { abi_revision: abi_revision + 1, ..current }, "Update the command"),
        (Version { engine: [0, 0, 99], ..current }, "Update the game's engine"),
        (Version { engine: [99, 0, 0], ..current }, "Update the command"),
    ] {
        let message = load_version(version);
        assert!(message.ends_with(expected), "{message}");
        assert!(message.contains(&version.to_string()) && message.contains(&current.to_string()));
    }
}
