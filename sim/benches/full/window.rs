//! Compares the simulator's window with embedded-graphics-simulator's, on the same display.

use std::process::Command;

use anyhow::{Result, ensure};
use tiltcade_emulator::board_named;
use tiltcade_sim::bench::{Benchmark, Row, measure_cpu_micros};
use tiltcade_sim::desktop::Window;
use tiltcade_sim::run::{Options, Run};

use crate::process::{
    PEER_NAME, ProcessStats, create_peer_command, create_tiltcade_command, run_process,
};

/// Each size's board, scale and home game.
const SIZES: [(&str, u32, &str); 3] =
    [("watch", 6, "dino"), ("f429-disco", 2, "maze"), ("tab5", 1, "snake")];
/// The bot has started a round after this many frames.
const WARM_UP_FRAMES: u32 = 60;
const PLAYING_FRAMES: u32 = 600;
const STILL_FRAMES: u32 = 180;
const START_UP_SAMPLE_COUNT: usize = 5;

/// A game that is played by its bot, or the idle launcher if `game` is `None`.
#[derive(Clone, Copy)]
struct Scenario {
    benchmark: Benchmark,
    game: Option<&'static str>,
    board: &'static str,
    scale: u32,
}

pub fn measure_windows(benchmark: Benchmark) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for (board, scale, home_game) in SIZES {
        let screen = board_named(board)?.screen;
        let size = format!("{}x{} x{scale}", screen.width, screen.height);
        let still = Scenario { benchmark, game: None, board, scale };
        // Flappy changes the most pixels.
        for game in [home_game, "flappy"] {
            let playing = Scenario { game: Some(game), ..still };
            rows.push(playing.measure_frames(
                format!("window frame: {game} at {size}"),
                PLAYING_FRAMES,
                2.0,
            )?);
        }
        rows.push(still.measure_frames(format!("still window: {size}"), STILL_FRAMES, 5.0)?);
        rows.push(still.measure_start_up(format!("start-up to the first frame: {size}"))?);
    }
    Ok(rows)
}

impl Scenario {
    fn measure_frames(self, name: String, frames: u32, speedup: f64) -> Result<Row> {
        let measured = self.measure_micros_per_frame(frames)?;
        let baseline = self.measure_peer(WARM_UP_FRAMES, frames, |peer| {
            Ok(run_process(peer)?.output.trim().parse()?)
        })?;
        let target = baseline / speedup;
        Ok(Row {
            name,
            ours: measured,
            baseline,
            baseline_name: PEER_NAME,
            unit: "us/frame",
            target,
        })
    }

    fn measure_micros_per_frame(self, frames: u32) -> Result<f64> {
        let options = Options {
            game: self.game.map(Into::into),
            board: Some(self.board.into()),
            seed: Some(self.benchmark.seed),
            lang: Some("en".into()),
            autoplay: self.game.is_some(),
            no_save: true,
            ..Options::default()
        };
        let mut run = Run::new(self.benchmark.cartridge, &options)?;
        let mut window = Window::open(&run, Some(self.scale))?;
        // A static frame is paced in real time, so that the cost of each wake-up is included.
        let mut show_frames = |run: &mut Run, frames| {
            (0..frames).try_for_each(|_| match self.game {
                Some(_) => window.run_frame(run, 1).map(drop),
                None => window.run_paced_frame(run).map(drop),
            })
        };
        show_frames(&mut run, WARM_UP_FRAMES)?;
        let before = run.session().totals().floor_bytes;
        let (result, micros) = measure_cpu_micros(|| show_frames(&mut run, frames));
        result?;
        let has_moved = run.session().totals().floor_bytes > before;
        ensure!(
            has_moved == self.game.is_some(),
            "expected pixels to change if and only if a game is open"
        );
        Ok(micros / f64::from(frames))
    }

    fn measure_start_up(self, name: String) -> Result<Row> {
        let Self { board, scale, .. } = self;
        let measure_min_millis = |command: &mut Command| {
            let millis = |start: ProcessStats| start.wall_seconds * 1e3;
            (0..START_UP_SAMPLE_COUNT)
                .try_fold(f64::MAX, |best, _| Ok(best.min(millis(run_process(command)?))))
        };
        let directory = tempfile::tempdir()?;
        let arguments = format!("--board {board} --scale {scale} --ticks 1 --no-save --json");
        let measured =
            measure_min_millis(&mut create_tiltcade_command(directory.path(), &arguments))?;
        let baseline = self.measure_peer(0, 1, measure_min_millis)?;
        Ok(Row {
            name,
            ours: measured,
            baseline,
            baseline_name: PEER_NAME,
            unit: "ms",
            target: 100.0,
        })
    }

    /// Returns the minimum over SDL's default and software renderers: without a GPU, the default may
    /// be slower.
    fn measure_peer(
        self,
        warm_up: u32,
        frames: u32,
        measure: impl Fn(&mut Command) -> Result<f64>,
    ) -> Result<f64> {
        let Self { benchmark: Benchmark { seed, .. }, game, board, scale } = self;
        let arguments = format!(
            "--board {board} --scale {scale} --seed {seed} --warm-up {warm_up} --frames {frames}"
        );
        let mut peer = create_peer_command();
        let by_default = measure(peer.args(game).args(arguments.split(' ')))?;
        peer.env("SDL_RENDER_DRIVER", "software").env("SDL_FRAMEBUFFER_ACCELERATION", "0");
        Ok(by_default.min(measure(&mut peer)?))
    }
}
