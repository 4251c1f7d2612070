//! Builds the window's display list.

mod bars;
mod board;
mod context;
mod dialogs;
mod inspector;
mod theme;

use tiltcade::Rect;

use crate::controls::POINTER_DEAD_ZONE;
use crate::input::FULL_DEFLECTION;
use crate::layout::Layout;
use crate::message::Message;
use crate::paint::{DisplayList, Rgba, Shape};
use crate::run_control::RunControl;
use crate::simulator::Simulator;
use context::View;
use theme::{BACKGROUND, BLACK, SENT_PIXELS, WHITE};

/// Updates the frame buffer of `simulator`, and returns the areas that changed.
pub fn repaint(simulator: &mut Simulator, run: &dyn RunControl) -> Vec<Rect> {
    let shapes = draw(simulator, run);
    simulator.frame_buffer.update(shapes, run.session().pixels())
}

/// Returns the shapes of the whole window, back to front.
pub fn draw(simulator: &Simulator, run: &dyn RunControl) -> Vec<Shape> {
    let layout = simulator.frame_buffer.layout();
    let list = DisplayList { unit: layout.unit, shapes: Vec::with_capacity(256) };
    let mut view =
        View { list, layout, simulator, is_automated: run.is_automated(), session: run.session() };
    view.list.draw_in_pixels(|list, _| {
        list.fill_rect(Rect::new(0, 0, layout.size.x, layout.size.y), BACKGROUND)
    });
    view.draw_board();
    view.list.shapes.push(Shape::Panel(layout.panel));
    view.draw_top_bar();
    view.draw_status_bar();
    view.draw_panel_overlays();
    if simulator.has_inspector {
        view.draw_inspector();
    }
    view.draw_dialogs();
    view.list.shapes
}

/// Returns the shapes of a window that shows only `message`.
pub fn draw_message_only(message: &Message, layout: &Layout) -> Vec<Shape> {
    let mut list = DisplayList { unit: layout.unit, shapes: Vec::new() };
    list.draw_in_pixels(|list, _| {
        list.fill_rect(Rect::new(0, 0, layout.size.x, layout.size.y), BACKGROUND)
    });
    list.draw_message(layout.main_area.inset(12), message);
    list.shapes
}

impl View<'_> {
    /// Draws the sent pixels, the touch cursor and the pointer's dead zone over the panel.
    fn draw_panel_overlays(&mut self) {
        let Self { layout, simulator, session, .. } = *self;
        self.list.draw_in_pixels(|list, unit| {
            for &patch in session.figures().patches.iter().filter(|_| simulator.has_overlay) {
                list.fill_rect(layout.map_panel_area(patch), SENT_PIXELS.scale_alpha(55));
            }
            if let Some(target) = simulator
                .controls
                .touch_cursor_area(session)
                .map(|target| layout.map_panel_area(target))
            {
                let (width, height) = (target.width.max(20 * unit), target.height.max(20 * unit));
                let area = Rect::around(target.center(), width, height).inset(-2 * unit);
                let radius = if width == height && width < 100 * unit { width } else { 10 * unit };
                let is_down = session.hands().finger().is_some();
                list.fill_rounded(area, radius, WHITE.scale_alpha(if is_down { 40 } else { 12 }));
                list.stroke_rounded(
                    area.inset(-unit),
                    radius + unit,
                    5 * unit,
                    BLACK.scale_alpha(60),
                );
                list.stroke_rounded(area, radius, 3 * unit, Rgba::new(0x5CE1FF));
            }
            if simulator.controls.is_pointer_disarmed(session) {
                let (center, radius) = (
                    layout.panel.center(),
                    layout.panel_radius() * POINTER_DEAD_ZONE / FULL_DEFLECTION,
                );
                list.stroke_circle(center, radius + unit, 4 * unit, BLACK.scale_alpha(35));
                list.stroke_circle(center, radius, 2 * unit, WHITE.scale_alpha(85));
            }
        });
    }
}
