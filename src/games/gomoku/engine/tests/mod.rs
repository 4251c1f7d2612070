mod solver;

use std::collections::HashSet;
use std::vec::Vec;

use rand_xoshiro::Xoshiro128PlusPlus as TestRng;
use tiltcade::rand::{RngExt, SeedableRng};

use self::solver::ReferenceSolver;
use super::super::position::Stone;
use super::board::Board;
use super::*;

fn search_to_completion(position: &Position, level: Level, seed: u32) -> (Spot, u32) {
    let mut engine = Engine::new();
    engine.start(position, level, seed);
    (1..).find_map(|slice_count| Some((engine.think()?, slice_count))).unwrap()
}

fn iter_free_spots(position: &Position) -> impl Iterator<Item = Spot> {
    (0..=u8::MAX).map(Spot::from_index).filter(|&spot| position.is_free(spot))
}

/// Parses `rows` into the top left corner of the board, with `X` (Black) to move.
fn parse_position(rows: &[&str]) -> Position {
    let mut position = Position::new(SIZE);
    for (row, text) in rows.iter().enumerate() {
        for (column, symbol) in text.chars().enumerate().filter(|&(_, symbol)| symbol != '.') {
            set_turn(&mut position, if symbol == 'X' { Stone::Black } else { Stone::White });
            assert!(position.place(Spot::new(column, row)));
        }
    }
    set_turn(&mut position, Stone::Black);
    position
}

fn set_turn(position: &mut Position, player: Stone) {
    if position.turn() != player {
        position.pass();
    }
}

/// Places random stones in a square region, which usually touches an edge or a corner. Stones that
/// win or that `is_allowed` rejects are removed.
fn generate_position(
    rng: &mut TestRng,
    is_allowed: impl Fn(&ReferenceSolver, &Position) -> bool,
) -> Position {
    let size = rng.random_range(15..=16);
    let region_size = rng.random_range(6..=12);
    let [left, top] = [(); 2].map(|()| {
        [0, size - region_size, rng.random_range(0..=size - region_size)][rng.random_range(0..3)]
    });
    let (mut position, solver) = (Position::new(size), ReferenceSolver::new(size));
    for _ in 0..rng.random_range(region_size * region_size / 4..region_size * region_size * 3 / 4) {
        let spot = Spot::new(
            left + rng.random_range(0..region_size),
            top + rng.random_range(0..region_size),
        );
        if position.place(spot)
            && (position.winning_line().is_some() || !is_allowed(&solver, &position))
        {
            position.undo();
        }
    }
    position
}

#[test]
fn every_level_makes_or_blocks_five_in_first_slice() {
    let mut rng = TestRng::seed_from_u64(1);
    let (mut win_count, mut block_count) = (0, 0);
    for seed in 0..1500 {
        let position = generate_position(&mut rng, |_, _| true);
        let find_five_spots =
            |player| ReferenceSolver::new(position.size()).find_empty_points(&position, player, 4);
        let (own_fives, opponent_fives) =
            (find_five_spots(position.turn()), find_five_spots(position.turn().other()));
        *if own_fives.is_empty() { &mut block_count } else { &mut win_count } +=
            usize::from(own_fives.len() + opponent_fives.len() > 0);
        let expected_spots = if own_fives.is_empty() { opponent_fives } else { own_fives };
        for level in [Level::Easy, Level::Normal, Level::Hard]
            .into_iter()
            .filter(|_| !expected_spots.is_empty())
        {
            let (spot, slice_count) = search_to_completion(&position, level, seed);
            assert!(
                expected_spots.contains(&spot) && slice_count == 1,
                "{level:?} played {spot:?} in {position:?}"
            );
        }
    }
    assert!(
        win_count > 100 && block_count > 100,
        "expected over 100 of each, generated {win_count} wins and {block_count} blocks"
    );
}

#[test]
fn hard_wins_every_vcf_of_up_to_eight_fours() {
    let mut rng = TestRng::seed_from_u64(2);
    let mut counts_by_length = [0; 9];
    for seed in 0..3000 {
        // Most random positions have a short VCF, so reject the stones that create one.
        let mut position = generate_position(&mut rng, |solver, position| {
            let mut after_pass = position.clone();
            after_pass.pass();
            solver.find_empty_points(&after_pass, after_pass.turn(), 4).is_empty()
                && !solver.has_vcf(&mut after_pass, seed % 4, &mut HashSet::new())
        });
        let (solver, initial_position) = (ReferenceSolver::new(position.size()), position.clone());
        let Some(length) = (1..=8)
            .find(|&max_fours| solver.has_vcf(&mut position, max_fours, &mut HashSet::new()))
        else {
            continue;
        };
        counts_by_length[length as usize] += 1;
        loop {
            assert!(position.place(search_to_completion(&position, Level::Hard, seed).0));
            if position.winning_line().is_some() {
                break;
            }
            let blocks = solver.find_empty_points(&position, initial_position.turn(), 4);
            assert!(!blocks.is_empty(), "missed a VCF of {length} fours in {initial_position:?}");
            assert!(position.place(blocks[0]) && position.winning_line().is_none());
        }
    }
    assert!(
        counts_by_length[1..].iter().all(|&count| count > 0),
        "a VCF length was never generated: counts {counts_by_length:?}"
    );
}

