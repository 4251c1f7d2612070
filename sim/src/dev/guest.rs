//! The guest process: runs one build of the game in the host's window.

use std::io::{stdin, stdout};

use anyhow::{Context, Result};
use tiltcade_emulator::{Cartridge, Panic};

use super::options::Options;
use super::protocol::{GuestConfig, GuestMessage};
use super::replay::UpdateEncoder;
use crate::desktop::Window;
use crate::desktop::relay::{Request, read_line, send_request};
use crate::failure::is_usage_error;
use crate::interrupt;
use crate::run::{self, Run};

pub fn main(linked_cartridge: Cartridge) -> Result<()> {
    // A terminal also sends SIGINT to this process, which must survive it to print the report.
    interrupt::install_handler()?;
    let config = read_line(&mut stdin().lock()).context(concat!(
        "the `tiltcade` command and the sources that it built have different versions. Update the \
         command: cargo install --locked --path ",
        env!("CARGO_MANIFEST_DIR")
    ))?;
    // `Session` catches panics during a tick. This catches all others.
    let result = Panic::catch(0, || run_game(linked_cartridge, config));
    match result.unwrap_or_else(|panic| Err(panic.into())) {
        Ok(run) => send_message(GuestMessage::Quit).and_then(|()| run.finish(Ok(()))),
        Err(error) => {
            let (cause, is_usage_error) = (format!("{error:#}"), is_usage_error(&error));
            send_message(GuestMessage::Failed { cause, is_usage_error })
        }
    }
}

fn run_game(linked_cartridge: Cartridge, config: GuestConfig) -> Result<Run> {
    let GuestConfig { options, window_settings, library } = config;
    let cartridge = library.map_or(Ok(linked_cartridge), |library| library.load())?;
    let Options { game, board, variant, seed, lang, scale, script, autoplay, json, .. } = options;
    // Saving is disabled, since each replay would add the same scores and counters again.
    let base = run::Options { no_save: true, autoplay, json, ..Default::default() };
    let options = run::Options { game, board, variant, seed, lang, script, ..base };
    let mut run = Run::new(cartridge, &options)?;
    run.skip_script();

    let mut encoder = UpdateEncoder::new(run.session());
    let mut window = Window::connect_to_host(&run, scale, window_settings)?;
    loop {
        send_message(GuestMessage::Update(encoder.encode(run.session(), window.settings())))?;
        if !window.run_relayed_frame(&mut run)? {
            return Ok(run);
        }
    }
}

fn send_message(message: GuestMessage) -> Result<()> {
    Ok(send_request(&mut stdout().lock(), &Request::Note(message), &[])?)
}
