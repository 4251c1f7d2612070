//! The rules of freestyle Gomoku: Black starts, and five or more in a row win.

/// The maximum number of rows and of columns.
pub const SIZE: usize = 16;

/// A player, and the colour of their stones.
#[derive(Clone, Copy, Debug, Hash, PartialEq, Eq)]
pub enum Stone {
    /// Moves first.
    Black,
    /// Moves second.
    White,
}

impl Stone {
    /// The opponent.
    #[inline(always)]
    pub const fn other(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

/// An intersection of the board.
#[derive(Clone, Copy, Debug, Hash, PartialEq, Eq)]
pub struct Spot(u8);

impl Spot {
    /// The point at `column` and `row`, each counted from 0 and taken modulo [`SIZE`].
    #[inline(always)]
    pub const fn new(column: usize, row: usize) -> Self {
        Self((row % SIZE * SIZE + column % SIZE) as u8)
    }

    /// The inverse of [`index`](Self::index).
    #[inline(always)]
    pub const fn from_index(index: u8) -> Self {
        Self(index)
    }

    /// `row * SIZE + column`.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The column, from 0 at the left.
    #[inline(always)]
    pub const fn column(self) -> usize {
        self.index() % SIZE
    }

    /// The row, from 0 at the top.
    #[inline(always)]
    pub const fn row(self) -> usize {
        self.index() / SIZE
    }
}

/// A board position and its move history.
#[derive(Clone, Debug)]
pub struct Position {
    /// A bitboard for each colour.
    rows: [[u16; SIZE]; 2],
    moves: [Spot; SIZE * SIZE],
    move_count: u16,
    size: u8,
    turn: Stone,
}

impl Position {
    /// An empty board of `size` by `size` points, at most [`SIZE`].
    pub const fn new(size: usize) -> Self {
        Self {
            rows: [[0; SIZE]; 2],
            moves: [Spot(0); SIZE * SIZE],
            move_count: 0,
            size: if size < SIZE { size } else { SIZE } as u8,
            turn: Stone::Black,
        }
    }

    /// The number of points along a side.
    pub const fn size(&self) -> usize {
        self.size as usize
    }

    /// The stone on `spot`, if any.
    pub fn stone(&self, spot: Spot) -> Option<Stone> {
        let has_stone =
            |stone: Stone| self.rows[stone as usize][spot.row()] >> spot.column() & 1 == 1;
        if has_stone(Stone::Black) {
            Some(Stone::Black)
        } else {
            has_stone(Stone::White).then_some(Stone::White)
        }
    }

    /// The side to move.
    pub const fn turn(&self) -> Stone {
        self.turn
    }

    /// Every move, oldest first.
    pub fn moves(&self) -> &[Spot] {
        self.moves.get(..self.move_count.into()).unwrap_or_default()
    }

    /// Whether `spot` is on the board and empty.
    pub fn is_free(&self, spot: Spot) -> bool {
        spot.column().max(spot.row()) < self.size() && self.stone(spot).is_none()
    }

    /// Plays `spot` for the side to move. Returns false if it is not free, or if the game is
    /// already won.
    pub fn place(&mut self, spot: Spot) -> bool {
        let is_legal = self.is_free(spot) && self.winning_line().is_none();
        if is_legal {
            self.toggle_stone(spot);
            self.moves[usize::from(self.move_count) % (SIZE * SIZE)] = spot;
            self.move_count += 1;
            self.pass();
        }
        is_legal
    }

    /// Switches the side to move, to set up a position that legal play cannot reach.
    pub const fn pass(&mut self) {
        self.turn = self.turn.other();
    }

    /// Undoes the last move, and returns it.
    pub fn undo(&mut self) -> Option<Spot> {
        let spot = *self.moves().last()?;
        self.turn = self.stone(spot)?;
        self.move_count -= 1;
        self.toggle_stone(spot);
        Some(spot)
    }

    /// The two ends of the row of five or more that the last move made.
    pub fn winning_line(&self) -> Option<(Spot, Spot)> {
        let last = *self.moves().last()?;
        for &(right, down) in &[(1, 0), (0, 1), (1, 1), (1, -1)] {
            let (first, before) = self.scan_run(last, -right, -down);
            let (end, after) = self.scan_run(last, right, down);
            if before + after >= 4 {
                return Some((first, end));
            }
        }
        None
    }

    /// Whether every spot is occupied.
    pub const fn is_full(&self) -> bool {
        self.move_count as usize == self.size() * self.size()
    }

    fn toggle_stone(&mut self, spot: Spot) {
        self.rows[self.turn as usize][spot.row()] ^= 1 << spot.column();
    }

    /// Returns the last stone of the run from `from` in direction (`right`, `down`), and its
    /// distance.
    fn scan_run(&self, from: Spot, right: i8, down: i8) -> (Spot, usize) {
        let (mut end, mut steps) = (from, 0);
        loop {
            let column = end.column().wrapping_add_signed(right.into());
            let row = end.row().wrapping_add_signed(down.into());
            let next = Spot::new(column, row);
            if column.max(row) >= SIZE || self.stone(next) != self.stone(from) {
                return (end, steps);
            }
            (end, steps) = (next, steps + 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Black plays `points`, and White passes.
    fn build_black_position(size: usize, points: &[(usize, usize)]) -> Position {
        let mut position = Position::new(size);
        for &(column, row) in points {
            assert!(position.place(Spot::new(column, row)));
            position.pass();
        }
        position
    }

    #[test]
    fn five_or_more_win_up_to_the_edge() {
        let rising = build_black_position(16, &[(11, 4), (12, 3), (15, 0), (14, 1), (13, 2)]);
        assert_eq!(rising.winning_line(), Some((Spot::new(11, 4), Spot::new(15, 0))));
        let six =
            build_black_position(16, &[(15, 10), (15, 11), (15, 13), (15, 14), (15, 15), (15, 12)]);
        assert_eq!(six.winning_line(), Some((Spot::new(15, 10), Spot::new(15, 15))));
    }

    #[test]
    fn a_row_does_not_wrap_around_the_edge() {
        assert_eq!(
            build_black_position(16, &[(13, 0), (14, 0), (15, 0), (1, 1), (0, 1)]).winning_line(),
            None
        );
        assert_eq!(
            build_black_position(16, &[(13, 0), (14, 0), (15, 0), (1, 0), (0, 0)]).winning_line(),
            None
        );
    }

    #[test]
    fn rejects_occupied_spots_spots_outside_the_board_and_moves_after_a_win() {
        let mut position = build_black_position(15, &[(0, 0), (1, 0), (2, 0), (3, 0)]);
        assert!(!position.place(Spot::new(0, 0)));
        assert!(!position.place(Spot::new(15, 3)));
        assert!(position.place(Spot::new(4, 0)));
        assert!(!position.place(Spot::new(7, 7)));
    }

    #[test]
    fn undo_restores_the_spot_and_the_turn() {
        let (mut position, spot) = (Position::new(16), Spot::new(3, 9));
        position.place(spot);
        assert_eq!((position.stone(spot), position.turn()), (Some(Stone::Black), Stone::White));
        assert_eq!(position.undo(), Some(spot));
        assert_eq!((position.stone(spot), position.turn()), (None, Stone::Black));
        assert_eq!(position.undo(), None);
    }
}
