//! Shapes, and the display list that collects them.

use tiltcade::{Point, Rect};

use super::raster::{Raster, Rgba};
use super::text::{Align, Font, Text};

/// One element of a frame, positioned in pixels.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Panel(Rect),
    RoundedRect(RoundedRect),
    Text(Text),
}

impl Shape {
    pub fn area(&self) -> Rect {
        match self {
            Self::Panel(area)
            | Self::RoundedRect(RoundedRect { area, .. })
            | Self::Text(Text { area, .. }) => *area,
        }
    }

    /// Whether the shape is opaque over all of `clip`.
    pub(super) fn occludes(&self, clip: Rect) -> bool {
        let opaque_area = match *self {
            Self::Panel(area) => area,
            Self::RoundedRect(RoundedRect { area, radius, stroke_width: None, color })
                if color.is_opaque() =>
            {
                area.inset(radius)
            }
            _ => return false,
        };
        opaque_area.intersection(clip) == clip
    }
}

/// A rectangle with anti-aliased round corners. embedded-graphics has no anti-aliasing.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RoundedRect {
    area: Rect,
    radius: i32,
    /// The width of its outline, if it is not filled.
    stroke_width: Option<i32>,
    color: Rgba,
}

impl RoundedRect {
    pub(super) fn paint(&self, raster: &mut Raster) {
        let Self { area, stroke_width, color, .. } = *self;
        let radius = self.radius.min(area.width / 2).min(area.height / 2);
        let clip = raster.clip;
        for y in clip.y..clip.bottom() {
            // Between the corners, or between the sides of an outline, a row has uniform coverage.
            let is_straight = (area.y + radius..area.bottom() - radius).contains(&y);
            let edge_width = if is_straight { 0 } else { radius }.max(stroke_width.unwrap_or(0));
            let edge_width = edge_width.min(area.width / 2);
            let (left, right) = (area.x + edge_width, area.right() - edge_width);
            let mut paint_span = |x: i32, width: i32| {
                let get_corner_offset = |position: i32, start: i32, side: i32| {
                    ((position - start) as f32 + 0.5 - side as f32 / 2.0).abs() - side as f32 / 2.0
                        + radius as f32
                };
                let (offset_x, offset_y) = (
                    get_corner_offset(x, area.x, area.width),
                    get_corner_offset(y, area.y, area.height),
                );
                let distance = if offset_x > 0.0 && offset_y > 0.0 {
                    offset_x.hypot(offset_y)
                } else {
                    offset_x.max(offset_y)
                };
                let get_coverage =
                    |depth: i32| (0.5 + (radius - depth) as f32 - distance).clamp(0.0, 1.0);
                let coverage = get_coverage(0) - stroke_width.map_or(0.0, get_coverage);
                if coverage > 0.0 {
                    raster.fill_rect(
                        Rect::new(x, y, width, 1),
                        color.scale_alpha((coverage * 100.0) as u32),
                    );
                }
            };
            paint_span(left, right - left);
            (clip.x..left.min(clip.right()))
                .chain(right.max(clip.x)..clip.right())
                .for_each(|x| paint_span(x, 1));
        }
    }
}

/// The shapes of a frame, back to front. Method arguments are in layout units.
pub struct DisplayList {
    /// Pixels per layout unit.
    pub unit: i32,
    pub shapes: Vec<Shape>,
}

impl DisplayList {
    pub fn fill_rect(&mut self, area: Rect, color: Rgba) {
        self.fill_rounded(area, 0, color);
    }

    pub fn fill_rounded(&mut self, area: Rect, radius: i32, color: Rgba) {
        self.push_rounded_rect(area, radius, None, color);
    }

    pub fn stroke_rounded(&mut self, area: Rect, radius: i32, stroke_width: i32, color: Rgba) {
        self.push_rounded_rect(area, radius, Some(stroke_width * self.unit), color);
    }

    pub fn fill_circle(&mut self, center: Point, radius: i32, color: Rgba) {
        self.fill_rounded(Rect::around(center, 2 * radius, 2 * radius), radius, color);
    }

    pub fn stroke_circle(&mut self, center: Point, radius: i32, stroke_width: i32, color: Rgba) {
        self.stroke_rounded(
            Rect::around(center, 2 * radius, 2 * radius),
            radius,
            stroke_width,
            color,
        );
    }

    /// Adds one line of text, centred vertically in `area` and clipped to it.
    pub fn draw_text(
        &mut self,
        text: impl Into<String>,
        area: Rect,
        font: Font,
        align: Align,
        color: Rgba,
    ) {
        let area = self.scale_to_pixels(area);
        self.shapes.push(Shape::Text(Text { text: text.into(), area, font, align, color }));
    }

    /// Calls `draw` with coordinates in pixels, to align with the panel. `draw` also receives the
    /// unit.
    pub fn draw_in_pixels(&mut self, draw: impl FnOnce(&mut Self, i32)) {
        let unit = std::mem::replace(&mut self.unit, 1);
        draw(self, unit);
        self.unit = unit;
    }

    fn push_rounded_rect(
        &mut self,
        area: Rect,
        radius: i32,
        stroke_width: Option<i32>,
        color: Rgba,
    ) {
        let (area, radius) = (self.scale_to_pixels(area), radius * self.unit);
        self.shapes.push(Shape::RoundedRect(RoundedRect { area, radius, stroke_width, color }));
    }

    fn scale_to_pixels(&self, Rect { x, y, width, height }: Rect) -> Rect {
        Rect::new(x * self.unit, y * self.unit, width * self.unit, height * self.unit)
    }
}
