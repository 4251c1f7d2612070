//! Finds debug probes and serial ports.

use anyhow::{Context, Result, bail, ensure};

use super::tools::{ESPFLASH, PROBE_RS};
use crate::process::capture_stdout;

/// Returns the description of the first debug probe that the user has permission to open.
pub fn find_probe() -> Result<String> {
    let list = capture_stdout(PROBE_RS.create_command()?.arg("list"))?;
    let probes: Vec<_> = list.lines().filter(|line| line.starts_with('[')).collect();
    ensure!(!probes.is_empty(), "no debug probe is plugged in, or its cable carries only power");
    let probe = probes.iter().find(|probe| !probe.ends_with("(inaccessible)")).context(
        "permission to open the debug probe is denied: install the udev rules from \
         https://probe.rs/docs/getting-started/probe-setup and reconnect it",
    )?;
    Ok(probe.split_once(": ").map_or(*probe, |(_index, name)| name).into())
}

/// Lists the serial ports that espflash recognises as boards or, if there are none, all of them.
pub fn list_serial_ports() -> Result<Vec<String>> {
    for option in [None, Some("--list-all-ports")] {
        let list =
            capture_stdout(ESPFLASH.create_command()?.args(["list-ports", "-n"]).args(option))?;
        // Linux lists the `/dev/ttyS*` UARTs whether or not the hardware exists.
        let ports: Vec<_> = list.lines().filter(|port| !port.starts_with("/dev/ttyS")).collect();
        if !ports.is_empty() {
            return Ok(ports.into_iter().map(String::from).collect());
        }
    }
    bail!("no USB serial port is plugged in, or its cable carries only power")
}

/// Checks that `port` is readable and writable without opening it, which would reset the board.
#[cfg(unix)]
pub fn check_port_access(port: &str) -> Result<()> {
    use rustix::fs::{Access, access};
    match access(port, Access::READ_OK | Access::WRITE_OK) {
        Ok(()) => Ok(()),
        Err(rustix::io::Errno::ACCESS) => bail!(
            "permission to open {port} is denied: run `sudo usermod -aG dialout $USER` (on Arch \
             the group is uucp), and log in again"
        ),
        Err(_) => bail!("there is no port {port}: connect the board with a data cable"),
    }
}

/// Always succeeds: a COM port is not a file, so the flashing tool reports any error.
#[cfg(not(unix))]
pub fn check_port_access(_port: &str) -> Result<()> {
    Ok(())
}
