//! The games, played end to end through the real drivers.

mod buttons;
mod console;
mod dino;
mod flappy;
mod gomoku;
mod maze;
mod mirror;
mod recovery;
mod saves;
mod snake;
mod soak;
mod storage;

use tiltcade_emulator::testing::{Key, Player, Status};

/// One board for each screen size.
const ONE_BOARD_PER_SCREEN_SIZE: [&str; 4] = ["watch", "f429-disco", "esp32", "tab5"];

/// Checks the panel against `golden/GAME-BOARD.png`.
#[track_caller]
fn assert_golden(player: &mut Player) {
    let report = player.report();
    player.assert_picture(format!("tests/games/golden/{}-{}.png", report.game, report.board));
}

/// Runs the bot for `ticks`, and checks that no frame is missed and that the bytes sent are at most
/// twice the changed bytes plus 64 per frame.
#[track_caller]
fn assert_within_bus_budget(player: &mut Player, ticks: u32) {
    let before = player.report().totals;
    let report = player.autoplay(ticks).assert_panel_is_right().report();
    let sent = report.totals.bus_bytes - before.bus_bytes;
    let floor = report.totals.floor_bytes - before.floor_bytes;
    assert_eq!(report.totals.missed_in_play, 0, "{report}");
    assert!(sent <= 2 * floor + 64 * u64::from(ticks), "{sent} sent for {floor}: {report}");
}

#[track_caller]
fn pause(player: &mut Player) -> &mut Player {
    if player.wait(1).session().hardware().touch_chip.is_some() {
        player.tap_button("pause");
    } else {
        player.tap_key(Key::C);
    }
    assert_eq!(player.status(), Status::Paused);
    player
}

/// Advances each setting in `labels` by one value through the menus, and resumes the game.
#[track_caller]
fn change_settings(player: &mut Player, labels: &[&str]) {
    pause(player).tap_button("settings");
    for label in labels {
        player.tap_button(label);
    }
    player.tap_button("back").tap_button("resume");
}
