//! The draw calls of one frame, in a fixed amount of memory.

use core::hash::Hasher;

use super::damage::{self, Damage, Grid};
use super::fingerprint::Fingerprint;
use crate::Rect;
use crate::graphics::tiles::TilesView;

const MAX_LISTED_CALLS: usize = 96;

/// The width and height of a region, in damage cells.
const REGION_SIDE: i32 = 4;
const REGION_COLUMNS: i32 = damage::COLUMNS / REGION_SIDE;
const REGION_ROWS: i32 = damage::ROWS / REGION_SIDE;
const REGION_COUNT: usize = (REGION_COLUMNS * REGION_ROWS) as usize;

#[derive(Clone, Copy)]
#[cfg_attr(feature = "inspect", repr(C))]
struct DrawCall {
    /// The hash includes the bounds.
    fingerprint: Fingerprint,
    bounds: [i16; 4],
}

/// The draw calls of one frame. Its layout is part of `tiltcade-plugin`'s ABI.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "inspect", repr(C))]
pub struct Calls {
    listed: [DrawCall; MAX_LISTED_CALLS],
    count: usize,
    /// A hash for each region, of the tile cells and of the calls that did not fit in `listed`.
    regions: [Fingerprint; REGION_COUNT],
}

impl DrawCall {
    fn bounds(&self) -> Rect {
        let [x, y, width, height] = self.bounds;
        Rect::new(x.into(), y.into(), width.into(), height.into())
    }
}

impl Calls {
    /// All zeros, so that initialisation is an in-place `memset`.
    pub(crate) const EMPTY: Self = {
        let empty_call = DrawCall { fingerprint: Fingerprint(0), bounds: [0; 4] };
        Self { listed: [empty_call; _], count: 0, regions: [Fingerprint(0); _] }
    };

    /// `bounds` must lie on the screen and not be empty.
    pub(crate) fn add(&mut self, grid: Grid, bounds: Rect, fingerprint: Fingerprint) {
        if let Some(slot) = self.listed.get_mut(self.count) {
            let Rect { x, y, width, height } = bounds;
            *slot =
                DrawCall { fingerprint, bounds: [x as i16, y as i16, width as i16, height as i16] };
            self.count += 1;
        } else {
            let regions = grid.scaled(REGION_SIDE).cells_overlapping(bounds);
            for row in regions.y..regions.bottom() {
                for column in regions.x..regions.right() {
                    self.region_mut(column, row).write_u64(fingerprint.0);
                }
            }
        }
    }

    /// The bounds and fingerprint of each listed call.
    #[cfg(any(test, feature = "inspect"))]
    pub(crate) fn into_listed(self) -> impl Iterator<Item = (Rect, u64)> {
        self.listed.into_iter().take(self.count).map(|call| (call.bounds(), call.fingerprint.0))
    }

    /// Hashes the cells of `tiles` into the regions. `visible` is the part that is on the screen.
    pub(crate) fn add_tiles(&mut self, grid: Grid, visible: Rect, tiles: TilesView, layout: Grid) {
        let grid = grid.scaled(REGION_SIDE);
        let find_cells =
            |regions| layout.cells_overlapping(grid.pixel_bounds(regions).intersection(visible));
        let (regions, max_run_length) =
            (grid.cells_overlapping(visible), tiles.shape.max_run_length());
        // Every column of regions has the same ranges of tile rows, so compute them once.
        let mut row_ranges = [(0, 0); REGION_ROWS as usize];
        for (row_range, y) in row_ranges.iter_mut().zip(regions.y..regions.bottom()) {
            let cells = find_cells(Rect { y, height: 1, ..regions });
            *row_range = (cells.y, cells.bottom());
        }
        for x in regions.x..regions.right() {
            let mut cells = find_cells(Rect { x, width: 1, ..regions });
            while cells.width > 0 {
                let run;
                (run, cells) = cells.split_left(max_run_length.min(cells.width));
                for (&(top, bottom), y) in row_ranges.iter().zip(regions.y..regions.bottom()) {
                    let region = self.region_mut(x, y);
                    (top..bottom)
                        .for_each(|row| region.write_u32(tiles.read_run(run.x, row, run.width)));
                }
            }
        }
    }

    fn region_mut(&mut self, column: i32, row: i32) -> &mut Fingerprint {
        &mut self.regions[(row * REGION_COLUMNS + column) as usize]
    }

    /// Adds to `damage` every pixel that may differ between `previous` and `self`.
    ///
    /// Calls that occur in both frames, in the same order, cause no damage.
    pub(crate) fn compare(&self, previous: &Self, damage: &mut Damage) {
        let mut unmatched = &previous.listed[..previous.count];
        for call in &self.listed[..self.count] {
            match unmatched.iter().position(|old| old.fingerprint == call.fingerprint) {
                Some(skipped) => {
                    unmatched[..skipped].iter().for_each(|old| damage.add(old.bounds()));
                    unmatched = &unmatched[skipped + 1..];
                }
                None => damage.add(call.bounds()),
            }
        }
        unmatched.iter().for_each(|old| damage.add(old.bounds()));

        let grid = damage.grid.scaled(REGION_SIDE);
        for ((new, old), index) in self.regions.iter().zip(&previous.regions).zip(0..) {
            if new != old {
                damage.add(grid.pixel_bounds(Rect::new(
                    index % REGION_COLUMNS,
                    index / REGION_COLUMNS,
                    1,
                    1,
                )));
            }
        }
    }
}
