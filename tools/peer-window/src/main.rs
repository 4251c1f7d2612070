//! Prints the CPU time, in microseconds, that embedded-graphics-simulator takes for a frame.
//!
//! The comparison favours the baseline: the game and the emulation are not timed, and only the
//! pixels that were sent to the board are drawn.

use std::time::Duration;

use anyhow::Result;
use clap::Parser;
use cpu_time::ProcessTime;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_graphics_simulator::{OutputSettingsBuilder, SimulatorDisplay, Window};
use tiltcade::games::Arcade;
use tiltcade_emulator::{Cartridge, Session, Setup, board_named};

#[derive(Parser)]
struct Cli {
    /// The game that the bot plays [default: the launcher, with no input]
    game: Option<String>,
    #[arg(long)]
    board: String,
    #[arg(long)]
    scale: u32,
    #[arg(long)]
    seed: u64,
    /// The number of frames before the timing starts
    #[arg(long)]
    warm_up: u32,
    /// The number of timed frames
    #[arg(long)]
    frames: u32,
}

fn main() -> Result<()> {
    let cli = Cli::parse();
    let (cartridge, board) = (Cartridge::of::<Arcade>(), board_named(&cli.board)?);
    let game = cli.game.map(|name| cartridge.game(&name)).transpose()?;
    let mut session = Session::new(cartridge, Setup { seed: cli.seed, ..Setup::new(game, board) })?;
    let mut display = SimulatorDisplay::new(Rectangle::from(board.screen.area()).size);
    let mut window = Window::new("peer", &OutputSettingsBuilder::new().scale(cli.scale).build());
    if game.is_some() {
        window.set_max_fps(u32::MAX);
    }

    let mut total_cpu_time = Duration::ZERO;
    for frame in 0..cli.warm_up + cli.frames {
        if game.is_some() {
            session.autoplay()?;
        }
        session.tick()?;
        let start = ProcessTime::now();
        let get_color =
            |point: Point| session.pixels()[(point.y * board.screen.width + point.x) as usize];
        for &patch in &session.figures().patches {
            display.draw_iter(
                Rectangle::from(patch).points().map(|point| Pixel(point, get_color(point))),
            )?;
        }
        window.update(&display);
        window.events().for_each(drop);
        if frame >= cli.warm_up {
            total_cpu_time += start.elapsed();
        }
    }
    println!("{}", total_cpu_time.as_secs_f64() * 1e6 / f64::from(cli.frames));
    Ok(())
}
