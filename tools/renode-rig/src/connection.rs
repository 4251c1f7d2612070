//! A Renode process, and the socket to the tap in it. The other end is `renode/Tap.cs`.

use std::fs::{self, File};
use std::io::{BufReader, BufWriter, Read, Write};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempDir;
use tiltcade_firmware::spec::Spec;

use crate::stm32::FLASH_START;

/// The timeout of every wait for Renode, which hangs if its core aborts.
const RESPONSE_TIMEOUT: Duration = Duration::from_secs(300);
const LOG: &str = "renode.log";

/// An installed Renode: a conda environment that holds `renode-cli`.
pub struct Renode(PathBuf);

impl Renode {
    /// Looks in `TILTCADE_RENODE`, or else in the cache directory.
    pub fn find() -> Result<Self> {
        let directory = env::var_os("TILTCADE_RENODE").map(PathBuf::from);
        let directory = directory.or_else(|| Some(dirs::cache_dir()?.join("tiltcade/renode")));
        let directory =
            std::path::absolute(directory.context("there is no cache directory: set HOME")?)?;
        ensure!(
            directory.join("bin/renode").exists(),
            "Renode is not installed. Run: micromamba create -y -p {directory:?} -c conda-forge \
             renode-cli=1.16.1"
        );
        Ok(Self(directory))
    }
}

/// A CPU event. The core blocks for a response after every event but a write.
#[derive(Clone, Copy, Debug)]
pub enum Event {
    Write { address: u32, size: u32, value: u32 },
    Read { address: u32, size: u32, is_primask_set: bool },
    Sleep,
    Stuck { address: u32 },
}

enum Request {
    Resume,
    SwitchOff,
    Tick,
    Peek,
    Poke,
    Load,
    StartProfile,
    TakeProfile,
}

struct Process {
    child: Child,
    directory: TempDir,
}

