use core::hash::Hash;

use super::calls::Calls;
use super::damage::Grid;
use super::fingerprint::Fingerprint;
use super::strip::Strip;
use crate::graphics::tiles::TilesView;
use crate::{Color, Language, Look, Point, Rect, Screen, Sprite, Tiles};

/// The draw target of a game.
///
/// Draw the whole frame every time, back to front, and erase nothing: the engine computes what
/// changed. Drawing is clipped to the screen.
///
/// The first 96 draw calls of a frame are tracked individually, and later ones by region, which
/// redraws more. Use [`tiles`](Self::tiles) for hundreds of similar objects. Moving a flat colour
/// sends only its edges over a slow bus, while moving a gradient changes every pixel.
///
/// ```
/// use tiltcade::prelude::*;
/// fn draw(canvas: &mut Canvas, ball: Point) {
///     canvas.clear(rgb(0x102040));
///     canvas.fill(Rect::new(0, 60, 128, 4), Color::GREEN);
///     canvas.disc(ball, 3, Color::WHITE);
///     canvas.text("Hello", Point::new(64, 4), Pen::centered(Color::YELLOW));
/// }
/// ```
pub struct Canvas<'a> {
    screen: Screen,
    pub(crate) language: Language,
    pub(crate) pass: Pass<'a>,
}

pub(crate) enum Pass<'a> {
    Scan(&'a mut Calls, Grid),
    Paint(Strip<'a>),
    #[cfg(feature = "inspect")]
    CollectTargets(&'a mut dyn FnMut(super::target::Target)),
}

impl<'a> Canvas<'a> {
    pub(crate) fn new(screen: Screen, pass: Pass<'a>) -> Self {
        Self { screen, language: Language::English, pass }
    }

    /// The screen that is drawn on.
    #[inline(always)]
    pub fn screen(&self) -> Screen {
        crate::board_config::screen(self.screen)
    }

    /// Fills the screen.
    pub fn clear(&mut self, color: Color) {
        self.fill(self.screen().area(), color);
    }

    /// Fills a rectangle.
    pub fn fill(&mut self, area: Rect, color: Color) {
        self.rounded(area, 0, color);
    }

    /// Fills a rectangle with round corners.
    pub fn rounded(&mut self, area: Rect, radius: i32, color: Color) {
        if let Some(mut strip) = self.begin_call(area, &(0_u8, radius, color)) {
            strip.fill_rounded(area, radius, color);
        }
    }

    /// Fills a circle of diameter `2 * radius + 1` around `center`. For a `radius` above 8,191, use
    /// [`fill_ellipse`](Self::fill_ellipse).
    pub fn disc(&mut self, center: Point, radius: i32, color: Color) {
        self.rounded(Rect::around(center, 2 * radius + 1, 2 * radius + 1), radius + 1, color);
    }

    /// Draws a sprite with its top left corner at `at`.
    pub fn sprite(&mut self, sprite: Sprite, at: Point) {
        if let Some(mut strip) = self.begin_call(sprite.bounds(at), &(1_u8, sprite)) {
            strip.draw_sprite(sprite, at);
        }
    }

    /// Draws a sprite centred on `center`.
    pub fn sprite_around(&mut self, sprite: Sprite, center: Point) {
        self.sprite(sprite, Rect::around(center, sprite.width(), sprite.height()).top_left());
    }

    /// Fills `area` with vertical bands, from left to right, in one call. Each of `bands` is a
    /// relative width and a colour.
    pub fn bands(&mut self, area: Rect, bands: &[(u8, Color)]) {
        let Some(mut strip) = self.begin_call(area, &(2_u8, bands)) else { return };
        let total = bands.iter().map(|&(share, _)| i32::from(share)).sum::<i32>().max(1);
        let (mut left, mut shares) = (0, 0);
        for &(share, color) in bands {
            shares += i32::from(share);
            let right = area.width * shares / total;
            strip.fill(Rect { x: area.x + left, width: right - left, ..area }, color);
            left = right;
        }
    }

    /// Draws a tile map with cell (0, 0) at `first`. Tile `n` is drawn as `looks[n]`.
    ///
    /// ```
    /// use tiltcade::prelude::*;
    /// fn draw_walls(canvas: &mut Canvas, walls: &Tiles<8>) {
    ///     canvas.tiles(walls, Rect::new(0, 0, 16, 16), &[Look::Empty, Look::square(16, Color::BLUE)]);
    /// }
    /// ```
    pub fn tiles<const WORDS: usize>(&mut self, tiles: &Tiles<WORDS>, first: Rect, looks: &[Look]) {
        self.draw_tiles(tiles.view(), first, looks);
    }

    fn draw_tiles(&mut self, tiles: TilesView, first: Rect, looks: &[Look]) {
        let layout =
            Grid { origin: first.top_left(), cell_width: first.width, cell_height: first.height };
        let bounds = layout.pixel_bounds(Rect::new(0, 0, tiles.shape.columns, tiles.shape.rows));
        if let Some(mut strip) = self.begin_call(bounds, &(3_u8, tiles.shape, looks)) {
            strip.draw_tiles(tiles, layout, looks);
        }
        let visible = bounds.intersection(self.screen().area());
        if let Pass::Scan(calls, grid) = &mut self.pass
            && !visible.is_empty()
        {
            calls.add_tiles(*grid, visible, tiles, layout);
        }
    }

    /// Declares a grid of touch targets, so that the simulator's arrow keys can step between them.
    /// It draws nothing.
    pub fn touch_points(&mut self, first: Point, pitch: i32, columns: i32, rows: i32) {
        #[cfg(feature = "inspect")]
        if let Pass::CollectTargets(visit) = &mut self.pass {
            visit(super::target::Target::Grid { first, pitch, columns, rows });
        }
        #[cfg(not(feature = "inspect"))]
        let _ = (first, pitch, columns, rows);
    }

    /// Whether drawing in `area` has an effect in this pass.
    pub(crate) fn is_area_visible(&self, area: Rect) -> bool {
        match &self.pass {
            Pass::Paint(strip) => strip.clip.overlaps(area),
            _ => true,
        }
    }

    /// Records one draw call, whose pixels must depend only on `bounds` and `identity`. Returns the
    /// strip clipped to `bounds`, if this is a paint pass and the strip overlaps them.
    #[inline]
    pub(super) fn begin_call(&mut self, bounds: Rect, identity: &impl Hash) -> Option<Strip<'_>> {
        if matches!(self.pass, Pass::Scan(..)) {
            let mut fingerprint = Fingerprint::default();
            identity.hash(&mut fingerprint);
            self.record_call(bounds, fingerprint);
        }
        match &mut self.pass {
            Pass::Paint(strip) => strip.clipped_to(bounds),
            _ => None,
        }
    }

    pub(super) fn record_call(&mut self, bounds: Rect, mut fingerprint: Fingerprint) {
        let visible = bounds.intersection(self.screen().area());
        if let Pass::Scan(calls, grid) = &mut self.pass
            && !visible.is_empty()
        {
            bounds.hash(&mut fingerprint);
            calls.add(*grid, visible, fingerprint);
        }
    }
}
