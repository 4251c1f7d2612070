use tiltcade::console::Library;
use tiltcade::games::Arcade;
use tiltcade::prelude::*;
use tiltcade_emulator::Cartridge;
use tiltcade_firmware::spec;

use super::benchmark::Benchmark;
use super::dirty::{measure_against_baselines, merge_rects};
use super::scenes::Sprites;
use super::suite::measure_games;
use super::traffic::measure_traffic;

/// A block that moves one pixel to the right on every tick of play.
#[derive(Clone, Debug)]
struct Slider(Rect);

impl Game for Slider {
    const INFO: Info = Info::new("slider", Controls::Action).own_screens();

    fn new(round: &mut Round) -> Self {
        round.set_status(Status::Playing);
        Self(Rect::new(0, 30, 20, 10))
    }

    fn update(&mut self, _: &Input, _: &mut Round) {
        self.0.x += 1;
    }

    fn draw(&self, canvas: &mut Canvas, _: &Round) {
        canvas.fill(self.0, Color::WHITE);
    }
}

/// Changes every pixel on every tick.
#[derive(Clone, Debug)]
struct Strobe;

impl Game for Strobe {
    const INFO: Info = Info::new("strobe", Controls::Action);

    fn new(_: &mut Round) -> Self {
        Self
    }

    fn update(&mut self, _: &Input, _: &mut Round) {}

    fn draw(&self, canvas: &mut Canvas, round: &Round) {
        canvas.clear(rgb(round.ticks() * 0x08));
    }
}

fn create_benchmark<L: Library>(ticks: u32) -> Benchmark {
    Benchmark { cartridge: Cartridge::of::<L>(), seed: 1, ticks }
}

#[test]
fn dirty_rectangles_cover_the_old_and_new_bounds() {
    let count_bytes = |ticks| {
        let [dirty, _] = measure_against_baselines(
            create_benchmark::<Slider>(ticks),
            &Slider::INFO,
            &spec::ESP32,
        )
        .unwrap();
        (dirty.baseline * f64::from(ticks)).round()
    };
    assert_eq!(count_bytes(150) - count_bytes(50), 100.0 * (11.0 + 2.0 * 21.0 * 10.0));
}

#[test]
fn rectangles_merge_only_when_that_is_cheaper() {
    let (vertical, horizontal) = (Rect::new(40, 0, 4, 100), Rect::new(0, 40, 100, 4));
    assert_eq!(merge_rects(vec![vertical, horizontal]).len(), 2);
    let halves = [vertical.split_top(50).0, vertical.split_top(50).1, vertical.moved(4, 0)];
    assert_eq!(merge_rects(halves.into()), [Rect { width: 8, ..vertical }]);
}

#[test]
fn a_game_that_exceeds_the_spi_bandwidth_misses_its_targets() {
    let rows = measure_games(create_benchmark::<Strobe>(120)).unwrap();
    let is_met = |name| rows.iter().find(|row| row.name == name).unwrap().is_met();
    assert!(!is_met("frames missed in play: strobe on all boards"));
    assert!(!is_met("worst bus time in play: strobe on esp32"));
    assert!(is_met("worst bus time in play: strobe on tab5"));
    assert!(rows.iter().all(|row| row.name.contains("strobe")));
}

/// Byte counts are deterministic, so this catches any regression over 10%. Lower the recorded
/// value after an improvement.
#[test]
fn bytes_per_frame_do_not_regress() {
    let arcade = create_benchmark::<Arcade>(1800);
    let mut rows =
        measure_against_baselines(create_benchmark::<Sprites>(300), &Sprites::INFO, &spec::ESP32)
            .unwrap()
            .to_vec();
    rows.extend(Arcade::GAMES.iter().flat_map(|game| measure_traffic(arcade, game).unwrap()));
    for row in &rows {
        assert!(row.is_met(), "{row:?}");
    }
    for (name, recorded) in [
        ("bytes beside dirty rectangles: sprites on esp32", 15_107.0),
        ("bytes sent: maze on watch", 10.2),
        ("bytes sent: maze on esp32", 251.0),
        ("bytes sent: snake on watch", 8.2),
        ("bytes sent: snake on esp32", 153.0),
        ("bytes sent: gomoku on watch", 23.6),
        ("bytes sent: gomoku on esp32", 393.0),
        ("bytes sent: dino on watch", 128.0),
        ("bytes sent: dino on esp32", 2_799.0),
        ("bytes sent: flappy on watch", 196.0),
        ("bytes sent: flappy on esp32", 7_935.0),
    ] {
        let row = rows.iter().find(|row| row.name == name).unwrap();
        assert!(row.ours <= 1.1 * recorded, "recorded {recorded}, measured {row:?}");
    }
}
