//! The window's frame buffer. Each frame is a list of shapes. Only the areas where that list
//! changed, or where the panel was written, are repainted.

mod damage;
mod panel;
mod raster;
mod shape;
mod text;

use std::collections::HashSet;

use tiltcade::{Color, Rect};

use crate::layout::Layout;
use damage::Damage;
use panel::paint_panel;
pub use raster::Rgba;
use raster::{Pixel, Raster};
pub use shape::{DisplayList, Shape};
pub use text::{Align, Font};

pub struct FrameBuffer {
    layout: Layout,
    pixels: Vec<Pixel>,
    shapes: Vec<Shape>,
    damage: Damage,
    /// Separate from `damage`, so that a write at the panel's edge does not repaint the board
    /// around it.
    panel_damage: Damage,
}

impl FrameBuffer {
    pub fn new(layout: Layout) -> Self {
        let pixels = vec![Pixel::default(); (layout.size.x * layout.size.y) as usize];
        let bounds = Rect::new(0, 0, layout.size.x, layout.size.y);
        let mut damage = Damage::new(bounds);
        damage.add(bounds);
        let panel_damage = Damage::new(layout.panel.intersection(bounds));
        Self { layout, pixels, shapes: Vec::new(), damage, panel_damage }
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The pixels, row by row.
    pub fn bytes_mut(&mut self) -> &mut [u8] {
        self.pixels.as_flattened_mut()
    }

    /// Marks `area` of the panel for repainting.
    pub fn invalidate_panel_area(&mut self, area: Rect) {
        self.panel_damage.add(self.layout.map_panel_area(area));
    }

    /// Whether any area is marked for repainting.
    pub fn has_damage(&self) -> bool {
        !self.damage.is_empty() || !self.panel_damage.is_empty()
    }

    /// Renders `shapes` and the `panel` pixels, and returns the areas that were repainted.
    pub fn update(&mut self, shapes: Vec<Shape>, panel: &[Color]) -> Vec<Rect> {
        if shapes != self.shapes {
            let common_count =
                self.shapes.iter().zip(&shapes).take_while(|(old, new)| old == new).count();
            let [old, new] = [&self.shapes, &shapes]
                .map(|list| list[common_count..].iter().collect::<HashSet<_>>());
            old.symmetric_difference(&new).for_each(|shape| self.damage.add(shape.area()));
        }
        let areas = [self.damage.take(), self.panel_damage.take()].concat();
        for &clip in &areas {
            let first_visible = shapes.iter().rposition(|shape| shape.occludes(clip)).unwrap_or(0);
            for shape in shapes[first_visible..].iter().filter(|shape| shape.area().overlaps(clip))
            {
                let clip = clip.intersection(shape.area());
                let mut raster =
                    Raster { pixels: &mut self.pixels, stride: self.layout.size.x, clip };
                match shape {
                    Shape::Panel(_) => paint_panel(&mut raster, &self.layout, panel),
                    Shape::RoundedRect(rounded_rect) => rounded_rect.paint(&mut raster),
                    Shape::Text(text) => text.paint(&mut raster, self.layout.unit),
                }
            }
        }
        self.shapes = shapes;
        areas
    }
}
