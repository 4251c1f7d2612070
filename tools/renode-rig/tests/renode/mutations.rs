//! Mutation tests: the rig must detect each bug that is injected into a copy of the sources.

use std::fs;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use renode_rig::{Image, ROOT, Rig};
use tiltcade::games::Dino;
use tiltcade_emulator::testing::Player;
use tiltcade_firmware::spec::{F429_DISCO, Spec, WATCH};

const SOURCES: [&str; 5] = ["Cargo.toml", "assets", "firmware", "macros", "src"];

struct Mutation {
    file: &'static str,
    original: &'static str,
    replacement: &'static str,
    expected_error: &'static str,
}

const DISCOVERY_MUTATIONS: [Mutation; 4] = [
    Mutation {
        file: "firmware/boards/f429-disco/src/pins.rs",
        original: "PANEL_SELECT: Pin = pin('C', 2)",
        replacement: "PANEL_SELECT: Pin = pin('C', 3)",
        expected_error: "PC2 is set up as Floating, but the board needs Output",
    },
    Mutation {
        file: "firmware/boards/f429-disco/src/spi.rs",
        original: "set_spi5en(true)",
        replacement: "set_spi5en(false)",
        expected_error: "Spi5 is used while its clock is off",
    },
    Mutation {
        file: "firmware/src/drivers/tft/rgb_interface.rs",
        original: "port.command(dcs::EXIT_SLEEP_MODE, &[]);",
        replacement: "",
        expected_error: "the panel is dark",
    },
    Mutation {
        file: "firmware/targets/stm32/src/f4/mod.rs",
        original: "Ospeedr::HIGH_SPEED",
        replacement: "Ospeedr::MEDIUM_SPEED",
        expected_error: "OSPEEDR = 1, which is too slow for APB2 at 84000000 Hz",
    },
];

const WATCH_MUTATIONS: [Mutation; 3] = [
    Mutation {
        file: "firmware/targets/stm32/src/lib.rs",
        original: "stop_pll();",
        replacement: "",
        expected_error: "has FREQ = 36 MHz, but APB1 runs at 12000000 Hz",
    },
    Mutation {
        file: "firmware/targets/stm32/src/i2c.rs",
        original: "cortex_m::interrupt::free(|_| self.receive(buffer))",
        replacement: "self.receive(buffer)",
        expected_error: "ends a read with interrupts enabled",
    },
    Mutation {
        file: "firmware/targets/stm32/src/timer.rs",
        original: "w.set_dbg_sleep(true)",
        replacement: "w.set_dbg_sleep(self.last_read == 0)",
        expected_error: "the core sleeps with DBG_SLEEP clear",
    },
];

#[test]
fn discovery_mutations_are_detected() -> Result<()> {
    assert_mutations_are_detected(&F429_DISCO, &DISCOVERY_MUTATIONS)
}

#[test]
fn watch_mutations_are_detected() -> Result<()> {
    assert_mutations_are_detected(&WATCH, &WATCH_MUTATIONS)
}

fn assert_mutations_are_detected(board: &'static Spec, mutations: &[Mutation]) -> Result<()> {
    // The tests share one copy of the sources, so that its dependencies are compiled once.
    static COPY_LOCK: Mutex<()> = Mutex::new(());
    let _guard = COPY_LOCK.lock().unwrap_or_else(PoisonError::into_inner);
    let mut rig = super::start(board)?;
    let copy = Path::new(env!("CARGO_TARGET_TMPDIR")).join("mutations");
    for name in SOURCES {
        sync_tree(&Path::new(ROOT).join(name), &copy.join(name))?;
    }
    let build = || Image::build_from(&copy, &["dino", "--board", board.name]);
    play(&mut rig, board, &build()?)?;

    for &Mutation { file, original, replacement, expected_error } in mutations {
        let source = fs::read_to_string(copy.join(file))?;
        assert!(source.contains(original), "{file} no longer has `{original}`");
        fs::write(copy.join(file), source.replace(original, replacement))?;
        let image = build()?;
        fs::write(copy.join(file), source)?;
        let error = format!("{:#}", play(&mut rig, board, &image).expect_err(expected_error));
        assert!(error.contains(expected_error), "{file} gives another error: {error}");
    }
    Ok(())
}

fn play(rig: &mut Rig, board: &Spec, image: &Image) -> Result<()> {
    let mut player = Player::new::<Dino>(board.name, rig.seed(image)?);
    rig.replay(image, player.wait(2).session()).map(drop)
}

/// Copies only what differs, so that cargo keeps its earlier work.
fn sync_tree(from: &Path, to: &Path) -> Result<()> {
    if from.is_dir() {
        for entry in fs::read_dir(from)? {
            let name = entry?.file_name();
            if name != "target" {
                sync_tree(&from.join(&name), &to.join(&name))?;
            }
        }
    } else if fs::read(to).ok() != Some(fs::read(from)?) {
        fs::create_dir_all(to.parent().expect("it is in the copy"))?;
        fs::write(to, fs::read(from)?)?;
    }
    Ok(())
}
