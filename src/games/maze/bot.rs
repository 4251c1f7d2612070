//! The bot: finds the path to the exit by depth-first search, and steers along the cell centres.

use super::grid::Grid;
use super::{Maze, SUBPIXELS_PER_PIXEL, is_twist_steering};
use tiltcade::prelude::*;

/// 8 degrees per second: just above `TWIST_THRESHOLD`, to limit the tilt that accumulates on the
/// path to the exit.
const TWIST_PER_TICK: i32 = 8 * DEGREE / TICKS_PER_SECOND as i32;

pub fn compute_intent(maze: &Maze, round: &Round) -> Intent {
    if is_twist_steering(round) {
        return Intent { tilt: maze.bot_tilt, ..Intent::default() };
    }
    let (cell_subpixels, offset) =
        (maze.grid.cell_size * SUBPIXELS_PER_PIXEL, compute_target_offset(maze));
    let map_axis = |offset: i32| if offset.abs() < cell_subpixels / 32 { 0 } else { offset };
    // Reduce the tilt over the last third of a cell, because returning to level takes several
    // ticks.
    Intent::stick(Point::new(map_axis(offset.x), map_axis(offset.y)), cell_subpixels / 3)
}

/// The change of `Maze::bot_tilt` in this tick, for twist steering.
pub fn compute_tilt_delta(maze: &Maze) -> Point {
    let (cell_subpixels, offset) =
        (maze.grid.cell_size * SUBPIXELS_PER_PIXEL, compute_target_offset(maze));
    let map_axis = |offset: i32| {
        if offset.abs() < cell_subpixels / 6 { 0 } else { offset.signum() * TWIST_PER_TICK }
    };
    Point::new(map_axis(offset.x), map_axis(offset.y))
}

/// The offset in subpixels from the ball to the centre of the next cell on the path. If the ball is
/// not aligned with that cell, the target is the centre of its current cell.
fn compute_target_offset(maze: &Maze) -> Point {
    let cell_subpixels = maze.grid.cell_size * SUBPIXELS_PER_PIXEL;
    let cell = maze.ball_position / cell_subpixels;
    let direction =
        find_exit_direction(&maze.grid, cell, None).map_or(Point::zero(), Direction::step);
    let offset = cell * cell_subpixels + Point::new_equal(cell_subpixels / 2) - maze.ball_position;
    let is_aligned = (offset.x * direction.y + offset.y * direction.x).abs() < cell_subpixels / 5;
    if is_aligned { offset + direction * cell_subpixels } else { offset }
}

/// The first step of the path from `cell` to the exit. The maze is a tree, so excluding
/// `parent_direction` replaces a visited set.
fn find_exit_direction(
    grid: &Grid,
    cell: Point,
    parent_direction: Option<Direction>,
) -> Option<Direction> {
    Direction::ALL.into_iter().filter(|&direction| Some(direction) != parent_direction).find(
        |direction| {
            let next = cell + direction.step();
            next == grid.exit()
                || grid.is_open(next)
                    && find_exit_direction(grid, next, Some(direction.opposite())).is_some()
        },
    )
}
