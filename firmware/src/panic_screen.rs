//! The screen that a board shows after a panic.

use tiltcade::{
    board::Panel,
    prelude::*,
    render::{Scene, send_all},
};

/// The number of widest glyphs that fit across the narrowest screen.
const LINE_LEN: usize = 15;
const PATH_LINES: usize = 4;
/// Unlit on a monochrome screen.
const BACKGROUND: Color = rgb(0x70_00_00);

/// Fills `panel` with the panic's `line` number and the end of its `file` path.
pub fn show_panic(panel: &mut dyn Panel, screen: Screen, file: &str, line: u32) {
    send_all(&PanicScreen { file, line }, screen, panel);
}

struct PanicScreen<'a> {
    file: &'a str,
    line: u32,
}

impl Scene for PanicScreen<'_> {
    fn draw(&self, canvas: &mut Canvas<'_>) {
        let scale = canvas.screen().text_scale();
        let pen = Pen::left(Color::WHITE);
        let mut position = Point::new(2, 2) * scale;
        canvas.clear(BACKGROUND);
        canvas.text(text!["Panic: line ", self.line], position, pen);

        let mut start = self.file.len().saturating_sub(PATH_LINES * LINE_LEN);
        while start < self.file.len() {
            let end = self.file.floor_char_boundary(start + LINE_LEN);
            let segment = self.file.get(self.file.ceil_char_boundary(start)..end);
            position.y += Text::LINE_HEIGHT * scale;
            canvas.text(segment.unwrap_or(""), position, pen);
            start = end;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::{format, vec, vec::Vec};

    use super::*;

    fn render_lit_pixels(file: &str, line: u32) -> Vec<bool> {
        let mut pixels = vec![Color::BLACK; 128 * 64];
        tiltcade::render::paint_all(
            &PanicScreen { file, line },
            Screen::mono(128, 64),
            &mut pixels,
        );
        pixels.into_iter().map(tiltcade::is_lit).collect()
    }

    #[test]
    fn the_smallest_screen_shows_the_line_and_the_end_of_a_long_path() {
        let directory = "我的游戏/and/a/very/long/path/".repeat(4);
        let shown = render_lit_pixels(&format!("{directory}pong.rs"), 12);
        assert_ne!(shown, render_lit_pixels(&format!("{directory}pong.rs"), 13));
        assert_ne!(shown, render_lit_pixels(&format!("{directory}pong.rx"), 12));
    }
}
