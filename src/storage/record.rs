//! A game's persistent data. Every stored value starts with its format version.

use crate::Info;
use crate::board::{MAX_RECORD_LEN, Store};

const VERSION: u8 = 1;

/// The version, the best score, and the game's settings.
const HEADER_LEN: usize = 1 + 4 + Info::MAX_SETTINGS;
pub const MAX_NOTES: usize = 264;

/// When a modified record is written.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum WritePriority {
    #[default]
    Saved,
    AfterPlay,
    Now,
}

/// The saved data of one game.
#[derive(Clone)]
pub struct Record {
    key: u32,
    priority: WritePriority,
    /// The stored value is not in this version's format, so it must not be overwritten.
    has_unknown_format: bool,
    /// Whether the last write failed although it was allowed to erase.
    pub(crate) has_write_error: bool,
    pub(crate) best: u32,
    pub(crate) settings: [u8; Info::MAX_SETTINGS],
    notes_len: u16,
    notes: [u8; MAX_NOTES],
}

impl Default for Record {
    fn default() -> Self {
        Self {
            key: 0,
            priority: WritePriority::Saved,
            has_unknown_format: false,
            has_write_error: false,
            best: 0,
            settings: [0; _],
            notes_len: 0,
            notes: [0; _],
        }
    }
}

impl Record {
    /// The key is a hash of `name`, so that images with different games can share a board's flash.
    pub(crate) fn load(&mut self, name: &str, store: &mut dyn Store) {
        // FNV-1a
        self.key = name
            .bytes()
            .fold(0x811C_9DC5, |key, byte| (key ^ u32::from(byte)).wrapping_mul(0x0100_0193));
        let mut buffer = [0; MAX_RECORD_LEN];
        let len = store.load(self.key, &mut buffer).unwrap_or(0);
        self.has_unknown_format = len > 0;
        if let Some([VERSION, b0, b1, b2, b3, s0, s1, s2, s3, notes @ ..]) = buffer.get(..len)
            && notes.len() <= MAX_NOTES
        {
            self.has_unknown_format = false;
            self.best = u32::from_le_bytes([*b0, *b1, *b2, *b3]);
            self.settings = [*s0, *s1, *s2, *s3];
            self.set_notes(notes);
        }
    }

    /// Writes the record if its priority is at least `min_priority`.
    pub(crate) fn save(
        &mut self,
        store: &mut dyn Store,
        min_priority: WritePriority,
        may_erase: bool,
    ) {
        if self.priority < min_priority {
            return;
        }
        let mut buffer = [VERSION; HEADER_LEN + MAX_NOTES];
        let [_, b0, b1, b2, b3, s0, s1, s2, s3, notes @ ..] = &mut buffer;
        [*b0, *b1, *b2, *b3] = self.best.to_le_bytes();
        [*s0, *s1, *s2, *s3] = self.settings;
        *notes = self.notes;
        let len = HEADER_LEN + usize::from(self.notes_len).min(MAX_NOTES);
        let is_saved = !self.has_unknown_format && store.save(self.key, &buffer[..len], may_erase);
        self.priority = WritePriority::AfterPlay;
        // A failure with `may_erase` is retried at the next change: a retry each tick would stall.
        if is_saved || may_erase {
            (self.priority, self.has_write_error) = (WritePriority::Saved, !is_saved);
        }
    }

    /// Schedules the record to be written again after the store was erased, unless it is empty.
    pub(crate) fn mark_erased(&mut self) {
        self.priority = if self.best == 0 && self.settings == [0; _] && self.notes_len == 0 {
            WritePriority::Saved
        } else if self.has_write_error {
            WritePriority::AfterPlay
        } else {
            WritePriority::Now
        };
        (self.has_unknown_format, self.has_write_error) = (false, false);
    }

    pub(crate) fn clear_values(&mut self) {
        (self.best, self.settings, self.notes_len) = (0, [0; _], 0);
    }

    pub(crate) fn mark_dirty(&mut self, priority: WritePriority) {
        self.priority = self.priority.max(priority);
    }

    pub(crate) fn notes(&self) -> &[u8] {
        &self.notes[..usize::from(self.notes_len).min(MAX_NOTES)]
    }

    /// `notes` must be at most [`MAX_NOTES`] bytes long.
    pub(crate) fn set_notes(&mut self, notes: &[u8]) {
        self.notes.iter_mut().zip(notes).for_each(|(target, byte)| *target = *byte);
        self.notes_len = notes.len() as u16;
    }
}
