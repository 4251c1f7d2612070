use std::string::String;
use std::vec::Vec;
use std::{format, vec};

use super::super::testing::{SCREENS, build_input};
use super::grid::START_CELL;
use super::*;

const REFERENCE_SCREEN: Screen = Screen::color(240, 320);

/// A corridor with a side opening in its lower wall. The ball starts at the left end.
const JUNCTION: &str = "
    #########
    #.......#
    ###.###.#
    ###.###.#
    #######E#";

struct Fixture {
    maze: Maze,
    round: Round,
}

impl Fixture {
    /// `settings` holds the indices of the settings to cycle once from their default.
    fn new(screen: Screen, seed: u64, settings: &[usize]) -> Self {
        let mut round = Round::for_test::<Maze>(screen, seed);
        settings.iter().for_each(|&setting| round.cycle_setting(setting));
        Self { maze: Maze::new(&mut round), round }
    }

    fn with_junction_grid(screen: Screen, settings: &[usize]) -> Self {
        let mut fixture = Self::new(screen, 1, settings);
        fixture.maze.grid.tiles = Tiles::new(9, 5, 3);
        for (row, y) in JUNCTION.split_whitespace().zip(0..) {
            for (symbol, x) in row.chars().zip(0..) {
                fixture.maze.grid.tiles.set(Point::new(x, y), (symbol != '#').into());
            }
        }
        fixture
    }

    /// Holds `input` for `tick_count` ticks, or until the round ends.
    fn hold_input(&mut self, input: &Input, tick_count: u32) -> &mut Self {
        for _ in 0..tick_count {
            if self.round.status() == Status::Playing {
                self.maze.update(input, &mut self.round);
                self.round.advance();
            }
        }
        self
    }

    fn hold_tilt(&mut self, x_degrees: i32, y_degrees: i32, tick_count: u32) -> &mut Self {
        let tilt = Point::new(x_degrees, y_degrees) * DEGREE;
        self.hold_input(&build_input(|input| input.tilt = tilt), tick_count)
    }

    fn run_bot_until_round_ends(&mut self) {
        while self.round.status() == Status::Playing {
            assert!(
                self.round.ticks() < 90 * TICKS_PER_SECOND,
                "the bot timed out with the ball at {}",
                self.maze.ball()
            );
            let tilt = self.maze.bot(&self.round).tilt;
            self.hold_input(&build_input(|input| input.tilt = tilt), 1);
        }
    }

    fn start_next_round(&mut self) {
        self.round.set_status(Status::Playing);
        self.maze = Maze::new(&mut self.round);
    }
}

fn iter_cells(grid: &Grid) -> impl Iterator<Item = Point> + use<> {
    let size = grid.size();
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| Point::new(x, y)))
}

fn format_grid(grid: &Grid) -> String {
    let line_ending = |cell: Point| if cell.x + 1 == grid.size().x { "\n" } else { "" };
    iter_cells(grid)
        .map(|cell| format!("{}{}", grid.cell_symbol(cell), line_ending(cell)))
        .collect()
}

/// Asserts that the open cells form a spanning tree of the rooms, inside a closed outer wall.
/// Returns the path length to the exit, in cells.
fn assert_spanning_tree(grid: &Grid) -> i32 {
    let interior = Rect::new(0, 0, grid.size().x, grid.size().y).inset(1);
    let cell_index = |cell: Point| (cell.y * grid.size().x + cell.x) as usize;
    let mut distances = vec![None; iter_cells(grid).count()];
    let mut frontier = vec![(START_CELL, START_CELL, 0)];
    while let Some((cell, parent, distance)) = frontier.pop() {
        assert!(
            distances[cell_index(cell)].replace(distance).is_none(),
            "the maze has a cycle:\n{}",
            format_grid(grid)
        );
        let neighbors = Direction::ALL.into_iter().map(|direction| cell + direction.step());
        let children = neighbors.filter(|&next| next != parent && grid.is_open(next));
        frontier.extend(children.map(|next| (next, cell, distance + 1)));
    }
    for cell in iter_cells(grid) {
        let is_room = cell.x % 2 == 1 && cell.y % 2 == 1;
        let is_reached = distances[cell_index(cell)].is_some();
        assert_eq!(
            is_reached,
            is_room || grid.is_open(cell),
            "cell {cell} is unreachable:\n{}",
            format_grid(grid)
        );
        assert!(
            !is_reached || interior.contains(cell) || cell == grid.exit(),
            "{}",
            format_grid(grid)
        );
    }
    distances[cell_index(grid.exit())]
        .unwrap_or_else(|| panic!("the exit is unreachable:\n{}", format_grid(grid)))
}

