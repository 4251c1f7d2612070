//! The firmware's drivers against the chip models, and the models on their own.

mod faults;
mod inputs;
mod panels;
mod saves;
mod strictness;
mod tab5;

use tiltcade::{Point, board::Reading};
use tiltcade_emulator::{
    World,
    boards::{EmulatedBoard, Fitted, Setup},
    chips::{DsiController, GyroPart, TftController},
};
use tiltcade_firmware::{Board, spec};

const SEED: u64 = 7;

/// Every board, in every variant and with every chip that it may be fitted with.
fn list_board_setups() -> impl Iterator<Item = Setup<'static>> {
    let variants = spec::ALL.into_iter().flat_map(|board| {
        let others = board.variants.iter().skip(1).map(|variant| Some(variant.name));
        [None].into_iter().chain(others).map(|variant| Setup { variant, ..Setup::new(board, SEED) })
    });
    let default_parts = Fitted::default();
    let alternative_parts = [
        (&spec::F429_DISCO, Fitted { gyro: GyroPart::I3g4250d, ..default_parts }),
        (&spec::F103_ELITE, Fitted { tft: TftController::St7789, ..default_parts }),
        (&spec::TAB5, Fitted { dsi: DsiController::St7123, ..default_parts }),
        (&spec::TAB5, Fitted { dsi: DsiController::St7121, ..default_parts }),
    ];
    variants
        .chain(alternative_parts.map(|(board, fitted)| Setup { fitted, ..Setup::new(board, SEED) }))
}

/// An emulated board and its physical inputs.
struct Fixture {
    name: String,
    board: EmulatedBoard,
    world: World,
}

impl Fixture {
    fn new(setup: Setup<'_>) -> Self {
        let name = format!("{} {:?} {:?}", setup.board.name, setup.variant, setup.fitted);
        Self { name, board: EmulatedBoard::new(setup), world: World::default() }
    }

    /// Runs one tick after applying `change` to the inputs.
    fn tick_with(&mut self, change: impl FnOnce(&mut World)) -> Reading {
        self.world.advance();
        change(&mut self.world);
        self.board.set_world(self.world);
        self.board.read()
    }

    fn tick(&mut self) -> Reading {
        self.tick_with(|_| {})
    }

    fn touch(&mut self, finger: Option<Point>) -> Reading {
        self.tick_with(|world| world.finger = finger)
    }
}

fn is_near(actual: Point, expected: Point, tolerance: i32) -> bool {
    let error = (actual - expected).abs();
    error.x.max(error.y) <= tolerance
}
