//! `tiltcade run`: plays a [`Run`] to its end, in a window or headless.

use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tiltcade_emulator::{Cartridge, Panic};
use tiltcade_frontend::RunControl;

use crate::desktop::Window;
use crate::interrupt;
use crate::run::{Options, Run};

/// A headless run shows its progress bar only after this long.
const PROGRESS_DELAY: Duration = Duration::from_millis(500);

pub fn main(cartridge: Cartridge, options: &Options) -> Result<()> {
    let mut run = Run::new(cartridge, options)?;
    interrupt::install_handler()?;
    // The session catches a panic during a tick. This catches a panic anywhere else.
    let result = Panic::catch(0, || match options.headless {
        true => play_headless(&mut run),
        false => play_in_window(&mut run, options.scale),
    });
    let tick = run.session().ticks();
    run.finish(result.unwrap_or_else(|panic| Err(Panic { tick, ..panic }.into())))
}

fn play_in_window(run: &mut Run, scale: Option<u32>) -> Result<()> {
    let mut window = Window::open(run, scale)?;
    while window.run_paced_frame(run)? {}
    Ok(())
}

/// Runs without pacing. The progress bar shows only if stderr is a terminal.
fn play_headless(run: &mut Run) -> Result<()> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} ticks, {eta} left")?;
    let bar = ProgressBar::new(run.tick_limit().unwrap_or_default().into());
    let bar = bar.with_style(style).with_finish(ProgressFinish::AndClear);
    let start = Instant::now();
    while !run.is_over() {
        run.tick()?;
        if start.elapsed() > PROGRESS_DELAY {
            bar.set_position(run.session().ticks().into());
        }
    }
    Ok(())
}
