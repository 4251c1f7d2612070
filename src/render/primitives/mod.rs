//! Lines, triangles, ellipses and arcs, in exact integer arithmetic.
//!
//! Each is painted as a union of convex regions, and only in the rows of the current strip.

mod scanline;
#[cfg(test)]
mod tests;

use super::canvas::Canvas;
use super::strip::Strip;
use crate::{Color, Point, Rect};
use scanline::{Ellipse, HalfPlane, fill_convex};

/// Coordinates and sizes are clamped to this magnitude, so that cross products fit in i64.
const MAX_COORDINATE: i32 = 1 << 28;

/// The sines of 0 to 90 degrees, times 2^15.
const SINES: [u16; 91] = {
    let (mut sines, mut degrees) = ([0; 91], 0);
    while degrees <= 90 {
        // A Taylor series, evaluated at compile time.
        let radians = degrees as f64 * core::f64::consts::PI / 180.0;
        let (mut sum, mut term, mut power) = (0.0, radians, 1.0);
        while power < 20.0 {
            sum += term;
            term *= -radians * radians / ((power + 1.0) * (power + 2.0));
            power += 2.0;
        }
        sines[degrees] = (sum * 32768.0 + 0.5) as u16;
        degrees += 1;
    }
    sines
};

impl Canvas<'_> {
    /// Draws a line `width` pixels wide, with round ends centred on `start` and `end`.
    ///
    /// ```
    /// use tiltcade::prelude::*;
    /// fn draw_rope(canvas: &mut Canvas, hook: Point, hand: Point) {
    ///     canvas.draw_line(hook, hand, 2, Color::WHITE);
    /// }
    /// ```
    pub fn draw_line(&mut self, start: Point, end: Point, width: i32, color: Color) {
        let (ends, width) = ([start, end].map(clamp_point), clamp_size(width));
        let identity = (7_u8, ends, width, color);
        if let Some(mut strip) = self.begin_call(compute_stroke_bounds(&ends, width), &identity) {
            paint_line(&mut strip, ends, width, color);
        }
    }

    /// Draws the edges of a triangle, each as [`draw_line`](Self::draw_line) does.
    pub fn draw_triangle(&mut self, vertices: [Point; 3], width: i32, color: Color) {
        let (vertices, width) = (vertices.map(clamp_point), clamp_size(width));
        let identity = (8_u8, vertices, width, color);
        if let Some(mut strip) = self.begin_call(compute_stroke_bounds(&vertices, width), &identity)
        {
            paint_edges(&mut strip, vertices, width, color);
        }
    }

    /// Fills a triangle, and its edges of width 1, so that a thin one has no gaps.
    ///
    /// ```
    /// use tiltcade::prelude::*;
    /// fn draw_mountain(canvas: &mut Canvas) {
    ///     let vertices = [Point::new(20, 220), Point::new(160, 20), Point::new(300, 220)];
    ///     canvas.fill_triangle(vertices, Color::BLUE);
    ///     canvas.draw_triangle(vertices, 2, Color::WHITE);
    /// }
    /// ```
    pub fn fill_triangle(&mut self, vertices: [Point; 3], color: Color) {
        let vertices @ [a, b, c] = vertices.map(clamp_point);
        let bounds = compute_stroke_bounds(&vertices, 1);
        let Some(mut strip) = self.begin_call(bounds, &(9_u8, vertices, color)) else { return };
        let doubled_area = HalfPlane::right_of(a, b - a).evaluate(c);
        if doubled_area != 0 {
            let (b, c) = if doubled_area > 0 { (b, c) } else { (c, b) };
            let edges = [(a, b), (b, c), (c, a)].map(|(p, q)| HalfPlane::right_of(p, q - p));
            let [ab, bc, ca] = edges.map(|edge| move |pixel| edge.contains(pixel));
            fill_convex(&mut strip, bounds, &[&ab, &bc, &ca], color);
        }
        paint_edges(&mut strip, vertices, 1, color);
    }

    /// Fills the pixels whose centres lie in the ellipse inscribed in `area`.
    pub fn fill_ellipse(&mut self, area: Rect, color: Color) {
        let Point { x, y } = clamp_point(area.top_left());
        let area = Rect::new(x, y, clamp_size(area.width), clamp_size(area.height));
        if let Some(mut strip) = self.begin_call(area, &(10_u8, color)) {
            Ellipse(area).fill(&mut strip, color);
        }
    }

    /// Draws a part of the outermost `width` pixels of the [`disc`](Self::disc) at `center`.
    ///
    /// Angles are in whole degrees, clockwise from the right. A negative `sweep_degrees` runs
    /// anticlockwise, and 360 or more draws the whole ring.
    ///
    /// ```
    /// use tiltcade::prelude::*;
    /// fn draw_progress(canvas: &mut Canvas, center: Point, percent: i32) {
    ///     canvas.draw_arc(center, 30, -90, percent * 360 / 100, 4, Color::GREEN);
    /// }
    /// ```
    pub fn draw_arc(
        &mut self,
        center: Point,
        radius: i32,
        start_degrees: i32,
        sweep_degrees: i32,
        width: i32,
        color: Color,
    ) {
        let (center, radius) = (clamp_point(center), radius.clamp(-1, MAX_COORDINATE));
        let sweep = sweep_degrees.clamp(-360, 360);
        let start = start_degrees % 360 + sweep.min(0);
        let (sweep, width) = (sweep.abs(), width.clamp(0, radius + 1));
        let [outer, inner] = [radius, radius - width].map(|radius| Rect::within(radius, center));
        let Some(mut strip) = self.begin_call(outer, &(11_u8, start, sweep, width, color)) else {
            return;
        };
        // A sector is convex up to 180 degrees, so a larger one is painted in two parts.
        for (start, sweep) in [(start, sweep.min(180)), (start + 180, sweep - 180)] {
            if sweep > 0 {
                let sides = [compute_direction(start), compute_direction(start + sweep + 180)];
                let sides = sides.map(|direction| HalfPlane::right_of(center, direction));
                let [first, second] = sides.map(|side| move |pixel| side.contains(pixel));
                Ellipse(outer).fill_ring(&mut strip, Ellipse(inner), &[&first, &second], color);
            }
        }
    }

    /// Fills a slice of the [`disc`](Self::disc) at `center`, with angles as in
    /// [`draw_arc`](Self::draw_arc).
    pub fn fill_sector(
        &mut self,
        center: Point,
        radius: i32,
        start_degrees: i32,
        sweep_degrees: i32,
        color: Color,
    ) {
        self.draw_arc(center, radius, start_degrees, sweep_degrees, i32::MAX, color);
    }
}

