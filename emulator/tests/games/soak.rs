//! Every game on every board, for ten emulated minutes with its bot and ten with random input.
//!
//! `TILTCADE_SOAK_MINUTES` sets another length.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus as Rng;
use tiltcade::console::Library;
use tiltcade::games::Arcade;
use tiltcade::input::DEGREE;
use tiltcade::{Controls, Info, Intent, Language, Point, Status, TICKS_PER_SECOND};
use tiltcade_emulator::script::{Command, Key};
use tiltcade_emulator::{Cartridge, Session, Setup};
use tiltcade_firmware::spec::{self, Spec};

/// A prime, so that the checked frames fall on every phase of every animation.
const CHECK_INTERVAL_TICKS: u32 = 251;

fn get_soak_ticks() -> u32 {
    let minutes = std::env::var("TILTCADE_SOAK_MINUTES").map_or(10, |text| text.parse().unwrap());
    minutes * 60 * TICKS_PER_SECOND
}

fn for_each_pair(play: impl Fn(&'static Info, &'static Spec, &str) + Copy + Send) {
    std::thread::scope(|scope| {
        for &game in Arcade::GAMES {
            for board in spec::ALL {
                scope.spawn(move || play(game, board, &format!("{} on {}", game.name, board.name)));
            }
        }
    });
}

pub fn start(game: &'static Info, board: &'static Spec, seed: u64) -> Session {
    let language = [Language::English, Language::Chinese][seed as usize % 2];
    Session::new(
        Cartridge::of::<Arcade>(),
        Setup { seed, language, ..Setup::new(Some(game), board) },
    )
    .unwrap()
}

fn run_checked_tick(session: &mut Session, pair: &str) {
    let format_context = |session: &Session| {
        format!("{pair}, seed {}, tick {}", session.setup().seed, session.ticks())
    };
    session.tick().unwrap_or_else(|panic| panic!("{}: {panic}", format_context(session)));
    assert_eq!(session.totals().missed_in_play, 0, "{}", format_context(session));
    // Random input can select "Switch off", after which a black screen is correct.
    let is_frame_visible = session.emulated().is_powered() && !session.figures().is_dropped;
    if session.ticks().is_multiple_of(CHECK_INTERVAL_TICKS) && is_frame_visible {
        assert_eq!(session.wrong_pixel(), None, "{}", format_context(session));
    }
}

#[test]
fn the_bots_score_and_miss_no_frame() {
    for_each_pair(|game, board, pair| {
        let mut session = start(game, board, 2);
        for _ in 0..get_soak_ticks() {
            session.autoplay().unwrap();
            run_checked_tick(&mut session, pair);
        }
        assert!(session.program().best() > 0, "{pair}: the bot never scored");
    });
}

/// Physiological tremor of 0.3 degrees on a sway of 0.4, in hundredths of a degree.
pub fn compute_hand_motion(tick: u32) -> Point {
    let wave = |amplitude: f64, hertz: f64| {
        let seconds = f64::from(tick) / f64::from(TICKS_PER_SECOND);
        (amplitude * (std::f64::consts::TAU * hertz * seconds).sin()).round() as i32
    };
    Point::new(wave(30.0, 9.3) + wave(40.0, 0.23), wave(30.0, 8.1) + wave(40.0, 0.17))
}

#[test]
fn tilt_stays_within_three_degrees_while_the_bots_play_with_hand_tremor() {
    for_each_pair(|game, board, pair| {
        let is_steered = matches!(game.controls, Controls::Tilt | Controls::Direction);
        if !is_steered || board.hardware().motion_chip.is_none() {
            return;
        }
        let mut session = start(game, board, 5);
        let (mut target, mut held_ticks) = (Point::zero(), 0);
        for _ in 0..get_soak_ticks() / 2 {
            let intent = session.program().bot();
            held_ticks = if intent.tilt == target { held_ticks + 1 } else { 0 };
            target = intent.tilt;
            session
                .intend(Intent { tilt: target + compute_hand_motion(session.ticks()), ..intent });
            run_checked_tick(&mut session, pair);
            // An accelerometer's reading lags a move by a few ticks.
            let error = session.program().input().tilt - session.world().pose;
            let is_accurate = error.x.abs().max(error.y.abs()) < 3 * DEGREE;
            assert!(is_accurate || held_ticks < 20, "{pair}, tick {}: {error}", session.ticks());
        }
        assert!(session.program().best() >= 3, "{pair}: best {}", session.program().best());
    });
}

pub fn generate_command(rng: &mut Rng, session: &Session) -> Option<Command> {
    let hardware = session.hardware();
    let key = [Key::A, Key::B, Key::C].into_iter().take(hardware.keys.into()).nth(
        match rng.random_range(0..20) {
            0 => 2,
            1..4 => 1,
            _ => 0,
        },
    );
    let (width, height) = (hardware.screen.width, hardware.screen.height);
    match rng.random_range(0..8) {
        0 => hardware.motion_chip.map(|_| Command::Tilt(Point::zero())),
        1 => hardware.motion_chip.map(|_| {
            Command::Tilt(Point::new(rng.random_range(-4500..4500), rng.random_range(-4500..4500)))
        }),
        2 => hardware.touch_chip.map(|_| {
            Command::Touch(Point::new(rng.random_range(0..width), rng.random_range(0..height)))
        }),
        3 | 4 => hardware.touch_chip.map(|_| Command::Lift),
        _ => key.map(|key| {
            if session.hands().is_held(key) { Command::Release(key) } else { Command::Press(key) }
        }),
    }
}

#[test]
fn random_input_causes_no_panic_or_pixel_mismatch() {
    for_each_pair(|game, board, pair| {
        let mut rng = Rng::seed_from_u64(7);
        let mut session = start(game, board, rng.random());
        let (mut ticks_away, mut ticks_in_play) = (0, 0);
        for _ in 0..get_soak_ticks() {
            if rng.random_ratio(1, 4)
                && let Some(command) = generate_command(&mut rng, &session)
            {
                session.command(command);
            }
            run_checked_tick(&mut session, pair);
            let is_in_game = session.program().info().is_some_and(|open| open.name == game.name);
            ticks_in_play += u32::from(is_in_game && session.program().status() == Status::Playing);
            // Random input may leave the game. It is restarted after five seconds outside it.
            ticks_away += u32::from(!is_in_game);
            if ticks_away > 5 * TICKS_PER_SECOND {
                (session, ticks_away) = (start(game, board, rng.random()), 0);
            }
        }
        assert!(
            ticks_in_play > get_soak_ticks() / 50,
            "{pair}: only {ticks_in_play} ticks of play"
        );
    });
}
