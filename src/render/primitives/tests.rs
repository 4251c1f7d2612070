//! Each primitive against a reference that decides every pixel on its own, in i128.

use std::string::String;
use std::vec;
use std::vec::Vec;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus as Rng;

use super::*;
use crate::prelude::*;
use crate::render::Pass;

const SCREEN: Screen = Screen::color(1280, 720);

fn render_strip(area: Rect, draw: &dyn Fn(&mut Canvas)) -> Vec<bool> {
    let mut pixels = vec![Color::BLACK; (area.width * area.height) as usize];
    draw(&mut Canvas::new(SCREEN, Pass::Paint(Strip::new(area, &mut pixels))));
    pixels.iter().map(|&color| color == Color::WHITE).collect()
}

/// Makes shapes that are tiny, as large as the screen, or mostly far off it.
struct Generator {
    rng: Rng,
    extent: i32,
    origin: Point,
}

impl Generator {
    fn generate_size(&mut self) -> i32 {
        self.rng.random_range(-1..self.extent)
    }

    fn generate_width(&mut self) -> i32 {
        let widths = [0, 1, 1, 2, 3, 4, 31, self.generate_size() / 4];
        widths[self.rng.random_range(0..widths.len())]
    }

    fn generate_point(&mut self) -> Point {
        let extent = if self.rng.random_ratio(1, 3) { self.extent.min(300) } else { self.extent };
        let mut generate_offset = || self.rng.random_range(-extent..=extent);
        self.origin + Point::new(generate_offset(), generate_offset())
    }
}

/// Compares random strips, and for some seeds the whole screen, with the reference.
fn assert_matches_reference<D: Fn(&mut Canvas), R: Fn(Point) -> bool>(
    generate: impl Fn(&mut Generator) -> (D, R),
) {
    let mut boundary_count = 0;
    for seed in 0..300 {
        let mut rng = Rng::seed_from_u64(seed);
        let origin = Point::new(rng.random_range(0..1280), rng.random_range(0..720));
        let extent = [3, 20, 1300, 50_000, 1 << 27][seed as usize % 5];
        let (x, y) = (rng.random_range(0..1280), rng.random_range(0..720));
        let mut areas =
            vec![Rect::new(0, y, 1280, 1), Rect::new(x, 0, 2, 720), Rect::around(origin, 48, 48)];
        areas.extend((seed % 75 == 2).then_some(SCREEN.area()));
        let (draw, reference) = generate(&mut Generator { rng, extent, origin });
        for area in areas {
            let pixels = render_strip(area, &draw);
            for (&actual, index) in pixels.iter().zip(0..) {
                let pixel = area.top_left() + Point::new(index % area.width, index / area.width);
                assert_eq!(actual, reference(pixel), "seed {seed}, pixel {pixel}");
            }
            boundary_count += usize::from(pixels.contains(&true) && pixels.contains(&false));
        }
    }
    assert!(boundary_count > 80, "only {boundary_count} strips crossed an edge");
}

fn widen(point: Point) -> (i128, i128) {
    (point.x.into(), point.y.into())
}

fn is_on_line(pixel: Point, a: Point, b: Point, width: i32) -> bool {
    let (a, b) = if (a.x, a.y) <= (b.x, b.y) { (a, b) } else { (b, a) };
    let ((x, y), (dx, dy)) = (widen(pixel - a), widen(b - a));
    if width == 1 && a != b {
        // The minor coordinate, rounded to the nearest integer.
        let round = |numerator: i128, denominator: i128| {
            (2 * numerator + denominator).div_euclid(2 * denominator)
        };
        return match dx >= dy.abs() {
            true => (0..=dx).contains(&x) && y == round(x * dy, dx),
            false => {
                let (step, length) = (y * dy.signum(), dy.abs());
                (0..=length).contains(&step) && -x * dy.signum() == round(-y * dx, length)
            }
        };
    }
    // The squared distance to the segment, in half pixels.
    let (width, shift) = (i128::from(width), i128::from(width % 2 == 0));
    let (x, y, length_squared) = (2 * x + shift, 2 * y + shift, dx * dx + dy * dy);
    width > 0
        && match x * dx + y * dy {
            ..=0 => x * x + y * y <= width * width,
            projection if projection >= 2 * length_squared => {
                (x - 2 * dx).pow(2) + (y - 2 * dy).pow(2) <= width * width
            }
            _ => (x * dy - y * dx).pow(2) <= width * width * length_squared,
        }
}

