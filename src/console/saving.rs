//! Writes the records, reports a failed write to the player, and frees space on confirmation.

use super::library::Library;
use super::state::{Console, Page, StorageState};
use super::strings;
use crate::board::Store;
use crate::storage::record::{Record, WritePriority};
use crate::ui::{Layout, Theme};
use crate::{Canvas, Pen, Rect, Screen, TICKS_PER_SECOND};

/// The index of `Back` on [`Page::FreeSpace`]. It has the focus, and the position of `Free space`
/// on the previous page, so that a repeated press or tap erases nothing.
pub const CANCEL_INDEX: usize = 1;

/// The notice ignores input for this long, since it appears while the player is pressing keys.
const NOTICE_TICKS: u8 = TICKS_PER_SECOND as u8;

impl<L: Library> Console<L> {
    fn for_each_record(&mut self, visit: &mut dyn FnMut(&mut Record)) {
        visit(&mut self.settings);
        visit(&mut self.round.record);
        self.records.as_mut().iter_mut().for_each(visit);
    }

    pub(super) fn save_records(&mut self, store: &mut dyn Store, is_playing: bool) {
        if core::mem::take(&mut self.storage.is_erase_requested) {
            store.erase_all();
            self.settings.increment_erase_count();
            self.for_each_record(&mut Record::mark_erased);
            // Rewrite the previously stored records first, then those whose write had failed.
            self.write_records(store, WritePriority::Now, true);
            self.write_records(store, WritePriority::AfterPlay, true);
        }
        let min_priority = if is_playing { WritePriority::Now } else { WritePriority::AfterPlay };
        self.write_records(store, min_priority, !is_playing || self.info().is_turn_based);
    }

    fn write_records(
        &mut self,
        store: &mut dyn Store,
        min_priority: WritePriority,
        may_erase: bool,
    ) {
        let mut has_error = false;
        self.for_each_record(&mut |record| {
            record.save(store, min_priority, may_erase);
            has_error |= record.has_write_error;
        });
        self.storage.has_error = has_error;
    }

    /// Opens the notice when saving starts to fail. Returns whether this tick's input is ignored.
    pub(super) fn update_save_notice(&mut self) -> bool {
        let has_error = self.storage.has_error;
        if !core::mem::replace(&mut self.storage.is_error_reported, has_error) && has_error {
            self.open_dialog(Page::SaveError);
            self.storage.notice_ticks = NOTICE_TICKS;
        }
        self.storage.notice_ticks = self.storage.notice_ticks.saturating_sub(1);
        self.storage.notice_ticks > 0
    }

    /// Makes the next [`save_records`](Self::save_records) erase the store and rewrite the records.
    pub(super) fn request_erase(&mut self) {
        self.show_page(self.return_page);
        if self.storage.has_freed_space {
            if self.game.is_some() {
                self.close_game();
            }
            self.records.as_mut().iter_mut().for_each(Record::clear_values);
        }
        self.storage = StorageState {
            is_erase_requested: true,
            has_freed_space: true,
            ..StorageState::default()
        };
    }

    pub(super) fn draw_storage_message(&self, canvas: &mut Canvas, layout: &Layout) {
        let message = match self.page {
            Page::SaveError => strings::STORAGE_UNUSABLE,
            _ if self.storage.has_freed_space => strings::ERASES_ALL,
            _ => strings::ERASES_UNREADABLE,
        };
        let screen = canvas.screen();
        let top = Layout::heading_height(screen);
        let area = Rect::new(0, top, screen.width, layout.area.y - top);
        canvas.label(message, area, Pen::centered(Theme::of(screen).text));
    }
}

/// Two buttons at the bottom of the screen, below the message.
pub fn compute_layout(screen: Screen) -> Layout {
    let page = Layout::page(screen, 2);
    let row_height = if screen.text_scale() == 1 { 13 } else { page.row_height };
    Layout { area: page.area.split_top(page.area.height - 2 * row_height).1, row_height, ..page }
}
