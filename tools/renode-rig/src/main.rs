//! Prints the statistics of a scenario on a firmware image, as JSON.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Parser;
use renode_rig::{Image, Renode, Rig, Scenario};
use tiltcade::games::Arcade;
use tiltcade_emulator::{Cartridge, Setup, board_named, variant_named};

/// Play the games on an STM32 image in Renode, compare every frame with the simulator's, and print
/// the statistics as JSON. It fails if a frame differs or a budget is exceeded
#[derive(Parser)]
struct Cli {
    /// The only game to play [default: all]
    game: Option<String>,
    /// f429-disco, f103-elite or watch
    #[arg(long)]
    board: String,
    /// The board variant
    #[arg(long)]
    variant: Option<String>,
    /// An image of all the games [default: build one]
    #[arg(long)]
    elf: Option<PathBuf>,
    /// How long the bot plays each game but Gomoku
    #[arg(long, default_value_t = 600)]
    ticks: u32,
    /// How many moves the computer makes in Gomoku, at its hard level
    #[arg(long, default_value_t = 5)]
    moves: u64,
    /// The entropy source's initial state, which determines the firmware's seed
    #[arg(long, default_value_t = 1)]
    noise: u32,
    /// List the busiest functions of each worst tick. This slows Renode
    #[arg(long)]
    profile: bool,
}

fn main() -> Result<()> {
    let cli = Cli::parse();
    let board = board_named(&cli.board)?;
    let variant = cli.variant.map(|name| variant_named(board, &name)).transpose()?;
    let game = cli.game.map(|name| Cartridge::of::<Arcade>().game(&name)).transpose()?;
    let mut rig = Rig::start(&Renode::find()?, board)?;
    let image = match (cli.elf, variant) {
        (Some(path), _) => Image::open(&path)?,
        (None, Some(variant)) => Image::build(&["--board", board.name, "--variant", variant.name])?,
        (None, None) => Image::build(&["--board", board.name])?,
    };
    rig.noise = cli.noise;
    let setup = Setup { seed: rig.seed(&image)?, variant, ..Setup::new(None, board) };
    let mut player = Scenario { game, ticks: cli.ticks, moves: cli.moves }.play(setup);
    if cli.profile {
        rig.start_profile()?;
    }
    let stats = rig.replay(&image, player.session())?.stats;
    println!("{}", serde_json::to_string_pretty(&stats)?);
    let exceeded = stats.list_exceeded_budgets();
    ensure!(exceeded.is_empty(), "{}", exceeded.join("\n"));
    Ok(())
}
