//! A one-ply baseline engine: it scores every window of five points through each empty point,
//! without search.

use std::io;

use tiltcade::games::gomoku::position::{Position, Spot};

/// The score that a window adds to each of its empty points, indexed by its stone count. A window
/// with stones of both colours adds 0.
const OWN_WINDOW_SCORES: [u32; 5] = [7, 35, 800, 15_000, 10_000_000];
const OPPONENT_WINDOW_SCORES: [u32; 5] = [7, 15, 400, 1_800, 300_000];

pub fn run() -> anyhow::Result<()> {
    let (input, output) = (io::stdin().lock(), io::stdout().lock());
    Ok(tiltcade_sim::gomocup::serve("One-ply baseline", input, output, |position, _| {
        choose_move(position)
    })?)
}

fn choose_move(position: &Position) -> Spot {
    let center_distance = |spot: Spot| {
        spot.column().abs_diff(position.size() / 2) + spot.row().abs_diff(position.size() / 2)
    };
    crate::position::iter_free_spots(position)
        .max_by_key(|&spot| (score_move(position, spot), std::cmp::Reverse(center_distance(spot))))
        .expect("position has no empty point")
}

fn score_move(position: &Position, spot: Spot) -> u32 {
    let directions = [(1, 0), (0, 1), (1, 1), (1, -1)];
    let windows =
        directions.into_iter().flat_map(|direction| (-4..=0).map(move |start| (direction, start)));
    windows.filter_map(|(direction, start)| score_window(position, spot, direction, start)).sum()
}

fn score_window(
    position: &Position,
    spot: Spot,
    (dx, dy): (isize, isize),
    start: isize,
) -> Option<u32> {
    let (mut own_count, mut opponent_count) = (0, 0);
    for step in start..start + 5 {
        let offset_coordinate = |from: usize, delta: isize| {
            from.checked_add_signed(delta * step).filter(|&to| to < position.size())
        };
        match position.stone(Spot::new(
            offset_coordinate(spot.column(), dx)?,
            offset_coordinate(spot.row(), dy)?,
        )) {
            Some(stone) if stone == position.turn() => own_count += 1,
            Some(_) => opponent_count += 1,
            None => {}
        }
    }
    match (own_count, opponent_count) {
        (_, 0) => Some(OWN_WINDOW_SCORES[own_count]),
        (0, _) => Some(OPPONENT_WINDOW_SCORES[opponent_count]),
        _ => None,
    }
}
