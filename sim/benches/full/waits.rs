//! The duration of exports, replays and rewinds, and whether it scales linearly.

use anyhow::Result;
use tiltcade::TICKS_PER_SECOND;
use tiltcade_emulator::{TICK_NANOS, home_board};
use tiltcade_sim::bench::{Benchmark, Row, measure_cpu_micros};

use crate::process::{ProcessStats, create_tiltcade_command, run_process};

const TICKS_PER_MINUTE: u32 = 60 * TICKS_PER_SECOND;
/// The limit for a job ten times as large, with 25% for the noise of two measurements.
const MAX_GROWTH: f64 = 12.5;
/// The window's rewind key goes back this many ticks at a time.
const REWIND_STEP_TICKS: u32 = 8;
const REWIND_STEP_COUNT: u32 = 60;

pub fn measure_waits(benchmark: Benchmark) -> Result<Vec<Row>> {
    // On their home boards, Flappy changes the most pixels and Snake has the largest screen.
    let games = ["flappy", "snake"];
    let mut rows = Vec::new();
    for game in games {
        let headless = format!("{game} --headless --seed {}", benchmark.seed);
        for option in ["--frames", "--gif"] {
            let run_export = |ticks| {
                let arguments = format!("{headless} --autoplay --ticks {ticks} {option} output");
                let directory = tempfile::tempdir()?;
                run_process(&mut create_tiltcade_command(directory.path(), &arguments))
            };
            rows.extend(measure_job(
                &format!("{option} of {game}"),
                TICKS_PER_MINUTE,
                10.0,
                run_export,
            )?);
        }
        let run_replay = |ticks| {
            let directory = tempfile::tempdir()?;
            let record = format!("{headless} --autoplay --ticks {ticks} --record run.txt");
            run_process(&mut create_tiltcade_command(directory.path(), &record))?;
            run_process(&mut create_tiltcade_command(
                directory.path(),
                "--headless --script run.txt",
            ))
        };
        rows.extend(measure_job(
            &format!("replay of {game}"),
            60 * TICKS_PER_MINUTE,
            100.0,
            run_replay,
        )?);
    }
    for game in games {
        rows.extend(measure_rewind(benchmark, game)?);
    }
    Ok(rows)
}

/// Runs a job of `ticks`, and then a tenth of it. Its target is `speedup` times real time.
fn measure_job(
    name: &str,
    ticks: u32,
    speedup: f64,
    run_job: impl Fn(u32) -> Result<ProcessStats>,
) -> Result<[Row; 3]> {
    let (whole, tenth) = (run_job(ticks)?, run_job(ticks / 10)?);
    let real_time = f64::from(ticks / TICKS_PER_SECOND);
    let wait = Row {
        name: format!("wait: {name}, {} min", ticks / TICKS_PER_MINUTE),
        ours: whole.cpu_seconds,
        baseline: real_time,
        baseline_name: "real time",
        unit: "CPU s",
        target: real_time / speedup,
    };
    Ok([
        wait,
        create_growth_row(
            format!("growth in time: {name}"),
            whole.cpu_seconds,
            tenth.cpu_seconds,
            "CPU s",
        ),
        create_growth_row(
            format!("growth in memory: {name}"),
            whole.peak_megabytes,
            tenth.peak_megabytes,
            "MB",
        ),
    ])
}

fn create_growth_row(name: String, ours: f64, baseline: f64, unit: &'static str) -> Row {
    let baseline_name = "a tenth of the job";
    Row { name, ours, baseline, baseline_name, unit, target: MAX_GROWTH * baseline }
}

fn measure_rewind(benchmark: Benchmark, name: &str) -> Result<[Row; 2]> {
    let game = benchmark.cartridge.game(name)?;
    let measure_step_millis = |ticks| -> Result<f64> {
        let mut session = benchmark.start_session(game, home_board(Some(game)))?;
        for remaining_ticks in (0..ticks).rev() {
            session.autoplay()?;
            if remaining_ticks < TICKS_PER_MINUTE { session.tick()? } else { session.skip()? }
        }
        let (result, micros) = measure_cpu_micros(|| {
            (1..=REWIND_STEP_COUNT)
                .try_for_each(|count| session.rewind(ticks - count * REWIND_STEP_TICKS).map(drop))
        });
        result?;
        Ok(micros / 1e3 / f64::from(REWIND_STEP_COUNT))
    };
    let (late, early, tick) = (
        measure_step_millis(60 * TICKS_PER_MINUTE)?,
        measure_step_millis(6 * TICKS_PER_MINUTE)?,
        TICK_NANOS as f64 / 1e6,
    );
    let wait = Row {
        name: format!("wait: a step of rewinding {name}, after an hour"),
        ours: late,
        baseline: tick,
        baseline_name: "a tick",
        unit: "CPU ms",
        target: tick,
    };
    // The cost of a step should not depend on the length of the run.
    let growth =
        create_growth_row(format!("growth in time: rewinding {name}"), late, early, "CPU ms");
    Ok([wait, Row { baseline_name: "after a tenth of the run", target: 2.0 * early, ..growth }])
}
