use std::collections::VecDeque;

use Direction::{Down, Left, Right, Up};

use super::super::testing::{SCREENS, build_input};
use super::*;

const REFERENCE_SCREEN: Screen = Screen::color(1280, 720);
const SMALLEST_SCREEN: Screen = Screen::mono(128, 64);
const STEP_TICKS: u32 = 12;

struct Fixture {
    snake: Snake,
    round: Round,
}

impl Fixture {
    fn new(screen: Screen, seed: u64) -> Self {
        let mut round = Round::for_test::<Snake>(screen, seed);
        Self { snake: Snake::new(&mut round), round }
    }

    /// In `ascii_grid`, consecutive letters are the snake's cells, from the tail at `a`. `*` is the
    /// food.
    fn from_ascii(screen: Screen, ascii_grid: &str) -> Self {
        let find_cell = |symbol: char| {
            let mut rows = ascii_grid.split_whitespace().zip(0..);
            rows.find_map(|(row, y)| Some(Point::new(row.find(symbol)? as i32, y)))
        };
        let mut fixture = Self::new(screen, 1);
        let snake = &mut fixture.snake;
        snake.body = Body::new(snake.field.size, find_cell('a').unwrap());
        for cell in ('b'..='z').map_while(find_cell) {
            let leads_to_cell = |direction: &Direction| snake.body.head + direction.step() == cell;
            snake.heading = Direction::ALL.into_iter().find(leads_to_cell).unwrap();
            snake.body.extend(snake.heading);
        }
        (snake.turn_queue, snake.food) = ([snake.heading; 2], find_cell('*').unwrap());
        fixture
    }

    /// Holds `direction` for `tick_count` ticks, or until the round ends.
    fn hold_direction(
        &mut self,
        direction: impl Into<Option<Direction>>,
        tick_count: u32,
    ) -> &mut Self {
        let input = build_input(|input| input.direction = direction.into());
        for _ in 0..tick_count {
            if self.round.status() == Status::Playing {
                self.snake.update(&input, &mut self.round);
                self.round.advance();
            }
        }
        self
    }

    fn head(&self) -> (i32, i32) {
        self.snake.body.head.into()
    }
}

#[test]
fn reference_screen_has_expected_grid_and_step_interval() {
    let mut fixture = Fixture::new(REFERENCE_SCREEN, 1);
    let field = &fixture.snake.field;
    assert_eq!(
        (field.size, field.cell_size, field.area),
        (Point::new(128, 72), 10, REFERENCE_SCREEN.area())
    );
    assert_eq!(fixture.snake.length(), 1);
    assert_eq!(fixture.hold_direction(None, STEP_TICKS - 1).head(), (64, 36));
    assert_eq!(fixture.hold_direction(None, 1).head(), (65, 36));
    assert_eq!(fixture.hold_direction(None, 60).head(), (70, 36));
}

#[test]
fn state_size_is_at_most_4096_bytes() {
    assert!(size_of::<Snake>() <= 4096);
}

#[test]
fn settings_increase_cell_size_and_speed() {
    for screen in SCREENS {
        let fields = [0, 1, 2].map(|size_level| Field::for_screen(screen, size_level));
        assert!(
            fields[0].cell_size < fields[1].cell_size && fields[1].cell_size < fields[2].cell_size
        );
        for field in fields {
            assert_eq!(field.area.intersection(screen.area()), field.area);
            assert!(field.size.x >= 10 && field.size.y >= 6, "{field:?}");
        }
    }
    let mut fixture = Fixture::new(REFERENCE_SCREEN, 1);
    fixture.round.cycle_setting(SPEED_SETTING);
    assert_eq!(fixture.hold_direction(None, 90).head(), (74, 36));
}

#[test]
fn reverse_direction_is_ignored() {
    for screen in SCREENS {
        let mut fixture = Fixture::from_ascii(screen, "abc..*");
        assert_eq!(fixture.hold_direction(Left, STEP_TICKS).head(), (3, 0));
    }
    assert_eq!(Fixture::new(REFERENCE_SCREEN, 1).hold_direction(Left, STEP_TICKS).head(), (65, 36));
}

#[test]
fn two_turns_within_one_step_are_applied_in_order() {
    let ascii_grid = "
        abc.*
        .....";
    for screen in SCREENS {
        let mut fixture = Fixture::from_ascii(screen, ascii_grid);
        assert_eq!(
            fixture.hold_direction(Down, 3).hold_direction(Left, 3).hold_direction(None, 6).head(),
            (2, 1)
        );
        assert_eq!(fixture.hold_direction(None, STEP_TICKS).head(), (1, 1));
        assert_eq!(fixture.round.status(), Status::Playing);
    }
}

