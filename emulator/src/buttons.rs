//! Unique names for the buttons on the screen, shared by the report and the test API.

use std::collections::HashSet;

use tiltcade::Rect;
use tiltcade::inspect::{Inspect, Target};

/// A button on the current screen.
pub(crate) struct Button {
    /// The label, followed by ` #N` if an earlier button has the same label.
    pub name: String,
    pub area: Rect,
    pub has_focus: bool,
}

/// Returns the buttons of `program` in drawing order, each with a unique name.
pub(crate) fn collect_buttons(program: &dyn Inspect) -> Vec<Button> {
    let mut buttons = Vec::new();
    program.targets(&mut |target| {
        if let Target::Button { label, area, has_focus } = target {
            buttons.push(Button { name: label.to_ascii_lowercase(), area, has_focus });
        }
    });
    // Every label is reserved first, so that a suffixed name never hides a literal `LABEL #2`.
    let mut used_names: HashSet<_> = buttons.iter().map(|button| button.name.clone()).collect();
    let mut seen_labels = HashSet::new();
    for button in &mut buttons {
        if !seen_labels.insert(button.name.clone()) {
            let mut candidates = (2_u32..).map(|number| format!("{} #{number}", button.name));
            let name = candidates.find(|name| used_names.insert(name.clone()));
            button.name = name.expect("the candidates outnumber the buttons");
        }
    }
    buttons
}
