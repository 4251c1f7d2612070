use super::layout::Layout;
use super::theme::Theme;
use crate::{Canvas, Color, Pen, Point, Rect, Text};

impl Canvas<'_> {
    /// Draws a card with `heading` and `body` near the top of the screen, so that the game stays
    /// visible.
    pub fn banner(&mut self, heading: Text, body: Text) {
        self.draw_banner(heading, body, false);
    }

    pub(crate) fn draw_banner(&mut self, heading: Text, body: Text, is_centered: bool) {
        let screen = self.screen();
        let (theme, scale) = (Theme::of(screen), screen.text_scale());
        // On a monochrome screen, a banner without a body covers only the top line of text.
        let margin = if screen.is_mono { 2 - i32::from(body.is_empty()) } else { 4 * scale };
        let max_width = screen.width - 2 * scale;

        let heading_size = self.measure(heading);
        let heading_scale =
            (scale * 3 / 2).min((max_width - 2 * margin) / heading_size.x.max(1)).max(1);
        let heading_height = (heading_size.y + 2) * heading_scale;
        let body_size = if body.is_empty() { Point::zero() } else { self.measure(body) * scale };
        let width = (body_size.x.max(heading_size.x * heading_scale) + 2 * margin + 6 * scale)
            .min(max_width);
        let height = heading_height + body_size.y + 2 * margin;
        let top_margin = (screen.height - height) / if is_centered { 2 } else { 7 };
        let card = if screen.is_mono && !is_centered {
            // Use the full width, so that no score or heading is left partly visible.
            Rect { height, ..screen.area() }
        } else {
            Rect::new((screen.width - width) / 2, top_margin, width, height)
        };

        self.rounded(card, 4 * scale, theme.accent);
        self.rounded(card.inset(scale), 3 * scale, theme.background);
        let (top, rest) =
            Rect { y: card.y + margin, height: height - 2 * margin, ..card.inset(scale) }
                .split_top(heading_height);
        self.label(heading, top, Pen::centered(theme.accent).scaled(heading_scale));
        self.label(body, rest, Pen::centered(theme.text));
    }

    /// Draws `score` in the top right corner.
    pub fn score(&mut self, score: u32, color: Color) {
        let margin = 2 * self.screen().text_scale();
        self.text(score, Point::new(self.screen().width - margin, margin), Pen::right(color));
    }

    /// Clears the screen and draws `heading`, for use with [`Layout::page`].
    pub fn page(&mut self, heading: Text) {
        let screen = self.screen();
        let theme = Theme::of(screen);
        self.clear(theme.background);
        let area = Rect { height: Layout::heading_height(screen), ..screen.area() };
        self.label(heading, area, Pen::centered(theme.accent).scaled(screen.text_scale() * 3 / 2));
    }
}