#[test]
fn hard_blocks_open_three() {
    let position = parse_position(&[
        "..........", //
        ".X........",
        "..........",
        "...OOO....",
        "..........",
        "....X...X.",
    ]);
    let (spot, _) = search_to_completion(&position, Level::Hard, 0);
    assert!([Spot::new(2, 3), Spot::new(6, 3)].contains(&spot), "{spot:?}");
}

#[test]
fn search_ends_early_when_only_one_move_defends() {
    // Two open threes cross on one empty point.
    let position = parse_position(&[
        "..........", //
        "....O.....",
        "....O.....",
        "..OO.O....",
        "....O.....",
        "..........",
        "X.......X.",
    ]);
    let (spot, slice_count) = search_to_completion(&position, Level::Hard, 0);
    assert_eq!(spot, Spot::new(4, 3));
    assert!(slice_count <= 3, "used {slice_count} slices, expected at most 3");
}

#[test]
fn easy_ignores_open_three_for_some_seeds() {
    let position = parse_position(&[
        "..........", //
        "..........",
        "...OOO....",
        "..........",
        "..........",
        "....X.....",
        "....X...X.",
    ]);
    let block_count = (0..100)
        .filter(|&seed| search_to_completion(&position, Level::Easy, seed).0.row() == 2)
        .count();
    assert!(
        (30..=80).contains(&block_count),
        "blocked with {block_count} of 100 seeds, expected 30 to 80"
    );
}

#[test]
fn openings_vary_by_seed_and_are_deterministic() {
    let play_opening = |seed| {
        let mut position = Position::new(SIZE);
        while position.moves().len() < 4 {
            assert!(position.place(search_to_completion(&position, Level::Normal, seed).0));
        }
        position.moves().to_vec()
    };
    assert!((0..20).map(play_opening).collect::<HashSet<_>>().len() > 15);
    assert_eq!(play_opening(7), play_opening(7));
}

#[test]
fn interrupted_search_does_not_affect_next_search() {
    let mut rng = TestRng::seed_from_u64(3);
    let mut engine = Engine::new();
    for seed in 0..30 {
        engine.start(&generate_position(&mut rng, |_, _| true), Level::Hard, seed);
        (0..seed).for_each(|_| _ = engine.think());
        let position = generate_position(&mut rng, |_, _| true);
        engine.start(&position, Level::Normal, seed);
        assert_eq!(
            (0..).find_map(|_| engine.think()),
            Some(search_to_completion(&position, Level::Normal, seed).0)
        );
    }
}

#[test]
fn moves_are_legal_and_within_budget_until_board_is_full() {
    for size in [15, 16] {
        let mut position = Position::new(size);
        let mut rng = TestRng::seed_from_u64(4);
        while !position.is_full() {
            let mut engine = Engine::new();
            engine.start_with_budget(&position, 2_000_000, 0);
            let mut is_decided = false;
            while !is_decided {
                is_decided = engine.think().is_some();
                assert!(position.is_free(engine.best_so_far()));
            }
            assert!(engine.search.board.work < 2_000_000 + WORK_PER_SLICE);
            let free_spots: Vec<_> = iter_free_spots(&position).collect();
            let spot = free_spots[rng.random_range(0..free_spots.len())];
            // This colouring contains no five, so the board can be filled completely.
            let is_black = (spot.column() / 2 + spot.row()).is_multiple_of(2);
            set_turn(&mut position, if is_black { Stone::Black } else { Stone::White });
            assert!(position.place(spot));
        }
    }
}

#[test]
fn incremental_accumulator_matches_full_recomputation() {
    let build_board = |position: &Position| {
        let mut board = Board::EMPTY;
        board.turn = position.turn();
        board.bitboards.load(position);
        iter_free_spots(position).for_each(|spot| _ = board.init_spot(spot));
        board
    };
    let summarize = |board: &Board| {
        let spots = (0..=u8::MAX).map(Spot::from_index);
        let mut fours = Vec::new();
        board.accumulator.four_spots.iter().for_each(|set| set.for_each(|spot| fours.push(spot)));
        (
            board.evaluate(),
            fours,
            spots.map(|spot| (board.own_sum(spot), board.opponent_sum(spot))).collect::<Vec<_>>(),
        )
    };
    let mut rng = TestRng::seed_from_u64(5);
    for _ in 0..20 {
        let mut position = generate_position(&mut rng, |_, _| true);
        let (mut board, mut undo_stack) = (build_board(&position), Vec::new());
        // Long move sequences overflow the undo log, which covers both branches of `unmake_move`.
        for step in 0..200 {
            let spot = Spot::from_index(rng.random());
            if rng.random_bool(if step % 50 < 25 { 0.8 } else { 0.2 }) && position.place(spot) {
                undo_stack.push(board.make_move(spot));
            } else if let Some(undo_info) = undo_stack.pop() {
                board.unmake_move(&undo_info);
                position.undo();
            }
            assert_eq!(summarize(&board), summarize(&build_board(&position)));
        }
    }
}

#[test]
fn engine_size_plus_640_stack_bytes_is_at_most_5_kib() {
    assert!(size_of::<Engine>() <= 5 * 1024 - 640);
}
