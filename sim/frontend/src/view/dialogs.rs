//! Dialogs over the board: the help, a panic, a message or a notice.

use tiltcade::{Direction, Point, Rect};
use tiltcade_emulator::script::Key;

use super::context::View;
use super::theme::{ACCENT, BLACK, ERROR, RAISED_SURFACE, SECONDARY_TEXT, SURFACE, TEXT};
use crate::input::Action::{self, Play, Use};
use crate::input::{Control, Tool};
use crate::message::Message;
use crate::paint::Align::Left;
use crate::paint::{DisplayList, Font, Rgba};

const PADDING: i32 = 16;
const LINE_HEIGHT: i32 = 16;
const ROW_HEIGHT: i32 = 22;

const GAME_ACTIONS: [(Action, &str); 9] = [
    (Play(Control::Arrow(Direction::Up)), "Tilt, move or jump"),
    (Play(Control::Arrow(Direction::Left)), "Tilt or move"),
    (Play(Control::Arrow(Direction::Down)), "Tilt or move"),
    (Play(Control::Arrow(Direction::Right)), "Tilt or move"),
    (Play(Control::Primary), "Key a, or tap"),
    (Play(Control::Key(Key::B)), "Key b"),
    (Play(Control::Key(Key::C)), "Key c"),
    (Play(Control::Choose), "Choose"),
    (Play(Control::Pause), "Pause, resume, back"),
];

const TOOL_ACTIONS: [(Action, &str); 11] = [
    (Use(Tool::Help), "This list"),
    (Use(Tool::Inspector), "Inspector"),
    (Use(Tool::Overlay), "Show the pixels sent"),
    (Use(Tool::NextBoard), "Next board"),
    (Use(Tool::Freeze), "Freeze time"),
    (Use(Tool::Step), "Step one tick"),
    (Use(Tool::Slow), "Slow motion"),
    (Use(Tool::Rewind), "Hold to rewind"),
    (Use(Tool::Gif), "Save the last 10 s as a GIF"),
    (Use(Tool::Quit), "Quit"),
    (Use(Tool::Screenshot), "Save a screenshot"),
];

const DEVICE_HINTS: [(&str, &str); 5] = [
    ("Mouse", "Move to the centre of the panel, then away from it to tilt."),
    ("", "Click to touch, or to press a key. Right-click to pause."),
    ("Gamepad", "Left stick or D-pad to tilt and move. Start pauses."),
    ("", "South, east and west are keys a, b and c."),
    ("Rebind", "Bindings are by position. Set them in keys.txt (docs/simulator.md)."),
];

impl View<'_> {
    pub(super) fn draw_dialogs(&mut self) {
        let Self { simulator, session, .. } = *self;
        let mut free_area = self.layout.content_area().inset(12);
        if let Some(notice) = simulator.notice() {
            free_area = self.list.draw_dialog(free_area, None, notice, ACCENT);
        }
        if let Some(message) = &simulator.message {
            free_area = self.list.draw_message(free_area, message);
        }
        if let Some(panic) = session.panic() {
            let rewind = simulator.bindings.first_key_label(Use(Tool::Rewind));
            let body = format!(
                "{}\n{}\n\nHold {rewind} to rewind to before the crash.",
                panic.location, panic.message
            );
            self.list.draw_dialog(
                free_area,
                Some(&format!("The game crashed on tick {}", panic.tick)),
                &body,
                ERROR,
            );
        }
        if simulator.has_help {
            self.draw_help();
        }
    }

    fn draw_help(&mut self) {
        let content_area = self.layout.content_area();
        self.list.fill_rect(content_area, BLACK.scale_alpha(55));
        let area = Rect::around(content_area.center(), 612, 412);
        self.list.draw_dialog_frame(area, RAISED_SURFACE);
        let (columns, devices) =
            area.inset(PADDING + 2).split_top(ROW_HEIGHT * (TOOL_ACTIONS.len() as i32 + 1) + 14);
        let (left, right) = columns.split_left(columns.width / 2 + 4);
        self.draw_key_list(left, "Playing", 124, &GAME_ACTIONS);
        self.draw_key_list(right, "Tools", 98, &TOOL_ACTIONS);
        self.list.fill_rect(Rect { height: 1, ..devices }.moved(0, -7), RAISED_SURFACE);
        for ((device, text), index) in DEVICE_HINTS.into_iter().zip(0..) {
            let (name, rest) = Rect { height: 20, ..devices }.moved(0, index * 20).split_left(80);
            self.list.draw_text(device, name, Font::Bold, Left, ACCENT);
            self.list.draw_text(text, rest, Font::Body, Left, SECONDARY_TEXT);
        }
    }

    fn draw_key_list(&mut self, area: Rect, heading: &str, indent: i32, rows: &[(Action, &str)]) {
        let first = Rect { height: ROW_HEIGHT, ..area };
        self.list.draw_text(heading, first, Font::Bold, Left, ACCENT);
        for (&(action, text), index) in rows.iter().zip(1..) {
            let row = first.moved(0, index * ROW_HEIGHT);
            let mut used_width = 0;
            for name in self.simulator.bindings.key_labels(action).take(2) {
                used_width +=
                    self.draw_keycap(name, Point::new(row.x + used_width, row.center().y), false)
                        + 4;
            }
            self.list.draw_text(
                text,
                row.split_left(used_width.max(indent) + 4).1,
                Font::Body,
                Left,
                TEXT,
            );
        }
    }
}

