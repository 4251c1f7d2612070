//! Tests for games: play one on an emulated board, and check what happens.
//!
//! ```
//! use tiltcade::games::{Flappy, Snake};
//! use tiltcade_emulator::testing::{Key, Player, Status};
//!
//! // One flap, and the bird falls.
//! let mut player = Player::new::<Flappy>("esp32", 7);
//! player.act().wait_until(600, |player| player.status() == Status::Lost);
//! assert_eq!(player.score(), 0);
//!
//! // The bot finds food, and the best score survives a power cycle.
//! let mut player = Player::new::<Snake>("watch", 7);
//! player.autoplay_until(3600, |player| player.score() == 2);
//! player.tap_key(Key::C).tap_button("restart");
//! assert_eq!(player.power_cycle().best(), 2);
//! ```
//!
//! Every input goes through the board's chips and drivers, and every frame comes from its panel. A
//! failure panics at the calling line of the test.

mod golden;

use std::fmt::Display;
use std::path::Path;

use tiltcade::console::Library;
pub use tiltcade::{Intent, Status};
use tiltcade::{Point, TICKS_PER_SECOND};
use tiltcade_firmware::spec;

use crate::buttons::{Button, collect_buttons};
pub use crate::script::Key;
use crate::script::{Command, Script};
use crate::{Cartridge, Report, Session, Setup, board_named, picture};

/// The maximum latency in ticks from an input edge to the game, on any board.
const EDGE_TICKS: u32 = 4;

/// The name of every board, for a test that tries them all.
pub fn boards() -> impl Iterator<Item = &'static str> {
    spec::ALL.into_iter().map(|board| board.name)
}

/// A test driver for one game on one board. Action methods return `self`, so that calls chain.
pub struct Player {
    session: Session,
}

impl Player {
    /// Opens the game `L` on the board of this name. A library of games opens at its launcher.
    #[track_caller]
    pub fn new<L: Library>(board: &str, seed: u64) -> Self {
        Self::with::<L>(board, |setup| setup.seed = seed)
    }

    /// Like [`new`](Self::new), with any change to the [`Setup`].
    ///
    /// ```
    /// # use tiltcade::{Language, games::Arcade};
    /// # use tiltcade_emulator::testing::Player;
    /// let player = Player::with::<Arcade>("esp32", |setup| setup.language = Language::Chinese);
    /// assert_eq!(player.report().lang, "zh");
    /// ```
    #[track_caller]
    pub fn with<L: Library>(board: &str, change: impl FnOnce(&mut Setup)) -> Self {
        let cartridge = Cartridge::of::<L>();
        let mut setup = Setup::new(cartridge.default_game(), unwrap_or_panic(board_named(board)));
        change(&mut setup);
        Self { session: unwrap_or_panic(Session::new(cartridge, setup)) }
    }

