//! The messages between the host and the guest, other than the window's.

use serde::{Deserialize, Serialize};
use tiltcade_frontend::WindowSettings;

use super::options::Options;
use super::replay::ReplayUpdate;
use crate::game_library::GameLibrary;

/// The first line of the guest's stdin.
#[derive(Serialize, Deserialize)]
pub struct GuestConfig {
    pub options: Options,
    /// The settings of the previous guest's window, if there was one.
    pub window_settings: Option<WindowSettings>,
    /// `None` selects the games that are linked into the guest.
    pub library: Option<GameLibrary>,
}

#[derive(Serialize, Deserialize)]
pub enum GuestMessage {
    Update(ReplayUpdate),
    Failed {
        cause: String,
        is_usage_error: bool,
    },
    /// The user has quit. The guest prints its report, and exits.
    Quit,
}
