//! Fills a region row by row. The ends of each span are found by bisection, which needs no
//! division and no state from the rows outside the strip.

use core::ops::Range;

use crate::render::strip::Strip;
use crate::{Color, Point, Rect};

/// A predicate on pixels whose value changes at most once along a row.
pub type Constraint<'a> = &'a dyn Fn(Point) -> bool;

/// Fills the pixels of `bounds` that satisfy all `constraints`.
pub fn fill_convex(strip: &mut Strip, bounds: Rect, constraints: &[Constraint], color: Color) {
    let Some(Strip { clip, .. }) = strip.clipped_to(bounds) else { return };
    for y in clip.y..clip.bottom() {
        fill_span(strip, clip.x..clip.right(), y, constraints, color);
    }
}

fn fill_span(
    strip: &mut Strip,
    span: Range<i32>,
    y: i32,
    constraints: &[Constraint],
    color: Color,
) {
    let span = constraints.iter().fold(span, |span, constraint| narrow_span(span, y, constraint));
    strip.fill(Rect::new(span.start, y, span.end - span.start, 1), color);
}

/// The columns of `span` in row `y` that satisfy `constraint`. An empty result is at `span.start`.
fn narrow_span(span: Range<i32>, y: i32, constraint: Constraint) -> Range<i32> {
    if span.is_empty() {
        return span;
    }
    let (mut low, mut high) = (span.start, span.end - 1);
    let includes_start = constraint(Point::new(low, y));
    if includes_start == constraint(Point::new(high, y)) {
        return if includes_start { span } else { low..low };
    }
    while high - low > 1 {
        let middle = low + (high - low) / 2;
        if constraint(Point::new(middle, y)) == includes_start {
            low = middle;
        } else {
            high = middle;
        }
    }
    if includes_start { span.start..high } else { high..span.end }
}

#[derive(Clone, Copy)]
pub struct HalfPlane {
    origin: Point,
    direction: Point,
}

impl HalfPlane {
    /// The line through `origin`, and what lies to the right when facing `direction` on the screen.
    pub fn right_of(origin: Point, direction: Point) -> Self {
        Self { origin, direction }
    }

    /// The cross product of `direction` and `pixel - origin`, which is negative outside.
    pub fn evaluate(self, pixel: Point) -> i64 {
        let (direction, offset) = (self.direction, pixel - self.origin);
        i64::from(direction.x) * i64::from(offset.y) - i64::from(direction.y) * i64::from(offset.x)
    }

    /// The change of [`evaluate`](Self::evaluate) for one pixel right and one down.
    pub fn evaluate_diagonal_step(self) -> i64 {
        i64::from(self.direction.x - self.direction.y)
    }

    pub fn contains(self, pixel: Point) -> bool {
        self.evaluate(pixel) >= 0
    }
}

/// The ellipse inscribed in a rectangle.
#[derive(Clone, Copy)]
pub struct Ellipse(pub Rect);

impl Ellipse {
    pub fn fill(self, strip: &mut Strip, color: Color) {
        self.fill_ring(strip, Self(Rect::default()), &[], color);
    }

    /// Fills the pixels that are outside `hole` and satisfy all `constraints`.
    pub fn fill_ring(
        self,
        strip: &mut Strip,
        hole: Self,
        constraints: &[Constraint],
        color: Color,
    ) {
        let Some(Strip { clip, .. }) = strip.clipped_to(self.0) else { return };
        for y in clip.y..clip.bottom() {
            let outer = self.find_span(clip.x..clip.right(), y);
            let inner = hole.find_span(outer.clone(), y);
            fill_span(strip, outer.start..inner.start, y, constraints, color);
            fill_span(strip, inner.end..outer.end, y, constraints, color);
        }
    }

    /// The part of `columns` in row `y` whose pixel centres are inside.
    fn find_span(self, columns: Range<i32>, y: i32) -> Range<i32> {
        let Self(area) = self;
        if area.is_empty() || y < area.y || y >= area.bottom() {
            return columns.start..columns.start;
        }
        // With dx and dy in half pixels: (dx * height)^2 + (dy * width)^2 <= (width * height)^2.
        let square_product =
            |a: i32, b: i32| u128::from((i64::from(a) * i64::from(b)).unsigned_abs()).pow(2);
        let dy = 2 * (y - area.y) + 1 - area.height;
        let limit = square_product(area.width, area.height) - square_product(dy, area.width);
        [1, -1].into_iter().fold(columns, |span, sign| {
            narrow_span(span, y, &|pixel| {
                let dx = sign * (2 * (pixel.x - area.x) + 1 - area.width);
                dx <= 0 || square_product(dx, area.height) <= limit
            })
        })
    }
}