impl DisplayList {
    pub(super) fn draw_message(&mut self, free_area: Rect, message: &Message) -> Rect {
        let color = if message.is_error { ERROR } else { ACCENT };
        self.draw_dialog(free_area, Some(&message.heading), &message.body, color)
    }

    /// Draws a dialog at the bottom of `free_area`, and returns the area above it.
    fn draw_dialog(
        &mut self,
        free_area: Rect,
        heading: Option<&str>,
        body: &str,
        color: Rgba,
    ) -> Rect {
        let heading_height = if heading.is_some() { ROW_HEIGHT } else { 0 };
        let max_line_count = (free_area.height - heading_height - PADDING) / LINE_HEIGHT;
        let lines =
            wrap_lines(body, (free_area.width - 2 * PADDING) / Font::CODE_WIDTH, max_line_count);
        let widths = lines.iter().map(|line| Font::Code.width(line));
        let width =
            widths.chain(heading.map(|heading| Font::Bold.width(heading))).max().unwrap_or(0);
        let (width, height) = (
            (width + 2 * PADDING).min(free_area.width),
            heading_height + lines.len() as i32 * LINE_HEIGHT + PADDING,
        );
        let area =
            Rect::new(free_area.center().x - width / 2, free_area.bottom() - height, width, height);
        self.draw_dialog_frame(area, color);
        let inside = Rect::new(area.x + PADDING, area.y + PADDING / 2, width - 2 * PADDING, height);
        let (top, below) = inside.split_top(heading_height);
        self.draw_text(heading.unwrap_or_default(), top, Font::Bold, Left, color);
        for (line, index) in lines.into_iter().zip(0..) {
            self.draw_text(
                line,
                Rect { height: LINE_HEIGHT, ..below }.moved(0, index * LINE_HEIGHT),
                Font::Code,
                Left,
                TEXT,
            );
        }
        free_area.split_top(free_area.height - height - 8).0
    }

    fn draw_dialog_frame(&mut self, area: Rect, border_color: Rgba) {
        self.fill_rounded(area.inset(-3).moved(0, 2), 13, BLACK.scale_alpha(30));
        self.fill_rounded(area, 10, SURFACE);
        self.stroke_rounded(area, 10, 1, border_color);
    }
}

/// Wraps `text` to at most `row_count` lines of `column_count` characters, at spaces if possible.
pub(super) fn wrap_lines(text: &str, column_count: i32, row_count: i32) -> Vec<String> {
    let (text, row_count) = (text.replace('\t', "    "), row_count.max(0) as usize);
    let wrapped = text.lines().flat_map(|line| textwrap::wrap(line, column_count.max(1) as usize));
    let mut lines: Vec<String> = wrapped.take(row_count + 1).map(String::from).collect();
    if lines.len() > row_count {
        lines.truncate(row_count.saturating_sub(1));
        lines.extend((row_count > 0).then(|| "...".into()));
    }
    lines
}
