//! A game's bus traffic on each board. The counts are deterministic.

use anyhow::Result;
use tiltcade::{Info, Status};
use tiltcade_build::print_stderr;
use tiltcade_emulator::{TICK_NANOS, Totals};
use tiltcade_firmware::spec::{self, Link, Spec};

use super::benchmark::Benchmark;
use super::dirty::measure_against_baselines;
use super::row::Row;

/// The allowance per frame for address window commands, added to twice the changed bytes.
const OVERHEAD_BYTES: f64 = 64.0;
const MAX_NEW_SCREEN_MILLIS: f64 = 100.0;

/// One run's traffic.
#[derive(Default)]
struct Traffic {
    totals: Totals,
    /// `None` if the status was never `Playing`.
    worst_play_nanos: Option<u64>,
    worst_new_screen_nanos: u64,
}

pub fn measure_traffic(benchmark: Benchmark, game: &'static Info) -> Result<Vec<Row>> {
    let (mut rows, mut missed_count, mut new_screen_nanos) = (Vec::new(), 0, 0);
    for board in spec::ALL {
        let traffic = measure_board(benchmark, game, board)?;
        let pair = format!("{} on {}", game.name, board.name);
        if matches!(board.link, Link::Spi { .. } | Link::I2c { .. }) {
            rows.push(create_bytes_row(&pair, traffic.totals, benchmark.ticks));
        }
        match traffic.worst_play_nanos {
            Some(nanos) => {
                rows.push(create_bus_time_row(format!("worst bus time in play: {pair}"), nanos))
            }
            None => print_stderr(format_args!("warning: the bot never started a round of {pair}")),
        }
        missed_count += traffic.totals.missed_in_play;
        new_screen_nanos = new_screen_nanos.max(traffic.worst_new_screen_nanos);
    }
    rows.push(Row {
        name: format!("frames missed in play: {} on all boards", game.name),
        ours: missed_count.into(),
        baseline: 0.0,
        baseline_name: "keeping up with the bus clock",
        unit: "frames",
        target: 0.0,
    });
    let name = format!("worst bus time of a new screen: {}", game.name);
    rows.push(Row { target: MAX_NEW_SCREEN_MILLIS, ..create_bus_time_row(name, new_screen_nanos) });
    rows.extend(measure_against_baselines(benchmark, game, &spec::ESP32)?);
    Ok(rows)
}

fn measure_board(
    benchmark: Benchmark,
    game: &'static Info,
    board: &'static Spec,
) -> Result<Traffic> {
    let mut traffic = Traffic::default();
    benchmark.run_bot(game, board, |session| {
        let tick = session.figures();
        if tick.is_new_screen {
            traffic.worst_new_screen_nanos = traffic.worst_new_screen_nanos.max(tick.bus_nanos);
        } else if session.program().status() == Status::Playing {
            traffic.worst_play_nanos = traffic.worst_play_nanos.max(Some(tick.bus_nanos));
        }
        traffic.totals = session.totals();
    })?;
    Ok(traffic)
}

fn create_bytes_row(pair: &str, totals: Totals, ticks: u32) -> Row {
    let floor = totals.floor_bytes as f64 / f64::from(ticks);
    Row {
        name: format!("bytes sent: {pair}"),
        ours: totals.bus_bytes as f64 / f64::from(ticks),
        baseline: floor,
        baseline_name: "the pixels that changed",
        unit: "bytes/frame",
        target: 2.0 * floor + OVERHEAD_BYTES,
    }
}

fn create_bus_time_row(name: String, nanos: u64) -> Row {
    let [ours, tick] = [nanos, TICK_NANOS].map(|nanos| nanos as f64 / 1e6);
    Row { name, ours, baseline: tick, baseline_name: "a tick", unit: "ms", target: tick }
}
