//! A user's game outside the checkout, from `tiltcade new` to firmware.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use crate::fixture::{Window, XvfbFixture, wait_until};
use crate::{assert_fails, report};

type Rgb = [u8; 3];

const RED: Rgb = [255, 0, 0];
const GREEN: Rgb = [0, 255, 0];
const BLUE: Rgb = [0, 0, 255];
const CYAN: Rgb = [0, 255, 255];
/// The heading color of an error message.
const ERROR_COLOR: Rgb = [0xFF, 0x6B, 0x6B];

const BACKGROUND: &str = "rgb(0x1B1440)";
const FIRST_UPDATE_STATEMENT: &str = "let unit = round.screen().unit();";

/// Statements for `draw`: a triangle whose stroke overflows `i32` in embedded-graphics.
const LARGE_TRIANGLE: &str = "
    use tiltcade::embedded_graphics::primitives::{Primitive, PrimitiveStyle, Triangle};
    let triangle = Triangle::new(Point::new(20, 220), Point::new(160, 20), Point::new(300, 220));
    canvas.shape(&triangle.into_styled(PrimitiveStyle::with_stroke(Color::WHITE, 2)));
";

/// Two games, of which one has a private type.
const LIBRARY: &str = r#"
#![no_std]
#![allow(private_interfaces)]
use tiltcade::prelude::*;

macro_rules! define_game {
    ($visibility:vis $game:ident, $name:expr) => {
        #[derive(Clone, Debug)]
        $visibility struct $game;

        impl Game for $game {
            const INFO: Info = Info::new($name, Controls::Action);
            fn new(_: &mut Round) -> Self { Self }
            fn update(&mut self, _: &Input, _: &mut Round) {
                core::hint::black_box(concat!("data of ", stringify!($game)));
            }
            fn draw(&self, _: &mut Canvas, _: &Round) {}
        }
    };
}

define_game!(pub Pong, "pong");
define_game!(Tennis, tiltcade::TENNIS);
tiltcade::library! { pub enum MyGame { Pong, Tennis } }
"#;

struct TestProject<'a> {
    fixture: &'a XvfbFixture,
    directory: PathBuf,
    template: String,
    /// The value of `TILTCADE_SOURCE`. An empty one has no effect.
    source_override: PathBuf,
}

/// Returns the workspace's target directory, in which most of a game's dependencies are cached.
fn get_target_directory() -> &'static Path {
    Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap()
}

impl<'a> TestProject<'a> {
    fn new(fixture: &'a XvfbFixture, name: &str) -> Self {
        assert!(fixture.create_command(&format!("new {name}")).status().unwrap().success());
        let directory = fixture.path(name);
        Self {
            fixture,
            template: fs::read_to_string(directory.join("src/lib.rs")).unwrap(),
            directory,
            source_override: PathBuf::new(),
        }
    }

    fn create_command(&self, arguments: &str) -> Command {
        let mut command = self.fixture.create_command(arguments);
        // The Rust toolchain is in the real home directory.
        command.env("HOME", std::env::home_dir().unwrap());
        command
            .envs(["XDG_CONFIG_HOME", "XDG_DATA_HOME"].map(|name| (name, self.fixture.path(""))));
        command.env("TILTCADE_SOURCE", &self.source_override);
        command
            .env("CARGO_TARGET_DIR", get_target_directory())
            .current_dir(self.directory.join("assets"));
        command
    }

    fn start_dev(&self, arguments: &str) -> Window<'a> {
        let mut command = self.create_command(&format!("dev --seed 7 --json {arguments}"));
        self.fixture
            .spawn_window(command.stderr(File::create(self.directory.join("dev.log")).unwrap()))
    }

    /// Writes the template with this background color, and with `statement` first in `update`.
    fn edit_source(&self, [red, green, blue]: Rgb, statement: &str) {
        assert!(
            self.template.contains(BACKGROUND) && self.template.contains(FIRST_UPDATE_STATEMENT)
        );
        let code = self
            .template
            .replace(FIRST_UPDATE_STATEMENT, &format!("{statement} {FIRST_UPDATE_STATEMENT}"));
        let code = code.replace(BACKGROUND, &format!("rgb(0x{red:02X}{green:02X}{blue:02X})"));
        fs::write(self.directory.join("src/lib.rs"), code).unwrap();
    }

    fn read_dev_log(&self) -> String {
        fs::read_to_string(self.directory.join("dev.log")).unwrap()
    }
}