#[test]
fn head_can_enter_cell_vacated_by_tail() {
    let ascii_grid = "
        ab.*
        dc..";
    for screen in SCREENS {
        let mut fixture = Fixture::from_ascii(screen, ascii_grid);
        for direction in [Up, Right, Down, Left, Up] {
            fixture.hold_direction(direction, STEP_TICKS);
            assert!(
                [(0, 0), (1, 0), (0, 1), (1, 1)]
                    .iter()
                    .all(|&cell| !fixture.snake.body.is_free(cell.into()))
            );
        }
        assert_eq!((fixture.head(), fixture.round.status()), ((0, 0), Status::Playing));
    }
}

#[test]
fn self_collision_loses() {
    let ascii_grid = "
        abc*
        .ed.";
    for screen in SCREENS {
        assert_eq!(
            Fixture::from_ascii(screen, ascii_grid).hold_direction(Up, STEP_TICKS).round.status(),
            Status::Lost
        );
    }
}

#[test]
fn wall_collision_loses_with_head_on_edge_cell() {
    for screen in SCREENS {
        for direction in Direction::ALL {
            let mut fixture = Fixture::new(screen, 1);
            fixture
                .hold_direction(if direction == Left { Up } else { direction }, STEP_TICKS)
                .hold_direction(direction, 100 * STEP_TICKS);
            let Snake { body, .. } = &fixture.snake;
            assert_eq!(fixture.round.status(), Status::Lost);
            assert!(body.occupancy.get(body.head).is_some());
            assert_eq!(body.occupancy.get(body.head + direction.step()), None);
        }
    }
}

#[test]
fn food_increments_length_and_score() {
    let mut fixture = Fixture::from_ascii(REFERENCE_SCREEN, "ab*");
    fixture.hold_direction(None, STEP_TICKS);
    assert_eq!((fixture.snake.length(), fixture.round.score()), (3, 1));
    assert_eq!(fixture.snake.body.tail, Point::zero());
}

#[test]
fn food_never_overlaps_snake_pause_button_or_score() {
    for screen in SCREENS {
        let Fixture { snake, mut round } = Fixture::new(screen, 1);
        let long_snake = Snake::coiled(&mut round, snake.field.cell_count() - 3);
        for _ in 0..500 {
            let food = pick_food_cell(
                &long_snake.field,
                &|cell| long_snake.body.is_free(cell),
                &mut round,
            );
            assert!(long_snake.body.is_free(food));
            let food = pick_food_cell(&snake.field, &|cell| snake.body.is_free(cell), &mut round);
            assert!(!snake.field.cell_rect(food).overlaps(round.pause_button()));
            assert!(snake.field.cell_rect(food).y >= score_height(screen));
        }
    }
}

#[test]
fn last_food_spawns_in_only_free_cell() {
    let mut fixture = Fixture::new(SMALLEST_SCREEN, 1);
    fixture.snake = Snake::coiled(&mut fixture.round, fixture.snake.field.cell_count() - 2);
    let last = fixture.snake.field.size - Point::new(1, 1);
    fixture.snake.food = last - Point::new(1, 0);
    assert_eq!(fixture.hold_direction(None, STEP_TICKS).snake.food, last);
}

#[test]
fn filling_grid_wins() {
    for screen in SCREENS {
        let mut fixture = Fixture::new(screen, 1);
        fixture.snake = Snake::coiled(&mut fixture.round, i32::MAX);
        assert_eq!(fixture.hold_direction(None, STEP_TICKS).round.status(), Status::Won);
        assert_eq!(fixture.snake.length(), fixture.snake.field.cell_count());
    }
}

#[test]
fn bot_survives_and_body_matches_deque_model() {
    for (screen, seed) in SCREENS.into_iter().zip(1..) {
        let mut fixture = Fixture::new(screen, seed);
        let mut cells = VecDeque::from([fixture.snake.body.head]);
        // Three minutes.
        for _ in 0..900 {
            fixture.hold_direction(bot::choose_direction(&fixture.snake), STEP_TICKS);
            let body = &fixture.snake.body;
            assert_eq!(fixture.round.status(), Status::Playing, "{screen:?}");
            cells.push_front(body.head);
            if cells.len() > fixture.round.score() as usize + 1 {
                let vacated = cells.pop_back().unwrap();
                assert!(body.is_free(vacated) || vacated == body.head);
            }
            assert_eq!((cells.back(), cells.len() as i32), (Some(&body.tail), body.length));
            assert!(cells.iter().all(|&cell| !body.is_free(cell)));
        }
        assert!(fixture.round.score() >= 10, "{screen:?}");
    }
}
