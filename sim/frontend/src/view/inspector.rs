//! The inspector: bus time, RAM, sensor readings, input, state and log.

use std::fmt;

use tiltcade::board::{Motion, Touch};
use tiltcade::render::Renderer;
use tiltcade::{Point, Rect, Report};
use tiltcade_emulator::script::Key;
use tiltcade_emulator::{Panic, TICK_NANOS};

use super::context::View;
use super::dialogs::wrap_lines;
use super::theme::{
    ACCENT, BLACK, ERROR, RAISED_SURFACE, SECONDARY_TEXT, SUCCESS, SURFACE, TEXT, get_load_color,
};
use crate::paint::Align::{Left, Right};
use crate::paint::{Font, Rgba};

const LINE_HEIGHT: i32 = 14;
const GRAPH_HEIGHT: i32 = 54;
/// The top of the graph, as a percentage of one tick.
const GRAPH_PERCENT: u64 = 135;

impl View<'_> {
    pub(super) fn draw_inspector(&mut self) {
        let area = self.layout.inspector_area();
        self.list.fill_rect(area, SURFACE);
        self.list.fill_rect(Rect { width: 1, ..area }, RAISED_SURFACE);
        let free_area = &mut Rect::new(area.x + 16, 0, area.width - 32, area.height - 6);
        self.draw_bus(free_area);
        self.draw_memory(free_area);
        self.draw_sensors(free_area);
        self.draw_game_input(free_area);
        self.draw_state_and_log(free_area);
    }

    fn draw_bus(&mut self, free_area: &mut Rect) {
        let (tick_stats, missed) = (self.session.figures(), self.session.totals().missed_in_play);
        let summary = format!("{missed} frames missed in play");
        self.draw_heading(
            free_area,
            "BUS TIME",
            summary,
            if missed == 0 { SUCCESS } else { ERROR },
        );
        let graph = take_strip(free_area, GRAPH_HEIGHT);
        self.list.fill_rounded(graph, 3, BLACK.scale_alpha(45));
        let height = |percent: u64| {
            (percent.min(GRAPH_PERCENT) * GRAPH_HEIGHT as u64 / GRAPH_PERCENT) as i32
        };
        let loads = self.simulator.monitor.bus_loads().rev();
        for (percent, x) in loads.zip((graph.x..graph.right() - 1).rev().step_by(2)) {
            let height = height(percent).max(1);
            self.list.fill_rect(
                Rect::new(x, graph.bottom() - height, 2, height),
                get_load_color(percent),
            );
        }
        let budget = Rect::new(graph.x, graph.bottom() - height(100), graph.width, 1);
        self.list.fill_rect(budget, ERROR.scale_alpha(70));
        let millis = |nanos: u64| nanos as f64 / 1e6;
        let caption = Rect::new(graph.x + 4, graph.y, graph.width, LINE_HEIGHT);
        self.list.draw_text(
            format!("one tick, {:.1} ms", millis(TICK_NANOS)),
            caption,
            Font::Small,
            Left,
            SECONDARY_TEXT,
        );
        take_strip(free_area, 3);
        self.draw_row(
            free_area,
            "this tick",
            format!("{:.2} ms, {} bytes", millis(tick_stats.bus_nanos), tick_stats.bus_bytes),
        );
        self.draw_note(free_area, "CPU time is not modelled, only the buses.");
    }

    fn draw_memory(&mut self, free_area: &mut Rect) {
        let (game, ram) =
            (self.session.program().game_size(), self.session.board().ram_bytes as usize);
        // Where frames are compared, the firmware also keeps the state that it last drew.
        let copy_count = if self.session.board().compares_frames() { 2 } else { 1 };
        let used_bytes = game * copy_count + Renderer::RAM;
        self.draw_heading(
            free_area,
            "RAM",
            format!("{:.1} of {} KB", used_bytes as f64 / 1024.0, ram / 1024),
            TEXT,
        );
        self.draw_meter(
            Rect { height: 6, ..take_strip(free_area, 9) },
            (used_bytes * 100 / ram) as u64,
        );
        self.draw_row(
            free_area,
            "game",
            format!("{game} B x {copy_count}, renderer {} B", Renderer::RAM),
        );
        self.draw_note(free_area, "Sizes on this computer. A build counts the whole firmware.");
    }

    fn draw_sensors(&mut self, free_area: &mut Rect) {
        let (reading, hardware) = (self.session.reading(), self.session.hardware());
        self.draw_heading(free_area, "SENSORS READ", String::new(), TEXT);
        if let Some(chip) = hardware.motion_chip {
            let value = match reading.motion {
                Motion::Silent => "no response".into(),
                Motion::Gravity([x, y, z]) => format!("{x:6} {y:6} {z:6}"),
                Motion::Turn { rate, .. } => format!("{} °/s", format_point(rate, 1000.0)),
            };
            self.draw_row(free_area, chip, value);
        }
        if let Some(chip) = hardware.touch_chip {
            let value = match reading.touch {
                Touch::Silent => "no response".into(),
                Touch::Up => "no touch".into(),
                Touch::At(Point { x, y }) => format!("{x}, {y}"),
            };
            self.draw_row(free_area, chip, value);
        }
        if hardware.keys > 0 {
            self.draw_row(
                free_area,
                "contacts",
                format_held_buttons(Key::ALL.map(Key::name).into_iter().zip(reading.keys)),
            );
        }
    }

    fn draw_game_input(&mut self, free_area: &mut Rect) {
        let input = self.session.program().input();
        self.draw_heading(free_area, "GAME RECEIVES", String::new(), TEXT);
        let direction = input.direction.map_or("", |direction| direction.name());
        self.draw_row(
            free_area,
            "tilt",
            format!("{} °  {direction}", format_point(input.tilt, 100.0)),
        );
        self.draw_row(free_area, "pointer", format!("{}, {}", input.pointer.x, input.pointer.y));
        let buttons = [
            ("action", input.action),
            ("next", input.next),
            ("back", input.back),
            ("touch", input.touch),
        ];
        self.draw_row(
            free_area,
            "held",
            format_held_buttons(buttons.map(|(name, button)| (name, button.is_pressed()))),
        );
    }

    fn draw_state_and_log(&mut self, free_area: &mut Rect) {
        let (program, log) = (self.session.program(), self.simulator.monitor.log());
        let summary = format!(
            "{}, score {}, tick {}",
            program.status().name(),
            program.score(),
            self.session.ticks()
        );
        self.draw_heading(free_area, "STATE", summary, TEXT);
        let column_count = free_area.width / Font::CODE_WIDTH;
        let log_row_count = (log.len() as i32).min((free_area.height / LINE_HEIGHT - 2) / 2).max(1);
        let mut fields = StateFormatter::default();
        if let Err(panic) = Panic::catch(self.session.ticks(), || program.report(&mut fields)) {
            fields.values += &format!("report crashed at {}: {}\n", panic.location, panic.message);
        }
        for line in wrap_lines(
            &(fields.values + &fields.grids),
            column_count,
            free_area.height / LINE_HEIGHT - 2 - log_row_count,
        ) {
            self.list.draw_text(line, take_strip(free_area, LINE_HEIGHT), Font::Code, Left, TEXT);
        }
        self.draw_heading(free_area, "LOG", String::new(), TEXT);
        if log.len() == 0 {
            self.draw_note(free_area, "Lines from round.log() appear here.");
        }
        let hidden_count =
            log.len().saturating_sub((free_area.height / LINE_HEIGHT).max(0) as usize);
        for (tick, line) in log.skip(hidden_count) {
            let (tick_area, rest) = take_strip(free_area, LINE_HEIGHT).split_left(44);
            self.list.draw_text(tick.to_string(), tick_area, Font::Small, Left, SECONDARY_TEXT);
            self.list.draw_text(line, rest, Font::Code, Left, TEXT);
        }
    }

    fn draw_heading(&mut self, free_area: &mut Rect, name: &str, summary: String, color: Rgba) {
        let area = take_strip(free_area, 2 * LINE_HEIGHT).split_top(8).1;
        self.list.draw_text(name, area, Font::SmallBold, Left, ACCENT);
        self.list.draw_text(summary, area, Font::SmallBold, Right, color);
    }

    fn draw_row(&mut self, free_area: &mut Rect, name: &str, value: String) {
        let (left, right) = take_strip(free_area, LINE_HEIGHT).split_left(74);
        self.list.draw_text(name, left, Font::Small, Left, SECONDARY_TEXT);
        self.list.draw_text(value, right, Font::Code, Left, TEXT);
    }

    fn draw_note(&mut self, free_area: &mut Rect, text: &str) {
        self.list.draw_text(
            text,
            take_strip(free_area, LINE_HEIGHT),
            Font::Small,
            Left,
            SECONDARY_TEXT,
        );
    }
}

