//! The maze grid and its generator. Cells whose column and row are both odd are rooms, the nodes of
//! the maze graph. An open cell between two rooms is a passage, an edge of the graph.

use tiltcade::prelude::*;

const WALL: u8 = 0;
const FLOOR: u8 = 1;
/// A floor cell that the ball has entered. `generate_maze` also uses it to mark its current path.
const VISITED: u8 = 2;

pub const START_CELL: Point = Point::new(1, 1);

/// The layout uses the largest cell size that gives this many rooms, so that a round takes a
/// similar time on every screen.
const MIN_ROOM_COUNT: i32 = 52;

/// The smallest cell size, in pixels, that leaves clearance around a visible ball.
const MIN_CELL_SIZE: i32 = 6;

/// The maximum number of columns and of rows.
const MAX_GRID_SIZE: i32 = 31;

#[derive(Clone, Debug)]
pub struct Grid {
    pub tiles: Tiles<{ (MAX_GRID_SIZE * MAX_GRID_SIZE) as usize / 16 + 1 }>,
    /// The width and height of a cell, in pixels.
    pub cell_size: i32,
    /// The screen position of the grid's top left corner.
    pub origin: Point,
}

impl Grid {
    /// Creates a grid of `WALL` cells that fits `screen` below the status bar.
    pub fn for_screen(screen: Screen) -> Self {
        let height = screen.height - 10 * screen.text_scale();
        let mut cell_size = (height / 4).max(MIN_CELL_SIZE);
        loop {
            let count_rooms = |pixels: i32| ((pixels / cell_size).clamp(3, MAX_GRID_SIZE) - 1) / 2;
            let (room_columns, room_rows) = (count_rooms(screen.width), count_rooms(height));
            if room_columns * room_rows >= MIN_ROOM_COUNT || cell_size == MIN_CELL_SIZE {
                let (columns, rows) = (2 * room_columns + 1, 2 * room_rows + 1);
                let origin = Point::new(
                    (screen.width - columns * cell_size) / 2,
                    screen.height - rows * cell_size,
                );
                return Self { tiles: Tiles::new(columns, rows, 3), cell_size, origin };
            }
            cell_size -= 1;
        }
    }

    /// Generates a spanning tree of the rooms. Returns the number of passages from `START_CELL` to
    /// the room above the exit.
    ///
    /// The algorithm is randomised depth-first search with backtracking. The passages of the
    /// current path are marked `VISITED`, so it needs no stack.
    pub fn generate_maze(&mut self, round: &mut Round) -> u32 {
        let (mut room, mut depth, mut exit_depth) = (START_CELL, 0, 0);
        loop {
            self.tiles.set(room, FLOOR);
            if room + Direction::Down.step() == self.exit() {
                self.tiles.set(self.exit(), FLOOR);
                exit_depth = depth;
            }
            let (mut forward, mut backtrack, mut candidate_count) = (None, None, 0);
            for direction in Direction::ALL {
                if self.tiles.get(room + direction.step() * 2) == Some(WALL) {
                    candidate_count += 1;
                    if round.random(0..candidate_count) == 0 {
                        forward = Some(direction);
                    }
                } else if self.tiles.get(room + direction.step()) == Some(VISITED) {
                    backtrack = Some(direction);
                }
            }
            let Some(direction) = forward.or(backtrack) else { return exit_depth };
            self.tiles
                .set(room + direction.step(), if forward.is_some() { VISITED } else { FLOOR });
            depth = if forward.is_some() { depth + 1 } else { depth - 1 };
            room += direction.step() * 2;
        }
    }

    pub fn size(&self) -> Point {
        Point::new(self.tiles.columns(), self.tiles.rows())
    }

    /// The exit cell: in the bottom wall, below the bottom right room.
    pub fn exit(&self) -> Point {
        self.size() - Point::new(2, 1)
    }

    pub fn is_open(&self, cell: Point) -> bool {
        self.tiles.get(cell).unwrap_or(WALL) != WALL
    }

    pub fn mark_visited(&mut self, cell: Point) {
        self.tiles.set(cell, VISITED);
    }

    /// The rectangle of `cell`, in pixels relative to `origin`.
    pub fn cell_rect(&self, cell: Point) -> Rect {
        Rect::new(cell.x * self.cell_size, cell.y * self.cell_size, self.cell_size, self.cell_size)
    }

    /// Whether the disc that `Canvas::disc` draws for `center` and `radius` overlaps a wall pixel.
    pub fn touches_wall(&self, center: Point, radius: i32) -> bool {
        (0..4).any(|corner| {
            let cell = (center + Point::new((corner & 1) * 2 - 1, (corner & 2) - 1) * radius)
                / self.cell_size;
            let offset = self.cell_rect(cell).nearest(center) - center;
            !self.is_open(cell)
                && offset.x * offset.x + offset.y * offset.y <= radius * (radius + 1)
        })
    }

    pub fn cell_symbol(&self, cell: Point) -> char {
        match (cell == self.exit(), self.is_open(cell)) {
            (true, _) => 'E',
            (_, true) => '.',
            _ => '#',
        }
    }
}
