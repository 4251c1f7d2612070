//! Forwards a whole pass of [`Scene::draw`] to a scene in a dynamic library.

use super::Scene;
pub use super::calls::Calls;
use super::canvas::{Canvas, Pass};
use super::damage::Damage;
use super::strip::Strip;
use crate::{Color, Rect, Screen};

/// The output of one pass.
pub enum DrawPass<'a> {
    /// The argument of [`scan_scene`].
    Scan(&'a mut Calls),
    /// The arguments of [`paint_scene`].
    Paint(Rect, &'a mut [Color]),
}

/// Returns the output of `canvas`, or `None` if it only collects targets.
pub fn get_draw_pass<'a>(canvas: &'a mut Canvas<'_>) -> Option<DrawPass<'a>> {
    match &mut canvas.pass {
        Pass::Scan(calls, _) => Some(DrawPass::Scan(calls)),
        Pass::Paint(strip) => Some(DrawPass::Paint(strip.area, strip.pixels)),
        _ => None,
    }
}

/// Appends the draw calls of `scene` to `calls`.
pub fn scan_scene(scene: &dyn Scene, screen: Screen, calls: &mut Calls) {
    scene.draw(&mut Canvas::new(screen, Pass::Scan(calls, Damage::new(screen).grid)));
}

/// Paints `area` of `scene` over `pixels`, without its picture fix.
pub fn paint_scene(scene: &dyn Scene, screen: Screen, area: Rect, pixels: &mut [Color]) {
    scene.draw(&mut Canvas::new(screen, Pass::Paint(Strip::new(area, pixels))));
}
