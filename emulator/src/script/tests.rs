use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};
use tiltcade::board::Hardware;
use tiltcade::{Point, Screen};

use super::*;
use crate::recording::format_game_name;

const SAMPLE: &str = "\
# A comment
game snake
seed 7

0     tilt 25 -0.5   # right edge down
1500  touch 64 36
1560  lift
2000  press a
2001  release a
";

fn parse(text: &str) -> Script {
    text.parse().unwrap()
}

#[test]
fn a_line_takes_effect_on_the_first_tick_at_or_after_its_time() {
    let script = parse(SAMPLE);
    let ticks: Vec<_> = script.steps().iter().map(|step| step.after).collect();
    assert_eq!(ticks, [0, 90, 94, 120, 121]);
    assert!(script.commands_after(0).eq([Command::Tilt(Point::new(2500, -50))]));
    assert_eq!(script.commands_after(1).count(), 0);
    assert_eq!(script.length(), 121 + 60);
}

#[test]
fn encoding_whitespace_and_case_do_not_affect_parsing() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let encodings = [
        format!("\u{FEFF}{SAMPLE}").into_bytes(),
        SAMPLE.replace('\n', "\r\n").into_bytes(),
        SAMPLE.replace('\n', "\r").into_bytes(),
        SAMPLE.replace(' ', "\t").into_bytes(),
        SAMPLE.replace(' ', "\u{A0}").into_bytes(),
        SAMPLE.replace('\n', "  \n  ").into_bytes(),
        SAMPLE.to_uppercase().trim_end().into(),
        [b"# caf\xE9 ", SAMPLE.as_bytes()].concat(),
        utf16(&format!("\u{FEFF}{SAMPLE}")),
    ];
    let file = tempfile::NamedTempFile::new().unwrap();
    for bytes in encodings {
        std::fs::write(&file, &bytes).unwrap();
        assert_eq!(Script::open(file.path()).unwrap(), parse(SAMPLE), "{bytes:?}");
    }
}

#[test]
fn errors_name_the_line_and_the_cause() {
    for (line, cause) in [
        ("20 jump", "`jump` is not a command"),
        ("20", "no command"),
        ("press a", "needs a time"),
        ("20 press d", "`d` is not a key"),
        ("20 tilt 5", "two angles"),
        ("20 tilt 2,5 0", "`2,5` is not an angle"),
        ("20 tilt nan 0", "`nan` is not an angle"),
        ("20 tilt 0 91", "too steep"),
        ("20 lift now", "takes nothing"),
        ("5 lift", "never go back"),
        ("1e30 lift", "past the limit"),
        ("seed 2", "given twice"),
        ("ticks 99999999999", "from 0 to 5184000"),
        ("held", "takes a key"),
        ("held d", "`d` is not a key"),
        ("held a a", "`held a` is given twice"),
        ("20 held a", "header line"),
        ("game # none", "takes one name"),
        ("game \"open", "takes one name"),
        ("game \"one\" two", "takes one name"),
        ("format 2", "newer"),
        ("save 0 xyz", "bad saved data"),
        ("colour\u{1b} red", "`colour\\u{1b}` is unknown"),
    ] {
        let error = format!("seed 1\r\n10 lift\n{line}").parse::<Script>().unwrap_err().to_string();
        assert!(error.starts_with("line 3: ") && error.contains(cause), "{line}: {error}");
    }
}

#[test]
fn an_input_that_the_board_lacks_names_its_line() {
    let hardware = Hardware {
        screen: Screen::color(320, 240),
        keys: 1,
        touch_chip: Some("touch"),
        motion_chip: None,
        can_switch_off: false,
    };
    let check = |line| parse(&format!("0 press a\n\n0 {line}")).check("kit", &hardware);
    assert!(check("touch 319 239").is_ok());
    for line in ["tilt 0 0", "press b", "touch 320 0", "touch 0 -1"] {
        let error = check(line).unwrap_err().to_string();
        assert!(error.starts_with(&format!("line 3: `{line}`")), "{error}");
    }
    assert!(parse("held a").check("kit", &hardware).is_ok());
    let error = parse("held a\nHELD B").check("kit", &hardware).unwrap_err().to_string();
    assert!(error.starts_with("line 2: `held b` needs an input that kit lacks"), "{error}");
}

#[test]
fn file_over_the_size_limit_is_rejected() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(MAX_BYTES + 1).unwrap();
    assert!(matches!(Script::open(file.path()), Err(Error::TooLarge)));
}

