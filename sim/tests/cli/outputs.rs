//! Output files: a run that does not start changes none, and none overwrites a file in use.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::Sandbox;

const SAVE: &[u8] = include_bytes!("../fixtures/format-1.save");

/// Every path below `directory`, with the contents of those that are files.
fn read_tree(directory: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let mut tree = BTreeMap::new();
    for entry in fs::read_dir(directory).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            tree.extend(read_tree(&path));
        }
        tree.insert(path.clone(), fs::read(path).ok());
    }
    tree
}

impl Sandbox {
    /// Like `assert_fails`, and also checks that no file or directory was created or changed.
    #[track_caller]
    fn assert_fails_without_changes(&self, arguments: &str, status: i32, phrase: &str) {
        let tree = read_tree(self.0.path());
        self.assert_fails(arguments, status, &[phrase]);
        assert_eq!(read_tree(self.0.path()), tree, "{arguments}");
    }

    fn write_with_directories(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        self.write(name, contents);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_run_that_fails_to_start_changes_no_file() {
    let sandbox = Sandbox::new();
    for name in ["old/r", "old/g", "old/s", "old/f/000001.png", "notes"] {
        sandbox.write_with_directories(name, name);
    }
    let assert_run_fails = |arguments: &str, status, phrase| {
        for directory in ["old", "new/nested"] {
            let outputs = ["--record r", "--gif g", "--screenshot s", "--frames f"]
                .into_iter()
                .filter(|output| !arguments.contains(&output[..output.len() - 2]))
                .map(|output| output.replace(' ', &format!(" {directory}/")));
            let arguments = format!("{arguments} {}", Vec::from_iter(outputs).join(" "));
            sandbox.assert_fails_without_changes(&arguments, status, phrase);
        }
    };
    assert_run_fails("dino --ticks 1", 1, "cannot open a window");
    assert_run_fails("snake --scale 16", 2, "at most 6");
    assert_run_fails("pong --headless", 2, "not a game");
    assert_run_fails("--headless --script absent", 2, "cannot read absent");
    assert_run_fails("--headless --save notes", 2, "not a Tiltcade save");
    for option in ["--record", "--gif", "--screenshot", "--frames"] {
        assert_run_fails(&format!("--headless {option} notes/x"), 1, "cannot write notes/x");
    }
    assert_run_fails("--headless --record old", 1, "cannot write old");
    assert_run_fails("--headless --record absent/", 1, "cannot write absent/");
    sandbox.write_with_directories(".config/tiltcade/keys.txt", "a = Jay");
    assert_run_fails("dino --ticks 1", 2, "keys.txt: line 1");
}

#[test]
#[cfg(target_os = "linux")]
fn an_output_cannot_name_a_file_in_use_by_any_path() {
    use std::os::unix::fs::symlink;

    let sandbox = Sandbox::new();
    sandbox.write("s.save", SAVE);
    sandbox.write_with_directories(".local/share/tiltcade/watch.save", SAVE);
    sandbox.write_with_directories(".config/tiltcade/keys.txt", "a = J");
    sandbox.write_with_directories("frames/000002.png", "0 press a");
    fs::hard_link(sandbox.path("s.save"), sandbox.path("hard")).unwrap();
    symlink("s.save", sandbox.path("soft")).unwrap();
    symlink("absent", sandbox.path("dangling")).unwrap();
    for (arguments, phrase) in [
        ("--save s.save --record new/../s.save", "--save and --record"),
        ("--save new/../s.save --gif s.save", "--save and --gif"),
        ("--save s.save --screenshot hard", "--save and --screenshot"),
        ("--save s.save --gif soft", "--save and --gif"),
        ("--save absent --record dangling", "--save and --record"),
        ("--record absent --gif a/b/../../absent", "--record and --gif"),
        ("--record .local/share/tiltcade/watch.save", "default save of watch and --record"),
        ("--gif .local/share/tiltcade/esp32.save", "default save of esp32 and --gif"),
        ("--record .config/tiltcade/keys.txt", "key bindings and --record"),
        ("--script frames/000002.png --frames frames", "--script and --frames"),
        ("--screenshot new/000009.png --frames new", "--screenshot and --frames"),
    ] {
        sandbox.assert_fails_without_changes(&format!("--board watch {arguments}"), 2, phrase);
    }
    for arguments in [
        "--save .local/share/tiltcade/watch.save",
        "--save new/../s.save --record /dev/null --gif /dev/null",
        "--save s.save --frames out --screenshot out/last.png",
    ] {
        let report = sandbox.report(&format!("snake --board watch --ticks 1 {arguments}"));
        assert_eq!(report["best"], crate::saves::FIXTURE_BEST, "{arguments}");
    }
}

#[test]
fn a_run_of_any_length_replaces_longer_files_completely() {
    for tick_count in [0, 2] {
        let outputs = [None, Some(vec![b'x'; 1 << 20])].map(|old_contents| {
            let sandbox = Sandbox::new();
            if let Some(contents) = old_contents {
                ["r", "g", "s"].iter().for_each(|name| sandbox.write(name, &contents));
            }
            let outputs = "--record r --gif g --screenshot s";
            sandbox.report(&format!("dino --seed 1 --ticks {tick_count} {outputs}"));
            ["r", "g", "s"].map(|name| sandbox.read(name))
        });
        assert!(outputs[0] == outputs[1] && outputs[0].iter().all(|file| !file.is_empty()));
    }
}