/// Removes a strip of `height` from the top of `free_area`, and returns it.
fn take_strip(free_area: &mut Rect, height: i32) -> Rect {
    let strip;
    (strip, *free_area) = free_area.split_top(height);
    strip
}

fn format_point(value: Point, per_unit: f64) -> String {
    format!("{:+6.1} {:+6.1}", f64::from(value.x) / per_unit, f64::from(value.y) / per_unit)
}

fn format_held_buttons<'a>(buttons: impl IntoIterator<Item = (&'a str, bool)>) -> String {
    let names: Vec<_> =
        buttons.into_iter().filter(|button| button.1).map(|button| button.0).collect();
    if names.is_empty() { "none".into() } else { names.join(" ") }
}

/// A game's state as lines of text. Grids are long, so they are listed last.
#[derive(Default)]
struct StateFormatter {
    values: String,
    grids: String,
}

impl Report for StateFormatter {
    fn number(&mut self, name: &str, value: i64) {
        self.text(name, format_args!("{value}"));
    }

    fn point(&mut self, name: &str, value: Point) {
        self.text(name, format_args!("{}, {}", value.x, value.y));
    }

    fn text(&mut self, name: &str, value: fmt::Arguments) {
        self.values += &format!("{name:10} {value}\n");
    }

    fn grid(&mut self, name: &str, size: Point, get_char: &dyn Fn(Point) -> char) {
        for y in 0..size.y {
            let row: String = (0..size.x).map(|x| get_char(Point::new(x, y))).collect();
            self.grids += &format!("{:10} {row}\n", if y == 0 { name } else { "" });
        }
    }
}
