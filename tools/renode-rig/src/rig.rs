//! Plays the same inputs in Renode and in the simulator, and compares them after every tick.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use tiltcade::Color;
use tiltcade_emulator::{Session, Setup, World};
use tiltcade_firmware::spec::Spec;

use crate::connection::{Connection, Renode};
use crate::machine::Machine;
use crate::stats::{Stats, StatsCollector};
use crate::{BOARDS, Image};

/// One board in Renode. It runs any number of images, one after another.
pub struct Rig {
    connection: Connection,
    board: &'static Spec,
    /// The initial state of the ADC or RNG model, which determines the firmware's seed.
    pub noise: u32,
}

/// The result of a run in which Renode matched the simulator.
pub struct Run {
    /// The run's statistics.
    pub stats: Stats,
    /// What the real image left in the save pages.
    pub flash: Vec<u8>,
    /// What its panel showed at the end.
    pub pixels: Vec<Color>,
}

impl Rig {
    /// Starts Renode.
    pub fn start(renode: &Renode, board: &'static Spec) -> Result<Self> {
        let names = BOARDS.map(|board| board.name);
        ensure!(names.contains(&board.name), "Renode runs only {}", names.join(", "));
        Ok(Self { connection: Connection::start(renode, board)?, board, noise: 1 })
    }

    /// Enables per-function profiling of each tick, which makes Renode several times slower.
    pub fn start_profile(&mut self) -> Result<()> {
        self.connection.start_profile()
    }

    /// Boots an image, and returns the seed that it chooses. It chooses the same at each boot.
    pub fn seed(&mut self, image: &Image) -> Result<u64> {
        Machine::boot(&mut self.connection, image, &Setup::new(None, self.board), self.noise)?
            .seed()
    }

    /// Boots an image, and gives it the inputs that `played` had. That session must have begun
    /// with the image's [`seed`](Self::seed).
    ///
    /// It fails at the first tick after which a pixel, the LED or a byte of flash differs.
    pub fn replay(&mut self, image: &Image, played: &Session) -> Result<Run> {
        let (mut machine, mut session) = boot(self, image, played)?;
        let mut collector = StatsCollector::new(played.board(), played.setup().seed);
        let mut wall_time = Duration::ZERO;
        while session.ticks() < played.ticks() {
            let world = replay_tick(&mut session, played)?;
            let started = Instant::now();
            let cost = machine.tick(world, None).with_context(|| format_tick_context(&session))?;
            wall_time += started.elapsed();
            compare_outputs(&mut machine, &session)
                .with_context(|| format_tick_context(&session))?;
            collector.add(&session, &cost, machine.take_profile()?);
        }
        Ok(Run {
            stats: collector.finish(machine.stack_untouched()?, wall_time),
            flash: machine.flash().to_vec(),
            pixels: machine.pixels()?.to_vec(),
        })
    }

    /// Like [`replay`](Self::replay), but every second tick comes early, so that the firmware reads
    /// its inputs in the middle of a frame. Returns the bytes of stack that were never written.
    pub fn replay_with_early_ticks(&mut self, image: &Image, played: &Session) -> Result<usize> {
        let (mut machine, mut session) = boot(self, image, played)?;
        while session.ticks() + 2 <= played.ticks() {
            let (world, next) =
                (replay_tick(&mut session, played)?, replay_tick(&mut session, played)?);
            let result = machine.tick(world, Some(next));
            result
                .and_then(|_| compare_outputs(&mut machine, &session))
                .with_context(|| format_tick_context(&session))?;
        }
        machine.stack_untouched()
    }
}

/// Boots `image` and a new session, and calibrates both.
fn boot<'a>(
    rig: &'a mut Rig,
    image: &'a Image,
    played: &Session,
) -> Result<(Machine<'a>, Session)> {
    let session = Session::new(played.cartridge(), played.setup().clone())?;
    let mut machine = Machine::boot(&mut rig.connection, image, played.setup(), rig.noise)?;
    let seed = machine.seed()?;
    ensure!(
        seed == played.setup().seed,
        "the firmware's seed is {seed}, expected {}",
        played.setup().seed
    );
    for tick in session.calibration_ticks() {
        machine.tick(World { tick, ..played.setup().initial_world() }, None)?;
    }
    machine.take_profile()?;
    Ok((machine, session))
}

/// Runs and draws the next tick of `played` again, and returns its world.
fn replay_tick(session: &mut Session, played: &Session) -> Result<World> {
    let (inputs, now) = (played.inputs(), session.ticks());
    let due = &inputs[inputs.partition_point(|step| step.after < now)..];
    due.iter().take_while(|step| step.after == now).for_each(|step| session.command(step.command));
    session.skip()?;
    session.catch_up()?;
    Ok(session.world())
}

fn format_tick_context(session: &Session) -> String {
    let (board, seed) = (session.board().name, session.setup().seed);
    format!("on tick {} of {board}, with seed {seed}", session.ticks())
}

fn compare_outputs(machine: &mut Machine, session: &Session) -> Result<()> {
    let (real, simulated) = (machine.pixels()?, session.pixels());
    if let Some(at) = real.iter().zip(simulated).position(|(real, simulated)| real != simulated) {
        ensure!(real.iter().any(|&pixel| pixel != Color::default()), "the panel is dark");
        let width = session.board().screen.width as usize;
        let (x, y) = (at % width, at / width);
        bail!(
            "pixel {x}, {y} is {:?} in Renode and {:?} in the simulator",
            real[at],
            simulated[at]
        );
    }
    ensure!(
        machine.is_led_lit() == session.emulated().is_led_lit(),
        "the LED state differs from the simulator's"
    );
    ensure!(machine.flash() == &session.flash()[..], "the save pages differ");
    Ok(())
}