fn is_on_edges(pixel: Point, [a, b, c]: [Point; 3], width: i32) -> bool {
    [(a, b), (b, c), (c, a)].iter().any(|&(start, end)| is_on_line(pixel, start, end, width))
}

fn compute_cross_product(first: Point, second: Point) -> i128 {
    let ((a, b), (c, d)) = (widen(first), widen(second));
    a * d - b * c
}

fn is_in_ellipse(pixel: Point, area: Rect) -> bool {
    let ((x, y), (w, h)) =
        (widen(pixel - area.top_left()), widen((area.width, area.height).into()));
    !area.is_empty()
        && ((2 * x + 1 - w) * h).pow(2) + ((2 * y + 1 - h) * w).pow(2) <= (w * h).pow(2)
}

#[test]
fn lines_match_the_reference() {
    assert_matches_reference(|generator| {
        let (start, end) = (generator.generate_point(), generator.generate_point());
        let width = generator.generate_width();
        let draw = move |canvas: &mut Canvas| canvas.draw_line(start, end, width, Color::WHITE);
        (draw, move |pixel| is_on_line(pixel, start, end, width))
    });
}

#[test]
fn triangle_edges_match_the_reference() {
    assert_matches_reference(|generator| {
        let vertices = [(); 3].map(|()| generator.generate_point());
        let width = generator.generate_width();
        let draw = move |canvas: &mut Canvas| canvas.draw_triangle(vertices, width, Color::WHITE);
        (draw, move |pixel| is_on_edges(pixel, vertices, width))
    });
}

#[test]
fn filled_triangles_match_the_reference() {
    assert_matches_reference(|generator| {
        let vertices @ [a, b, c] = [(); 3].map(|()| generator.generate_point());
        let draw = move |canvas: &mut Canvas| canvas.fill_triangle(vertices, Color::WHITE);
        (draw, move |pixel| {
            let areas =
                [(a, b), (b, c), (c, a)].map(|(p, q)| compute_cross_product(p - pixel, q - pixel));
            areas.iter().all(|&area| area > 0)
                || areas.iter().all(|&area| area < 0)
                || is_on_edges(pixel, vertices, 1)
        })
    });
}

#[test]
fn ellipses_match_the_reference() {
    assert_matches_reference(|generator| {
        let (width, height) = (generator.generate_size(), generator.generate_size());
        // The point of the ellipse at (0.6, 0.8) of its radii is near the strips.
        let center = generator.origin - Point::new(width / 10 * 3, height / 10 * 4);
        let area = Rect::around(center, width, height);
        let draw = move |canvas: &mut Canvas| canvas.fill_ellipse(area, Color::WHITE);
        (draw, move |pixel| is_in_ellipse(pixel, area))
    });
}

#[test]
fn arcs_and_sectors_match_the_reference() {
    assert_matches_reference(|generator| {
        let (radius, width) = (generator.generate_size(), generator.generate_width());
        let width = if generator.rng.random_ratio(1, 3) { i32::MAX } else { width };
        let center = generator.origin - Point::new(radius / 5 * 3, radius / 5 * 4);
        let step = if generator.rng.random() { 45 } else { 1 };
        let [start, sweep] = [(); 2].map(|()| generator.rng.random_range(-450..450) / step * step);
        let draw = move |canvas: &mut Canvas| match width {
            i32::MAX => canvas.fill_sector(center, radius, start, sweep, Color::WHITE),
            _ => canvas.draw_arc(center, radius, start, sweep, width, Color::WHITE),
        };
        let [first, last] = [start.min(start + sweep), start.max(start + sweep)].map(|degrees| {
            let (sine, cosine) = f64::from(degrees).to_radians().sin_cos();
            Point::new((cosine * 32768.0).round() as i32, (sine * 32768.0).round() as i32)
        });
        (draw, move |pixel: Point| {
            let (offset, (x, y)) = (pixel - center, widen(pixel - center));
            let is_in_disc = |radius: i128| radius >= 0 && x * x + y * y <= radius * (radius + 1);
            let is_after_first = compute_cross_product(first, offset) >= 0;
            let is_before_last = compute_cross_product(offset, last) >= 0;
            let is_in_sweep = match sweep.abs() {
                0 => false,
                1..=180 => is_after_first && is_before_last,
                181..360 => is_after_first || is_before_last,
                _ => true,
            };
            let inner_radius = i128::from(radius) - i128::from(width);
            is_in_sweep && is_in_disc(radius.into()) && !is_in_disc(inner_radius)
        })
    });
}

