use std::{cell::Cell, ops::Range, vec::Vec};

use tiltcade::{
    Canvas, Color,
    board::{MAX_RECORD_LEN, Patch, Reading, Store},
};

use super::*;
use crate::spec::{ESP32, Spec};

/// The fake time unit is a hundredth of a tick.
const TICK: u64 = 100;
const PIXELS: u64 = 320 * 240;

struct FakeClock<'a>(&'a Cell<u64>);

impl Clock for FakeClock<'_> {
    fn ticks(&mut self) -> u32 {
        (self.0.get() / TICK) as u32
    }

    fn idle(&mut self) {
        self.0.update(|now| now + 1);
    }
}

/// A board on which drawing and saving take time.
struct FakeBoard<'a> {
    now: &'a Cell<u64>,
    full_frame_time: u64,
    /// The duration of the next save.
    stall_time: u64,
    key_is_down: Range<u64>,
    is_panel_unresponsive: bool,
    pixels: u64,
    frame_count: u64,
    led: Vec<bool>,
    switch_off_count: u32,
}

impl<'a> FakeBoard<'a> {
    fn new(now: &'a Cell<u64>) -> Self {
        Self {
            now,
            full_frame_time: TICK / 2,
            stall_time: 0,
            key_is_down: 0..0,
            is_panel_unresponsive: false,
            pixels: 0,
            frame_count: 0,
            led: Vec::new(),
            switch_off_count: 0,
        }
    }

    /// Runs the loop for at least `ticks`, and returns the program and the elapsed ticks.
    fn run_for(&mut self, mut program: TestProgram, ticks: u64) -> (TestProgram, usize) {
        let (now, start) = (self.now, self.now.get());
        let mut clock = FakeClock(now);
        let mut main_loop = MainLoop::new(ESP32.screen);
        let mut board = PacedBoard::new(self, &mut clock, ReadingQueue::default());
        loop {
            // A frame first runs the ticks that are due, and waits for one if none is.
            let due = ((now.get() - start) / TICK) as usize;
            while main_loop.step(&mut board, &mut program, None, true) == Frame::Dropped {}
            if due as u64 >= ticks {
                return (program, due);
            }
        }
    }
}

impl Board for FakeBoard<'_> {
    fn spec(&self) -> &'static Spec {
        &ESP32
    }

    fn read(&mut self) -> Reading {
        let keys = [self.key_is_down.contains(&self.now.get()), false, false];
        Reading { keys, ..Reading::default() }
    }

    fn panel(&mut self) -> &mut dyn Panel {
        self
    }

    fn is_panel_unresponsive(&self) -> bool {
        self.is_panel_unresponsive
    }

    fn store(&mut self) -> &mut dyn Store {
        self
    }

    fn set_led(&mut self, is_lit: bool) {
        self.led.push(is_lit);
    }

    fn switch_off(&mut self) {
        self.switch_off_count += 1;
    }
}

impl Panel for FakeBoard<'_> {
    fn write(&mut self, patch: Patch<'_>) {
        let before = self.pixels * self.full_frame_time / PIXELS;
        self.pixels += (patch.area.width * patch.area.height) as u64;
        self.now.update(|now| now + self.pixels * self.full_frame_time / PIXELS - before);
    }

    fn finish(&mut self) {
        self.frame_count += 1;
    }
}

impl Store for FakeBoard<'_> {
    fn load(&mut self, _: u32, _: &mut [u8; MAX_RECORD_LEN]) -> Option<usize> {
        None
    }

    fn save(&mut self, _: u32, _: &[u8], _: bool) -> bool {
        self.now.set(self.now.get() + std::mem::take(&mut self.stall_time));
        true
    }

    fn erase_all(&mut self) {}
}

/// Changes every pixel on every tick, and records each tick's state of key `a`.
#[derive(Default)]
struct TestProgram {
    keys: Vec<bool>,
    calibration_ticks_left: u32,
    /// The tick counts at which it requests a switch-off.
    switch_off_ticks: Vec<usize>,
}

impl Scene for TestProgram {
    fn draw(&self, canvas: &mut Canvas<'_>) {
        canvas.clear(Color::new(0, self.keys.len() as u8, 0));
    }
}

impl Program for TestProgram {
    fn settle(&mut self, _: &Reading) -> bool {
        self.calibration_ticks_left -= 1;
        self.calibration_ticks_left == 0
    }

    fn tick(&mut self, reading: &Reading) {
        self.keys.push(reading.keys[0]);
    }

