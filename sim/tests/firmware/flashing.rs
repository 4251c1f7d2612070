//! `tiltcade flash` and `doctor`, against mock flashing tools.

use std::os::unix::fs::PermissionsExt;
use std::process::Command;
use std::{env, fs};

use tempfile::TempDir;

use crate::{REAL_ESPFLASH, create_command, get_output_text, run_successfully};

const ONE_PROBE: &str = "echo 'The following debug probes were found:
[0]: STLink V2 -- 0483:3748: (ST-LINK)'";

/// A directory of mock tools. Its regular file `port` represents a serial port.
struct MockTools(TempDir);

impl MockTools {
    fn empty() -> Self {
        let tools = Self(tempfile::tempdir().unwrap());
        fs::write(tools.path("port"), "").unwrap();
        fs::write(tools.path("calls"), "").unwrap();
        tools
    }

    /// Creates a mock `tool` that logs its arguments to `calls`, and then runs `script`.
    fn with_tool(tool: &str, script: &str) -> Self {
        let tools = Self::empty();
        let script = format!("#!/bin/sh\necho \"$@\" >> '{}'\n{script}\n", tools.path("calls"));
        fs::write(tools.path(tool), script).unwrap();
        fs::set_permissions(tools.path(tool), fs::Permissions::from_mode(0o755)).unwrap();
        tools
    }

    /// Creates a mock espflash that reports one port, with a chip of `revision`.
    fn with_esp(revision: &str) -> Self {
        let espflash = REAL_ESPFLASH.display();
        let script = format!(
            "case $1 in
             list-ports) echo \"${{0%/*}}/port\" ;;
             board-info) echo 'Chip type:         esp32 (revision v{revision})' ;;
             save-image) exec '{espflash}' \"$@\" ;;
             esac"
        );
        Self::with_tool("espflash", &script)
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().into()
    }

    /// Runs `tiltcade flash` with the mocks prepended to the `PATH`, so that cargo is available.
    fn flash(&self, arguments: &str) {
        let path = format!("{}:{}", self.path(""), env::var("PATH").unwrap());
        run_successfully(create_command(&format!("flash {arguments}")).env("PATH", path));
    }

    /// Runs `tiltcade` with only the mocks on the `PATH`. Returns the exit status and the output.
    fn run_isolated(&self, arguments: &str) -> (i32, String) {
        let mut command = create_command(arguments);
        command.env_clear().env("PATH", self.path("")).env("HOME", self.path(""));
        let output = command.output().unwrap();
        (output.status.code().unwrap(), get_output_text(&output))
    }

    #[track_caller]
    fn assert_fails(&self, arguments: &str, expected_status: i32, expected_text: &str) {
        let (status, output) = self.run_isolated(arguments);
        assert!(status == expected_status && output.contains(expected_text), "{status}: {output}");
        assert!(!self.read_calls().iter().any(|call| call.starts_with("flash")));
    }

    fn read_calls(&self) -> Vec<String> {
        fs::read_to_string(self.path("calls")).unwrap().lines().map(String::from).collect()
    }
}

#[test]
fn a_probe_downloads_without_erasing_the_chip_and_then_resets() {
    let tools = MockTools::with_tool("probe-rs", ONE_PROBE);
    tools.flash("dino --board watch");
    let [_list, download, reset] = &tools.read_calls()[..] else {
        panic!("{:?}", tools.read_calls())
    };
    let elf = download.strip_prefix("download --verify --chip STM32F103C8 ").unwrap();
    assert!(elf.ends_with("dino-watch-ssd1306.elf") && fs::exists(elf).unwrap());
    assert_eq!(reset, "reset --chip STM32F103C8");
}

#[test]
fn a_failed_download_distinguishes_outdated_probe_firmware_from_wiring() {
    let outdated = "The firmware on the probe is outdated, and not supported by probe-rs.";
    for (probe_error, expected, unexpected) in [
        (outdated, "STSW-LINK007", "wires"),
        ("JtagNoDeviceConnected", "the probe's wires", "too old"),
    ] {
        let script = format!(
            "if [ $1 = list ]; then {ONE_PROBE}; else echo '{probe_error}' >&2; exit 1; fi"
        );
        let tools = MockTools::with_tool("probe-rs", &script);
        let path = format!("{}:{}", tools.path(""), env::var("PATH").unwrap());
        let output = create_command("flash dino --board watch").env("PATH", path).output().unwrap();
        let message = get_output_text(&output);
        assert_eq!(output.status.code(), Some(1), "{message}");
        assert!(message.contains(expected) && !message.contains(unexpected), "{message}");
    }
}

#[test]
fn stm32flash_erases_only_the_range_of_the_image() {
    let tools = MockTools::with_tool("stm32flash", "");
    let port = tools.path("port");
    tools.flash(&format!("--board f103-elite --port {port}"));
    let call = tools.read_calls().concat();
    let (options, rest) = call.split_once(" -w ").unwrap();
    let (image, signals_and_port) = rest.split_once(" -i ").unwrap();
    let length = fs::metadata(image).unwrap().len();
    assert_eq!(options, format!("-b 115200 -S 0x08000000:{length} -v -g 0x0 -f"));
    assert_eq!(signals_and_port, format!("-dtr&rts,dtr, -- {port}"));
}

