//! The input history. The guest sends its changes every frame, so it can be killed at any time.

use serde::{Deserialize, Serialize};
use tiltcade_emulator::Session;
use tiltcade_emulator::recording::format_recording_header;
use tiltcade_emulator::script::Step;
use tiltcade_frontend::WindowSettings;

/// The host's copy of everything that a new guest needs to reach the current tick.
#[derive(Default)]
pub struct ReplayState {
    /// `None` until a guest has reached its first frame.
    pub window_settings: Option<WindowSettings>,
    header: Option<String>,
    lines: Vec<String>,
    tick: u32,
}

/// The changes to a [`ReplayState`] since the previous update.
#[derive(Serialize, Deserialize)]
pub struct ReplayUpdate {
    window_settings: WindowSettings,
    script_delta: Option<ScriptDelta>,
}

#[derive(Serialize, Deserialize)]
struct ScriptDelta {
    new_header: Option<String>,
    /// The number of existing lines to keep. `new_lines` replace the rest.
    kept_line_count: usize,
    new_lines: Vec<String>,
    tick: u32,
}

impl ReplayState {
    pub fn apply_update(&mut self, ReplayUpdate { window_settings, script_delta }: ReplayUpdate) {
        self.window_settings = Some(window_settings);
        script_delta.into_iter().for_each(|delta| self.apply_script_delta(delta));
    }

    fn apply_script_delta(&mut self, delta: ScriptDelta) {
        self.header = delta.new_header.or(self.header.take());
        self.lines.splice(delta.kept_line_count.., delta.new_lines);
        self.tick = delta.tick;
    }

    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// Returns a recording that ends at the current tick, or `None` before the first update.
    pub fn format_script(&self) -> Option<String> {
        Some(format!("{}{}\nticks {}\n", self.header.as_ref()?, self.lines.join("\n"), self.tick))
    }
}

/// Creates the guest's updates.
pub struct UpdateEncoder {
    board_name: &'static str,
    sent_steps: Vec<Step>,
    /// Whether the initial replay panicked, and has not been rewound. The host's script is then
    /// left unchanged, so that the next build replays all of it.
    has_replay_panicked: bool,
}

impl UpdateEncoder {
    /// `session` has just replayed the host's script.
    pub fn new(session: &Session) -> Self {
        let has_replay_panicked = session.panic().is_some();
        Self { board_name: "", sent_steps: Vec::new(), has_replay_panicked }
    }

    pub fn encode(&mut self, session: &Session, window_settings: WindowSettings) -> ReplayUpdate {
        ReplayUpdate { window_settings, script_delta: self.compute_script_delta(session) }
    }

    fn compute_script_delta(&mut self, session: &Session) -> Option<ScriptDelta> {
        self.has_replay_panicked &= session.panic().is_some();
        if self.has_replay_panicked {
            return None;
        }
        let has_board_changed = self.board_name != session.board().name;
        if has_board_changed {
            self.board_name = session.board().name;
            self.sent_steps.clear();
        }
        // Rewinding removes a suffix, so the search for the common prefix starts at the end.
        let steps = session.inputs();
        let last_kept = self.sent_steps.iter().zip(steps).rposition(|(sent, step)| sent == step);
        let kept_line_count = last_kept.map_or(0, |index| index + 1);
        let new_steps = &steps[kept_line_count..];
        self.sent_steps.splice(kept_line_count.., new_steps.iter().copied());
        Some(ScriptDelta {
            new_header: has_board_changed.then(|| format_header(session)),
            kept_line_count,
            new_lines: new_steps.iter().map(Step::to_string).collect(),
            tick: session.ticks(),
        })
    }
}

/// Omits the `game` line if the cartridge has only one game, since the next edit may rename it.
fn format_header(session: &Session) -> String {
    let is_only_game = session.cartridge().default_game().is_some();
    let header = format_recording_header(session, "dev");
    header
        .split_inclusive('\n')
        .filter(|line| !(is_only_game && line.starts_with("game ")))
        .collect()
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use tiltcade::games::Maze;
    use tiltcade::{Game, Point};
    use tiltcade_emulator::script::{Command, Script};
    use tiltcade_emulator::{Cartridge, Setup, board_named};

    use super::*;

    fn start_maze(board: &str) -> Session {
        let setup = Setup { seed: 7, ..Setup::new(Some(&Maze::INFO), board_named(board).unwrap()) };
        let setup = Setup { held_keys: [true, false, false], ..setup };
        Session::new(Cartridge::of::<Maze>(), setup).unwrap()
    }

    #[test]
    fn the_script_replays_to_the_same_frame_after_rewinds_and_board_changes() {
        let mut rng = rand::rngs::StdRng::seed_from_u64(1);
        let mut state = ReplayState::default();
        let mut encoder = UpdateEncoder::new(&start_maze("watch"));
        for board in ["f429-disco", "watch"] {
            let mut session = start_maze(board);
            for _ in 0..400 {
                if rng.random_ratio(1, 30) {
                    session.rewind(session.ticks().saturating_sub(8)).unwrap();
                }
                let mut random_angle = || rng.random_range(-2000..2000);
                session.command(Command::Tilt(Point::new(random_angle(), random_angle())));
                session.tick().unwrap();
                state.apply_script_delta(encoder.compute_script_delta(&session).unwrap());
            }
            let script: Script = state.format_script().unwrap().parse().unwrap();
            assert_eq!(script.steps(), session.inputs());
            assert!(script.header.game.is_none());
            assert_eq!(script.header.held_keys(), [true, false, false]);

            let mut replay = start_maze(&script.header.board.as_ref().unwrap().text);
            replay.fast_forward(script.steps(), script.length()).unwrap();
            session.catch_up().unwrap();
            assert_eq!(replay.frame_hash(), session.frame_hash());
        }
    }
}
