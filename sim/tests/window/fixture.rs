//! A private Xvfb display with no window manager, and the simulator's window on it.

use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use serde_json::Value;

/// Far longer than any operation takes, even on a loaded machine.
const TIMEOUT: Duration = Duration::from_secs(120);

/// A child process that is killed when dropped.
struct ChildGuard(Child);

impl Drop for ChildGuard {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct XvfbFixture {
    _server: ChildGuard,
    display: String,
    /// The simulator's working directory and home.
    directory: tempfile::TempDir,
}

impl XvfbFixture {
    pub fn new() -> Self {
        let directory = tempfile::tempdir().unwrap();
        let mut command = Command::new("Xvfb");
        command.args("-displayfd 1 -noreset -nolisten tcp -screen 0 1366x768x24 -fbdir".split(' '));
        command.arg(directory.path()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = ChildGuard(command.spawn().expect("these tests need Xvfb: install xvfb"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        let fixture = Self { _server: server, display: format!(":{}", number.trim()), directory };
        fixture.run_xdotool("mousemove 0 0");
        fixture
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.directory.path().join(name)
    }

    pub fn create_command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tiltcade"));
        command.args(arguments.split_whitespace()).current_dir(&self.directory);
        for name in [
            "WAYLAND_DISPLAY",
            "XDG_RUNTIME_DIR",
            "XDG_DATA_HOME",
            "XDG_CONFIG_HOME",
            "SDL_VIDEODRIVER",
        ] {
            command.env_remove(name);
        }
        command.env("DISPLAY", &self.display).env("HOME", self.directory.path());
        command
    }

    /// Opens the simulator, which records to `run.txt`.
    pub fn open(&self, arguments: &str) -> Window<'_> {
        let arguments = format!("{arguments} --seed 7 --lang en --json --record run.txt");
        self.spawn_window(&mut self.create_command(&arguments))
    }

    /// Starts a command, and gives its window the focus.
    pub fn spawn_window(&self, command: &mut Command) -> Window<'_> {
        let process = ChildGuard(command.stdout(Stdio::piped()).spawn().unwrap());
        let search = || self.run_xdotool("search --onlyvisible --name Tiltcade");
        let id = wait_until("the window", || search().lines().next().map(String::from));
        self.run_xdotool(&format!("windowfocus --sync {id}"));
        Window { fixture: self, process, id }
    }

    pub fn run_xdotool(&self, arguments: &str) -> String {
        let mut command = Command::new("xdotool");
        command.args(arguments.split_whitespace()).env("DISPLAY", &self.display);
        let output = command.output().expect("these tests need xdotool: install it");
        String::from_utf8(output.stdout).unwrap()
    }
}

pub struct Window<'a> {
    fixture: &'a XvfbFixture,
    process: ChildGuard,
    pub id: String,
}

impl Window<'_> {
    pub fn press_keys(&self, keys: &str) -> &Self {
        self.fixture.run_xdotool(&format!("key {keys}"));
        self
    }

    /// Freezes time and runs this many ticks, so that the machine's speed does not matter.
    pub fn step_ticks(&self, tick_count: usize) -> &Self {
        self.press_keys(&"F6 ".repeat(tick_count))
    }

    /// Returns the window's centre in display coordinates.
    pub fn get_center(&self) -> [i64; 2] {
        let geometry = self.fixture.run_xdotool(&format!("getwindowgeometry --shell {}", self.id));
        let field = |name| {
            geometry.lines().find_map(|line| line.strip_prefix(name)?.parse::<i64>().ok()).unwrap()
        };
        [field("X=") + field("WIDTH=") / 2, field("Y=") + field("HEIGHT=") / 2]
    }

    /// Moves the pointer to an offset from the window's centre.
    pub fn move_pointer(&self, right: i64, down: i64) -> &Self {
        let [x, y] = self.get_center();
        self.fixture.run_xdotool(&format!("mousemove {} {}", x + right, y + down));
        self
    }

    pub fn click(&self) -> &Self {
        self.fixture.run_xdotool("click 1");
        self
    }

    /// Returns the RGB bytes of the display pixels at `offsets` from the window's centre.
    pub fn read_colors(&self, offsets: impl Iterator<Item = [i64; 2]>) -> Vec<u8> {
        // An XWD file of the display: a header and a palette, then the pixels.
        let dump = fs::read(self.fixture.path("Xvfb_screen0")).unwrap();
        let (pixels, [left, top]) =
            (dump[dump.len() - 1366 * 768 * 4..].as_chunks().0, self.get_center());
        let pixel =
            |[x, y]: [i64; 2]| u32::from_ne_bytes(pixels[((top + y) * 1366 + left + x) as usize]);
        offsets.flat_map(|offset| pixel(offset).to_be_bytes().into_iter().skip(1)).collect()
    }

    pub fn wait_for_recorded(&self, line: &str) -> &Self {
        let recording = || fs::read_to_string(self.fixture.path("run.txt")).ok();
        wait_until(line, || recording().filter(|text| text.contains(line)));
        self
    }

    /// The CPU time of the process and of its terminated children.
    pub fn cpu_seconds(&self) -> f32 {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.process.0.id())).unwrap();
        // utime, stime, cutime and cstime, in hundredths of a second.
        let times = stat.split(' ').skip(13).take(4);
        times.map(|time| time.parse::<f32>().unwrap()).sum::<f32>() / 100.0
    }

    /// Quits, and returns the report.
    pub fn close(self) -> Value {
        self.press_keys("F10");
        self.report()
    }

    /// Sends SIGINT, and returns the report.
    pub fn interrupt(self) -> Value {
        let kill = format!("kill -INT {}", self.process.0.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        self.report()
    }

    /// Waits for a successful exit, and returns the report.
    pub fn report(mut self) -> Value {
        assert!(wait_until("the process to exit", || self.process.0.try_wait().unwrap()).success());
        let mut report = String::new();
        self.process.0.stdout.take().unwrap().read_to_string(&mut report).unwrap();
        serde_json::from_str(&report).unwrap()
    }
}

pub fn wait_until<T>(description: &str, mut find: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = find() {
            return found;
        }
        assert!(start.elapsed() < TIMEOUT, "timed out waiting for {description}");
        thread::sleep(Duration::from_millis(30));
    }
}
