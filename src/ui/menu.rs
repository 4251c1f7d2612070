use super::item::Item;
use super::layout::Layout;
use super::theme::Theme;
use crate::{Canvas, Input, Intent, Rect, Round, board_config};

/// The duration of a long press, which activates a button or pauses on a board with one key.
pub(crate) const LONG_PRESS_TICKS: u32 = 30;

/// A menu that is operated by touch, by three keys, or by one key (press for the next button, hold
/// to activate).
///
/// ```
/// use tiltcade::prelude::*;
/// use tiltcade::ui::{Item, Layout, Menu};
///
/// const LABELS: [&str; 2] = ["Play", "Quit"];
///
/// fn update(menu: &mut Menu, input: &Input, round: &mut Round) {
///     match menu.update(input, &Layout::page(round.screen(), LABELS.len())) {
///         Some(0) => round.set_status(Status::Playing),
///         Some(_) => round.quit(),
///         None => {}
///     }
/// }
///
/// fn draw(menu: &Menu, canvas: &mut Canvas) {
///     canvas.page("My game".into());
///     let layout = Layout::page(canvas.screen(), LABELS.len());
///     menu.draw(canvas, &layout, &|index| Item::new(LABELS[index].into()));
/// }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Menu {
    /// The index of the focused button. An index past the last button means none.
    pub focus: usize,
    /// The index of the button on which the touch started, while the touch stays inside it.
    pressed: Option<u8>,
}

impl Menu {
    /// Creates a menu with the focus on the button at index `focus`.
    pub const fn at(focus: usize) -> Self {
        Self { focus, pressed: None }
    }

    /// Returns a copy with no focus, for drawing on a board without keys.
    pub const fn without_cursor(self) -> Self {
        Self { focus: usize::MAX, ..self }
    }

    /// Processes one tick of keys and touch, and returns the index of the activated button, if any.
    pub fn update(&mut self, input: &Input, layout: &Layout) -> Option<usize> {
        let (next, is_activated) = if board_config::keys(input.keys) > 1 {
            (input.next.repeats(), input.key_a.is_just_pressed())
        } else {
            (input.key_a.is_tapped(LONG_PRESS_TICKS), input.key_a.held_ticks() == LONG_PRESS_TICKS)
        };
        if next {
            self.focus = if self.focus + 1 < layout.count { self.focus + 1 } else { 0 };
        } else if input.back.repeats() {
            self.focus = self.focus.wrapping_sub(1).min(layout.count.saturating_sub(1));
        }
        let tapped = self.update_touch(input, layout);
        self.focus = tapped.unwrap_or(self.focus);
        tapped.or((is_activated && self.focus < layout.count).then_some(self.focus))
    }

    /// Like [`update`](Self::update), for touch only. A button is activated when the touch is
    /// released.
    pub fn update_touch(&mut self, input: &Input, layout: &Layout) -> Option<usize> {
        if !board_config::MAY_HAVE_TOUCH {
            return None;
        }
        let touched_index = (0..layout.count)
            .find(|&index| self.compute_cell(layout, index).contains(input.pointer));
        let touched_index = touched_index.map(|index| index as u8);
        if input.touch.is_just_pressed() {
            self.pressed = touched_index;
        } else if self.pressed != touched_index {
            self.pressed = None;
        }
        self.pressed.take_if(|_| !input.touch.is_pressed()).map(usize::from)
    }

    /// Draws the visible buttons. `item` returns the contents of the button at an index.
    pub fn draw<'a>(&self, canvas: &mut Canvas, layout: &Layout, item: &dyn Fn(usize) -> Item<'a>) {
        let scale = canvas.screen().text_scale();
        let rows = layout.compute_row(layout.count.saturating_sub(1)).max(0) + 1;
        let is_scrollable = rows > layout.visible_rows();
        for index in 0..layout.count {
            let mut area =
                self.compute_cell(layout, index).inset(if scale == 1 { 0 } else { scale });
            area.width -= if is_scrollable { 4 * scale } else { 0 };
            if !area.is_empty() && canvas.is_area_visible(area) {
                let is_pressed = self.pressed == Some(index as u8);
                canvas.draw_button(&item(index), area, self.focus == index, is_pressed);
            }
        }
        if is_scrollable {
            let Rect { y, height, .. } = layout.area;
            let top = y + height * self.first_visible_row(layout) / rows;
            let thumb = Rect::new(
                layout.area.right() - 2 * scale,
                top,
                2 * scale,
                height * layout.visible_rows() / rows,
            );
            canvas.fill(thumb, Theme::of(canvas.screen()).faint);
        }
    }

    /// Returns the bot input that activates the button at `index`, by touch if available and
    /// otherwise by keys.
    pub fn bot(&self, layout: &Layout, index: usize, round: &Round) -> Intent {
        let phase = round.status_ticks % 48;
        let mut intent = Intent::default();
        let is_tapping = phase % 12 >= 8;
        match (round.has_touch(), self.focus == index, round.keys() > 1) {
            (true, ..) => {
                intent.touch = (phase >= 42).then(|| self.compute_cell(layout, index).center())
            }
            (false, true, true) => intent.action = phase >= 44,
            (false, true, false) => intent.action = phase >= 12,
            (false, false, true) => intent.next = is_tapping,
            (false, false, false) => intent.action = is_tapping,
        }
        intent
    }

    fn first_visible_row(&self, layout: &Layout) -> i32 {
        let row = if self.focus < layout.count { layout.compute_row(self.focus) } else { 0 };
        (row + 1 - layout.visible_rows()).max(0)
    }

    /// The bounds of the button at `index`. They are empty while it is scrolled out of view.
    fn compute_cell(&self, layout: &Layout, index: usize) -> Rect {
        let Layout { area, columns, row_height, .. } = *layout;
        let (columns, row) =
            (columns.max(1), layout.compute_row(index) - self.first_visible_row(layout));
        let width =
            if (0..layout.visible_rows()).contains(&row) { area.width / columns } else { 0 };
        Rect::new(
            area.x + index as i32 % columns * width,
            area.y + row * row_height,
            width,
            row_height,
        )
    }
}
