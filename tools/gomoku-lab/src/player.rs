//! The manager's side of the Gomocup protocol, for one child process.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use tiltcade::games::gomoku::position::{Position, Spot};
use wait4::Wait4;

/// The time to wait for a reply, in addition to `timeout_turn`.
const RESPONSE_TIMEOUT: Duration = Duration::from_secs(60);

pub struct Player {
    pub command: String,
    pub move_count: u32,
    /// `None` after the process has been reaped.
    child: Option<Child>,
    input: ChildStdin,
    replies: Receiver<String>,
    timeout_turn: Option<u32>,
    /// Whether `BOARD` has been sent for the current game.
    is_board_sent: bool,
}

impl Player {
    pub fn spawn(command: &str, size: usize, timeout_turn: Option<u32>) -> Result<Self> {
        let words = shlex::split(command)
            .with_context(|| format!("`{command}` has an unterminated quote"))?;
        let (program, arguments) = words.split_first().context("a player's command is empty")?;
        let mut child = Command::new(program)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot run `{command}`"))?;
        let input = child.stdin.take().expect("stdin is piped");
        let output = BufReader::new(child.stdout.take().expect("stdout is piped"));
        let (sender, replies) = mpsc::channel();
        thread::spawn(move || {
            let lines = output.split(b'\n').map_while(Result::ok);
            lines
                .map(|line| String::from_utf8_lossy(&line).trim().to_owned())
                .filter(|line| {
                    !(line.is_empty() || line.starts_with("MESSAGE") || line.starts_with("DEBUG"))
                })
                .try_for_each(|line| sender.send(line))
        });
        let (command, child) = (command.to_owned(), Some(child));
        let mut player = Self {
            command,
            move_count: 0,
            child,
            input,
            replies,
            timeout_turn,
            is_board_sent: false,
        };
        player.expect_ok(&format!("START {size}"))?;
        Ok(player)
    }

    pub fn restart(&mut self) -> Result<()> {
        self.is_board_sent = false;
        self.expect_ok("RESTART")
    }

    /// Requests a move, and applies it to `position`.
    pub fn play_move(&mut self, position: &mut Position) -> Result<()> {
        let format_spot = |spot: &Spot| format!("{},{}", spot.column(), spot.row());
        let request = match position.moves().last() {
            Some(last) if self.is_board_sent => format!("TURN {}", format_spot(last)),
            _ => {
                let timeout_command =
                    self.timeout_turn.map(|millis| format!("INFO timeout_turn {millis}"));
                let owner_field = |spot: &Spot| {
                    if position.stone(*spot) == Some(position.turn()) { 1 } else { 2 }
                };
                let stones = position
                    .moves()
                    .iter()
                    .map(|spot| format!("{},{}", format_spot(spot), owner_field(spot)));
                let lines = timeout_command
                    .into_iter()
                    .chain(["BOARD".into()])
                    .chain(stones)
                    .chain(["DONE".into()]);
                lines.collect::<Vec<_>>().join("\r\n")
            }
        };
        let reply = self.send_and_receive(&request)?;
        let parse_coordinate =
            |text: &str| text.trim().parse().ok().filter(|&value| value < position.size());
        let spot = reply
            .split_once(',')
            .and_then(|(x, y)| Some(Spot::new(parse_coordinate(x)?, parse_coordinate(y)?)));
        ensure!(
            spot.is_some_and(|spot| position.place(spot)),
            "`{}` replied `{reply}`, which is not a legal move",
            self.command
        );
        self.is_board_sent = true;
        self.move_count += 1;
        Ok(())
    }

    /// Sends `END`, waits for the process to exit, and returns its user plus system CPU time.
    pub fn shut_down(&mut self) -> Result<Duration> {
        self.send_request("END")?;
        ensure!(
            self.replies.recv_timeout(RESPONSE_TIMEOUT) != Err(RecvTimeoutError::Timeout),
            "`{}` did not exit within {RESPONSE_TIMEOUT:?} of END",
            self.command
        );
        let usage =
            self.child.take().context("the player's process was already reaped")?.wait4()?.rusage;
        Ok(usage.utime + usage.stime)
    }

    fn expect_ok(&mut self, request: &str) -> Result<()> {
        let reply = self.send_and_receive(request)?;
        ensure!(
            reply.starts_with("OK"),
            "`{}` replied to {request} with `{reply}`, expected OK",
            self.command
        );
        Ok(())
    }

    fn send_and_receive(&mut self, request: &str) -> Result<String> {
        self.send_request(request)?;
        let timeout =
            RESPONSE_TIMEOUT + Duration::from_millis(self.timeout_turn.unwrap_or(0).into());
        match self.replies.recv_timeout(timeout) {
            Ok(reply) => Ok(reply),
            Err(RecvTimeoutError::Timeout) => {
                bail!("`{}` did not reply within {timeout:?}", self.command)
            }
            Err(RecvTimeoutError::Disconnected) => {
                bail!("`{}` closed its stdout without replying", self.command)
            }
        }
    }

    fn send_request(&mut self, request: &str) -> Result<()> {
        let result = self.input.write_all(format!("{request}\r\n").as_bytes());
        result.with_context(|| format!("cannot write to the stdin of `{}`", self.command))
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        if let Some(mut child) = self.child.take() {
            // Ignore errors here: the match has already failed, and its error is the one reported.
            let _ = child.kill().and_then(|()| child.wait());
        }
    }
}
