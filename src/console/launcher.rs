//! The launcher's layout and icons.

use super::optional_strings;
use crate::ui::{Layout, Theme};
use crate::{Canvas, Pen, Screen, Sprite, sprite};

pub const GAME_ICON: Sprite = sprite!("assets/console/game.png");
pub const SETTINGS_ICON: Sprite = sprite!("assets/console/settings.png");
pub const POWER_ICON: Sprite = sprite!("assets/console/power.png");

/// Returns a grid of cards, or a scrolling list on a screen with a text scale of 1.
pub fn compute_layout(screen: Screen, count: usize) -> Layout {
    let list = Layout::page(screen, count);
    if screen.text_scale() == 1 {
        return Layout { row_height: 17, ..list };
    }
    let margin = 2 * screen.text_scale();
    let mut area = screen.area().split_top(list.area.y - 2 * margin).1.inset(margin);
    area.height -= 3 * margin;
    let columns = if screen.width > screen.height { (count as i32 + 1).clamp(6, 8) / 2 } else { 2 };
    let rows = (count as i32 + columns - 1) / columns;
    let row_height = area.height / rows.max(6 / columns).max(2);
    Layout { area, count, columns: columns.min(count as i32), row_height }
}

/// Explains the single-key controls or, if `key_count` is 0, how to open the touch calibration.
pub fn draw_key_hint(canvas: &mut Canvas, layout: &Layout, key_count: u8) {
    let screen = canvas.screen();
    let below = screen.area().split_top(layout.area.bottom()).1;
    canvas.label(
        if key_count == 0 { optional_strings::NO_KEY_HINT } else { optional_strings::ONE_KEY_HINT },
        below,
        Pen::centered(Theme::of(screen).faint).scaled(screen.text_scale() / 2),
    );
}
