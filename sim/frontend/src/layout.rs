//! The position of each element of the window.

use tiltcade::{Point, Rect, Screen};
use tiltcade_emulator::script::Key;
use tiltcade_firmware::spec::Spec;

use crate::input::{FULL_DEFLECTION, Tool};

/// The smallest window in which the help and the inspector can be read.
pub const MIN_WINDOW_SIZE: Point = Point::new(640, 480);
pub const INSPECTOR_WIDTH: i32 = 320;
/// The tools in the top bar, from right to left.
pub const TOOLBAR: [(Tool, &str); 4] = [
    (Tool::Help, "Controls"),
    (Tool::Inspector, "Inspector"),
    (Tool::NextBoard, "Board"),
    (Tool::Freeze, "Freeze"),
];

const BAR_HEIGHT: i32 = 26;
const TOOL_WIDTH: i32 = 96;
/// The width of the board on each side of the panel.
const BOARD_SIDE_WIDTH: i32 = 124;
const KEY_SIDE: i32 = 44;
const KEY_PITCH: i32 = 88;
/// The minimum and the preferred margin around the panel.
const MIN_MARGIN: Point = Point::new(BOARD_SIDE_WIDTH + 2, BAR_HEIGHT + 4);
const PREFERRED_MARGIN: Point = Point::new(BOARD_SIDE_WIDTH + 32, BAR_HEIGHT + 58);
/// The preferred length of the panel's longer side when the window opens.
const PREFERRED_PANEL_SIDE: i32 = 800;

/// The panel is positioned in pixels, so that it scales exactly. Everything else is in units of
/// `unit` pixels, so that text keeps its size on a high-density display.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub unit: i32,
    pub screen: Screen,
    /// The window, in pixels.
    pub size: Point,
    /// The panel, in pixels.
    pub panel: Rect,
    /// The window without the inspector. The panel is centred in it.
    pub main_area: Rect,
    key_count: usize,
}

/// The element under the pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HitTarget {
    Panel(Point),
    Key(Key),
    Tool(Tool),
}

impl Layout {
    /// The panel gets the largest integer scale that fits, up to `max_scale`, or shrinks if none
    /// does.
    pub fn new(
        board: &Spec,
        size: Point,
        unit: i32,
        max_scale: Option<i32>,
        has_inspector: bool,
    ) -> Self {
        let main_area =
            size - Point::new(if has_inspector { INSPECTOR_WIDTH * unit } else { 0 }, 0);
        let main_area = main_area.component_max(Point::zero());
        let panel = fit_panel(
            board.screen,
            main_area - MIN_MARGIN * 2 * unit,
            max_scale.unwrap_or(i32::MAX),
        );
        Self {
            unit,
            screen: board.screen,
            size,
            panel: Rect::around(main_area / 2, panel.x, panel.y),
            main_area: Rect::new(0, 0, main_area.x / unit, main_area.y / unit),
            key_count: board.keys.len(),
        }
    }

    /// Returns the initial window size and panel scale. If `scale` is `None`, the size fits
    /// `max_size`.
    pub fn choose_initial_size(
        screen: Screen,
        max_size: Point,
        unit: i32,
        scale: Option<i32>,
    ) -> (Point, i32) {
        let pixels = Point::new(screen.width, screen.height);
        let preferred_scale =
            (PREFERRED_PANEL_SIDE / screen.width.max(screen.height)).max(1) * unit;
        let fitted = fit_panel(screen, max_size - MIN_MARGIN * 2 * unit, preferred_scale);
        let panel = scale.map_or(fitted, |scale| pixels * scale);
        let preferred_size =
            (panel + PREFERRED_MARGIN * 2 * unit).component_max(MIN_WINDOW_SIZE * unit);
        let size =
            preferred_size.component_min(max_size).component_max(panel + MIN_MARGIN * 2 * unit);
        (size, (panel.x / screen.width).max(1))
    }

    /// The panel, in units.
    pub fn panel_area(&self) -> Rect {
        let Rect { x, y, width, height } = self.panel;
        Rect::new(x / self.unit, y / self.unit, width / self.unit, height / self.unit)
    }

    pub fn top_bar(&self) -> Rect {
        self.main_area.split_top(BAR_HEIGHT).0
    }

    pub fn status_bar(&self) -> Rect {
        self.main_area.split_top(self.main_area.height - BAR_HEIGHT).1
    }

    /// The main area without the two bars.
    pub fn content_area(&self) -> Rect {
        Rect::around(
            self.main_area.center(),
            self.main_area.width,
            self.main_area.height - 2 * BAR_HEIGHT,
        )
    }

    pub fn inspector_area(&self) -> Rect {
        Rect::new(self.main_area.right(), 0, INSPECTOR_WIDTH, self.main_area.height)
    }

    pub fn board_area(&self) -> Rect {
        let panel_area = self.panel_area();
        let height = (panel_area.height + 68).max(4 * KEY_PITCH).min(self.content_area().height);
        Rect::around(panel_area.center(), panel_area.width + 2 * BOARD_SIDE_WIDTH, height)
    }

    /// The centres of the board's areas to the left and right of the panel.
    pub fn side_centers(&self) -> [Point; 2] {
        let (center, offset_x) =
            (self.panel_area().center(), (self.panel_area().width + BOARD_SIDE_WIDTH + 8) / 2);
        [center - Point::new(offset_x, 0), center + Point::new(offset_x, 0)]
    }

