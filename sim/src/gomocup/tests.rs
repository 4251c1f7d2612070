use std::time::Duration;

use rand::seq::IndexedRandom;
use rand::{SeedableRng, rngs::StdRng};
use tiltcade::games::gomoku::engine::{Engine, Level};
use tiltcade::games::gomoku::position::{Position, Spot};

use super::{choose_move, serve};

/// Returns the replies to `input` at `Level::Easy`, which always makes or blocks five.
fn run_session(input: impl AsRef<[u8]>) -> Vec<String> {
    let (mut engine, mut output) = (Engine::new(), Vec::new());
    let player =
        |position: &Position, time| choose_move(&mut engine, position, Level::Easy, 0, time);
    serve("Test", input.as_ref(), &mut output, player).unwrap();
    String::from_utf8(output).unwrap().lines().map(str::to_owned).collect()
}

const OPPONENT_FOUR: &str = "BOARD\n11,15,2\n12,15,2\n13,15,2\n14,15,2\n10,15,1\nDONE\n";

#[test]
fn session_plays_moves_and_stops_at_end_command() {
    let replies =
        run_session("ABOUT\nSTART 15\nBEGIN\nTURN 0,0\nTAKEBACK 0,0\nRESTART\nEND\nABOUT\n");
    assert!(replies[0].starts_with(r#"name="Test", version=""#));
    assert_eq!([&replies[1], &replies[4], &replies[5]], ["OK"; 3]);
    assert!(replies[2].contains(',') && replies[3].contains(',') && replies[2] != replies[3]);
    assert_eq!(replies.len(), 6);
}

#[test]
fn board_command_accepts_any_stone_order_and_counts() {
    assert_eq!(run_session(format!("START 16\n{OPPONENT_FOUR}")), ["OK", "15,15"]);
    let both_fours = OPPONENT_FOUR.replace("DONE", "0,0,1\n0,1,1\n0,3,1\n0,4,1\nDONE");
    assert_eq!(run_session(format!("START 16\n{both_fours}")), ["OK", "0,2"]);
}

#[test]
fn takeback_removes_any_stone() {
    let input = format!("START 16\n{OPPONENT_FOUR}TAKEBACK 15,15\nTAKEBACK 12,15\nTURN 15,15\n");
    assert_eq!(run_session(input), ["OK", "15,15", "OK", "OK", "12,15"]);
}

#[test]
fn case_whitespace_and_bom_are_ignored() {
    let irregular_input =
        OPPONENT_FOUR.to_lowercase().replace(',', " , ").replace('\n', " \r\n\r\n");
    assert_eq!(run_session(format!("\u{feff} start\t16\r\n{irregular_input}")), ["OK", "15,15"]);
}

#[test]
fn invalid_command_returns_one_error_with_its_cause() {
    let long_line = "9".repeat(100_000);
    for (input, expected_message) in [
        ("START 20", "use 15 or 16"),
        ("RECTSTART 15,16", "square"),
        ("BEGIN", "no game has been started"),
        ("BOARD\n1,1,1\nDONE", "no game has been started"),
        ("START 15\nTURN 15,0", "15,0 is out of bounds for board size 15"),
        ("START 15\nTURN -1,0", "expected x,y"),
        ("START 15\nTAKEBACK 3,3", "3,3 has no stone"),
        ("START 15\nBOARD\n1,1,1\n1,1,2\nnonsense\nDONE", "1,1 is already occupied"),
        ("START 15\nBOARD\n1,1,3\nDONE", "field 3"),
        ("START 15\nBOARD\n0,0,2\n1,0,2\n2,0,2\n3,0,2\n4,0,2\n9,9,1\nDONE", "five in a row"),
        ("START 15\nINFO rule 4\nBEGIN", "only freestyle"),
        (&long_line, "exceeds 65536 bytes"),
    ] {
        let errors: Vec<_> = run_session(input).into_iter().filter(|reply| reply != "OK").collect();
        let is_expected =
            |error: &str| error.starts_with("ERROR") && error.contains(expected_message);
        assert!(matches!(&errors[..], [error] if is_expected(error)), "{errors:?}");
    }
    assert_eq!(run_session("SWAP2BOARD"), ["UNKNOWN command"]);
}

#[test]
fn invalid_command_leaves_game_unchanged() {
    let invalid_commands = "START 20\nTURN 11,15\nBOARD\n1,1\nDONE\n";
    let replies =
        run_session(format!("START 16\n{OPPONENT_FOUR}{invalid_commands}TAKEBACK 15,15\nBEGIN\n"));
    assert_eq!(replies[5..], ["OK", "15,15"]);
}

#[test]
fn time_limits_are_passed_to_choose_move() {
    let input = "START 15\nBEGIN\nINFO timeout_turn 1000\nBEGIN\nINFO time_left 2000\nBEGIN\nINFO time_left -5\nBEGIN";
    let mut time_limits = Vec::new();
    let player = |_: &Position, time: Option<Duration>| {
        time_limits.push(time.map(|time| time.as_millis()));
        Spot::new(time_limits.len(), 0)
    };
    serve("Test", input.as_bytes(), Vec::new(), player).unwrap();
    assert_eq!(time_limits, [None, Some(500), Some(100), Some(0)]);
}

#[test]
fn zero_time_limit_returns_legal_move() {
    let (mut engine, mut position) = (Engine::new(), Position::new(15));
    for (column, row) in [(7, 7), (7, 8), (8, 8), (9, 9)] {
        position.place(Spot::new(column, row));
    }
    let spot = choose_move(&mut engine, &position, Level::Hard, 0, Some(Duration::ZERO));
    assert!(position.is_free(spot));
    assert_eq!(engine.think(), None, "the search finished despite a time limit of zero");
}

#[test]
fn session_still_replies_after_random_input() {
    let tokens = "START |15|16|RESTART|BEGIN|TURN |BOARD|DONE|TAKEBACK |INFO |rule |7,7|3,4,1|5,5,2|,|-|\u{ff}|\0|\n|\n|\n|\n|\n";
    let tokens: Vec<_> = tokens.split('|').map(str::as_bytes).chain([&b"\xff"[..]]).collect();
    let mut rng = StdRng::seed_from_u64(1);
    for _ in 0..200 {
        let random_tokens: Vec<_> = (0..200).map(|_| *tokens.choose(&mut rng).unwrap()).collect();
        let input = [b"START 15\n", &random_tokens.concat()[..], b"\nDONE\nSTART 15\n"].concat();
        assert_eq!(run_session(input).last().unwrap(), "OK");
    }
}
