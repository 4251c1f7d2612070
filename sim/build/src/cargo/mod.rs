//! Cargo's configuration, inputs and output, for both host and firmware builds.

pub mod config;
pub mod messages;
pub mod runner;
