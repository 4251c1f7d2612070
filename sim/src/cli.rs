//! Parses the command line, and dispatches to a subcommand.

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use tiltcade_build::project::Project;
use tiltcade_emulator::Cartridge;

use crate::game_library::GameLibrary;
use crate::{bench, dev, doctor, failure, firmware, gomocup, list, new, play, run, terminal};

const NAME: &str = "tiltcade";
const EXAMPLES: &str = "\
Examples:
  tiltcade                      open the launcher
  tiltcade maze                 play Maze on its home board
  tiltcade dino --board esp32   play Dino on another board
  tiltcade new pong             create a game; commands run in its directory then use it
  tiltcade flappy --autoplay --headless --ticks 600 --gif flappy.gif";

/// Play, debug, build and flash small games for hobby boards
#[derive(Parser)]
#[command(name = NAME, version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    run: run::Options,
}

#[derive(Subcommand)]
enum Command {
    /// Play a game on an emulated board (the default)
    Run(Box<run::Options>),
    /// List the games and the boards
    List(list::Options),
    /// Create a game in a new directory
    New(new::Options),
    /// Play your game, and reload it at the same tick after each edit
    Dev(dev::Options),
    /// Play Gomoku on stdin and stdout, in the Gomocup protocol
    Gomocup(gomocup::Options),
    /// Build firmware for a real board
    Build(firmware::BuildOptions),
    /// Build firmware and flash it to a board, keeping the board's saves
    Flash(firmware::FlashOptions),
    /// Check the prerequisites for the window, gamepads, building and flashing
    Doctor(doctor::Options),
    /// Measure bus traffic and speed, and compare them with baselines
    Bench(bench::Options),
    /// Print a completion script for a shell
    Completions {
        /// The shell to generate the script for
        shell: clap_complete::Shell,
    },
}

/// If `prefers_project`, a game in the working directory replaces `cartridge`.
pub fn main(cartridge: Cartridge, prefers_project: bool) -> ExitCode {
    let cli = Cli::parse();
    let result = dispatch_command(
        cli.command.unwrap_or(Command::Run(cli.run.into())),
        cartridge,
        prefers_project,
    );
    result.map_or_else(|error| failure::report_error(&error), |()| ExitCode::SUCCESS)
}

fn dispatch_command(
    command: Command,
    mut cartridge: Cartridge,
    prefers_project: bool,
) -> Result<()> {
    if prefers_project
        && matches!(command, Command::Run(_) | Command::List(_) | Command::Bench(_))
        && let Some(project) = Project::find_current()?
    {
        cartridge = GameLibrary::build(project)?.load()?;
    }
    match command {
        Command::Run(options) => play::main(cartridge, &options),
        Command::List(options) => list::main(cartridge, &options),
        Command::New(options) => new::main(&options),
        Command::Dev(options) => dev::main(cartridge, &options),
        Command::Gomocup(options) => gomocup::main(&options),
        Command::Build(options) => firmware::build(cartridge, &options),
        Command::Flash(options) => firmware::flash(cartridge, &options),
        Command::Doctor(options) => doctor::main(&options),
        Command::Bench(options) => bench::main(cartridge, &options),
        Command::Completions { shell } => print_completions(cartridge, shell),
    }
}

fn print_completions(cartridge: Cartridge, shell: clap_complete::Shell) -> Result<()> {
    // Only completion lists these values. The parser accepts any name, so that an unknown one
    // gives the same error as in a script.
    let add_value_names = |command: clap::Command| {
        command.mut_args(|arg| {
            let names: Vec<_> = match arg.get_id().as_str() {
                "game" => cartridge.games().iter().map(|game| game.name).collect(),
                "board" => tiltcade_firmware::spec::ALL.map(|board| board.name).into(),
                "lang" => tiltcade::Language::ALL.map(tiltcade::Language::code).into(),
                _ => return arg,
            };
            arg.value_parser(names)
        })
    };
    let mut command = add_value_names(Cli::command()).mut_subcommands(add_value_names);
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, NAME, &mut script);
    terminal::print(String::from_utf8(script)?.trim_end())
}