#[test]
fn the_length_covers_queued_inputs() {
    let format_taps = |count| "1000 press a\n1000 release a\n".repeat(count);
    assert_eq!(parse(&format_taps(1)).length(), 60 + 60);
    // The 200 edges are 2 ticks apart, from tick 61 to tick 459.
    assert_eq!(parse(&format_taps(100)).length(), 459 + 30);
    assert_eq!(parse(&(format_taps(100) + "60000 lift")).length(), 3600 + 60);
    assert_eq!(parse(&(format_taps(100) + "ticks 70")).length(), 70);
}

#[test]
fn a_recording_may_be_longer_than_a_script() {
    let length = parse("86400000 press a").length();
    assert_eq!(length, MAX_TICKS + 60);
    let step = Step { after: length, command: Command::Lift };
    let recording = parse(&format!("format 1\n{step}\nticks {length}"));
    assert_eq!((recording.steps(), recording.length()), (&[step][..], length));

    let last_step = Step { after: MAX_RECORDING_TICKS, ..step };
    assert_eq!(parse(&format!("format 1\n{last_step}")).steps(), [last_step]);
    assert!(format!("format 1\nticks {}", MAX_RECORDING_TICKS + 1).parse::<Script>().is_err());
}

#[test]
fn a_recording_may_be_larger_than_a_script() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "# A recording\nformat 1\n0 lift\n# ").unwrap();
    file.as_file().set_len(MAX_BYTES + 1).unwrap();
    assert_eq!(Script::open(file.path()).unwrap().steps().len(), 1);
    file.as_file().set_len(MAX_RECORDING_BYTES + 1).unwrap();
    assert!(matches!(Script::open(file.path()), Err(Error::TooLarge)));
}

#[test]
fn an_unquoted_game_name_is_the_rest_of_its_line() {
    let game = parse(" GAME\tMy  Very Own First Game # comment").header.game.unwrap();
    assert_eq!(game.text, "my very own first game");
}

fn generate_step() -> impl Strategy<Value = Step> {
    let point = || (-MAX_TILT..=MAX_TILT, -MAX_TILT..=MAX_TILT).prop_map(Point::from);
    let key = || select(Key::ALL.to_vec());
    let command = prop_oneof![
        point().prop_map(Command::Tilt),
        point().prop_map(Command::Touch),
        Just(Command::Lift),
        key().prop_map(Command::Press),
        key().prop_map(Command::Release),
    ];
    (0..=MAX_TICKS, command).prop_map(|(after, command)| Step { after, command })
}

/// Generates `SAMPLE` with one to three short ranges replaced by syntactically significant text.
fn generate_mutated_script() -> impl Strategy<Value = String> {
    const FRAGMENTS: &str =
        "\n|\r|#| |-|.|e|9999999999|inf|\0|é|棋|tilt |save 8 |ff|hash |ticks |format ";
    let fragment = select(FRAGMENTS.split('|').collect::<Vec<_>>());
    vec((any::<Index>(), 0..6_usize, fragment), 1..4).prop_map(|edits| {
        let mut text: Vec<char> = SAMPLE.chars().collect();
        for (index, length, fragment) in edits {
            let start = index.index(text.len());
            text.splice(start..text.len().min(start + length), fragment.chars());
        }
        String::from_iter(text)
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 5000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn steps_round_trip(mut steps in vec(generate_step(), 1..4)) {
        steps.sort_by_key(|step| step.after);
        let script = parse(&steps.iter().map(|step| format!("{step}\n")).collect::<String>());
        prop_assert_eq!(script.steps(), &steps[..]);
    }

    #[test]
    fn mutated_script_parses_or_names_a_line(text in generate_mutated_script()) {
        let line_count = text.split(['\n', '\r']).count();
        match text.parse::<Script>() {
            Ok(script) => prop_assert!(script.steps().is_sorted_by_key(|step| step.after)),
            Err(Error::Line { line, .. }) => prop_assert!((1..=line_count).contains(&line)),
            Err(error) => prop_assert!(false, "error without a line: {error}"),
        }
    }

    #[test]
    fn game_name_round_trips(
        name in "[-aZ9_ \t\n\r#\"\\\\/\0\u{A0}\u{2028}\u{FEFF}é棋🎲]{0,7}",
    ) {
        let script = parse(&format!("game {} # comment\nseed 1", format_game_name(&name)));
        prop_assert_eq!((script.header.game.unwrap().text, script.header.seed), (name, Some(1)));
    }
}

#[test]
fn mutated_scripts_include_valid_and_invalid_ones() {
    let (strategy, mut runner) = (generate_mutated_script(), TestRunner::deterministic());
    let scripts = (0..2000).map(|_| strategy.new_tree(&mut runner).unwrap().current());
    let rejected_count = scripts.filter(|text| text.parse::<Script>().is_err()).count();
    assert!((100..1990).contains(&rejected_count), "{rejected_count} of 2000 were rejected");
}