#[test]
fn reference_screen_has_expected_layout() {
    let Fixture { maze, .. } = Fixture::new(REFERENCE_SCREEN, 1, &[]);
    assert_eq!((maze.grid.size(), maze.grid.cell_size), (Point::new(15, 17), 16));
    assert_eq!((maze.ball(), maze.ball_radius()), (Point::new(24, 24), 3));
    assert_eq!(maze.grid.exit(), Point::new(13, 16));
}

#[test]
fn generated_mazes_are_spanning_trees_with_reachable_exit() {
    let mut round = Round::for_test::<Maze>(REFERENCE_SCREEN, 1);
    let mut formatted_grids = Vec::new();
    for maze_index in 0..20_000 {
        let mut grid = Grid::for_screen(REFERENCE_SCREEN);
        let passage_count = grid.generate_maze(&mut round) as i32;
        assert_eq!(assert_spanning_tree(&grid), 2 * passage_count + 1);
        if maze_index < 100 {
            assert!(
                !formatted_grids.contains(&format_grid(&grid)),
                "maze {maze_index} is a duplicate"
            );
            formatted_grids.push(format_grid(&grid));
        }
    }
}

#[test]
fn mazes_fit_every_screen_and_have_similar_path_lengths() {
    let mean_path_length = |screen: Screen| {
        let path_lengths =
            (0..500).map(|seed| assert_spanning_tree(&Fixture::new(screen, seed, &[]).maze.grid));
        path_lengths.sum::<i32>() / 500
    };
    let reference_length = mean_path_length(REFERENCE_SCREEN);
    for screen in SCREENS {
        let grid = Grid::for_screen(screen);
        assert!(grid.origin.x >= 0 && grid.origin.y >= Text::HEIGHT * screen.text_scale());
        assert!(grid.size().x * grid.cell_size > screen.width * 9 / 10);
        assert!(
            (mean_path_length(screen) - reference_length).abs() < reference_length / 4,
            "{screen:?}"
        );
    }
}

#[test]
fn speed_increases_from_dead_zone_to_50_pixels_per_second() {
    let measure_displacement = |degrees| {
        Fixture::with_junction_grid(REFERENCE_SCREEN, &[]).hold_tilt(degrees, 0, 60).maze.ball().x
            - 24
    };
    assert_eq!([0, 2, 5, 10, 15, 60].map(measure_displacement), [0, 0, 10, 30, 50, 50]);
    assert_eq!(
        Fixture::with_junction_grid(REFERENCE_SCREEN, &[]).hold_tilt(-15, 15, 3).maze.ball(),
        Point::new(21, 26)
    );
}

#[test]
fn twist_steering_uses_turn_rate_and_ignores_tilt() {
    let measure_displacement = |rate: i32| {
        let input = build_input(|input| {
            input.tilt = Point::new(0, 20 * DEGREE);
            input.turn_rate = Point::new(rate, 0);
        });
        Fixture::with_junction_grid(REFERENCE_SCREEN, &[STEERING_SETTING])
            .hold_input(&input, 60)
            .maze
            .ball()
            - Point::new(24, 24)
    };
    assert_eq!(measure_displacement(5 * DEGREE), Point::zero());
    assert_eq!(measure_displacement(6 * DEGREE), Point::new(50, 0));
    assert_eq!(measure_displacement(90 * DEGREE), Point::new(50, 0));
}

#[test]
fn one_pixel_of_wall_overlap_loses() {
    for screen in SCREENS {
        let mut fixture = Fixture::with_junction_grid(screen, &[]);
        let Fixture { maze, round } = fixture.hold_tilt(0, -30, 60);
        assert_eq!(round.status(), Status::Lost);
        assert_eq!(maze.ball().y - maze.ball_radius(), maze.grid.cell_size - 1, "{screen:?}");
    }
}

