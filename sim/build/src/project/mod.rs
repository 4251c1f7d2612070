//! A user's game crate: creating it, finding it and building it for the simulator.

mod host_build;
mod manifest;
mod metadata;
pub(crate) mod name;
pub(crate) mod origin;
mod plugin;
mod template;

pub use host_build::{Build, BuildError};
pub use manifest::{GAME_MANIFEST_ENTRY, Project};
pub use metadata::{Engine, Metadata};
pub use origin::{Origin, format_engine_update};
pub use template::create_project;

pub use crate::cargo::messages::Artifact;
