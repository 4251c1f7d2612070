//! Detects edits to source files and assets.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use super::scope::Scope;

/// Editors save in several steps. An edit is complete after this long without an event.
const DEBOUNCE_INTERVAL: Duration = Duration::from_millis(30);

pub struct Edit {
    pub time: Instant,
    pub has_manifest_changed: bool,
}

pub struct SourceWatcher {
    watcher: RecommendedWatcher,
    changes: Receiver<(PathBuf, Instant)>,
    /// The packages' directories.
    roots: BTreeSet<PathBuf>,
    inputs: BTreeSet<PathBuf>,
    scope: Scope,
    watched_directories: BTreeSet<PathBuf>,
}

impl SourceWatcher {
    pub fn new(root: &Path) -> Result<Self> {
        let (sender, changes) = mpsc::channel();
        let forward_event = move |event: notify::Result<Event>| {
            for path in event.into_iter().flat_map(|event| event.paths) {
                _ = sender.send((path, Instant::now()));
            }
        };
        // Excludes access events, which the compiler's reads would generate.
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        let watcher =
            RecommendedWatcher::new(forward_event, config).context("cannot watch for edits")?;
        Ok(Self {
            watcher,
            changes,
            roots: [root.into()].into(),
            inputs: BTreeSet::new(),
            scope: Scope::default(),
            watched_directories: BTreeSet::new(),
        })
    }

    /// Adds a package's directory, with effect from the next [`rescan`](Self::rescan).
    pub fn add_root(&mut self, root: &Path) {
        self.roots.insert(root.into());
    }

    /// Sets the files that the last build read, with effect from the next [`rescan`](Self::rescan).
    pub fn set_inputs(&mut self, paths: impl Iterator<Item = PathBuf>) {
        self.inputs = paths.collect();
    }

    /// Watches each directory of the scope non-recursively, which excludes cargo's output.
    pub fn rescan(&mut self) -> Result<()> {
        self.scope = Scope::scan(&self.roots, &self.inputs);
        for directory in self.scope.list_directories() {
            if !self.watched_directories.contains(directory) && fs::read_dir(directory).is_ok() {
                let result = self.watcher.watch(directory, RecursiveMode::NonRecursive);
                result.with_context(|| format!("cannot watch {}", directory.display()))?;
                self.watched_directories.insert(directory.into());
            }
        }
        Ok(())
    }

    /// Blocks until an edit has started and completed.
    pub fn wait_for_edit(&mut self) -> Option<Edit> {
        let mut edit = None;
        loop {
            let change = match edit {
                None => self.changes.recv().ok(),
                Some(_) => self.changes.recv_timeout(DEBOUNCE_INTERVAL).ok(),
            };
            let Some((path, time)) = change else { return edit };
            // A directory that is recreated needs a new watch.
            if self.watched_directories.remove(&path) || self.scope.contains(&path) {
                let edit = edit.get_or_insert(Edit { time, has_manifest_changed: false });
                edit.has_manifest_changed |= path.ends_with("Cargo.toml");
            }
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::symlink;

    use super::*;

    /// Runs `change`, and returns whether it produced an event that counts as an edit.
    fn is_detected(watcher: &mut SourceWatcher, root: &Path, change: impl FnOnce()) -> bool {
        watcher.rescan().unwrap();
        change();
        // Events arrive in order, so this file's event follows all of those of `change`.
        let sentinel = tempfile::NamedTempFile::new_in(root.join("game")).unwrap();
        let receive_path = || watcher.changes.recv_timeout(Duration::from_secs(60)).unwrap().0;
        let paths: Vec<_> = std::iter::repeat_with(receive_path)
            .take_while(|path| path != sentinel.path())
            .collect();
        paths.iter().any(|path| watcher.scope.contains(path))
    }

    #[test]
    fn edits_are_detected_through_symbolic_links_and_in_any_input_of_the_build() {
        let directory = tempfile::tempdir().unwrap();
        let root = &directory.path().canonicalize().unwrap();
        let write_file = |path: &str| {
            fs::create_dir_all(root.join(path).parent().unwrap()).unwrap();
            fs::write(root.join(path), path).unwrap();
        };
        let sources = [
            "game/Cargo.toml",
            "game/src/a/b.rs",
            "game/assets/level.txt",
            "game/art/HERO.PNG",
            "code/rules.txt",
            "sprites/nested/level.txt",
            "chain/end.dat",
            "library/src/lib.rs",
            "data/.table.bin",
        ];
        let ignored_paths = [
            "game/Cargo.lock",
            "game/dev.log",
            "game/src/.lib.rs.swp",
            "game/src/lib.rs~",
            "game/src/#lib.rs#",
            "game/target/main.rs",
            "code/notes.txt",
            "data/dev.log",
        ];
        sources.into_iter().chain(ignored_paths).chain(["links/other.dat"]).for_each(write_file);
        for (link, target) in [
            ("game/src/rules.rs", "../../code/rules.txt"),
            ("game/assets/sprites", "../../sprites"),
            ("game/assets/map", "../../links/middle"),
            ("links/middle", "../chain/end.dat"),
            ("game/vendor", "../library"),
            ("game/tables", "../data"),
            ("game/src/missing.rs", "../../code/missing"),
            ("game/src/cycle.rs", "cycle.rs"),
            ("game/src/parent", ".."),
            ("sprites/nested/cycle", "../../game/assets"),
            ("alias", "game"),
        ] {
            symlink(target, root.join(link)).unwrap();
        }
        let watcher = &mut SourceWatcher::new(&root.join("alias")).unwrap();
        watcher.add_root(&root.join("alias/vendor"));
        watcher.set_inputs([root.join("alias/src/../tables/.table.bin")].into_iter());

        for path in sources.into_iter().chain(["code/missing"]) {
            assert!(is_detected(watcher, root, || write_file(path)), "{path}");
            let replace_file = || {
                write_file("temporary");
                fs::rename(root.join("temporary"), root.join(path)).unwrap();
            };
            assert!(is_detected(watcher, root, replace_file), "{path}");
        }
        for path in ignored_paths {
            assert!(!is_detected(watcher, root, || write_file(path)), "{path}");
        }
        assert!(is_detected(watcher, root, || {
            fs::remove_file(root.join("links/middle")).unwrap();
            symlink("other.dat", root.join("links/middle")).unwrap();
        }));
        assert!(is_detected(watcher, root, || write_file("links/other.dat")));
        assert!(!is_detected(watcher, root, || write_file("chain/end.dat")));
    }
}
