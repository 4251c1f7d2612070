use crate::{Color, Point, Rect, Sprite};

/// A tile map, packed into `WORDS` words of 32 bits.
///
/// [`Canvas::tiles`](crate::Canvas::tiles) draws it in one call, however many cells it has.
/// A cell takes 1 bit for two kinds of tile, 2 bits for up to four, 4 for up to 16, and 8 beyond.
///
/// ```
/// use tiltcade::prelude::*;
/// let mut bricks = Tiles::<4>::new(8, 8, 3); // 64 cells of 2 bits
/// bricks.set(Point::new(7, 2), 2);
/// assert_eq!(bricks.get(Point::new(7, 2)), Some(2));
/// assert_eq!(bricks.get(Point::new(8, 2)), None);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tiles<const WORDS: usize> {
    shape: GridShape,
    words: [u32; WORDS],
}

/// How one kind of tile is drawn.
///
/// ```
/// use tiltcade::prelude::*;
/// let looks = [Look::Empty, Look::square(10, Color::GREEN)];
/// ```
#[derive(Clone, Copy, Debug, Hash)]
pub enum Look {
    /// Nothing is drawn.
    Empty,
    /// A rectangle, relative to the cell's top left corner and clipped to the cell.
    Block {
        /// The rectangle.
        area: Rect,
        /// The radius of its corners.
        radius: i32,
        /// The fill colour.
        color: Color,
    },
    /// A sprite at the cell's top left corner, clipped to the cell.
    Sprite(Sprite),
}

impl Look {
    /// A filled square of `side` pixels at the cell's top left corner.
    pub const fn square(side: i32, color: Color) -> Self {
        Self::Block { area: Rect::new(0, 0, side, side), radius: 0, color }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct GridShape {
    pub columns: i32,
    pub rows: i32,
    bits: u32,
}

/// A view of `Tiles` without the `WORDS` parameter, so that the renderer is not monomorphised.
#[derive(Clone, Copy)]
pub(crate) struct TilesView<'a> {
    pub shape: GridShape,
    words: &'a [u32],
}

impl<const WORDS: usize> Tiles<WORDS> {
    /// Creates a grid of zeros. Each cell holds a value in `0..kinds`, and `kinds` is at most 256.
    ///
    /// # Panics
    /// If `columns` or `rows` is negative, or the cells need more than `WORDS * 32` bits.
    #[inline(always)]
    pub const fn new(columns: i32, rows: i32, kinds: u32) -> Self {
        let bits = match kinds {
            ..=2 => 1,
            3..=4 => 2,
            5..=16 => 4,
            _ => 8,
        };
        assert!(columns >= 0 && rows >= 0, "Tiles::new: columns or rows is negative");
        assert!(
            (columns * rows) as usize * bits <= WORDS * 32,
            "Tiles::new: columns * rows * bits per tile exceeds WORDS * 32"
        );
        Self { shape: GridShape { columns, rows, bits: bits as u32 }, words: [0; WORDS] }
    }

    /// The number of columns.
    pub const fn columns(&self) -> i32 {
        self.shape.columns
    }

    /// The number of rows.
    pub const fn rows(&self) -> i32 {
        self.shape.rows
    }

    /// The tile in `cell`, or `None` if `cell` is outside the grid.
    pub fn get(&self, cell: Point) -> Option<u8> {
        self.shape.get(&self.words, cell)
    }

    /// Sets `cell` to `tile`. It does nothing if `cell` is outside the grid.
    ///
    /// A `tile` too large for a cell's bits is an overflow: it panics in the simulator, and wraps in
    /// firmware.
    pub fn set(&mut self, cell: Point, tile: u8) {
        self.shape.set(&mut self.words, cell, tile);
    }

