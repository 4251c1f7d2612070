//! Workloads in the style of game code. Each returns a checksum, on the host and on a core.

use core::hint::black_box;

type Workload = (&'static str, fn() -> u32);

pub static WORKLOADS: [Workload; 4] = [
    ("search", run_search),
    ("sprites", draw_sprites),
    ("sort", sort_and_hash),
    ("raycast", cast_rays),
];

fn generate_random(state: &mut u32) -> u32 {
    *state ^= *state << 13;
    *state ^= *state >> 17;
    *state ^= *state << 5;
    *state
}

const SIDE: usize = 9;
type Board = [[i8; SIDE]; SIDE];

/// Scores the lines of `player` through a cell.
fn score_cell(board: &Board, x: usize, y: usize, player: i8) -> i32 {
    let count_stones = |dx: isize, dy: isize| {
        let get_cell = |step| {
            board.get(y.wrapping_add_signed(dy * step))?.get(x.wrapping_add_signed(dx * step))
        };
        (1..5).take_while(|step| get_cell(*step) == Some(&player)).count()
    };
    let directions = [(1, 0), (0, 1), (1, 1), (1, -1)];
    directions
        .iter()
        .map(|&(dx, dy)| 1 << (2 * (count_stones(dx, dy) + count_stones(-dx, -dy))))
        .sum()
}

fn search_moves(board: &mut Board, player: i8, depth: u32) -> i32 {
    let mut best = -1_000_000;
    for index in 0..SIDE * SIDE {
        let (x, y) = (index % SIDE, index / SIDE);
        if board[y][x] == 0 {
            let score = score_cell(board, x, y, player);
            board[y][x] = player;
            let reply = if depth > 0 { search_moves(board, -player, depth - 1) } else { 0 };
            board[y][x] = 0;
            best = best.max(score - reply);
        }
    }
    best
}

/// A five-in-a-row negamax search: calls, byte loads and unpredictable branches.
fn run_search() -> u32 {
    let (mut state, mut board) = (black_box(1), [[0; SIDE]; SIDE]);
    for cell in board.as_flattened_mut() {
        *cell = [0, 0, 0, 1, -1][generate_random(&mut state) as usize % 5];
    }
    search_moves(&mut board, 1, black_box(2)) as u32
}

/// Blits clipped 1-bit sprites into an RGB565 buffer: stores and shifts.
fn draw_sprites() -> u32 {
    let (mut state, mut pixels) = (black_box(2), [[0u16; 128]; 64]);
    let sprite: [u16; 16] = core::array::from_fn(|_| generate_random(&mut state) as u16);
    for _ in 0..10_000 {
        let random = generate_random(&mut state);
        let (left, top) = (random as usize % 128, (random >> 8) as usize % 64);
        for (row, bits) in pixels[top..].iter_mut().zip(sprite) {
            for (column, pixel) in row[left..].iter_mut().take(16).enumerate() {
                if bits >> column & 1 == 1 {
                    *pixel = (*pixel >> 1 & 0x7bef) + ((random >> 17) as u16 & 0x7bef);
                }
            }
        }
    }
    pixels.as_flattened().iter().fold(0, |hash: u32, pixel| hash.rotate_left(3) ^ u32::from(*pixel))
}

/// The standard library's sort, and FNV-1a: word loads, stores and multiplies.
fn sort_and_hash() -> u32 {
    let (mut state, mut hash) = (black_box(3), 0x811c_9dc5_u32);
    for _ in 0..100 {
        let mut values: [u32; 1000] = core::array::from_fn(|_| generate_random(&mut state));
        values.sort_unstable();
        for byte in values.iter().flat_map(|value| value.to_le_bytes()) {
            hash = (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        }
    }
    hash
}

/// Marches rays through a grid: `f32` arithmetic and conversions.
fn cast_rays() -> u32 {
    let walls: [u8; 8] = black_box([0xff, 0x81, 0xa1, 0x81, 0x89, 0xc1, 0x81, 0xff]);
    let mut checksum = 0u32;
    for ray in 0..20_000 {
        let slope = ray as f32 / 10_000.0 - 1.0;
        let (mut x, mut y, mut distance) = (1.5f32, 3.5f32, 0.0f32);
        while walls[y as usize % 8] >> (x as u32 % 8) & 1 == 0 {
            (x, y, distance) = (x + 0.05, y + 0.05 * slope, distance + 0.05);
        }
        checksum = checksum.wrapping_add((240.0 / distance) as u32);
    }
    checksum
}
