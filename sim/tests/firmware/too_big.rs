//! A game that does not fit is rejected, with the excess bytes and the largest symbols.

use std::fs;
use std::path::Path;

use tiltcade_build::firmware::{BuildRequest, Games, Sources, build};
use tiltcade_build::project::Project;
use tiltcade_firmware::spec::{ESP32C3, Spec, WATCH};

const GAME: &str = r#"
#![no_std]
use core::hint::black_box;
use core::sync::atomic::AtomicU8;
use tiltcade::prelude::*;

static TABLE: [u8; 70_000] = [1; _];
static HUGE_TABLE: [u8; 4_200_000] = [2; _];
static COUNTS: [AtomicU8; 400_000] = [const { AtomicU8::new(0) }; _];

#[derive(Clone, Debug)]
pub struct Big<const FIELDS: usize, const LOCALS: usize, const STATIC: char>([u8; FIELDS]);
pub type Small = Big<8_500, 0, '-'>;
pub type Fields = Big<15_000, 0, '-'>;
// These locals are smaller than the renderer's frame, and are added to it.
pub type Locals = Big<8_500, 3_000, '-'>;
pub type Table = Big<0, 0, 'T'>;
pub type HugeTable = Big<0, 0, 'H'>;
pub type Counts = Big<0, 0, 'C'>;

impl<const FIELDS: usize, const LOCALS: usize, const STATIC: char> Game
    for Big<FIELDS, LOCALS, STATIC>
{
    const INFO: Info = Info::new("big", Controls::Action);
    fn new(_: &mut Round) -> Self { Self([0; FIELDS]) }
    fn update(&mut self, _: &Input, _: &mut Round) {
        black_box(self);
        match STATIC {
            'T' => _ = black_box(&TABLE),
            'H' => _ = black_box(&HUGE_TABLE),
            'C' => _ = black_box(&COUNTS),
            _ => {}
        }
    }
    fn draw(&self, _: &mut Canvas, _: &Round) {
        black_box(&mut [0_u8; LOCALS]);
    }
}
"#;

#[test]
fn a_users_game_builds_unless_it_exceeds_the_flash_or_ram() {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("a \"quoted\" game");
    let engine = Sources::find(&Games::All).unwrap().root;
    let manifest = format!(
        "[package]\nname = 'big'\nedition = '2024'\n[lib]\npath = 'lib.rs'\n[workspace]\n\
         [dependencies]\ntiltcade.path = {engine:?}\n"
    );
    fs::create_dir_all(&path).unwrap();
    fs::write(path.join("Cargo.toml"), manifest).unwrap();
    fs::write(path.join("lib.rs"), GAME).unwrap();
    let build_game = |game_type: &str, board: &'static Spec| {
        let project =
            Project { directory: path.clone(), package: "big".into(), game_type: game_type.into() };
        build(&BuildRequest {
            games: Games::Project { project, game_name: None },
            board,
            variant: None,
        })
    };

    assert!(build_game("Small", &WATCH).unwrap().image.ends_with("big-watch-ssd1306.bin"));
    let main_loop = "stack of tiltcade_firmware::main_loop::run";
    for (game_type, board, memory, expected_excess, largest) in [
        ("Fields", &WATCH, "RAM", 3_000..9_000, main_loop),
        ("Locals", &WATCH, "RAM", 1..3_000, main_loop),
        ("Table", &WATCH, "flash", 7_000..70_000, "70000  big::TABLE"),
        ("Counts", &WATCH, "RAM", 379_520..380_000, "400000  big::COUNTS"),
        ("Counts", &ESP32C3, "RAM", 79_488..120_000, "400000  big::COUNTS"),
        ("HugeTable", &ESP32C3, "flash", 5_000..200_000, "4200000  big::HUGE_TABLE"),
    ] {
        let error = build_game(game_type, board).unwrap_err().to_string();
        let (prefix, _) =
            error.split_once(&format!(" bytes too big for the {memory}")).expect(&error);
        let excess_bytes: u32 = prefix.rsplit(' ').next().unwrap().parse().unwrap();
        assert!(expected_excess.contains(&excess_bytes), "{error}");
        assert!(error.lines().nth(2).unwrap().contains(largest), "{error}");
    }
}
