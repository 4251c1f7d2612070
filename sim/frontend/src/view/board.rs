//! The illustration of the board around its panel.

use tiltcade::input::DEGREE;
use tiltcade::{Point, Rect};
use tiltcade_emulator::script::Key;
use tiltcade_firmware::spec::ALL;

use super::context::View;
use super::theme::{ACCENT, BACKGROUND, BLACK, SUCCESS, WHITE};
use crate::input::{Action, Control};
use crate::paint::Align::Center;
use crate::paint::{Font, Rgba};

/// The boards' colours, by index in the board list.
const SOLDER_MASKS: [u32; 6] = [0x14603F, 0x434A58, 0x174A86, 0x4B2C7D, 0x8C2630, 0x135E6B];
const GOLD: Rgba = Rgba::new(0xD9B45B);
const STEEL: Rgba = Rgba::new(0xC3C9D4);
const PLASTIC: Rgba = Rgba::new(0x15171C);
const SILKSCREEN: Rgba = WHITE.scale_alpha(85);

const INDICATOR_RADIUS: i32 = 32;
const MARKER_RADIUS: i32 = 7;
/// The tilt at which the indicator's marker reaches the rim.
const INDICATOR_RANGE: f32 = 30.0 * DEGREE as f32;

impl View<'_> {
    pub(super) fn draw_board(&mut self) {
        let (spec, area, panel_area) =
            (self.session.board(), self.layout.board_area(), self.layout.panel_area());
        let index = ALL.iter().position(|other| other.name == spec.name).unwrap_or(0);
        for spread in [9, 6, 3] {
            self.list.fill_rounded(
                area.inset(-spread).moved(0, 5),
                20 + spread,
                BLACK.scale_alpha(12),
            );
        }
        self.list.fill_rounded(area, 20, Rgba::new(SOLDER_MASKS[index % SOLDER_MASKS.len()]));
        self.list.stroke_rounded(area, 20, 2, WHITE.scale_alpha(14));
        for x in [area.x + 22, area.right() - 22] {
            for y in [area.y + 22, area.bottom() - 22] {
                self.list.fill_circle(Point::new(x, y), 11, GOLD);
                self.list.fill_circle(Point::new(x, y), 6, BACKGROUND);
            }
        }
        if area.height >= panel_area.height + 56 {
            self.draw_edges(area);
        }

        let [left, right] = self.layout.side_centers();
        let spread = Point::new(0, (area.height / 5).max(68));
        self.draw_chip(left + spread, spec.chip, panel_area.x);
        self.list.fill_rounded(panel_area.inset(-9).moved(0, 2), 8, BLACK.scale_alpha(30));
        self.list.fill_rounded(panel_area.inset(-8), 7, Rgba::new(0x07080B));
        self.list.stroke_rounded(panel_area.inset(-8), 7, 1, WHITE.scale_alpha(18));
        self.draw_tilt_indicator(left - spread);
        if let Some(led) = spec.led {
            self.draw_led(left + Point::new(0, 4), led.label);
        }
        for ((key, area), signal) in self.layout.keys().zip(spec.keys) {
            self.draw_key(key, area, signal.label);
        }
        if spec.keys.is_empty() {
            self.draw_grille(right);
        }
    }

    /// Draws a row of pins along the top edge, and the board's title along the bottom.
    fn draw_edges(&mut self, area: Rect) {
        let pin_count = ((area.width - 120) / 16).min(24);
        for pin in 0..pin_count {
            let center = Point::new(area.center().x + (2 * pin + 1 - pin_count) * 8, area.y + 14);
            self.list.fill_circle(center, 5, GOLD);
            self.list.fill_circle(center, 2, PLASTIC);
        }
        let strip = Rect::new(area.x, area.bottom() - 25, area.width, 22);
        self.list.draw_text(self.session.board().title, strip, Font::Bold, Center, SILKSCREEN);
    }

    /// Draws the microcontroller, with its traces to the panel.
    fn draw_chip(&mut self, center: Point, name: &str, panel_edge: i32) {
        for offset in (-24..=24).step_by(6) {
            let trace = Rect::new(center.x, center.y + offset - 1, panel_edge - center.x, 2);
            self.list.fill_rect(trace, WHITE.scale_alpha(13));
            self.list.fill_rect(Rect::around(center + Point::new(0, offset), 76, 2), STEEL);
            self.list.fill_rect(Rect::around(center + Point::new(offset, 0), 2, 76), STEEL);
        }
        let body = Rect::around(center, 66, 66);
        self.list.fill_rounded(body, 4, PLASTIC);
        self.list.fill_circle(body.top_left() + Point::new(9, 9), 3, WHITE.scale_alpha(18));
        let (family, part) = name.split_at(name.len().min(5));
        let lines = [family, part.trim_start_matches('-')];
        for (line, down) in lines.into_iter().zip(if part.is_empty() { [0, 0] } else { [-6, 7] }) {
            self.list.draw_text(
                line,
                body.moved(0, down),
                Font::SmallBold,
                Center,
                WHITE.scale_alpha(60),
            );
        }
    }

    /// Draws a marker that moves toward the low side. Without a sensor it shows the tilt from a
    /// drag.
    fn draw_tilt_indicator(&mut self, center: Point) {
        let has_sensor = self.session.board().motion.is_some();
        let tilt = if has_sensor {
            self.session.world().pose
        } else {
            self.session.program().input().tilt
        };
        let (x, y) = (tilt.x as f32, tilt.y as f32);
        let gain = (INDICATOR_RADIUS - MARKER_RADIUS - 2) as f32 / x.hypot(y).max(INDICATOR_RANGE);
        let marker = center + Point::new((x * gain).round() as i32, (y * gain).round() as i32);
        self.list.fill_circle(center, INDICATOR_RADIUS + 3, STEEL);
        self.list.fill_circle(center, INDICATOR_RADIUS, Rgba::new(0x0C1418));
        self.list
            .fill_rect(Rect::around(center, 2 * INDICATOR_RADIUS - 6, 2), WHITE.scale_alpha(12));
        self.list
            .fill_rect(Rect::around(center, 2, 2 * INDICATOR_RADIUS - 6), WHITE.scale_alpha(12));
        self.list.stroke_circle(center, MARKER_RADIUS + 4, 1, WHITE.scale_alpha(45));
        self.list.fill_circle(
            marker,
            MARKER_RADIUS,
            if marker == center { SUCCESS } else { ACCENT },
        );
        self.list.fill_circle(marker - Point::new(2, 2), 2, WHITE.scale_alpha(70));
        let (name, [right, down]) = (
            if has_sensor { "TILT" } else { "DRAG" },
            [tilt.x, tilt.y].map(|angle| angle / DEGREE),
        );
        self.draw_label(
            format!("{name}  {right}°  {down}°"),
            center + Point::new(0, INDICATOR_RADIUS + 15),
        );
    }

    fn draw_led(&mut self, center: Point, name: &str) {
        let (is_lit, center) = (self.session.emulated().is_led_lit(), center - Point::new(16, 0));
        for radius in [16, 12, 9].into_iter().filter(|_| is_lit) {
            self.list.fill_circle(center, radius, Rgba::new(0xFF5030).scale_alpha(25));
        }
        self.list.fill_rounded(Rect::around(center, 18, 8), 1, STEEL);
        self.list.fill_rounded(
            Rect::around(center, 12, 10),
            2,
            Rgba::new(if is_lit { 0xFFB49A } else { 0x5C2522 }),
        );
        self.draw_label(name.into(), center + Point::new(30, 0));
    }

    fn draw_key(&mut self, key: Key, area: Rect, name: &str) {
        let is_down = self.session.world().keys[key as usize].is_down;
        let cap = Rgba::new(if key == Key::A { 0x2F7DE1 } else { 0x2A2E38 });
        let center = area.center() - Point::new(0, if is_down { 0 } else { 2 });
        self.list.fill_rounded(area.moved(0, 3), 6, BLACK.scale_alpha(30));
        self.list.fill_rounded(area, 6, STEEL);
        self.list.fill_circle(area.center() + Point::new(0, 1), 17, BLACK.scale_alpha(55));
        self.list.fill_circle(center, 16, if is_down { ACCENT } else { cap });
        let face = Rect::around(center - Point::new(0, 1), 30, 30);
        self.list.draw_text(
            key.name(),
            face,
            Font::Bold,
            Center,
            if is_down { PLASTIC } else { WHITE },
        );
        let control = if key == Key::A { Control::Primary } else { Control::Key(key) };
        let key_label = self.simulator.bindings.first_key_label(Action::Play(control));
        self.draw_label(format!("{name}  ·  {key_label}"), area.center() + Point::new(0, 36));
    }

    /// Fills the right side of a board that has no keys.
    fn draw_grille(&mut self, center: Point) {
        for row in -4..=4 {
            self.list.fill_rounded(
                Rect::around(center + Point::new(0, 14 * row), 52, 6),
                3,
                BLACK.scale_alpha(40),
            );
        }
    }

    fn draw_label(&mut self, text: String, center: Point) {
        self.list.draw_text(
            text,
            Rect::around(center, 112, 14),
            Font::SmallBold,
            Center,
            SILKSCREEN,
        );
    }
}
