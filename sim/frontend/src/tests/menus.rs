//! Clicks on a game's own menu, on a board that has no touch screen.

use tiltcade::prelude::{Canvas, Controls, Game, Info, Input, Round};
use tiltcade::ui::{self, Item, Menu};

use super::*;

const ROW_HEIGHT: i32 = 16;
const LABELS: [&str; 4] = ["", "Level", "Pause", "Level"];

/// A menu of six rows, four of which are visible. The cursor skips button `DISABLED`.
#[derive(Clone, Debug)]
struct Levels<const COLUMNS: i32, const DISABLED: usize> {
    menu: Menu,
    chosen: Option<usize>,
}

fn create_layout(columns: i32) -> ui::Layout {
    let (area, count) = (Rect::new(0, 0, 128, 64), 6 * columns as usize);
    ui::Layout { area, count, columns, row_height: ROW_HEIGHT }
}

impl<const COLUMNS: i32, const DISABLED: usize> Game for Levels<COLUMNS, DISABLED> {
    const INFO: Info = Info::new("levels", Controls::Action).own_screens();

    fn new(round: &mut Round) -> Self {
        round.set_status(Status::Menu);
        Self { menu: Menu::default(), chosen: None }
    }

    fn update(&mut self, input: &Input, _: &mut Round) {
        self.chosen = self.menu.update(input, &create_layout(COLUMNS)).or(self.chosen);
        if self.menu.focus == DISABLED {
            self.menu.update(input, &create_layout(COLUMNS));
        }
    }

    fn draw(&self, canvas: &mut Canvas, _: &Round) {
        let create_item = |index: usize| Item::new(LABELS[index % LABELS.len()].into());
        self.menu.draw(canvas, &create_layout(COLUMNS), &create_item);
    }
}

/// Clicks every visible button from several cursor positions, and checks which one is chosen.
fn check_clicks<const COLUMNS: i32, const DISABLED: usize>() {
    let harness = &mut Harness::with_library::<Levels<COLUMNS, DISABLED>>("", "watch");
    let get_game = |harness: &Harness| {
        let game = harness.session().program().game().unwrap();
        game.downcast_ref::<Levels<COLUMNS, DISABLED>>().unwrap().clone()
    };
    for cell in 0..4 * COLUMNS {
        for focus in [0, 5 * COLUMNS - 1, 6 * COLUMNS - 1] {
            while get_game(harness).menu.focus != focus as usize {
                harness.tap_keys(&[TestKey::C]).wait_periods(8);
            }
            let first_row = (focus / COLUMNS - 3).max(0);
            let index = (first_row * COLUMNS + cell) as usize;
            let expected = if index == DISABLED { get_game(harness).chosen } else { Some(index) };
            let pixel = Rect::new(
                cell % COLUMNS * (128 / COLUMNS) + 8,
                cell / COLUMNS * ROW_HEIGHT + 8,
                1,
                1,
            );
            harness
                .click(harness.layout().map_panel_area(pixel).center())
                .wait_periods(40 * COLUMNS as u32);
            assert_eq!(get_game(harness).chosen, expected, "cell {cell}, focus {focus}");
        }
    }
}

#[test]
fn a_click_chooses_its_button_among_equal_and_empty_labels_while_the_menu_scrolls() {
    check_clicks::<1, { usize::MAX }>();
    check_clicks::<5, { usize::MAX }>();
}

#[test]
fn a_click_chooses_its_button_when_the_cursor_skips_another() {
    check_clicks::<2, 2>();
}
