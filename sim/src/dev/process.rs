//! The host's handle to a guest process.

use std::io::{BufReader, stdout};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::protocol::{GuestConfig, GuestMessage};
use crate::desktop::relay::{Request, read_request, write_line};

/// A request and its binary payload.
type Packet = (Request<GuestMessage>, Vec<u8>);

/// Dropping it kills the process.
pub struct GuestProcess {
    child: Child,
    pub stdin: ChildStdin,
    requests: Receiver<Packet>,
    last_request_time: Instant,
}

impl GuestProcess {
    pub fn spawn(executable: &Path, config: &GuestConfig) -> Result<Self> {
        let mut command = Command::new(executable);
        command.args(["dev", "--guest"]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child =
            command.spawn().with_context(|| format!("cannot start {}", executable.display()))?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let (mut stdin, output) = pipes.context("the guest process has no stdin or stdout")?;
        // If the guest has already exited, `receive_request` reports the disconnection.
        _ = write_line(&mut stdin, config);

        let (sender, requests) = mpsc::channel();
        thread::spawn(move || {
            let mut output = BufReader::new(output);
            while let Ok(Some(request)) = read_request(&mut output, &mut stdout())
                && sender.send(request).is_ok()
            {}
        });
        Ok(Self { child, stdin, requests, last_request_time: Instant::now() })
    }

    pub fn receive_request(&mut self, timeout: Duration) -> Result<Packet, RecvTimeoutError> {
        self.requests.recv_timeout(timeout).inspect(|_| self.last_request_time = Instant::now())
    }

    /// The time since the last request.
    pub fn idle_time(&self) -> Duration {
        self.last_request_time.elapsed()
    }

    /// Waits until the guest's stdout has been forwarded and the process has exited.
    pub fn wait_for_exit(&mut self) -> Result<ExitStatus> {
        self.requests.iter().for_each(drop);
        // A guest of another version may be blocked on the reply to a request that did not parse.
        _ = write_line(&mut self.stdin, &());
        Ok(self.child.wait()?)
    }
}

impl Drop for GuestProcess {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
