//! Every image links and fits.

use std::fs;
use std::path::PathBuf;

use object::{Object, ObjectSymbol};
use serde::Deserialize;
use tiltcade::console::Library;
use tiltcade::games::Arcade;
use tiltcade_build::firmware::{self, BuildRequest, Games};
use tiltcade_firmware::spec::WATCH;

use crate::{
    REAL_ESPFLASH, create_command, get_output_text, is_xtensa, list_configs, run_successfully,
};

#[derive(Deserialize)]
struct Report {
    elf: PathBuf,
    image: PathBuf,
    flash_used: u32,
    flash_size: u32,
    ram_used: u32,
    ram_size: u32,
}

fn build_image(arguments: &str) -> Report {
    serde_json::from_str(&run_successfully(&mut create_command(&format!(
        "build {arguments} --json"
    ))))
    .unwrap()
}

fn read_word(image: &[u8], offset: usize) -> u32 {
    u32::from_le_bytes(image[offset..][..4].try_into().unwrap())
}

fn assert_every_variant_fits(chip_family: &str, check_image: impl Fn(&str, &[u8])) {
    let configs = list_configs().filter(|config| config.board.chip.starts_with(chip_family));
    for config in configs.filter(|config| !is_xtensa(config.board)) {
        let board = config.board;
        let variant = config.variant.map(|variant| format!(" --variant {}", variant.name));
        let name = format!("{}{}", board.name, variant.unwrap_or_default());
        let report = build_image(&format!("--board {name}"));
        let image = fs::read(&report.image).unwrap();
        assert!(fs::read(&report.elf).unwrap().starts_with(b"\x7fELF"));
        assert_eq!(report.flash_used, image.len() as u32 + board.save.bytes());
        assert_eq!((report.flash_size, report.ram_size), (board.flash_bytes, board.ram_bytes));
        assert!(report.flash_used <= report.flash_size && report.ram_used <= report.ram_size);
        // The games are on the stack, so `ram_used` must include it.
        assert!(report.ram_used as usize > size_of::<Arcade>(), "{name}");
        check_image(&name, &image);
    }
}

#[test]
fn all_games_fit_every_stm32_board() {
    assert_every_variant_fits("STM32", |name, image| {
        let (stack_top, entry) = (read_word(image, 0), read_word(image, 4));
        assert!([0x2000_5000, 0x2001_0000, 0x1001_0000].contains(&stack_top), "{name}");
        assert!((entry - 0x0800_0000) < image.len() as u32, "{name}");
    });
}

/// The estimate matches functions by name, so this fails if one of them is renamed.
#[test]
fn the_stack_estimate_finds_every_function_that_it_looks_for() {
    let request = BuildRequest { games: Games::All, board: &WATCH, variant: None };
    let missing_frames = firmware::build(&request).unwrap().memory_map.list_missing_frames();
    assert!(missing_frames.is_empty(), "no stack frame matches {missing_frames:?}");
}

#[test]
fn espflash_creates_an_image_for_every_risc_v_board() {
    assert!(REAL_ESPFLASH.exists());
    assert_every_variant_fits("ESP32", |name, image| {
        // ESP-IDF's esp_image_header_t, and the esp_app_desc_t that starts the first segment.
        let min_revision = read_word(image, 15) as u16;
        let expected = [("tab5 --variant rev3", 300), ("tab5 --variant rev1", 100), ("esp32c3", 0)];
        assert!(expected.contains(&(name, min_revision)), "{name}: {min_revision}");
        assert_eq!((image[0], read_word(image, 32)), (0xE9, 0xABCD_5432), "{name}");
    });
}

#[test]
fn tab5_revision_1_does_not_call_the_roms_cache_invalidate_all() {
    assert!(REAL_ESPFLASH.exists());
    let elf = fs::read(build_image("--board tab5 --variant rev1").elf).unwrap();
    let elf = object::File::parse(&*elf).unwrap();
    let find_address = |name| elf.symbol_by_name(name).expect(name).address();
    assert_eq!(find_address("Cache_Invalidate_All"), find_address("invalidate_psram_cache"));
}

#[test]
fn an_image_of_one_game_contains_no_other() {
    for game in Arcade::GAMES {
        let elf = fs::read(build_image(&format!("{} --board watch", game.name)).elf).unwrap();
        for other in Arcade::GAMES {
            let module = format!("5games{}{}", other.name.len(), other.name);
            let is_linked = elf.windows(module.len()).any(|bytes| bytes == module.as_bytes());
            assert_eq!(is_linked, other.name == game.name, "{} in {}", other.name, game.name);
        }
    }
}

#[test]
fn an_unknown_name_is_a_usage_error() {
    for (arguments, name) in [
        ("build pong --board watch", "pong"),
        ("build --board pico", "pico"),
        ("build --board watch --variant cyd", "cyd"),
        ("flash dino", "--board"),
    ] {
        let output = create_command(arguments).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{arguments}");
        assert!(get_output_text(&output).contains(name), "{}", get_output_text(&output));
    }
}

#[test]
fn missing_sources_are_explained() {
    let empty = tempfile::tempdir().unwrap();
    let output =
        create_command("build --board watch").env("TILTCADE_SOURCE", empty.path()).output();
    let output = output.unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(
        get_output_text(&output).contains("set TILTCADE_SOURCE"),
        "{}",
        get_output_text(&output)
    );
}