    fn save(&mut self, store: &mut dyn Store) {
        store.save(0, &[], true);
    }

    fn led(&self) -> bool {
        true
    }

    fn wants_off(&self) -> bool {
        self.switch_off_ticks.contains(&self.keys.len())
    }
}

#[test]
fn short_frames_are_drawn_once_a_tick_even_as_the_clock_wraps() {
    for first_tick in [0, u64::from(u32::MAX) - 10] {
        let now = Cell::new(first_tick * TICK);
        let mut board = FakeBoard::new(&now);
        let (program, _) = board.run_for(TestProgram::default(), 20);
        assert_eq!((program.keys.len(), board.frame_count), (21, 21));
        assert_eq!(now.get() / TICK, first_tick + 21);
    }
}

#[test]
fn long_frames_cause_dropped_frames_and_no_slowdown() {
    for full_frame_time in [130, 186, 500, 1500] {
        let now = Cell::new((u64::from(u32::MAX) - 30) * TICK);
        let mut board = FakeBoard { full_frame_time, ..FakeBoard::new(&now) };
        let (program, ticks) = board.run_for(TestProgram::default(), 60);
        assert_eq!(program.keys.len(), ticks);
        assert!(board.frame_count < ticks as u64);
    }
}

#[test]
fn a_press_inside_a_long_frame_arrives_on_its_own_ticks() {
    let now = Cell::new(0);
    let key_is_down = 4 * TICK..6 * TICK;
    let mut board = FakeBoard { full_frame_time: 10 * TICK, key_is_down, ..FakeBoard::new(&now) };
    let (program, _) = board.run_for(TestProgram::default(), 10);
    assert_eq!(program.keys[..7], [false, false, false, true, true, false, false]);
}

#[test]
fn a_stall_makes_only_one_tick_due() {
    let now = Cell::new(0);
    let mut board = FakeBoard { stall_time: 30 * TICK, ..FakeBoard::new(&now) };
    let (program, _) = board.run_for(TestProgram::default(), 40);
    // The thirty ticks of the stall count as one.
    assert_eq!(program.keys.len() as u64, now.get() / TICK - 29);
}

#[test]
fn a_frame_longer_than_the_queue_slows_the_game() {
    let now = Cell::new(0);
    let mut board = FakeBoard { full_frame_time: 40 * TICK, ..FakeBoard::new(&now) };
    let (program, _) = board.run_for(TestProgram::default(), 1);
    assert_eq!(program.keys.len(), 1 + pacer::MAX_DUE_TICKS);
}

#[test]
fn ticks_that_take_longer_than_their_period_are_still_drawn() {
    let now = Cell::new(0);
    let mut board = FakeBoard::new(&now);
    let mut clock = FakeClock(&now);
    let mut paced = PacedBoard::new(&mut board, &mut clock, ReadingQueue::default());
    let (mut main_loop, mut program) = (MainLoop::new(ESP32.screen), TestProgram::default());
    for _ in 0..100 {
        paced.board.stall_time = TICK * 3 / 2;
        main_loop.step(&mut paced, &mut program, None, true);
    }
    assert!(board.frame_count >= 100 / pacer::MAX_DUE_TICKS as u64, "{} frames", board.frame_count);
}

#[test]
fn calibration_takes_one_reading_a_tick() {
    let now = Cell::new(0);
    let mut program = TestProgram { calibration_ticks_left: 30, ..TestProgram::default() };
    let (board, clock) = (&mut FakeBoard::new(&now), &mut FakeClock(&now));
    calibrate_sensors(&mut PacedBoard::new(board, clock, ReadingQueue::default()), &mut program);
    assert_eq!((now.get(), program.keys.len()), (30 * TICK, 0));
}

#[test]
fn the_led_blinks_only_for_an_unresponsive_panel() {
    for (is_panel_unresponsive, changes) in [(false, 0), (true, 4)] {
        let now = Cell::new(0);
        let mut board = FakeBoard { is_panel_unresponsive, ..FakeBoard::new(&now) };
        board.run_for(TestProgram::default(), 32);
        assert_eq!(board.led.windows(2).filter(|pair| pair[0] != pair[1]).count(), changes);
    }
}

#[test]
fn an_externally_powered_board_is_switched_off_at_each_request() {
    let now = Cell::new(0);
    let mut board = FakeBoard::new(&now);
    board.run_for(TestProgram { switch_off_ticks: [1, 4].into(), ..TestProgram::default() }, 5);
    assert_eq!(board.switch_off_count, 2);
}
