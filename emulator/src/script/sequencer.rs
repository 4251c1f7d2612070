//! The input sequencer, which applies commands to the physical inputs tick by tick.

use tiltcade::{Point, TICKS_PER_SECOND};

use super::command::{Command, Key, Step};
use crate::World;

/// 300 degrees a second, in hundredths of a degree a tick.
const MAX_ROTATION_PER_TICK: f64 = 300.0 * 100.0 / TICKS_PER_SECOND as f64;
/// The engine ignores the tick after an edge, in which a contact may bounce.
const MIN_HOLD_TICKS: i64 = 2;

/// Converts instantaneous commands into input changes that a board can sample.
///
/// The pose changes linearly at 300 degrees a second. Every press, release, touch and lift lasts at
/// least two ticks. Faster ones are queued, in order.
///
/// The queue is a range of the session's input log, so a snapshot's size is independent of its
/// length.
#[derive(Clone, Debug, Default)]
pub struct InputSequencer {
    tilt: Point,
    finger: Option<Point>,
    keys: [bool; 3],
    /// The index in the input log at which the queue starts.
    queue_start: usize,
    /// The number of queued commands. Tilts are in the log, but are never queued.
    queue_length: usize,
    /// The tick of the last touch-down or lift.
    touch_edge_tick: Option<i64>,
    /// The tick of the last change of touch position.
    touch_move_tick: Option<i64>,
}

impl InputSequencer {
    /// The state at power-on, in which the keys of `held_keys` are already down.
    pub(crate) fn with_held_keys(held_keys: [bool; 3]) -> Self {
        Self { keys: held_keys, ..Self::default() }
    }

    /// The target tilt, in hundredths of a degree.
    pub fn tilt(&self) -> Point {
        self.tilt
    }

    /// The last commanded touch position.
    pub fn finger(&self) -> Option<Point> {
        self.finger
    }

    /// Whether the last command for `key` was a press.
    pub fn is_held(&self, key: Key) -> bool {
        self.keys[key as usize]
    }

    /// Whether a press, release, touch or lift has yet to reach the board.
    pub fn is_busy(&self) -> bool {
        self.queue_length > 0
    }

    /// Applies the command of `step`, and appends `step` to `input_log` if it changes a commanded
    /// state.
    pub(crate) fn enqueue(&mut self, step: Step, input_log: &mut Vec<Step>) {
        let command = step.command;
        let before = (self.tilt, self.finger, self.keys);
        match command {
            Command::Tilt(tilt) => self.tilt = tilt,
            Command::Touch(point) => self.finger = Some(point),
            Command::Lift => self.finger = None,
            Command::Press(key) => self.keys[key as usize] = true,
            Command::Release(key) => self.keys[key as usize] = false,
        }
        if before != (self.tilt, self.finger, self.keys) {
            input_log.push(step);
            self.queue_length += usize::from(!matches!(command, Command::Tilt(_)));
        }
    }

    /// Advances `world` by one tick. `input_log` holds the queued steps.
    pub(crate) fn advance(&mut self, world: &mut World, input_log: &[Step]) {
        world.advance();
        world.pose = step_pose(world.pose, self.tilt);
        while let Some(&Step { command, .. }) = input_log.get(self.queue_start) {
            let now = world.tick;
            let has_lasted = |edge: Option<i64>| edge.is_none_or(|at| now - at >= MIN_HOLD_TICKS);
            match command {
                Command::Tilt(_) => {}
                // Both ends of a drag are held, or the engine would filter them out as noise.
                Command::Touch(point) if has_lasted(self.touch_edge_tick) => {
                    if world.finger.replace(point).is_none() {
                        self.touch_edge_tick = Some(now);
                    }
                    self.touch_move_tick = Some(now);
                }
                Command::Lift if has_lasted(self.touch_move_tick) => {
                    (world.finger, self.touch_edge_tick) = (None, Some(now));
                }
                Command::Press(key) | Command::Release(key)
                    if has_lasted(world.keys[key as usize].edge) =>
                {
                    world.set_key(key as usize, command == Command::Press(key));
                }
                _ => break,
            }
            self.queue_start += 1;
            self.queue_length -= usize::from(!matches!(command, Command::Tilt(_)));
        }
    }
}

