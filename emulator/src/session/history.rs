//! The snapshots that a session can rewind to.

/// Ticks between snapshots.
pub const SNAPSHOT_INTERVAL: u32 = 30;
/// The number of newest snapshots that are never evicted: about a minute.
const RECENT_COUNT: usize = 128;
/// The maximum number of snapshots.
const CAPACITY: usize = 512;

/// Snapshots by tick, at most [`CAPACITY`] however long the run. The older ones are evenly spaced.
pub struct History<T> {
    snapshots: Vec<(u32, T)>,
}

impl<T> History<T> {
    /// Starts with the snapshot at power-on, which is always kept.
    pub fn new(first: T) -> Self {
        Self { snapshots: vec![(0, first)] }
    }

    pub fn push(&mut self, tick: u32, snapshot: T) {
        self.snapshots.push((tick, snapshot));
        if self.snapshots.len() > CAPACITY {
            let gap_if_removed =
                |&index: &usize| self.snapshots[index + 1].0 - self.snapshots[index - 1].0;
            let evicted_index =
                (1..CAPACITY - RECENT_COUNT).min_by_key(gap_if_removed).unwrap_or(1);
            self.snapshots.remove(evicted_index);
        }
    }

    /// Discards the snapshots after `tick`, and returns the latest remaining one.
    pub fn rewind_to(&mut self, tick: u32) -> &T {
        let kept_count =
            self.snapshots.partition_point(|&(snapshot_tick, _)| snapshot_tick <= tick);
        self.snapshots.truncate(kept_count);
        &self.snapshots[kept_count - 1].1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_hour_fits_the_capacity_with_bounded_gaps() {
        const HOUR: u32 = 216_000;
        let mut history = History::new(0);
        (SNAPSHOT_INTERVAL..=HOUR)
            .step_by(SNAPSHOT_INTERVAL as usize)
            .for_each(|tick| history.push(tick, tick));
        assert_eq!(history.snapshots.len(), CAPACITY);
        for tick in (0..HOUR).rev() {
            let max_gap = if HOUR - tick < 3600 { SNAPSHOT_INTERVAL } else { 1200 };
            assert!(tick - history.rewind_to(tick) < max_gap, "tick {tick}");
        }
    }
}
