//! Saving during play, a store that refuses saves, and merging totals.

use tiltcade::Language;
use tiltcade::board::{MAX_RECORD_LEN, Store};
use tiltcade::console::{Library, merge_saves};
use tiltcade::games::{Arcade, Gomoku};
use tiltcade::prelude::*;
use tiltcade_emulator::board_named;
use tiltcade_emulator::boards::{EmulatedBoard, Faults, Setup};
use tiltcade_emulator::testing::{Player, boards};
use tiltcade_firmware::Board;

use crate::console::find_button;

/// FNV-1a, as the console computes a record's key.
fn compute_key(name: &str) -> u32 {
    name.bytes().fold(0x811C_9DC5, |key, byte| (key ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

pub fn encode_record(best: u32, settings: [u8; 4], notes: &[u8]) -> Vec<u8> {
    [&[1][..], &best.to_le_bytes(), &settings, notes].concat()
}

fn power_on(board: &str, flash: &[u8]) -> EmulatedBoard {
    EmulatedBoard::new(Setup { flash, ..Setup::new(board_named(board).unwrap(), 0) })
}

pub fn create_flash(board: &str, records: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let mut board = power_on(board, &[]);
    for (name, record) in records {
        assert!(board.store().save(compute_key(name), record, true));
    }
    board.flash()
}

fn load_record(store: &mut dyn Store, name: &str) -> Option<Vec<u8>> {
    let mut buffer = [0; MAX_RECORD_LEN];
    store.load(compute_key(name), &mut buffer).map(|len| buffer[..len].to_vec())
}

/// Adds records of games that are not installed, until not even a short one fits.
fn fill_flash(board: &str, flash: &[u8]) -> Vec<u8> {
    let mut board = power_on(board, flash);
    let mut key = 0;
    for len in [MAX_RECORD_LEN, 9] {
        while board.store().save(key, &vec![1; len], true) {
            key += 1;
        }
    }
    board.flash()
}

fn merge_flash<L: Library>(board: &str, flashes: [&[u8]; 3]) -> Option<Vec<u8>> {
    let [mut before, mut ours, mut theirs] = flashes.map(|flash| power_on(board, flash));
    merge_saves(L::GAMES, before.store(), ours.store(), theirs.store()).then(|| theirs.flash())
}

fn start<L: Library>(board: &str, flash: &[u8]) -> Player {
    Player::with::<L>(board, |setup| setup.flash = flash.into())
}

/// Each action is a move, which it keeps in a record of the maximum length.
#[derive(Clone, Debug)]
struct Counter<const IS_TURN_BASED: bool>;

impl<const IS_TURN_BASED: bool> Game for Counter<IS_TURN_BASED> {
    const INFO: Info = {
        let info = Info::new("counter", Controls::Action);
        if IS_TURN_BASED { info.turn_based() } else { info }
    };

    fn new(round: &mut Round) -> Self {
        round.set_score(round.notes().first().map_or(0, |&count| count.into()));
        Self
    }

    fn update(&mut self, input: &Input, round: &mut Round) {
        if input.action.is_just_pressed() {
            round.add_score(1);
            round.keep(&[round.score() as u8; Round::MAX_NOTES]);
        }
    }

    fn draw(&self, canvas: &mut Canvas, round: &Round) {
        canvas.score(round.score(), Color::WHITE);
    }
}

#[test]
fn only_a_turn_based_game_erases_during_play_and_it_misses_no_frame() {
    for board in boards() {
        let mut turn_based = Player::new::<Counter<true>>(board, 1);
        let mut real_time = Player::new::<Counter<false>>(board, 1);
        for move_count in 1..=60 {
            real_time.act();
            let flash = turn_based.act().session().flash().clone();
            let record = load_record(power_on(board, &flash).store(), "counter").unwrap();
            assert_eq!(record[9], move_count, "{board}");
        }
        assert!(turn_based.session().emulated().counters().flash_erases > 0, "{board}");
        assert_eq!(turn_based.wait(90).report().totals.missed_in_play, 0, "{board}");
        assert_eq!(real_time.session().emulated().counters().flash_erases, 0, "{board}");
        assert_eq!(crate::pause(&mut real_time).power_cycle().score(), 60, "{board}");
    }
}

#[test]
fn a_full_store_is_reported_and_erased_only_on_confirmation() {
    for board in boards() {
        let own_records = [("flappy", encode_record(7, [0; 4], &[]))];
        let full = fill_flash(board, &create_flash(board, &own_records));
        let mut player = start::<Arcade>(board, &full);
        player.tap_button("settings").tap_button("language").wait(60);
        assert!(player.session().program().has_save_error(), "{board}");

        // The same input, repeated, selects `Free space` and then `Back`.
        let position = find_button(&player, "free space").unwrap();
        assert_eq!(find_button(player.tap_button("free space"), "back"), Some(position), "{board}");
        player.tap_button("back");
        let mut stored = power_on(board, player.session().flash());
        assert_eq!(stored.store().load(0, &mut [0; _]), Some(MAX_RECORD_LEN), "{board}");

        player.tap_button("free space").tap_button("erase").wait(1);
        assert_eq!(find_button(&player, "free space"), None, "{board}");
        let freed = player.session().flash().clone();
        let merged = merge_flash::<Arcade>(board, [&full, &freed, &full]).unwrap();
        for flash in [&*freed, &merged] {
            assert_eq!(power_on(board, flash).store().load(0, &mut [0; _]), None, "{board}");
            let mut player = start::<Arcade>(board, flash);
            assert_eq!((player.tap_button("flappy").best(), player.report().lang), (7, "zh"));
        }
    }
}

#[test]
fn play_continues_after_the_notice_which_appears_once() {
    let mut player = start::<Counter<true>>("watch", &fill_flash("watch", &[]));
    assert_eq!(
        player.act().act().status(),
        Status::Paused,
        "a press in its first second is ignored"
    );
    player.wait(60).tap_button("back").act().act();
    assert_eq!((player.status(), player.score()), (Status::Playing, 3));
}

#[test]
fn a_record_in_another_format_is_reported_and_not_replaced() {
    for record in [vec![2; 40], vec![1; MAX_RECORD_LEN], vec![0; 3]] {
        let flash = create_flash("watch", &[("counter", record)]);
        let mut player = start::<Counter<true>>("watch", &flash);
        assert!(**player.act().wait(60).session().flash() == *flash);
        player.tap_button("free space").tap_button("erase");
        assert_eq!(player.power_cycle().score(), 1);
    }
}

/// Three of these fill the watch's page, so that none can be updated.
macro_rules! define_large_game {
    ($name:ident) => {
        #[derive(Clone, Debug)]
        struct $name;

        impl Game for $name {
            const INFO: Info = Info::new(stringify!($name), Controls::Action).turn_based();

            fn new(_: &mut Round) -> Self {
                Self
            }

            fn update(&mut self, input: &Input, round: &mut Round) {
                Counter::<true>.update(input, round);
            }

            fn draw(&self, _: &mut Canvas, _: &Round) {}
        }
    };
}
define_large_game!(First);
define_large_game!(Second);
define_large_game!(Third);
tiltcade::library! { enum LargeGames { First, Second, Third } }

#[test]
fn when_the_installed_games_fill_the_store_the_second_erase_clears_them() {
    let record = encode_record(9, [0; 4], &[9; Round::MAX_NOTES]);
    let full = create_flash("watch", &["First", "Second", "Third"].map(|it| (it, record.clone())));
    let mut player = start::<LargeGames>("watch", &full);
    let load_second = |flash: &[u8]| load_record(power_on("watch", flash).store(), "Second");
    player.tap_button("first").act().wait(60).tap_button("free space").tap_button("erase");
    assert_eq!(load_second(player.session().flash()), Some(record));

    player.act().wait(60).tap_button("free space").tap_button("erase");
    let freed = player.session().flash().clone();
    let merged = merge_flash::<LargeGames>("watch", [&full, &freed, &full]).unwrap();
    assert_eq!((load_second(&freed), load_second(&merged)), (None, None));
    assert_eq!(player.tap_button("first").act().act().status(), Status::Playing);
}

#[test]
fn storage_pages_match_the_goldens_in_both_languages() {
    for board in ["watch", "f429-disco", "tab5"] {
        for (language, code) in [(Language::English, "en"), (Language::Chinese, "zh")] {
            let mut player = Player::with::<Counter<true>>(board, |setup| {
                setup.flash = vec![0; setup.board.save.bytes() as usize];
                setup.language = language;
            });
            let get_path = |page| format!("tests/games/golden/{page}-{board}-{code}.png");
            player.act().wait(60).assert_picture(get_path("not-saved"));
            player.tap_button("free space").assert_picture(get_path("free-space"));
            player.session().set_faults(Faults { worn_flash: true, ..Faults::default() });
            player.tap_button("erase").act().wait(60).tap_button("free space");
            player.assert_picture(get_path("erase-all"));
        }
    }
}

#[test]
fn two_simulators_that_each_win_35_games_of_gomoku_leave_70() {
    let create_save = |wins| create_flash("watch", &[("gomoku", encode_record(wins, [0; 4], &[]))]);
    let mut file = Vec::new();
    // Each simulator merges after each of its wins.
    for wins in (1..=35).flat_map(|wins| [wins; 2]) {
        let flashes = [&create_save(wins - 1)[..], &create_save(wins), &file];
        file = merge_flash::<Gomoku>("watch", flashes).unwrap();
    }
    assert_eq!(start::<Gomoku>("watch", &file).best(), 70);
}

#[test]
fn a_merge_into_a_full_store_fails() {
    let ours = create_flash("watch", &[("gomoku", encode_record(1, [0; 4], &[]))]);
    assert_eq!(merge_flash::<Gomoku>("watch", [&[], &ours, &fill_flash("watch", &[])]), None);
}

/// A `Counter` that inverts one fifth of the screen on each tick. On the ESP32 the changes of one
/// or two ticks fit a tick's bus time, and those of three do not.
#[derive(Clone, Debug)]
struct Stripes;

impl Game for Stripes {
    const INFO: Info = Info::new("stripes", Controls::Action).turn_based();

    fn new(_: &mut Round) -> Self {
        Self
    }

    fn update(&mut self, input: &Input, round: &mut Round) {
        Counter::<true>.update(input, round);
    }

    fn draw(&self, canvas: &mut Canvas, round: &Round) {
        for index in 0..5 {
            let color = [Color::BLACK, Color::WHITE][(round.ticks() + index) as usize / 5 % 2];
            canvas.fill(Rect::new(0, 48 * index as i32, 320, 48), color);
        }
    }
}

#[test]
fn first_frame_after_a_flash_erase_is_not_counted_in_missed_in_play() {
    let mut player = Player::new::<Stripes>("esp32", 1);
    let initial = player.act().wait(10).report().totals;
    while player.session().emulated().counters().flash_erases == 0 {
        assert_eq!(player.report().totals.missed_frames, initial.missed_frames);
        assert!(player.act().score() < 100, "100 saves caused no erase");
    }
    let totals = player.wait(10).report().totals;
    assert_eq!(player.status(), Status::Playing);
    assert_eq!((totals.missed_frames, totals.missed_in_play), (initial.missed_frames + 1, 0));
}