    /// Iterates over all cells and their tiles, in row-major order.
    ///
    /// ```
    /// use tiltcade::prelude::*;
    /// let mut bricks = Tiles::<1>::new(4, 2, 2);
    /// bricks.set(Point::new(3, 1), 1);
    /// assert_eq!(bricks.cells().filter(|&(_, tile)| tile != 0).count(), 1);
    /// ```
    pub fn cells(&self) -> impl Iterator<Item = (Point, u8)> {
        self.cells_under(Rect::new(0, 0, self.columns(), self.rows()), Rect::new(0, 0, 1, 1))
    }

    /// Iterates over the cells that `area` overlaps and their tiles, for collision detection.
    /// `first` is the rectangle at which cell (0, 0) is [drawn](crate::Canvas::tiles).
    ///
    /// ```
    /// use tiltcade::prelude::*;
    /// let (walls, first) = (Tiles::<1>::new(4, 2, 2), Rect::new(10, 10, 8, 8));
    /// let cells = |area| walls.cells_under(area, first).map(|(cell, _)| cell).collect::<Vec<_>>();
    /// assert_eq!(cells(Rect::new(16, 8, 3, 3)), [Point::new(0, 0), Point::new(1, 0)]);
    /// assert_eq!(cells(Rect::new(7, 10, 3, 3)), []);
    /// ```
    pub fn cells_under(&self, area: Rect, first: Rect) -> impl Iterator<Item = (Point, u8)> {
        let (width, height) = (first.width * self.columns(), first.height * self.rows());
        let overlap = area.intersection(Rect { width, height, ..first }).moved(-first.x, -first.y);
        let span = move |start: i32, end: i32, side: i32| match overlap.is_empty() {
            true => 0..0,
            false => start / side..(end - 1) / side + 1,
        };
        let row =
            move |y| span(overlap.x, overlap.right(), first.width).map(move |x| (x, y).into());
        let cells = span(overlap.y, overlap.bottom(), first.height).flat_map(row);
        cells.filter_map(|cell| Some((cell, self.get(cell)?)))
    }

    pub(crate) fn view(&self) -> TilesView<'_> {
        TilesView { shape: self.shape, words: &self.words }
    }
}

// These are not methods of `Tiles`, so that they are not monomorphised for each `WORDS`.
impl GridShape {
    fn get(&self, words: &[u32], cell: Point) -> Option<u8> {
        self.contains(cell)
            .then(|| TilesView { shape: *self, words }.read_run(cell.x, cell.y, 1) as u8)
    }

    fn set(&self, words: &mut [u32], cell: Point, tile: u8) {
        if self.contains(cell) {
            debug_assert!(
                u32::from(tile) >> self.bits == 0,
                "Tiles::set: tile {tile} does not fit a {}-bit cell; raise `kinds` in Tiles::new",
                self.bits
            );
            let start = self.bit_offset(cell.x, cell.y);
            let mask = ((1 << self.bits) - 1) << (start % 32);
            let word = &mut words[start as usize / 32];
            *word = *word & !mask | u32::from(tile) << (start % 32) & mask;
        }
    }

    fn contains(self, cell: Point) -> bool {
        Rect::new(0, 0, self.columns, self.rows).contains(cell)
    }

    fn bit_offset(self, column: i32, row: i32) -> u32 {
        (row * self.columns + column) as u32 * self.bits
    }

    /// The maximum `count` of [`TilesView::read_run`].
    pub fn max_run_length(self) -> i32 {
        (32 / self.bits) as i32
    }
}

impl TilesView<'_> {
    /// The packed bits of `count` consecutive cells of a row.
    #[inline]
    pub fn read_run(self, column: i32, row: i32, count: i32) -> u32 {
        let start = self.shape.bit_offset(column, row);
        let word = |index: u32| self.words.get(index as usize).copied().unwrap_or(0);
        let bits =
            word(start / 32) >> (start % 32) | word(start / 32 + 1) << 1 << (31 - start % 32);
        bits & u32::MAX >> (32 - count as u32 * self.shape.bits)
    }
}
