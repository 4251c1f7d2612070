//! Input that exceeds a limit, run with too little memory to load it.

use std::fs::File;

use crate::Sandbox;

const MEMORY_CAP: &str = "ulimit -v 400000";

#[test]
fn input_over_a_limit_is_rejected_without_being_loaded() {
    let sandbox = Sandbox::new();
    File::create(sandbox.path("huge")).unwrap().set_len(100 << 30).unwrap();
    sandbox.write("late", "99999999999 press a");
    sandbox.write("long", "ticks 4000000000");
    sandbox.write("far", "save 99999999999 ff");
    for (arguments, cause) in [
        ("--script huge", "limit of 64 MB"),
        ("--script /dev/zero", "limit of 64 MB"),
        ("--script late", "24 hours"),
        ("--script long", "5184000"),
        ("--script far", "from 0 to"),
        ("--ticks 4000000000", "5184000"),
        ("--scale 100000", "16"),
        ("--save huge", "not a Tiltcade save"),
        ("--save /dev/zero", "not a Tiltcade save"),
    ] {
        let output =
            sandbox.command_after(MEMORY_CAP, arguments).arg("--headless").output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(2), "{arguments}: {message}");
        assert!(message.contains(cause), "{arguments}: {message}");
    }
}

#[test]
fn snapshots_do_not_copy_the_input_queue() {
    let sandbox = Sandbox::new();
    // A copy of this queue in each of 512 snapshots would take over 2 GB.
    sandbox.write("taps", "0 press b\n0 release b\n".repeat(200_000));
    let arguments = "dino --board watch --script taps --ticks 16000 --headless --json";
    let report = crate::json(sandbox.command_after(MEMORY_CAP, arguments).output().unwrap());
    assert_eq!(report["ticks"], 16_000);
}
