use tiltcade_emulator::Session;

use crate::layout::Layout;
use crate::paint::DisplayList;
use crate::simulator::Simulator;

/// One frame's display list, and the state that it is built from.
pub struct View<'a> {
    pub list: DisplayList,
    pub layout: &'a Layout,
    pub simulator: &'a Simulator,
    pub session: &'a Session,
    pub is_automated: bool,
}