    /// The areas of the board's keys, with `a` lowest.
    pub fn keys(&self) -> impl Iterator<Item = (Key, Rect)> {
        let lowest =
            self.side_centers()[1] + Point::new(0, (self.key_count as i32 - 1) * KEY_PITCH / 2 - 4);
        let get_area =
            move |key| Rect::around(lowest, KEY_SIDE, KEY_SIDE).moved(0, -KEY_PITCH * key as i32);
        Key::ALL.into_iter().take(self.key_count).map(move |key| (key, get_area(key)))
    }

    pub fn tools(&self) -> impl Iterator<Item = (Tool, &'static str, Rect)> {
        let right = self.main_area.right() - 2;
        let get_area =
            move |index| Rect::new(right - index * TOOL_WIDTH, 0, TOOL_WIDTH, BAR_HEIGHT);
        TOOLBAR.into_iter().zip(1..).map(move |((tool, name), index)| (tool, name, get_area(index)))
    }

    pub fn hit_test(&self, position: Point) -> Option<HitTarget> {
        let panel = self
            .panel
            .contains(position)
            .then(|| HitTarget::Panel(self.find_panel_pixel(position)));
        let key = self.keys().find(|key| key.1.inset(-8).contains(position / self.unit));
        let tool = self.tools().find(|tool| tool.2.contains(position / self.unit));
        panel.or(key.map(|key| HitTarget::Key(key.0))).or(tool.map(|tool| HitTarget::Tool(tool.0)))
    }

    /// Returns the panel pixel that is nearest to the window pixel `position`.
    pub fn find_panel_pixel(&self, position: Point) -> Point {
        let offset = self.panel.nearest(position) - self.panel.top_left();
        Point::new(
            offset.x * self.screen.width / self.panel.width,
            offset.y * self.screen.height / self.panel.height,
        )
    }

    /// Returns the window pixels that show `area` of the panel.
    pub fn map_panel_area(&self, area: Rect) -> Rect {
        let (Self { panel, screen, .. }, area) = (self, area.intersection(self.screen.area()));
        let map_x = |x: i32| (x * panel.width + screen.width - 1) / screen.width;
        let map_y = |y: i32| (y * panel.height + screen.height - 1) / screen.height;
        let (left, top) = (map_x(area.x), map_y(area.y));
        Rect::new(
            panel.x + left,
            panel.y + top,
            map_x(area.right()) - left,
            map_y(area.bottom()) - top,
        )
    }

    /// The distance from the panel's centre to its nearer edge, in pixels.
    pub fn panel_radius(&self) -> i32 {
        (self.panel.width.min(self.panel.height) / 2).max(1)
    }

    /// Returns the offset of `position` from the panel's centre, with the panel's radius as
    /// [`FULL_DEFLECTION`].
    pub fn get_deflection(&self, position: Point) -> Point {
        (position - self.panel.center()) * FULL_DEFLECTION / self.panel_radius()
    }
}

/// Returns the panel's size within `max_size`: an integer multiple of `screen` up to `max_scale`,
/// or else a multiple of 1/8.
fn fit_panel(screen: Screen, max_size: Point, max_scale: i32) -> Point {
    let eighths = (max_size.x * 8 / screen.width).min(max_size.y * 8 / screen.height).max(1);
    let eighths = if eighths < 8 { eighths } else { (eighths / 8).min(max_scale) * 8 };
    Point::new(screen.width, screen.height) * eighths / 8
}

#[cfg(test)]
mod tests {
    use tiltcade_firmware::spec::{ALL, F429_DISCO};

    use super::*;

    const SMALL_LAPTOP: Point = Point::new(1366, 704);

    #[test]
    fn every_board_fits_a_small_laptop_with_its_panel_centered() {
        for board in ALL {
            let (size, scale) = Layout::choose_initial_size(board.screen, SMALL_LAPTOP, 1, None);
            let layout = Layout::new(board, size, 1, Some(scale), false);
            assert_eq!(size.component_max(SMALL_LAPTOP), SMALL_LAPTOP, "{}", board.name);
            assert_eq!(layout.panel.center(), size / 2, "{}", board.name);
            assert!(layout.panel.width.max(layout.panel.height) >= 640, "{}", board.name);
        }
    }

    #[test]
    fn a_requested_scale_applies_on_any_display() {
        for scale in 1..=6 {
            let (size, _) =
                Layout::choose_initial_size(F429_DISCO.screen, SMALL_LAPTOP, 1, Some(scale));
            assert_eq!(
                Layout::new(&F429_DISCO, size, 1, Some(scale), false).panel.width,
                240 * scale
            );
        }
    }

    #[test]
    fn a_click_maps_to_the_displayed_pixel_at_any_size() {
        let sizes = [(1, 1), (641, 481), (1000, 700), (1367, 769), (2561, 1441), (3840, 2160)];
        for (board, size) in ALL.into_iter().flat_map(|board| sizes.map(|size| (board, size))) {
            for (unit, has_inspector) in [(1, false), (1, true), (2, false)] {
                let layout = Layout::new(board, size.into(), unit, None, has_inspector);
                let Rect { width, height, .. } = layout.panel;
                for step in 0..width.max(height) {
                    let position =
                        layout.panel.top_left() + Point::new(step % width, step % height);
                    let Some(HitTarget::Panel(pixel)) = layout.hit_test(position) else {
                        panic!("{layout:?} {position}")
                    };
                    assert!(
                        layout.map_panel_area(Rect::around(pixel, 1, 1)).contains(position),
                        "{layout:?} {position}"
                    );
                }
                assert_eq!(layout.map_panel_area(board.screen.area()), layout.panel);
            }
        }
    }
}
