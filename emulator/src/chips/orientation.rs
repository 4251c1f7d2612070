//! The eight rotations and reflections of a pixel grid.

use tiltcade::{Point, Rect};

/// A transform between two grids: an optional transposition, followed by optional flips.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Orientation {
    /// Whether rows become columns.
    pub swap: bool,
    /// Whether the x axis is reversed.
    pub flip_x: bool,
    /// Whether the y axis is reversed.
    pub flip_y: bool,
}

impl Orientation {
    /// The identity transform.
    pub const IDENTITY: Self = Self { swap: false, flip_x: false, flip_y: false };
    /// A horizontal flip.
    pub const MIRRORED: Self = Self { flip_x: true, ..Self::IDENTITY };
    /// A rotation by 180 degrees.
    pub const UPSIDE_DOWN: Self = Self { flip_y: true, ..Self::MIRRORED };
    /// Rows become columns, and the top left corner stays.
    pub const TRANSPOSED: Self = Self { swap: true, ..Self::IDENTITY };
    /// A quarter turn that takes the top edge to the right.
    pub const CLOCKWISE: Self = Self { flip_x: true, ..Self::TRANSPOSED };
    /// A quarter turn that takes the top edge to the left.
    pub const ANTICLOCKWISE: Self = Self { flip_y: true, ..Self::TRANSPOSED };

    /// Returns the transform that applies `self` and then `next`.
    pub fn then(self, next: Self) -> Self {
        let (flip_x, flip_y) =
            if next.swap { (self.flip_y, self.flip_x) } else { (self.flip_x, self.flip_y) };
        Self {
            swap: self.swap != next.swap,
            flip_x: flip_x != next.flip_x,
            flip_y: flip_y != next.flip_y,
        }
    }

    /// Returns the inverse transform.
    pub fn inverse(self) -> Self {
        Self { swap: false, ..self }.then(Self { swap: self.swap, ..Self::IDENTITY })
    }

    /// Returns the transformed width and height of a grid of `size`.
    pub fn size(self, size: Point) -> Point {
        if self.swap { Point::new(size.y, size.x) } else { size }
    }

    /// Transforms `point` into a destination grid of `size`.
    pub fn point(self, point: Point, size: Point) -> Point {
        let Point { x, y } = self.size(point);
        Point::new(
            if self.flip_x { size.x - 1 - x } else { x },
            if self.flip_y { size.y - 1 - y } else { y },
        )
    }

    /// Transforms `rect` into a destination grid of `size`.
    pub fn rect(self, rect: Rect, size: Point) -> Rect {
        let pixel = |x, y| Rect::around(self.point(Point::new(x, y), size), 1, 1);
        pixel(rect.x, rect.y).union(pixel(rect.right() - 1, rect.bottom() - 1))
    }

    /// Returns the destination index of `point`, and the change of that index when `point.x`
    /// increases by 1.
    pub(super) fn get_index_and_stride(self, point: Point, size: Point) -> (usize, isize) {
        let index = |point| {
            let Point { x, y } = self.point(point, size);
            (y * size.x + x) as isize
        };
        (index(point) as usize, index(point + Point::new(1, 0)) - index(point))
    }
}