/// Returns the number of ticks after which every one of `steps` has left the queue.
pub(crate) fn count_delivery_ticks(steps: &[Step], held_keys: [bool; 3]) -> u32 {
    let (mut sequencer, mut world) = (InputSequencer::with_held_keys(held_keys), World::default());
    let mut input_log = Vec::new();
    for &step in steps {
        while sequencer.is_busy() && world.tick < step.after.into() {
            sequencer.advance(&mut world, &input_log);
        }
        world.tick = step.after.into();
        sequencer.enqueue(step, &mut input_log);
    }
    while sequencer.is_busy() {
        sequencer.advance(&mut world, &input_log);
    }
    world.tick as u32
}

/// Moves `pose` towards `target` by one tick. IEEE 754 defines each operation exactly, so the
/// result is portable.
fn step_pose(pose: Point, target: Point) -> Point {
    let [x, y] = [target.x - pose.x, target.y - pose.y].map(f64::from);
    let fraction = (MAX_ROTATION_PER_TICK / (x * x + y * y).sqrt()).min(1.0);
    pose + Point::new((x * fraction).round() as i32, (y * fraction).round() as i32)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::script::Script;

    fn run_script(script: &str, ticks: u32) -> Vec<World> {
        let script: Script = script.parse().unwrap();
        let (mut sequencer, mut world) = (InputSequencer::default(), World::default());
        let mut input_log = Vec::new();
        let tick = |after| {
            for command in script.commands_after(after) {
                sequencer.enqueue(Step { after, command }, &mut input_log);
            }
            sequencer.advance(&mut world, &input_log);
            world
        };
        (0..ticks).map(tick).collect()
    }

    /// One character a tick: the first key that is down, or the finger's `x`.
    fn trace_inputs(script: &str) -> String {
        let format_tick = |world: &World| {
            let key = Key::ALL.into_iter().find(|&key| world.keys[key as usize].is_down);
            let finger = world.finger.map(|finger| finger.x.to_string());
            key.map(|key| key.name().into()).or(finger).unwrap_or(".".into())
        };
        run_script(script, 10).iter().map(format_tick).collect()
    }

    #[test]
    fn pose_changes_linearly_by_five_degrees_per_tick() {
        let poses: Vec<_> = run_script("0 tilt 9 -12", 4).iter().map(|world| world.pose).collect();
        assert_eq!(poses, [1, 2, 3, 3].map(|turns| Point::new(300, -400) * turns));
    }

    #[test]
    fn taps_shorter_than_a_tick_all_arrive_in_order() {
        let tap = |key| format!("0 press {key}\n0 release {key}\n");
        assert_eq!(trace_inputs(&["b", "b", "a"].map(tap).concat()), "bb..bbaa..");
        assert_eq!(trace_inputs("0 touch 1 0\n0 lift\n0 touch 2 0\n0 lift"), "11..22....");
    }

    #[test]
    fn a_quick_drag_keeps_both_its_ends() {
        assert_eq!(trace_inputs("0 touch 1 0\n0 touch 2 0\n0 touch 3 0\n0 lift"), "1133......");
        assert_eq!(trace_inputs("0 touch 1 0\n50 touch 2 0\n50 lift"), "11122.....");
    }

    #[test]
    fn tilts_between_queued_commands_take_no_time() {
        let script = "0 press a\n0 tilt 1 0\n0 release a\n0 tilt 2 0\n0 press b";
        assert_eq!(trace_inputs(script), "aabbbbbbbb");
        assert_eq!(run_script(script, 1)[0].pose, Point::new(200, 0));
        assert_eq!(count_delivery_ticks(script.parse::<Script>().unwrap().steps(), [false; 3]), 3);
    }

    #[test]
    fn pressing_a_held_key_changes_nothing() {
        assert_eq!(trace_inputs("0 press a\n0 press a\n50 release a\n50 release a"), "aaa.......");
    }
}