    /// Runs `ticks` ticks, with all inputs unchanged.
    #[track_caller]
    pub fn wait(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            unwrap_or_panic(self.session.tick());
        }
        self
    }

    /// Waits until `is_done`, and fails if that takes more than `max_ticks`.
    #[track_caller]
    pub fn wait_until(&mut self, max_ticks: u32, is_done: impl Fn(&Self) -> bool) -> &mut Self {
        self.run_until(Self::wait, max_ticks, &is_done)
    }

    /// Runs `ticks` ticks with input from the game's bot.
    #[track_caller]
    pub fn autoplay(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            unwrap_or_panic(self.session.autoplay());
            self.wait(1);
        }
        self
    }

    /// Lets the bot play until `is_done`, and fails if that takes more than `max_ticks`.
    #[track_caller]
    pub fn autoplay_until(&mut self, max_ticks: u32, is_done: impl Fn(&Self) -> bool) -> &mut Self {
        self.run_until(Self::autoplay, max_ticks, &is_done)
    }

    /// Plays a [script](crate::script) whose times count from now, for its
    /// [length](Script::length). A `held` line repeats the power-on with that key down, so it must
    /// come before any tick or input. Of the rest of the header, only `ticks` is used.
    ///
    /// ```
    /// # use tiltcade::games::Arcade;
    /// # use tiltcade_emulator::testing::Player;
    /// let mut player = Player::new::<Arcade>("watch", 7);
    /// player.script("0 press b \n 500 release b");
    /// assert_eq!(player.report().ticks, 90);
    /// ```
    #[track_caller]
    pub fn script(&mut self, text: &str) -> &mut Self {
        let script: Script = unwrap_or_panic(text.parse());
        unwrap_or_panic(script.check(self.session.board().name, &self.session.hardware()));
        self.apply_held_keys(script.header.held_keys());
        for after in 0..script.length() {
            script.commands_after(after).for_each(|command| self.session.command(command));
            self.wait(1);
        }
        self
    }

    /// Starts to tilt the board, in degrees: right edge down, bottom edge down. On a board with no
    /// sensor this is the drag that steers the same way. No time passes.
    pub fn steer(&mut self, right: i32, down: i32) -> &mut Self {
        self.hold(Intent { tilt: Point::new(right, down) * 100, ..Intent::default() })
    }

    /// Holds exactly these inputs from now on, as a bot would. No time passes.
    pub fn hold(&mut self, intent: Intent) -> &mut Self {
        // A drag takes two commands: the finger comes down, and then it moves.
        self.session.intend(intent);
        self.session.intend(intent);
        self
    }

    /// Triggers the action once: key `a`, or a tap on a board without keys.
    #[track_caller]
    pub fn act(&mut self) -> &mut Self {
        self.hold(Intent { action: true, ..Intent::default() }).wait(EDGE_TICKS);
        self.hold(Intent::default()).wait(EDGE_TICKS)
    }

    /// Presses and releases `key`.
    #[track_caller]
    pub fn tap_key(&mut self, key: Key) -> &mut Self {
        self.command(Command::Press(key)).command(Command::Release(key))
    }

    /// Touches a pixel and lifts the finger.
    #[track_caller]
    pub fn tap(&mut self, point: Point) -> &mut Self {
        self.command(Command::Touch(point)).command(Command::Lift)
    }

    /// Activates the button with the English `label`: by touch, or by keys on a board without
    /// touch. If buttons share a label, `label` selects the first and `"LABEL #2"` the second, as
    /// in [`Report::buttons`].
    #[track_caller]
    pub fn tap_button(&mut self, label: &str) -> &mut Self {
        if self.session.hardware().touch_chip.is_some() {
            return self.tap(unwrap_or_panic(self.find_button(label)).area.center());
        }
        // A list that scrolls may not show the button until the cursor nears it.
        for _ in 0..TICKS_PER_SECOND {
            if self.find_button(label).is_ok_and(|button| button.has_focus) {
                return self.tap_key(Key::A);
            }
            self.tap_key(Key::B);
        }
        unwrap_or_panic(self.find_button(label));
        panic!("key b never reaches the button `{label}`");
    }

    /// Applies `command`, and runs the four ticks that it may take to reach the game.
    #[track_caller]
    pub fn command(&mut self, command: Command) -> &mut Self {
        self.script(&format!("ticks {EDGE_TICKS} \n 0 {command}"))
    }

    /// Switches the board off and on again. Only what is saved remains. A key that was held at
    /// the last power-on is held at this one too, unless it is up by now.
    #[track_caller]
    pub fn power_cycle(&mut self) -> &mut Self {
        let mut setup =
            Setup { flash: self.session.flash().to_vec(), ..self.session.setup().clone() };
        for key in Key::ALL {
            setup.held_keys[key as usize] &= self.session.hands().is_held(key);
        }
        self.session = unwrap_or_panic(Session::new(self.session.cartridge(), setup));
        self
    }

    /// The game's status.
    pub fn status(&self) -> Status {
        self.session.program().status()
    }

    /// This round's score.
    pub fn score(&self) -> u32 {
        self.session.program().score()
    }

    /// The best score, saved ones included.
    pub fn best(&self) -> u32 {
        self.session.program().best()
    }

    /// The game's own value. It fails unless a `G` is running.
    #[track_caller]
    pub fn game<G: 'static>(&self) -> &G {
        let game = self.session.program().game().and_then(|game| game.downcast_ref());
        unwrap_or_panic(game.ok_or_else(|| format!("no {} is running", std::any::type_name::<G>())))
    }

    /// All that `--json` would print, such as `state`, `buttons` and `totals.missed_in_play`.
    pub fn report(&self) -> Report {
        self.session.report()
    }

    /// Fails unless the panel shows the PNG at `path`, pixel for pixel.
    ///
    /// A missing file is written, and the test fails to require a review of it. A mismatch
    /// writes `NAME.actual.png` and `NAME.diff.png` beside it. With `TILTCADE_BLESS=1` in the
    /// environment, the file is replaced and the test passes.
    ///
    /// ```no_run
    /// # use tiltcade::games::Arcade;
    /// # use tiltcade_emulator::testing::Player;
    /// Player::new::<Arcade>("esp32", 7).wait(1).assert_picture("tests/goldens/launcher.png");
    /// ```
    #[track_caller]
    pub fn assert_picture(&mut self, path: impl AsRef<Path>) -> &mut Self {
        unwrap_or_panic(self.session.catch_up());
        golden::assert_matches(path.as_ref(), self.session.board().screen, self.session.pixels());
        self
    }

    /// Fails if the panel, which was sent only changes, differs from a full redraw.
    #[track_caller]
    pub fn assert_panel_is_right(&mut self) -> &mut Self {
        let (board, tick) = (self.session.board().name, self.session.ticks());
        assert_eq!(self.session.wrong_pixel(), None, "a wrong pixel on {board} on tick {tick}");
        self
    }

    /// Writes what the panel shows to a PNG file.
    #[track_caller]
    pub fn screenshot(&mut self, path: impl AsRef<Path>) -> &mut Self {
        unwrap_or_panic(self.session.catch_up());
        unwrap_or_panic(picture::save_png(
            path,
            self.session.board().screen,
            self.session.pixels(),
        ));
        self
    }

    /// The underlying session.
    pub fn session(&mut self) -> &mut Session {
        &mut self.session
    }

    /// Repeats the power-on with `held_keys` down, unless none is.
    #[track_caller]
    fn apply_held_keys(&mut self, held_keys: [bool; 3]) {
        if !held_keys.contains(&true) {
            return;
        }
        let (tick_count, input_count) = (self.session.ticks(), self.session.inputs().len());
        assert!(
            tick_count == 0 && input_count == 0,
            "`held` applies at power-on, but {tick_count} ticks and {input_count} inputs precede \
             this script; use `0 press`, or call `power_cycle` first"
        );
        let (setup, faults) =
            (Setup { held_keys, ..self.session.setup().clone() }, self.session.faults());
        self.session = unwrap_or_panic(Session::new(self.session.cartridge(), setup));
        self.session.set_faults(faults);
    }

    /// Finds the button whose name in the report is `name`, ignoring ASCII case.
    fn find_button(&self, name: &str) -> Result<Button, String> {
        let mut buttons = collect_buttons(self.session.program()).into_iter();
        buttons.find(|button| button.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names: Vec<_> = self.report().buttons.into_keys().collect();
            format!("no button `{name}` among {names:?}")
        })
    }

    #[track_caller]
    fn run_until(
        &mut self,
        play: fn(&mut Self, u32) -> &mut Self,
        max_ticks: u32,
        is_done: &dyn Fn(&Self) -> bool,
    ) -> &mut Self {
        let mut ticks = 0;
        while !is_done(self) {
            assert!(ticks < max_ticks, "not done in {max_ticks} ticks: {:?}", self.report());
            play(self, 1);
            ticks += 1;
        }
        self
    }
}

#[track_caller]
fn unwrap_or_panic<T>(result: Result<T, impl Display>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}
