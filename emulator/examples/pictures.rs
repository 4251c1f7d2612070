//! Makes the README's picture of the games, and a contact sheet of every screen on each screen
//! size in both languages, in a directory.

use std::path::PathBuf;

use tiltcade::Language;
use tiltcade::console::Library;
use tiltcade::games::Arcade;
use tiltcade::prelude::*;
use tiltcade_emulator::home_board;
use tiltcade_emulator::picture::save_png;
use tiltcade_emulator::testing::{Key, Player};

const GAP: i32 = 8;
const BACKGROUND: Color = rgb(0x3A4056);

struct Screenshot {
    screen: Screen,
    pixels: Vec<Color>,
}

impl Screenshot {
    fn capture(player: &mut Player) -> Self {
        let session = player.wait(3).session();
        Self { screen: session.hardware().screen, pixels: session.pixels().to_vec() }
    }

    /// Scales up or down by an integer factor, to approximately `height` pixels.
    fn scale_to_height(self, height: i32) -> Self {
        let (upscale, downscale) =
            ((height / self.screen.height).clamp(1, 2), (self.screen.height / height).max(1));
        let screen = Screen::color(
            self.screen.width * upscale / downscale,
            self.screen.height * upscale / downscale,
        );
        // Averages the source pixels, because nearest-neighbour sampling would lose thin lines.
        let mean = |index: i32| {
            let corner =
                Point::new(index % screen.width, index / screen.width) * downscale / upscale;
            let pixel = |n: i32| {
                let at = corner + Point::new(n % downscale, n / downscale);
                self.pixels[(at.y * self.screen.width + at.x) as usize]
            };
            let count = downscale * downscale;
            let [red, green, blue] = [Color::r, Color::g, Color::b].map(|channel| {
                ((0..count).map(|n| i32::from(channel(&pixel(n)))).sum::<i32>() / count) as u8
            });
            Color::new(red, green, blue)
        };
        Self { screen, pixels: (0..screen.width * screen.height).map(mean).collect() }
    }

    fn compose_sheet(screenshots: &[Self], columns: usize) -> Self {
        let row_height =
            screenshots.iter().map(|screenshot| screenshot.screen.height + GAP).max().unwrap_or(0);
        let row_width =
            |row: &[Self]| row.iter().map(|screenshot| screenshot.screen.width + GAP).sum::<i32>();
        let width = screenshots.chunks(columns).map(row_width).max().unwrap_or(0) + GAP;
        let screen =
            Screen::color(width, row_height * screenshots.len().div_ceil(columns) as i32 + GAP);
        let mut pixels = vec![BACKGROUND; (width * screen.height) as usize];
        for (row, top) in screenshots.chunks(columns).zip((GAP..).step_by(row_height as usize)) {
            let mut left = GAP + (width - GAP - row_width(row)) / 2;
            for screenshot in row {
                let top = top + (row_height - GAP - screenshot.screen.height) / 2;
                for (line, y) in
                    screenshot.pixels.chunks(screenshot.screen.width as usize).zip(top..)
                {
                    pixels[(y * width + left) as usize..][..line.len()].copy_from_slice(line);
                }
                left += screenshot.screen.width + GAP;
            }
        }
        Self { screen, pixels }
    }
}

fn pause(player: &mut Player) -> &mut Player {
    if player.session().hardware().touch_chip.is_some() {
        player.tap_button("pause")
    } else {
        player.tap_key(Key::C)
    }
}

fn capture_all_screens(board: &str, language: Language) -> Vec<Screenshot> {
    let mut player =
        Player::with::<Arcade>(board, |setup| (setup.seed, setup.language) = (3, language));
    let player = &mut player;
    let mut screenshots = Vec::new();
    let visit = |player: &mut Player, screenshots: &mut Vec<Screenshot>, labels: &[&str]| {
        for label in labels {
            player.tap_button(label);
            if !["back", "quit"].contains(label) {
                screenshots.push(Screenshot::capture(player));
            }
        }
    };
    for game in Arcade::GAMES {
        visit(player.wait(1), &mut screenshots, &[game.name]);
        if player.status() == Status::Menu {
            visit(
                player,
                &mut screenshots,
                &["how to play", "back", "settings", "about", "back", "back"],
            );
        }
        player.autoplay(1500).autoplay_until(9000, |player| player.status() == Status::Playing);
        screenshots.push(Screenshot::capture(player));
        if game.controls == Controls::Pointer {
            player.autoplay_until(90_000, |player| player.status().is_over());
        }
        player
            .hold(Intent::toward(Direction::Up))
            .wait_until(9000, |player| player.status().is_over());
        screenshots.push(Screenshot::capture(player.hold(Intent::default()).wait(20)));
        pause(player);
        if game.controls == Controls::Tilt {
            screenshots.push(Screenshot::capture(player));
        }
        if matches!(game.controls, Controls::Tilt | Controls::Direction) {
            visit(player, &mut screenshots, &["settings", "back"]);
        }
        player.tap_button("quit");
    }
    screenshots.push(Screenshot::capture(player));
    visit(player, &mut screenshots, &["settings", "test screen", "back"]);
    if player.session().hardware().touch_chip.is_some() {
        visit(player, &mut screenshots, &["calibrate touch"]);
    }
    screenshots
}

fn capture_play(game: &'static Info, board: &str) -> Screenshot {
    let mut player =
        Player::with::<Arcade>(board, |setup| (setup.seed, setup.game) = (3, Some(game)));
    player.autoplay(if game.controls == Controls::Direction { 30_000 } else { 2400 });
    Screenshot::capture(player.autoplay_until(9000, |player| player.status() == Status::Playing))
        .scale_to_height(320)
}

fn main() -> std::io::Result<()> {
    let output_directory =
        PathBuf::from(std::env::args_os().nth(1).expect("usage: pictures OUTPUT_DIRECTORY"));
    std::fs::create_dir_all(&output_directory)?;
    let save = |name: &str, sheet: Screenshot| {
        save_png(output_directory.join(name), sheet.screen, &sheet.pixels)
    };
    for (board, columns) in [("watch", 6), ("f429-disco", 8), ("esp32", 6), ("tab5", 5)] {
        for (language, code) in [(Language::English, "en"), (Language::Chinese, "zh")] {
            let screenshots: Vec<_> = capture_all_screens(board, language)
                .into_iter()
                .map(|screenshot| screenshot.scale_to_height(240))
                .collect();
            save(&format!("{board}-{code}.png"), Screenshot::compose_sheet(&screenshots, columns))?;
        }
    }
    let mut game_screenshots: Vec<_> =
        Arcade::GAMES.iter().map(|game| capture_play(game, home_board(Some(game)).name)).collect();
    // The widest goes in the second row.
    game_screenshots.sort_by_key(|screenshot| {
        if screenshot.screen.is_mono { i32::MAX } else { screenshot.screen.width }
    });
    save("games.png", Screenshot::compose_sheet(&game_screenshots, 3))
}
