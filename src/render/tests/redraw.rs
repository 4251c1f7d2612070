//! The renderer's invariant: after every frame, the panel equals a full redraw.

use std::vec::Vec;

use embedded_graphics::image::{Image, ImageRaw};
use embedded_graphics::mono_font::{MonoTextStyle, ascii::FONT_6X10};
use embedded_graphics::prelude::{AngleUnit, Drawable, Primitive};
use embedded_graphics::primitives::{Arc, Line, PrimitiveStyle, Sector, Triangle};
use embedded_graphics::text::Text as MonoText;
use proptest::collection::vec;
use proptest::prelude::{Strategy, any, prop_assert, prop_oneof};
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::test_panel::TestPanel;
use crate::prelude::*;
use crate::render::{PictureFix, Renderer, Scene, paint_all};

const GEAR: Sprite = sprite!("assets/console/settings.png", frames = 2);
const KIND_COUNT: u8 = 19;
const TILES_KIND: u8 = 6;

#[derive(Clone, Debug)]
struct DrawItem {
    /// Selects the `Canvas` method, in `0..KIND_COUNT`.
    kind: u8,
    area: Rect,
    color: Color,
    /// A radius, width, angle or frame index, depending on `kind`.
    detail: i32,
    tiles: Tiles<40>,
}

#[derive(Clone, Default)]
struct ItemScene {
    items: Vec<DrawItem>,
    fix: PictureFix,
}

impl Scene for ItemScene {
    fn draw(&self, canvas: &mut Canvas) {
        for &DrawItem { kind, area, color, detail, ref tiles } in &self.items {
            let (at, end) = (area.top_left(), Point::new(area.right(), area.bottom()));
            let sprite = GEAR.frame(detail as u32).scaled(detail % 4);
            match kind {
                0 => canvas.fill(area, color),
                1 => canvas.rounded(area, detail, color),
                2 => canvas
                    .sprite(if detail > 9 { sprite.tinted(color).mirrored() } else { sprite }, at),
                3 => {
                    canvas.bands(area, &[(1, color), (detail as u8, Color::RED), (2, Color::BLUE)])
                }
                4 => canvas.text(
                    text!["Hi\n", detail as u32],
                    at,
                    Pen::centered(color).shadowed(Color::RED),
                ),
                5 => canvas.label(text!["gy ", detail as u32], area, Pen::right(color).scaled(3)),
                TILES_KIND => {
                    let looks = [Look::Empty, Look::square(detail, color), Look::Sprite(sprite)];
                    canvas.tiles(
                        tiles,
                        Rect::new(at.x, at.y, area.width / 6, area.height / 6),
                        &looks,
                    );
                }
                7 => canvas.shape(
                    &Triangle::new(at, end, area.center() + Point::new(detail, 0))
                        .into_styled(PrimitiveStyle::with_fill(color)),
                ),
                8 => Line::new(at, end)
                    .into_styled(PrimitiveStyle::with_stroke(color, 1))
                    .draw(canvas)
                    .unwrap(),
                9 => canvas.draw_line(at, end, detail, color),
                10 => canvas.draw_triangle([at, end, Point::new(at.x, end.y)], detail, color),
                11 => canvas.fill_triangle([at, end, at + Point::new(detail, 0)], color),
                12 => canvas.fill_ellipse(area, color),
                13 => canvas.draw_arc(at, area.width, area.height * 9, detail * 20, 3, color),
                14 => canvas.shape(
                    &Arc::new(at, 30, (detail as f32 * 20.0).deg(), 100.0.deg())
                        .into_styled(PrimitiveStyle::with_stroke(color, 3)),
                ),
                15 => canvas.shape(
                    &Sector::new(at, 30, 10.0.deg(), (detail as f32 * 20.0).deg())
                        .into_styled(PrimitiveStyle::with_fill(color)),
                ),
                16 => {
                    canvas.shape(&Image::new(&ImageRaw::<Color>::new(&[detail as u8; 48], 6), at))
                }
                17 => canvas.shape(&MonoText::new(
                    ["ab", "cd"][detail as usize % 2],
                    at,
                    MonoTextStyle::new(&FONT_6X10, color),
                )),
                _ => {
                    _ = MonoText::new("ab", at, MonoTextStyle::new(&FONT_6X10, color)).draw(canvas)
                }
            }
        }
    }

    fn picture_fix(&self) -> PictureFix {
        self.fix
    }
}

/// A change to a scene between two frames.
#[derive(Clone, Debug)]
enum Edit {
    SetFix(PictureFix),
    Insert(Index, DrawItem),
    Duplicate(Index, Index),
    Remove(Index),
    Swap(Index, Index),
    SetColor(Index, Color),
    SetDetail(Index, i32),
    Move(Index, i32, i32),
    /// Sets a cell of every tile map.
    SetTile(Point, u8),
}

