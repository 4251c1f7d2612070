//! Options, names, the report and exit statuses.

use serde_json::json;

use crate::{Sandbox, json};

#[test]
fn every_listed_game_opens_on_its_home_board() {
    let sandbox = Sandbox::new();
    let list = json(sandbox.command("list --json").output().unwrap());
    assert_eq!(list["boards"].as_array().unwrap().len(), 6);
    let watch = &list["boards"][3];
    assert_eq!((&watch["name"], &watch["width"]), (&json!("watch"), &json!(128)));
    assert_eq!(watch["inputs"], json!(["tilt", "a", "b", "c"]));
    for game in list["games"].as_array().unwrap() {
        let report = sandbox.report(game["name"].as_str().unwrap());
        assert_eq!((&report["game"], &report["board"]), (&game["name"], &game["home"]));
        assert_eq!(report["ticks"], 60);
        assert!(["ready", "menu"].contains(&report["status"].as_str().unwrap()));
    }
}

#[test]
fn a_button_in_the_report_can_be_tapped_by_a_script() {
    let sandbox = Sandbox::new();
    let launcher = sandbox.report("run --board esp32");
    assert_eq!(launcher["status"], "menu");
    let area: [f64; 4] = serde_json::from_value(launcher["buttons"]["flappy"].clone()).unwrap();
    let (x, y) = (area[0] + area[2] / 2.0, area[1] + area[3] / 2.0);
    sandbox.write("tap", format!("board esp32\n100 touch {x} {y}\n200 lift"));
    let report = sandbox.report("--script tap");
    assert_eq!((&report["game"], &report["ticks"]), (&json!("flappy"), &json!(12 + 60)));
}

#[test]
fn options_override_the_header() {
    let sandbox = Sandbox::new();
    sandbox.write("script", "board watch\nvariant sh1106\nseed 5\nlang zh\nticks 9");
    let get_report_fields = |arguments| {
        let report = sandbox.report(arguments);
        json!(["board", "seed", "lang", "ticks"].map(|field| &report[field]))
    };
    assert_eq!(get_report_fields("--script script"), json!(["watch", 5, "zh", 9]));
    let overridden =
        get_report_fields("--script script --board ESP32 --seed 6 --lang en --ticks 0");
    assert_eq!(overridden, json!(["esp32", 6, "en", 0]));
}

#[test]
#[cfg(target_os = "linux")]
fn the_language_follows_the_locale() {
    let sandbox = Sandbox::new();
    for (locale, language) in [("zh_CN.UTF-8", "zh"), ("de_DE.UTF-8", "en"), ("C", "en")] {
        let mut command = sandbox.command("--headless --json --ticks 1");
        assert_eq!(json(command.env("LC_ALL", locale).output().unwrap())["lang"], language);
    }
}

#[test]
fn a_usage_error_exits_2_with_the_cause_and_the_fix() {
    let sandbox = Sandbox::new();
    sandbox.write("typo", "# flap\n\n10 pres a");
    sandbox.write("tilts", "board esp32\n0 tilt 5 5");
    sandbox.write("pong", "seed 1\ngame pong");
    for (arguments, phrases) in [
        ("pong", &["`pong` is not a game", "flappy"][..]),
        ("--board uno", &["`uno` is not a board", "esp32c3"]),
        ("--board watch --variant big", &["`big`", "sh1106"]),
        ("--lang fr", &["`fr`", "en, zh"]),
        ("--scale 17", &["--scale", "16"]),
        ("--seed -1", &["--seed", "-1"]),
        ("--ticks 5184001", &["--ticks", "5184000"]),
        ("--save a --no-save", &["--no-save"]),
        ("--script absent", &["cannot read absent"]),
        ("--script typo", &["typo, line 3", "`pres`", "press"]),
        ("--script tilts", &["tilts, line 2", "esp32 lacks", "touch, a"]),
        ("--script pong", &["pong, line 2", "not a game"]),
        ("--script tilts --record ./tilts", &["--script and --record"]),
    ] {
        sandbox.assert_fails(&format!("{arguments} --headless"), 2, phrases);
    }
    assert_eq!(sandbox.text("tilts"), "board esp32\n0 tilt 5 5");
}

#[test]
fn an_output_that_cannot_be_written_exits_1_before_the_run() {
    let sandbox = Sandbox::new();
    sandbox.write("file", "");
    for option in ["--screenshot", "--frames", "--gif", "--record"] {
        let arguments = format!("--headless --ticks 5184000 {option} file/out");
        sandbox.assert_fails(&arguments, 1, &["cannot write file/out"]);
    }
}

#[test]
fn a_broken_pipe_is_not_an_error() {
    let sandbox = Sandbox::new();
    sandbox.write("commands", "START 15\n");
    for arguments in ["list", "completions zsh", "--headless --json", "--headless", "gomocup"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = sandbox.command(arguments);
        command.stdin(std::fs::File::open(sandbox.path("commands")).unwrap());
        let status = command.stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap();
        assert!(status.success(), "{arguments}");
    }
}

#[test]
fn completions_list_the_games_and_the_boards() {
    let output = Sandbox::new().command("completions bash").output().unwrap();
    let script = String::from_utf8(output.stdout).unwrap();
    assert!(["--autoplay", "flappy", "f103-elite"].iter().all(|word| script.contains(word)));
}