fn clamp_point(point: Point) -> Point {
    let clamp_coordinate = |value: i32| value.clamp(-MAX_COORDINATE, MAX_COORDINATE);
    Point::new(clamp_coordinate(point.x), clamp_coordinate(point.y))
}

fn clamp_size(size: i32) -> i32 {
    size.clamp(0, MAX_COORDINATE)
}

/// The bounds of lines of this `width` between `points`. Empty if `width` is 0.
fn compute_stroke_bounds(points: &[Point], width: i32) -> Rect {
    let caps = points.iter().map(|&point| Rect::around(point, width, width));
    caps.reduce(Rect::union).filter(|_| width > 0).unwrap_or_default()
}

/// The vector of length 2^15 at `degrees` clockwise from the right.
fn compute_direction(degrees: i32) -> Point {
    let look_up_sine = |degrees: i32| {
        let angle = degrees.rem_euclid(180);
        let magnitude = i32::from(SINES[angle.min(180 - angle) as usize]);
        if degrees.rem_euclid(360) < 180 { magnitude } else { -magnitude }
    };
    Point::new(look_up_sine(degrees + 90), look_up_sine(degrees))
}

fn paint_edges(strip: &mut Strip, [a, b, c]: [Point; 3], width: i32, color: Color) {
    for ends in [[a, b], [b, c], [c, a]] {
        paint_line(strip, ends, width, color);
    }
}

/// Paints the pixels within `width / 2` of the segment. At `width` 1, paints the nearest pixel in
/// each column, or in each row if the line is steep.
fn paint_line(strip: &mut Strip, ends: [Point; 2], width: i32, color: Color) {
    for end in ends {
        Ellipse(Rect::around(end, width, width)).fill(strip, color);
    }
    // Sorted, so that ties are broken alike in both directions.
    let [a, b] = ends;
    let (start, end) = if (a.x, a.y) <= (b.x, b.y) { (a, b) } else { (b, a) };
    let (delta, bounds) = (end - start, compute_stroke_bounds(&ends, width));
    if start == end {
        return;
    }
    // An even width is centred on the top left corner of a pixel, as `Rect::around` is.
    let evaluate_doubled = |plane: HalfPlane, pixel| {
        2 * plane.evaluate(pixel) + if width % 2 == 0 { plane.evaluate_diagonal_step() } else { 0 }
    };
    // Twice the signed distance from the line, times the line's length.
    let measure_offset = |pixel| evaluate_doubled(HalfPlane::right_of(start, delta), pixel);
    if width == 1 {
        let major_length = i64::from(delta.x.abs().max(delta.y.abs()));
        let right_side = |pixel| measure_offset(pixel) <= major_length;
        let left_side = |pixel| measure_offset(pixel) > -major_length;
        return fill_convex(strip, bounds, &[&right_side, &left_side], color);
    }
    let square = |value: i64| u128::from(value.unsigned_abs()).pow(2);
    let scale = |length: i32| i64::from(length) * i64::from(width);
    let limit = square(scale(delta.x)) + square(scale(delta.y));
    let [right_side, left_side] = [1, -1].map(|sign| {
        move |pixel| {
            let offset = sign * measure_offset(pixel);
            offset <= 0 || square(offset) <= limit
        }
    });
    let normal = Point::new(delta.y, -delta.x);
    let ends = [HalfPlane::right_of(start, normal), HalfPlane::right_of(end, -normal)];
    let [after_start, before_end] =
        ends.map(|plane| move |pixel| evaluate_doubled(plane, pixel) >= 0);
    fill_convex(strip, bounds, &[&right_side, &left_side, &after_start, &before_end], color);
}
