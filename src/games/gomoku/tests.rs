use std::vec::Vec;

use super::super::testing::SCREENS;
use super::Gomoku;
use super::layout::{BoardLayout, spot_to_point};
use super::match_state::{Match, SearchPurpose};
use super::position::{SIZE, Spot, Stone};
use tiltcade::prelude::*;

fn create_match(against_computer: bool, computer_first: bool) -> (Match, Round) {
    let mut round = Round::for_test::<Gomoku>(SCREENS[1], 1);
    if computer_first {
        round.cycle_setting(1);
    }
    let mut match_state = Match::new();
    match_state.start_match(against_computer, &mut round);
    (match_state, round)
}

fn finish_search(match_state: &mut Match, round: &mut Round) {
    for _ in 0..1000 {
        match_state.update_search(round);
    }
    assert_eq!(match_state.search_purpose, SearchPurpose::None);
}

/// Plays isolated stones along the edges until the computer wins.
fn play_until_lost(match_state: &mut Match, round: &mut Round) {
    for spot in
        (0..SIZE).step_by(2).flat_map(|column| [Spot::new(column, 0), Spot::new(column, 15)])
    {
        match_state.play_move(spot, round);
        finish_search(match_state, round);
    }
    assert_eq!(round.status(), Status::Lost);
}

#[test]
fn the_computer_moves_on_an_empty_board() {
    let (mut match_state, mut round) = create_match(true, true);
    finish_search(&mut match_state, &mut round);
    assert_eq!(match_state.position.moves().len(), 1);
    match_state.undo(&mut round);
    assert_eq!(
        match_state.position.moves().len(),
        1,
        "undo has no effect before the player's first move"
    );
}

#[test]
fn the_computer_still_replies_after_a_result_is_undone() {
    let (mut match_state, mut round) = create_match(true, false);
    play_until_lost(&mut match_state, &mut round);
    let move_count = match_state.position.moves().len();
    match_state.play_move(Spot::new(1, 1), &mut round);
    assert_eq!(
        match_state.position.moves().len(),
        move_count,
        "a move after the result is ignored"
    );

    match_state.undo(&mut round);
    assert_eq!(
        (round.status(), match_state.position.moves().len()),
        (Status::Playing, move_count - 2)
    );
    match_state.play_move(Spot::new(1, 1), &mut round);
    finish_search(&mut match_state, &mut round);
    assert_eq!(match_state.position.moves().len(), move_count, "the computer replies");
}

#[test]
fn undo_during_a_search_removes_one_stone_and_cancels_the_search() {
    let (mut match_state, mut round) = create_match(true, false);
    match_state.play_move(Spot::new(8, 8), &mut round);
    assert_eq!(match_state.search_purpose, SearchPurpose::Move);
    match_state.undo(&mut round);
    finish_search(&mut match_state, &mut round);
    assert!(match_state.position.moves().is_empty());
}

#[test]
fn stone_256_is_a_draw_and_every_position_before_it_is_saved() {
    // Pairs of columns that shift by two each row never make five.
    let is_black = |spot: &Spot| (spot.column() / 2 + spot.row()).is_multiple_of(2);
    let (black, white): (Vec<_>, Vec<_>) = (0..=u8::MAX).map(Spot::from_index).partition(is_black);
    let (mut match_state, mut round) = create_match(false, false);
    for (count, spot) in black.into_iter().zip(white).flat_map(<[Spot; 2]>::from).enumerate() {
        let mut resumed = Match::new();
        resumed.resume(&mut round);
        assert_eq!((round.status(), resumed.position.moves().len()), (Status::Playing, count));
        match_state.play_move(spot, &mut round);
    }
    assert_eq!((round.status(), match_state.position.moves().len()), (Status::Draw, 256));
    assert!(!Match::has_saved_game(&round));
}

#[test]
fn a_win_counts_once_however_often_it_is_undone() {
    let (mut match_state, mut round) = create_match(true, false);
    let four = [(0, 0), (0, 9), (1, 0), (2, 9), (2, 0), (4, 9), (3, 0), (6, 9)];
    let moves = four.map(|(column, row)| Spot::new(column, row).index() as u8);
    round.keep(&[&[Stone::White as u8 + 1, 0][..], &moves].concat());
    match_state.resume(&mut round);
    for _ in 0..2 {
        match_state.play_move(Spot::new(4, 0), &mut round);
        assert_eq!((round.status(), round.best()), (Status::Won, 1));
        match_state.undo(&mut round);
    }
}

#[test]
fn any_saved_bytes_resume_without_a_panic() {
    let (mut match_state, mut round) = create_match(true, false);
    for _ in 0..200 {
        let len = round.random(0..Round::MAX_NOTES as i32);
        let notes: Vec<_> = (0..len).map(|_| round.random(0..256) as u8).collect();
        round.keep(&notes);
        match_state.resume(&mut round);
        assert!(match_state.position.moves().len() <= notes.len());
    }
}

#[test]
fn every_point_is_on_the_screen_clear_of_the_buttons_and_can_be_touched() {
    for screen in SCREENS {
        let (layout, round) = (BoardLayout::new(screen), Round::for_test::<Gomoku>(screen, 0));
        assert_eq!(layout.board_area().intersection(screen.area()), layout.board_area());
        for other in [layout.buttons.area, layout.status, round.pause_button()] {
            assert!(!layout.board_area().overlaps(other), "{screen:?}");
        }
        for spot in (0..=u8::MAX).map(Spot::from_index) {
            for error_sign in [-1, 0, 1] {
                let touch_position = layout.spot_center(spot)
                    + Point::new_equal(error_sign * (layout.pitch - 1) / 2);
                assert_eq!(
                    layout.spot_at(touch_position).map(spot_to_point),
                    Some(spot_to_point(spot))
                );
            }
        }
    }
    assert_eq!(BoardLayout::new(SCREENS[1]).pitch, 14);
}
