//! The levels.

use tiltcade::prelude::*;

pub const COLUMNS: i32 = 10;
pub const ROWS: i32 = 5;

/// The brick types. Values from 1 to `ROWS` are plain bricks, in the colour of that row.
pub const NONE: u8 = 0;
pub const STEEL: u8 = ROWS as u8 + 1;
pub const CRACKED: u8 = STEEL + 1;

pub type Bricks = Tiles<7>;

/// `=` is a brick, and `#` one of steel, which takes two hits.
#[rustfmt::skip]
pub const LEVELS: [[&str; ROWS as usize]; 4] = [
    [".========.",
     ".========.",
     ".========.",
     "..........",
     ".........."],

    ["....==....",
     "...====...",
     "..======..",
     ".========.",
     "####..####"],

    ["..=....=..",
     "..======..",
     ".==#==#==.",
     "==========",
     "=.=....=.="],

    ["#.#.##.#.#",
     "#========#",
     "#==#==#==#",
     "#========#",
     "####..####"],
];

pub fn build_bricks(level: usize) -> Bricks {
    let mut bricks = Bricks::new(COLUMNS, ROWS, u32::from(CRACKED) + 1);
    for (y, row) in (0..).zip(LEVELS[level]) {
        for (x, symbol) in (0..).zip(row.bytes()) {
            let brick = match symbol {
                b'=' => y as u8 + 1,
                b'#' => STEEL,
                _ => NONE,
            };
            bricks.set(Point::new(x, y), brick);
        }
    }
    bricks
}

pub fn damage_brick(brick: u8) -> u8 {
    if brick == STEEL { CRACKED } else { NONE }
}
