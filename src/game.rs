use core::fmt::Debug;

use crate::board::Hardware;
use crate::{Canvas, Info, Input, Intent, Report, Round, Screen, Status};

/// A game: a plain value that is updated 60 times a second and can draw itself.
///
/// The engine adds the ready, pause and result screens, and saves the best score. The state must
/// depend only on the inputs and [`Round::random`], and use integer arithmetic, so that it is
/// deterministic on every board and can be replayed.
///
/// ```
/// use tiltcade::prelude::*;
///
/// #[derive(Clone, Debug)]
/// pub struct Balance {
///     ball: Point,
/// }
///
/// impl Game for Balance {
///     const INFO: Info = Info::new("balance", Controls::Tilt);
///
///     fn new(round: &mut Round) -> Self {
///         Self { ball: round.screen().center() }
///     }
///
///     fn update(&mut self, input: &Input, round: &mut Round) {
///         self.ball += input.stick(3) + Point::new(round.random(-2..3), round.random(-2..3));
///         round.set_score(round.ticks() / 60);
///         if !round.screen().area().contains(self.ball) {
///             round.lose();
///         }
///     }
///
///     fn draw(&self, canvas: &mut Canvas, round: &Round) {
///         canvas.disc(self.ball, 5, Color::CYAN);
///         canvas.score(round.score(), Color::WHITE);
///     }
/// }
/// ```
pub trait Game: Clone + Debug + 'static {
    /// The game's name, controls and settings.
    const INFO: Info;

    /// Returns the initial state of a round.
    fn new(round: &mut Round) -> Self;

    /// Advances the state by one tick. The first call receives the input that started the round.
    fn update(&mut self, input: &Input, round: &mut Round);

    /// Draws the whole frame. It is called many times per frame, so keep computation in `update`.
    fn draw(&self, canvas: &mut Canvas, round: &Round);

    /// Returns the bot's input for the next tick, for `--autoplay`. Firmware does not link it.
    fn bot(&self, _round: &Round) -> Intent {
        Intent::default()
    }

    /// Writes the state to `report`, for the simulator's report and inspector. Firmware does not
    /// link it.
    fn report(&self, report: &mut dyn Report, _round: &Round) {
        report.text("debug", format_args!("{self:?}"));
    }
}

impl Round {
    /// Creates a round with [`Status::Playing`], one key, touch and tilt, for unit tests of a
    /// game's rules. Call [`advance`](Self::advance) after each `update`.
    ///
    /// ```
    /// use tiltcade::prelude::*;
    /// let mut round = Round::for_test::<tiltcade::games::Flappy>(Screen::color(320, 240), 7);
    /// round.add_score(2);
    /// assert_eq!(round.best(), 2);
    /// ```
    pub fn for_test<G: Game>(screen: Screen, seed: u64) -> Self {
        let hardware = Hardware {
            screen,
            keys: 1,
            touch_chip: Some(""),
            motion_chip: Some(""),
            can_switch_off: false,
        };
        let mut round = Self::new(&hardware, seed);
        (round.status, round.settings) = (Status::Playing, G::INFO.settings);
        round
    }
}
