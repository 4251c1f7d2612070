//! Host timings. They use CPU time, which depends less on the system's load than wall time does.

use std::hint::black_box;

use anyhow::{Result, ensure};
use cpu_time::ProcessTime;
use tiltcade::board::{Panel, Patch};
use tiltcade::prelude::*;
use tiltcade::render::{Renderer, paint_all};
use tiltcade_emulator::{Cartridge, Session, TICK_NANOS, home_board};
use tiltcade_firmware::spec::TAB5;

use super::benchmark::Benchmark;
use super::row::Row;
use super::scenes::LongSnake;

/// Covers about 50 steps of the snake.
const SNAKE_TICKS: u32 = 12 * TICKS_PER_SECOND;

/// Runs `function`, and returns its result and the process's CPU time in microseconds.
pub fn measure_cpu_micros<T>(function: impl FnOnce() -> T) -> (T, f64) {
    let start = ProcessTime::now();
    let result = function();
    (result, start.elapsed().as_secs_f64() * 1e6)
}

/// Replays the inputs of `recorded` in the new `session`, and draws every tick.
pub fn replay_inputs(recorded: &Session, session: &mut Session) -> Result<()> {
    let mut steps = recorded.inputs().iter().peekable();
    for tick in 0..recorded.ticks() {
        while let Some(step) = steps.next_if(|step| step.after == tick) {
            session.command(step.command);
        }
        session.tick()?;
    }
    Ok(())
}

/// Times a replay of the bot's inputs on the game's home board, which excludes the bot's own time.
pub fn measure_headless_speed(benchmark: Benchmark, game: &'static Info) -> Result<Row> {
    let board = home_board(Some(game));
    let recorded = benchmark.run_bot(game, board, |_| {})?;
    let mut session = benchmark.start_session(game, board)?;
    let (result, micros) = measure_cpu_micros(|| replay_inputs(&recorded, &mut session));
    result?;
    let real_time = TICK_NANOS as f64 / 1e3;
    Ok(Row {
        name: format!("headless speed: {} on {}", game.name, board.name),
        ours: micros / f64::from(benchmark.ticks),
        baseline: real_time,
        baseline_name: "real time",
        unit: "us/tick",
        target: real_time / 100.0,
    })
}

/// Times only the ticks that draw something: most of Snake's do not. The renderer and the baseline
/// run the same update, and then draw into a framebuffer.
pub fn measure_long_snake(seed: u64) -> Result<Row> {
    let benchmark = Benchmark { cartridge: Cartridge::of::<LongSnake>(), seed, ticks: SNAKE_TICKS };
    let mut session = benchmark.start_session(&LongSnake::INFO, &TAB5)?;
    let screen = TAB5.screen;
    let (mut renderer, mut patched, mut redrawn) =
        (Renderer::new(screen), Framebuffer::new(screen), Framebuffer::new(screen));
    let (mut ours, mut baseline, mut sample_count, mut last_screen) = (0.0, 0.0, 0.0, None);
    for _ in 0..benchmark.ticks {
        session.autoplay()?;
        let (result, update_micros) = measure_cpu_micros(|| session.skip());
        result?;
        let program = session.program();
        let (has_drawn, patch_micros) =
            measure_cpu_micros(|| renderer.present(program, None, &mut patched));
        let is_same_screen =
            last_screen.replace(program.screen_count()) == Some(program.screen_count());
        if has_drawn && is_same_screen && program.status() == Status::Playing {
            let pixels = black_box(&mut redrawn.pixels);
            let ((), redraw_micros) = measure_cpu_micros(|| paint_all(program, screen, pixels));
            ours += update_micros + patch_micros;
            baseline += update_micros + redraw_micros;
            sample_count += 1.0;
        }
    }
    ensure!(sample_count > 0.0, "the long snake drew no frame during play");
    Ok(Row {
        name: format!("time of a tick that draws: snake of {} on tab5", LongSnake::SEGMENT_COUNT),
        ours: ours / sample_count,
        baseline: baseline / sample_count,
        baseline_name: "a whole-frame redraw",
        unit: "us",
        target: baseline / sample_count / 20.0,
    })
}

struct Framebuffer {
    width: i32,
    pixels: Vec<Color>,
}

impl Framebuffer {
    fn new(Screen { width, height, .. }: Screen) -> Self {
        Self { width, pixels: vec![Color::BLACK; (width * height) as usize] }
    }
}

impl Panel for Framebuffer {
    fn write(&mut self, patch: Patch<'_>) {
        for (row, y) in patch.rows().zip(patch.area.y..) {
            let start = (y * self.width + patch.area.x) as usize;
            self.pixels[start..][..row.len()].copy_from_slice(row);
        }
    }
}