impl Process {
    fn format_failure(&self) -> String {
        let log = fs::read_to_string(self.directory.path().join(LOG)).unwrap_or_default();
        format!("Renode is unresponsive. Its log:\n{log}")
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

pub struct Connection {
    process: Process,
    input: BufReader<UnixStream>,
    output: BufWriter<UnixStream>,
}

impl Connection {
    /// Starts Renode with a board's platform, switched off.
    pub fn start(renode: &Renode, board: &Spec) -> Result<Self> {
        let directory = tempfile::tempdir()?;
        let files = Path::new(env!("CARGO_MANIFEST_DIR")).join("renode");
        let socket = directory.path().join("tap");
        let listener = UnixListener::bind(&socket)?;
        let script = directory.path().join("start.resc");
        let (tap, platform) = (files.join("Tap.cs"), directory.path().join("board.repl"));
        fs::write(&platform, format_platform(&files, board))?;
        fs::write(
            &script,
            format!(
                "include {tap:?}\nmach create\nmachine LoadPlatformDescription {platform:?}\n\
                 emulation SetGlobalAdvanceImmediately true\nemulation SetGlobalQuantum \"0.01\"\n\
                 link Serve {socket:?}\n"
            ),
        )?;
        let log = File::create(directory.path().join(LOG))?;
        let mut child = Command::new(renode.0.join("bin/renode"))
            .args(["--disable-gui", "--console", "--plain"])
            .arg(script)
            .env("CONDA_PREFIX", &renode.0)
            .env("DOTNET_ROOT", renode.0.join("lib/dotnet"))
            .envs(["XDG_CONFIG_HOME", "TMPDIR"].map(|name| (name, directory.path())))
            .stdin(Stdio::piped())
            .stderr(log.try_clone()?)
            .stdout(log)
            .spawn()
            .context("cannot start Renode")?;
        // Renode reads this only if its script fails. The pipe stays open, or its console would spin.
        child.stdin.as_mut().context("Renode has no input")?.write_all(b"quit\n")?;
        let mut process = Process { child, directory };

        listener.set_nonblocking(true)?;
        let started = Instant::now();
        let stream = loop {
            if let Ok((stream, _)) = listener.accept() {
                break stream;
            }
            if process.child.try_wait()?.is_some() || started.elapsed() > RESPONSE_TIMEOUT {
                bail!(process.format_failure());
            }
            thread::sleep(Duration::from_millis(50));
        };
        stream.set_nonblocking(false)?;
        stream.set_read_timeout(Some(RESPONSE_TIMEOUT))?;
        let input = BufReader::with_capacity(1 << 16, stream.try_clone()?);
        Ok(Self { process, input, output: BufWriter::new(stream) })
    }

    /// Receives the next event and the wrapping instruction count.
    pub fn next(&mut self) -> Result<(Event, u32)> {
        let [head, address, value, instructions] = self.receive_words()?;
        let size = head >> 16;
        let event = match head as u16 {
            0 => Event::Write { address, size, value },
            1 => Event::Read { address, size, is_primask_set: value != 0 },
            2 => Event::Sleep,
            _ => Event::Stuck { address },
        };
        Ok((event, instructions))
    }

    /// Resumes the core. A pending read returns `value`.
    pub fn resume(&mut self, value: u32) -> Result<()> {
        self.send_request(Request::Resume, value, 0)
    }

    /// Stops and resets the core.
    pub fn switch_off(&mut self) -> Result<()> {
        self.send_request(Request::SwitchOff, 0, 0)
    }

    /// Raises the SysTick interrupt.
    pub fn tick(&mut self) -> Result<()> {
        self.send_request(Request::Tick, 0, 0)
    }

    pub fn peek(&mut self, address: u32, len: usize) -> Result<Vec<u8>> {
        self.send_request(Request::Peek, address, len)?;
        let mut bytes = vec![0; len];
        self.receive(&mut bytes)?;
        Ok(bytes)
    }

    pub fn peek_word(&mut self, address: u32) -> Result<u32> {
        self.send_request(Request::Peek, address, 4)?;
        self.receive_words().map(|[word]| word)
    }

    pub fn write_memory(&mut self, address: u32, bytes: &[u8]) -> Result<()> {
        self.send_request(Request::Poke, address, bytes.len())?;
        Ok(self.output.write_all(bytes)?)
    }

    pub fn load(&mut self, elf: &Path) -> Result<()> {
        let path = elf.as_os_str().as_encoded_bytes();
        self.send_request(Request::Load, 0, path.len())?;
        Ok(self.output.write_all(path)?)
    }

    /// Counts instructions by address from now on, which slows Renode. The core must be off.
    pub fn start_profile(&mut self) -> Result<()> {
        self.send_request(Request::StartProfile, 0, 0)
    }

    /// The address and the instructions of each block that has run since the last call.
    pub fn take_profile(&mut self) -> Result<Vec<[u32; 2]>> {
        self.send_request(Request::TakeProfile, 0, 0)?;
        let [blocks] = self.receive_words()?;
        (0..blocks).map(|_| self.receive_words()).collect()
    }

    fn send_request(&mut self, request: Request, value: u32, len: usize) -> Result<()> {
        let words = [request as u32, value, len as u32].map(u32::to_le_bytes);
        Ok(self.output.write_all(words.as_flattened())?)
    }

    fn receive_words<const N: usize>(&mut self) -> Result<[u32; N]> {
        let mut words = [[0; 4]; N];
        self.receive(words.as_flattened_mut())?;
        Ok(words.map(u32::from_le_bytes))
    }

    fn receive(&mut self, bytes: &mut [u8]) -> Result<()> {
        let received = self.output.flush().and_then(|()| self.input.read_exact(bytes));
        received.with_context(|| self.process.format_failure())
    }
}

/// Generates the board's platform file, with memory for the program and a tap for the save pages.
fn format_platform(files: &Path, board: &Spec) -> String {
    let (platform, save) = (files.join(format!("{}.repl", board.name)), board.save);
    let (program_bytes, saves, save_bytes) = (save.offset, FLASH_START + save.offset, save.bytes());
    format!(
        "using {platform:?}\n\
         program: Memory.MappedMemory @ sysbus {FLASH_START} {{ size: {program_bytes} }}\n\
         saves: Tiltcade.Tap @ sysbus <{saves}, +{save_bytes}> {{ link: link; start: {saves} }}\n"
    )
}
