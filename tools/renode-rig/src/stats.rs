//! The CPU, bus and stack usage of a run.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;
use tiltcade::Status;
use tiltcade::games::Gomoku;
use tiltcade_emulator::{Session, TICK_NANOS};
use tiltcade_firmware::spec::Spec;

use crate::machine::TickCost;

const CYCLES_PER_INSTRUCTION: u64 = 2;
const MAX_SCREEN_NANOS: u64 = 100_000_000;
const MAX_MOVE_INSTRUCTIONS: u64 = 50_000_000;
const MIN_STACK_UNTOUCHED: usize = 2048;
const FUNCTIONS_LISTED: usize = 12;

/// The cost of a run. All but `renode_seconds` are the same each time.
#[derive(Debug, Default, Serialize)]
pub struct Stats {
    /// The board's name.
    pub board: &'static str,
    /// The seed that the firmware chose.
    pub seed: u64,
    /// The ticks that were played and compared.
    pub ticks: u32,
    /// The time that Renode and the chip models took for those ticks.
    pub renode_seconds: f64,
    /// The bytes of stack that were never written.
    pub stack_untouched: usize,
    /// The instructions that each of the computer's Gomoku moves took, without the drawing.
    pub gomoku_moves: Vec<u64>,
    /// The statistics of each game, and of the launcher.
    pub games: BTreeMap<&'static str, GameStats>,
}

/// The cost of one game.
#[derive(Debug, Default, Serialize)]
pub struct GameStats {
    /// The ticks of play, without those that drew a whole new screen.
    pub play_ticks: u32,
    /// The total instruction count of those ticks.
    pub play_instructions: u64,
    /// How many of them take longer than a tick.
    pub late_ticks: u32,
    /// The longest of them.
    pub worst_play: Tick,
    /// The longest of the other ticks, which are new screens, menus and results.
    pub worst_screen: Tick,
}

/// The cost of one tick.
#[derive(Debug, Default, Serialize)]
pub struct Tick {
    /// Its number in the run.
    pub tick: u32,
    /// Every instruction, those that drive a bus too.
    pub instructions: u64,
    /// The time of its transfers and of its writes to flash.
    pub bus_nanos: u64,
    /// That, and two cycles for each instruction.
    pub nanos: u64,
    /// The busiest functions with their instructions, if the rig was profiling.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub profile: Vec<(String, u32)>,
}

impl Stats {
    /// Returns a description of each budget that the run exceeds.
    pub fn list_exceeded_budgets(&self) -> Vec<String> {
        let mut exceeded = Vec::new();
        for (name, game) in &self.games {
            for (kind, worst, budget) in [
                ("tick of play", &game.worst_play, TICK_NANOS),
                ("screen", &game.worst_screen, MAX_SCREEN_NANOS),
            ] {
                if worst.nanos > budget {
                    exceeded.push(format!("a {kind} of {name} takes over {budget} ns: {worst:?}"));
                }
            }
        }
        for instructions in self.gomoku_moves.iter().filter(|&&cost| cost > MAX_MOVE_INSTRUCTIONS) {
            exceeded.push(format!("a Gomoku move takes {instructions} instructions"));
        }
        if self.stack_untouched < MIN_STACK_UNTOUCHED {
            exceeded.push(format!("only {} bytes of stack stay untouched", self.stack_untouched));
        }
        exceeded
    }
}

/// Accumulates [`Stats`] tick by tick.
pub(crate) struct StatsCollector {
    stats: Stats,
    cpu_hz: u64,
    /// The instruction count of the Gomoku search in progress.
    search_instructions: Option<u64>,
}

impl StatsCollector {
    pub fn new(board: &'static Spec, seed: u64) -> Self {
        let stats = Stats { board: board.name, seed, ..Stats::default() };
        Self { stats, cpu_hz: board.cpu_hz.into(), search_instructions: None }
    }

    pub fn add(&mut self, session: &Session, cost: &TickCost, mut profile: Vec<(String, u32)>) {
        let (program, &TickCost { instructions, update_instructions, bus_nanos }) =
            (session.program(), cost);
        let nanos = bus_nanos + CYCLES_PER_INSTRUCTION * instructions * 1_000_000_000 / self.cpu_hz;
        profile.truncate(FUNCTIONS_LISTED);
        let tick = Tick { tick: session.ticks(), instructions, bus_nanos, nanos, profile };
        self.stats.ticks = tick.tick;

        let name = program.info().map_or("launcher", |game| game.name);
        let game = self.stats.games.entry(name).or_default();
        let worst = if program.status() == Status::Playing && !session.figures().is_new_screen {
            game.play_ticks += 1;
            game.play_instructions += instructions;
            game.late_ticks += u32::from(nanos > TICK_NANOS);
            &mut game.worst_play
        } else {
            &mut game.worst_screen
        };
        if nanos > worst.nanos {
            *worst = tick;
        }

        match (self.search_instructions.take(), is_computers_turn(session)) {
            (so_far, true) => {
                self.search_instructions = Some(so_far.unwrap_or(0) + update_instructions)
            }
            (Some(so_far), false) => self.stats.gomoku_moves.push(so_far + update_instructions),
            (None, false) => {}
        }
    }

    pub fn finish(self, stack_untouched: usize, wall_time: Duration) -> Stats {
        Stats { stack_untouched, renode_seconds: wall_time.as_secs_f64(), ..self.stats }
    }
}

/// Returns the number of stones on the board, if Gomoku is open.
pub(crate) fn count_stones(session: &Session) -> Option<u64> {
    session.program().game().filter(|game| game.is::<Gomoku>())?;
    session.report().state["moves"].as_u64()
}

/// The computer plays second, unless the settings are changed.
fn is_computers_turn(session: &Session) -> bool {
    session.program().status() == Status::Playing
        && count_stones(session).is_some_and(|count| count % 2 == 1)
}
