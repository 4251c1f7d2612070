//! The thread that runs cargo after each edit.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Instant;
use std::{env, thread};

use anyhow::{Context, Result};
use tiltcade_build::project::{
    Artifact, Build, BuildError, Engine, GAME_MANIFEST_ENTRY, Metadata, Project,
};
use tiltcade_build::{print_stderr, usage_error};

use super::watch::SourceWatcher;

/// The simulator's manifest, relative to the root of a checkout of Tiltcade.
const SIMULATOR_MANIFEST: &str = "sim/Cargo.toml";

pub enum BuildEvent {
    Started,
    Failed(String),
    /// `edit_time` is `None` for the first build.
    Finished {
        output: Artifact,
        edit_time: Option<Instant>,
    },
}

/// What to build, with its root directory.
#[derive(Clone)]
pub enum BuildTarget {
    /// A user's game, which is built as a dynamic library.
    Game(PathBuf),
    /// A checkout of Tiltcade, whose simulator is built.
    Checkout(PathBuf),
}

impl BuildTarget {
    /// Searches the working directory and its ancestors.
    pub fn find() -> Result<Self> {
        if let Some(project) = Project::find_current()? {
            return Ok(Self::Game(project.directory));
        }
        let working_directory = env::current_dir().context("cannot find the working directory")?;
        let root = working_directory.ancestors().find(|directory| is_checkout(directory));
        root.map(|root| Self::Checkout(root.into())).ok_or_else(|| {
            usage_error(format!(
                "there is no game here. Create one with `tiltcade new NAME` and change to its \
                 directory, or change to a checkout of Tiltcade. A crate is a game if it has \
                 {GAME_MANIFEST_ENTRY}"
            ))
        })
    }

    fn directory(&self) -> &Path {
        let (Self::Game(directory) | Self::Checkout(directory)) = self;
        directory
    }

    /// Reads the manifests, and adds every path dependency to `watcher`.
    fn configure_build(&self, watcher: &mut SourceWatcher) -> Result<Build> {
        let metadata = Metadata::load(self.directory())?;
        metadata.list_local_directories().for_each(|directory| watcher.add_root(directory));
        if let Self::Game(_) = self
            && let engine @ Engine { is_overridden: true, .. } = metadata.find_engine()?
        {
            watcher.add_root(&engine.directory);
        }
        watcher.rescan()?;
        match self {
            Self::Game(directory) => {
                let project = Project::read(directory)?;
                let project =
                    project.with_context(|| format!("a game needs {GAME_MANIFEST_ENTRY}"))?;
                project.generate_plugin_crate(&metadata)
            }
            Self::Checkout(root) => Ok(Build {
                working_directory: root.clone(),
                manifest_path: root.join(SIMULATOR_MANIFEST),
                target_directory: metadata.target_directory,
            }),
        }
    }
}

fn is_checkout(directory: &Path) -> bool {
    let read_package_name = || {
        let manifest = std::fs::read_to_string(directory.join(SIMULATOR_MANIFEST)).ok()?;
        manifest.parse::<toml::Table>().ok()?.get("package")?.get("name").cloned()
    };
    read_package_name() == Some(env!("CARGO_PKG_NAME").into())
}

pub fn spawn_builder(target: BuildTarget) -> Result<Receiver<BuildEvent>> {
    let watcher = SourceWatcher::new(target.directory())?;
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || run_build_loop(&target, watcher, &sender));
    Ok(receiver)
}

/// Returns when the receiver of `events` has been dropped.
fn run_build_loop(
    target: &BuildTarget,
    mut watcher: SourceWatcher,
    events: &Sender<BuildEvent>,
) -> Option<()> {
    let (mut cached_build, mut edit_time) = (None, None);
    loop {
        events.send(BuildEvent::Started).ok()?;
        let event = match run_build(target, &mut cached_build, &mut watcher) {
            Ok(output) => BuildEvent::Finished { output, edit_time },
            Err(error) => BuildEvent::Failed(report_build_error(error)),
        };
        events.send(event).ok()?;
        // The build may have new inputs. An error recurs in the next build, which reports it.
        _ = watcher.rescan();
        let edit = watcher.wait_for_edit()?;
        edit_time = Some(edit.time);
        cached_build.take_if(|build| edit.has_manifest_changed || !build.manifest_path.exists());
    }
}

fn run_build(
    target: &BuildTarget,
    cached_build: &mut Option<Build>,
    watcher: &mut SourceWatcher,
) -> Result<Artifact> {
    watcher.rescan()?;
    let build = cached_build.take().map_or_else(|| target.configure_build(watcher), Ok)?;
    let build = cached_build.insert(build);
    let output = build.run()?;
    let inputs =
        output.read_input_paths()?.into_iter().map(|path| build.working_directory.join(path));
    // A generated file changes during a build, and would trigger the next one.
    watcher.set_inputs(inputs.filter(|path| !path.starts_with(&build.target_directory)));
    Ok(output)
}

/// Prints `error` unless cargo already has, and returns the text for the window.
fn report_build_error(error: anyhow::Error) -> String {
    match error.downcast() {
        Ok(BuildError { errors }) if errors.is_empty() => "Cargo failed: see the terminal.".into(),
        Ok(BuildError { errors }) => errors,
        Err(error) => {
            print_stderr(format_args!("error: {error:#}"));
            format!("{error:#}")
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_repository_root_is_a_checkout() {
        let package_directory = Path::new(env!("CARGO_MANIFEST_DIR"));
        assert!(is_checkout(package_directory.parent().unwrap()));
        assert!(!is_checkout(package_directory));
    }
}
