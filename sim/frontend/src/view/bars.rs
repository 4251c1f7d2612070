//! The top bar and the status bar.

use tiltcade::inspect::Handling;
use tiltcade::{Point, Rect, TICKS_PER_SECOND};

use super::context::View;
use super::theme::{ACCENT, ERROR, RAISED_SURFACE, SECONDARY_TEXT, SURFACE, TEXT, get_load_color};
use crate::input::{Action, Control, Tool};
use crate::paint::Align::{Center, Left, Right};
use crate::paint::{Font, Rgba};

const MARGIN: i32 = 12;

impl View<'_> {
    pub(super) fn draw_top_bar(&mut self) {
        let Self { layout, simulator, session, .. } = *self;
        let bar = layout.top_bar();
        self.list.fill_rect(bar, SURFACE);
        let tools_edge = layout.tools().map(|tool| tool.2.x).min().unwrap_or(bar.right());
        let (brand, rest) = Rect::new(MARGIN, 0, tools_edge - MARGIN, bar.height).split_left(68);
        self.list.draw_text("Tiltcade", brand, Font::Bold, Left, ACCENT);
        let game = session.program().info().map_or("launcher", |game| game.name);
        self.list.draw_text(
            format!("{game} on {}", session.board().name),
            rest,
            Font::Body,
            Left,
            TEXT,
        );
        for (tool, name, area) in layout.tools() {
            let is_on = match tool {
                Tool::Help => simulator.has_help,
                Tool::Inspector => simulator.has_inspector,
                Tool::Freeze => simulator.time_controls.is_frozen,
                _ => false,
            };
            let key = simulator.bindings.first_key_label(Action::Use(tool));
            let width = self.draw_keycap(key, Point::new(area.x + 4, area.center().y), is_on);
            let color = if is_on { ACCENT } else { SECONDARY_TEXT };
            self.list.draw_text(name, area.split_left(width + 10).1, Font::SmallBold, Left, color);
        }
    }

    /// Draws a keycap whose left edge is centred on `position`, and returns its width.
    pub(super) fn draw_keycap(&mut self, name: &str, position: Point, is_on: bool) -> i32 {
        let cap =
            Rect::new(position.x, position.y - 8, (Font::SmallBold.width(name) + 10).max(17), 16);
        self.list.fill_rounded(cap, 4, if is_on { ACCENT } else { RAISED_SURFACE });
        self.list.draw_text(name, cap, Font::SmallBold, Center, if is_on { SURFACE } else { TEXT });
        cap.width
    }

    pub(super) fn draw_status_bar(&mut self) {
        let (bar, stats) = (self.layout.status_bar(), self.simulator.monitor.stats());
        self.list.fill_rect(bar, SURFACE);
        let (text, stats_area) = bar.split_left(bar.width - 176);
        let (rate, rest) = stats_area.split_left(46);
        let (load, meter) = rest.split_left(72);
        self.list.draw_text(format!("{} fps", stats.fps), rate, Font::Body, Right, TEXT);
        self.list.draw_text(format!("bus {}%", stats.bus_percent), load, Font::Body, Right, TEXT);
        self.draw_meter(Rect::new(meter.x + 8, meter.center().y - 3, 38, 6), stats.bus_percent);
        let (state, color) = self.format_status();
        self.list.draw_text(state, text.split_left(MARGIN).1, Font::Body, Left, color);
    }

    pub(super) fn draw_meter(&mut self, area: Rect, percent: u64) {
        let width = (area.width * percent.min(100) as i32 / 100).max(area.height);
        self.list.fill_rounded(area, area.height, RAISED_SURFACE);
        self.list.fill_rounded(Rect { width, ..area }, area.height, get_load_color(percent));
    }

    /// Returns the state of the time controls if they are active, and otherwise a hint for this
    /// screen.
    fn format_status(&self) -> (String, Rgba) {
        let Self { simulator, session, .. } = *self;
        let key = |action| simulator.bindings.first_key_label(action);
        let (tick, time_controls) = (session.ticks(), &simulator.time_controls);
        if time_controls.is_rewinding() {
            return (
                format!("Rewinding to {:.1} s", f64::from(tick) / f64::from(TICKS_PER_SECOND)),
                ACCENT,
            );
        } else if session.panic().is_some() {
            return ("The game has crashed".into(), ERROR);
        } else if time_controls.is_frozen {
            let [step, freeze] = [Tool::Step, Tool::Freeze].map(|tool| key(Action::Use(tool)));
            return (format!("Frozen at tick {tick}.  {step} steps, {freeze} resumes"), ACCENT);
        } else if time_controls.speed_divisor > 1 {
            return (format!("Slow motion: 1/{} speed", time_controls.speed_divisor), ACCENT);
        }
        let [primary, choose, pause] = [Control::Primary, Control::Choose, Control::Pause]
            .map(|control| key(Action::Play(control)));
        let hint = match session.program().handling() {
            _ if self.is_automated => "A script or the bot is playing".into(),
            _ if simulator.controls.is_pointer_disarmed(session) => {
                "Point at the ring to steer with the mouse".into()
            }
            Handling::Steer => format!("Steer with the arrows or the mouse.  {pause} pauses"),
            Handling::Act => format!("Press {primary} or click.  {pause} pauses"),
            Handling::Point => format!("Arrows and {choose}, or the mouse.  {pause} pauses"),
            Handling::Menu | Handling::Test => format!("Arrows and {choose}, or click"),
        };
        (hint, SECONDARY_TEXT)
    }
}
