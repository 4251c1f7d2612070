//! `tiltcade list`.

use anyhow::Result;
use serde_json::json;
use tiltcade_emulator::script::input_names;
use tiltcade_emulator::{Cartridge, home_board};
use tiltcade_firmware::spec::{self, Spec};

use crate::terminal::{print, print_json};

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn main(cartridge: Cartridge, options: &Options) -> Result<()> {
    let games = cartridge.games().iter().map(|&game| (game.name, home_board(Some(game)).name));
    if options.json {
        let games: Vec<_> = games.map(|(name, home)| json!({"name": name, "home": home})).collect();
        return print_json(&json!({"games": games, "boards": spec::ALL.map(serialize_board)}));
    }
    print(format_args!("{:<12}HOME BOARD", "GAME"))?;
    for (name, home) in games {
        print(format_args!("{name:<11} {home}"))?;
    }
    print("")?;
    print(format_row(["BOARD", "SCREEN", "INPUTS", "SOLD AS", "VARIANTS"]))?;
    for board in spec::ALL {
        let screen = format!("{}x{}", board.screen.width, board.screen.height);
        let inputs = input_names(&board.hardware()).join(" ");
        print(format_row([
            board.name,
            &screen,
            &inputs,
            board.title,
            &list_variant_names(board).join(" "),
        ]))?;
    }
    Ok(())
}

fn format_row([name, screen, inputs, title, variants]: [&str; 5]) -> String {
    format!("{name:<12}{screen:<10}{inputs:<14}{title:<28}{variants}").trim_end().into()
}

fn list_variant_names(board: &Spec) -> Vec<&'static str> {
    board.variants.iter().map(|variant| variant.name).collect()
}

fn serialize_board(board: &Spec) -> serde_json::Value {
    json!({
        "name": board.name,
        "title": board.title,
        "width": board.screen.width,
        "height": board.screen.height,
        "inputs": input_names(&board.hardware()),
        "variants": list_variant_names(board),
    })
}