impl ItemScene {
    fn apply_edit(&mut self, edit: Edit) {
        let (count, items) = (self.items.len(), &mut self.items);
        match edit {
            Edit::SetFix(fix) => self.fix = fix,
            Edit::Insert(index, item) => items.insert(index.index(count + 1), item),
            _ if count == 0 => {}
            Edit::Duplicate(source, target) => {
                items.insert(target.index(count), source.get(items).clone())
            }
            Edit::Remove(index) => _ = items.remove(index.index(count)),
            Edit::Swap(first, second) => items.swap(first.index(count), second.index(count)),
            Edit::SetColor(index, color) => index.get_mut(items).color = color,
            Edit::SetDetail(index, detail) => index.get_mut(items).detail = detail,
            Edit::Move(index, right, down) => {
                let item = index.get_mut(items);
                item.area = item.area.moved(right, down);
            }
            Edit::SetTile(cell, tile) => {
                items.iter_mut().for_each(|item| item.tiles.set(cell, tile))
            }
        }
    }
}

fn generate_color() -> impl Strategy<Value = Color> {
    (0..1_u32 << 24).prop_map(rgb)
}

/// Generates items that may be empty, or partly or entirely outside `screen`.
fn generate_item(screen: Screen) -> impl Strategy<Value = DrawItem> {
    let area = (-40..screen.width + 9, -40..screen.height + 9, -2..70, -2..70)
        .prop_map(|(x, y, width, height)| Rect::new(x, y, width, height));
    let tiles = (0..24, 0..13, select(&[3, 12]))
        .prop_map(|(columns, rows, kinds)| Tiles::new(columns, rows, kinds));
    (0..KIND_COUNT, area, generate_color(), 0..20, tiles).prop_map(
        |(kind, area, color, detail, tiles)| DrawItem { kind, area, color, detail, tiles },
    )
}

fn generate_edit(screen: Screen) -> impl Strategy<Value = Edit> {
    let index = any::<Index>;
    prop_oneof![
        1 => (0..4_u8, 0..4_u8)
            .prop_map(|(mirror, colors)| Edit::SetFix(PictureFix { mirror, colors })),
        3 => (index(), generate_item(screen)).prop_map(|(index, item)| Edit::Insert(index, item)),
        2 => (index(), index()).prop_map(|(source, target)| Edit::Duplicate(source, target)),
        4 => index().prop_map(Edit::Remove),
        4 => (index(), index()).prop_map(|(first, second)| Edit::Swap(first, second)),
        3 => (index(), generate_color()).prop_map(|(index, color)| Edit::SetColor(index, color)),
        3 => (index(), 0..20).prop_map(|(index, detail)| Edit::SetDetail(index, detail)),
        8 => (index(), -3..4, -3..4).prop_map(|(index, x, y)| Edit::Move(index, x, y)),
        12 => (0..24, 0..13, 0..4_u8).prop_map(|(x, y, tile)| Edit::SetTile(Point::new(x, y), tile)),
    ]
}

/// Checks `case_count` random animations without the previous scene, and as many with it.
#[track_caller]
fn check_animations(screen: Screen, item_count: usize, case_count: u32) {
    for has_previous_scene in [false, true] {
        let seed =
            screen.width as u64 * 1000 + item_count as u64 * 2 + u64::from(has_previous_scene);
        let mut runner = TestRunner::new(Config {
            cases: case_count,
            rng_seed: RngSeed::Fixed(seed),
            failure_persistence: None,
            max_shrink_iters: 500,
            ..Config::default()
        });
        let animation =
            (vec(generate_item(screen), item_count), vec(vec(generate_edit(screen), 0..5), 30..50));
        let result = runner.run(&animation, |(items, frames)| {
            let mut scene = ItemScene { items, fix: PictureFix::default() };
            let (mut renderer, mut previous) = (Renderer::new(screen), ItemScene::default());
            let (mut panel, mut expected) = (TestPanel::new(screen), TestPanel::new(screen));
            for (frame_index, edits) in frames.into_iter().enumerate() {
                edits.into_iter().for_each(|edit| scene.apply_edit(edit));
                renderer.present(&scene, has_previous_scene.then_some(&previous), &mut panel);
                paint_all(&scene, screen, &mut expected.pixels);
                prop_assert!(panel.pixels == expected.pixels, "frame {} differs", frame_index);
                previous = scene.clone();
            }
            Ok(())
        });
        if let Err(error) = result {
            panic!("{screen:?}, has_previous_scene = {has_previous_scene}: {error}");
        }
    }
}

#[test]
fn after_every_frame_the_panel_equals_a_full_redraw() {
    // The last two counts exceed the 96 draw calls that are tracked individually.
    for item_count in [1, 8, 110, 300] {
        for screen in [Screen::mono(128, 64), Screen::color(240, 320), Screen::color(331, 97)] {
            check_animations(screen, item_count, 2);
        }
    }
    check_animations(Screen::color(1280, 720), 300, 1);
}