#[test]
fn collision_uses_disc_instead_of_bounding_box() {
    let grid = Fixture::with_junction_grid(REFERENCE_SCREEN, &[]).maze.grid;
    // The wall's corner pixel is (47, 32).
    assert!(!grid.touches_wall(Point::new(50, 30), 3));
    assert!(grid.touches_wall(Point::new(50, 31), 3));
    assert!(grid.touches_wall(Point::new(49, 30), 3));
}

#[test]
fn ball_slides_along_solid_walls_with_corner_correction() {
    for screen in SCREENS {
        let mut fixture = Fixture::with_junction_grid(screen, &[WALLS_SETTING]);
        let cell_size = fixture.maze.grid.cell_size;
        assert_eq!(
            fixture.hold_tilt(15, -15, 200).maze.ball() / cell_size,
            Point::new(7, 1),
            "{screen:?}"
        );
        assert_eq!(fixture.hold_tilt(0, 15, 90).round.status(), Status::Won, "{screen:?}");

        let mut fixture = Fixture::with_junction_grid(screen, &[WALLS_SETTING]);
        fixture.maze.ball_position.x = 3 * cell_size * SUBPIXELS_PER_PIXEL;
        assert_eq!(
            fixture.hold_tilt(0, 15, 90).maze.ball() / cell_size,
            Point::new(3, 3),
            "{screen:?}"
        );
    }
}

#[test]
fn random_tilt_never_moves_ball_into_solid_wall() {
    for screen in SCREENS {
        let mut fixture = Fixture::new(screen, 3, &[WALLS_SETTING]);
        for _ in 0..2000 {
            let tilt = fixture.round.random_point(Rect::new(-20, -20, 41, 41));
            fixture.maze.remaining_ticks = Some(1000);
            fixture.hold_tilt(tilt.x, tilt.y, 15);
            assert!(!fixture.maze.collides_at(fixture.maze.ball_position), "{screen:?}");
        }
    }
}

#[test]
fn timer_runs_only_with_solid_walls_and_loses_at_zero() {
    assert_eq!(
        Fixture::new(REFERENCE_SCREEN, 1, &[]).hold_tilt(0, 0, 10_000).round.status(),
        Status::Playing
    );
    let mut fixture = Fixture::new(REFERENCE_SCREEN, 1, &[WALLS_SETTING]);
    let tick_count = fixture.maze.seconds_left().unwrap() * TICKS_PER_SECOND;
    assert_eq!(fixture.hold_tilt(0, 0, tick_count - 1).round.status(), Status::Playing);
    assert_eq!(fixture.hold_tilt(0, 0, 1).round.status(), Status::Lost);
}

#[test]
fn results_update_stats_and_score_is_win_streak() {
    let mut fixture = Fixture::new(REFERENCE_SCREEN, 1, &[]);
    for wins in 1..=2 {
        fixture.run_bot_until_round_ends();
        assert_eq!((fixture.round.status(), fixture.round.score()), (Status::Won, wins));
        fixture.start_next_round();
    }
    fixture.hold_tilt(-30, 0, 60).start_next_round();
    assert_eq!(fixture.maze.stats, Stats { victories: 2, failures: 1, streak: 0 });
    assert_eq!((fixture.round.score(), fixture.round.best()), (0, 2));
}

#[test]
fn notes_of_invalid_length_parse_as_default() {
    for length in [0, 5, 13, 16] {
        assert_eq!(Stats::from_notes(&vec![7; length]), Stats::default());
    }
}

#[test]
fn bot_wins_within_time_limit_on_every_screen() {
    for screen in SCREENS {
        for seed in 0..10 {
            let mut fixture =
                Fixture::new(screen, seed, if seed % 2 == 0 { &[] } else { &[WALLS_SETTING] });
            fixture.run_bot_until_round_ends();
            assert_eq!(fixture.round.status(), Status::Won, "{screen:?}, seed {seed}");
        }
    }
}
