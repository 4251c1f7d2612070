//! `tiltcade build` and `tiltcade flash`.

use anyhow::Result;
use tiltcade_build::firmware::{self, BuildRequest, Firmware, Games, Usage};
use tiltcade_build::project::Project;
use tiltcade_emulator::{Cartridge, board_named, variant_named};

use crate::terminal::{print, print_json, print_stderr};

#[derive(clap::Args)]
#[group(skip)]
struct ImageOptions {
    /// The game, from `tiltcade list` [default: this directory's games, or else the built-in ones]
    game: Option<String>,
    /// The board, from `tiltcade list`
    #[arg(long)]
    board: String,
    /// The board variant, from `tiltcade list` [default: the first, unless it is detected]
    #[arg(long)]
    variant: Option<String>,
}

#[derive(clap::Args)]
#[group(skip)]
pub struct BuildOptions {
    #[command(flatten)]
    image: ImageOptions,
    /// Print the paths and sizes as JSON
    #[arg(long)]
    json: bool,
    /// List the largest symbols, on stderr
    #[arg(long)]
    symbols: bool,
}

#[derive(clap::Args)]
#[group(skip)]
pub struct FlashOptions {
    #[command(flatten)]
    image: ImageOptions,
    /// The serial port of an ESP board, or of an STM32F103 that is flashed without a probe
    #[arg(long)]
    port: Option<String>,
}

impl ImageOptions {
    fn to_request(&self, cartridge: Cartridge) -> Result<BuildRequest> {
        let board = board_named(&self.board)?;
        let variant = self.variant.as_ref().map(|name| variant_named(board, name)).transpose()?;
        let games = match (Project::find_current()?, self.game.as_deref()) {
            (Some(project), name) => Games::Project { project, game_name: name.map(String::from) },
            (None, Some(name)) => Games::BuiltIn(cartridge.game(name)?.name),
            (None, None) => Games::All,
        };
        Ok(BuildRequest { games, board, variant })
    }
}

pub fn build(cartridge: Cartridge, options: &BuildOptions) -> Result<()> {
    let firmware = firmware::build(&options.image.to_request(cartridge)?)?;
    if options.symbols {
        let memory_map = &firmware.memory_map;
        print_stderr(format_args!(
            "{}\n{}",
            memory_map.format_largest_in_flash(),
            memory_map.format_largest_in_ram()
        ));
    }
    if options.json { print_json(&firmware) } else { print_summary(&firmware) }
}

pub fn flash(cartridge: Cartridge, options: &FlashOptions) -> Result<()> {
    let request = options.image.to_request(cartridge)?;
    print_summary(&firmware::flash(&request, options.port.as_deref())?)?;
    print(format_args!("Flashed to the {}.", request.board.title))
}

fn print_summary(firmware: &Firmware) -> Result<()> {
    let Usage { flash_used, flash_size, ram_used, ram_size, stack_free } = firmware.usage;
    let format_usage =
        |used: u64, size: u64| format!("{used} of {size} bytes ({}%)", used * 100 / size);
    if let Some(variant) = firmware.variant {
        print(format_args!("for    --variant {}: {}", variant.name, variant.about))?;
    }
    print(format_args!("elf    {}", firmware.elf.display()))?;
    print(format_args!("image  {}", firmware.image.display()))?;
    print(format_args!("flash  {}, save pages included", format_usage(flash_used, flash_size)))?;
    print(format_args!(
        "RAM    {}; at most {stack_free} of stack are left",
        format_usage(ram_used, ram_size)
    ))
}
