//! A scripted scenario that opens and plays each game from the launcher.

use tiltcade::console::Library;
use tiltcade::games::Arcade;
use tiltcade::inspect::Target;
use tiltcade::{Info, Intent, Status, TICKS_PER_SECOND};
use tiltcade_emulator::Setup;
use tiltcade_emulator::script::Command;
use tiltcade_emulator::testing::{Key, Player};

use crate::stats::count_stones;

/// The maximum ticks that a bot may take to start a round or make a move.
const BOT_TIMEOUT_TICKS: u32 = 60 * TICKS_PER_SECOND;

/// The parameters of a scenario.
#[derive(Clone, Copy, Debug)]
pub struct Scenario {
    /// The only game, or `None` for all.
    pub game: Option<&'static Info>,
    /// How long the bot plays each game but Gomoku.
    pub ticks: u32,
    /// How many moves the computer makes in Gomoku, at its hard level.
    pub moves: u64,
}

impl Scenario {
    /// Plays in the simulator, which keeps the inputs for [`Rig::replay`](crate::Rig::replay).
    ///
    /// # Panics
    /// If a game panics, or a button is missing.
    pub fn play(&self, setup: Setup) -> Player {
        let mut player = Player::with::<Arcade>(setup.board.name, |blank| *blank = setup.clone());
        player.wait(2);
        for game in Arcade::GAMES {
            if self.game.is_some_and(|only| only.name != game.name) {
                continue;
            }
            select_button(&mut player, game.name);
            if game.name == "gomoku" {
                self.play_gomoku(&mut player);
            } else {
                player
                    .autoplay_until(BOT_TIMEOUT_TICKS, |player| player.status() == Status::Playing);
                player.autoplay(self.ticks);
                quit(&mut player);
            }
        }
        player
    }

    fn play_gomoku(&self, player: &mut Player) {
        // The level goes from normal to hard.
        for label in ["settings", "level", "back", "vs computer"] {
            select_button(player, label);
        }
        for _ in 0..self.moves * u64::from(BOT_TIMEOUT_TICKS) {
            if player.status().is_over() || count_stones(player.session()) >= Some(2 * self.moves) {
                break;
            }
            player.autoplay(1);
        }
        release_inputs(player);
        select_button(player, "back");
        select_button(player, "quit");
    }
}

fn release_inputs(player: &mut Player) {
    // In play, a drag that returns to level stays down.
    player.hold(Intent::default()).session().command(Command::Lift);
    player.wait(4);
}

fn quit(player: &mut Player) {
    release_inputs(player);
    if player.session().hardware().keys == 3 {
        player.tap_key(Key::C);
    } else {
        select_button(player, "pause");
    }
    // If the save pages hold other data, pausing reports that the score was not saved.
    if player.report().buttons.contains_key("free space") {
        player.wait(TICKS_PER_SECOND).tap_button("free space").tap_button("erase");
    }
    select_button(player, "quit");
}

/// Without touch, a list may have to scroll before it shows the button.
fn select_button(player: &mut Player, target_label: &str) {
    for _ in 0..16 {
        let mut is_shown = false;
        player.session().program().targets(&mut |target| {
            is_shown |= matches!(target, Target::Button { label, .. } if label == target_label);
        });
        if is_shown || player.session().hardware().touch_chip.is_some() {
            break;
        }
        player.tap_key(Key::B);
    }
    player.tap_button(target_label);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scenario_ends_in_the_launcher_with_a_saved_score() {
        for board in crate::BOARDS {
            let mut player =
                Scenario { game: None, ticks: 240, moves: 1 }.play(Setup::new(None, board));
            assert!(player.session().program().info().is_none(), "{}", board.name);
            select_button(player.power_cycle(), "dino");
            assert!(player.best() > 0, "{}", board.name);
        }
    }
}
