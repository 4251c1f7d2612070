//! Tests of the real window, under Xvfb and driven by xdotool.
#![cfg(target_os = "linux")]

mod fixture;
mod own_game;

use std::fs::{self, File};
use std::io::BufReader;
use std::process::Command;

use fixture::{XvfbFixture, wait_until};
use serde_json::Value;

#[track_caller]
fn report(command: &mut Command) -> Value {
    let output = command.arg("--json").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[track_caller]
fn assert_fails(command: &mut Command, status: i32, phrase: &str) {
    let output = command.output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(status) && message.contains(phrase), "{message}");
}

#[test]
fn a_keyboard_recording_replays_identically_with_and_without_a_window() {
    let fixture = XvfbFixture::new();
    let window = fixture.open("--board esp32");
    window
        .press_keys("Right Return")
        .wait_for_recorded("lift")
        .step_ticks(10)
        .press_keys("Up")
        .step_ticks(30);
    window.press_keys("Left").step_ticks(4).press_keys("F8 F8").step_ticks(20);
    let played = window.close();
    assert_eq!((&played["game"], &played["status"]), (&"snake".into(), &"playing".into()));
    assert_ne!(played["state"]["direction"], "right");
    for replay in ["--script run.txt", "--script run.txt --headless"] {
        assert_eq!(
            report(&mut fixture.create_command(replay))["frame_hash"],
            played["frame_hash"],
            "{replay}"
        );
    }
}

#[test]
fn a_window_that_is_destroyed_ends_the_run_with_its_report_and_its_files() {
    let fixture = XvfbFixture::new();
    // The first window is being repainted, and the second is static.
    for (arguments, keys) in [("flappy --autoplay", "F3"), ("flappy", "F6 space F6 F6")] {
        let window = fixture.open(arguments);
        window.press_keys(keys).wait_for_recorded("press a");
        fixture.run_xdotool(&format!("windowclose {}", window.id));
        let played = window.report();
        assert_eq!(report(&mut fixture.create_command("--script run.txt --headless")), played);
        fs::remove_file(fixture.path("run.txt")).unwrap();
    }
}

#[test]
fn the_pointer_rolls_the_ball_after_it_enters_the_dead_zone() {
    let fixture = XvfbFixture::new();
    let ready = report(&mut fixture.create_command("maze --seed 7 --headless --ticks 1"));
    let window = fixture.open("maze");
    assert!((window.get_center()[0] - 1366 / 2).abs() <= 1, "the window is not centred");
    window
        .step_ticks(1)
        .move_pointer(0, 200)
        .step_ticks(10)
        .move_pointer(0, 0)
        .step_ticks(2)
        .move_pointer(260, 0)
        .step_ticks(6);
    let (before, after) = (&ready["state"]["ball"], &window.close()["state"]["ball"]);
    assert!(after[0].as_i64() > before[0].as_i64() && after[1] == before[1], "{before} {after}");
}

#[test]
fn clicks_map_to_their_pixel_at_any_scale_and_after_a_resize() {
    let fixture = XvfbFixture::new();
    let window = fixture.open("flappy --scale 1");
    window.move_pointer(100, -50).click().wait_for_recorded("touch 260 70");
    let edge_colors = || window.read_colors([[-322, 0], [-318, 0]].into_iter());
    fixture.run_xdotool(&format!("windowmove {0} 0 0 windowsize --sync {0} 1101 701", window.id));
    // The panel is now 640 pixels wide, inside its dark bezel.
    wait_until("a larger panel", || {
        Some(edge_colors()).filter(|edge_colors| {
            edge_colors[..3] == [7, 8, 11] && edge_colors[3..] != edge_colors[..3]
        })
    });
    window.move_pointer(100, -50).click().wait_for_recorded("touch 210 95");
    assert_ne!(window.close()["status"], "ready");
}

#[test]
fn a_window_narrower_than_the_inspector_shows_the_inspector_and_keeps_running() {
    let fixture = XvfbFixture::new();
    let window = fixture.open("maze");
    let has_inspector_at =
        |x| (window.read_colors([[x, 0]].into_iter()) == [0x11, 0x14, 0x1F]).then_some(());
    fixture.run_xdotool(&format!("windowmove {0} 0 0 windowsize --sync {0} 1000 700", window.id));
    window.press_keys("F2");
    wait_until("the inspector", || has_inspector_at(495));
    fixture.run_xdotool(&format!("windowmove {0} 0 0 windowsize --sync {0} 200 900", window.id));
    wait_until("the inspector at the left edge", || has_inspector_at(-95));
    window.step_ticks(2);
    assert_eq!(window.close()["game"], "maze");
}

#[test]
fn a_key_is_released_when_the_window_loses_focus() {
    let fixture = XvfbFixture::new();
    let window = fixture.open("dino");
    fixture.run_xdotool("keydown space");
    window.wait_for_recorded("press a");
    let root = fixture.run_xdotool("search --maxdepth 0 --name ^");
    fixture.run_xdotool(&format!("windowfocus {root}"));
    window.wait_for_recorded("release a");
}

#[test]
fn the_window_shows_what_a_screenshot_holds_and_no_capture_replaces_a_file() {
    let fixture = XvfbFixture::new();
    fs::write(fixture.path("flappy-esp32-001.png"), "mine").unwrap();
    let window = fixture.open("flappy");
    window.step_ticks(1).press_keys("space").step_ticks(20).press_keys("F12 F9");
    let screenshot = wait_until("the screenshot", || {
        let file = BufReader::new(File::open(fixture.path("flappy-esp32-002.png")).ok()?);
        let mut pixels = vec![0; 320 * 240 * 3];
        png::Decoder::new(file).read_info().ok()?.next_frame(&mut pixels).ok()?;
        Some(pixels)
    });
    let panel = || (-120..120).flat_map(|y| (-160..160).map(move |x| [2 * x, 2 * y]));
    wait_until("the screenshot's pixels in the window", || {
        (window.read_colors(panel()) == screenshot).then_some(())
    });
    window.close();
    assert_eq!(fs::read(fixture.path("flappy-esp32-001.png")).unwrap(), b"mine");
    let gif = gif::Decoder::new(File::open(fixture.path("flappy-esp32-001.gif")).unwrap()).unwrap();
    assert!(gif.into_iter().map(Result::unwrap).count() > 3);
}

#[test]
fn keys_can_be_rebound_and_a_bad_file_is_named() {
    let fixture = XvfbFixture::new();
    let file = fixture.path(".config/tiltcade/keys.txt");
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(&file, "a = Jay").unwrap();
    assert_fails(&mut fixture.create_command("dino --ticks 1"), 2, "keys.txt: line 1");
    fs::write(&file, "a = J").unwrap();
    fixture.open("dino").press_keys("j").wait_for_recorded("press a");
}

#[test]
fn the_error_without_a_display_suggests_headless() {
    let fixture = XvfbFixture::new();
    assert_fails(fixture.create_command("dino --ticks 1").env_remove("DISPLAY"), 1, "--headless");
    for driver in ["dummy", "offscreen"] {
        assert_fails(
            fixture.create_command("dino --ticks 1").env("SDL_VIDEODRIVER", driver),
            1,
            "--headless",
        );
    }
    assert_fails(&mut fixture.create_command("snake --scale 16"), 2, "at most 6");
}
