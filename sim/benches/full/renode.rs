//! The STM32 images in Renode: their time per tick, and Renode's own speed.

use std::time::Instant;

use anyhow::Result;
use renode_rig::{BOARDS, Image, Renode, Rig, Scenario};
use tiltcade_build::firmware::{BuildRequest, Games, build};
use tiltcade_emulator::{Session, Setup, TICK_NANOS, home_board};
use tiltcade_sim::bench::{Benchmark, Row, replay_inputs};

const TICK_COUNT: u32 = 900;
const GOMOKU_MOVES: u64 = 5;
/// A single replay is too short to average over the system's load as Renode's run does.
const REPLAY_COUNT: u32 = 20;

pub fn measure_images(benchmark: Benchmark) -> Result<Vec<Row>> {
    let (renode, mut rows) = (Renode::find()?, Vec::new());
    for board in BOARDS {
        let image =
            Image::open(&build(&BuildRequest { games: Games::All, board, variant: None })?.elf)?;
        let mut rig = Rig::start(&renode, board)?;
        rig.noise = benchmark.seed as u32;
        let setup = Setup { seed: rig.seed(&image)?, ..Setup::new(None, board) };
        for &game in benchmark.cartridge.games() {
            let scenario = Scenario { game: Some(game), ticks: TICK_COUNT, moves: GOMOKU_MOVES };
            let mut player = scenario.play(setup.clone());
            let stats = rig.replay(&image, player.session())?.stats;
            let (pair, costs) =
                (format!("{} on {}", game.name, board.name), &stats.games[game.name]);
            rows.push(create_tick_row(
                format!("worst tick of play: {pair}"),
                costs.worst_play.nanos,
            ));
            let screen =
                create_tick_row(format!("worst new screen: {pair}"), costs.worst_screen.nanos);
            rows.push(Row { target: 100.0, ..screen });
            if home_board(Some(game)) == board {
                let baseline = stats.renode_seconds * 1e6 / f64::from(stats.ticks);
                rows.push(Row {
                    name: format!("headless speed beside Renode: {pair}"),
                    ours: measure_micros_per_tick(player.session())?,
                    baseline,
                    baseline_name: "Renode",
                    unit: "us/tick",
                    target: baseline / 100.0,
                });
            }
        }
    }
    Ok(rows)
}

fn create_tick_row(name: String, nanos: u64) -> Row {
    let [ours, tick] = [nanos, TICK_NANOS].map(|nanos| nanos as f64 / 1e6);
    Row { name, ours, baseline: tick, baseline_name: "a tick", unit: "ms", target: tick }
}

/// Uses wall time without start-up, like Renode's measurement.
fn measure_micros_per_tick(recorded: &Session) -> Result<f64> {
    let mut seconds = 0.0;
    for _ in 0..REPLAY_COUNT {
        let mut session = Session::new(recorded.cartridge(), recorded.setup().clone())?;
        let start = Instant::now();
        replay_inputs(recorded, &mut session)?;
        seconds += start.elapsed().as_secs_f64();
    }
    Ok(seconds * 1e6 / f64::from(REPLAY_COUNT * recorded.ticks()))
}
