//! Draws a menu button.

use super::item::Item;
use super::theme::Theme;
use crate::{Canvas, Pen, Rect, Sprite, Text};

impl Canvas<'_> {
    pub(super) fn draw_button(
        &mut self,
        item: &Item,
        area: Rect,
        has_focus: bool,
        is_pressed: bool,
    ) {
        self.report_button(item.label, area, has_focus);
        let screen = self.screen();
        let (theme, scale) = (Theme::of(screen), screen.text_scale());
        // On a monochrome screen focus is shown by a fill, unless an icon needs a dark background.
        let is_filled = is_pressed || has_focus && screen.is_mono && item.icon.is_none();
        self.rounded(
            area,
            3 * scale,
            if has_focus || is_pressed { theme.accent } else { theme.surface },
        );
        if has_focus && !is_filled {
            self.rounded(area.inset(scale), 2 * scale, theme.surface);
        }
        let (text_color, faint) = if is_filled {
            (theme.background, theme.background)
        } else {
            (theme.text, theme.faint)
        };

        let mut label_area = Rect { x: area.x + scale, width: area.width - 2 * scale, ..area };
        let mut value_area = label_area;
        let (mut pen, mut value_pen) = (Pen::centered(text_color), Pen::centered(faint));
        match item.icon {
            Some(icon) if area.height * 3 > area.width * 2 => {
                let line = Text::LINE_HEIGHT * scale;
                let (icon_area, below) = label_area.split_top(label_area.height - 2 * line - scale);
                self.draw_icon(icon, icon_area.moved(0, scale).inset(scale));
                (label_area, value_area) = below.split_top(line);
            }
            None if item.value.is_empty() => {}
            _ => {
                let indent = item.icon.map_or(3 * scale - 2, |icon| {
                    self.draw_icon(icon, Rect { width: area.height, ..label_area });
                    area.height + scale
                });
                label_area = Rect {
                    x: label_area.x + indent,
                    width: label_area.width - indent - (3 * scale - 2),
                    ..label_area
                };
                let text_width = self.measure(item.label).x + self.measure(item.value).x + 3;
                let scale = scale.min(label_area.width / text_width.max(1));
                (pen, value_pen, value_area) = (
                    Pen::left(text_color).scaled(scale),
                    Pen::right(faint).scaled(scale),
                    label_area,
                );
            }
        }
        self.label(item.label, label_area, pen);
        self.label(item.value, value_area, value_pen);
    }

    fn draw_icon(&mut self, icon: Sprite, area: Rect) {
        let icon =
            icon.scaled((area.width / icon.width().max(1)).min(area.height / icon.height().max(1)));
        self.sprite_around(icon, area.center());
    }

    /// Reports a button to the simulator, for scripts and keyboard navigation.
    pub(crate) fn report_button(&mut self, label: Text, area: Rect, has_focus: bool) {
        #[cfg(feature = "inspect")]
        if let crate::render::Pass::CollectTargets(visit) = &mut self.pass {
            let mut english_label = heapless::String::<64>::new();
            label.for_each_character(crate::Language::English, &mut |character| {
                if let crate::graphics::font::Character::Ascii(code) = character {
                    let _ = english_label.push(code.to_ascii_lowercase().into());
                }
            });
            visit(crate::render::Target::Button { label: &english_label, area, has_focus });
        }
        #[cfg(not(feature = "inspect"))]
        let _ = (label, area, has_focus);
    }
}
