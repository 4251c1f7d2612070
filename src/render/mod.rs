//! Incremental rendering: sends a panel only the changed areas, without a framebuffer.
//!
//! A first pass through [`Scene::draw`] records each draw call's bounds and fingerprint. The bounds
//! of calls that differ from the previous frame's are the damage. The scene is then drawn again for
//! each strip of the damage. On a slow bus the previous scene is drawn too, and only the pixels
//! that differ are sent.

mod calls;
mod canvas;
mod damage;
mod difference;
mod draw_target;
mod drawable;
mod fingerprint;
mod picture_fix;
mod primitives;
#[cfg(feature = "inspect")]
pub(crate) mod remote;
mod strip;
#[cfg(feature = "inspect")]
mod target;
#[cfg(test)]
mod tests;
mod text;

pub use canvas::Canvas;
pub(crate) use canvas::Pass;
pub use drawable::HashDrawable;
pub use picture_fix::PictureFix;
#[cfg(feature = "inspect")]
pub use target::Target;

use embedded_graphics::pixelcolor::RgbColor;

use crate::board::{Panel, Patch};
use crate::{Color, Rect, Screen, board_config};
use calls::Calls;
use damage::Damage;
use strip::Strip;

const STRIP_PIXELS: usize = 1536;

/// The source of a frame. Pixels that it does not draw are black.
pub trait Scene {
    /// Draws the frame. It is called many times per frame, and must draw the same each time.
    fn draw(&self, canvas: &mut Canvas<'_>);

    /// The correction that is applied to the pixels before they are sent.
    fn picture_fix(&self) -> PictureFix {
        PictureFix::default()
    }
}

/// Stores the previous frame's draw calls, to compute the next frame's damage.
#[derive(Clone)]
pub struct Renderer {
    screen: Screen,
    calls: Calls,
    /// The correction of the frame on the panel, or `None` if the panel's contents are unknown.
    shown_fix: Option<PictureFix>,
}

impl Renderer {
    /// The RAM that rendering uses, in bytes: this value, and its buffers on the stack.
    pub const RAM: usize = {
        let (scan_bytes, paint_bytes) = (size_of::<Calls>(), STRIP_PIXELS * size_of::<Color>());
        size_of::<Self>()
            + size_of::<Damage>()
            + if scan_bytes > paint_bytes { scan_bytes } else { paint_bytes }
    };

    /// Creates a renderer whose first frame is a full redraw.
    // If inlined, the temporary copy would stay in the main loop's stack frame.
    #[inline(never)]
    pub const fn new(screen: Screen) -> Self {
        Self { screen, calls: Calls::EMPTY, shown_fix: None }
    }

    /// Forces a full redraw in the next frame, for when the panel's contents are unknown.
    pub fn forget(&mut self) {
        self.shown_fix = None;
    }

    /// Updates `panel` to show `scene`, and returns whether any pixel may have changed.
    ///
    /// `shown` is a copy of the scene as it was last presented. It doubles the drawing time and
    /// saves most of the bus traffic, which is a net gain on SPI.
    pub fn present(
        &mut self,
        scene: &dyn Scene,
        shown: Option<&dyn Scene>,
        panel: &mut dyn Panel,
    ) -> bool {
        let fix = scene.picture_fix();
        let is_known = self.shown_fix.replace(fix) == Some(fix);
        let mut damage = Damage::new(board_config::screen(self.screen));
        self.find_damage(scene, &mut damage);
        if !is_known {
            damage.add(board_config::screen(self.screen).area());
        }
        let is_damaged = !damage.is_empty();
        if is_damaged {
            self.repaint(&mut damage, scene, shown.filter(|_| is_known), panel);
            panel.finish();
        }
        is_damaged
    }

    // Not inlined, so that `calls` and the strip buffer of `repaint` are not on the stack together.
    #[inline(never)]
    fn find_damage(&mut self, scene: &dyn Scene, damage: &mut Damage) {
        let mut calls = Calls::EMPTY;
        scene.draw(&mut Canvas::new(
            board_config::screen(self.screen),
            Pass::Scan(&mut calls, damage.grid),
        ));
        calls.compare(&self.calls, damage);
        self.calls = calls;
    }

    #[inline(never)]
    fn repaint(
        &self,
        damage: &mut Damage,
        scene: &dyn Scene,
        shown: Option<&dyn Scene>,
        panel: &mut dyn Panel,
    ) {
        let mut buffer = [Color::BLACK; STRIP_PIXELS];
        let capacity = if shown.is_some() { STRIP_PIXELS / 2 } else { STRIP_PIXELS };
        let (pixels, old_pixels) = buffer.split_at_mut(capacity);
        while let Some(area) = damage.take_strip(capacity as i32) {
            let patch = paint_strip(scene, board_config::screen(self.screen), area, pixels);
            match shown {
                Some(shown) => difference::send_changes(
                    patch,
                    paint_strip(shown, board_config::screen(self.screen), area, old_pixels),
                    panel,
                ),
                None => panel.write(patch),
            }
        }
    }
}

/// Draws the whole frame into `pixels`, in row-major order. The panel equals this after every
/// frame.
pub fn paint_all(scene: &dyn Scene, screen: Screen, pixels: &mut [Color]) {
    paint_strip(scene, screen, screen.area(), pixels);
}

/// Returns the visible bounds and the fingerprint of each of the first 96 draw calls of `scene`.
#[cfg(feature = "inspect")]
pub fn list_calls(scene: &dyn Scene, screen: Screen) -> impl Iterator<Item = (Rect, u64)> + use<> {
    let mut calls = Calls::EMPTY;
    scene.draw(&mut Canvas::new(screen, Pass::Scan(&mut calls, Damage::new(screen).grid)));
    calls.into_listed()
}

/// Sends the whole frame in row segments, which is slow but uses little stack, for the panic
/// handler.
pub fn send_all(scene: &dyn Scene, screen: Screen, panel: &mut dyn Panel) {
    const WIDTH: i32 = 128;
    let (screen, mut pixels) = (board_config::screen(screen), [Color::BLACK; WIDTH as usize]);
    for y in 0..screen.height {
        for x in (0..screen.width).step_by(WIDTH as usize) {
            panel.write(paint_strip(
                scene,
                screen,
                Rect::new(x, y, WIDTH.min(screen.width - x), 1),
                &mut pixels,
            ));
        }
    }
    panel.finish();
}

fn paint_strip<'a>(
    scene: &dyn Scene,
    screen: Screen,
    area: Rect,
    pixels: &'a mut [Color],
) -> Patch<'a> {
    let pixels = &mut pixels[..(area.width * area.height) as usize];
    pixels.fill(Color::BLACK);
    scene.draw(&mut Canvas::new(screen, Pass::Paint(Strip::new(area, pixels))));
    let area = scene.picture_fix().apply(screen, area, pixels);
    Patch { area, pixels, stride: area.width as usize }
}