/// Returns the central 480 x 480 pixels of the window.
fn capture_pixels(window: &Window) -> Vec<Rgb> {
    let offsets = (-240..240).flat_map(|y| (-240..240).map(move |x| [x, y]));
    window.read_colors(offsets).as_chunks().0.to_vec()
}

fn wait_for_color(window: &Window, color: Rgb) -> Vec<Rgb> {
    wait_until(&format!("{color:?}"), || {
        Some(capture_pixels(window)).filter(|pixels| pixels.contains(&color))
    })
}

/// Waits until the window shows `red_frame`, with `background` in place of red.
fn wait_for_same_frame(window: &Window, red_frame: &[Rgb], background: Rgb) {
    let recolor = |&color: &Rgb| if color == RED { background } else { color };
    let expected: Vec<_> = red_frame.iter().map(recolor).collect();
    wait_until("the same frame", || (capture_pixels(window) == expected).then_some(()));
}

#[test]
fn a_new_game_is_tested_played_edited_and_linked() {
    let fixture = XvfbFixture::new();
    let game = TestProject::new(&fixture, "own-game");

    let (before_draw, draw) = game.template.split_once("fn draw(").unwrap();
    let draw = draw.replacen("{\n", &format!("{{{LARGE_TRIANGLE}"), 1);
    fs::write(game.directory.join("src/lib.rs"), format!("{before_draw}fn draw({draw}")).unwrap();

    let mut cargo = Command::new("cargo");
    cargo.args(["test", "--test", "replay"]).env("CARGO_TARGET_DIR", get_target_directory());
    let output = cargo.current_dir(&game.directory).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("ok. 1 passed"), "{output:?}");

    let replay_report =
        report(&mut game.create_command("run --headless --script ../tests/replay.txt"));
    assert_eq!((&replay_report["game"], &replay_report["score"]), (&"own-game".into(), &1.into()));
    assert_eq!(report(&mut game.create_command("list"))["games"][0]["name"], "own-game");

    assert_dev_reloads_edits(&game);

    for board in ["watch", "esp32c3"] {
        let image = read_image(&mut game.create_command(&format!("build --board {board}")));
        assert!(contains_text(&image, "own-game"), "{board}");
    }
}