#[test]
fn a_tab5_is_flashed_for_its_revision_with_valid_espflash_arguments() {
    for (revision, elf) in [("1.3", "tab5-rev1.elf"), ("3.1", "tab5-rev3.elf")] {
        let tools = MockTools::with_esp(revision);
        tools.flash("--board tab5");
        let calls = tools.read_calls();
        let flash =
            format!("flash --non-interactive --chip esp32p4 --port={} ", tools.path("port"));
        let last = calls.last().unwrap();
        assert!(last.starts_with(&flash) && last.ends_with(elf), "{last}");

        for call in calls.iter().filter(|call| call.contains("--port")) {
            let mut espflash = Command::new(&*REAL_ESPFLASH);
            let output =
                espflash.arg("--skip-update-check").args(call.splitn(6, ' ')).output().unwrap();
            // Status 1 means that opening the port failed. An argument error has status 2.
            assert_eq!(output.status.code(), Some(1), "{call}\n{}", get_output_text(&output));
        }
    }
}

#[test]
fn an_unsupported_chip_revision_is_rejected() {
    MockTools::with_esp("1.0").assert_fails(
        "flash --board esp32",
        1,
        "revision 1.0, and its HAL needs 3.0",
    );
    MockTools::with_esp("1.3").assert_fails(
        "flash --board tab5 --variant rev3",
        1,
        "use --variant rev1",
    );
    MockTools::with_esp("3.0").assert_fails(
        "flash --board tab5 --variant rev1",
        1,
        "use --variant rev3",
    );
    MockTools::with_esp("0.1").assert_fails("flash --board tab5", 1, "only for 1.x and 3.x");
    MockTools::with_esp("3.1").assert_fails("flash --board esp32", 1, "espup install");
}

#[test]
fn a_missing_tool_is_reported_with_its_install_command() {
    let tools = MockTools::empty();
    tools.assert_fails("flash --board f429-disco", 1, "cargo install probe-rs-tools");
    tools.assert_fails("flash --board watch", 1, "specify it with --port");
    tools.assert_fails("flash --board watch --port x", 1, "`stm32flash` package");
    tools.assert_fails("flash --board esp32c3", 1, "cargo install espflash");
    tools.assert_fails("flash --board f429-disco --port x", 2, "omit --port");
}

#[test]
fn a_missing_probe_port_or_permission_is_explained() {
    let no_probe = MockTools::with_tool("probe-rs", "echo 'No debug probes were found.'");
    no_probe.assert_fails("flash --board watch", 1, "no debug probe is plugged in");
    let inaccessible =
        MockTools::with_tool("probe-rs", "echo '[0]: STLink V2 -- 0483:3748: (inaccessible)'");
    inaccessible.assert_fails("flash --board watch", 1, "udev rules");

    let esp = MockTools::with_tool("espflash", "");
    esp.assert_fails("flash --board tab5", 1, "no USB serial port is plugged in");
    esp.assert_fails(
        &format!("flash --board tab5 --port {}", esp.path("absent")),
        1,
        "there is no port",
    );
    MockTools::with_tool("espflash", "echo one; echo two").assert_fails(
        "flash --board tab5",
        2,
        "one, two",
    );
    let unresponsive = MockTools::with_tool("espflash", "exit 1");
    unresponsive.assert_fails(
        &format!("flash --board tab5 --port {}", unresponsive.path("port")),
        1,
        "BOOT key",
    );
}

#[test]
fn an_outdated_espflash_causes_a_warning() {
    for (version, is_old) in [("3.9.1", true), ("4.6.0", true), ("4.7.0", false), ("4.10.0", false)]
    {
        let script = format!("[ $1 = --version ] && echo 'espflash {version}'");
        let (_, output) =
            MockTools::with_tool("espflash", &script).run_isolated("flash --board tab5");
        assert_eq!(output.contains(&format!("espflash {version} is older")), is_old, "{output}");
    }
}

#[test]
fn doctor_reports_the_prerequisites_of_flash() {
    let tools = MockTools::with_tool("probe-rs", ONE_PROBE);
    let (status, report) = tools.run_isolated("doctor");
    let find_line = |subject: &str| report.lines().find(|line| line.contains(subject)).unwrap();
    assert_eq!(status, 0, "{report}");
    assert!(
        find_line("window").starts_with("missing") && find_line("window").contains("--headless")
    );
    assert!(
        find_line("watch: flash").starts_with("ok")
            && find_line("watch: flash").contains("STLink V2")
    );
    assert!(find_line("watch: build").contains("rustup.rs"));
    assert!(find_line("tab5: image").contains("cargo install espflash"));
    tools.assert_fails("doctor --board watch", 1, "a prerequisite for watch is missing");
}
