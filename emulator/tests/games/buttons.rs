//! Buttons that share a label, in the report and in `tap_button`.

use tiltcade::prelude::*;
use tiltcade::ui::{Item, Layout, Menu};
use tiltcade_emulator::testing::Player;

const LABELS: [&str; 4] = ["Buy", "BUY", "Buy #3", "Buy"];
const EXPECTED_NAMES: [&str; 4] = ["buy", "buy #2", "buy #3", "buy #4"];

/// Sets the score to the 1-based index of the last activated button.
#[derive(Clone, Debug)]
struct Shop(Menu);

impl Game for Shop {
    const INFO: Info = Info::new("shop", Controls::Action);

    fn new(_: &mut Round) -> Self {
        Self(Menu::at(0))
    }

    fn update(&mut self, input: &Input, round: &mut Round) {
        if let Some(index) = self.0.update(input, &Layout::page(round.screen(), LABELS.len())) {
            round.set_score(index as u32 + 1);
        }
    }

    fn draw(&self, canvas: &mut Canvas, round: &Round) {
        let layout = Layout::page(round.screen(), LABELS.len());
        self.0.draw(canvas, &layout, &|index| Item::new(LABELS[index].into()));
    }
}

#[test]
fn duplicate_labels_get_a_numbered_suffix_in_the_report() {
    let buttons = Player::new::<Shop>("esp32", 1).act().report().buttons;
    let positions = EXPECTED_NAMES.map(|name| (buttons[name][1], buttons[name][0]));
    assert!(positions.is_sorted_by(|previous, next| previous < next), "{buttons:?}");
}

#[test]
fn tap_button_uses_the_names_in_the_report() {
    for board in ["esp32", "watch"] {
        let mut player = Player::new::<Shop>(board, 1);
        player.act();
        for (name, expected) in EXPECTED_NAMES.into_iter().zip(1..) {
            assert_eq!(player.tap_button(name).score(), expected, "{name} on {board}");
        }
    }
}
