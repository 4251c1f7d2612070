//! The state of a run, as data.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use serde_json::{Map, Value, json};
use tiltcade::Point;
use tiltcade::input::DEGREE;

use crate::buttons::{Button, collect_buttons};
use crate::{Session, Totals};

/// The object that `--json` prints. The field names are a stable interface.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    /// The game that is open, or `launcher`.
    pub game: &'static str,
    /// The board.
    pub board: &'static str,
    /// The seed.
    pub seed: u64,
    /// The code of the language on the screen.
    pub lang: &'static str,
    /// How many ticks have run.
    pub ticks: u32,
    /// The name of the [`Status`](tiltcade::Status).
    pub status: &'static str,
    /// This round's score.
    pub score: u32,
    /// The best of this run and the save.
    pub best: u32,
    /// The [hash](crate::picture::hash) of the panel's pixels, in hex.
    pub frame_hash: String,
    /// The bus traffic since the first tick.
    #[serde(flatten)]
    pub totals: Totals,
    /// The `[x, y]` tilt in degrees, as the game received it in the last tick.
    pub tilt: [f64; 2],
    /// The `[x, y, width, height]` of each button, by its English label in lower case. The second
    /// button with a label is `LABEL #2`, the third `LABEL #3`, and so on, in drawing order.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub buttons: BTreeMap<String, [i32; 4]>,
    /// The game's own state.
    pub state: Map<String, Value>,
}

impl Session {
    /// The state of the run, as `--json` prints it.
    pub fn report(&self) -> Report {
        let program = self.program();
        let buttons = collect_buttons(program)
            .into_iter()
            .map(|Button { name, area, .. }| (name, [area.x, area.y, area.width, area.height]))
            .collect();
        let mut state = StateFields::default();
        program.report(&mut state);
        let tilt = program.input().tilt;
        Report {
            game: program.info().map_or("launcher", |game| game.name),
            board: self.board().name,
            seed: self.setup().seed,
            lang: program.language().code(),
            ticks: self.ticks(),
            status: program.status().name(),
            score: program.score(),
            best: program.best(),
            frame_hash: format!("{:016x}", self.frame_hash()),
            totals: self.totals(),
            tilt: [tilt.x, tilt.y].map(|angle| f64::from(angle) / f64::from(DEGREE)),
            buttons,
            state: state.0,
        }
    }
}

/// A one-line summary.
impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { game, board, seed, ticks, status, score, best, .. } = self;
        write!(out, "{game} on {board}, seed {seed}: {status} after {ticks} ticks, ")?;
        write!(out, "score {score}, best {best}, {} missed in play", self.totals.missed_in_play)
    }
}

#[derive(Default)]
struct StateFields(Map<String, Value>);

impl tiltcade::Report for StateFields {
    fn number(&mut self, name: &str, value: i64) {
        self.0.insert(name.into(), value.into());
    }

    fn point(&mut self, name: &str, value: Point) {
        self.0.insert(name.into(), json!([value.x, value.y]));
    }

    fn text(&mut self, name: &str, value: fmt::Arguments) {
        self.0.insert(name.into(), value.to_string().into());
    }

    fn grid(&mut self, name: &str, size: Point, letter: &dyn Fn(Point) -> char) {
        let row = |y| (0..size.x).map(|x| letter(Point::new(x, y))).collect::<String>();
        self.0.insert(name.into(), (0..size.y).map(row).collect());
    }
}