#[test]
fn a_full_screen_ellipse_has_the_right_area() {
    for area in [Rect::new(0, 0, 320, 240), SCREEN.area()] {
        let pixels = render_strip(area, &|canvas| canvas.fill_ellipse(area, Color::WHITE));
        let actual = pixels.iter().filter(|&&is_set| is_set).count() as f64;
        let expected = f64::from(area.width * area.height) * core::f64::consts::FRAC_PI_4;
        assert!((actual / expected - 1.0).abs() < 0.001, "{actual} pixels, expected {expected}");
    }
}

#[test]
fn a_full_sector_is_the_disc() {
    let (area, center) = (Rect::new(0, 0, 90, 90), Point::new(45, 45));
    for radius in -1..44 {
        let sector = |canvas: &mut Canvas| canvas.fill_sector(center, radius, 7, 360, Color::WHITE);
        let disc = |canvas: &mut Canvas| canvas.disc(center, radius, Color::WHITE);
        assert!(render_strip(area, &sector) == render_strip(area, &disc), "radius {radius}");
    }
}

#[test]
fn extreme_arguments_do_not_overflow() {
    let rng = &mut Rng::seed_from_u64(0);
    for _ in 0..2000 {
        let [a, b, c, d, e, f, width] =
            [(); 7].map(|()| [i32::MIN, -1, 0, 1, 2, i32::MAX][rng.random_range(0..6)]);
        let vertices = [(a, b), (c, d), (e, f)].map(Point::from);
        render_strip(Rect::new(0, 0, 4, 4), &|canvas| {
            canvas.draw_triangle(vertices, width, Color::WHITE);
            canvas.fill_triangle(vertices, Color::WHITE);
            canvas.fill_ellipse(Rect::new(a, b, c, d), Color::WHITE);
            canvas.draw_arc(vertices[0], c, d, e, width, Color::WHITE);
        });
    }
}

#[test]
fn a_strip_costs_a_logarithmic_number_of_tests_per_row() {
    let (area, test_count) = (Rect::new(0, 300, 1280, 1), core::cell::Cell::new(0));
    let constraint = |pixel: Point| {
        test_count.set(test_count.get() + 1);
        pixel.x < 777
    };
    let mut pixels = [Color::BLACK; 1280];
    let bounds = Rect::within(1 << 20, Point::zero());
    fill_convex(&mut Strip::new(area, &mut pixels), bounds, &[&constraint], Color::WHITE);
    assert_eq!(pixels.iter().position(|&color| color == Color::BLACK), Some(777));
    assert!(test_count.get() <= 13, "{}", test_count.get());
}

#[test]
fn small_primitives_have_the_expected_pixels() {
    let pixels = render_strip(Rect::new(0, 0, 28, 5), &|canvas| {
        canvas.draw_line(Point::new(0, 0), Point::new(5, 2), 1, Color::WHITE);
        canvas.draw_line(Point::new(1, 4), Point::new(5, 4), 2, Color::WHITE);
        canvas.fill_triangle([(7, 4), (9, 0), (11, 4)].map(Point::from), Color::WHITE);
        canvas.fill_ellipse(Rect::new(13, 0, 8, 5), Color::WHITE);
        canvas.draw_arc(Point::new(22, 4), 4, -90, 90, 1, Color::WHITE);
    });
    let format_row = |row: &[bool]| row.iter().map(|&set| if set { '#' } else { '.' }).collect();
    let expected = [
        "##.......#.....####...###...",
        "..##.....#...########...##..",
        "....##..###..########....##.",
        "######..###..########.....#.",
        "######.#####...####.......#.",
    ];
    assert_eq!(pixels.chunks(28).map(format_row).collect::<Vec<String>>(), expected);
}
