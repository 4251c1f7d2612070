mod redraw;
mod test_panel;

use std::vec;
use std::vec::Vec;

use embedded_graphics::image::{Image, ImageRaw};
use embedded_graphics::mono_font::{MonoTextStyleBuilder, ascii::FONT_10X20};
use embedded_graphics::prelude::{AngleUnit, Primitive};
use embedded_graphics::primitives::{Arc, Ellipse, Line, PrimitiveStyle, Sector, Triangle};
use embedded_graphics::text::Text as MonoText;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus as Rng;

use super::*;
use crate::prelude::*;
use test_panel::TestPanel;

const GEAR: Sprite = sprite!("assets/console/settings.png", frames = 2);

struct ClosureScene<F>(F);

impl<F: Fn(&mut Canvas)> Scene for ClosureScene<F> {
    fn draw(&self, canvas: &mut Canvas) {
        self.0(canvas);
    }
}

#[test]
fn a_static_scene_sends_nothing_and_a_moving_block_only_its_edges() {
    let screen = Screen::color(320, 240);
    let block = |x| {
        ClosureScene(move |canvas: &mut Canvas| {
            canvas.fill(Rect::new(x, 20, 50, 100), Color::GREEN)
        })
    };
    let (mut renderer, mut panel) = (Renderer::new(screen), TestPanel::new(screen));
    renderer.present(&block(100), None, &mut panel);
    panel.pixels_sent = 0;
    assert!(!renderer.present(&block(100), None, &mut panel));
    assert!(renderer.present(&block(98), Some(&block(100)), &mut panel));
    assert_eq!(panel.pixels_sent, 2 * 2 * 100);
}

#[test]
#[cfg(feature = "games")]
fn rendering_flappy_fits_in_8_kb_with_its_copy_of_the_scene() {
    let copy = size_of::<crate::console::Console<crate::games::Flappy>>();
    // Firmware has no log buffer.
    #[cfg(feature = "inspect")]
    let copy =
        copy - size_of_val(&Round::for_test::<crate::games::Flappy>(Screen::mono(1, 1), 0).log);
    assert!(Renderer::RAM + copy <= 8 * 1024, "{} + {copy}", Renderer::RAM);
}

fn assert_picture(fix: PictureFix, draw: fn(&mut Canvas), expected: &[&str]) {
    let screen = Screen::mono(expected[0].len() as i32, expected.len() as i32);
    let mut panel = TestPanel::new(screen);
    paint_all(&ClosureScene(draw), screen, &mut panel.pixels);
    fix.apply(screen, screen.area(), &mut panel.pixels);
    let character = |&color| {
        [(Color::BLACK, '.'), (Color::RED, 'R'), (Color::BLUE, 'B')]
            .iter()
            .find(|known| known.0 == color)
            .map_or('#', |known| known.1)
    };
    let rows: Vec<std::string::String> = panel
        .pixels
        .chunks(screen.width as usize)
        .map(|row| row.iter().map(character).collect())
        .collect();
    assert_eq!(rows, expected);
}

#[test]
#[rustfmt::skip]
fn a_disc_and_a_number_have_the_expected_pixels() {
    let draw = |canvas: &mut Canvas| {
        canvas.disc(Point::new(3, 3), 3, Color::RED);
        canvas.text(Text::Number(0, 1), Point::new(8, 0), Pen::left(Color::WHITE));
    };
    assert_picture(PictureFix::default(), draw, &[
        "..RRR....###.",
        ".RRRRR..#...#",
        "RRRRRRR.#...#",
        "RRRRRRR.#...#",
        "RRRRRRR.#...#",
        ".RRRRR..#...#",
        "..RRR....###.",
    ]);
}

#[test]
fn picture_fixes_mirror_and_recolour() {
    let corner = |canvas: &mut Canvas| canvas.fill(Rect::new(0, 0, 1, 1), Color::RED);
    assert_picture(PictureFix { mirror: 1, colors: 0 }, corner, &["..R", "..."]);
    assert_picture(PictureFix { mirror: 2, colors: 1 }, corner, &["...", "B.."]);
    assert_picture(PictureFix { mirror: 3, colors: 0 }, corner, &["...", "..R"]);
    assert_picture(PictureFix { mirror: 0, colors: 2 }, corner, &["###", "###"]);
}

/// The pixels that `draw` paints on a 320x240 screen.
fn render_pixels(draw: impl Fn(&mut Canvas)) -> Vec<Color> {
    let mut pixels = vec![Color::BLACK; 320 * 240];
    paint_all(&ClosureScene(draw), Screen::color(320, 240), &mut pixels);
    pixels
}

fn assert_draws_as_one_call<S: HashDrawable<Marker>, Marker>(shape: &S) {
    let name = core::any::type_name::<S>();
    let expected = render_pixels(|canvas| _ = shape.draw(canvas));
    assert!(expected.contains(&Color::WHITE), "{name}");
    assert!(render_pixels(|canvas| canvas.shape(shape)) == expected, "{name}");

    let (screen, mut calls) = (Screen::color(320, 240), Calls::EMPTY);
    Canvas::new(screen, Pass::Scan(&mut calls, Damage::new(screen).grid)).shape(shape);
    assert_eq!(calls.into_listed().count(), 1, "{name}");
}

