//! The set of paths whose changes trigger a build.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// All directories in it are canonical, since a watcher reports each one under a single path.
#[derive(Default)]
pub struct Scope {
    /// The packages' directories, and whether each is under `src` or `assets`.
    directories: BTreeMap<PathBuf, bool>,
    /// Individual files, and the symbolic links that lead to anything in the scope.
    entries: BTreeSet<PathBuf>,
}

impl Scope {
    /// Collects the directories under `roots`, and the files in `inputs`.
    pub fn scan(roots: &BTreeSet<PathBuf>, inputs: &BTreeSet<PathBuf>) -> Self {
        let mut scope = Self::default();
        roots.iter().chain(inputs).for_each(|path| scope.add_entry(path));
        roots.iter().for_each(|root| scope.add_directory(root, false));
        scope
    }

    /// Lists the directories to watch, non-recursively. It may repeat one.
    pub fn list_directories(&self) -> impl Iterator<Item = &Path> {
        let parents = self.entries.iter().filter_map(|entry| entry.parent());
        self.directories.keys().map(PathBuf::as_path).chain(parents)
    }

    /// Whether a change to `path` is an edit.
    pub fn contains(&self, path: &Path) -> bool {
        let parent = path.parent().and_then(|parent| self.directories.get(parent));
        let is_package_source =
            parent.is_some_and(|&is_in_sources| is_in_sources || is_source(path) || path.is_dir());
        self.entries.contains(path) || is_package_source && !is_ignored(path)
    }

    fn add_directory(&mut self, directory: &Path, is_in_sources: bool) {
        let Ok(directory) = directory.canonicalize() else { return };
        if self.directories.get(&directory) >= Some(&is_in_sources) {
            return;
        }
        self.directories.insert(directory.clone(), is_in_sources);
        for entry in fs::read_dir(&directory).into_iter().flatten().flatten() {
            let (path, is_link) = (entry.path(), entry.file_type().is_ok_and(|it| it.is_symlink()));
            let is_source = is_in_sources || is_source(&path);
            // Other links may lead to large unrelated trees. `inputs` covers what is read there.
            if is_ignored(&path) || is_link && !is_source {
                continue;
            }
            if is_link {
                self.add_entry(&path);
            }
            let is_ancestor =
                is_link && path.canonicalize().is_ok_and(|it| directory.starts_with(it));
            // Cargo marks its output with CACHEDIR.TAG.
            if path.is_dir() && !is_ancestor && !path.join("CACHEDIR.TAG").exists() {
                self.add_directory(&path, is_source);
            }
        }
    }

    /// Adds `path`, and each symbolic link that is followed to resolve it, with its target.
    fn add_entry(&mut self, path: &Path) {
        let resolve_parent =
            |path: &Path| Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
        let links = path.ancestors().skip(1).filter(|ancestor| ancestor.is_symlink());
        for entry in links.chain([path]).filter_map(resolve_parent) {
            if self.entries.insert(entry.clone())
                && let Ok(target) = entry.read_link()
            {
                self.add_entry(&entry.with_file_name(target));
            }
        }
    }
}

/// Matches hidden files, editors' backup files and cargo's output directory.
fn is_ignored(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(['.', '#']) || name.ends_with('~') || name == "target"
}

/// A false positive costs one no-op build. Matching every file would rebuild in a loop if the
/// build's output is redirected to a log file in the package.
fn is_source(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["rs", "toml", "png"].iter().any(|it| extension.eq_ignore_ascii_case(it))
        || path.ends_with("src")
        || path.ends_with("assets")
}
