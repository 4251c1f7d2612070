//! Three-way merge of the saves of two concurrent simulators. Firmware does not link it.

extern crate alloc;

use alloc::vec::Vec;

use super::record::{MAX_NOTES, Record, WritePriority};
use super::settings;
use crate::board::Store;
use crate::{Controls, Info};

/// The console's own record merges like that of a game with no counters.
const SETTINGS_INFO: Info = Info::new(settings::NAME, Controls::Action);

/// Applies the changes from `base` to `ours` to `theirs`, which may also have changed. Returns
/// false if `theirs` rejected a record, and is therefore incomplete.
///
/// The higher best score is kept. [Counters](Info::keeps_counters) and
/// [cumulative scores](Info::cumulative_score) are summed. For any other conflict, `ours` wins. If
/// the player freed space in `ours`, the same records are erased from `theirs`.
pub fn merge_saves(
    games: &[&Info],
    base: &mut dyn Store,
    ours: &mut dyn Store,
    theirs: &mut dyn Store,
) -> bool {
    let was_erased = load_record(&SETTINGS_INFO, ours).erase_count()
        > load_record(&SETTINGS_INFO, base).erase_count();
    let merge_record = |info: &&Info| {
        let (base, ours) = (load_record(info, base), load_record(info, ours));
        let mut merged = load_record(info, theirs);
        if (ours.best, ours.settings, ours.notes()) != (base.best, base.settings, base.notes()) {
            merged.best = if info.has_cumulative_score {
                add_difference(merged.best, base.best, ours.best)
            } else if was_erased && ours.best < base.best {
                ours.best
            } else {
                merged.best.max(ours.best)
            };
            merge_settings_and_notes(&base, &ours, &mut merged, info.counters);
            merged.mark_dirty(WritePriority::Now);
        }
        merged
    };
    let mut records: Vec<_> = [&SETTINGS_INFO].iter().chain(games).map(merge_record).collect();
    if was_erased {
        theirs.erase_all();
        records.iter_mut().for_each(Record::mark_erased);
    }
    records.iter_mut().for_each(|record| record.save(theirs, WritePriority::AfterPlay, true));
    !records.iter().any(|record| record.has_write_error)
}

fn load_record(info: &Info, store: &mut dyn Store) -> Record {
    let mut record = Record::default();
    record.load(info.name, store);
    record
}

fn merge_settings_and_notes(base: &Record, ours: &Record, merged: &mut Record, counters: u8) {
    for (index, setting) in merged.settings.iter_mut().enumerate() {
        if ours.settings[index] != base.settings[index] {
            *setting = ours.settings[index];
        }
    }
    if ours.notes() != base.notes() {
        let mut notes = [0; MAX_NOTES];
        let notes = &mut notes[..ours.notes().len()];
        notes.copy_from_slice(ours.notes());
        for (index, bytes) in notes.as_chunks_mut().0.iter_mut().take(counters.into()).enumerate() {
            let [total, base, ours] =
                [&*merged, base, ours].map(|record| read_counter(record, index));
            *bytes = add_difference(total, base, ours).to_le_bytes();
        }
        merged.set_notes(notes);
    }
}

/// `total + after - before`, saturating at both ends.
fn add_difference(total: u32, base: u32, after: u32) -> u32 {
    (i64::from(total) + i64::from(after) - i64::from(base)).clamp(0, u32::MAX.into()) as u32
}

fn read_counter(record: &Record, index: usize) -> u32 {
    record.notes().as_chunks().0.get(index).map_or(0, |&bytes| u32::from_le_bytes(bytes))
}
