use embedded_graphics::{geometry::Size, primitives::Rectangle};

use crate::Point;

/// A rectangle in pixels. The origin is the screen's top left corner, and `y` grows downward.
///
/// ```
/// use tiltcade::prelude::*;
/// let paddle = Rect::new(10, 50, 30, 4);
/// assert!(paddle.contains(Point::new(39, 50)));
/// assert!(!paddle.overlaps(Rect::new(40, 50, 2, 2)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The left edge.
    pub x: i32,
    /// The top edge.
    pub y: i32,
    /// The width. The rectangle is empty unless it is positive.
    pub width: i32,
    /// The height. The rectangle is empty unless it is positive.
    pub height: i32,
}

impl Rect {
    /// A rectangle from its top left corner and its size.
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    /// A rectangle of `width` by `height` pixels, centred on `center`.
    pub const fn around(center: Point, width: i32, height: i32) -> Self {
        Self::new(center.x - width / 2, center.y - height / 2, width, height)
    }

    /// The square of all pixels within `reach` of `center` on both axes.
    ///
    /// ```
    /// use tiltcade::prelude::*;
    /// let (cat, mouse) = (Point::new(10, 10), Point::new(50, 11));
    /// assert!(!Rect::within(8, cat).contains(mouse));
    /// assert_eq!(Rect::within(3, cat).nearest(mouse), Point::new(13, 11)); // a step of at most 3
    /// ```
    pub const fn within(reach: i32, center: Point) -> Self {
        Self::around(center, 2 * reach + 1, 2 * reach + 1)
    }

    /// The exclusive right edge, `x + width`.
    pub const fn right(self) -> i32 {
        self.x + self.width
    }

    /// The exclusive bottom edge, `y + height`.
    pub const fn bottom(self) -> i32 {
        self.y + self.height
    }

    /// The top left corner.
    pub const fn top_left(self) -> Point {
        Point::new(self.x, self.y)
    }

    /// The centre.
    pub const fn center(self) -> Point {
        Point::new(self.x + self.width / 2, self.y + self.height / 2)
    }

    /// Whether the rectangle contains no pixel.
    pub const fn is_empty(self) -> bool {
        self.width <= 0 || self.height <= 0
    }

    /// Whether `point` is inside the rectangle.
    pub const fn contains(self, point: Point) -> bool {
        point.x >= self.x && point.x < self.right() && point.y >= self.y && point.y < self.bottom()
    }

    /// Whether `self` and `other` have a pixel in common.
    pub fn overlaps(self, other: Self) -> bool {
        !self.intersection(other).is_empty()
    }

    /// The pixels in both `self` and `other`. If there are none, the width or the height is 0.
    pub fn intersection(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        Self::new(x, y, right.max(x) - x, bottom.max(y) - y)
    }

    /// The bounding box of the pixels of `self` and `other`.
    pub fn union(self, other: Self) -> Self {
        if self.is_empty() {
            return other;
        } else if other.is_empty() {
            return self;
        }
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Self::new(x, y, self.right().max(other.right()) - x, self.bottom().max(other.bottom()) - y)
    }

    /// Translates the rectangle by `right` and `down` pixels.
    pub const fn moved(self, right: i32, down: i32) -> Self {
        Self::new(self.x + right, self.y + down, self.width, self.height)
    }

    /// Shrinks the rectangle by `margin` on every side. A negative `margin` enlarges it. The width
    /// and the height are clamped to at least 0.
    pub const fn inset(self, margin: i32) -> Self {
        let (width, height) = (self.width - 2 * margin, self.height - 2 * margin);
        Self::new(self.x + margin, self.y + margin, clamp_to_zero(width), clamp_to_zero(height))
    }

    /// Returns the top `height` rows and the remainder. `height` is clamped to `0..=self.height`.
    pub const fn split_top(self, height: i32) -> (Self, Self) {
        let height = clamp_to_zero(if height < self.height { height } else { self.height });
        (
            Self { height, ..self },
            Self::new(self.x, self.y + height, self.width, self.height - height),
        )
    }

    /// Returns the left `width` columns and the remainder. `width` is clamped to `0..=self.width`.
    pub const fn split_left(self, width: i32) -> (Self, Self) {
        let width = clamp_to_zero(if width < self.width { width } else { self.width });
        (Self { width, ..self }, Self::new(self.x + width, self.y, self.width - width, self.height))
    }

    /// The pixel of the rectangle that is nearest to `point`.
    pub fn nearest(self, point: Point) -> Point {
        Point::new(
            point.x.min(self.right() - 1).max(self.x),
            point.y.min(self.bottom() - 1).max(self.y),
        )
    }
}

/// `length.max(0)`, which is not `const`.
const fn clamp_to_zero(length: i32) -> i32 {
    if length < 0 { 0 } else { length }
}

impl From<Rectangle> for Rect {
    fn from(Rectangle { top_left, size }: Rectangle) -> Self {
        // Far larger than any screen, and small enough that the edges cannot overflow.
        let clamp_side = |length: u32| length.min(1 << 30) as i32;
        Self::new(top_left.x, top_left.y, clamp_side(size.width), clamp_side(size.height))
    }
}

impl From<Rect> for Rectangle {
    fn from(rect: Rect) -> Self {
        Self::new(rect.top_left(), Size::new(rect.width.max(0) as u32, rect.height.max(0) as u32))
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_xoshiro::Xoshiro128PlusPlus;

    use super::*;

    #[test]
    fn operations_match_sets_of_pixels_and_return_no_negative_size() {
        let mut random = Xoshiro128PlusPlus::seed_from_u64(1);
        let pixels = || (-20..30).flat_map(|y| (-20..30).map(move |x| Point::new(x, y)));
        for _ in 0..500 {
            let [a, b] = [(); 2].map(|()| {
                let [x, y, width, height] = [(); 4].map(|()| random.random_range(0..10));
                Rect::new(x - 5, y - 5, width, height)
            });
            let length = random.random_range(-6..12);
            let (intersection, inset) = (a.intersection(b), a.inset(length));
            let ((top, bottom), (left, right)) = (a.split_top(length), a.split_left(length));
            for result in [intersection, a.union(b), inset, top, bottom, left, right] {
                assert!(result.width >= 0 && result.height >= 0, "{a:?} {b:?} {length}");
            }
            for pixel @ Point { x, y } in pixels() {
                let depth = (x - a.x).min(y - a.y).min(a.right() - 1 - x).min(a.bottom() - 1 - y);
                for (result, expected) in [
                    (intersection, a.contains(pixel) && b.contains(pixel)),
                    (inset, depth >= length),
                    (top, a.contains(pixel) && y < a.y + length),
                    (bottom, a.contains(pixel) && y >= a.y + length),
                    (left, a.contains(pixel) && x < a.x + length),
                    (right, a.contains(pixel) && x >= a.x + length),
                ] {
                    assert_eq!(result.contains(pixel), expected, "{a:?} {b:?} {length} {pixel}");
                }
            }
            let covered = || pixels().filter(|&pixel| a.contains(pixel) || b.contains(pixel));
            match covered().reduce(Point::component_min).zip(covered().reduce(Point::component_max))
            {
                Some((min, max)) => {
                    assert_eq!(a.union(b), Rectangle::with_corners(min, max).into())
                }
                None => assert!(a.union(b).is_empty()),
            }
        }
    }
}