#[test]
fn a_loaded_game_prints_and_its_panic_leaves_a_recording_that_identifies_the_build() {
    let fixture = XvfbFixture::new();
    let game = TestProject::new(&fixture, "crashing-game");
    let run_headless = |arguments: &str| {
        let mut command = game.create_command(&format!("--headless {arguments}"));
        let output = command.env("RUST_BACKTRACE", "1").output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{output:?}");
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
    };
    let [first_build, second_build] = [3, 4].map(|limit| {
        let print = r#"extern crate std; std::print!("[{}]", round.score());"#;
        game.edit_source(RED, &format!(r#"{print} assert!(round.ticks() < {limit}, "fault");"#));
        let [stdout, stderr] = run_headless("--seed 1 --autoplay --ticks 200");
        assert!(stdout.starts_with("[0][0]"), "{stdout}");
        let crash = stderr.lines().find(|line| line.contains("crashed on tick")).expect(&stderr);
        assert!(crash.contains("src/lib.rs:24:") && crash.ends_with(": fault"), "{stderr}");
        assert!(stderr.contains("crashing_game::MyGame"), "{stderr}");

        let recording_path = stderr.rsplit('"').nth(1).unwrap();
        let [_, replay_stderr] = run_headless(&format!("--script {recording_path}"));
        assert!(replay_stderr.contains(crash), "{replay_stderr}");
        let recording = fs::read_to_string(recording_path).unwrap();
        recording.lines().find(|line| line.starts_with("build ")).unwrap().to_owned()
    });
    assert_ne!(first_build, second_build);
}

#[test]
fn build_links_one_game_of_a_library_against_the_sources_in_the_environment() {
    let fixture = XvfbFixture::new();
    let mut game = TestProject::new(&fixture, "pong");
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let copy = fixture.path("edited copy");
    fs::create_dir(&copy).unwrap();
    let entries = ["Cargo.toml", "assets", "emulator", "firmware", "macros", "sim", "src"];
    let mut cp = Command::new("cp");
    assert!(
        cp.arg("-R").args(entries).arg(&copy).current_dir(checkout).status().unwrap().success()
    );
    let append_code = |path: &str, code: &str| {
        fs::write(copy.join(path), fs::read_to_string(copy.join(path)).unwrap() + code).unwrap();
    };

    let assert_doctor_names = |game: &TestProject, root: &Path| {
        let output = game.create_command("doctor --board watch").output().unwrap();
        let boards = root.join("firmware/boards");
        assert!(contains_text(&output.stdout, boards.to_str().unwrap()), "{output:?}");
    };
    assert_doctor_names(&game, checkout);
    game.source_override = copy.clone();
    assert_doctor_names(&game, &copy);

    // The library compiles only against the copy's engine.
    append_code(
        "src/lib.rs",
        "#[doc(hidden)]\npub const TENNIS: &str = \"Table \\\"Tennis\\\"\";\n",
    );
    fs::write(game.directory.join("src/lib.rs"), LIBRARY).unwrap();
    for (name, expected) in [
        (None, [true, true]),
        (Some("PONG"), [true, false]),
        (Some("table \"tennis\""), [false, true]),
    ] {
        let image = read_image(game.create_command("build --board watch").args(name));
        let linked = ["data of Pong", "data of Tennis"].map(|text| contains_text(&image, text));
        assert_eq!(linked, expected, "{name:?}");
    }
    assert_fails(&mut game.create_command("build maze --board watch"), 2, "has no game `maze`");

    // If no game has the package's name, that name selects all of its games.
    fs::write(game.directory.join("src/lib.rs"), LIBRARY.replace("\"pong\"", "\"squash\""))
        .unwrap();
    let image = read_image(&mut game.create_command("build pong --board watch"));
    assert!(contains_text(&image, "data of Pong") && contains_text(&image, "data of Tennis"));

    let abi_path = copy.join("sim/plugin/src/abi/mod.rs");
    let abi = fs::read_to_string(&abi_path).unwrap();
    fs::write(abi_path, abi.replace("ABI_REVISION: u32 = ", "ABI_REVISION: u32 = 1 + ")).unwrap();
    let fix = format!("Update the command: cargo install --locked --path '{}/sim'", copy.display());
    assert_fails(&mut game.create_command("list"), 1, &fix);

    append_code("firmware/boards/watch/src/lib.rs", "compile_error!(\"edited pins\");\n");
    assert_fails(&mut game.create_command("build --board watch"), 1, "edited pins");
}

/// Runs a `build` command, which must succeed, and returns the image.
fn read_image(build: &mut Command) -> Vec<u8> {
    fs::read(report(build)["image"].as_str().unwrap()).unwrap()
}

fn contains_text(bytes: &[u8], text: &str) -> bool {
    bytes.windows(text.len()).any(|window| window == text.as_bytes())
}

fn assert_dev_reloads_edits(game: &TestProject) {
    game.edit_source(RED, "oops");
    let window = game.start_dev("--board f429-disco --scale 1");
    wait_for_color(&window, ERROR_COLOR);
    assert!(game.read_dev_log().contains("src/lib.rs:24"), "{}", game.read_dev_log());

    game.edit_source(RED, "");
    let first_frame = wait_for_color(&window, RED);
    window.step_ticks(1);
    game.fixture.run_xdotool("keydown Right");
    window.step_ticks(25);
    game.fixture.run_xdotool("keyup Right");
    // Events are handled in order, so all steps are done once the help has opened and closed.
    window.press_keys("F1");
    wait_until("the help", || (!capture_pixels(&window).contains(&RED)).then_some(()));
    window.press_keys("F1");
    let paused_frame = wait_for_color(&window, RED);
    let find_player_x =
        |pixels: &[Rgb]| pixels.iter().position(|&color| color == CYAN).unwrap() % 480;
    assert!(find_player_x(&paused_frame) > find_player_x(&first_frame) + 20);

    game.fixture.run_xdotool(&format!("windowmove --sync {} 40 30", window.id));
    let window_position = window.get_center();
    game.edit_source(GREEN, "");
    wait_for_same_frame(&window, &paused_frame, GREEN);

    // The replay state survives a compile error, a panic during the replay and an infinite loop.
    for (fault, background) in [
        ("oops", BLUE),
        ("assert!(round.ticks() < 3);", GREEN),
        ("while round.ticks() > 3 {}", RED),
    ] {
        game.edit_source(RED, fault);
        wait_for_color(&window, ERROR_COLOR);
        game.edit_source(background, "");
        wait_for_same_frame(&window, &paused_frame, background);
    }

    let sprite = File::create(game.directory.join("assets/ghost.png")).unwrap();
    let mut sprite = png::Encoder::new(sprite, 22, 11);
    sprite.set_color(png::ColorType::Rgb);
    sprite.write_header().unwrap().write_image_data(&BLUE.repeat(22 * 11)).unwrap();
    wait_for_color(&window, BLUE);

    assert_eq!(window.get_center(), window_position);
    assert_eq!(game.fixture.run_xdotool("getwindowfocus").trim(), window.id);
    assert_eq!(window.interrupt()["status"], "playing");
}

#[test]
#[ignore = "a measurement, for docs/writing-games.md"]
fn time_from_saving_an_edit_to_seeing_it() {
    const EDIT_COUNT: u8 = 9;
    let fixture = XvfbFixture::new();
    let game = TestProject::new(&fixture, "own-game");
    // A minute with a new tilt in every tick, as from a mouse in constant motion.
    let format_tilt_step = |tick: u32| {
        let (down, right) = (f64::from(tick) / 25.0).sin_cos();
        format!("{} tilt {:.2} {:.2}\n", tick * 1000 / 60, 14.0 * right, 14.0 * down)
    };
    let minute = (0..3600).map(format_tilt_step).collect::<String>() + "ticks 3600";
    fs::write(game.directory.join("minute.txt"), minute).unwrap();
    game.edit_source(RED, "");
    report(&mut game.create_command("list"));
    let window = game.start_dev("--script ../minute.txt");
    wait_for_color(&window, RED);

    let initial_cpu_seconds = window.cpu_seconds();
    let mut seconds: Vec<_> = (1..=EDIT_COUNT)
        .map(|edit| {
            // Both `update` and `draw` change.
            let background = [BLUE, GREEN][usize::from(edit % 2)];
            let start = Instant::now();
            game.edit_source(background, &format!("round.flash_led({edit});"));
            let capture_row = || window.read_colors((-200..200).map(|x| [x, 200]));
            wait_until("the edit", || {
                capture_row().as_chunks().0.contains(&background).then_some(())
            });
            start.elapsed().as_secs_f32()
        })
        .collect();
    let cpu = (window.cpu_seconds() - initial_cpu_seconds) / f32::from(EDIT_COUNT);
    assert!(window.close()["ticks"].as_u64() >= Some(3600));
    seconds.sort_by(f32::total_cmp);
    let (median, worst) = (seconds[seconds.len() / 2], seconds[seconds.len() - 1]);
    println!("median {median:.2} s, worst {worst:.2} s, {cpu:.2} s of CPU an edit");
}
