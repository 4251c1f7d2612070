//! The measurements that `tiltcade bench` runs.

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tiltcade::Game;
use tiltcade::console::Library;
use tiltcade::games::Arcade;
use tiltcade_emulator::Cartridge;
use tiltcade_firmware::spec;

use super::benchmark::Benchmark;
use super::dirty::measure_against_baselines;
use super::row::Row;
use super::scenes::Sprites;
use super::timing::{measure_headless_speed, measure_long_snake};
use super::traffic::measure_traffic;

/// Runs every measurement that needs no external program.
pub fn measure_games(benchmark: Benchmark) -> Result<Vec<Row>> {
    let games = benchmark.cartridge.games();
    let style = ProgressStyle::with_template("{wide_bar} {msg:20}")?;
    let progress_bar = ProgressBar::new(games.len() as u64).with_style(style);
    let progress_bar = progress_bar.with_finish(ProgressFinish::AndClear);
    let mut rows = Vec::new();
    for &game in games {
        progress_bar.set_message(game.name);
        rows.extend(measure_traffic(benchmark, game)?);
        rows.push(measure_headless_speed(benchmark, game)?);
        progress_bar.inc(1);
    }
    // These scenes measure the engine, so they are skipped for a user's game.
    if games.iter().map(|game| game.name).eq(Arcade::GAMES.iter().map(|game| game.name)) {
        let sprites = Benchmark { cartridge: Cartridge::of::<Sprites>(), ..benchmark };
        rows.extend(measure_against_baselines(sprites, &Sprites::INFO, &spec::ESP32)?);
        rows.push(measure_long_snake(benchmark.seed)?);
    }
    Ok(rows)
}