#[test]
fn arcs_sectors_images_and_text_are_one_call_each() {
    let (at, stroke) = (Point::new(40, 30), PrimitiveStyle::with_stroke(Color::WHITE, 5));
    assert_draws_as_one_call(&Arc::new(at, 90, 20.0.deg(), 250.0.deg()).into_styled(stroke));
    assert_draws_as_one_call(&Sector::new(at, 90, 20.0.deg(), 250.0.deg()).into_styled(stroke));
    assert_draws_as_one_call(&Image::new(&ImageRaw::<Color>::new(&[0xFF; 48], 6), at));
    let style = MonoTextStyleBuilder::new().font(&FONT_10X20).text_color(Color::WHITE);
    for style in [style.build(), style.underline().build()] {
        assert_draws_as_one_call(&MonoText::new("Two\njumpy lines", at, style));
    }
}

/// This overflows in embedded-graphics, and panics unless its overflow checks are off.
#[test]
fn a_large_stroked_triangle_draws_through_shape() {
    let [a, b, c] = [(20, 220), (160, 20), (300, 220)].map(Point::from);
    let triangle = Triangle::new(a, b, c).into_styled(PrimitiveStyle::with_stroke(Color::WHITE, 2));
    assert_draws_as_one_call(&triangle);
    let pixels = render_pixels(|canvas| canvas.shape(&triangle));
    let get_pixel = |at: Point| pixels[(at.y * 320 + at.x) as usize];
    assert_eq!([(a + b) / 2, (b + c) / 2, (c + a) / 2].map(get_pixel), [Color::WHITE; 3]);
    assert_eq!(get_pixel((a + b + c) / 3), Color::BLACK);
}

/// Generic code of embedded-graphics is compiled in its caller's crate, which has overflow checks.
#[test]
fn screen_sized_shapes_do_not_panic_through_shape() {
    let rng = &mut Rng::seed_from_u64(0);
    for _ in 0..20 {
        let [a, b, c] =
            [(); 3].map(|()| Point::new(rng.random_range(0..1280), rng.random_range(0..720)));
        let stroke = PrimitiveStyle::with_stroke(Color::WHITE, rng.random_range(1..30));
        let size = (b.x as u32, b.y as u32).into();
        let pixels = render_pixels(|canvas| {
            canvas.clear(Color::BLUE);
            canvas.shape(&Triangle::new(a, b, c).into_styled(stroke));
            canvas.shape(&Line::new(a / 4, c).into_styled(stroke));
            canvas.shape(&Ellipse::new(a / 8, size).into_styled(stroke));
            canvas.shape(&Sector::new(a / 8, 720, 9.0.deg(), 300.0.deg()).into_styled(stroke));
        });
        assert!(pixels.contains(&Color::BLUE));
    }
}

#[test]
fn print_draws_all_of_a_long_argument() {
    let (at, pen) = (Point::new(318, 4), Pen::right(Color::WHITE).scaled(1));
    let expected = render_pixels(|canvas| canvas.text("end 42", at, pen));
    assert!(expected.contains(&Color::WHITE));
    for length in [126, 20_000] {
        let argument = " ".repeat(length) + "end";
        let actual =
            render_pixels(|canvas| canvas.print(format_args!("{argument} {}", 42), at, pen));
        assert!(actual == expected, "{length} spaces");
    }
}

#[test]
fn every_line_of_a_long_text_is_drawn_and_aligned() {
    let lines: Vec<_> = (0..60).map(|index| "ab".repeat(index % 7)).collect();
    let (top, pen) = (-40 * Text::LINE_HEIGHT, Pen::centered(Color::WHITE).scaled(1));
    let expected = render_pixels(|canvas| {
        for (line, index) in lines.iter().zip(0..) {
            canvas.text(line.as_str(), Point::new(160, top + index * Text::LINE_HEIGHT), pen);
        }
    });
    assert!(expected.contains(&Color::WHITE));
    let text = lines.join("\n");
    assert!(render_pixels(|canvas| canvas.text(&*text, Point::new(160, top), pen)) == expected);
}

#[test]
fn scales_saturate() {
    for (scale, expected) in [(i32::MIN, 1), (0, 1), (255, 255), (256, 255), (i32::MAX, 255)] {
        assert_eq!(Pen::left(Color::WHITE).scaled(scale).scale, expected);
        assert_eq!(GEAR.scaled(scale).width(), GEAR.width() * i32::from(expected));
    }
}

#[test]
#[should_panic(expected = "tile 4 does not fit a 2-bit cell")]
fn a_tile_too_large_for_its_cell_is_an_overflow() {
    Tiles::<1>::new(2, 2, 4).set(Point::zero(), 4);
}
