//! `tiltcade new`, and project discovery, without building.

use std::fs;

use crate::Sandbox;

#[test]
fn an_invalid_name_is_rejected_and_nothing_is_created() {
    let sandbox = Sandbox::new();
    let too_long = "a".repeat(41);
    let malformed =
        ["..", ".", "../x", "/tmp/x", "a/b", "a\\b", "2048", "a\"b", "a.b", "游戏", "a-"];
    for name in malformed.into_iter().chain([&*too_long]) {
        sandbox.assert_fails(&format!("new {name}"), 2, &["cannot name a game", "star-catcher"]);
    }
    for (name, conflict) in [
        ("match", "keyword"),
        ("Self", "keyword"),
        ("proc-macro", "standard library"),
        ("build", "cargo"),
        ("NUL", "Windows"),
        ("snake", "built-in"),
        ("tiltcade", "built with"),
        ("tiltcade_emulator", "built with"),
        ("embedded_graphics", "built with"),
    ] {
        sandbox.assert_fails(&format!("new {name}"), 2, &[conflict, &format!("my-{name}")]);
    }
    assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 0);
}

#[test]
fn only_an_absent_or_empty_directory_is_used() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("Big-pong")).unwrap();
    sandbox.write("Big-pong/.notes", "mine");
    sandbox.write("file", "mine");
    for name in ["Big-pong", "file"] {
        sandbox.assert_fails(&format!("new {name}"), 2, &["not an empty directory"]);
    }
    assert_eq!(fs::read_dir(sandbox.path("Big-pong")).unwrap().count(), 1);
    assert_eq!(sandbox.text("file"), "mine");

    fs::remove_file(sandbox.path("Big-pong/.notes")).unwrap();
    assert!(sandbox.command("new Big-pong").output().unwrap().status.success());
    assert!(sandbox.text("Big-pong/src/lib.rs").contains("Info::new(\"big-pong\""));
    assert!(sandbox.text("Big-pong/tests/replay.rs").contains("use big_pong::"));
    assert_eq!(sandbox.text("Big-pong/Cargo.lock"), include_str!("../../../Cargo.lock"));
}

#[test]
fn a_usage_error_is_reported_before_any_build() {
    let sandbox = Sandbox::new();
    sandbox.assert_fails("dev", 2, &["no game here", "tiltcade new"]);
    sandbox.write("Cargo.toml", "[package]\nname = 'pong'\nmetadata.tiltcade.game = 'Pong'");
    sandbox.assert_fails("dev --board toaster", 2, &["`toaster`", "watch"]);
    sandbox.assert_fails("build pong --board toaster", 2, &["`toaster`", "watch"]);
}
